//! The ways in which a move can carry a character: over the ground, through the air, or by the hands.

use super::{Actor, Event, Movement, Situation, Tuning, motion::Motion};
use crate::{
    geometry::horizontal,
    math::DVec3,
    mover::Stage,
    world::{BodyId, BodyKind},
};

/// A tick is cut short at the top of a jump if sampling would miss it by more metres than this.
const APEX_TOLERANCE: f64 = 0.005;
/// A shove along the ground is over below this many m/s.
const LEAST_SHOVE: f64 = 0.05;

impl Actor<'_> {
    /// Steers and travels along the ground for this tick.
    #[inline]
    pub fn walk(&mut self) {
        self.run(&self.now.tuning.movement);
    }

    /// [`Self::walk`], at no more than `speed` m/s whether or not sprint is held.
    pub fn walk_at(&mut self, speed: f64) {
        self.run(&Movement { walk_speed: speed, sprint_speed: speed, ..self.tuning.movement });
    }

    /// Travels along the ground at this level `velocity`, in m/s, whatever the stick says. A shove adds
    /// to it; see [`Self::absorb_shove`].
    pub fn skid(&mut self, velocity: DVec3) {
        self.set_velocity(velocity);
        self.cross_ground();
    }

    /// Steers and travels through the air for this tick, under `gravity_scale` times gravity.
    #[inline]
    pub fn fall(&mut self, gravity_scale: f64) {
        let Situation { motion, tuning: Tuning { movement, air, gravity, .. }, dt, .. } = &mut self.now;
        if !air.keep_momentum {
            motion.steering.run(&motion.intent, movement, *dt);
        } else {
            if motion.mover.ground().is_some() {
                motion.steering.set_velocity(motion.momentum);
            }
            motion.steering.leap(&motion.intent, movement, air, *dt);
        }
        let acceleration = gravity.acceleration * gravity_scale;
        self.cross_air(acceleration);
    }

    /// Travels through the air at this level `velocity`, in m/s, whatever the stick says, and under
    /// a downward `acceleration` in m/s².
    pub fn fly(&mut self, velocity: DVec3, acceleration: f64) {
        self.set_velocity(velocity);
        self.cross_air(acceleration);
    }

    /// Pulls its feet straight to `target` by a hold on `body`, free of gravity and sliding along
    /// what it meets. Returns the metres by which it fell short.
    pub fn cling(&mut self, target: DVec3, body: BodyId) -> f64 {
        let carried = self.world.velocity_at(body, target);
        self.with_mover(|motion, stage| motion.mover.glide(stage, target - motion.mover.position()));
        let velocity = (self.position() - self.tick_start) / self.dt;
        self.set_velocity(DVec3::ZERO);
        let motion = &mut *self.now.motion;
        (motion.travelled, motion.drift) = (horizontal(velocity - carried), horizontal(carried));
        motion.vertical_speed = velocity.y;
        motion.memory.grounded = Default::default();
        motion.memory.rest_at(motion.mover.position());
        self.position().distance(target)
    }

    /// Sets it down on any ground within `depth` metres below, with no landing. Call it after
    /// [`Self::cling`].
    pub fn step_down(&mut self, depth: f64) {
        self.with_mover(|motion, stage| motion.mover.fly(stage, DVec3::NEG_Y * depth, DVec3::NEG_Y));
        if self.is_grounded() {
            self.come_to_ground();
        }
    }

    /// Adds `change` to its velocity, in m/s. Any upward part takes it off the ground.
    pub(super) fn take_impulse(&mut self, change: DVec3) {
        if change.y > 0.0 {
            let support = self.ground().map(|ground| self.world.velocity_at(ground.body, ground.point));
            if let Some(ground_velocity) = support {
                self.now.motion.mover.leave_ground();
                self.set_velocity(self.velocity());
                self.now.motion.drift = DVec3::ZERO;
                self.set_vertical_speed(0.0);
                self.inherit(ground_velocity);
            }
            self.launch(self.vertical_speed());
        }
        self.now.motion.vertical_speed += change.y;
        if !self.is_grounded() && self.tuning.air.keep_momentum {
            self.set_velocity(self.motion.steering.velocity() + change);
        } else {
            self.now.motion.drift += horizontal(change);
            if self.is_grounded() {
                self.now.motion.momentum += horizontal(change);
            }
        }
    }

    #[inline(always)]
    fn with_mover<R>(&mut self, call: impl FnOnce(&mut Motion, Stage) -> R) -> R {
        let profile = &self.standing.with_height(self.motion.height);
        // What was surveyed from the old place is out of date.
        self.now.air_survey.take();
        call(self.now.motion, Stage { world: self.now.world, profile })
    }

    #[inline]
    fn run(&mut self, movement: &Movement) {
        let motion = &mut *self.now.motion;
        motion.steering.run(&motion.intent, movement, self.now.dt);
        self.cross_ground();
    }

    fn cross_ground(&mut self) {
        let (start, dt, tuning) = (self.position(), self.dt, self.tuning);
        let support = self.ground().map(|ground| ground.body);
        let wanted = self.motion.steering.velocity() + self.motion.drift;
        self.with_mover(|motion, stage| motion.mover.walk(stage, wanted * dt));
        let motion = &mut *self.now.motion;
        motion.travelled = horizontal(motion.mover.position() - start) * dt.recip();
        motion.momentum = motion.travelled;
        motion.vertical_speed = -tuning.ground.stick_speed;
        if motion.drift != DVec3::ZERO {
            let fading = (motion.drift.length() * tuning.movement.speed_change_rate * dt).max(LEAST_SHOVE);
            motion.drift = motion.drift.move_towards(DVec3::ZERO, fading);
        }
        if motion.mover.ground().is_none()
            && let Some(support) = support
        {
            if tuning.air.keep_momentum {
                motion.steering.set_velocity(motion.momentum);
                motion.drift = DVec3::ZERO;
            }
            self.inherit(self.world.velocity_at(support, start));
        }
        self.push_props(wanted);
    }

    fn cross_air(&mut self, gravity: f64) {
        let (start, dt, keeps_momentum) = (self.position(), self.dt, self.tuning.air.keep_momentum);
        let support = self.ground().map(|ground| ground.body);
        if support.is_some() && keeps_momentum {
            // A shove is part of the momentum that it takes off with.
            self.now.motion.drift = DVec3::ZERO;
        }
        let rise = self.apply_gravity(gravity);
        let wanted = self.motion.steering.velocity() + self.motion.drift;
        self.with_mover(|motion, stage| {
            let kept =
                motion.mover.fly(stage, (wanted * dt).with_y(rise), wanted.with_y(motion.vertical_speed));
            motion.vertical_speed = kept.y;
            motion.travelled = horizontal(motion.mover.position() - start) * dt.recip();
            if horizontal(kept) != wanted {
                motion.drift = motion.mover.clip_to_walls(stage, motion.drift);
                if keeps_momentum {
                    motion.steering.set_velocity(horizontal(kept) - motion.drift);
                }
            }
            motion.momentum = motion.steering.velocity();
        });
        // The ground has already carried it for this tick, so its momentum counts from the next.
        if let Some(support) = support {
            self.inherit(self.world.velocity_at(support, start));
        }
        self.land();
        self.push_props(wanted);
    }

    /// Advances the vertical speed and returns the metres risen. This is exact for constant
    /// gravity, so a jump peaks at the same height at any tick rate.
    #[inline]
    fn apply_gravity(&mut self, gravity: f64) -> f64 {
        let before = self.motion.vertical_speed;
        let mut after = (before - gravity * self.dt).max(-self.tuning.gravity.terminal_speed);
        let mut rise = (before + after) * 0.5 * self.dt;
        if before > 0.0 && after < 0.0 {
            let apex = before * before / (2.0 * gravity);
            if apex - rise.max(0.0) > APEX_TOLERANCE {
                (rise, after) = (apex, 0.0);
            }
        }
        self.now.motion.vertical_speed = after;
        rise
    }

    /// Takes on the momentum of the ground that it is leaving. A sinking lift does not weaken a jump.
    #[inline]
    fn inherit(&mut self, ground_velocity: DVec3) {
        let motion = &mut *self.now.motion;
        motion.drift += horizontal(ground_velocity);
        motion.vertical_speed +=
            if motion.vertical_speed > 0.0 { ground_velocity.y.max(0.0) } else { ground_velocity.y };
    }

    #[inline]
    fn land(&mut self) {
        let Situation { motion, world, tuning, .. } = &mut self.now;
        let Some(ground) = motion.mover.ground() else { return };
        let ground_velocity = world.velocity_at(ground.body, ground.point);
        let speed = (ground_velocity.y - motion.vertical_speed).max(0.0);
        motion.events.push(Event::Landed { speed, body: ground.body });
        motion.memory.landing = (motion.memory.now, speed);
        let slip = motion.drift - horizontal(ground_velocity);
        if tuning.air.keep_momentum && slip != DVec3::ZERO {
            motion.steering.set_velocity(motion.steering.velocity() + slip);
        }
        motion.travelled -= horizontal(ground_velocity);
        motion.momentum =
            if tuning.air.keep_momentum { motion.steering.velocity() } else { motion.travelled };
        self.come_to_ground();
    }

    #[inline]
    fn come_to_ground(&mut self) {
        self.now.motion.drift = DVec3::ZERO;
        self.now.motion.vertical_speed = -self.tuning.ground.stick_speed;
    }

    #[inline]
    fn push_props(&mut self, wanted: DVec3) {
        let strength = self.tuning.capsule.push_strength * self.dt;
        let Situation { motion, standing, .. } = &mut self.now;
        for contact in motion.mover.contacts().filter(|contact| contact.kind == BodyKind::Prop) {
            let inward = -horizontal(contact.normal).normalize_or_zero();
            let speed = wanted.dot(inward);
            if strength > 0.0 && speed > 0.0 && !standing.is_walkable(contact.normal) {
                let (body, point) = (contact.body, contact.point);
                motion.events.push(Event::Pushed { body, point, velocity: inward * speed, strength });
            }
        }
    }
}
