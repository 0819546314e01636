//! A move of a game's own, with its own settings. It uses only the library's public API.

use fyrox_core::{reflect::prelude::*, visitor::prelude::*};
use fyrox_parkour::{
    files::Document,
    math::DVec3,
    sim::{Actor, Button, Flow, Move, Refusal, Situation},
};

/// A burst of speed, on the ground or in the air. These derives let it be read from a RON file,
/// checked against its limits, and shown in the Inspector as a field of a script.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Visit)]
pub struct Dash {
    /// Speed during the dash (m/s).
    #[reflect(min_value = 1.0, max_value = 100.0)]
    pub speed: f64,
    /// How long it lasts (s).
    #[reflect(min_value = 0.05, max_value = 2.0)]
    pub time: f64,
    /// The wait before the next one (s).
    #[reflect(min_value = 0.0, max_value = 60.0)]
    pub cooldown: f64,
}

impl Default for Dash {
    fn default() -> Self {
        Self { speed: 16.0, time: 0.2, cooldown: 0.6 }
    }
}

impl Document for Dash {}

impl Move for Dash {
    const NAME: &'static str = "dash";
    /// The level unit direction of the dash. State must be something that serde can save.
    type State = [f64; 3];

    fn try_start(&self, now: &Situation) -> Result<[f64; 3], Refusal> {
        Refusal::unless_asked(now.was_pressed(Button::Action, 0.1))?;
        Refusal::at_least(now.seconds_since_ended(), self.cooldown, "s", "too soon")?;
        Ok(now.push().unwrap_or_else(|| now.facing()).into())
    }

    fn tick(&self, direction: &mut [f64; 3], actor: &mut Actor) -> Flow {
        let direction = DVec3::from(*direction);
        actor.consume_press(Button::Action);
        actor.face(direction);
        if actor.is_grounded() {
            actor.skid(direction * self.speed);
        } else {
            actor.set_vertical_speed(0.0);
            actor.fly(direction * self.speed, 0.0);
        }
        let is_over = actor.has_lasted(self.time);
        if is_over {
            actor.set_velocity(actor.velocity().clamp_length_max(actor.tuning().movement.sprint_speed));
        }
        Flow::done_if(is_over)
    }
}
