//! Turns a posture into joints.

use super::{
    Joint, Rig, Side,
    limb::Bent,
    posture::{Posture, part},
};
use crate::math::{DQuat, DVec3};
use std::ops::{Index, IndexMut};

/// How far a shoulder rises with its arm straight overhead, in radians.
const SHRUG: f64 = 0.42;

/// One joint in figure space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JointPose {
    /// Where it is, in metres.
    pub position: DVec3,
    /// How its bone has turned from the rest pose.
    pub rotation: DQuat,
}

/// Every joint of a posed figure.
#[derive(Clone, Debug, PartialEq)]
pub struct Skeleton(pub [JointPose; Joint::COUNT]);

impl Index<Joint> for Skeleton {
    type Output = JointPose;

    #[inline]
    fn index(&self, joint: Joint) -> &JointPose {
        &self.0[joint.index()]
    }
}

impl IndexMut<Joint> for Skeleton {
    #[inline]
    fn index_mut(&mut self, joint: Joint) -> &mut JointPose {
        &mut self.0[joint.index()]
    }
}

/// Where a limb's end should be, and the frame of the line to it as it was posed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Goal {
    pub end: DVec3,
    pub posed: DQuat,
}

impl Skeleton {
    /// A rig's rest pose.
    pub fn at_rest(rig: &Rig) -> Self {
        let mut skeleton =
            Self([JointPose { position: DVec3::ZERO, rotation: DQuat::IDENTITY }; Joint::COUNT]);
        Joint::all().for_each(|joint| skeleton[joint].position = rig.rest(joint));
        skeleton
    }

    /// The middle of the palm's skin.
    pub fn palm(&self, rig: &Rig, side: Side) -> DVec3 {
        let hand = self[Joint::Hand(side)];
        hand.position
            + hand.rotation * (rig.arms[side as usize].from_rest[1].inverse() * rig.palms[side as usize])
    }

    /// The sole under the ball of the foot.
    pub fn sole(&self, rig: &Rig, side: Side) -> DVec3 {
        self[Joint::Toes(side)].position + self[Joint::Toes(side)].rotation * rig.sole(side)
    }

    /// Places everything up to the roots of the limbs.
    pub(super) fn pose_trunk(&mut self, rig: &Rig, posture: &Posture) {
        let hips = posture.turn(part::TILT);
        let chest = hips * posture.turn(part::SPINE);
        let head = chest * posture.turn(part::HEAD);
        let pelvis = posture.vector(part::HIPS) * rig.pelvis.y + rig.pelvis.with_y(0.0);
        self[Joint::Hips] =
            JointPose { position: pelvis + hips * (rig.rest(Joint::Hips) - rig.pelvis), rotation: hips };
        self.attach(rig, Joint::Spine, hips.lerp(chest, 0.55));
        self.attach(rig, Joint::Chest, chest);
        self.attach(rig, Joint::Neck, chest.lerp(head, 0.5));
        self.attach(rig, Joint::Head, head);
        for side in Side::BOTH {
            let raised = (posture[part::ARM[side as usize]].abs() / 180.0).min(1.0).powi(2);
            self.attach(
                rig,
                Joint::Shoulder(side),
                chest * DQuat::from_rotation_z(SHRUG * raised * side.sign()),
            );
            self.attach(rig, Joint::UpperArm(side), chest);
            self.attach(rig, Joint::UpperLeg(side), hips);
        }
    }

    /// Moves all that [`Self::pose_trunk`] placed.
    #[inline]
    pub(super) fn shift(&mut self, offset: DVec3) {
        self.0.iter_mut().for_each(|joint| joint.position += offset);
    }

    /// The middle of the head.
    #[inline]
    pub(super) fn head(&self, rig: &Rig) -> DVec3 {
        self[Joint::Head].position + self[Joint::Head].rotation * (DVec3::Y * rig.head_radius)
    }

    /// Where a posture has a wrist.
    #[inline]
    pub(super) fn free_arm(&self, rig: &Rig, posture: &Posture, side: Side) -> Goal {
        let (first, arm) = (part::ARM[side as usize], &rig.arms[side as usize]);
        let posed = self[Joint::Chest].rotation * posture.aim(first, side, arm.flex);
        Goal {
            end: self[Joint::UpperArm(side)].position + posed * (DVec3::NEG_Y * arm.span(posture[first + 2])),
            posed,
        }
    }

    /// Where a posture has an ankle, and how it has that foot turned.
    #[inline]
    pub(super) fn free_leg(&self, rig: &Rig, posture: &Posture, side: Side) -> (Goal, DQuat) {
        let (first, leg) = (part::LEG[side as usize], &rig.legs[side as usize]);
        let posed = self[Joint::Hips].rotation * posture.aim(first, side, leg.flex);
        let end =
            self[Joint::UpperLeg(side)].position + posed * (DVec3::NEG_Y * leg.span(posture[first + 2]));
        // The shin is about half of the bend behind the line of the leg.
        let pitch = posture[first + 2] * 0.5 + posture[first + 4];
        (Goal { end, posed }, posed * DQuat::from_rotation_x(pitch.to_radians()))
    }

    /// Solves an arm. `wrist` gives the hand's turn on the forearm, from the forearm's frame.
    pub(super) fn reach_arm(
        &mut self,
        rig: &Rig,
        side: Side,
        goal: Goal,
        wrist: impl FnOnce(DQuat) -> DQuat,
    ) {
        let arm = &rig.arms[side as usize];
        let Bent { middle, end, frames: [upper, mut lower] } =
            arm.reach(self[Joint::UpperArm(side)].position, goal.end, goal.posed);
        let wrist = wrist(lower);
        let hand = lower * wrist;
        // The forearm takes about half of the hand's twist, or the wrist would wring its skin.
        lower *= DQuat::from_xyzw(0.0, wrist.y * wrist.w, 0.0, 1.6).normalize();
        self[Joint::UpperArm(side)].rotation = upper * arm.from_rest[0];
        self[Joint::LowerArm(side)] = JointPose { position: middle, rotation: lower * arm.from_rest[1] };
        self[Joint::Hand(side)] = JointPose { position: end, rotation: hand * arm.from_rest[1] };
    }

    /// Solves a leg, and turns its foot and its toes as given.
    pub(super) fn reach_leg(&mut self, rig: &Rig, side: Side, goal: Goal, [foot, toes]: [DQuat; 2]) {
        let leg = &rig.legs[side as usize];
        let Bent { middle, end, frames } =
            leg.reach(self[Joint::UpperLeg(side)].position, goal.end, goal.posed);
        self[Joint::UpperLeg(side)].rotation = frames[0] * leg.from_rest[0];
        self[Joint::LowerLeg(side)] = JointPose { position: middle, rotation: frames[1] * leg.from_rest[1] };
        self[Joint::Foot(side)] = JointPose { position: end, rotation: foot };
        self.attach(rig, Joint::Toes(side), toes);
    }

    #[inline(always)]
    fn attach(&mut self, rig: &Rig, joint: Joint, rotation: DQuat) {
        let Some(parent) = joint.parent() else { return };
        let position = self[parent].position + self[parent].rotation * (rig.rest(joint) - rig.rest(parent));
        self[joint] = JointPose { position, rotation };
    }
}
