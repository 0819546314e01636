//! A kick away from a wall.

use crate::{
    math::DVec3,
    sim::{Actor, Button, Event, Flow, Gesture, Move, Refusal, Situation, Wall, launch_speed},
};
use fyrox_core::{reflect::prelude::*, visitor::prelude::*};

/// Kicking away from a wall.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Visit)]
#[visit(optional)]
pub struct WallJump {
    /// Whether this move is on.
    pub enabled: bool,
    /// The height gained (m).
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1, precision = 3)]
    pub height: f64,
    /// The speed away from the wall (m/s).
    #[reflect(min_value = 0.0, max_value = 30.0, step = 0.5, precision = 3)]
    pub push_speed: f64,
    /// How long the stick is ignored, so that holding it cannot undo the kick (s).
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01, precision = 3)]
    pub steer_lock: f64,
}

impl Default for WallJump {
    fn default() -> Self {
        Self { enabled: true, height: 1.2, push_speed: 5.0, steer_lock: 0.18 }
    }
}

/// Someone who pushes at a wall whose top they are going to reach wants that top, however often they
/// press. With sprint held, a wall climb takes the hands about twice their height up.
fn is_bound_for_ledge(now: &Situation, wall: &Wall) -> bool {
    let Some(push) = now.push().filter(|push| push.dot(wall.normal) < -0.7) else { return false };
    let (feet, hands) = (now.position(), now.tuning().traversal.hand_height * now.size());
    let rise = now.vertical_speed().max(0.0).powi(2) / (2.0 * now.tuning().gravity.acceleration).max(1e-3);
    let is_climbing = now.intent().sprint && now.vertical_speed() > 0.0;
    let highest =
        hands + if is_climbing { rise.max(now.footing().y + hands - feet.y) } else { rise }.min(2.0 * hands);
    let length = 2.0 * (now.stage().profile.radius + now.air_reach());
    now.probe()
        .ledges(feet, push, length, hands * 0.5..highest)
        .any(|ledge| now.require_climbable(ledge.body).is_ok())
}

impl Move for WallJump {
    const NAME: &'static str = "wall_jump";
    type State = Wall;

    fn try_start(&self, now: &Situation) -> Result<Wall, Refusal> {
        let (feet, grace) = (now.position(), now.tuning().traversal.buffer_time);
        // Just off an edge and just before a landing, the press is meant for a plain jump.
        Refusal::unless_asked(now.was_pressed(Button::Jump, grace) && !now.was_grounded(grace))?;
        let to_fall = -now.vertical_speed() * grace * 0.5;
        Refusal::unless_asked(to_fall <= 0.0 || now.probe().floor_under(feet, to_fall).is_none())?;
        let wall = now.recent_wall(grace).or_else(|| now.probe().wall_near(feet, now.air_reach()));
        let wall = wall.ok_or(Refusal::Because("no wall in reach"))?;
        now.require_fresh_wall(&wall)?;
        Refusal::unless(!is_bound_for_ledge(now, &wall), "it is about to reach the ledge above")?;
        Ok(wall)
    }

    fn tick(&self, wall: &mut Wall, actor: &mut Actor) -> Flow {
        let gravity = actor.tuning().gravity.acceleration;
        if actor.just_started() {
            actor.consume_press(Button::Jump);
            actor.kick_off(*wall);
            actor.set_velocity(
                actor.velocity().reject_from_normalized(wall.normal) + wall.normal * self.push_speed,
            );
            actor.launch(launch_speed(gravity, self.height * actor.size()));
            actor.emit(Event::Jumped);
        }
        let heading = actor.velocity().normalize_or(wall.normal);
        actor.fly(actor.velocity(), gravity);
        actor.face(heading);
        let phase = (actor.seconds_in_move() / self.steer_lock.max(1e-3)).min(1.0);
        let lean = DVec3::Y.cross(heading).dot(wall.normal);
        actor.show(Gesture { lean, wall: Some(*wall), ..Gesture::new(Self::NAME, phase) });
        Flow::done_if(actor.is_grounded() || actor.has_lasted(self.steer_lock))
    }

    fn interruptible(&self, _wall: &Wall) -> bool {
        false
    }

    fn is_enabled(&self) -> bool {
        self.enabled
    }
}
