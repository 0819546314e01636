//! The few planes that limit a capsule's next move.

use super::SLOP;
use crate::{
    geometry::{Plane, nearest_allowed},
    math::DVec3,
    world::{BodyKind, Contact, PartId},
};
use arrayvec::ArrayVec;

const CAPACITY: usize = 8;

/// One plane for each touch at most.
pub(super) type Planes = ArrayVec<Plane, CAPACITY>;

#[derive(Clone, Copy, Debug)]
pub(super) struct Touch {
    /// Relative to the capsule's present position.
    pub plane: Plane,
    pub contact: Contact,
    /// Set once stepping onto it has been refused in this walk.
    pub is_wall: bool,
}

impl Touch {
    #[inline]
    fn new(contact: Contact, radius: f64) -> Self {
        let mut gap = contact.distance - radius;
        // Physics lets a prop sink a little into the character; that must not shove the character.
        if contact.kind == BodyKind::Prop && contact.normal.y < 0.5 {
            gap = gap.max(0.0);
        }
        Self { plane: Plane { normal: contact.normal, gap }, contact, is_wall: false }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Touches(ArrayVec<Touch, CAPACITY>);

impl std::ops::Deref for Touches {
    type Target = [Touch];

    #[inline]
    fn deref(&self) -> &[Touch] {
        &self.0
    }
}

impl std::ops::DerefMut for Touches {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Touch] {
        &mut self.0
    }
}

impl Touches {
    #[inline]
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn retain(&mut self, keeps: impl Fn(&Contact) -> bool) {
        self.0.retain(|touch| keeps(&touch.contact));
    }

    /// Takes `contacts` nearest first, dropping any that lies level with or behind one already
    /// taken. Those are the hidden edges of flush surfaces; a sweep still finds a real one.
    #[inline]
    pub fn replace(&mut self, contacts: &mut [Contact], radius: f64) {
        self.0.clear();
        contacts.sort_unstable_by(|a, b| a.distance.total_cmp(&b.distance).then(a.part.cmp(&b.part)));
        for contact in contacts {
            let hides = |taken: &Touch| taken.contact.normal.dot(contact.point - taken.contact.point) <= SLOP;
            if !self.0.is_full() && !self.0.iter().any(hides) {
                self.0.push(Touch::new(*contact, radius));
            }
        }
    }

    /// Adds what a sweep hit, in place of the slackest plane if there is no room.
    #[inline]
    pub fn add(&mut self, contact: Contact, radius: f64) {
        let touch = Touch::new(contact, radius);
        if self.0.try_push(touch).is_err()
            && let Some(slackest) = self.0.iter_mut().max_by(|a, b| a.plane.gap.total_cmp(&b.plane.gap))
        {
            *slackest = touch;
        }
    }

    /// Follows the capsule through a move.
    #[inline]
    pub fn shift(&mut self, displacement: DVec3) {
        for touch in &mut self.0 {
            touch.plane.gap = touch.plane.gap_after(displacement);
        }
    }

    /// Whether a known plane already shows that `motion` misses this convex piece.
    #[inline]
    pub fn keep_clear(&self, part: PartId, motion: DVec3) -> bool {
        self.0.iter().any(|touch| touch.contact.part == part && touch.plane.gap_after(motion) > -SLOP * 0.5)
    }

    #[inline]
    pub fn planes(&self) -> Planes {
        self.0.iter().map(|touch| touch.plane).collect()
    }

    /// The planes as limits on a direction or a velocity.
    pub fn cone(&self) -> Planes {
        self.0.iter().map(|touch| Plane { gap: 0.0, ..touch.plane }).collect()
    }

    /// Metres of the deepest overlap; zero if there is none.
    #[inline]
    pub fn overlap(&self) -> f64 {
        self.0
            .iter()
            .fold(0.0, |deepest, touch| if -touch.plane.gap > deepest { -touch.plane.gap } else { deepest })
    }
}

/// The allowed displacement nearest to `target`. In a gap too tight to rest at the full radius,
/// where pushing out is impossible or would throw the capsule far, it only goes no deeper.
#[inline]
pub(super) fn solve(planes: &mut [Plane], target: DVec3) -> DVec3 {
    let furthest_squared = target.length_squared() * 1.5 + (10.0 * SLOP).powi(2);
    if let Some(answer) = nearest_allowed(planes, target)
        && answer.length_squared() <= furthest_squared
    {
        return answer;
    }
    for plane in planes.iter_mut() {
        plane.gap = plane.gap.max(0.0);
    }
    nearest_allowed(planes, target).unwrap_or(DVec3::ZERO)
}
