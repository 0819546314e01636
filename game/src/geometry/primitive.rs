//! The convex pieces that solids are made of, and the one sweep that serves them all.

use super::{Axis, Bounds, Closest, Cuboid, Frustum, Triangle};
use crate::math::{DAffine3, DMat3, DVec3};

/// A sweep stops this many metres short of touching, at most.
const SWEEP_TOLERANCE: f64 = 1e-5;
/// Motion towards a primitive of less than this, in metres, is rounding error.
const LEAST_APPROACH: f64 = 1e-9;
/// A graze halves its error each round; every other hit converges in two to four.
const MOST_ROUNDS: usize = 24;

/// A convex piece of a solid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Primitive {
    /// A two-sided triangle.
    Triangle(Triangle),
    /// A box.
    Cuboid(Cuboid),
    /// A cylinder or cone.
    Frustum(Frustum),
    /// All points within `radius` of a segment: a capsule, a ball or a bare segment.
    Capsule {
        /// The segment's ends, in metres.
        ends: [DVec3; 2],
        /// In metres; may be zero.
        radius: f64,
    },
}

impl Primitive {
    /// An axis-aligned box of this whole size, in metres, round the origin.
    pub fn cuboid(size: DVec3) -> Self {
        Self::Cuboid(Cuboid { centre: DVec3::ZERO, basis: DMat3::IDENTITY, half_size: size * 0.5 })
    }

    /// The smallest axis-aligned box round it.
    #[inline(always)]
    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Triangle(triangle) => triangle.bounds(),
            Self::Cuboid(cuboid) => cuboid.bounds(),
            Self::Frustum(frustum) => frustum.bounds(),
            Self::Capsule { ends: [a, b], radius } => Bounds::between(*a, *b).grown(*radius),
        }
    }

    /// The same primitive after a rotation and translation.
    #[inline(always)]
    pub fn placed(&self, frame: &DAffine3) -> Self {
        let place = |point| frame.transform_point3(point);
        match *self {
            Self::Triangle(triangle) => Self::Triangle(Triangle::new(triangle.corners().map(place))),
            Self::Cuboid(cuboid) => Self::Cuboid(Cuboid {
                centre: place(cuboid.centre),
                basis: frame.matrix3 * cuboid.basis,
                ..cuboid
            }),
            Self::Frustum(frustum) => Self::Frustum(Frustum {
                centre: place(frustum.centre),
                up: frame.matrix3 * frustum.up,
                ..frustum
            }),
            Self::Capsule { ends, radius } => {
                Self::Capsule { ends: [place(ends[0]), place(ends[1])], radius }
            }
        }
    }

    /// The distance and direction from this primitive to `axis`.
    #[inline(always)]
    pub fn closest(&self, axis: Axis) -> Closest {
        match self {
            Self::Triangle(triangle) => triangle.closest(axis),
            Self::Cuboid(cuboid) => cuboid.closest(axis),
            Self::Frustum(frustum) => frustum.closest(axis),
            Self::Capsule { ends: [a, b], radius } => {
                let (point, offset) = axis.nearest_on_segment(*a, *b - *a);
                let core = Closest::along(point, offset, || (*b - *a).cross(DVec3::Y).normalize_or(DVec3::X));
                Closest {
                    distance: core.distance - radius,
                    normal: core.normal,
                    point: point + core.normal * *radius,
                }
            }
        }
    }

    /// [`Self::closest`], if that is no more than `radius` metres away.
    #[inline(always)]
    pub fn within(&self, axis: Axis, radius: f64) -> Option<Closest> {
        if self.surely_clears(axis, radius, DVec3::ZERO) {
            return None;
        }
        Some(self.closest(axis)).filter(|closest| closest.distance <= radius)
    }

    /// The share of `motion`, up to `limit`, after which a capsule first touches this primitive,
    /// and how the two lie then. A capsule that starts inside hits only if it moves deeper.
    ///
    /// Distance to a convex solid is convex along a straight path, so Newton's method closes in
    /// from the safe side and can never step through.
    #[inline(always)]
    pub fn sweep(&self, axis: Axis, radius: f64, motion: DVec3, limit: f64) -> Option<(f64, Closest)> {
        // What the loop would accept must not be culled, or the order of the pieces would decide a tie.
        if self.surely_clears(axis, radius + 2.0 * SWEEP_TOLERANCE, motion * limit) {
            return None;
        }
        let mut share = 0.0;
        let mut rounds = 0;
        loop {
            let closest = self.closest(axis.shifted(motion * share));
            let approach = -closest.normal.dot(motion);
            if approach <= LEAST_APPROACH {
                return None;
            }
            let gap = closest.distance - radius;
            rounds += 1;
            if gap <= SWEEP_TOLERANCE || rounds == MOST_ROUNDS {
                return Some((share, closest));
            }
            share += gap / approach;
            if share > limit {
                return None;
            }
        }
    }

    #[inline(always)]
    fn surely_clears(&self, axis: Axis, radius: f64, motion: DVec3) -> bool {
        matches!(self, Self::Triangle(triangle) if triangle.plane_clears(axis, radius, motion))
    }
}
