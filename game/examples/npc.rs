//! A guard that patrols between two places, and finds its own way up and down between them.

mod stage;

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};
use fyrox_parkour::{
    course::{CoursePlugin, runners::Runner},
    engine::{CharacterFiles, Headless, ParkourPlugin, add_character},
    math::DVec3,
    nav::Progress,
};

const POSTS: [DVec3; 2] = [DVec3::new(1.0, 1.8, 8.0), DVec3::new(-6.0, 0.0, -2.0)];

#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6f0d1e-8a51-4f43-9d0c-7d2a51c6b002")]
struct Patrol {
    trips: usize,
}

impl ScriptTrait for Patrol {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let node = &mut ctx.scene.graph[ctx.handle];
        let place = **node.local_transform().position();
        if let Some(runner) =
            node.try_get_script_mut::<Runner>().filter(|runner| runner.progress() == Progress::Idle)
        {
            println!("at {:.1}, {:.1}, {:.1}", place.x, place.y, place.z);
            runner.send_to(POSTS[self.trips % POSTS.len()]);
            self.trips += 1;
        }
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut scene = stage::floor_and_block();
    let guard = add_character(&mut scene.graph, "Guard", CharacterFiles::default());
    scene.graph[guard].add_script(Runner::default());
    scene.graph[guard].add_script(Patrol::default());

    let mut game = Headless::new(ParkourPlugin::default())?;
    game.engine.add_plugin(CoursePlugin::default());
    game.add_scene(scene);
    (0..15 * 60).for_each(|_| game.update(1.0 / 60.0));
    Ok(())
}
