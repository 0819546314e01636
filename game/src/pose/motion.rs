//! One named motion, ready to play.

use super::posture::{Posture, part};
use crate::geometry::hermite;
use serde::Deserialize;
use std::array;

/// Keys are turned into this many even spans, so that playing one is a single blend.
pub(super) const SPANS: usize = 48;

/// What the feet do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(super) enum Footing {
    /// They go where the keys say.
    #[default]
    Free,
    /// They step on the ground.
    Floor,
    /// They step on the gesture's wall.
    Wall,
}

/// What a motion's keys are timed by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub(super) enum Clock {
    /// The move's own progress.
    #[default]
    Move,
    /// A cycle of the feet, from the left one's landing.
    Steps,
    /// A cycle of the hands along a ledge.
    Hands,
    /// A loop of this many seconds.
    Seconds(f64),
}

/// How the feet step. Lengths are in leg lengths.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Gait {
    /// How high a swinging foot goes.
    pub lift: f64,
    /// How far out from under its hip each foot lands.
    pub width: f64,
    /// How far the left foot stands ahead, and the right one behind.
    pub stagger: f64,
    /// How far this is a model's own clip, from 0 to 1. Its legs then lead the swing.
    pub own: f64,
    /// A clip's length of one cycle, and the share of that for which a foot is down, times `own`.
    pub stride: f64,
    pub duty: f64,
}

impl Gait {
    pub fn lerp(&self, other: &Self, share: f64) -> Self {
        let mix = |pick: fn(&Self) -> f64| pick(self) + (pick(other) - pick(self)) * share;
        Self {
            lift: mix(|gait| gait.lift),
            width: mix(|gait| gait.width),
            stagger: mix(|gait| gait.stagger),
            own: mix(|gait| gait.own),
            stride: mix(|gait| gait.stride),
            duty: mix(|gait| gait.duty),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Motion {
    pub name: String,
    /// The gesture that it is for. Motions for one gesture blend by speed.
    pub shows: String,
    /// The speed at which it is shown alone, in m/s at standard size.
    pub speed: f64,
    pub feet: Footing,
    pub clock: Clock,
    pub gait: Gait,
    /// Whether it drags along the ground.
    pub scrapes: bool,
    /// At even steps from phase 0 to phase 1.
    pub samples: Vec<Posture>,
}

impl Motion {
    #[inline]
    pub fn at(&self, phase: f64) -> Posture {
        let place = phase.clamp(0.0, 1.0) * SPANS as f64;
        let index = (place as usize).min(SPANS - 1);
        self.samples[index].lerp(&self.samples[index + 1], place - index as f64)
    }
}

/// Samples a smooth curve through `keys`, which are in order of phase. It never overshoots, so two
/// equal keys are a hold. A `cycle` joins its end to its start.
pub(super) fn sample_keys(keys: &[(f64, Posture)], is_cycle: bool) -> Vec<Posture> {
    let laps: &[f64] = if is_cycle { &[-2.0, -1.0, 0.0, 1.0, 2.0] } else { &[0.0] };
    let keys: Vec<_> =
        laps.iter().flat_map(|lap| keys.iter().map(move |(at, posture)| (at + lap, posture))).collect();
    let slope = |from: usize, number: usize| {
        (keys[from + 1].1[number] - keys[from].1[number]) / (keys[from + 1].0 - keys[from].0)
    };
    let tangent = |key: usize, number: usize| {
        let (before, after) = (slope(key.max(1) - 1, number), slope(key.min(keys.len() - 2), number));
        if before * after > 0.0 { 2.0 * before * after / (before + after) } else { 0.0 }
    };
    let at = |phase: f64| match keys.partition_point(|(at, _)| *at <= phase) {
        0 => *keys[0].1,
        next if next == keys.len() => *keys[next - 1].1,
        next => {
            let ((start, from), (end, to)) = (keys[next - 1], keys[next]);
            Posture(array::from_fn::<_, { part::COUNT }, _>(|number| {
                let tangents = [next - 1, next].map(|key| tangent(key, number) * (end - start));
                hermite([from[number], to[number]], tangents, (phase - start) / (end - start))
            }))
        }
    };
    (0..=SPANS).map(|index| at(index as f64 / SPANS as f64)).collect()
}
