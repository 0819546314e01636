//! A ball that flies level, bounces off everything, and breaks bricks.

pub(crate) mod flight;

use super::{
    bricks::Brick,
    nodes::{pose_of, script, seconds_due},
};
use crate::{
    engine::{scene_world, set_world_pose},
    math::{DPose3, DQuat, DVec3, yaw_of},
};
use flight::Flight;
use fyrox::{
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable, visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};

/// Metres beyond every solid at which it is gone.
const OUT_OF_BOUNDS: f64 = 10.0;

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
