//! What the camera adds to help a move read: a wider view, a lean and a duck, each eased.

use super::{CameraTuning, Subject};
use crate::geometry::smooth_damp;

/// The view goes on widening up to this many times what a sprint gives.
const MOST_HASTE: f64 = 1.5;
/// The width eases this many times more slowly than the rest, or every vault would pump it.
const WIDENING_LAG: f64 = 2.0;
/// A duck must be over before the roof arrives, so it takes this share of the time.
const DUCK_HASTE: f64 = 0.4;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Effects {
    /// In degrees.
    pub widening: f64,
    /// In degrees, to the left.
    pub lean: f64,
    /// From 0, as the player aimed it, to 1, low and level.
    pub duck: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct EasedEffects {
    values: Effects,
    rates: Effects,
}

impl EasedEffects {
    pub fn advance(&mut self, tuning: &CameraTuning, subject: &Subject, ducks: bool, dt: f64) -> Effects {
        let Self { values, rates } = self;
        let ease = |value: &mut f64, rate: &mut f64, target: f64, times: f64| {
            *value = smooth_damp(*value, target, rate, tuning.effect_time * times, dt);
        };
        let widening = tuning.speed_widening * subject.haste.clamp(0.0, MOST_HASTE);
        ease(&mut values.widening, &mut rates.widening, widening, WIDENING_LAG);
        ease(&mut values.lean, &mut rates.lean, tuning.wall_lean * subject.lean, 1.0);
        ease(&mut values.duck, &mut rates.duck, f64::from(ducks), if ducks { DUCK_HASTE } else { 1.0 });
        *values
    }
}
