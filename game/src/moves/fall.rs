//! Being in the air with nothing better to do.

use crate::sim::{Actor, Flow, Gesture, Move, Refusal, Situation};

/// The downward speed, in m/s, at which a fall is shown at its wildest.
const PLUMMET: f64 = 14.0;

/// Falling, as tuned by [`Gravity`](crate::sim::Gravity) and [`Air`](crate::sim::Air). It never
/// refuses, so it comes last in a move set.
#[derive(Clone, Copy, Debug)]
pub struct Fall;

impl Move for Fall {
    const NAME: &'static str = "fall";
    type State = ();

    fn try_start(&self, _now: &Situation) -> Result<(), Refusal> {
        Ok(())
    }

    fn tick(&self, (): &mut (), actor: &mut Actor) -> Flow {
        actor.fall(1.0);
        actor.show(Gesture::new(Self::NAME, (-actor.vertical_speed() / PLUMMET).clamp(0.0, 1.0)));
        Flow::done_if(actor.is_grounded())
    }
}
