//! Turns a stick into a commanded velocity and a facing.
//!
//! The command is kept apart from the velocity travelled. If walls reduced it, rubbing along one
//! would lose the same share again every tick.

use super::{Air, Intent, Movement};
use crate::{
    geometry::{direction_of, horizontal, smooth_damp_angle, wrap_angle, yaw_of},
    math::DVec3,
    plain,
};
use serde::{Deserialize, Serialize};

/// Within this many m/s of its target, the speed is the target.
const SPEED_SNAP: f64 = 0.1;

/// A pushed stick, in world space.
#[derive(Clone, Copy)]
struct Push {
    direction: DVec3,
    speed: f64,
}

impl Push {
    #[inline]
    fn of(intent: &Intent, movement: &Movement) -> Option<Self> {
        let stick = horizontal(intent.direction);
        let length = stick.length();
        let full_speed = movement.full_speed(intent.sprint);
        (length > 1e-9 && length.is_finite())
            .then(|| Self { direction: stick * length.recip(), speed: full_speed * length.min(1.0) })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Steering {
    /// Level unit direction of travel.
    #[serde(with = "plain::vector")]
    heading: DVec3,
    /// Commanded speed, in m/s.
    speed: f64,
    /// Facing, in radians.
    pub yaw: f64,
    yaw_rate: f64,
    /// The last direction pushed and its yaw, which spares an arctangent on most ticks.
    #[serde(skip, default = "straight_on")]
    aim: (DVec3, f64),
}

fn straight_on() -> (DVec3, f64) {
    (DVec3::Z, 0.0)
}

impl Steering {
    pub fn at_rest(yaw: f64) -> Self {
        let (heading, yaw) = (direction_of(yaw), wrap_angle(yaw));
        Self { heading, speed: 0.0, yaw, yaw_rate: 0.0, aim: straight_on() }
    }

    #[inline]
    pub fn velocity(&self) -> DVec3 {
        self.heading * self.speed
    }

    #[inline]
    pub fn set_velocity(&mut self, level_velocity: DVec3) {
        self.speed = level_velocity.length();
        if self.speed > 1e-9 {
            self.heading = level_velocity / self.speed;
        }
    }

    /// Turns with the ground.
    pub fn turn(&mut self, radians: f64) {
        self.yaw = wrap_angle(self.yaw + radians);
    }

    /// Full control: the heading follows the stick and the speed closes on its target.
    #[inline]
    pub fn run(&mut self, intent: &Intent, movement: &Movement, dt: f64) {
        let push = Push::of(intent, movement);
        let target = push.map_or(0.0, |push| push.speed);
        let speed = if (self.speed - target).abs() <= SPEED_SNAP {
            target
        } else {
            let share = (dt * movement.speed_change_rate).min(1.0);
            let rounded = ((self.speed + (target - self.speed) * share) * 1000.0).round() / 1000.0;
            // At a low rate or a short tick, rounding would undo every change for ever.
            if rounded == self.speed {
                ((rounded * 1000.0).round() + (target - rounded).signum()) / 1000.0
            } else {
                rounded
            }
        };
        self.face(push.map(|push| push.direction), movement, dt);
        let heading = push.map_or(self.heading, |push| push.direction);
        let most_change = (movement.grip * dt).max((speed - self.speed).abs() + 1e-9);
        if movement.grip > 0.0
            && self.velocity().distance_squared(heading * speed) > most_change * most_change
        {
            self.set_velocity(self.velocity().move_towards(heading * speed, most_change));
        } else {
            (self.heading, self.speed) = (heading, speed);
        }
    }

    /// A leap that keeps its momentum: the stick bends it, and never slows it along the push.
    #[inline]
    pub fn leap(&mut self, intent: &Intent, movement: &Movement, air: &Air, dt: f64) {
        let push = Push::of(intent, movement);
        self.face(push.map(|push| push.direction), movement, dt);
        if let Some(push) = push {
            let velocity = self.velocity();
            let wanted = push.direction * push.speed.max(velocity.dot(push.direction));
            self.set_velocity(velocity.move_towards(wanted, air.acceleration * dt));
        }
    }

    #[inline]
    pub fn face(&mut self, direction: Option<DVec3>, movement: &Movement, dt: f64) {
        let Some(direction) = direction else {
            self.yaw_rate = 0.0;
            return;
        };
        if direction != self.aim.0 {
            self.aim = (direction, yaw_of(direction));
        }
        if self.yaw != self.aim.1 || self.yaw_rate != 0.0 {
            self.yaw = smooth_damp_angle(
                self.yaw,
                self.aim.1,
                &mut self.yaw_rate,
                movement.rotation_smooth_time,
                dt,
            );
        }
    }
}
