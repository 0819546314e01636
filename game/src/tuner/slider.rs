//! Maps a setting onto a slider.

use crate::files::{Declaration, Value};

/// The scale of one setting's slider. A limit is often a hundred times the usual value, so the scale
/// is bent to put that value in the middle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slider {
    range: (f64, f64),
    power: f64,
    /// Values are whole multiples of this.
    grain: f64,
}

impl Slider {
    /// The slider for a setting whose value is its usual one; none unless that is a number.
    pub fn new(usual: &Declaration) -> Option<Self> {
        let (Value::Number(value), (least, most)) = (&usual.value, usual.range) else { return None };
        let share = ((value - least) / (most - least)).max(0.02f64.min(usual.step * 4.0 / (most - least)));
        let grain = if usual.step >= 1.0 { 1.0 } else { 10f64.powf(usual.step.log10().floor()).min(0.1) };
        Some(Self { range: usual.range, power: (share.ln() / 0.5f64.ln()).clamp(1.0, 8.0), grain })
    }

    /// The value at a `place` from 0 to 1.
    pub fn value_at(&self, place: f64) -> f64 {
        let (least, most) = self.range;
        let value = least + (most - least) * place.clamp(0.0, 1.0).powf(self.power);
        // Dividing by a whole number gives the nearest number to a short decimal.
        ((value / self.grain).round() / self.grain.recip().round()).clamp(least, most)
    }

    /// The place, from 0 to 1, of a `value`.
    pub fn place_of(&self, value: f64) -> f64 {
        ((value - self.range.0) / (self.range.1 - self.range.0)).clamp(0.0, 1.0).powf(self.power.recip())
    }
}
