//! Plans the way up to a ledge's lip and over it.

use super::{Curve, Passage, Refusal, Situation};
use crate::{geometry::horizontal, math::DVec3, probe::Ledge};

/// Where a face leans back or has a plinth, the way up keeps this much further out, in metres at standard size.
pub(super) const BERTHS: [f64; 2] = [0.3, 0.9];

impl Situation<'_> {
    /// The place at world `height` where a line from `from` along `direction` is `distance` outside
    /// the face of `ledge`; inside it if that is negative.
    pub fn crossing(ledge: &Ledge, from: DVec3, direction: DVec3, distance: f64, height: f64) -> DVec3 {
        let length = (ledge.distance_to(from) - distance) / -direction.dot(ledge.outward);
        (from + direction * length).with_y(height)
    }

    /// Plans a low capsule's way up to the lip of `ledge`, and on from there to `end` at that height.
    /// It goes along the line through `end` in `direction` at `speed`, and rises at no more than a
    /// mean of `rise_speed`, both in m/s.
    pub fn way_over(
        &self,
        ledge: Ledge,
        (end, direction): (DVec3, DVec3),
        speed: f64,
        rise_speed: f64,
    ) -> Result<Passage, Refusal> {
        let (feet, profile) = (self.position(), self.standing);
        let place = |distance: f64| Self::crossing(&ledge, end, direction, distance, end.y);
        let least_seconds = (end.y - feet.y).abs() / rise_speed;
        let haste_to = |to: DVec3| speed * least_seconds / horizontal(to - feet).length().max(1e-3);
        let plan = |berth: f64| {
            let before = (profile.stand_off() + berth * self.size()).min(ledge.distance_to(feet));
            // At a run the rise has all but ended by the face, and the rounded foot can cut the corner.
            let cut = (0.2 * self.gap_to(&ledge)).clamp(0.0, 0.5 * profile.radius);
            let corner = place(before - cut * (2.0 - haste_to(place(before))).clamp(0.0, 1.0).powi(2));
            let seconds = least_seconds.max(horizontal(corner - feet).length() / speed);
            Passage::new(self, ledge, corner, seconds, Curve::Rise(haste_to(corner).clamp(1.0, 4.0)))
                .then(end, horizontal(end - corner).length() / speed, Curve::Even)
                .checked(self, self.low_height())
        };
        BERTHS.into_iter().fold(plan(0.0), |planned, berth| planned.or_else(|_| plan(berth)))
    }
}
