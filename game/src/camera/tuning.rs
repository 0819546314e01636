//! The orbit camera's settings.

use fyrox_core::{reflect::prelude::*, visitor::prelude::*};

/// The orbit camera.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Visit)]
#[visit(optional)]
pub struct CameraTuning {
    /// Distance from the character before any zoom (m).
    #[reflect(min_value = 0.1, max_value = 100.0, step = 0.25, precision = 2)]
    pub distance: f64,
    /// The closest that the wheel zooms (m).
    #[reflect(min_value = 0.1, max_value = 100.0, step = 0.25, precision = 2)]
    pub min_distance: f64,
    /// The furthest that the wheel zooms (m).
    #[reflect(min_value = 0.1, max_value = 100.0, step = 0.25, precision = 2)]
    pub max_distance: f64,
    /// Zoom for one notch of the wheel; 0 turns zoom off (m).
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1, precision = 2)]
    pub zoom_step: f64,
    /// Turn for one count of mouse movement (degrees).
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.01, precision = 3)]
    pub mouse_sensitivity: f64,
    /// Turn with the look stick fully pushed (degrees/s).
    #[reflect(min_value = 0.0, max_value = 2000.0, step = 10.0, precision = 0)]
    pub stick_sensitivity: f64,
    /// Whether pushing the mouse or stick forward looks down.
    pub invert_y: bool,
    /// Look input whose squared length is under this is ignored (device units²).
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.01, precision = 4)]
    pub look_threshold: f64,
    /// The lowest pitch; negative looks up (degrees).
    #[reflect(min_value = -89.0, max_value = 89.0, step = 1.0, precision = 1)]
    pub bottom_clamp: f64,
    /// The highest pitch; positive looks down (degrees).
    #[reflect(min_value = -89.0, max_value = 89.0, step = 1.0, precision = 1)]
    pub top_clamp: f64,
    /// The point that the camera orbits, as a share of the character's height (times).
    #[reflect(min_value = 0.0, max_value = 3.0, step = 0.05, precision = 2)]
    pub pivot_height: f64,
    /// About how long that point trails the character sideways; 0 is rigid (s).
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.01, precision = 3)]
    pub follow_time: f64,
    /// About how long it trails up and down, which hides steps; 0 is rigid (s).
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.01, precision = 3)]
    pub vertical_follow_time: f64,
    /// About how long the camera takes to back out again once a wall is passed (s).
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.01, precision = 3)]
    pub ease_out_time: f64,
    /// The room that the camera keeps from walls and floors (m).
    #[reflect(min_value = 0.01, max_value = 2.0, step = 0.01, precision = 3)]
    pub collision_radius: f64,
    /// How much wider the view is at a sprint than at a walk; 0 turns it off (degrees).
    #[reflect(min_value = 0.0, max_value = 30.0, step = 1.0, precision = 1)]
    pub speed_widening: f64,
    /// How far the view leans away from the wall in a wall run; 0 turns it off (degrees).
    #[reflect(min_value = 0.0, max_value = 45.0, step = 1.0, precision = 1)]
    pub wall_lean: f64,
    /// Whether it drops level to follow under a low roof, where it would otherwise pull in.
    pub ducks: bool,
    /// How far above a ledge in the hands it orbits, so that the wall is not in its way; 0 turns it off (m).
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.05, precision = 2)]
    pub ledge_rise: f64,
    /// About how long it takes to widen, lean or duck (s).
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.01, precision = 3)]
    pub effect_time: f64,
}

impl Default for CameraTuning {
    fn default() -> Self {
        Self {
            distance: 4.0,
            min_distance: 1.5,
            max_distance: 10.0,
            zoom_step: 0.5,
            mouse_sensitivity: 0.12,
            stick_sensitivity: 180.0,
            invert_y: false,
            look_threshold: 0.01,
            bottom_clamp: -30.0,
            top_clamp: 70.0,
            pivot_height: 0.8,
            follow_time: 0.04,
            vertical_follow_time: 0.15,
            ease_out_time: 0.2,
            collision_radius: 0.15,
            speed_widening: 8.0,
            wall_lean: 7.0,
            ducks: true,
            ledge_rise: 0.3,
            effect_time: 0.18,
        }
    }
}

impl CameraTuning {
    pub(super) fn clamp_pitch(&self, pitch: f64) -> f64 {
        pitch.max(self.bottom_clamp).min(self.top_clamp)
    }

    /// The zoom limits stretch to hold the tuned distance, so setting that alone always works.
    pub(super) fn zoomed_distance(&self, zoom: f64) -> f64 {
        (self.distance + zoom)
            .max(self.min_distance.min(self.distance))
            .min(self.max_distance.max(self.distance))
    }
}
