//! The one clock behind every effect that comes on, holds and wears off.

use crate::math::ease;

/// A strength that eases from 0 up to 1, holds, and eases back to 0. Times are in seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Timed {
    rise: f64,
    hold: f64,
    fall: f64,
    age: f64,
}

impl Timed {
    /// One that has just begun. It holds for ever if `hold` is infinite, until it is released. The default
    /// is over.
    pub fn new(rise: f64, hold: f64, fall: f64) -> Self {
        let [rise, hold, fall] = [rise, hold, fall].map(|seconds| seconds.max(0.0));
        Self { rise, hold, fall, age: 0.0 }
    }

    /// Lets time pass.
    pub fn advance(&mut self, seconds: f64) {
        self.age += seconds;
    }

    /// Ends the hold now, or as soon as it has risen.
    pub fn release(&mut self) {
        self.hold = self.hold.min((self.age - self.rise).max(0.0));
    }

    /// Whether it has worn off.
    pub fn is_over(&self) -> bool {
        self.seconds_left() == 0.0
    }

    /// Until it has worn off.
    pub fn seconds_left(&self) -> f64 {
        (self.rise + self.hold + self.fall - self.age - 1e-9).max(0.0)
    }

    /// From 0 to 1.
    pub fn strength(&self) -> f64 {
        let share = match self.age < self.rise {
            true => self.age / self.rise,
            false if self.is_over() => 0.0,
            false => (self.seconds_left() / self.fall).min(1.0),
        };
        ease(share)
    }
}
