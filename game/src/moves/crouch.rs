//! Walking low.

use crate::sim::{Actor, Flow, Gesture, Move, Refusal, Situation};
use fyrox_core::{reflect::prelude::*, visitor::prelude::*};

/// Walking low, while the button is held or there is no room to stand.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Visit)]
#[visit(optional)]
pub struct Crouch {
    /// Whether this move is on.
    pub enabled: bool,
    /// Speed with the stick fully pushed (m/s).
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1, precision = 3)]
    pub speed: f64,
}

impl Default for Crouch {
    fn default() -> Self {
        Self { enabled: true, speed: 1.8 }
    }
}

fn keeps_low(now: &Situation) -> bool {
    now.is_grounded() && (now.intent().crouch || !now.can_stand())
}

impl Move for Crouch {
    const NAME: &'static str = "crouch";
    type State = ();

    fn try_start(&self, now: &Situation) -> Result<(), Refusal> {
        Refusal::unless_asked(keeps_low(now))
    }

    fn tick(&self, (): &mut (), actor: &mut Actor) -> Flow {
        actor.duck();
        actor.walk_at(self.speed);
        actor.show(Gesture { is_low: true, ..Gesture::new(Self::NAME, 0.0) });
        Flow::done_if(!keeps_low(actor))
    }

    fn is_enabled(&self) -> bool {
        self.enabled
    }
}
