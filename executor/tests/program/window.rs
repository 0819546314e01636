//! The real game in a real window, under real keys. Needs `Xvfb` and `xdotool`.
//!
//! Software rendering is slow and uneven, so every step waits for a state, never for a time.

use super::*;
use std::{
    fs::File,
    io::{BufRead, BufReader},
    process::{Child, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

const PATIENCE: Duration = Duration::from_secs(120);
const SETTINGS: &str = "data/settings/default.ron";

struct Killed(Child);

impl Drop for Killed {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Session {
    game: Killed,
    _server: Killed,
    display: String,
    project: Project,
}

impl Session {
    fn start(args: &str) -> Self {
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "640x480x24"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = Killed(server.spawn().expect("Xvfb is installed; see the README"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (display, project) = (format!(":{number}"), Project::new());

        let mut game = project.command(&format!("--quality low --window 400x300 --trace trace.csv {args}"));
        game.env("DISPLAY", &display).stderr(File::create(project.path("log.txt")).unwrap());
        let mut session = Self { game: Killed(game.spawn().unwrap()), _server: server, display, project };
        session.until("the first tick", |_| true);
        session.send("search --name Parkour windowfocus --sync mousemove 200 150");
        session
    }

    fn send(&self, actions: &str) {
        let status = Command::new("xdotool").args(actions.split(' ')).env("DISPLAY", &self.display).status();
        assert!(status.expect("xdotool is installed; see the README").success());
    }

    fn wait_for<T>(&mut self, what: &str, look: impl Fn(&Project) -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            if let Some(found) = look(&self.project) {
                return found;
            }
            let is_running = self.game.0.try_wait().unwrap().is_none();
            let state = || {
                format!(
                    "{:?}\n{}",
                    rows(&self.project.read("trace.csv")).last(),
                    self.project.read("log.txt")
                )
            };
            assert!(is_running && start.elapsed() < PATIENCE, "never saw {what}: {}", state());
            sleep(Duration::from_millis(20));
        }
    }

    /// Sends `actions`, and returns the rows from then up to the first for which `is_done` holds.
    fn after(&mut self, actions: &str, what: &str, is_done: impl Fn(&[Row]) -> bool) -> Vec<Row> {
        let first = rows(&self.project.read("trace.csv")).len();
        if !actions.is_empty() {
            self.send(actions);
        }
        self.wait_for(what, |project| {
            let rows = rows(&project.read("trace.csv")).split_off(first);
            (1..=rows.len()).map(|end| &rows[..end]).find(|rows| is_done(rows)).map(<[Row]>::to_vec)
        })
    }

    fn until(&mut self, what: &str, is_done: impl Fn(&Row) -> bool) -> Row {
        self.after("", what, |rows| is_done(&rows[rows.len() - 1])).pop().unwrap()
    }

    fn play_for(&mut self, actions: &str, ticks: usize) {
        self.after(actions, "time passing", |rows| rows.len() >= ticks);
    }

    /// Holds keys until the speed and facing are steady, and returns the speed and the heading in degrees.
    fn run_with(&mut self, keys: &str) -> (f64, f64) {
        let rows = self.after(&format!("keydown {keys}"), "a steady run", |rows| match rows {
            [.., before, now] => {
                now.speed > 1.0 && now.speed == before.speed && (now.yaw - before.yaw).abs() < 0.001
            }
            _ => false,
        });
        self.after(&format!("keyup {keys}"), "a stop", |rows| rows[rows.len() - 1].speed == 0.0);
        let [.., before, now] = &rows[..] else { unreachable!() };
        (now.speed, (now.feet[0] - before.feet[0]).atan2(now.feet[2] - before.feet[2]).to_degrees())
    }

    fn jump_height(&mut self) -> f64 {
        let has_landed = |rows: &[Row]| matches!(rows, [.., before, now] if now.grounded && !before.grounded);
        let rows = self.after("keydown space", "a landing", has_landed);
        self.play_for("keyup space", 30);
        apex(&rows) - rows[rows.len() - 1].feet[1]
    }
}

#[test]
fn keys_and_the_mouse_drive_the_character() {
    let mut session = Session::start("--level floor.obj --scale 10");
    for (keys, speed, heading) in [("w", 3.5, 0.0), ("d", 3.5, -90.0), ("Shift_L Left", 6.5, 90.0)] {
        let found = session.run_with(keys);
        assert_near(found.0, speed, 0.001);
        assert_near(found.1, heading, 0.3);
    }

    session.play_for("mousemove_relative 100 0", 30);
    assert_near(session.run_with("w").1, 0.0, 0.3);
    session.play_for("click 1", 60);
    session.play_for("mousemove_relative 100 0", 30);
    let turned = session.run_with("w").1;
    assert!((-30.0..-10.0).contains(&turned), "mouse right turned the view by {turned}");
    session.play_for("key Escape", 60);
    session.play_for("mousemove_relative 100 0", 30);
    assert_near(session.run_with("w").1, turned, 0.3);
}

#[test]
fn on_the_course_saved_files_apply_and_falling_off_respawns() {
    let mut session = Session::start("");
    assert_near(session.jump_height(), 1.2, 0.01);
    let shipped = session.project.read(SETTINGS);

    // As editors that save through a new file do it.
    session.project.write("draft", shipped.replace("height: 1.2,", "height: 2,"));
    fs::rename(session.project.path("draft"), session.project.path(SETTINGS)).unwrap();
    session.play_for("", 60);
    assert_near(session.jump_height(), 2.0, 0.01);

    session.project.write(SETTINGS, shipped.replace("height: 1.2,", "hieght: 3,"));
    session.wait_for("the fault", |project| {
        project.read("log.txt").contains("default.ron:19: jump.hieght").then_some(())
    });
    assert_near(session.jump_height(), 2.0, 0.01);

    session.project.write("data/animation/default.poses", "[(name: \"idle\", keys: [])]");
    session.wait_for("the fault in the poses", |project| {
        project.read("log.txt").contains("default.poses:1: motion `idle`").then_some(())
    });

    session.project.write("data/settings/controls.bindings", "(back: [\"x\"])");
    session.play_for("", 60);
    session.after(
        "keydown x",
        "a respawn",
        |rows| matches!(rows, [.., fallen, back] if fallen.feet[1] < -20.0 && back.feet.iter().all(|part| part.abs() < 0.1)),
    );
    let log = session.project.read("log.txt");
    assert!(log.lines().all(|line| line.starts_with("ALSA") || line.contains("default.")), "{log}");
}

#[test]
fn play_is_recorded_with_its_live_settings_and_a_key_saves_the_last_seconds() {
    for level in ["", "--level floor.obj"] {
        let mut session = Session::start(&format!("--record all.replay {level}"));
        session.run_with("d");
        let higher = session.project.read(SETTINGS).replace("height: 1.2,", "height: 2,");
        session.project.write(SETTINGS, higher);
        session.play_for("", 60);
        assert_near(session.jump_height(), 2.0, 0.01);
        session.play_for("key F9", 70);
        session.wait_for("the notice", |project| project.read("log.txt").contains("1.replay").then_some(()));
        // A game that is killed loses only its last second.
        drop(session.game);
        let trace = session.project.read("trace.csv");
        for file in ["all.replay", "recordings/1.replay"] {
            let [again, note] = recordings::printed(&session.project, &format!("simulate --replay {file}"));
            assert!(
                note.is_empty() && trace.starts_with(&again) && apex(&rows(&again)) > 1.9,
                "{file}: {note}"
            );
        }
    }
}

#[test]
fn the_menu_opens_the_arena_whose_score_is_saved_and_quits() {
    let mut session = Session::start("");
    session.run_with("w");
    session.send("key Escape 2");
    session.wait_for("the ball's first brick", |project| {
        project.read("home/fyrox-parkour/arena.best").find("score")
    });
    session.send("key Escape q");
    let deadline = Instant::now() + PATIENCE;
    while session.game.0.try_wait().unwrap().is_none() && Instant::now() < deadline {
        sleep(Duration::from_millis(20));
    }
    assert!(session.game.0.try_wait().unwrap().is_some_and(|status| status.success()));
}

#[test]
fn after_a_replay_the_lift_moves_again_and_the_settings_file_applies() {
    let replaying = |args: &str| {
        let maker = Project::new();
        maker.simulate(&format!("{args} --record short.replay"), "[(seconds: 0.3)]");
        Session::start(&format!("--replay {}", maker.path("short.replay").display()))
    };
    replaying("--at=-5.5,0.15,45.45").until("the top", |row| row.grounded && row.feet[1] > 5.99);
    let mut session = replaying("--level data/scene.rgs --settings data/settings/floaty.ron");
    session.play_for("", 60);
    assert_near(session.jump_height(), 1.2, 0.01);
}
