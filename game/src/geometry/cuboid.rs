//! A solid box at any angle.

use super::{Axis, Bounds, Closest, axis::TOUCHING};
use crate::math::{DMat3, DVec3};

/// A solid box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cuboid {
    /// The middle of the box, in metres.
    pub centre: DVec3,
    /// The box's own X, Y and Z directions as unit columns.
    pub basis: DMat3,
    /// Half the size along each of those directions, in metres.
    pub half_size: DVec3,
}

impl Cuboid {
    #[inline]
    pub(super) fn bounds(&self) -> Bounds {
        Bounds::around(self.centre, self.basis.abs() * self.half_size)
    }

    #[inline(always)]
    pub(super) fn closest(&self, axis: Axis) -> Closest {
        let to_local = self.basis.transpose();
        let bottom = to_local * (axis.bottom - self.centre);
        let up = to_local.y_axis;
        // Standing over the top face is by far the commonest case, and needs no root.
        let height = bottom.y - self.half_size.y;
        if up.y >= 0.0
            && height > 0.0
            && bottom.x.abs() <= self.half_size.x
            && bottom.z.abs() <= self.half_size.z
        {
            let normal = self.basis.y_axis;
            return Closest { distance: height, normal, point: axis.bottom - normal * height };
        }
        let mut on_box = self.clamped(bottom);
        let mut offset = bottom - on_box;
        // Unless the axis rises towards the box, its lower end is its nearest point.
        if up.dot(offset) < 0.0 {
            let on_axis = bottom + up * self.nearest_height(bottom, up, axis.length);
            on_box = self.clamped(on_axis);
            offset = on_axis - on_box;
        }
        let local = if offset.length_squared() > TOUCHING * TOUCHING {
            Closest::along(on_box, offset, || up)
        } else {
            self.shallowest_exit(bottom, bottom + up * axis.length)
        };
        Closest {
            distance: local.distance,
            normal: self.basis * local.normal,
            point: self.centre + self.basis * local.point,
        }
    }

    #[inline]
    fn clamped(&self, local: DVec3) -> DVec3 {
        local.max(-self.half_size).min(self.half_size)
    }

    /// How far up an axis that rises towards the box its nearest point lies.
    ///
    /// The slope of the squared distance along the axis only rises, and is straight between the
    /// heights at which the axis crosses a face's plane. So bracket its zero with those heights
    /// and interpolate.
    fn nearest_height(&self, bottom: DVec3, up: DVec3, length: f64) -> f64 {
        let sample = |height: f64| {
            let point = bottom + up * height;
            (height, up.dot(point - self.clamped(point)))
        };
        let mut low = sample(0.0);

        let mut high = sample(length);
        if high.1 < 0.0 {
            return length;
        }
        for face in [-self.half_size, self.half_size] {
            for height in ((face - bottom) / up).to_array() {
                if low.0 < height && height < high.0 {
                    let crossing = sample(height);
                    *(if crossing.1 < 0.0 { &mut low } else { &mut high }) = crossing;
                }
            }
        }
        low.0 + (high.0 - low.0) * low.1 / (low.1 - high.1)
    }

    /// The face through which a segment that is in the box leaves it soonest.
    fn shallowest_exit(&self, bottom: DVec3, top: DVec3) -> Closest {
        let upwards = bottom.min(top) - self.half_size;
        let downwards = -bottom.max(top) - self.half_size;
        let distances = upwards.max(downwards);
        let distance = distances.max_element();
        // A tie goes to the top, which is where a buried character would rather be.
        let face = if distances.y == distance {
            1
        } else if distances.x == distance {
            0
        } else {
            2
        };
        let normal = DVec3::AXES[face] * if upwards[face] == distance { 1.0 } else { -1.0 };
        let last_out = if bottom.dot(normal) <= top.dot(normal) { bottom } else { top };
        Closest { distance, normal, point: self.clamped(last_out - normal * distance) }
    }
}
