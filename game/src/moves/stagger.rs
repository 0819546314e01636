//! The price of a hard landing without a roll.

use crate::sim::{Actor, Flow, Gesture, Move, Refusal, Situation};
use fyrox_core::{reflect::prelude::*, visitor::prelude::*};

/// Reeling from a hard landing that was not rolled out of.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Visit)]
#[visit(optional)]
pub struct Stagger {
    /// Whether this move is on.
    pub enabled: bool,
    /// The fastest landing that costs nothing (m/s).
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5, precision = 3)]
    pub landing_speed: f64,
    /// How long it lasts (s).
    #[reflect(min_value = 0.05, max_value = 2.0, step = 0.05, precision = 3)]
    pub time: f64,
    /// The fastest that it walks meanwhile (m/s).
    #[reflect(min_value = 0.0, max_value = 20.0, step = 0.1, precision = 3)]
    pub speed: f64,
}

impl Default for Stagger {
    fn default() -> Self {
        Self { enabled: true, landing_speed: 12.0, time: 0.3, speed: 1.0 }
    }
}

impl Move for Stagger {
    const NAME: &'static str = "stagger";
    /// Whether it is in its second half, from which presses carry over to the next move.
    type State = bool;

    fn try_start(&self, now: &Situation) -> Result<bool, Refusal> {
        let is_hard = now.landing_speed(0.0).is_some_and(|speed| speed > self.landing_speed);
        Refusal::unless_asked(is_hard && now.is_grounded()).map(|()| false)
    }

    fn tick(&self, is_committed: &mut bool, actor: &mut Actor) -> Flow {
        actor.walk_at(self.speed);
        let phase = (actor.seconds_in_move() / self.time).min(1.0);
        actor.show(Gesture::new(Self::NAME, phase));
        *is_committed = phase > 0.5;
        Flow::done_if(!actor.is_grounded() || actor.has_lasted(self.time))
    }

    fn interruptible(&self, is_committed: &bool) -> bool {
        !is_committed
    }

    fn is_enabled(&self) -> bool {
        self.enabled
    }
}
