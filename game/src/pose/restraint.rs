//! Limits how fast a limb can change, whatever asks it to.
//!
//! Pins, probes and interrupted motions can each jump from one tick to the next. Passing every goal
//! through here is what makes sure that the limb does not.

use super::skeleton::Goal;
use crate::math::{DQuat, DVec3};

/// The fastest that a hand or foot moves round its shoulder or hip, in limb lengths a second.
const FASTEST: f64 = 17.0;
/// The fastest that a knee or an elbow swings round its limb, and that a foot turns, in rad/s.
const SWIVEL: f64 = 16.0;
const TURN: f64 = 30.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Restraint {
    /// The last line from the limb's root to its end, and its frame, both as the trunk sees them.
    last: Option<(DVec3, DQuat)>,
    last_turn: Option<DQuat>,
}

impl Restraint {
    /// As much of `goal` as a limb of this `length` can get to in `dt` seconds. `trunk` is the turn
    /// of what it hangs from, and it may always move at `speed` m/s.
    pub fn limb(
        &mut self,
        goal: Goal,
        (root, trunk): (DVec3, DQuat),
        (length, speed): (f64, f64),
        dt: f64,
    ) -> Goal {
        let wanted = (trunk.inverse() * (goal.end - root)).clamp_length_max(length);
        let posed = trunk.inverse() * goal.posed;
        let (last_line, last_frame) = self.last.unwrap_or((wanted, posed));
        let mut line = last_line.move_towards(wanted, (FASTEST * length).max(speed) * dt);
        // A limb cannot fold through its own root, so it goes round.
        let last_direction = last_frame * DVec3::NEG_Y;
        let wanted_direction = line.normalize_or(last_direction);
        let swing = DQuat::from_rotation_arc(last_direction, wanted_direction);
        let carried = DQuat::IDENTITY.rotate_towards(swing, TURN * dt) * last_frame;
        let direction = carried * DVec3::NEG_Y;
        line = direction * line.length();
        let natural = DQuat::from_rotation_arc(posed * DVec3::NEG_Y, direction) * posed;
        let frame = carried.rotate_towards(natural, SWIVEL * dt).normalize();
        self.last = Some((line, frame));
        Goal { end: root + trunk * line, posed: trunk * frame }
    }

    /// As much of the way to `turn` as a foot or hand can get in `dt` seconds.
    pub fn end(&mut self, turn: DQuat, dt: f64) -> DQuat {
        *self
            .last_turn
            .insert(self.last_turn.map_or(turn, |last| last.rotate_towards(turn, TURN * dt).normalize()))
    }
}
