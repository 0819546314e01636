//! A ball that flies level, bounces off everything, and breaks bricks.

use super::{
    bricks::Brick,
    nodes::{pose_of, script, seconds_due},
};
use crate::{
    engine::{scene_world, set_world_pose},
    geometry::{Axis, horizontal, yaw_of},
    math::{DPose3, DQuat, DVec3},
    world::{BodyId, BodyKind, Filter, Nearby, World},
};
use fyrox::{
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable, visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};

/// In one update. A ball in a tighter spot than this waits for the next.
const MOST_BOUNCES: usize = 8;
/// Metres beyond every solid at which it is gone.
const OUT_OF_BOUNDS: f64 = 10.0;

/// A ball's flight, apart from any scene.
#[derive(Clone, Debug)]
pub struct Flight {
    /// Its middle, in metres.
    pub place: DVec3,
    /// Level, and of unit length.
    pub direction: DVec3,
    nearby: Nearby,
}

impl Flight {
    /// Starts from `place` along the level part of `direction`.
    pub fn new(place: DVec3, direction: DVec3) -> Self {
        let nearby = Nearby::new(Filter::of(&[BodyKind::Solid, BodyKind::Prop, BodyKind::Character]));
        Self { place, direction: horizontal(direction).normalize_or(DVec3::Z), nearby }
    }

    /// Goes `distance` metres as a ball of `radius`, and calls `on_hit` for each body that it bounces off.
    pub fn advance(&mut self, world: &World, radius: f64, mut distance: f64, mut on_hit: impl FnMut(BodyId)) {
        for _ in 0..MOST_BOUNCES {
            let hit = self.nearby.sweep(world, Axis::point(self.place), radius, self.direction * distance);
            let gone = distance * hit.map_or(1.0, |hit| hit.share);
            (self.place, distance) = (self.place + self.direction * gone, distance - gone);
            let Some(hit) = hit else { return };
            self.direction = self
                .direction
                .reflect(horizontal(hit.contact.normal).normalize_or(-self.direction))
                .normalize();
            on_hit(hit.contact.body);
        }
    }
}

/// Flies its node level, starting along its +Z, and reflects it off walls, bricks and characters.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6d1f0c52-7a0e-4c55-9b52-3f1f4f6a8c27")]
#[visit(optional)]
pub struct Ball {
    /// How fast it goes (m/s).
    #[reflect(min_value = 0.0, max_value = 200.0, step = 0.5, precision = 1)]
    pub speed: InheritableVariable<f32>,
    /// Its radius (m).
    #[reflect(min_value = 0.01, max_value = 10.0, step = 0.05, precision = 2)]
    pub radius: InheritableVariable<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    flight: Option<Box<Flight>>,
}

impl Default for Ball {
    fn default() -> Self {
        Self { speed: 7.0.into(), radius: 0.25.into(), flight: None }
    }
}

impl Ball {
    fn fly(&mut self, ctx: &mut ScriptContext) -> Option<()> {
        let (node, seconds) = (ctx.handle, seconds_due(ctx)?);
        let (scene, graph) = scene_world(ctx)?;
        let pose = pose_of(graph, node);
        // The node is single precision, so it is believed only when something else has moved it.
        self.flight.take_if(|flight| flight.place.distance(pose.translation) > 0.01);
        let flight = self
            .flight
            .get_or_insert_with(|| Box::new(Flight::new(pose.translation, pose.rotation * DVec3::Z)));
        flight.advance(scene.world(), (*self.radius).into(), f64::from(*self.speed) * seconds, |body| {
            let owner =
                scene.node_of(body).and_then(|collider| Some(graph.try_get_node(collider).ok()?.parent()));
            owner.and_then(|owner| script(graph, owner)).map(Brick::hit);
        });
        set_world_pose(
            graph,
            node,
            DPose3::from_parts(flight.place, DQuat::from_rotation_y(yaw_of(flight.direction))),
        );
        let bounds = scene.solid_bounds().grown(OUT_OF_BOUNDS);
        if flight.place.clamp(bounds.min.min(bounds.max), bounds.max) != flight.place {
            graph.remove_node(node);
        }
        Some(())
    }
}

impl ScriptTrait for Ball {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.fly(ctx);
        Ok(())
    }
}
