//! The program carries a copy of `data`, for when it is installed.

fn main() {
    // In daily work it reads the checkout's, and must not be built again for each scene that is saved.
    let is_release = std::env::var("PROFILE").is_ok_and(|profile| profile == "release");
    println!("cargo::rerun-if-changed={}", if is_release { "../data" } else { "build.rs" });
}
