//! Displaces a capsule through a world. Knows no input and no gravity.
//!
//! Contacts rest at the capsule's radius and sweeps test at the radius less [`SLOP`]. A capsule
//! that rests on one surface therefore cannot catch on a flush neighbour, within a mesh or between
//! colliders.
//!
//! A tick is [`Mover::follow_world`], then [`Mover::walk`] or [`Mover::fly`].

mod fly;
mod ground;
mod profile;
mod recover;
mod ride;
mod step;
mod touches;
mod walk;

pub use ground::Ground;
pub use profile::Profile;
pub use ride::Followed;

use crate::{
    math::DVec3,
    plain,
    world::{Body, BodyId, BodyKind, Contact, Filter, Groups, Hit, Nearby, World},
};
use serde::{Deserialize, Serialize};
use touches::Touches;

/// The deepest, in metres, that the mover's own motion takes a capsule into a surface.
pub const SLOP: f64 = 0.0008;
/// Each sweep that hits adds a plane. After this many the capsule stays where the last one ended.
const MOST_SWEEPS: usize = 8;
/// Motion of less than a nanometre, squared, is rounding error.
const NO_MOTION_SQUARED: f64 = 1e-18;

/// What a mover works in: passed to every call, since both may change between ticks.
#[derive(Clone, Copy)]
pub struct Stage<'a> {
    /// What it collides with.
    pub world: &'a World,
    /// Its size and abilities.
    pub profile: &'a Profile,
}

/// An upright capsule's place in a world.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mover {
    #[serde(with = "plain::vector")]
    position: DVec3,
    ground: Option<Ground>,
    #[serde(skip, default = "blocking")]
    nearby: Nearby,
    /// Between calls, the contacts at `position`. During a slide, the planes met so far.
    #[serde(skip)]
    touches: Touches,
    /// While this is unchanged `touches` need not be found again.
    #[serde(skip)]
    touches_key: Option<(u64, [f64; 2])>,
    /// Reused so that a tick allocates nothing.
    #[serde(skip)]
    found: Vec<Contact>,
}

/// A view of everything that blocks a character.
pub(crate) fn blocking() -> Nearby {
    Nearby::new(Filter::of(&[BodyKind::Solid, BodyKind::Prop, BodyKind::Character]))
}

impl Mover {
    /// An airborne capsule with its lowest point at `position`, in metres.
    pub fn new(position: DVec3) -> Self {
        Self {
            position,
            ground: None,
            nearby: blocking(),
            touches: Touches::default(),
            touches_key: None,
            found: Vec::new(),
        }
    }

    /// The capsule's lowest point, in metres.
    #[inline]
    pub fn position(&self) -> DVec3 {
        self.position
    }

    /// What it stands on.
    #[inline]
    pub fn ground(&self) -> Option<&Ground> {
        self.ground.as_ref()
    }

    /// What it touches, nearest first, without the hidden edges between flush surfaces.
    #[inline]
    pub fn contacts(&self) -> impl Iterator<Item = &Contact> {
        self.touches.iter().map(|touch| &touch.contact)
    }

    /// The collision groups that it is in and collides with.
    pub fn groups(&self) -> Groups {
        self.nearby.filter().groups
    }

    /// Sets its collision groups, and the body that stands for it in the world, which it ignores.
    pub fn set_identity(&mut self, groups: Groups, own_body: Option<BodyId>) {
        if self.nearby.set_identity(groups, own_body) {
            self.touches_key = None;
        }
    }

    /// Puts the capsule at `position`, out of anything that it overlaps there, and on the ground
    /// if it touches any.
    pub fn teleport(&mut self, stage: Stage, position: DVec3) {
        self.position = position;
        self.ground = None;
        self.find_touches(stage);
        self.recover(stage);
        self.land(stage);
    }

    /// Puts the capsule at `position` whatever it overlaps, and, if it `stands`, on any ground there.
    pub fn put(&mut self, stage: Stage, position: DVec3, stands: bool) {
        (self.position, self.ground) = (position, None);
        self.find_touches(stage);
        if stands {
            self.keep_to_ground(stage, 0.0, true);
            self.position = position;
            self.touches_key = None;
        }
    }

    /// Sweeps the whole capsule from where it is.
    #[inline(always)]
    fn sweep(&mut self, stage: Stage, motion: DVec3, counts: impl Fn(&Body) -> bool) -> Option<Hit> {
        let (axis, radius) = (stage.profile.axis(self.position), stage.profile.radius - SLOP);
        let touches = &self.touches;
        self.nearby.sweep_where(stage.world, axis, radius, motion, |body, part| {
            counts(body) && !touches.keep_clear(part, motion)
        })
    }

    /// Goes as far along `motion` as is free. Returns whether that was all of it; otherwise the
    /// obstacle has joined the touches.
    #[inline(always)]
    fn advance(&mut self, stage: Stage, motion: DVec3, counts: impl Fn(&Body) -> bool) -> bool {
        if motion.length_squared() < NO_MOTION_SQUARED {
            return true;
        }
        self.touches_key = None;
        let hit = self.sweep(stage, motion, counts);
        let free = motion * hit.as_ref().map_or(1.0, |hit| hit.share);
        self.position += free;
        self.touches.shift(free);
        if let Some(hit) = &hit {
            self.touches.add(hit.contact, stage.profile.radius);
        }
        hit.is_none()
    }

    /// Lists the contacts at the present position.
    fn find_touches(&mut self, stage: Stage) {
        self.find_touches_where(stage, |_| true);
        self.touches_key = self.stillness(stage);
    }

    #[inline(always)]
    fn find_touches_where(&mut self, stage: Stage, counts: impl Fn(&Contact) -> bool) {
        let (axis, radius) = (stage.profile.axis(self.position), stage.profile.radius);
        self.found.clear();
        self.nearby.for_contacts(stage.world, axis, radius + SLOP, |contact| {
            if counts(&contact) {
                self.found.push(contact);
            }
        });
        self.touches.replace(&mut self.found, radius);
        self.touches_key = None;
    }

    /// [`Self::find_touches`], unless nothing that they depend on has changed.
    #[inline(always)]
    fn refresh_touches(&mut self, stage: Stage) {
        if self.touches_key.is_none() || self.stillness(stage) != self.touches_key {
            self.find_touches(stage);
        }
    }

    #[inline(always)]
    fn stillness(&mut self, stage: Stage) -> Option<(u64, [f64; 2])> {
        let Profile { radius, height, .. } = *stage.profile;
        let revision =
            self.nearby.stillness(stage.world, stage.profile.axis(self.position), radius + SLOP)?;
        Some((revision, [radius, height]))
    }
}
