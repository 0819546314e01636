//! Finds walls to run along, climb or kick off.

use super::Probe;
use crate::{geometry::horizontal, math::DVec3, plain, world::BodyId};
use serde::{Deserialize, Serialize};

// Heights are shares of the standing height.
const KNEE: f64 = 0.25;
const HIP: f64 = 0.5;
const SHOULDER: f64 = 0.8;
/// The sine of the most that a wall may lean, 20 degrees.
const MOST_LEAN: f64 = 0.35;
/// The cosine of the most that two normals of one wall may differ by, 40 degrees.
const AGREEMENT: f64 = 0.76;
/// Planes closer than this, in metres at standard size, are one wall.
const SAME_PLANE: f64 = 0.6;

/// A place on a near-upright face.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wall {
    /// The point, in metres.
    #[serde(with = "plain::vector")]
    pub point: DVec3,
    /// The level unit normal.
    #[serde(with = "plain::vector")]
    pub normal: DVec3,
    /// The body that it belongs to.
    pub body: BodyId,
}

impl Wall {
    /// Metres from its plane out to `point`.
    pub fn distance_to(&self, point: DVec3) -> f64 {
        self.normal.dot(point - self.point)
    }
}

impl Probe<'_> {
    /// The wall that both hip and shoulder meet within `reach` of the capsule, along the level unit
    /// `direction`.
    pub fn wall_ahead(&self, feet: DVec3, direction: DVec3, reach: f64) -> Option<Wall> {
        let hip = self.wall_at(feet, HIP, direction, reach)?;
        self.wall_at(feet, SHOULDER, direction, reach)
            .filter(|upper| upper.normal.dot(hip.normal) >= AGREEMENT)?;
        self.cache.borrow_mut().found.wall = Some(hip);
        Some(hip)
    }

    /// The nearest wall within `reach` of the capsule, in any direction.
    pub fn wall_near(&self, feet: DVec3, reach: f64) -> Option<Wall> {
        let hip = feet + DVec3::Y * (HIP * self.profile.height);
        let face = self.nearest_face(hip, self.profile.radius + reach, MOST_LEAN, |_| true)?;
        self.wall_ahead(feet, -face.normal, reach + self.profile.radius)
    }

    /// `wall` as it is beside the capsule now. Any of knee, hip and shoulder may find it, so that
    /// a window or a low stretch does not end it.
    pub fn wall_continued(&self, feet: DVec3, wall: &Wall, reach: f64) -> Option<Wall> {
        let next = ([HIP, KNEE, SHOULDER].into_iter())
            .filter_map(|height| self.wall_at(feet, height, -wall.normal, reach))
            .find(|next| next.normal.dot(wall.normal) >= AGREEMENT)?;
        self.cache.borrow_mut().found.wall = Some(next);
        Some(next)
    }

    /// Whether the two lie in about the same plane, whichever bodies they belong to.
    pub fn is_same_wall(&self, a: &Wall, b: &Wall) -> bool {
        a.normal.dot(b.normal) >= AGREEMENT
            && (a.normal + b.normal).normalize().dot(a.point - b.point).abs()
                < SAME_PLANE * self.profile.size()
    }

    fn wall_at(&self, feet: DVec3, height: f64, direction: DVec3, reach: f64) -> Option<Wall> {
        let from = feet + DVec3::Y * (height * self.profile.height);
        let hit = self.ray(from, direction * (self.profile.radius + reach))?;
        (hit.normal.y.abs() <= MOST_LEAN).then(|| Wall {
            point: hit.point,
            normal: horizontal(hit.normal).normalize(),
            body: hit.body,
        })
    }
}
