//! What can be seen of a character after one tick.

use super::{Character, Gesture, Rules};
use crate::{
    math::DVec3,
    mover::Stage,
    plain::{self, Name},
    world::World,
};
use serde::{Deserialize, Serialize};

/// What can be seen of a character after one tick: enough for a trace, a camera or a ghost.
/// Recordings store it as it is laid out here, so a change needs a new version of their format.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Moment {
    /// The feet, in metres.
    #[serde(with = "plain::vector")]
    pub position: DVec3,
    /// The facing, in radians.
    pub yaw: f64,
    /// In m/s: level as travelled, apart from any platform's, and upwards as the character has it.
    #[serde(with = "plain::vector")]
    pub velocity: DVec3,
    /// Whether it stands on anything.
    pub is_grounded: bool,
    /// The capsule's height, in metres.
    pub height: f64,
    /// The move that ran.
    #[serde(with = "plain::name")]
    pub move_name: Name,
    /// What it looked to be doing.
    pub gesture: Gesture,
}

impl Character {
    /// What can be seen of it now.
    pub fn moment(&self) -> Moment {
        Moment {
            position: self.position(),
            yaw: self.yaw(),
            velocity: self.travelled_velocity().with_y(self.vertical_speed()),
            is_grounded: self.is_grounded(),
            height: self.height(),
            move_name: self.move_name(),
            gesture: *self.gesture(),
        }
    }

    /// In place of a tick, puts it just as `moment` has it, whatever is in the way. It finds its
    /// ground, for the animation's sake, and its next real tick starts with no level speed.
    pub fn act_out(&mut self, world: &World, rules: &Rules, moment: &Moment) {
        let motion = &mut self.motion;
        motion.height = moment.height;
        let profile = &rules.profile.with_height(moment.height.max(2.0 * rules.profile.radius));
        motion.mover.put(Stage { world, profile }, moment.position, moment.is_grounded);
        motion.come_to_rest(moment.yaw);
        (motion.travelled, motion.vertical_speed) = (moment.velocity.with_y(0.0), moment.velocity.y);
        motion.gesture = moment.gesture;
        self.chooser.stop();
        self.chooser.last.0 = moment.move_name;
    }
}
