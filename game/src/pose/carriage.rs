//! Follows a character's travel, and turns it into weight: a level ride over stairs, a lean into
//! changes of speed, a give on landing.

use super::{AnimationTuning, fading, place::Placement};
use crate::{
    geometry::{horizontal, smooth_damp},
    math::{DQuat, DVec3},
    mover::Ground,
    probe::Probe,
    sim::{Character, Gesture},
    world::World,
};

/// How tightly the pelvis follows the capsule up and down stairs, in rad/s.
const RIDE: f64 = 15.0;
/// The acceleration, in m/s², at which the lean is three quarters of its most.
const FULL_LEAN: f64 = 22.0;
const LEAN_TIME: f64 = 0.11;
/// How long a landing shows, in seconds, and the speed in m/s at which it shows fully.
const LANDING: [f64; 2] = [0.42, 11.0];
/// The spring of squash and stretch: its rad/s, its damping, and the change of speed in m/s that
/// takes it all the way.
const WOBBLE: [f64; 3] = [24.0, 0.45, 9.0];

/// What the limbs know of a character and its world in one tick. Lengths are in world metres.
pub(super) struct Surroundings<'a> {
    pub world: &'a World,
    pub probe: Probe<'a>,
    pub gesture: &'a Gesture,
    pub placement: Placement,
    /// The feet of the capsule, with steps smoothed away.
    pub root: DVec3,
    pub ground: Option<&'a Ground>,
    /// Over the ground or a wall, in m/s.
    pub velocity: DVec3,
    pub size: f64,
    pub radius: f64,
    pub step_height: f64,
    /// How far above the feet the capsule shows there to be room.
    pub headroom: f64,
    pub dt: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Carriage {
    /// The last tick's feet, level velocity and upward speed, and whether it was on the ground.
    last: Option<(DVec3, DVec3, f64, bool)>,
    /// Metres that the pelvis rides above the capsule.
    pub ride: f64,
    /// The mean upward speed over the ground, in m/s.
    pub climb: f64,
    acceleration: DVec3,
    acceleration_rate: DVec3,
    /// Level speed, smoothed, in m/s.
    pub speed: f64,
    /// The last landing's speed, in m/s, and the seconds since.
    landing: (f64, f64),
    pub has_just_landed: bool,
    stretch: f64,
    stretch_rate: f64,
}

impl Carriage {
    pub fn tick(&mut self, world: &World, character: &Character, most_ride: f64, dt: f64) {
        let (feet, velocity, is_grounded) =
            (character.position(), character.travelled_velocity(), character.is_grounded());
        let upward = if is_grounded { 0.0 } else { character.vertical_speed() };
        let now = (feet, velocity, upward, is_grounded);
        let (last_feet, last_velocity, last_upward, was_grounded) = self.last.replace(now).unwrap_or(now);

        if let Some(ground) = character.ground().filter(|_| was_grounded) {
            // Predicting from the mean climb is what keeps the pelvis from trailing on a long flight.
            let risen = feet.y - last_feet.y - world.velocity_at(ground.body, feet).y * dt;
            let error = self.ride + self.climb * dt - risen;
            let kept = fading(1.0 / RIDE, dt);
            self.ride = (error * kept * kept).clamp(-most_ride, most_ride);
            self.climb -= error * (1.0 - kept).powi(2) / dt;
        } else {
            (self.ride, self.climb) = (self.ride * fading(1.0 / RIDE, dt), 0.0);
        }

        let is_running = is_grounded && was_grounded;
        let acceleration = if is_running { (velocity - last_velocity) / dt } else { DVec3::ZERO };
        for axis in [0, 2] {
            let rate = &mut self.acceleration_rate[axis];
            self.acceleration[axis] =
                smooth_damp(self.acceleration[axis], acceleration[axis], rate, LEAN_TIME, dt);
        }
        self.speed = velocity.length() + (self.speed - velocity.length()) * fading(0.07, dt);

        self.has_just_landed = is_grounded && !was_grounded && last_upward < -1.0;
        self.landing =
            if self.has_just_landed { (-last_upward, 0.0) } else { (self.landing.0, self.landing.1 + dt) };
        if is_grounded != was_grounded {
            let jolt = if is_grounded { last_upward.min(0.0) } else { upward.max(0.0) };
            self.stretch_rate += (jolt / WOBBLE[2]).clamp(-1.0, 1.0) * WOBBLE[0] * 1.75;
        }
        // Implicit, so that it is steady at any length of tick.
        let omega = WOBBLE[0] * dt;
        self.stretch_rate = (self.stretch_rate - WOBBLE[0] * omega * self.stretch)
            / (1.0 + 2.0 * WOBBLE[1] * omega + omega * omega);
        self.stretch = (self.stretch + self.stretch_rate * dt).clamp(-1.0, 1.0);
    }

    /// Degrees to the left (x) and forwards (z).
    pub fn lean(&self, facing: DQuat, tuning: &AnimationTuning) -> DVec3 {
        let push = facing.inverse() * horizontal(self.acceleration) / FULL_LEAN;
        push.normalize_or_zero() * (push.length().tanh() * tuning.lean)
    }

    /// The phase of a landing that still shows, and how strongly it does, from 0 to 1.
    pub fn landing(&self) -> Option<(f64, f64)> {
        let (speed, seconds) = self.landing;
        (speed > 0.0 && seconds < LANDING[0]).then(|| (seconds / LANDING[0], (speed / LANDING[1]).min(1.0)))
    }

    pub fn landing_speed(&self) -> f64 {
        self.landing.0
    }

    /// The scale that squashes or stretches along world up and keeps the volume.
    pub fn squash(&self, tuning: &AnimationTuning) -> DVec3 {
        let height = 1.0 + self.stretch * tuning.squash;
        DVec3::splat(height.sqrt().recip()).with_y(height)
    }
}
