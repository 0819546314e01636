//! The upright line segment at the core of a capsule.

use super::Bounds;
use crate::math::DVec3;

/// Below this distance, in metres, the line between two points has no reliable direction.
pub(super) const TOUCHING: f64 = 1e-9;

/// An upright segment. With a radius it is a capsule, or a sphere when its length is zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axis {
    /// The lower end, in metres.
    pub bottom: DVec3,
    /// Distance up to the upper end, in metres.
    pub length: f64,
}

/// How a primitive lies relative to an [`Axis`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Closest {
    /// Metres from the primitive's surface to the axis; negative when the axis is inside.
    pub distance: f64,
    /// Unit direction in which the axis gets away from the primitive fastest.
    pub normal: DVec3,
    /// The point on the primitive's surface.
    pub point: DVec3,
}

impl Axis {
    /// The box round it.
    #[inline(always)]
    pub fn bounds(self) -> Bounds {
        Bounds { min: self.bottom, max: self.top() }
    }

    /// The axis of a sphere.
    pub fn point(centre: DVec3) -> Self {
        Self { bottom: centre, length: 0.0 }
    }

    /// The upper end.
    #[inline]
    pub fn top(self) -> DVec3 {
        self.at(self.length)
    }

    /// The point `height` metres above the lower end.
    #[inline]
    pub fn at(self, height: f64) -> DVec3 {
        self.bottom.with_y(self.bottom.y + height)
    }

    /// The same axis moved by `offset`.
    #[inline]
    pub fn shifted(self, offset: DVec3) -> Self {
        Self { bottom: self.bottom + offset, ..self }
    }

    /// The point of the segment `start..start + span` nearest to this axis, and the vector from
    /// it to the axis.
    #[inline]
    pub(super) fn nearest_on_segment(self, start: DVec3, span: DVec3) -> (DVec3, DVec3) {
        let to_axis = self.bottom - start;
        let level_dot = to_axis.x * span.x + to_axis.z * span.z;
        let level_squared = span.x * span.x + span.z * span.z;
        // Seen from above the axis is a point, which settles the answer unless that spot on the
        // segment lies above or below the axis. Then the nearer end of the axis settles it.
        let mut share = unit_ratio(level_dot, level_squared);
        let wanted_height = span.y * share - to_axis.y;
        let height = clamp(wanted_height, 0.0, self.length);
        if height != wanted_height {
            let dot = level_dot + (to_axis.y + height) * span.y;
            share = unit_ratio(dot, level_squared + span.y * span.y);
        }
        let along = span * share;
        let offset = to_axis - along;
        let rise = clamp(0.0, offset.y, offset.y + self.length);
        (start + along, offset.with_y(rise))
    }
}

impl Closest {
    /// From a surface point and the vector from it to the axis. `fallback` gives the normal when
    /// the two touch.
    #[inline]
    pub(super) fn along(point: DVec3, offset: DVec3, fallback: impl FnOnce() -> DVec3) -> Self {
        let distance = offset.length();
        let normal = if distance > TOUCHING { offset * distance.recip() } else { fallback() };
        Self { distance, normal, point }
    }
}

/// `numerator / denominator` held within 0..=1, and 0 where it would be 0 / 0.
#[inline]
pub(super) fn unit_ratio(numerator: f64, denominator: f64) -> f64 {
    clamp(numerator / denominator, 0.0, 1.0)
}

/// Two machine instructions, unlike `f64::clamp`; NaN gives `low`.
#[inline]
fn clamp(value: f64, low: f64, high: f64) -> f64 {
    let raised = if value > low { value } else { low };
    if raised < high { raised } else { high }
}
