//! A jump from the ground, up to its apex.

use crate::sim::{Actor, Button, Event, Flow, Gesture, Move, Refusal, Situation, launch_speed};
use fyrox_core::{reflect::prelude::*, visitor::prelude::*};

/// The metres that must be free above a crouch for a jump that stays low.
const LEAST_HOP: f64 = 0.15;

/// A jump from the ground.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Visit)]
#[visit(optional)]
pub struct Jump {
    /// How high the feet go when the button is held (m).
    #[reflect(min_value = 0.0, max_value = 50.0, step = 0.1, precision = 3)]
    pub height: f64,
    /// How long after running off an edge a jump still works (s).
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01, precision = 3)]
    pub coyote_time: f64,
    /// How long before landing a press still counts (s).
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01, precision = 3)]
    pub buffer_time: f64,
    /// Gravity on the way up once the button is let go, so that a tap is a hop; 1 makes every jump full (times).
    #[reflect(min_value = 1.0, max_value = 10.0, step = 0.1, precision = 2)]
    pub release_gravity: f64,
}

impl Default for Jump {
    fn default() -> Self {
        Self { height: 1.2, coyote_time: 0.1, buffer_time: 0.15, release_gravity: 2.5 }
    }
}

impl Move for Jump {
    const NAME: &'static str = "jump";
    type State = ();

    fn try_start(&self, now: &Situation) -> Result<(), Refusal> {
        Refusal::unless_asked(now.was_pressed(Button::Jump, self.buffer_time))?;
        Refusal::unless(now.was_grounded(self.coyote_time), "not on the ground")?;
        // Without a low hop, a crouch into a barrel or a niche would have no way out.
        let can_hop = || now.last_gesture().name == "crouch" && now.has_headroom(LEAST_HOP * now.size());
        Refusal::unless(now.can_stand() || can_hop(), "no room to stand")
    }

    fn tick(&self, (): &mut (), actor: &mut Actor) -> Flow {
        let speed = launch_speed(actor.tuning().gravity.acceleration, self.height);
        if actor.just_started() {
            actor.consume_press(Button::Jump);
            actor.launch(speed);
            actor.emit(Event::Jumped);
        }
        let held = actor.intent().jump;
        actor.fall(if held { 1.0 } else { self.release_gravity });
        actor
            .show(Gesture::new(Self::NAME, (1.0 - actor.vertical_speed() / speed.max(1e-6)).clamp(0.0, 1.0)));
        Flow::done_if(actor.vertical_speed() <= 0.0)
    }
}
