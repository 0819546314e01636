//! A humanoid's proportions.

use super::{Joint, Side, limb::Limb};
use crate::math::DVec3;

/// The least length of a bone in a limb, in metres of figure space.
const SHORTEST_BONE: f64 = 0.02;

/// Where a humanoid's joints are at rest, in figure space, and what follows from that.
#[derive(Clone, Debug, PartialEq)]
pub struct Rig {
    rest: [DVec3; Joint::COUNT],
    pub(super) arms: [Limb; 2],
    pub(super) legs: [Limb; 2],
    /// Halfway between the tops of the legs: the point that a key pose places.
    pub(super) pelvis: DVec3,
    /// From the wrist to the middle of the palm's skin, in the hand's frame, for each side.
    pub(super) palms: [DVec3; 2],
    pub(super) head_radius: f64,
}

impl Rig {
    /// The standing height of every rig, in metres.
    pub const HEIGHT: f64 = 1.8;

    /// From each joint's place, in the order of [`Joint::index`]. An error names a joint that is too
    /// close to its parent to make a limb.
    pub fn new(rest: [DVec3; Joint::COUNT]) -> Result<Self, Joint> {
        let at = |joint: Joint| rest[joint.index()];
        let bones = [Joint::LowerArm, Joint::Hand, Joint::LowerLeg, Joint::Foot];
        let is_sound = |joint: &Joint| {
            joint.parent().is_some_and(|parent| at(parent).distance(at(*joint)) >= SHORTEST_BONE)
        };
        if let Some(joint) =
            bones.into_iter().flat_map(|bone| Side::BOTH.map(bone)).find(|joint| !is_sound(joint))
        {
            return Err(joint);
        }
        let limbs = |joints: [fn(Side) -> Joint; 3], flex| {
            Side::BOTH.map(|side| Limb::new(joints.map(|joint| at(joint(side))), flex))
        };
        let arms = limbs([Joint::UpperArm, Joint::LowerArm, Joint::Hand], -1.0);
        Ok(Self {
            rest,
            arms,
            legs: limbs([Joint::UpperLeg, Joint::LowerLeg, Joint::Foot], 1.0),
            pelvis: at(Joint::UpperLeg(Side::Left)).midpoint(at(Joint::UpperLeg(Side::Right))),
            palms: Side::BOTH
                .map(|side| DVec3::new(-0.04 * side.sign(), -0.16, 0.0) * arms[side as usize].length()),
            head_radius: ((Self::HEIGHT - at(Joint::Head).y) * 0.5).clamp(0.05, 0.5),
        })
    }

    /// Where a joint is at rest.
    #[inline]
    pub fn rest(&self, joint: Joint) -> DVec3 {
        self.rest[joint.index()]
    }

    #[inline]
    pub(super) fn leg_length(&self) -> f64 {
        self.legs[0].length()
    }

    /// From the ball of the foot, at the joint of the toes, to the ankle, in a flat foot.
    #[inline]
    pub(super) fn instep(&self, side: Side) -> DVec3 {
        self.rest(Joint::Foot(side)) - self.rest(Joint::Toes(side))
    }

    /// From the joint of the toes to the sole under it, in a flat foot.
    #[inline]
    pub(super) fn sole(&self, side: Side) -> DVec3 {
        DVec3::NEG_Y * self.rest(Joint::Toes(side)).y
    }
}
