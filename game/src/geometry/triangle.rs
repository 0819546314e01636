//! A two-sided triangle.

use super::{Axis, Bounds, Closest, axis::unit_ratio, lanes};
use crate::math::DVec3;

/// A two-sided triangle with a non-zero area.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Triangle {
    corners: [DVec3; 3],
    /// Not of unit length: most triangles are ruled out before that is needed.
    area: DVec3,
}

impl Triangle {
    /// The triangle with these corners, which must not lie on one line; see [`Self::has_area`].
    #[inline(always)]
    pub fn new(corners: [DVec3; 3]) -> Self {
        Self { corners, area: Self::area_vector(corners) }
    }

    /// Whether these corners are finite and span enough area to have a normal.
    pub fn has_area(corners: [DVec3; 3]) -> bool {
        let area = Self::area_vector(corners).length();
        area > 1e-12 && area.is_finite()
    }

    /// The normal of the counter-clockwise side, with the area in square metres as its length.
    #[inline]
    pub fn area_vector([a, b, c]: [DVec3; 3]) -> DVec3 {
        (b - a).cross(c - a) * 0.5
    }

    /// The corners, in metres.
    pub fn corners(&self) -> [DVec3; 3] {
        self.corners
    }

    pub(super) fn bounds(&self) -> Bounds {
        Bounds::of_triangle(self.corners)
    }

    /// Whether the axis keeps more than `radius` from this triangle's plane all along `motion`.
    #[inline(always)]
    pub(super) fn plane_clears(&self, axis: Axis, radius: f64, motion: DVec3) -> bool {
        let half_rise = self.area.y * axis.length * 0.5;
        let half_travel = self.area.dot(motion) * 0.5;
        let middle = self.area.dot(axis.bottom - self.corners[0]) + half_rise + half_travel;
        let least = middle.abs() - half_rise.abs() - half_travel.abs();
        least * least.abs() > radius * radius * self.area.length_squared()
    }

    #[inline(always)]
    pub(super) fn closest(&self, axis: Axis) -> Closest {
        let [a, b, c] = self.corners;
        let edges = [(a, b - a), (b, c - b), (c, a - c)];

        // Work on the side of the plane that holds the axis's centre.
        let unit = self.area * self.area.length_recip();
        let signed_bottom = unit.dot(axis.bottom - a);
        let signed_top = signed_bottom + unit.y * axis.length;
        let side = 1.0f64.copysign(signed_bottom + signed_top);
        let normal = unit * side;
        let (bottom, top) = (signed_bottom * side, signed_top * side);
        let (distance, near_end) = if bottom <= top { (bottom, 0.0) } else { (top, axis.length) };
        let on_plane = if distance >= 0.0 {
            axis.at(near_end) - normal * distance
        } else {
            axis.at(axis.length * bottom / (bottom - top))
        };

        let is_past = |(start, span): (DVec3, DVec3)| span.cross(on_plane - start).dot(self.area) < 0.0;
        let past = u32::from(is_past(edges[0]))
            | u32::from(is_past(edges[1])) << 1
            | u32::from(is_past(edges[2])) << 2;
        if past == 0 {
            return Closest { distance, normal, point: on_plane };
        }

        // A point is nearest to an edge that it is past. If the axis rises away from there, as it
        // does from any floor, its lower end settles the answer.
        if distance >= 0.0 && near_end == 0.0 {
            let mut best = (a, DVec3::INFINITY);
            for (start, span) in lanes(past).map(|edge| edges[edge]) {
                let point = start + span * unit_ratio(span.dot(axis.bottom - start), span.length_squared());
                if axis.bottom.distance_squared(point) < best.1.length_squared() {
                    best = (point, axis.bottom - point);
                }
            }
            if best.1.y >= 0.0 {
                return Closest::along(best.0, best.1, || normal);
            }
        }

        let mut best = axis.nearest_on_segment(edges[0].0, edges[0].1);
        for (start, span) in [edges[1], edges[2]] {
            let other = axis.nearest_on_segment(start, span);
            if other.1.length_squared() < best.1.length_squared() {
                best = other;
            }
        }
        Closest::along(best.0, best.1, || normal)
    }
}
