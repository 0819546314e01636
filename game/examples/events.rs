//! A script that hears what its character does. Put it on the node with the Character Controller.

mod stage;

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    script::{ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use fyrox_parkour::{
    engine::{
        CharacterController, CharacterEvent, CharacterFiles, Headless, ParkourPlugin, TouchEvent,
        add_character,
    },
    math::DVec3,
    sim::{Event, Intent},
};

#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6f0d1e-8a51-4f43-9d0c-7d2a51c6b001")]
struct Commentator;

impl ScriptTrait for Commentator {
    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        if let Some(message) = message.downcast_ref::<CharacterEvent>() {
            match message.event {
                Event::MoveStarted(name) => println!("started {name}"),
                Event::Landed { speed, .. } => {
                    println!("landed on {} at {speed:.1} m/s", message.surface(&ctx.scene.graph))
                }
                _ => {}
            }
        } else if let Some(message) = message.downcast_ref::<TouchEvent>() {
            println!("{:?} on {}", message.touch.kind, message.surface(&ctx.scene.graph));
        }
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut scene = stage::floor_and_block();
    let hero = add_character(&mut scene.graph, "Hero", CharacterFiles::default());
    scene.graph[hero].add_script(Commentator);

    let mut game = Headless::new(ParkourPlugin::default())?;
    let scene = game.add_scene(scene);
    for tick in 0..200 {
        let intent = Intent { direction: DVec3::Z, jump: tick > 60, ..Intent::default() };
        game.script::<CharacterController>(scene, hero).ok_or("no controller")?.set_intent(intent);
        game.update(1.0 / 60.0);
    }
    Ok(())
}
