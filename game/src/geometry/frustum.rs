//! A solid cylinder or cone, kept truly round so that sliding along it is smooth.

use super::{
    Axis, Bounds, Closest,
    axis::{TOUCHING, unit_ratio},
};
use crate::math::{DVec2, DVec3};

/// Halvings that find the nearest point of a 2 m axis to a nanometre.
const BISECTIONS: usize = 31;

/// A solid of revolution with a straight side: a cylinder, or a cone when one radius is zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frustum {
    /// The point midway between the two caps, in metres.
    pub centre: DVec3,
    /// Unit direction from the bottom cap to the top one.
    pub up: DVec3,
    /// Half the distance between the caps, in metres.
    pub half_height: f64,
    /// Radius of the bottom cap, in metres.
    pub bottom_radius: f64,
    /// Radius of the top cap, in metres.
    pub top_radius: f64,
}

impl Frustum {
    pub(super) fn bounds(&self) -> Bounds {
        let disc = (DVec3::ONE - self.up * self.up).max(DVec3::ZERO).map(f64::sqrt);
        let half = self.up * self.half_height;
        Bounds::around(self.centre - half, disc * self.bottom_radius)
            .union(Bounds::around(self.centre + half, disc * self.top_radius))
    }

    /// Distance to a convex solid is convex along the axis, and its slope is the normal's `y`.
    pub(super) fn closest(&self, axis: Axis) -> Closest {
        let mut nearest = self.closest_to_point(axis.bottom);
        let (mut low, mut high) = (0.0, axis.length);
        if nearest.normal.y >= 0.0 || axis.length == 0.0 {
            return nearest;
        }
        nearest = self.closest_to_point(axis.top());
        if nearest.normal.y <= 0.0 {
            return nearest;
        }
        for _ in 0..BISECTIONS {
            let middle = (low + high) * 0.5;
            nearest = self.closest_to_point(axis.at(middle));
            if nearest.normal.y == 0.0 {
                break;
            }
            *(if nearest.normal.y < 0.0 { &mut low } else { &mut high }) = middle;
        }
        nearest
    }

    /// Solved in the half-plane through the point, where the solid is a trapezium.
    fn closest_to_point(&self, point: DVec3) -> Closest {
        let relative = point - self.centre;
        let height = relative.dot(self.up);
        let sideways = relative - self.up * height;
        let radius = sideways.length();
        let outward = if radius > TOUCHING { sideways / radius } else { self.up.any_orthonormal_vector() };
        let flat = DVec2::new(radius, height);

        let bottom_rim = DVec2::new(self.bottom_radius, -self.half_height);
        let top_rim = DVec2::new(self.top_radius, self.half_height);
        let side = top_rim - bottom_rim;
        let side_normal = -side.perp().normalize_or(DVec2::Y);
        let on_side = bottom_rim + side * unit_ratio((flat - bottom_rim).dot(side), side.length_squared());
        let (on_outline, face_normal) = [
            (bottom_rim.with_x(radius.min(bottom_rim.x)), DVec2::NEG_Y),
            (top_rim.with_x(radius.min(top_rim.x)), DVec2::Y),
        ]
        .into_iter()
        .fold((on_side, side_normal), |best, cap| {
            if flat.distance_squared(cap.0) < flat.distance_squared(best.0) { cap } else { best }
        });

        let inside = height.abs() < self.half_height && (flat - bottom_rim).dot(side_normal) < 0.0;
        let gap = flat.distance(on_outline);
        let (distance, normal) =
            if inside || gap <= TOUCHING { (-gap, face_normal) } else { (gap, (flat - on_outline) / gap) };
        let lift = |flat: DVec2| outward * flat.x + self.up * flat.y;
        Closest { distance, normal: lift(normal), point: self.centre + lift(on_outline) }
    }
}
