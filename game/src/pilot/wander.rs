//! Random play, for testing levels and for the benchmark.

use crate::{geometry::direction_of, sim::Intent};
use fastrand::Rng;
use std::f64::consts::TAU;

/// Runs, jumps and crouches about at random, the same way for the same seed.
#[derive(Clone, Debug)]
pub struct Wander {
    rng: Rng,
    intent: Intent,
    seconds_to_turn: f64,
    seconds_to_toggle_jump: f64,
    seconds_to_toggle_crouch: f64,
}

impl Wander {
    /// A wanderer with its own sequence.
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        Self {
            seconds_to_toggle_jump: 3.0 * rng.f64(),
            seconds_to_toggle_crouch: 8.0 * rng.f64(),
            rng,
            intent: Intent::default(),
            seconds_to_turn: 0.0,
        }
    }

    /// The intent for the next tick of `dt` seconds.
    pub fn next_intent(&mut self, dt: f64) -> Intent {
        self.seconds_to_turn -= dt;
        if self.seconds_to_turn <= 0.0 {
            self.seconds_to_turn = 0.3 + 2.2 * self.rng.f64();
            let push = if self.rng.u8(..5) == 0 { self.rng.f64() } else { 1.0 };
            self.intent.direction = direction_of(TAU * self.rng.f64()) * push;
            self.intent.sprint = self.rng.bool();
        }
        self.seconds_to_toggle_jump -= dt;
        if self.seconds_to_toggle_jump <= 0.0 {
            self.intent.jump = !self.intent.jump;
            self.seconds_to_toggle_jump = self.rng.f64() * if self.intent.jump { 0.6 } else { 4.0 };
        }
        self.seconds_to_toggle_crouch -= dt;
        if self.seconds_to_toggle_crouch <= 0.0 {
            self.intent.crouch = !self.intent.crouch;
            self.seconds_to_toggle_crouch = self.rng.f64() * if self.intent.crouch { 1.5 } else { 10.0 };
        }
        self.intent
    }
}
