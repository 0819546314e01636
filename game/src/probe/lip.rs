//! Follows the outline of a ledge.
//!
//! A point kept at a fixed distance from whatever is nearest at the lip's height goes round outer
//! corners on an arc and turns at inner ones, whichever colliders they are made of.

use super::{Ledge, Probe};
use crate::math::DVec3;

// Lengths are in metres at standard size.
/// How far under the lip its face is sought.
const FACE_DEPTH: f64 = 0.06;
/// The most that a lip may rise or drop at a joint.
const JOINT: f64 = 0.15;
/// A face whose normal points along the travel by more than this is being left behind.
const LEFT_BEHIND: f64 = 0.6;

impl Probe<'_> {
    /// The nearest ledge whose lip is about level with `point` and within `reach` of it.
    pub fn ledge_near(&self, point: DVec3, reach: f64) -> Option<Ledge> {
        self.ledge_near_where(point, reach, |_| true)
    }

    /// Where a hold on `ledge` has got to when the body below it has gone `distance` to the left,
    /// or to the right if that is negative. Keep it under half the capsule's radius.
    pub fn ledge_along(&self, ledge: &Ledge, distance: f64) -> Option<Ledge> {
        let stand_off = self.profile.stand_off();
        let travel = ledge.left() * distance.signum();
        let point = ledge.lip + ledge.outward * stand_off + ledge.left() * distance;
        let reach = stand_off + JOINT * self.profile.size();
        self.ledge_near_where(point, reach, |normal| normal.dot(travel) < LEFT_BEHIND)
    }

    fn ledge_near_where(&self, point: DVec3, reach: f64, counts: impl Fn(DVec3) -> bool) -> Option<Ledge> {
        let size = self.profile.size();
        let face = self.nearest_face(point - DVec3::Y * (FACE_DEPTH * size), reach, 0.6, counts)?;
        let ledge = self.ledge_behind(&face, point + DVec3::Y * (JOINT * size), point.y - JOINT * size)?;
        self.cache.borrow_mut().found.ledge = Some(ledge);
        Some(ledge)
    }
}
