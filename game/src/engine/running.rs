//! A character while its script runs: its simulation, its place on screen, and its recording.

use super::{
    CharacterEvent, SceneWorld,
    convert::{global_matrix, to_pose},
    driver::Order,
    proxy::Push,
    rulebook::Rulebook,
};
use crate::{
    geometry::{wrap_angle, yaw_of},
    math::{DPose3, DQuat, DVec3},
    replay::Recorder,
    sim::{Call, Character, Event},
    world::LONGEST_TRAVEL,
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{collider::Collider, graph::Graph, node::Node},
    script::{RoutingStrategy, ScriptMessageSender},
};
use std::sync::Arc;

/// Feet and facing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stance {
    pub feet: DVec3,
    pub yaw: f64,
}

impl Stance {
    pub fn of(character: &Character) -> Self {
        Self { feet: character.position(), yaw: character.yaw() }
    }

    pub fn of_node(graph: &Graph, node: Handle<Node>) -> Self {
        let pose = to_pose(&global_matrix(graph, node)).0;
        Self { feet: pose.translation, yaw: yaw_of(pose.rotation * DVec3::Z) }
    }

    pub fn lerp(self, to: Self, share: f64) -> Self {
        Self { feet: self.feet.lerp(to.feet, share), yaw: self.yaw + wrap_angle(to.yaw - self.yaw) * share }
    }

    pub fn pose(self) -> DPose3 {
        DPose3::from_parts(self.feet, DQuat::from_rotation_y(self.yaw))
    }

    pub fn teleport(self) -> Call {
        Call::Teleport(self.feet, self.yaw)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Running {
    /// A copy of a running node finds another handle here, and starts afresh.
    pub node: Handle<Node>,
    pub character: Character,
    /// As the file has them, and as they apply at this size and pace.
    pub tuned: Arc<Rulebook>,
    pub in_force: Arc<Rulebook>,
    pub size_and_pace: (f64, f64),
    pub spawn: Stance,
    /// Where the last tick began.
    pub previous: Stance,
    pub drawn: Stance,
    /// The node's local position as the script left it.
    pub written: Vector3<f32>,
    pub teleports: u32,
    pub falls: u32,
    pub ticks: u64,
    pub recorder: Option<Box<Recorder>>,
}

impl Running {
    pub fn call(&mut self, scene: &SceneWorld, call: Call) {
        call.apply(&mut self.character, &scene.world, &self.in_force.rules);
        if let Some(recorder) = &mut self.recorder {
            recorder.add_call(call);
        }
        if matches!(call, Call::Teleport(..)) {
            self.note_teleport();
        }
    }

    /// Runs one tick. `is_first` says that it is the first of this update.
    pub fn tick(&mut self, scene: &SceneWorld, order: Order, is_first: bool) {
        self.previous = Stance::of(&self.character);
        // A platform moves once in an update of several ticks, and is drawn along all of that move.
        if let Some(support) =
            self.character.ground().and_then(|ground| scene.world.body(ground.body)).filter(|_| !is_first)
        {
            self.previous.feet -= scene.world.travel_at(support, self.previous.feet);
        }
        self.ticks += 1;
        match order {
            Order::Obey(intent) => {
                self.character.tick(&scene.world, &self.in_force.rules, &intent, scene.clock.tick_seconds());
                if let Some(recorder) = &mut self.recorder {
                    recorder.add_tick(&scene.world, &self.tuned.settings, intent, &self.character);
                }
            }
            Order::ActOut(moment) => {
                // What is only acted out has no causes to record.
                self.recorder = None;
                self.character.act_out(&scene.world, &self.in_force.rules, moment);
                if moment.position.distance(self.previous.feet) > LONGEST_TRAVEL || self.ticks == 1 {
                    self.note_teleport();
                }
            }
        }
    }

    fn note_teleport(&mut self) {
        self.previous = Stance::of(&self.character);
        self.teleports += 1;
    }

    /// Passes the last tick's events on to the game, and its pushes to the physics.
    pub fn report(&self, scene: &SceneWorld, graph: &mut Graph, sender: &ScriptMessageSender) {
        for &event in self.character.events() {
            let other = event.body().and_then(|body| scene.node_of(body));
            if let Event::Pushed { body, point, velocity, strength } = event
                && let Some((collider, prop)) = other.zip(scene.world.body(body))
            {
                // A ball fills half of its box, and few props fill less.
                let volume = prop.bounds().size().element_product() * 0.5;
                Push { point, velocity, strength, volume }.apply(graph, collider);
            }
            let message = CharacterEvent { character: self.node, event, other };
            sender.send_hierarchical(self.node, RoutingStrategy::Up, message);
            if let Some(collider) = other.and_then(|other| graph.try_get_node(other).ok()?.cast::<Collider>())
            {
                sender.send_to_target(collider.handle(), message);
                sender.send_to_target(collider.parent(), message);
            }
        }
    }
}
