//! The part of a character that outlives any one move.

use super::{Event, Gesture, Intent, memory::Memory, steering::Steering};
use crate::{math::DVec3, mover::Mover, plain};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Motion {
    pub mover: Mover,
    /// The capsule's present height, in metres.
    pub height: f64,
    pub steering: Steering,
    /// Upwards, in m/s.
    pub vertical_speed: f64,
    /// The level velocity that it really travelled at, apart from any platform's.
    #[serde(with = "plain::vector")]
    pub travelled: DVec3,
    /// The level velocity that a leap would start with: what it travelled at, not what a wall held
    /// back, unless a move has set another since.
    #[serde(with = "plain::vector")]
    pub momentum: DVec3,
    /// A level velocity that steering does not touch: that of the platform which it left, or a shove.
    #[serde(with = "plain::vector")]
    pub drift: DVec3,
    pub intent: Intent,
    pub memory: Memory,
    pub gesture: Gesture,
    #[serde(skip)]
    pub events: Vec<Event>,
}

impl Motion {
    pub fn new(feet: DVec3, height: f64) -> Self {
        Self {
            mover: Mover::new(feet),
            height,
            steering: Steering::at_rest(0.0),
            vertical_speed: 0.0,
            travelled: DVec3::ZERO,
            momentum: DVec3::ZERO,
            drift: DVec3::ZERO,
            intent: Intent::default(),
            memory: Memory::new(feet),
            gesture: Gesture::new("", 0.0),
            events: Vec::new(),
        }
    }

    /// Stops it where its mover is, facing `yaw` radians.
    pub fn come_to_rest(&mut self, yaw: f64) {
        self.steering = Steering::at_rest(yaw);
        self.vertical_speed = 0.0;
        [self.travelled, self.momentum, self.drift] = [DVec3::ZERO; 3];
        self.memory.reset(self.mover.position());
        self.gesture = Gesture::new("", 0.0);
        self.events.clear();
    }

    /// Stands in for [`Self::begin_tick`] while time is stopped. What is pressed now starts nothing later.
    pub fn stand_by(&mut self, intent: &Intent) {
        self.events.clear();
        (self.intent, self.travelled) = (*intent, DVec3::ZERO);
    }

    #[inline]
    pub fn begin_tick(&mut self, intent: &Intent, dt: f64) {
        self.events.clear();
        self.memory.begin_tick(&self.intent, intent, dt);
        self.intent = *intent;
        if self.mover.ground().is_some() {
            self.memory.grounded = self.memory.now;
            self.memory.rest_at(self.mover.position());
        }
    }
}
