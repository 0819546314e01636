//! One gate of a time trial.

use crate::math::{DPose3, DVec3};
use fyrox::{
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable, visitor::prelude::*,
    },
    script::ScriptTrait,
};

/// A gate of the Time Trial above it: an upright rectangle across its node's Z axis, standing on its
/// origin. It counts from either side, and a character that falls respawns at its origin.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6d1f0c52-7a0e-4c55-9b52-3f1f4f6a8c24")]
#[visit(optional)]
pub struct Checkpoint {
    /// Across, before the node's scale (m).
    #[reflect(min_value = 0.1, max_value = 1000.0, step = 0.5, precision = 2)]
    pub width: InheritableVariable<f32>,
    /// Upwards, before the node's scale (m).
    #[reflect(min_value = 0.1, max_value = 1000.0, step = 0.5, precision = 2)]
    pub height: InheritableVariable<f32>,
}

impl Default for Checkpoint {
    fn default() -> Self {
        Self { width: 8.0.into(), height: 5.0.into() }
    }
}

impl ScriptTrait for Checkpoint {}

impl Checkpoint {
    /// The share of the way between two points at which a line goes through a gate with this pose and scale.
    pub(super) fn crossing(&self, (pose, scale): (DPose3, DVec3), line: [DVec3; 2]) -> Option<f64> {
        let [from, to] = line.map(|end| pose.inverse_transform_point(end));
        let share = ((from.z < 0.0) != (to.z < 0.0)).then(|| from.z / (from.z - to.z))?;
        let through = from.lerp(to, share) / scale.abs();
        (through.x.abs() <= 0.5 * f64::from(*self.width)
            && (0.0..=f64::from(*self.height)).contains(&through.y))
        .then_some(share)
    }
}
