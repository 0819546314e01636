//! A roll that takes the shock out of a landing.

use crate::{
    math::DVec3,
    sim::{Actor, Button, Flow, Gesture, Move, Refusal, Situation},
};
use fyrox_core::{reflect::prelude::*, visitor::prelude::*};

/// A press this many seconds after the landing is still in time.
const LATE_PRESS: f64 = 0.08;

/// Rolling out of a fast landing.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Visit)]
#[visit(optional)]
pub struct Roll {
    /// Whether this move is on.
    pub enabled: bool,
    /// The slowest landing that is rolled out of (m/s).
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5, precision = 3)]
    pub landing_speed: f64,
    /// How long before the landing a tap of crouch counts (s).
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01, precision = 3)]
    pub press_time: f64,
    /// How long it takes (s).
    #[reflect(min_value = 0.1, max_value = 2.0, step = 0.05, precision = 3)]
    pub time: f64,
    /// Its speed out of a straight drop (m/s).
    #[reflect(min_value = 0.0, max_value = 20.0, step = 0.1, precision = 3)]
    pub least_speed: f64,
    /// How quickly the stick bends it (degrees/s).
    #[reflect(min_value = 0.0, max_value = 720.0, step = 10.0, precision = 1)]
    pub turn_rate: f64,
}

impl Default for Roll {
    fn default() -> Self {
        Self {
            enabled: true,
            landing_speed: 7.0,
            press_time: 0.3,
            time: 0.55,
            least_speed: 2.5,
            turn_rate: 150.0,
        }
    }
}

impl Move for Roll {
    const NAME: &'static str = "roll";
    /// Its level velocity, in m/s.
    type State = [f64; 3];

    fn try_start(&self, now: &Situation) -> Result<[f64; 3], Refusal> {
        let speed = now.landing_speed(LATE_PRESS).ok_or(Refusal::NotAsked)?;
        let is_asked = now.intent().crouch || now.was_pressed(Button::Crouch, self.press_time);
        Refusal::unless_asked(is_asked && now.is_grounded() && now.seconds_since_ended() > LATE_PRESS)?;
        Refusal::at_least(speed, self.landing_speed, "m/s", "too soft a landing")?;
        let heading = now.velocity().try_normalize().or(now.push()).unwrap_or_else(|| now.facing());
        // A straight drop onto something small must not roll off it unasked.
        let (radius, length) = (now.stage().profile.radius, self.least_speed * (self.time + 0.1));
        let has_floor = |share: f64| {
            now.probe()
                .floor_under(now.position() + heading * (length * share) + DVec3::Y * radius, 3.0 * radius)
                .is_some()
        };
        let has_way = now.push().is_some() || (has_floor(0.5) && has_floor(1.0));
        Ok((heading * now.pace().max(if has_way { self.least_speed } else { 0.0 })).into())
    }

    fn tick(&self, state: &mut [f64; 3], actor: &mut Actor) -> Flow {
        if actor.just_started() {
            actor.consume_press(Button::Crouch);
            actor.absorb_shove();
        }
        actor.duck();
        let velocity = DVec3::from(*state);
        let heading = actor.steered(velocity.normalize_or(actor.facing()), self.turn_rate);
        *state = (heading * velocity.length()).into();
        actor.skid(DVec3::from(*state));
        actor.face(heading);
        let phase = (actor.seconds_in_move() / self.time).min(1.0);
        actor.show(Gesture { is_low: true, ..Gesture::new(Self::NAME, phase) });
        Flow::done_if(!actor.is_grounded() || actor.has_lasted(self.time))
    }

    fn interruptible(&self, _state: &[f64; 3]) -> bool {
        false
    }

    fn is_enabled(&self) -> bool {
        self.enabled
    }
}
