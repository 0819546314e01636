//! Kerbs and stairs.
//!
//! A small sphere is lowered onto the obstacle to find its top, and the capsule is lifted only
//! that far. Lifting by the whole step height would catch the head on any low doorway with a sill.

use super::{Mover, SLOP, Stage};
use crate::{
    geometry::{Axis, horizontal},
    math::DVec3,
    world::{BodyKind, Contact},
};

/// Radius of the sphere that finds a tread, as a share of the capsule's. It is also the least
/// depth of a tread: 0.1 m on the standard capsule.
const TREAD_SHARE: f64 = 0.36;
/// How far past the contact that sphere is centred, as a share of the capsule's radius.
const TREAD_INSET_SHARE: f64 = 0.04;

impl Mover {
    /// Lifts the capsule above the first steep thing that blocks `wanted` and has a top within a
    /// step of `level`. Returns that top's height.
    #[inline]
    pub(super) fn step_up(&mut self, stage: Stage, wanted: DVec3, level: f64) -> Option<f64> {
        for index in 0..self.touches.len() {
            let touch = &mut self.touches[index];
            if stage.profile.is_walkable(touch.plane.normal)
                || touch.is_wall
                || touch.plane.gap_after(wanted) >= -1e-9
            {
                continue;
            }
            touch.is_wall = true;
            let contact = touch.contact;
            if let Some(top) = self.tread_behind(stage, &contact, level + stage.profile.step_height)
                && self.lift_to(stage, top + SLOP)
            {
                return Some(top);
            }
        }
        None
    }

    /// The height of a walkable surface just behind a steep contact, no higher than `highest`.
    pub(super) fn tread_behind(&mut self, stage: Stage, contact: &Contact, highest: f64) -> Option<f64> {
        let highest = highest + 2.0 * SLOP;
        if contact.point.y > highest || contact.normal.y < -0.5 || contact.kind == BodyKind::Character {
            return None;
        }
        let radius = stage.profile.radius * TREAD_SHARE;
        let inward = -horizontal(contact.normal).normalize_or_zero();
        let over = contact.point + inward * (stage.profile.radius * TREAD_INSET_SHARE);
        let sphere = Axis::point(over.with_y(highest + radius));
        // Most obstacles are plain walls, which one distance shows.
        if stage.world.distance_to(contact.part, sphere) < radius - SLOP
            || self.nearby.overlaps(stage.world, sphere, radius - SLOP)
        {
            return None;
        }
        let drop = DVec3::NEG_Y * (highest - contact.point.y + radius);
        let tread = self.nearby.sweep(stage.world, sphere, radius, drop)?.contact;
        (stage.profile.is_walkable(tread.normal) && tread.point.y <= highest).then_some(tread.point.y)
    }

    /// Raises the feet towards `height` as far as there is headroom; false if there is none.
    fn lift_to(&mut self, stage: Stage, height: f64) -> bool {
        let rise = height - self.position.y;
        if rise <= SLOP {
            return false;
        }
        let free = self.sweep(stage, DVec3::Y * rise, |_| true).map_or(rise, |hit| hit.share * rise - SLOP);
        if free <= SLOP {
            return false;
        }
        self.position.y += free;
        self.touches.clear();
        self.touches_key = None;
        true
    }
}
