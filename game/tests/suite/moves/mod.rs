//! The parkour moves under the default settings, in worlds of boxes and of meshes, at several rates.

mod awkward;
mod calls;
pub mod chains;
mod hang;
mod low;
mod mantle;
mod vault;
mod walls;

use crate::yard::*;
use fyrox_parkour::{
    files::TextFile,
    math::{DQuat, DVec3},
    settings::Settings,
    sim::{Event, Intent},
    world::{BodyId, BodyKind, Shape},
};

const RADIUS: f64 = 0.28;
const SPRINT_SPEED: f64 = 6.5;
const AHEAD: DVec3 = DVec3::Z;

/// A character at rest at `feet` in what `build` makes of an empty yard, for each yard and rate.
fn runs_from(feet: DVec3, build: impl Fn(Yard) -> Yard) -> impl Iterator<Item = Run> {
    [30, 60, 144].into_iter().flat_map(|hz| yards().map(move |yard| (hz, yard))).map(move |(hz, yard)| {
        println!("at {} and {hz} Hz, solid boxes: {}", yard.origin, yard.has_solid_boxes());
        build(yard).start(Settings::default(), feet, hz)
    })
}

/// [`runs_from`] on a floor, 8 m short of z = 0.
fn runs(build: impl Fn(Yard) -> Yard) -> impl Iterator<Item = Run> {
    runs_from(v(0, 0, -8), move |yard| build(yard.floor()))
}

/// A wide block whose face is at z = 0.
fn barrier(height: f64, depth: f64) -> impl Fn(Yard) -> Yard {
    move |yard| yard.block(v(-30, 0, 0), v(30, height, depth))
}

fn jumping(intent: Intent) -> Intent {
    Intent { jump: true, ..intent }
}

fn crouching(intent: Intent) -> Intent {
    Intent { crouch: true, ..intent }
}

/// The moves that ran, in order, separated by spaces.
fn story(samples: &[Sample]) -> String {
    let mut names: Vec<_> = samples.iter().map(|sample| sample.name).collect();
    names.dedup();
    names.join(" ")
}

impl Run {
    /// Holds `intent` until the capsule is within `gap` metres of z = 0.
    fn approach(&mut self, intent: Intent, gap: f64) {
        self.until(intent, |sample| sample.feet.z >= -RADIUS - gap - MILLIMETRE);
    }

    /// Holds `intent` for `seconds`, with jump down for the first `press` of them and at least a tick.
    fn jump(&mut self, intent: Intent, press: f64, seconds: f64) -> Vec<Sample> {
        [self.hold(jumping(intent), press.max(self.dt)), self.hold(intent, seconds - press)].concat()
    }

    /// Holds `intent` through the tick in which the move `name` first runs.
    #[track_caller]
    fn until_move(&mut self, intent: Intent, name: &str) -> Sample {
        self.until(intent, |sample| sample.name == name)
    }

    /// Holds `intent` while the running move lasts, and for one tick of the next.
    #[track_caller]
    fn finish_move(&mut self, intent: Intent) -> Sample {
        let name = self.character.move_name();
        self.until(intent, |sample| sample.name != name)
    }

    /// Jumps at the ledge ahead and lets go of the stick once it hangs.
    #[track_caller]
    fn catch_ledge(&mut self) {
        self.approach(walk(AHEAD), 0.3);
        self.until_move(jumping(walk(AHEAD)), "hang");
        assert_eq!(story(&self.hold(IDLE, 0.4)), "hang");
    }

    /// What the debug overlay would say of the last tick.
    fn notes(&self) -> String {
        self.character.notes(1).map(|note| format!("{note}\n")).collect()
    }

    #[track_caller]
    fn assert_stands_at(&self, height: f64) {
        let is_there = self.character.is_grounded() && (self.feet().y - height).abs() <= 2.0 * MILLIMETRE;
        assert!(is_there, "in `{}` at {}, not standing at {height}", self.character.move_name(), self.feet());
    }
}
