//! Where a moving part set out from, and for how long it has gone.

use crate::{
    course::nodes::{physics_seconds, pose_of},
    engine::{to_engine, to_engine_rotation, to_rotation, to_sim},
    math::DPose3,
};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        visitor::prelude::*,
    },
    script::ScriptContext,
};

/// Saved with its script, so that a game saved in play goes on from the same place.
#[derive(Clone, Debug, Default, Visit)]
pub(crate) struct Journey {
    place: Vector3<f32>,
    rotation: UnitQuaternion<f32>,
    seconds: f64,
}

impl Journey {
    /// Goes on by this update's time, and gives the world pose that it set out from and the seconds since.
    /// None in a pause.
    pub fn advance(&mut self, ctx: &mut ScriptContext) -> Option<(DPose3, f64)> {
        if self.seconds == 0.0 {
            let home = pose_of(&ctx.scene.graph, ctx.handle);
            (self.place, self.rotation) = (to_engine(home.translation), to_engine_rotation(home.rotation));
        }
        self.seconds += physics_seconds(ctx)?;
        Some((DPose3::from_parts(to_sim(self.place), to_rotation(&self.rotation)), self.seconds))
    }
}
