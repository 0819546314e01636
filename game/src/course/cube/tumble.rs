//! The cube in motion: its squash, its arc, and the key that waits for it to land.

use super::{Cube, CubeLevel, Key, Outcome};
use crate::{
    math::{DQuat, DVec3, IVec2},
    sim::InputBuffer,
};
use std::f64::consts::{FRAC_PI_2, PI};

/// One level of height, in cells.
pub(super) const LEVEL: f64 = 0.5;
/// A bump gets this share of the way to the next cell.
const BUMP: f64 = 0.12;
/// A fall goes on for this many seconds after its arc, at this many cells/s².
const FALL: (f64, f64) = (0.7, 30.0);

/// The shape of a hop. Lengths are in cells, and times in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hop {
    /// How much of its height it loses before it leaves.
    pub squash: f64,
    /// How long that takes.
    pub squash_time: f64,
    /// The height of the sine arc.
    pub height: f64,
    /// How long the arc takes.
    pub arc_time: f64,
    /// A key that is pressed after this share of a hop or stamp waits for its end; an earlier one is dropped.
    pub buffer_share: f64,
}

impl Default for Hop {
    fn default() -> Self {
        Self { squash: 0.3, squash_time: 0.1, height: 0.6, arc_time: 0.3, buffer_share: 0.4 }
    }
}

/// A cube on a level, hopping or at rest.
#[derive(Clone, Debug)]
pub struct Tumble {
    /// The cube as it last lay.
    pub cube: Cube,
    /// Keys that have been played since the start.
    pub moves: u32,
    /// What it will be, and the seconds so far.
    under_way: Option<(Cube, Outcome, f64)>,
    keys: InputBuffer<{ Key::ALL.len() }>,
    /// A key that is no more seconds old than this is played.
    keys_last: f64,
}

/// A level is laid out along -X and -Z, so that a camera looking along +Z shows it as it is written.
pub(super) fn ground(place: IVec2, level: i32) -> DVec3 {
    DVec3::new(-f64::from(place.x), f64::from(level) * LEVEL, -f64::from(place.y))
}

impl Tumble {
    /// At rest at the start.
    pub fn new(level: &CubeLevel) -> Self {
        Self {
            cube: Cube::new(level),
            moves: 0,
            under_way: None,
            keys: InputBuffer::default(),
            keys_last: 0.0,
        }
    }

    /// Takes a key, which the next [`Self::advance`] that finds it at rest plays, unless it came too early.
    pub fn press(&mut self, key: Key) {
        // Of two keys in one update, the later wins.
        self.keys = InputBuffer::default();
        self.keys.press(key as usize);
    }

    /// Lets time pass, and returns the outcome of a key whose motion has just ended. After a fall the cube is
    /// back at the start.
    pub fn advance(&mut self, level: &CubeLevel, hop: &Hop, seconds: f64) -> Option<Outcome> {
        if self.under_way.is_none()
            && let Some(key) = self.keys.take_latest(self.keys_last)
        {
            let mut next = self.cube;
            let outcome = next.press(level, Key::ALL[key]);
            (self.under_way, self.moves) = (Some((next, outcome, 0.0)), self.moves + 1);
        }
        self.keys.pass(seconds);
        let (next, outcome, so_far) = self.under_way.as_mut()?;
        *so_far += seconds;
        let (next, outcome) = (*next, *outcome);
        let length = hop.squash_time
            + match outcome {
                Outcome::Stamped => hop.squash_time,
                Outcome::Fell(_) => hop.arc_time + FALL.0,
                _ => hop.arc_time,
            };
        let (.., so_far) = self.under_way.take_if(|(.., so_far)| *so_far >= length - 1e-9)?;
        (self.cube, self.keys_last) = (next, so_far - hop.buffer_share * length);
        if matches!(outcome, Outcome::Fell(_)) {
            *self = Self::new(level);
        }
        Some(outcome)
    }

    /// Where the middle of its bottom would be if it were not turning, its turn since it last lay, and its
    /// height along world up, in cells.
    pub fn pose(&self, level: &CubeLevel, hop: &Hop) -> (DVec3, DQuat, f64) {
        let height_at =
            |cube: &Cube| level.cell(cube.place).or(level.cell(self.cube.place)).unwrap_or_default().level;
        let from = ground(self.cube.place, height_at(&self.cube));
        let Some((next, outcome, seconds)) = self.under_way else { return (from, DQuat::IDENTITY, 1.0) };
        let squash = 1.0 - (seconds / hop.squash_time.max(1e-6) - 1.0).abs().min(1.0);
        let flown = (seconds - hop.squash_time).max(0.0);
        let share = (flown / hop.arc_time.max(1e-6)).min(1.0);
        let arc = libm::sin(share * PI);
        let (way, travel, turn) = match outcome {
            Outcome::Stamped => return (from, DQuat::IDENTITY, 1.0 - hop.squash * squash),
            Outcome::Bumped(way) => (way, ground(way.step(), 0) * (BUMP * arc), BUMP * arc),
            Outcome::Landed(way) | Outcome::Fell(way) => {
                (way, (ground(next.place, height_at(&next)) - from) * share, share)
            }
        };
        let falling = (flown - hop.arc_time).max(0.0);
        let drop = falling * (hop.height * PI / hop.arc_time.max(1e-6) + 0.5 * FALL.1 * falling);
        let axis = DVec3::Y.cross(ground(way.step(), 0));
        (
            from + travel + DVec3::Y * (hop.height * arc - drop),
            DQuat::from_axis_angle(axis, (turn + 2.0 * falling) * FRAC_PI_2),
            1.0 - hop.squash * squash,
        )
    }
}
