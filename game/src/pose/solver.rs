//! Fits a posture to the world: trunk first, then what holds the hands and feet, then the limbs.

use super::{
    Joint, Rig, Side, Skeleton,
    carriage::Surroundings,
    clearance::{Flinch, foot_depth, trunk_depth},
    fading,
    feet::{Feet, Foot},
    hands::{Hands, Hold},
    motion::Footing,
    player::Played,
    posture::part,
    restraint::Restraint,
    skeleton::Goal,
};
use crate::math::{DQuat, DVec3};

/// The time constant, in seconds, with which the body goes back once nothing pulls or pushes it.
const RELEASE: f64 = 0.07;
/// The fastest that the trunk gives way to a surface, and that anything at all moves it, in m/s.
const SHIFT_SPEED: [f64; 2] = [5.0, 9.0];
/// The longest that an arm with a hold gets, in arm lengths.
const ARM_STRETCH: f64 = 0.975;
/// The radii of the balls that stand for a free foot and a free hand, in metres of figure space.
const FOOT_RADIUS: f64 = 0.062;
const HAND_RADIUS: f64 = 0.09;

#[derive(Clone, Debug, Default)]
pub(super) struct Solver {
    pub feet: Feet,
    pub hands: Hands,
    legs: [(Flinch, Restraint); 2],
    arms: [(Flinch, Restraint); 2],
    /// How far the trunk is from where the posture has it, in figure space.
    shift: DVec3,
}

impl Solver {
    pub fn solve(&mut self, rig: &Rig, body: &mut Skeleton, around: &Surroundings, played: &Played) {
        let (posture, last) = (&played.posture, body.clone());
        body.pose_trunk(rig, posture);
        body.shift(DVec3::Y * around.placement.figure_point(around.root).y);
        let legs = Side::BOTH.map(|side| body.free_leg(rig, posture, side));
        let feet = self.feet.tick(around, rig, [body, &last], (played.feet, played.gait), legs);
        let grips = [posture[part::GRIP], posture[part::GRIP + 1]];
        let holds = self.hands.tick(around, (rig, &last), grips, played.shimmies);

        let before = self.shift;
        self.shift *= fading(RELEASE, around.dt);
        body.shift(self.shift);
        self.give_way(rig, body, around);
        self.come_within_reach(rig, body, &feet, &holds);
        self.move_trunk(body, before.move_towards(self.shift, SHIFT_SPEED[1] * around.dt) - self.shift);

        for side in Side::BOTH {
            self.solve_leg(rig, body, around, side, feet[side as usize]);
            let free = body.free_arm(rig, posture, side);
            self.solve_arm(rig, body, around, (side, free), holds[side as usize]);
        }
    }

    fn solve_leg(
        &mut self,
        rig: &Rig,
        body: &mut Skeleton,
        around: &Surroundings,
        side: Side,
        mut foot: Foot,
    ) {
        let (hip, (flinch, restraint)) = (body[Joint::UpperLeg(side)], &mut self.legs[side as usize]);
        let is_planted = self.feet.planted(side).is_some();
        if self.feet.footing == Some(Footing::Free) {
            foot.goal.end += self.shift;
            let ball = foot.goal.end - foot.turns[0] * rig.instep(side) * 0.85;
            foot.goal.end += flinch.tick(around, hip.position, ball, FOOT_RADIUS);
        } else {
            flinch.rest();
        }
        let turn = restraint.end(foot.turns[0], around.dt);
        let turns = [turn, turn * foot.turns[0].inverse() * foot.turns[1]];
        let limits = (rig.legs[side as usize].length(), 2.5 * around.velocity.length() / around.size);
        let mut goal = restraint.limb(foot.goal, (hip.position, hip.rotation), limits, around.dt);
        body.reach_leg(rig, side, goal, turns);
        if is_planted {
            let ball = foot.goal.end - foot.turns[0] * rig.instep(side);
            self.feet.fell_short(side, body[Joint::Toes(side)].position.distance(ball));
        } else if let Some(depth) = foot_depth(around, rig, body, side) {
            goal.end = body[Joint::Foot(side)].position
                + DVec3::Y * depth.min(0.5 * goal.end.distance(hip.position));
            body.reach_leg(rig, side, goal, turns);
        }
    }

    fn solve_arm(
        &mut self,
        rig: &Rig,
        body: &mut Skeleton,
        around: &Surroundings,
        (side, mut goal): (Side, Goal),
        hold: Option<Hold>,
    ) {
        let (shoulder, (flinch, restraint)) =
            (body[Joint::UpperArm(side)].position, &mut self.arms[side as usize]);
        let share = hold.map_or(0.0, |hold| hold.share);
        if share < 1.0 {
            goal.end += flinch.tick(around, shoulder, goal.end, HAND_RADIUS);
        } else {
            flinch.rest();
        }
        goal.end = goal.end.lerp(hold.map_or(goal.end, |hold| hold.wrist), share);
        let limits = (rig.arms[side as usize].length(), 2.0 * around.velocity.length() / around.size);
        let goal = restraint.limb(goal, (shoulder, body[Joint::Chest].rotation), limits, around.dt);
        body.reach_arm(rig, side, goal, |forearm| {
            let wrist = hold
                .map_or(DQuat::IDENTITY, |hold| DQuat::IDENTITY.slerp(forearm.inverse() * hold.laid, share));
            restraint.end(wrist, around.dt)
        });
    }

    fn move_trunk(&mut self, body: &mut Skeleton, offset: DVec3) {
        self.shift += offset;
        body.shift(offset);
    }

    /// Moves the trunk out of the ground that it rolls on, and of the wall that it is at.
    fn give_way(&mut self, rig: &Rig, body: &mut Skeleton, around: &Surroundings) {
        let ground = around.ground.filter(|_| self.feet.footing == Some(Footing::Free));
        let planes = [
            ground.map(|ground| (ground.point, ground.normal, f64::INFINITY)),
            around.gesture.wall.map(|wall| (wall.point, wall.normal, f64::INFINITY)),
            // Once it is over a ledge, as in a vault, the face is behind it.
            (around
                .gesture
                .ledge
                .filter(|ledge| ledge.distance_to(around.root) > 0.0 && around.root.y < ledge.lip.y))
            .map(|ledge| (ledge.lip, ledge.outward, around.placement.figure_point(ledge.lip).y)),
        ];
        for (point, normal, highest) in planes.into_iter().flatten() {
            let (point, normal) =
                (around.placement.figure_point(point), around.placement.figure_direction(normal));
            let released = self.shift.dot(normal).max(0.0) * around.dt / RELEASE;
            let depth = trunk_depth((rig, body), point, normal, highest);
            self.move_trunk(body, normal * depth.min(released + SHIFT_SPEED[0] * around.dt));
        }
    }

    /// Lowers the pelvis to suit the lower foot, and draws the shoulders up to the hands.
    fn come_within_reach(
        &mut self,
        rig: &Rig,
        body: &mut Skeleton,
        feet: &[Foot; 2],
        holds: &[Option<Hold>; 2],
    ) {
        let dip = |side: Side| {
            feet[side as usize].dip(body[Joint::UpperLeg(side)].position, rig.legs[side as usize].length())
        };
        self.move_trunk(body, DVec3::NEG_Y * dip(Side::Left).max(dip(Side::Right)).max(0.0));
        let allowed = Side::BOTH.map(|side| {
            let hold = holds[side as usize].filter(|hold| hold.bears)?;
            let (span, longest) = (
                hold.wrist.distance(body[Joint::UpperArm(side)].position),
                ARM_STRETCH * rig.arms[side as usize].length(),
            );
            Some((side, hold.wrist, longest + (span - longest).max(0.0) * (1.0 - hold.share)))
        });
        // Drawing one shoulder in can draw the other out, so each has a few turns.
        for (side, wrist, longest) in [allowed; 3].into_iter().flatten().flatten() {
            let span = wrist - body[Joint::UpperArm(side)].position;
            self.move_trunk(body, span - span.clamp_length_max(longest));
        }
    }
}
