//! A capsule's size and what it can walk on.

use crate::{geometry::Axis, math::DVec3};

/// A capsule's size and what it can walk on. Lengths are in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Profile {
    /// Radius of the capsule.
    pub radius: f64,
    /// Whole height, at least twice the radius.
    pub height: f64,
    /// The highest kerb that it walks up; zero turns steps off.
    pub step_height: f64,
    /// Cosine of the steepest slope that it stands on; see [`Self::slope_cosine`].
    pub least_ground_y: f64,
    /// Radius of the sphere that looks for ground, no more than the capsule's.
    pub ground_radius: f64,
    /// How far below the feet that sphere's lowest point goes; zero turns snapping off.
    pub ground_reach: f64,
}

impl Profile {
    /// The `least_ground_y` for a slope limit in radians. A slope right at the limit is walkable
    /// even when it was stored in single precision.
    pub fn slope_cosine(limit: f64) -> f64 {
        libm::cos(limit) - 1e-5
    }

    /// The same, but `height` metres tall.
    #[inline]
    pub fn with_height(&self, height: f64) -> Self {
        Self { height, ..*self }
    }

    /// Its height over the standard 1.8 m.
    #[inline]
    pub fn size(&self) -> f64 {
        self.height * (1.0 / 1.8)
    }

    /// The distance from its axis to a face that it passes close by without touching.
    #[inline]
    pub fn stand_off(&self) -> f64 {
        self.radius * 1.07
    }

    /// The capsule's axis when its lowest point is at `feet`.
    #[inline]
    pub fn axis(&self, feet: DVec3) -> Axis {
        Axis { bottom: feet.with_y(feet.y + self.radius), length: self.height - 2.0 * self.radius }
    }

    /// Whether a surface with this unit normal can be stood on.
    #[inline]
    pub fn is_walkable(&self, normal: DVec3) -> bool {
        normal.y >= self.least_ground_y
    }
}
