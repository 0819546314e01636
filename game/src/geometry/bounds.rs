//! Axis-aligned boxes: exact ones, and packs of four that are tested together.

use crate::math::{DAffine3, DVec3, Vec3, Vec4};
use parry3d::bounding_volume::Aabb;

/// An axis-aligned box, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The lowest corner.
    pub min: DVec3,
    /// The highest corner.
    pub max: DVec3,
}

impl Bounds {
    /// Holds nothing, and leaves any box unchanged in a union.
    pub const EMPTY: Self = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };

    /// The box that reaches `half_size` each way from `centre`.
    #[inline]
    pub fn around(centre: DVec3, half_size: DVec3) -> Self {
        Self { min: centre - half_size, max: centre + half_size }
    }

    /// The box with these opposite corners.
    #[inline]
    pub fn between(a: DVec3, b: DVec3) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    /// The box round a triangle.
    #[inline]
    pub fn of_triangle([a, b, c]: [DVec3; 3]) -> Self {
        Self { min: a.min(b).min(c), max: a.max(b).max(c) }
    }

    /// The middle.
    #[inline]
    pub fn centre(self) -> DVec3 {
        (self.min + self.max) * 0.5
    }

    /// The extent along each axis.
    #[inline]
    pub fn size(self) -> DVec3 {
        self.max - self.min
    }

    /// Larger by `margin` on every side.
    #[inline]
    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The smallest box round both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Whether `other` lies wholly inside.
    #[inline]
    pub fn contains(&self, other: &Self) -> bool {
        (self.min.cmple(other.min) & self.max.cmpge(other.max)).all()
    }

    /// Whether the two share any point.
    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        (self.min.cmple(other.max) & self.max.cmpge(other.min)).all()
    }

    /// Whether the two come within `radius` metres of each other.
    #[inline]
    pub fn is_within(&self, other: &Self, radius: f64) -> bool {
        (self.min - other.max).max(other.min - self.max).max(DVec3::ZERO).length_squared() <= radius * radius
    }

    /// The axis-aligned box round this one after a rotation and translation.
    pub fn placed(self, frame: &DAffine3) -> Self {
        Self::around(frame.transform_point3(self.centre()), frame.matrix3.abs() * self.size() * 0.5)
    }

    /// In single precision, rounded outwards.
    pub(crate) fn to_aabb(self) -> Aabb {
        let rounding = |corner: Vec3| corner.abs() * (2.0 * f32::EPSILON);
        let (min, max) = (self.min.as_vec3(), self.max.as_vec3());
        Aabb::new(min - rounding(min), max + rounding(max))
    }
}

/// Four single-precision boxes, one to a lane.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds4 {
    min: [Vec4; 3],
    max: [Vec4; 3],
}

/// All points within a radius of a box, spread over four lanes.
pub(crate) struct Reach4 {
    core: Bounds4,
    radius_squared: Vec4,
}

impl Reach4 {
    #[inline]
    pub fn new(min: Vec3, max: Vec3, radius: f32) -> Self {
        let spread = |corner: Vec3| [Vec4::splat(corner.x), Vec4::splat(corner.y), Vec4::splat(corner.z)];
        Self {
            core: Bounds4 { min: spread(min), max: spread(max) },
            radius_squared: Vec4::splat(radius * radius),
        }
    }
}

impl Bounds4 {
    pub const EMPTY: Self = Self { min: [Vec4::INFINITY; 3], max: [Vec4::NEG_INFINITY; 3] };

    #[inline]
    pub fn set(&mut self, lane: usize, aabb: Aabb) {
        for axis in 0..3 {
            self.min[axis][lane] = aabb.mins[axis];
            self.max[axis][lane] = aabb.maxs[axis];
        }
    }

    /// One box round all four.
    #[inline]
    pub fn merged(&self) -> Aabb {
        let ([x, y, z], [right, top, front]) = (self.min, self.max);
        Aabb::new(
            Vec3::new(x.min_element(), y.min_element(), z.min_element()),
            Vec3::new(right.max_element(), top.max_element(), front.max_element()),
        )
    }

    /// All four with their low corners moved by `shift.mins` and their high ones by `shift.maxs`.
    #[inline]
    pub fn shifted(&self, shift: Aabb) -> Self {
        let moved = |[x, y, z]: &[Vec4; 3], by: Vec3| [x + by.x, y + by.y, z + by.z];
        Self { min: moved(&self.min, shift.mins), max: moved(&self.max, shift.maxs) }
    }

    /// A bit for each box within reach. Measuring distance, not overlap, is what rules out the
    /// floor under a capsule's rounded foot.
    #[inline]
    pub fn within(&self, reach: &Reach4) -> u32 {
        let gap_squared = |axis: usize| {
            let gap = (self.min[axis] - reach.core.max[axis])
                .max(reach.core.min[axis] - self.max[axis])
                .max(Vec4::ZERO);
            gap * gap
        };
        (gap_squared(0) + gap_squared(1) + gap_squared(2)).cmple(reach.radius_squared).bitmask()
    }
}

/// The positions of the set bits in `mask`.
#[inline]
pub(crate) fn lanes(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        (mask != 0).then(|| {
            let lane = mask.trailing_zeros() as usize;
            mask &= mask - 1;
            lane
        })
    })
}
