//! Measures ledges, walls and clearance on unmarked geometry. It changes nothing and has no opinion
//! on moves.
//!
//! Probes reach metres where the mover reaches centimetres, so they keep a cache of their own.

mod ledge;
mod lip;
mod top;
mod wall;

pub use ledge::Ledge;
pub use top::Top;
pub use wall::Wall;

use crate::{
    geometry::{Axis, horizontal},
    math::DVec3,
    mover::{Profile, SLOP, Stage, blocking},
    world::{BodyId, Contact, Groups, Hit, Nearby, World},
};
use std::cell::RefCell;

/// Radius, in metres, of the sphere that stands for a ray. Any thicker, and near a corner it would
/// report the corner's normal for the face's.
const RAY: f64 = 2e-4;
/// Radius, in metres at standard size, of the sphere that feels for a top.
const FINGER: f64 = 0.04;
/// A planned path may graze a surface by this many metres, which the mover then slides past.
const GRAZE: f64 = 0.01;

/// What one asker's probes keep between ticks.
#[derive(Clone, Debug)]
pub struct ProbeCache {
    nearby: Nearby,
    found: Found,
}

/// The latest things that the probes saw, for showing to a person.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Found {
    /// A ledge.
    pub ledge: Option<Ledge>,
    /// A wall.
    pub wall: Option<Wall>,
}

impl Default for ProbeCache {
    fn default() -> Self {
        Self { nearby: blocking(), found: Found::default() }
    }
}

impl ProbeCache {
    /// Sets the asker's collision groups, and the body that stands for it, which probes ignore.
    pub fn set_identity(&mut self, groups: Groups, own_body: Option<BodyId>) {
        self.nearby.set_identity(groups, own_body);
    }

    /// What was seen since the last call, if anything.
    #[inline]
    pub fn take_found(&mut self) -> Option<Found> {
        (self.found.ledge.is_some() || self.found.wall.is_some()).then(|| std::mem::take(&mut self.found))
    }
}

/// Asks a world about the places round a standing character. Lengths are in metres.
pub struct Probe<'a> {
    world: &'a World,
    profile: &'a Profile,
    cache: RefCell<&'a mut ProbeCache>,
}

impl<'a> Probe<'a> {
    /// Probes for a character whose standing size is the stage's profile.
    #[inline]
    #[doc(hidden)]
    pub fn new(Stage { world, profile }: Stage<'a>, cache: &'a mut ProbeCache) -> Self {
        Self { world, profile, cache: RefCell::new(cache) }
    }

    /// Whether the capsule, `height` tall, fits with its lowest point at `feet`.
    pub fn fits(&self, feet: DVec3, height: f64) -> bool {
        let (axis, radius) = (self.axis(feet, height), self.profile.radius - SLOP);
        !self.cache.borrow_mut().nearby.overlaps(self.world, axis, radius)
    }

    /// Whether the capsule, `height` tall, can go straight between these two places of its feet.
    pub fn is_clear(&self, from: DVec3, to: DVec3, height: f64) -> bool {
        self.sweep(self.axis(from, height), self.profile.radius - GRAZE, to - from).is_none()
    }

    /// The first thing that the capsule, `height` tall, meets on its way from `feet` by `motion`.
    pub fn cast_capsule(&self, feet: DVec3, height: f64, motion: DVec3) -> Option<Hit> {
        self.sweep(self.axis(feet, height), self.profile.radius - SLOP * 0.5, motion)
    }

    /// Whether the capsule, `height` tall, can grow taller by `growth`.
    pub fn has_headroom(&self, feet: DVec3, height: f64, growth: f64) -> bool {
        let head = Axis::point(self.axis(feet, height).top());
        self.sweep(head, self.profile.radius - SLOP, DVec3::Y * growth).is_none()
    }

    /// The first surface on the line from `from` by `motion`.
    pub fn ray(&self, from: DVec3, motion: DVec3) -> Option<Contact> {
        self.cast_sphere(from, RAY, motion)
    }

    /// The first thing that a sphere meets on its way from `from` by `motion`.
    pub fn cast_sphere(&self, from: DVec3, radius: f64, motion: DVec3) -> Option<Contact> {
        Some(self.sweep(Axis::point(from), radius, motion)?.contact)
    }

    /// Walkable ground no more than `depth` straight under `point`.
    pub fn floor_under(&self, point: DVec3, depth: f64) -> Option<Contact> {
        self.ray(point, DVec3::NEG_Y * depth).filter(|floor| self.profile.is_walkable(floor.normal))
    }

    fn axis(&self, feet: DVec3, height: f64) -> Axis {
        self.profile.with_height(height).axis(feet)
    }

    fn sweep(&self, axis: Axis, radius: f64, motion: DVec3) -> Option<Hit> {
        self.cache.borrow_mut().nearby.sweep(self.world, axis, radius, motion)
    }

    /// What a fingertip, with its lowest point at `from`, meets on its way by `motion`.
    fn feel(&self, from: DVec3, motion: DVec3) -> Option<Contact> {
        let radius = FINGER * self.profile.size();
        self.cast_sphere(from + DVec3::Y * radius, radius, motion)
    }

    /// The nearest face within `radius` of `centre` whose normal leans no more than `most_y` from
    /// level, and whose level normal `counts`. Its normal is made level.
    fn nearest_face(
        &self,
        centre: DVec3,
        radius: f64,
        most_y: f64,
        counts: impl Fn(DVec3) -> bool,
    ) -> Option<Contact> {
        let mut nearest: Option<Contact> = None;
        self.cache.borrow_mut().nearby.for_contacts(self.world, Axis::point(centre), radius, |contact| {
            let is_nearer = |best: Contact| (contact.distance, contact.part) < (best.distance, best.part);
            if contact.normal.y.abs() <= most_y && nearest.is_none_or(is_nearer) {
                let normal = horizontal(contact.normal).normalize();
                nearest = counts(normal).then_some(Contact { normal, ..contact }).or(nearest);
            }
        });
        nearest
    }
}
