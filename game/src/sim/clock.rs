//! Turns frames of any length into ticks of one length.

/// Time lost in a longer stall is dropped, so that a slow machine cannot spiral.
const LONGEST_FRAME: f64 = 0.25;
/// A frame this share short of a tick is a tick: the engine counts time in single precision.
const ROUNDING: f64 = 1e-4;

/// A fixed-rate clock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    tick_seconds: f64,
    /// Ticks, below one, that have passed but not been run.
    pending: f64,
}

impl Default for Clock {
    fn default() -> Self {
        Self::new(Self::HZ)
    }
}

impl Clock {
    /// Ticks a second, unless a game asks for another rate.
    pub const HZ: f64 = 60.0;

    /// A clock that ticks `hz` times a second.
    pub fn new(hz: f64) -> Self {
        Self { tick_seconds: hz.recip(), pending: 0.0 }
    }

    /// The length of a tick, in seconds.
    pub fn tick_seconds(&self) -> f64 {
        self.tick_seconds
    }

    /// Lets `seconds` pass and returns how many ticks are now due.
    pub fn advance(&mut self, seconds: f64) -> u32 {
        let longest = LONGEST_FRAME.max(self.tick_seconds);
        self.pending += seconds.max(0.0).min(longest) / self.tick_seconds;
        let due = (self.pending + ROUNDING).floor();
        self.pending -= due;
        if self.pending < ROUNDING {
            self.pending = 0.0;
        }
        due as u32
    }

    /// How far, from 0 to 1, a picture drawn `seconds` after the last advance lies between the
    /// last two ticks.
    pub fn blend(&self, seconds: f64) -> f64 {
        (self.pending + seconds / self.tick_seconds).clamp(0.0, 1.0)
    }
}
