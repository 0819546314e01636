//! Up onto a top that is too high to step on.

use crate::{
    plain,
    sim::{Actor, Button, Climb, Flow, Move, Refusal, Situation},
};
use fyrox_core::{reflect::prelude::*, visitor::prelude::*};
use serde::{Deserialize, Serialize};

/// The share of a run's speed that goes into the rise.
const RUN_UP: f64 = 0.3;
/// A rise under this many metres, at standard size, is a hop that needs no hands.
const HOP: f64 = 0.7;

/// Climbing onto a top, from the ground or from the air.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Visit)]
#[visit(optional)]
pub struct Mantle {
    /// Whether this move is on.
    pub enabled: bool,
    /// The highest top, from the ground (m).
    #[reflect(min_value = 0.1, max_value = 5.0, step = 0.05, precision = 3)]
    pub height: f64,
    /// How far before the face the jump may be pressed (m).
    #[reflect(min_value = 0.1, max_value = 5.0, step = 0.1, precision = 3)]
    pub distance: f64,
    /// The most that the stick may slant from straight at the face (degrees).
    #[reflect(min_value = 0.0, max_value = 75.0, step = 5.0, precision = 1)]
    pub angle: f64,
    /// The mean speed of the climb from a standstill; a run-up adds to it (m/s).
    #[reflect(min_value = 0.5, max_value = 20.0, step = 0.1, precision = 3)]
    pub rise_speed: f64,
}

impl Default for Mantle {
    fn default() -> Self {
        Self { enabled: true, height: 2.0, distance: 1.2, angle: 55.0, rise_speed: 3.0 }
    }
}

/// A mantle under way.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mantling {
    climb: Climb,
    #[serde(with = "plain::name")]
    motion: plain::Name,
}

impl Move for Mantle {
    const NAME: &'static str = "mantle";
    type State = Mantling;

    fn try_start(&self, now: &Situation) -> Result<Mantling, Refusal> {
        let reach = if now.is_grounded() {
            Refusal::unless_asked(now.was_pressed(Button::Jump, now.tuning().traversal.buffer_time))?;
            now.reach_from_ground(self.distance, self.angle, self.height)
        } else {
            now.reach_below_chest(self.angle)
        };
        now.find_ledge(reach, |ledge, direction| {
            Refusal::unless_asked(now.is_grounded() || !now.will_clear(&ledge))?;
            let rise_speed = self.rise_speed * now.size() + RUN_UP * now.pace().max(now.vertical_speed());
            let is_hop = ledge.lip.y - now.position().y < HOP * now.size();
            let climb = now.plan_climb(ledge, direction, now.pace(), rise_speed)?;
            Ok(Mantling { climb, motion: if is_hop { "hop_up" } else { Self::NAME } })
        })
    }

    fn tick(&self, mantle: &mut Mantling, actor: &mut Actor) -> Flow {
        if actor.just_started() {
            actor.consume_press(Button::Jump);
        }
        actor.climb(&mut mantle.climb, mantle.motion)
    }

    fn interruptible(&self, _mantle: &Mantling) -> bool {
        false
    }

    fn is_enabled(&self) -> bool {
        self.enabled
    }
}
