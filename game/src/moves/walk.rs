//! Standing, walking and sprinting.

use crate::sim::{Actor, Flow, Move, Refusal, Situation};

/// Standing, walking and sprinting, as tuned by [`Movement`](crate::sim::Movement).
#[derive(Clone, Copy, Debug)]
pub struct Walk;

impl Move for Walk {
    const NAME: &'static str = "walk";
    type State = ();

    fn try_start(&self, now: &Situation) -> Result<(), Refusal> {
        Refusal::unless_asked(now.is_grounded())
    }

    fn tick(&self, (): &mut (), actor: &mut Actor) -> Flow {
        actor.walk();
        Flow::done_if(!actor.is_grounded())
    }
}
