//! A few steps straight up a wall.

use crate::{
    math::{DVec3, degrees_between},
    sim::{Actor, Flow, Gesture, Move, Refusal, Situation, Wall, launch_speed},
};
use fyrox_core::{reflect::prelude::*, visitor::prelude::*};
use serde::{Deserialize, Serialize};

// Lengths are in metres at standard size.
/// The hands go this far past the highest ledge, so that they are sure to catch it.
const OVERSHOOT: f64 = 0.05;
/// A jump that has sunk this far below its take-off has no spring left for the wall.
const LOWEST: f64 = 0.3;
/// It presses against the wall at this many m/s.
const PRESS: f64 = 1.0;
/// It presses harder by this share of its upward speed, to keep to a wall that leans back.
const LEAN: f64 = 0.36;
/// How quickly any speed along the wall dies, in 1/s.
const SIDE_DAMPING: f64 = 10.0;

/// Running up a wall after a sprinting jump straight at it.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Visit)]
#[visit(optional)]
pub struct WallClimb {
    /// Whether this move is on.
    pub enabled: bool,
    /// The highest ledge that it brings the hands to, above the take-off (m).
    #[reflect(min_value = 1.0, max_value = 20.0, step = 0.1, precision = 3)]
    pub height: f64,
    /// The most that the stick may slant from straight at the wall (degrees).
    #[reflect(min_value = 0.0, max_value = 75.0, step = 5.0, precision = 1)]
    pub angle: f64,
    /// The pull on the way up, as a share of gravity; less is a slower, steadier climb (times).
    #[reflect(min_value = 0.1, max_value = 2.0, step = 0.05, precision = 3)]
    pub gravity: f64,
}

impl Default for WallClimb {
    fn default() -> Self {
        Self { enabled: true, height: 4.0, angle: 45.0, gravity: 0.6 }
    }
}

/// A wall climb under way.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct WallClimbing {
    wall: Wall,
    /// The upward speed that it began with, in m/s.
    first_speed: f64,
}

impl WallClimb {
    fn pull(&self, now: &Situation) -> f64 {
        self.gravity * now.tuning().gravity.acceleration
    }
}

impl Move for WallClimb {
    const NAME: &'static str = "wall_climb";
    type State = WallClimbing;

    fn try_start(&self, now: &Situation) -> Result<WallClimbing, Refusal> {
        Refusal::unless_asked(now.has_leapt() && now.intent().sprint)?;
        let (feet, size, push) = (now.position(), now.size(), now.push().ok_or(Refusal::NotAsked)?);
        Refusal::unless_asked(feet.y > now.footing().y - LOWEST * size)?;
        let wall = now.probe().wall_ahead(feet, push, now.air_reach()).ok_or(Refusal::NotAsked)?;
        now.require_fresh_wall(&wall)?;
        Refusal::at_most(degrees_between(push, -wall.normal), self.angle, "degrees", "too slanted")?;

        let peak = now.footing().y + (self.height - now.tuning().traversal.hand_height + OVERSHOOT) * size;
        let rise = peak - feet.y;
        let is_a_gain =
            now.vertical_speed().max(0.0).powi(2) < 2.0 * now.tuning().gravity.acceleration * rise;
        Refusal::unless(is_a_gain, "the jump alone goes higher")?;
        Ok(WallClimbing { wall, first_speed: launch_speed(self.pull(now), rise) })
    }

    fn tick(&self, climb: &mut WallClimbing, actor: &mut Actor) -> Flow {
        if actor.just_started() {
            actor.set_vertical_speed(climb.first_speed);
        }
        let reach = actor.air_reach() + actor.stage().profile.radius;
        let wall = actor.probe().wall_continued(actor.position(), &climb.wall, reach);
        let wall = wall.filter(|wall| actor.require_climbable(wall.body).is_ok());
        if let Some(wall) = wall {
            climb.wall = wall;
            actor.tread_on(wall);
        }
        let (normal, velocity) = (climb.wall.normal, actor.velocity());
        let sideways = velocity.reject_from_normalized(normal) * (1.0 - SIDE_DAMPING * actor.dt()).max(0.0);
        actor.fly(
            sideways + normal * velocity.dot(normal).min(-PRESS - LEAN * actor.vertical_speed()),
            self.pull(actor),
        );
        actor.face(-normal);
        let phase = (1.0 - actor.vertical_speed() / climb.first_speed).clamp(0.0, 1.0);
        actor.show(Gesture { wall: Some(climb.wall), ..Gesture::new(Self::NAME, phase) });
        let pulls_away = actor.push().is_some_and(|push: DVec3| push.dot(normal) > 0.5);
        Flow::done_if(wall.is_none() || pulls_away || actor.vertical_speed() <= 0.0)
    }

    fn is_enabled(&self) -> bool {
        self.enabled
    }
}
