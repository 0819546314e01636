//! The executor, run as its users run it.

mod commands;
mod course;
mod reach;
mod recordings;
mod snapshots;
mod stored;
#[cfg(target_os = "linux")]
mod window;

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Output},
};
use tempfile::TempDir;

const FLOOR: &str = "v -50 0 -50\nv -50 0 50\nv 50 0 50\nv 50 0 -50\nf 1 2 3 4\n";

/// A scratch copy of the project's data, which is also the working directory.
struct Project(TempDir);

impl Project {
    fn new() -> Self {
        fn copy(from: &Path, to: &Path) {
            fs::create_dir(to).unwrap();
            for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
                let (from, to) = (entry.path(), to.join(entry.file_name()));
                if from.is_dir() { copy(&from, &to) } else { _ = fs::copy(from, to).unwrap() }
            }
        }
        let project = Self(tempfile::tempdir().unwrap());
        copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../data"), &project.path("data"));
        project.write("floor.obj", FLOOR);
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_executor"));
        command.args(args.split_whitespace()).current_dir(self.0.path());
        command
            .env("XDG_DATA_HOME", self.path("home"))
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("WAYLAND_SOCKET");
        command
    }

    fn run(&self, args: &str) -> Output {
        self.command(args).output().unwrap()
    }

    /// The trace of a run that must succeed in silence.
    #[track_caller]
    fn simulate(&self, args: &str, inputs: &str) -> Vec<Row> {
        self.write("inputs.ron", inputs);
        let output = self.run(&format!("simulate --inputs inputs.ron {args}"));
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        rows(&String::from_utf8(output.stdout).unwrap())
    }

    #[track_caller]
    fn assert_refused(&self, args: &str, parts: &[&str]) {
        let output = self.run(args);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            matches!(output.status.code(), Some(1 | 2)) && output.stdout.is_empty(),
            "{args}: {output:?}"
        );
        assert!(
            parts.iter().all(|part| message.contains(part)) && !message.contains("panicked"),
            "{args}: {message}"
        );
    }
}

/// Fyrox finds files from the working directory, which tests share. So this runs the test `name` again in
/// a process of its own, in a scratch project, and is true only there.
fn is_in_own_project(name: &str) -> bool {
    const MARK: &str = "PARKOUR_TEST_PROJECT";
    if std::env::var_os(MARK).is_some() {
        return true;
    }
    let (project, mut again) = (Project::new(), Command::new(std::env::current_exe().unwrap()));
    let output = again.args(["--exact", name]).env(MARK, "").current_dir(project.path("")).output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && report.contains("1 passed"), "{report}");
    false
}

#[derive(Clone, Debug, PartialEq)]
struct Row {
    time: f64,
    feet: [f64; 3],
    yaw: f64,
    speed: f64,
    grounded: bool,
}

/// The whole rows of a trace, which may still be being written.
fn rows(csv: &str) -> Vec<Row> {
    let lines = csv.split_inclusive('\n').skip(1).filter(|line| line.ends_with('\n'));
    lines
        .map(|line| {
            let cells: Vec<_> = line.split(',').collect();
            let number = |column: usize| cells[column].parse().unwrap();
            Row {
                time: number(0),
                feet: [1, 2, 3].map(number),
                yaw: number(4),
                speed: number(5),
                grounded: cells[7] == "true",
            }
        })
        .collect()
}

fn apex(rows: &[Row]) -> f64 {
    rows.iter().map(|row| row.feet[1]).fold(f64::MIN, f64::max)
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "found {found}, expected {expected} +- {tolerance}");
}
