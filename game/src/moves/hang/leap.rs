//! Finds a ledge to leap to from a hang: above, behind or to the side.

use super::{Hang, PUSH_OUT, Stage};
use crate::{
    math::DVec3,
    sim::{Curve, Ledge, Passage, Situation},
};

/// The pace of a leap between ledges: its least seconds, and more for each metre.
const LEAP_TIME: [f64; 2] = [0.28, 0.09];
/// Ledges to the side are sought this far apart, in metres at standard size.
const SIDE_SPACING: f64 = 0.25;

impl Hang {
    fn leap(&self, now: &Situation, from: &Ledge, to: Ledge) -> Option<Stage> {
        let place = self.place_under(now, &to).ok()?;
        let (length, size) = (place.distance(now.position()), now.size());
        let bulge = DVec3::Y * (0.12 * length) + (from.outward + to.outward) * (0.08 * size);
        let passage =
            Passage::new(now, to, place, LEAP_TIME[0] + LEAP_TIME[1] * length / size, Curve::Arc(bulge));
        Some(Stage::Arriving(passage.checked(now, now.stage().profile.height).ok()?, "leap"))
    }

    /// The ledges that a hand at the lip's height finds from `offset` off the hanging body, within
    /// `length` along `direction` and these heights above that lip, in metres at standard size.
    fn ledges_from(
        &self,
        now: &Situation,
        offset: DVec3,
        (direction, length): (DVec3, f64),
        [lowest, highest]: [f64; 2],
    ) -> impl Iterator<Item = Ledge> {
        let heights = (self.depth + lowest) * now.size()..(self.depth + highest) * now.size();
        let length = length * now.size() + now.stage().profile.stand_off();
        now.probe().ledges(now.position() + offset, direction, length, heights)
    }

    pub(super) fn leap_up(&self, now: &Situation, from: &Ledge) -> Option<Stage> {
        let back = from.outward * (PUSH_OUT * now.size());
        self.ledges_from(now, back, (-from.outward, 2.2 * PUSH_OUT), [0.3, self.leap_height + 0.01])
            .find_map(|to| self.leap(now, from, to))
    }

    pub(super) fn leap_back(&self, now: &Situation, from: &Ledge, push: DVec3) -> Option<Stage> {
        self.ledges_from(now, DVec3::ZERO, (push, self.leap_distance), [-1.2, 0.8])
            .find_map(|to| self.leap(now, from, to))
    }

    /// To the first ledge that the present one does not run on into.
    pub(super) fn leap_aside(&self, now: &Situation, from: &Ledge, way: f64) -> Option<Stage> {
        let (size, mut is_own, mut nearest) = (now.size(), true, None);
        for step in 1..=(self.leap_distance / SIDE_SPACING) as u32 {
            let offset =
                (from.left() * (way * f64::from(step) * SIDE_SPACING) + from.outward * PUSH_OUT) * size;
            let ledges = || self.ledges_from(now, offset, (-from.outward, 2.2 * PUSH_OUT), [-1.0, 0.9]);
            is_own = is_own
                && ledges()
                    .any(|ledge| (ledge.lip - from.lip).reject_from(from.left()).length() < 0.15 * size);
            let squarely = |to: &Ledge| to.outward.dot(from.outward) > 0.9;
            let leap = ledges().filter(|to| !is_own && squarely(to)).find_map(|to| self.leap(now, from, to));
            // The first hold is at the ledge's very end; the second has room for both hands.
            if nearest.is_some() {
                return leap.or(nearest);
            }
            nearest = leap;
        }
        nearest
    }
}
