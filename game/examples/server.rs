//! The simulation on a server, with no engine: a late input is put right by rolling back.
//!
//! `cargo run --example server --no-default-features`

use fyrox_parkour::{
    math::{DPose3, DVec3},
    settings::Settings,
    sim::{Character, Intent},
    world::{Body, Shape, World},
};

const DT: f64 = 1.0 / 60.0;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // `fyrox_parkour::Level::load(path, scale)?.to_world()` reads a glTF or OBJ level instead.
    let mut world = World::default();
    world.add(Body::new(
        Shape::cuboid(DVec3::new(100.0, 1.0, 100.0)),
        DPose3::from_translation(DVec3::NEG_Y * 0.5),
    ));
    let rules = Settings::default().rules();

    // With no word from the client, the server guesses that it runs on.
    let mut inputs = [Intent { direction: DVec3::Z, sprint: true, ..Intent::default() }; 60];
    let (mut character, mut history) = (Character::new(&world, &rules, DVec3::ZERO, 0.0), Vec::new());
    for intent in &inputs {
        history.push(character.save()?);
        character.tick(&world, &rules, intent, DT);
    }
    println!("guessed: {:.2}", character.position());

    // Then it hears that jump has been held since tick 40.
    inputs[40..].iter_mut().for_each(|intent| intent.jump = true);
    character.restore(&rules, &history[40])?;
    inputs[40..].iter().for_each(|intent| character.tick(&world, &rules, intent, DT));
    println!("put right: {:.2}", character.position());
    Ok(())
}
