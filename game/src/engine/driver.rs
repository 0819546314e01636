//! Whoever has the controls of a character: its script's caller, a route, or a recording.

use crate::{
    pilot::RoutePilot,
    sim::{Character, Intent, IntentLatch, Moment},
};
use fyrox::core::log::Log;
use std::sync::Arc;

/// What a character is to do in one tick.
pub(super) enum Order<'a> {
    Obey(Intent),
    ActOut(&'a Moment),
}

#[derive(Clone, Debug)]
pub(super) enum Takeover {
    Route(RoutePilot),
    /// With how many of its moments have been shown.
    Recording(Arc<[Moment]>, usize),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Driver {
    pub latch: IntentLatch,
    /// Until this is over, the latch is ignored.
    pub takeover: Option<Takeover>,
}

impl Driver {
    pub fn next(&mut self, character: &Character, dt: f64) -> Order<'_> {
        let given = self.latch.take();
        let mut intent = given;
        self.takeover.take_if(|takeover| match takeover {
            Takeover::Route(pilot) => {
                let piloted = pilot.next_intent(character, dt);
                let is_over = pilot.has_finished() || pilot.check().map_err(Log::warn).is_err();
                intent = if is_over { given } else { piloted };
                is_over
            }
            Takeover::Recording(moments, shown) => {
                *shown += 1;
                *shown > moments.len()
            }
        });
        match &self.takeover {
            Some(Takeover::Recording(moments, shown)) => Order::ActOut(&moments[shown - 1]),
            _ => Order::Obey(intent),
        }
    }
}
