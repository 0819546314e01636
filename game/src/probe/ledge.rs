//! Finds the ledges ahead.
//!
//! The band of heights is searched in slices from the bottom up. One cast down from the top of the
//! band would miss a sill under a lintel, and find the roof of a shelter for the bench inside it.

use super::Probe;
use crate::{
    geometry::{Axis, horizontal},
    math::DVec3,
    mover::SLOP,
    plain,
    world::{BodyId, Contact},
};
use serde::{Deserialize, Serialize};
use std::ops::Range;

// Lengths are in metres at standard size.
/// Radius of the upright rod that feels for a face.
const FEELER: f64 = 0.1;
const SLICE: f64 = 0.45;
/// How far behind a face its top is sought: for boxes and rails, then for bevels and steep slopes.
const INSETS: [f64; 3] = [0.02, 0.12, 0.28];
/// How far in front of a lip the floor is sought that would make it a mere step.
const STEP_OUTSET: f64 = 0.08;

/// A place on the edge between a face and a top that could be stood on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ledge {
    /// The point on the edge, in metres.
    #[serde(with = "plain::vector")]
    pub lip: DVec3,
    /// The level unit normal of the face.
    #[serde(with = "plain::vector")]
    pub outward: DVec3,
    /// The body that the top belongs to.
    pub body: BodyId,
}

impl Ledge {
    /// Metres from the plane of the face out to `point`.
    pub fn distance_to(&self, point: DVec3) -> f64 {
        self.outward.dot(point - self.lip)
    }

    /// The level unit direction along it, to the left of someone who faces it.
    pub fn left(&self) -> DVec3 {
        self.outward.cross(DVec3::Y)
    }
}

impl Probe<'_> {
    /// The first thing within `length` of the upright line through `feet`, along the level unit
    /// `direction`, between these `heights` above the feet.
    pub fn face_ahead(
        &self,
        feet: DVec3,
        direction: DVec3,
        length: f64,
        heights: Range<f64>,
    ) -> Option<Contact> {
        let radius = FEELER * self.profile.size();
        let length_up = (heights.end - heights.start - radius).max(0.0);
        let rod = Axis { bottom: feet + DVec3::Y * (heights.start + radius), length: length_up };
        Some(self.sweep(rod, radius, direction * (length - radius))?.contact)
    }

    /// The ledges that [`Self::face_ahead`] leads to, lowest first. Stairs and ramps have none.
    pub fn ledges(
        &self,
        feet: DVec3,
        direction: DVec3,
        length: f64,
        heights: Range<f64>,
    ) -> impl Iterator<Item = Ledge> {
        let size = self.profile.size();
        let middle = feet + DVec3::Y * self.profile.radius;
        let ceiling = self.feel(middle, DVec3::Y * (heights.end - self.profile.radius).max(0.0));
        let end =
            ceiling.map_or(heights.end, |ceiling| heights.end.min(ceiling.point.y - feet.y - FEELER * size));
        let slices = ((end - heights.start) / (SLICE * size)).ceil().max(0.0) as u32;
        (0..slices).filter_map(move |slice| {
            let low = heights.start + f64::from(slice) * SLICE * size;
            let high = end.min(low + SLICE * size);
            // Above the first slice the rod's rounded foot overlaps the slice below, or a lip just
            // over the border would be met by its very tip.
            let foot = if slice == 0 { low } else { low - FEELER * size };
            let face = self.face_ahead(feet, direction, length, foot..high)?;
            let ledge = self.ledge_behind(&face, feet.with_y(feet.y + high), feet.y + low)?;
            self.cache.borrow_mut().found.ledge = Some(ledge);
            Some(ledge)
        })
    }

    /// The top behind `face`, if a fingertip can come to it level from `from` and it is no lower
    /// than `lowest`.
    pub(super) fn ledge_behind(&self, face: &Contact, from: DVec3, lowest: f64) -> Option<Ledge> {
        let size = self.profile.size();
        let outward = horizontal(face.normal).try_normalize()?;
        let (mut from, mut face) = (from + DVec3::Y * SLOP, *face);
        for over in INSETS.map(|inset| (face.point - outward * (inset * size)).with_y(from.y)) {
            if self.feel(from, over - from).is_some() {
                return None;
            }
            from = over;
            let drop = DVec3::Y * (lowest - over.y);
            let mut top = self.feel(over, drop)?;
            if !self.profile.is_walkable(top.normal) {
                // This is either more of the face, or the edge of a higher top alongside.
                if horizontal(top.normal).normalize_or_zero().dot(outward) > 0.7 {
                    face = top;
                }
                top = self.feel(top.point.with_y(over.y), drop)?;
            }
            if self.profile.is_walkable(top.normal) {
                return self.ledge_between(&face, outward, &top);
            }
        }
        None
    }

    /// The lip is where the plane of the face comes up to the top's height.
    fn ledge_between(&self, face: &Contact, outward: DVec3, top: &Contact) -> Option<Ledge> {
        let set_back = (top.point.y - face.point.y) * face.normal.y / face.normal.dot(outward);
        let set_back = set_back.min(outward.dot(face.point - top.point)).max(0.0);
        let lip = (face.point - outward * set_back).with_y(top.point.y);
        let step = self.profile.step_height + 2.0 * SLOP;
        let before = lip + outward * (STEP_OUTSET * self.profile.size());
        let is_step = self.floor_under(before + DVec3::Y * step, 2.0 * step).is_some();
        (!is_step).then_some(Ledge { lip, outward, body: top.body })
    }
}
