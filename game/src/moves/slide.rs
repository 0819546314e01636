//! A sprint carried on along the ground, low.

use crate::{
    math::{DVec3, horizontal},
    sim::{Actor, Button, Flow, Gesture, Move, Refusal, Situation},
};
use fyrox_core::{reflect::prelude::*, visitor::prelude::*};

/// Friction fades downhill, and is gone on a slope with this sine: about 10 degrees.
const FRICTIONLESS_SLOPE: f64 = 0.17;

/// Sliding low out of a sprint.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Visit)]
#[visit(optional)]
pub struct Slide {
    /// Whether this move is on.
    pub enabled: bool,
    /// The slowest start, as a share of the sprint speed (times).
    #[reflect(min_value = 0.1, max_value = 1.0, step = 0.05, precision = 3)]
    pub least_speed: f64,
    /// The speed at which it is over, as a share of the sprint speed (times).
    #[reflect(min_value = 0.05, max_value = 1.0, step = 0.05, precision = 3)]
    pub end_speed: f64,
    /// How quickly it slows on level ground (m/s²).
    #[reflect(min_value = 0.0, max_value = 50.0, step = 0.1, precision = 3)]
    pub friction: f64,
    /// The fastest that a slope takes it (m/s).
    #[reflect(min_value = 1.0, max_value = 100.0, step = 0.5, precision = 3)]
    pub top_speed: f64,
    /// How quickly the stick bends it (degrees/s).
    #[reflect(min_value = 0.0, max_value = 720.0, step = 10.0, precision = 1)]
    pub turn_rate: f64,
    /// How long a mere tap of the button slides (s).
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.05, precision = 3)]
    pub least_time: f64,
}

impl Default for Slide {
    fn default() -> Self {
        Self {
            enabled: true,
            least_speed: 0.6,
            end_speed: 0.4,
            friction: 2.6,
            top_speed: 14.0,
            turn_rate: 70.0,
            least_time: 0.6,
        }
    }
}

impl Move for Slide {
    const NAME: &'static str = "slide";
    type State = ();

    fn try_start(&self, now: &Situation) -> Result<(), Refusal> {
        let is_pressed = now.was_pressed(Button::Crouch, now.tuning().traversal.buffer_time);
        Refusal::unless_asked((is_pressed || now.intent().crouch) && now.is_grounded())?;
        // One finger may have to let go of sprint to get to crouch.
        let movement = &now.tuning().movement;
        let was_sprinting = movement.sprint_speed > movement.walk_speed
            && now.pace() > movement.walk_speed.midpoint(movement.sprint_speed);
        Refusal::unless_asked(now.intent().sprint || (is_pressed && was_sprinting))?;
        let least = self.least_speed.max(self.end_speed) * now.tuning().movement.sprint_speed;
        // Whoever has held crouch for a while wants to go on crouching.
        Refusal::at_least(now.velocity().length(), least.max(0.1), "m/s", "too slow")
            .map_err(|slow| if is_pressed { slow } else { Refusal::NotAsked })
    }

    fn tick(&self, (): &mut (), actor: &mut Actor) -> Flow {
        actor.consume_press(Button::Crouch);
        actor.duck();
        let (heading, speed) = (actor.velocity().normalize_or(actor.facing()), actor.velocity().length());
        let heading = actor.steered(heading, self.turn_rate);
        let normal = actor.ground().map_or(DVec3::Y, |ground| ground.normal);
        let pull = horizontal(normal) * (normal.y * actor.tuning().gravity.acceleration);
        let friction = self.friction * (1.0 - heading.dot(normal) / FRICTIONLESS_SLOPE).clamp(0.0, 1.0);
        let velocity = heading * (speed - friction * actor.dt()).max(0.0) + pull * actor.dt();
        actor.absorb_shove();
        actor.skid(velocity.clamp_length_max(self.top_speed.max(speed)));
        actor.face(heading);
        let phase = (actor.seconds_in_move() / self.least_time.max(0.1)).min(1.0);
        actor.show(Gesture { is_low: true, ..Gesture::new(Self::NAME, phase) });

        let is_spent = actor.velocity().length() < self.end_speed * actor.tuning().movement.sprint_speed;
        let is_let_go = !actor.intent().crouch && actor.has_lasted(self.least_time) && actor.can_stand();
        Flow::done_if(!actor.is_grounded() || is_spent || is_let_go)
    }

    fn is_enabled(&self) -> bool {
        self.enabled
    }
}
