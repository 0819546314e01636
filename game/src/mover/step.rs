//! Kerbs and stairs.
//!
//! A small sphere is lowered onto the obstacle to find its top, and the capsule is lifted only
//! that far. Lifting by the whole step height would catch the head on any low doorway with a sill.

use super::{Mover, SLOP, Stage};
use crate::{
    geometry::{Axis, Plane, horizontal},
    math::DVec3,
    world::{BodyKind, Contact},
};

/// Radius of the sphere that finds a tread, as a share of the capsule's. It is also the least
/// depth of a tread: 0.1 m on the standard capsule.
const TREAD_SHARE: f64 = 0.36;
/// How far past the contact that sphere is centred, as a share of the capsule's radius.
const TREAD_INSET_SHARE: f64 = 0.04;
/// Each drop of the sphere gets about its radius further up a slanted riser.
const MOST_DROPS: usize = 5;
/// Radius, in metres, of the ray that looks for a floor beside a step.
const RAY_RADIUS: f64 = 0.01;
/// A tread at most this many metres above a contact shows that the contact is its edge.
const BEVEL: f64 = 0.05;

/// The height, over `point`, of the plane that a floor lies in.
fn height_at(floor: &Contact, point: DVec3) -> f64 {
    floor.point.y + Plane { normal: floor.normal, gap: 0.0 }.height_at(point - floor.point)
}

impl Mover {
    /// Lifts the capsule above the first steep thing that blocks `wanted` and has a top within a
    /// step of `level`, the height of the ground. Returns that top's height.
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
            if let Some(top) = self.step_behind(stage, &contact, level)
                && self.lift_to(stage, top + SLOP)
            {
                return Some(top);
            }
        }
        None
    }

    fn step_behind(&mut self, stage: Stage, riser: &Contact, level: f64) -> Option<f64> {
        let step = stage.profile.step_height;
        self.tread_behind(stage, riser, level + step).or_else(|| {
            // Uphill, the ground at the riser's foot is higher than under the capsule.
            self.ground().filter(|ground| ground.normal.dot(horizontal(riser.normal)) > 0.01)?;
            let foot = height_at(&self.floor_before(stage, riser, level)?, riser.point);
            (foot > level + SLOP).then(|| self.tread_behind(stage, riser, foot + step))?
        })
    }

    /// Whether a steep contact is the edge of something to stand on.
    pub(super) fn is_tread_edge(&mut self, stage: Stage, contact: &Contact) -> bool {
        self.tread_behind(stage, contact, contact.point.y + BEVEL).is_some()
    }

    /// The height of a walkable surface just behind a steep contact, if it begins no higher than
    /// `highest`.
    fn tread_behind(&mut self, stage: Stage, riser: &Contact, highest: f64) -> Option<f64> {
        if riser.normal.y < -0.5 || riser.kind == BodyKind::Character {
            return None;
        }
        let highest = highest + 2.0 * SLOP;
        let radius = stage.profile.radius * TREAD_SHARE;
        let inset =
            horizontal(riser.normal).normalize_or_zero() * (-stage.profile.radius * TREAD_INSET_SHARE);
        let mut face = *riser;
        for _ in 0..MOST_DROPS {
            // Half a radius more clears a tread that slopes up from its lip.
            let sphere = Axis::point((face.point + inset).with_y(highest + 1.5 * radius));
            // Most obstacles are plain walls, which one distance shows.
            if face.point.y > highest
                || stage.world.with_part(face.part, |piece| piece.closest(sphere).distance) < radius - SLOP
                || self.nearby.overlaps(stage.world, sphere, radius - SLOP)
            {
                return None;
            }
            let drop = DVec3::NEG_Y * (sphere.bottom.y - face.point.y);
            let top = self.nearby.sweep(stage.world, sphere, radius, drop)?.contact;
            if stage.profile.is_walkable(top.normal) {
                let is_low_enough = top.point.y <= highest || {
                    let over_lip = (riser.point + inset * 2.0).with_y(top.point.y);
                    self.floor_under(stage, over_lip, riser.point.y)
                        .is_some_and(|lip| height_at(&lip, riser.point) <= highest)
                };
                return is_low_enough.then_some(top.point.y);
            }
            face = top;
        }
        None
    }

    /// Walkable floor just in front of a steep contact, no lower than `lowest`.
    pub(super) fn floor_before(&mut self, stage: Stage, contact: &Contact, lowest: f64) -> Option<Contact> {
        let outward = horizontal(contact.normal).normalize_or_zero();
        self.floor_under(stage, contact.point + outward * (3.0 * RAY_RADIUS), lowest)
    }

    /// Walkable floor straight under `point`, no lower than `lowest`.
    pub(super) fn floor_under(&mut self, stage: Stage, point: DVec3, lowest: f64) -> Option<Contact> {
        let ray = Axis::point(point + DVec3::Y * (2.0 * RAY_RADIUS));
        let drop = DVec3::NEG_Y * (point.y - lowest + RAY_RADIUS + SLOP).max(0.0);
        let floor = self.nearby.sweep(stage.world, ray, RAY_RADIUS, drop)?.contact;
        stage.profile.is_walkable(floor.normal).then_some(floor)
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
