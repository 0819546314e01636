//! Adds a dash to the built-in moves and tries it: `cargo run --example dash [SETTINGS.ron]`.
//!
//! In a Fyrox game, pass the same value to `CharacterController::add_move` from a script.

mod dash;

use dash::Dash;
use fyrox_parkour::{
    files::TextFile,
    math::{DPose3, DVec3},
    settings::Settings,
    sim::{Character, Event, Intent},
    world::{Body, Shape, World},
};
use std::process::ExitCode;

fn main() -> ExitCode {
    let dash = match std::env::args_os().nth(1).map(|path| Dash::load(path.as_ref())).transpose() {
        Ok(dash) => dash.unwrap_or_default(),
        Err(error) => {
            eprintln!("{error}");
            return ExitCode::FAILURE;
        }
    };
    let rules = Settings::default().rules().with_move(dash);
    let mut world = World::default();
    world.add(Body::new(
        Shape::cuboid(DVec3::new(200.0, 1.0, 200.0)),
        DPose3::from_translation(DVec3::NEG_Y * 0.5),
    ));

    let mut runner = Character::new(&world, &rules, DVec3::ZERO, 0.0);
    for tick in 0..120 {
        let intent = Intent {
            direction: DVec3::Z,
            jump: (20..60).contains(&tick),
            action: tick == 40,
            ..Intent::default()
        };
        runner.tick(&world, &rules, &intent, 1.0 / 60.0);
        for event in runner.events() {
            if let Event::MoveStarted(name) = event {
                println!("{name} from {:.2}", runner.position());
            }
        }
    }
    ExitCode::SUCCESS
}
