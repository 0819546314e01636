//! The scripts, in a real engine without a window.

mod animation;
mod colliders;
mod course;
#[cfg(feature = "editor")]
mod editor;
mod frames;
mod hosts;
mod input;
mod listener;
mod scripts;
mod tools;

use crate::yard::*;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        Scene,
        base::BaseBuilder,
        camera::CameraBuilder,
        collider::{ColliderBuilder, ColliderShape},
        graph::Graph,
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        transform::TransformBuilder,
    },
};
use fyrox_parkour::{
    course::CoursePlugin,
    engine::{
        CharacterController, Headless, OrbitCamera, ParkourPlugin, SceneWorld, SettingsResource, to_engine,
    },
    math::DVec3,
    settings::Settings,
    sim::{Character, Intent},
};

use listener::Listener;

const DT: f64 = 1.0 / 60.0;

fn base_at(name: &str, place: DVec3) -> BaseBuilder {
    BaseBuilder::new()
        .with_name(name)
        .with_local_transform(TransformBuilder::new().with_local_position(to_engine(place)).build())
}

/// Adds a rigid body with one collider, and returns both.
fn add_body(graph: &mut Graph, kind: RigidBodyType, shape: ColliderShape, place: DVec3) -> [Handle<Node>; 2] {
    let collider = ColliderBuilder::new(BaseBuilder::new().with_name("Shape")).with_shape(shape).build(graph);
    [
        RigidBodyBuilder::new(base_at("Thing", place).with_child(collider))
            .with_body_type(kind)
            .build(graph)
            .to_base(),
        collider.to_base(),
    ]
}

/// A character at the origin of a floor, with an orbit camera.
struct Game {
    headless: Headless,
    scene: Handle<Scene>,
    player: Handle<Node>,
    camera: Handle<Node>,
    settings: SettingsResource,
    /// For best times.
    folder: tempfile::TempDir,
}

impl Game {
    fn new(settings: Settings) -> Self {
        fyrox::core::log::Log::set_log_info(false);
        let mut headless = Headless::new(ParkourPlugin::default()).unwrap();
        let folder = tempfile::tempdir().unwrap();
        headless.engine.add_plugin(CoursePlugin::default().with_best_folder(folder.path().to_owned()));
        let mut scene = Scene::new();
        add_body(
            &mut scene.graph,
            RigidBodyType::Static,
            ColliderShape::cuboid(100.0, 0.5, 100.0),
            v(0, -0.5, 0),
        );

        let settings = SettingsResource::new_embedded(settings);
        let mut controller = CharacterController::default();
        *controller.settings = Some(settings.clone());
        let player = PivotBuilder::new(base_at("Player", DVec3::ZERO).with_script(controller))
            .build(&mut scene.graph)
            .to_base();
        let mut orbit = OrbitCamera::default();
        *orbit.target = player;
        let camera =
            CameraBuilder::new(BaseBuilder::new().with_script(orbit)).build(&mut scene.graph).to_base();
        scene.graph.link_nodes(camera, player);

        let mut game = Self { scene: headless.add_scene(scene), headless, player, camera, settings, folder };
        game.headless.update(0.0);
        game
    }

    fn graph(&mut self) -> &mut Graph {
        &mut self.headless.engine.scenes[self.scene].graph
    }

    fn scene_world(&self) -> &SceneWorld {
        self.headless.plugin().unwrap().scene_world(self.scene).unwrap()
    }

    fn controller(&mut self) -> &mut CharacterController {
        self.headless.script(self.scene, self.player).unwrap()
    }

    fn character(&mut self) -> &Character {
        self.controller().character().unwrap()
    }

    fn feet(&mut self) -> DVec3 {
        self.character().position()
    }

    /// Holds `intent` for a time, and returns where the feet end.
    fn hold(&mut self, intent: Intent, seconds: f64) -> DVec3 {
        self.controller().set_intent(intent);
        (0..(seconds / DT).round() as usize).for_each(|_| self.headless.update(DT));
        self.feet()
    }

    fn put(&mut self, node: Handle<Node>, place: DVec3) {
        self.graph()[node].local_transform_mut().set_position(to_engine(place));
    }
}
