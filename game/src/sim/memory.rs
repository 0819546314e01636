//! What a character remembers across moves, which is what lets moves forgive and chain.

use super::{Button, InputBuffer, Intent};
use crate::{math::DVec3, plain, probe::Wall};
use serde::{Deserialize, Serialize};

/// The tick in which something happened. The default is so long ago that it stands for "never".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Stamp(i64);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Memory {
    pub now: Stamp,
    pub presses: InputBuffer<{ Button::ALL.len() }>,
    /// When it last stood on ground, unless it left by a launch.
    pub grounded: Stamp,
    /// Where its feet were when it last stood, hung or pushed off.
    #[serde(with = "plain::vector")]
    pub footing: DVec3,
    /// Whether it is in the air by a launch that no wall has carried on yet.
    pub has_leapt: bool,
    /// The last landing and its downward speed, in m/s.
    pub landing: (Stamp, f64),
    /// The square of its highest level speed of late, and when it had it.
    pub pace: (Stamp, f64),
    /// The wall that a move last had its feet on.
    pub wall: Option<(Stamp, Wall)>,
    /// The wall that it last kicked off, until it next stands or hangs.
    pub kicked: Option<Wall>,
}

impl Memory {
    pub fn new(feet: DVec3) -> Self {
        let never = Stamp::default();
        Self {
            now: Stamp(1 << 40),
            presses: InputBuffer::default(),
            grounded: never,
            footing: feet,
            has_leapt: false,
            landing: (never, 0.0),
            pace: (never, 0.0),
            wall: None,
            kicked: None,
        }
    }

    /// Forgets everything but the time.
    pub fn reset(&mut self, feet: DVec3) {
        *self = Self { now: self.now, ..Self::new(feet) };
    }

    #[inline]
    pub fn begin_tick(&mut self, before: &Intent, intent: &Intent, dt: f64) {
        self.now.0 += 1;
        self.presses.pass(dt);
        for button in Button::ALL {
            if intent.holds(button) && !before.holds(button) {
                self.presses.press(button as usize);
            }
        }
    }

    /// Ticks since `stamp`.
    #[inline]
    pub fn age(&self, stamp: Stamp) -> f64 {
        (self.now.0 - stamp.0) as f64
    }

    /// Whether `stamp` is this tick or within the last `seconds`, at ticks of `dt`.
    #[inline]
    pub fn is_recent(&self, stamp: Stamp, seconds: f64, dt: f64) -> bool {
        self.age(stamp) * dt <= seconds + 1e-9
    }

    #[inline]
    pub fn rest_at(&mut self, feet: DVec3) {
        (self.footing, self.has_leapt, self.kicked, self.wall) = (feet, false, None, None);
    }
}
