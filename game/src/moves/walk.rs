//! Standing, walking and sprinting.

use crate::sim::{Actor, Flow, Gesture, Move, Refusal, Situation};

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
        if actor.can_stand() {
            actor.walk();
        } else {
            // With crouch switched off, a slide or a mantle can still end under a low roof.
            actor.walk_at(actor.tuning().movement.walk_speed * 0.5);
            actor.show(Gesture { is_low: true, ..Gesture::new("crouch", 0.0) });
        }
        Flow::done_if(!actor.is_grounded())
    }
}
