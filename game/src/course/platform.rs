//! Lifts, ferries, pistons and turntables.

use super::{
    nodes::make_kinematic,
    path::{Journey, Repeat, Schedule},
};
use crate::{
    engine::{move_body, to_sim},
    math::{DPose3, DQuat},
};
use fyrox::{
    core::{
        algebra::Vector3, log::Log, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};

/// Moves its rigid body there and back, easing at each end, and spins it.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6d1f0c52-7a0e-4c55-9b52-3f1f4f6a8c21")]
#[visit(optional)]
pub struct MovingPlatform {
    /// From where it is placed to the far end, along the world's axes (m).
    #[reflect(min_value = -1000.0, max_value = 1000.0, step = 0.5, precision = 2)]
    pub travel: InheritableVariable<Vector3<f32>>,
    /// How long one way takes (s).
    #[reflect(min_value = 0.1, max_value = 600.0, step = 0.5, precision = 2)]
    pub travel_time: InheritableVariable<f32>,
    /// How long it waits at each end (s).
    #[reflect(min_value = 0.0, max_value = 600.0, step = 0.5, precision = 2)]
    pub wait_time: InheritableVariable<f32>,
    /// Turn about the vertical, anticlockwise seen from above (degrees/s).
    #[reflect(min_value = -720.0, max_value = 720.0, step = 5.0, precision = 1)]
    pub spin: InheritableVariable<f32>,
    #[reflect(hidden)]
    journey: Journey,
}

impl Default for MovingPlatform {
    fn default() -> Self {
        Self {
            travel: Default::default(),
            travel_time: 3.0.into(),
            wait_time: 1.0.into(),
            spin: 0.0.into(),
            journey: Journey::default(),
        }
    }
}

impl MovingPlatform {
    /// How far along it is after `seconds`, from 0 at home to 1 at the far end.
    fn progress(&self, seconds: f64) -> f64 {
        let [travel_time, wait_time] = [*self.travel_time, *self.wait_time].map(f64::from);
        Schedule { repeat: Repeat::ThereAndBack, travel_time, wait_time, eases: true }.share_at(seconds)
    }
}

impl ScriptTrait for MovingPlatform {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &mut ctx.scene.graph;
        if !make_kinematic(graph, ctx.handle) {
            Log::warn(format!(
                "The Moving Platform `{}` is not a rigid body, so it stays still.",
                graph[ctx.handle].name()
            ));
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let Some((home, seconds)) = self.journey.advance(ctx) else { return Ok(()) };
        let turn = DQuat::from_rotation_y((f64::from(*self.spin) * seconds).to_radians());
        let place = home.translation + to_sim(*self.travel) * self.progress(seconds);
        move_body(&mut ctx.scene.graph, ctx.handle, DPose3::from_parts(place, turn * home.rotation));
        Ok(())
    }
}
