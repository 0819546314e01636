//! Picks the motion for a gesture and samples it, without a pop when it changes.
//!
//! Only one motion is ever sampled. On a change, the difference from what was last shown is kept and
//! eased away, so any motion can be interrupted at any time.

use super::{
    PoseBook,
    motion::{Clock, Footing, Gait, Motion},
    posture::{Posture, part, wrap_degrees},
};
use crate::{geometry::smooth_damp, sim::Gesture};

/// A gesture that leans by more than this says which way round to show it.
const CLEAR_LEAN: f64 = 0.3;
/// The share of its speed that a part of the body carries into the next motion.
const FOLLOW_THROUGH: f64 = 0.5;
/// The fastest that the hips move, in hip heights a second, and that a part of the trunk turns, in
/// degrees a second.
const FASTEST: [f64; 2] = [5.0, 950.0];

/// The times that motions are played by.
#[derive(Clone, Copy, Debug)]
pub(super) struct Clocks {
    pub seconds: f64,
    pub steps: f64,
    pub hands: f64,
    /// In m/s at standard size.
    pub speed: f64,
}

/// What the motions for one gesture come to at one moment.
#[derive(Clone, Copy, Debug)]
pub(super) struct Played {
    pub posture: Posture,
    pub gait: Gait,
    pub feet: Footing,
    pub shimmies: bool,
    pub scrapes: bool,
}

/// Samples and blends the two of `motions` that are either side of the speed. None if there are none.
#[inline]
pub(super) fn play(motions: &[Motion], phase: f64, clocks: &Clocks, is_mirrored: bool) -> Option<Played> {
    let sample = |motion: &Motion| {
        // A mirrored cycle starts with the other limb.
        let half = if is_mirrored { 0.5 } else { 0.0 };
        motion.at(match motion.clock {
            Clock::Move => phase,
            Clock::Steps => (clocks.steps + half).fract(),
            Clock::Hands => (clocks.hands + half).fract(),
            Clock::Seconds(seconds) => (clocks.seconds / seconds).fract(),
        })
    };
    let next = motions.partition_point(|motion| motion.speed <= clocks.speed);
    let slower = motions.get(next.max(1) - 1)?;
    let (mut posture, mut gait) = (sample(slower), slower.gait);
    if let Some(faster) = motions.get(next).filter(|_| next > 0) {
        let share = (clocks.speed - slower.speed) / (faster.speed - slower.speed);
        (posture, gait) = (posture.lerp(&sample(faster), share), gait.lerp(&faster.gait, share));
    }
    let posture = if is_mirrored { posture.mirrored() } else { posture };
    Some(Played {
        posture,
        gait,
        feet: slower.feet,
        shimmies: slower.clock == Clock::Hands,
        scrapes: slower.scrapes,
    })
}

#[derive(Clone, Debug, Default)]
pub(super) struct Player {
    gesture: &'static str,
    phase: f64,
    is_mirrored: bool,
    is_changed: bool,
    /// What was shown in the last two ticks, latest first.
    shown: Option<[Posture; 2]>,
    offset: Posture,
    offset_rate: Posture,
}

impl Player {
    /// The motion for `gesture`; for one with none, a run or a fall. `pushes_with_right` says which
    /// foot a motion that starts now takes off from, if it is on its feet.
    pub fn sample(
        &mut self,
        book: &PoseBook,
        gesture: &Gesture,
        is_grounded: bool,
        pushes_with_right: Option<bool>,
        clocks: &Clocks,
    ) -> Played {
        let plain = if is_grounded { "walk" } else { "fall" };
        let (name, motions) = match book.showing(gesture.name) {
            [] => (plain, book.showing(plain)),
            motions => (gesture.name, motions),
        };
        if name != self.gesture || gesture.phase < self.phase - 0.25 {
            let on_floor = motions.first().is_some_and(|motion| motion.feet == Footing::Floor);
            self.is_mirrored = match gesture.lean {
                lean if lean.abs() > CLEAR_LEAN => lean < 0.0,
                _ => !on_floor && pushes_with_right.unwrap_or(self.is_mirrored),
            };
            (self.gesture, self.is_changed) = (name, true);
        }
        self.phase = gesture.phase;
        play(motions, gesture.phase, clocks, self.is_mirrored).unwrap_or(Played {
            posture: Posture::standing(),
            gait: Gait::default(),
            feet: Footing::Floor,
            shimmies: false,
            scrapes: false,
        })
    }

    /// Eases over a change of the motions themselves at the next tick.
    pub fn expect_change(&mut self) {
        self.is_changed = true;
    }

    /// `target` with what is left of the difference from the last motion. The capsule has risen by
    /// `risen` hip heights in this tick, which a pose may take back however fast that was.
    pub fn ease(&mut self, target: &Posture, risen: f64, blend_time: f64, dt: f64) -> Posture {
        let [last, before] = self.shown.unwrap_or([*target; 2]);
        let is_changed = std::mem::take(&mut self.is_changed);
        let mut posture = *target;
        for index in 0..part::GRIP {
            let (offset, rate) = (&mut self.offset[index], &mut self.offset_rate[index]);
            let is_angle = index >= part::TILT;
            let since_last =
                |value: f64| if is_angle { wrap_degrees(value - last[index]) } else { value - last[index] };
            if is_changed {
                (*offset, *rate) =
                    (-since_last(target[index]), -since_last(before[index]) / dt * FOLLOW_THROUGH);
            }
            if *offset != 0.0 {
                *offset = smooth_damp(*offset, 0.0, rate, blend_time, dt);
            }
            // A move may run through its keys in a tick or two, as in a vault that is begun in the air.
            if index < part::ARM[0] {
                let (change, most) =
                    (since_last(target[index] + *offset), FASTEST[usize::from(is_angle)] * dt);
                let taken_back = if index == part::HIPS + 1 { -risen } else { 0.0 };
                *offset -= change - change.clamp(taken_back.min(0.0) - most, taken_back.max(0.0) + most);
            }
            posture[index] += *offset;
        }
        self.shown = Some([posture, last]);
        posture
    }
}
