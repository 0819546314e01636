//! The animation's settings.

use fyrox_core::{reflect::prelude::*, visitor::prelude::*};

/// How the figure carries itself. None of this changes the simulation.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Visit)]
#[visit(optional)]
pub struct AnimationTuning {
    /// About how long one motion takes to give way to the next (s).
    #[reflect(min_value = 0.02, max_value = 1.0, step = 0.01, precision = 3)]
    pub blend_time: f64,
    /// The most that it leans into a turn, a start or a stop (degrees).
    #[reflect(min_value = 0.0, max_value = 40.0, step = 1.0, precision = 1)]
    pub lean: f64,
    /// The most that it stretches on take-off and squashes on landing, as a share of its height; 0 turns that off (times).
    #[reflect(min_value = 0.0, max_value = 0.5, step = 0.05, precision = 2)]
    pub squash: f64,
}

impl Default for AnimationTuning {
    fn default() -> Self {
        Self { blend_time: 0.08, lean: 17.0, squash: 0.0 }
    }
}
