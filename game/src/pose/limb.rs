//! Two bones and a hinge.
//!
//! A limb's frame has -Y along the limb and X along its hinge; it is the identity for a limb that
//! hangs straight down. The hinge is always given, never found from the bend, so a knee or an elbow
//! can neither flip nor bend backwards.

use crate::math::{DMat3, DQuat, DVec3};

/// A limb at rest that is bent by less than this sine does not show which way it bends.
const CLEAR_BEND: f64 = 0.45;
/// The furthest that a limb folds, in degrees.
const MOST_BEND: f64 = 155.0;

/// The frame whose -Y is the unit `direction` and whose X is nearest to `hinge`.
#[inline]
pub(super) fn frame(direction: DVec3, hinge: DVec3) -> DQuat {
    let x = hinge.reject_from_normalized(direction).try_normalize();
    let x = x.unwrap_or_else(|| direction.any_orthonormal_vector());
    DQuat::from_mat3(&DMat3::from_cols(x, -direction, direction.cross(x)))
}

/// An arm's or a leg's measurements, in figure space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Limb {
    pub lengths: [f64; 2],
    /// 1 if the middle joint sticks out forwards, as a knee does, and -1 for an elbow.
    pub flex: f64,
    /// Undoes each bone's frame at rest.
    pub from_rest: [DQuat; 2],
    shortest: f64,
}

/// A solved limb.
pub(super) struct Bent {
    pub middle: DVec3,
    pub end: DVec3,
    pub frames: [DQuat; 2],
}

impl Limb {
    /// From where its three joints are at rest.
    pub fn new([root, middle, end]: [DVec3; 3], flex: f64) -> Self {
        let bones = [middle - root, end - middle];
        let directions = bones.map(DVec3::normalize);
        let bend = directions[0].cross(directions[1]);
        // In a T, an A or with arms down, a straight limb bends in the plane that faces forwards.
        let hinge = if bend.length() > CLEAR_BEND { bend * flex } else { DVec3::Z.cross(end - root) };
        let from_rest = directions.map(|direction| frame(direction, hinge.normalize_or(DVec3::X)).inverse());
        let limb = Self { lengths: bones.map(DVec3::length), flex, from_rest, shortest: 0.0 };
        Self { shortest: limb.span(MOST_BEND), ..limb }
    }

    #[inline]
    pub fn length(&self) -> f64 {
        self.lengths[0] + self.lengths[1]
    }

    /// From root to end when it is bent by `degrees`.
    #[inline]
    pub fn span(&self, degrees: f64) -> f64 {
        let [a, b] = self.lengths;
        (a * a + b * b + 2.0 * a * b * degrees.clamp(0.0, MOST_BEND).to_radians().cos()).sqrt()
    }

    /// The inverse of [`Self::span`].
    pub fn bend(&self, span: f64) -> f64 {
        let [a, b] = self.lengths;
        ((span * span - a * a - b * b) / (2.0 * a * b)).clamp(-1.0, 1.0).acos().to_degrees()
    }

    /// Reaches from `root` as near to `target` as it can, turning the frame `posed` no more than
    /// that takes.
    #[inline]
    pub fn reach(&self, root: DVec3, target: DVec3, posed: DQuat) -> Bent {
        let [a, b] = self.lengths;
        let posed_direction = posed * DVec3::NEG_Y;
        let direction = (target - root).normalize_or(posed_direction);
        let hinge = DQuat::from_rotation_arc(posed_direction, direction) * (posed * DVec3::X);
        let span = root.distance(target).max(self.shortest).min((a + b) * 0.9995);
        let along = (span * span + a * a - b * b) / (2.0 * span);
        let out = direction.cross(hinge) * (self.flex * (a * a - along * along).max(0.0).sqrt());
        let (middle, end) = (root + direction * along + out, root + direction * span);
        Bent { middle, end, frames: [frame((middle - root) / a, hinge), frame((end - middle) / b, hinge)] }
    }
}
