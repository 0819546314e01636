//! What a move may see of a character.

use super::{Button, Gesture, Intent, Refusal, Tuning, memory::Stamp, motion::Motion, reach::Survey};
use crate::{
    geometry::{direction_of, horizontal},
    math::DVec3,
    mover::{Ground, Profile, Stage},
    probe::{Probe, Wall},
    world::{BodyId, BodyKind, World},
};
use std::cell::OnceCell;

/// A stick pushed less far than this asks for no direction.
const LEAST_PUSH: f64 = 0.2;

/// A character and its surroundings, read-only, so that a refusal changes nothing. Lengths are in
/// metres and speeds in m/s.
pub struct Situation<'a> {
    pub(super) motion: &'a mut Motion,
    pub(super) world: &'a World,
    pub(super) standing: &'a Profile,
    pub(super) tuning: &'a Tuning,
    pub(super) probe: Probe<'a>,
    pub(super) dt: f64,
    /// The move that ran in the last tick, and when it began.
    pub(super) last_move: (&'static str, Stamp),
    /// When the move that is being offered last ended.
    pub(super) offered_ended: Stamp,
    pub(super) air_survey: OnceCell<Survey>,
}

impl<'a> Situation<'a> {
    /// The length of this tick, in seconds.
    #[inline]
    pub fn dt(&self) -> f64 {
        self.dt
    }

    /// The settings that every move shares.
    #[inline]
    pub fn tuning(&self) -> &'a Tuning {
        self.tuning
    }

    /// The world and the standing capsule.
    #[inline]
    pub fn stage(&self) -> Stage<'a> {
        Stage { world: self.world, profile: self.standing }
    }

    /// Measures ledges, walls and clearance.
    #[inline]
    pub fn probe(&self) -> &Probe<'a> {
        &self.probe
    }

    /// Its standing height over the standard 1.8 m. Multiply a move's distances by it.
    #[inline]
    pub fn size(&self) -> f64 {
        self.standing.size()
    }

    /// The controls in this tick.
    #[inline]
    pub fn intent(&self) -> &Intent {
        &self.motion.intent
    }

    /// The level unit direction of the stick, if it is pushed.
    #[inline]
    pub fn push(&self) -> Option<DVec3> {
        let stick = horizontal(self.motion.intent.direction);
        let length = stick.length();
        (length >= LEAST_PUSH && length.is_finite()).then(|| stick * length.recip())
    }

    /// The lowest point of its capsule.
    #[inline]
    pub fn position(&self) -> DVec3 {
        self.motion.mover.position()
    }

    /// The level unit direction that it faces.
    pub fn facing(&self) -> DVec3 {
        direction_of(self.motion.steering.yaw)
    }

    /// What it stands on.
    #[inline]
    pub fn ground(&self) -> Option<&Ground> {
        self.motion.mover.ground()
    }

    /// Whether it stands on ground.
    #[inline]
    pub fn is_grounded(&self) -> bool {
        self.ground().is_some()
    }

    /// Its level velocity, apart from any platform's.
    #[inline]
    pub fn velocity(&self) -> DVec3 {
        self.motion.momentum
    }

    /// Its highest level speed in the last moments, so that a press which comes just after it has
    /// run into something still counts as made at a run.
    #[inline]
    pub fn pace(&self) -> f64 {
        self.motion.memory.pace.1.sqrt()
    }

    /// Upward speed.
    #[inline]
    pub fn vertical_speed(&self) -> f64 {
        self.motion.vertical_speed
    }

    /// Where its feet were when it last stood, hung or pushed off.
    #[inline]
    pub fn footing(&self) -> DVec3 {
        self.motion.memory.footing
    }

    /// Whether it is in the air by a jump or a kick that no wall has carried on yet.
    #[inline]
    pub fn has_leapt(&self) -> bool {
        self.motion.memory.has_leapt
    }

    /// The name of the move that ran in the last tick, and the seconds for which it had run.
    #[inline]
    pub fn last_move(&self) -> (&'static str, f64) {
        (self.last_move.0, self.motion.memory.age(self.last_move.1) * self.dt)
    }

    /// While a move is offered, what it looked to be doing in the last tick.
    #[inline]
    pub fn last_gesture(&self) -> &Gesture {
        &self.motion.gesture
    }

    /// While a move is offered, the seconds since that same move last ended.
    #[inline]
    pub fn seconds_since_ended(&self) -> f64 {
        self.motion.memory.age(self.offered_ended) * self.dt
    }

    /// The downward speed of a landing in the last tick, or in the `seconds` before that.
    #[inline]
    pub fn landing_speed(&self, seconds: f64) -> Option<f64> {
        let (when, speed) = self.motion.memory.landing;
        self.is_recent(when, seconds + self.dt).then_some(speed)
    }

    /// The wall that a move had its feet on in the last tick, or in the `seconds` before that.
    #[inline]
    pub fn recent_wall(&self, seconds: f64) -> Option<Wall> {
        let (when, wall) = self.motion.memory.wall?;
        self.is_recent(when, seconds + self.dt).then_some(wall)
    }

    /// The capsule's height when it is low.
    pub fn low_height(&self) -> f64 {
        (self.standing.height * self.tuning.capsule.low_height).max(2.0 * self.standing.radius)
    }

    /// Whether it is upright, or has the headroom to be.
    #[inline]
    pub fn can_stand(&self) -> bool {
        let shortfall = self.standing.height - self.motion.height;
        shortfall <= 0.0 || self.has_headroom(shortfall)
    }

    /// Whether there are this many metres free above it, as tall as it now is.
    pub fn has_headroom(&self, metres: f64) -> bool {
        self.probe.has_headroom(self.position(), self.motion.height, metres)
    }

    /// Whether `button` was pressed in this tick or the last `seconds`, and not yet used.
    #[inline]
    pub fn was_pressed(&self, button: Button, seconds: f64) -> bool {
        self.motion.memory.presses.has(button as usize, seconds)
    }

    /// Whether it stands on ground, or walked off it in the last `seconds`.
    #[inline]
    pub fn was_grounded(&self, seconds: f64) -> bool {
        self.is_recent(self.motion.memory.grounded, seconds)
    }

    /// Refuses another character, and a body that is in the no-climb group alone.
    pub fn require_climbable(&self, body: BodyId) -> Result<(), Refusal> {
        let body = self.world.body(body).ok_or(Refusal::NotAsked)?;
        Refusal::unless(body.kind() != BodyKind::Character, "that is a character")?;
        Refusal::unless(self.tuning.traversal.allows(body), "that surface is in the no-climb group")
    }

    /// Refuses a wall that cannot be climbed, and the one that it last kicked off: that would make
    /// any wall a ladder.
    pub fn require_fresh_wall(&self, wall: &Wall) -> Result<(), Refusal> {
        self.require_climbable(wall.body)?;
        let is_spent = self.motion.memory.kicked.is_some_and(|kicked| self.probe.is_same_wall(&kicked, wall));
        Refusal::unless(!is_spent, "it has already kicked off this wall")
    }

    #[inline]
    fn is_recent(&self, stamp: Stamp, seconds: f64) -> bool {
        self.motion.memory.is_recent(stamp, seconds, self.dt)
    }
}
