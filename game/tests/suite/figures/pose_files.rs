//! Files of key poses.

use super::*;
use fyrox_parkour::files::{FileError, TextFile};

fn read(text: &str) -> Result<PoseBook, FileError> {
    PoseBook::from_bytes("mine.poses".as_ref(), text.as_bytes())
}

#[test]
fn the_shipped_file_is_the_built_in_one() {
    let shipped = include_str!("../../../../data/animation/default.poses");
    assert_eq!(shipped, PoseBook::BUILT_IN_TEXT);
    assert!(read(&format!("\u{feff}{}", shipped.replace('\n', "\r\n"))).unwrap() == PoseBook::default());
}

#[test]
fn a_file_replaces_only_the_motions_that_it_names_and_the_figure_eases_over() {
    let book =
        read(r#"[(name: "idle", shows: "walk", feet: Floor, keys: [(at: 0, left_arm: (170, 0, 0, 0))])]"#)
            .unwrap();
    assert!(book.names().eq(PoseBook::default().names()));
    let mut show = Show::new(&Figure::mannequin(), Yard::flat(), DVec3::ZERO, 60);
    show.hold(IDLE, 0.5);
    show.animator.set_book(book);
    show.tick(IDLE);
    assert!(show.place(Joint::Hand(Side::Left)).y < 1.0);
    show.hold(IDLE, 0.5);
    assert!(show.place(Joint::Hand(Side::Left)).y > 2.0);
}

#[test]
fn a_fault_is_named_with_its_line() {
    let cases = [
        ("keys: []", "at least one key"),
        ("keys: [(at: 0.5), (at: 0.5)]", "later than the one before"),
        ("keys: [(at: 2)]", "from 0 to 1"),
        ("keys: [(at: 0, tilt: (NaN, 0, 0))]", "within 1080"),
        ("keys: [(at: 0, tilt: (0, 0))]", "length 3"),
        ("keys: [(at: 0, tlit: (0, 0, 0))]", "tilt"),
        ("clock: Seconds(0), keys: [(at: 0)]", "`Seconds`"),
        ("clock: Steps, keys: [(at: 0), (at: 1)]", "it loops"),
        ("keys: [(at: 0)]), (name: \"wave\", keys: [(at: 0)]", "given twice"),
    ];
    for (fields, cause) in cases {
        let error = read(&format!("[\n(name: \"wave\", {fields}),\n]")).unwrap_err();
        assert!(
            error.to_string().starts_with("mine.poses:2: ") && error.message.contains(cause),
            "{fields}: {error}"
        );
    }
    assert!(read(&"[".repeat(100_000)).is_err() && read("").is_err());
}
