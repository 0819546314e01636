//! The course parts.

mod arena;
mod cube;
mod paths;
mod pickups;
mod runners;
mod trial;
mod waves;

use super::*;
use fyrox::{
    resource::model::{Model, ModelResource},
    script::ScriptTrait,
};
use fyrox_parkour::{
    course::{Contestant, CourseEvent},
    engine::{CharacterAnimator, global_matrix, to_pose},
    files::TextFile,
};

fn prefab(script: impl ScriptTrait) -> ModelResource {
    let mut scene = Scene::new();
    let root = scene.graph.root();
    scene.graph[root].add_script(script);
    ModelResource::new_embedded(Model::new(fyrox::graph::NodeMapping::UseHandles, scene))
}

fn fault<T: TextFile>(text: &str) -> String {
    T::from_bytes("mine.x".as_ref(), text.as_bytes()).err().expect(text).to_string()
}

impl Game {
    /// The player is an animated contestant.
    fn contest() -> Self {
        let mut game = Self::new(Settings::default());
        let player = game.player;
        game.graph()[player].add_script(CharacterAnimator::default());
        game.graph()[player].add_script(Contestant::default());
        game.graph()[player].add_script(Listener::default());
        game.hold(IDLE, DT);
        game
    }

    fn add(&mut self, script: impl ScriptTrait, place: DVec3) -> Handle<Node> {
        PivotBuilder::new(base_at("Part", place).with_script(script)).build(self.graph()).to_base()
    }

    fn script<S: ScriptTrait>(&mut self, node: Handle<Node>) -> &mut S {
        self.headless.script(self.scene, node).unwrap()
    }

    fn contestant(&mut self) -> &mut Contestant {
        self.script(self.player)
    }

    fn place_of(&mut self, node: Handle<Node>) -> DVec3 {
        to_pose(&global_matrix(self.graph(), node)).0.translation
    }

    fn all_with<S: ScriptTrait>(&mut self) -> Vec<Handle<Node>> {
        self.graph()
            .pair_iter()
            .filter(|(_, node)| node.has_script::<S>())
            .map(|(handle, _)| handle)
            .collect()
    }

    fn add_box(&mut self, centre: DVec3, half: DVec3) -> Handle<Node> {
        let half = half.as_vec3();
        add_body(self.graph(), RigidBodyType::Static, ColliderShape::cuboid(half.x, half.y, half.z), centre)
            [0]
    }

    /// The events since the last call.
    fn heard(&mut self) -> Vec<CourseEvent> {
        std::mem::take(&mut self.script::<Listener>(self.player).course)
    }

    /// Holds `intent` until `is_done`, and returns how many seconds that took.
    #[track_caller]
    fn until(&mut self, intent: Intent, mut is_done: impl FnMut(&mut Self) -> bool) -> f64 {
        let ticks = (1..3600).find(|_| (self.hold(intent, DT), is_done(self)).1);
        f64::from(ticks.unwrap_or_else(|| panic!("never happened; ended at {}", self.feet()))) * DT
    }
}
