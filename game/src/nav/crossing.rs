//! A way from one floor to another, and the stick and buttons that take it.

use crate::{
    geometry::horizontal,
    math::DVec3,
    pilot::along_line,
    sim::{Character, Intent},
};

/// No crossing takes longer than this many seconds.
const LONGEST: f64 = 5.0;
/// The stick aims at the line this many metres ahead.
const LOOK_AHEAD: f64 = 1.0;
/// A crossing that never leaves the ground ends this many metres past its take-off.
const WALKED: f64 = 1.2;
/// Seconds after which a runner that is held up short of its take-off jumps anyway.
const LONGEST_RUN_UP: f64 = 1.2;

/// A way from one floor to another that a character has been seen to manage. Places are in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    /// Where the run-up begins.
    pub start: DVec3,
    /// Where jump is pressed, or the edge is walked off.
    pub take_off: DVec3,
    /// Where it came to rest.
    pub end: DVec3,
    /// Whether sprint is held.
    pub sprint: bool,
    /// Whether it jumps.
    pub jump: bool,
    /// The move that does the work, such as `vault`, `mantle`, `hang`, `wall_climb`, `jump` or `fall`.
    pub by: &'static str,
    /// How long it took, in seconds.
    pub seconds: f64,
}

/// One go at a link. The search for links and the runners use the same, so what was found can be done.
#[derive(Clone, Copy, Debug)]
pub(super) struct Crossing {
    pub link: Link,
    pub seconds: f64,
    has_jumped: bool,
    has_left: bool,
}

impl Crossing {
    pub fn new(link: Link) -> Self {
        Self { link, seconds: 0.0, has_jumped: false, has_left: false }
    }

    /// None once it is over, wherever that is.
    pub fn next_intent(&mut self, character: &Character, dt: f64) -> Option<Intent> {
        let Link { start, take_off, sprint, jump, .. } = self.link;
        let (feet, line) = (character.position(), horizontal(take_off - start).normalize_or_zero());
        let past = (feet - take_off).dot(line);
        let is_on_foot = character.is_grounded() && ["walk", "crouch"].contains(&character.move_name());
        self.has_jumped |= jump && (past >= -1e-3 || self.seconds > LONGEST_RUN_UP);
        self.has_left |= !is_on_foot && (self.has_jumped || past > 0.0);
        self.seconds += dt;
        let is_over = self.seconds > LONGEST || (is_on_foot && (self.has_left || past > WALKED));
        let direction = along_line(start, line, feet, LOOK_AHEAD);
        (!is_over).then_some(Intent { direction, sprint, jump: self.has_jumped, ..Intent::default() })
    }
}
