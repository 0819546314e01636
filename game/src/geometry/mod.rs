//! Pure geometry: distances, sweeps, the plane solver and springs. Knows no world.
//!
//! Every convex primitive answers one question, [`Primitive::closest`]: how far it is from an
//! upright [`Axis`], and which way. Contacts, sweeps and recovery are all built on that answer.

mod axis;
mod bounds;
mod cuboid;
mod frustum;
mod planes;
mod primitive;
mod spring;
mod triangle;

pub use axis::{Axis, Closest};
pub use bounds::Bounds;
pub(crate) use bounds::{Bounds4, Reach4, lanes};
pub use cuboid::Cuboid;
pub use frustum::Frustum;
pub use planes::{Plane, nearest_allowed};
pub use primitive::Primitive;
pub use spring::{ease, hermite, smooth_damp, smooth_damp_angle, wrap_angle};
pub use triangle::Triangle;

use crate::math::DVec3;

/// `vector` without its vertical part.
#[inline]
pub fn horizontal(vector: DVec3) -> DVec3 {
    DVec3::new(vector.x, 0.0, vector.z)
}

/// The level unit vector at `yaw` radians: +Z at zero, +X at a quarter turn.
#[inline]
pub fn direction_of(yaw: f64) -> DVec3 {
    let (sin, cos) = libm::sincos(yaw);
    DVec3::new(sin, 0.0, cos)
}

/// The yaw of `direction` in radians; the inverse of [`direction_of`].
#[inline]
pub fn yaw_of(direction: DVec3) -> f64 {
    libm::atan2(direction.x, direction.z)
}

/// The angle between two unit vectors, in degrees.
pub fn degrees_between(a: DVec3, b: DVec3) -> f64 {
    libm::acos(a.dot(b).clamp(-1.0, 1.0)).to_degrees()
}

/// The level unit vector `from`, turned towards `to` by at most `most` radians.
pub fn turned_towards(from: DVec3, to: DVec3, most: f64) -> DVec3 {
    if from == to {
        return to;
    }
    let yaw = yaw_of(from);
    direction_of(yaw + wrap_angle(yaw_of(to) - yaw).clamp(-most, most))
}
