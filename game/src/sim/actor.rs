//! What a move may do to a character, apart from carrying it somewhere.

use super::{Button, Event, Gesture, Refusal, Situation, memory::Stamp};
use crate::{
    geometry::{horizontal, turned_towards},
    math::DVec3,
    probe::Wall,
};
use std::ops::Deref;

/// A character in the hands of its move for one tick. It also shows all that a [`Situation`] does.
///
/// A move calls one of [`walk`](Self::walk), [`walk_at`](Self::walk_at), [`skid`](Self::skid),
/// [`fall`](Self::fall), [`fly`](Self::fly), [`cling`](Self::cling) and [`follow`](Self::follow) in
/// each tick. All of them collide.
pub struct Actor<'a> {
    pub(super) now: Situation<'a>,
    /// Where its feet were before the world acted on it in this tick.
    pub(super) tick_start: DVec3,
    /// When the running move began.
    pub(super) started: Stamp,
    pub(super) is_ducking: bool,
    pub(super) refusal: Option<Refusal>,
}

impl<'a> Deref for Actor<'a> {
    type Target = Situation<'a>;

    #[inline]
    fn deref(&self) -> &Situation<'a> {
        &self.now
    }
}

impl Actor<'_> {
    /// Whether this is the move's first tick.
    #[inline]
    pub fn just_started(&self) -> bool {
        self.started == self.motion.memory.now
    }

    /// How long the move will have run at the end of this tick, in seconds.
    #[inline]
    pub fn seconds_in_move(&self) -> f64 {
        (self.motion.memory.age(self.started) + 1.0) * self.dt
    }

    /// Whether another tick would take the move past `seconds`.
    #[inline]
    pub fn has_lasted(&self, seconds: f64) -> bool {
        self.seconds_in_move() + self.dt > seconds + 1e-9
    }

    /// Uses up the last press of `button`, so that it starts nothing else.
    #[inline]
    pub fn consume_press(&mut self, button: Button) {
        self.now.motion.memory.presses.consume(button as usize);
    }

    /// Tells the game that something happened.
    #[inline]
    pub fn emit(&mut self, event: Event) {
        self.now.motion.events.push(event);
    }

    /// Says, for the debug overlay, why the running move does not do what is asked of it.
    pub fn explain(&mut self, refusal: Refusal) {
        self.refusal = Some(refusal);
    }

    /// Tells the camera and the animation what it is doing in this tick.
    #[inline]
    pub fn show(&mut self, gesture: Gesture) {
        self.now.motion.gesture = gesture;
    }

    /// Keeps the capsule low for this tick. It stands up again by itself once there is room.
    #[inline]
    pub fn duck(&mut self) {
        self.is_ducking = true;
        self.now.motion.height = self.low_height();
    }

    /// Sets its level velocity, in m/s.
    #[inline]
    pub fn set_velocity(&mut self, velocity: DVec3) {
        self.now.motion.momentum = horizontal(velocity);
        self.now.motion.steering.set_velocity(horizontal(velocity));
    }

    /// Ends any shove. A move that goes on from [`Situation::velocity`] calls this, since that holds the shove
    /// already.
    #[inline]
    pub fn absorb_shove(&mut self) {
        self.now.motion.drift = DVec3::ZERO;
    }

    /// Sets its upward speed, in m/s, without counting as a jump.
    #[inline]
    pub fn set_vertical_speed(&mut self, speed: f64) {
        self.now.motion.vertical_speed = speed;
    }

    /// Pushes off with this upward speed, in m/s, on top of a rising platform's. Follow it with
    /// [`Self::fall`] or [`Self::fly`].
    #[inline]
    pub fn launch(&mut self, vertical_speed: f64) {
        let motion = &mut *self.now.motion;
        motion.vertical_speed = vertical_speed;
        motion.memory.grounded = Stamp::default();
        (motion.memory.footing, motion.memory.has_leapt) = (motion.mover.position(), true);
    }

    /// Turns the body towards a level unit `direction`, as smoothly as the stick would.
    #[inline]
    pub fn face(&mut self, direction: DVec3) {
        self.now.motion.steering.face(Some(direction), &self.now.tuning.movement, self.now.dt);
    }

    /// The level unit `heading` after this tick's turn towards the stick, at `degrees_per_second`.
    pub fn steered(&self, heading: DVec3, degrees_per_second: f64) -> DVec3 {
        let most = (degrees_per_second * self.dt).to_radians();
        self.push().map_or(heading, |push| turned_towards(heading, push, most))
    }

    /// Notes that its feet are on `wall`, which carries on the leap that brought it there.
    pub fn tread_on(&mut self, wall: Wall) {
        let memory = &mut self.now.motion.memory;
        (memory.wall, memory.has_leapt) = (Some((memory.now, wall)), false);
    }

    /// Notes that it kicked off `wall`; see [`Situation::require_fresh_wall`].
    pub fn kick_off(&mut self, wall: Wall) {
        let memory = &mut self.now.motion.memory;
        (memory.kicked, memory.wall) = (Some(wall), None);
    }

    /// What is left to do once the move has run.
    #[inline]
    pub(super) fn end_tick(&mut self) {
        if !self.is_ducking && self.motion.height < self.standing.height && self.can_stand() {
            self.now.motion.height = self.standing.height;
        }
        let (speed_squared, memory) =
            (self.now.motion.momentum.length_squared(), &mut self.now.motion.memory);
        if speed_squared >= memory.pace.1
            || !memory.is_recent(memory.pace.0, self.now.tuning.traversal.buffer_time, self.now.dt)
        {
            memory.pace = (memory.now, speed_squared);
        }
    }
}
