//! The collision world: bodies, where they are, and what is near a capsule.
//!
//! A body starts in a tree of things that stay put. The first time it moves it goes to a grid,
//! so that moving things never spoil a character's cache of the fixed ones.

mod body;
mod candidates;
mod faces;
mod filter;
mod grid;
mod mesh;
mod moving_candidates;
mod nearby;
mod tree;

pub use crate::geometry::{Axis, Bounds, Cuboid, Frustum, Primitive, Triangle};
pub use body::{Body, BodyId, BodyKind, Shape};
pub use filter::{Filter, Groups};
pub use mesh::Mesh;
pub use nearby::{Contact, Hit, Nearby, PartId};

use crate::math::{DPose3, DVec3};
use grid::Grid;
use slab::Slab;
use std::{
    collections::BTreeSet,
    sync::atomic::{AtomicU64, Ordering},
};
use tree::Tree;

/// A body that goes further than this between two ticks, in metres, was teleported: it has no
/// velocity and sweeps nothing aside.
pub const LONGEST_TRAVEL: f64 = 5.0;

/// The furthest that anything in a file may lie from the origin along an axis, in metres.
pub const FURTHEST: f64 = 1e6;

/// Everything that characters collide with.
#[derive(Debug)]
pub struct World {
    bodies: Slab<Body>,
    fixed: Tree,
    moving: Grid,
    /// The slots of the bodies in that grid.
    moved: BTreeSet<u32>,
    bodies_added: u32,
    sensor_count: usize,
    /// These change whenever the fixed or the moving bodies do, and differ between worlds.
    fixed_revision: u64,
    moving_revision: u64,
    tick: u64,
    tick_seconds: f64,
    longest_travel: f64,
}

impl Default for World {
    fn default() -> Self {
        static WORLDS_MADE: AtomicU64 = AtomicU64::new(1);
        let revision = WORLDS_MADE.fetch_add(1, Ordering::Relaxed) << 42;
        Self {
            bodies: Slab::new(),
            fixed: Tree::default(),
            moving: Grid::default(),
            moved: BTreeSet::new(),
            bodies_added: 0,
            sensor_count: 0,
            fixed_revision: revision,
            moving_revision: revision,
            tick: 1,
            tick_seconds: 1.0 / 60.0,
            longest_travel: 0.0,
        }
    }
}

impl World {
    /// Adds a body, which characters meet from their next tick.
    pub fn add(&mut self, mut body: Body) -> BodyId {
        self.bodies_added = self.bodies_added.wrapping_add(1);
        let id = BodyId { slot: self.bodies.vacant_key() as u32, serial: self.bodies_added };
        body.id = id;
        self.sensor_count += usize::from(body.kind() == BodyKind::Sensor);
        if body.has_moved {
            self.moving.insert(id.slot, body.swept_bounds);
            self.moved.insert(id.slot);
            self.moving_revision += 1;
        } else {
            self.fixed.insert(id.slot, body.bounds());
            self.fixed_revision += 1;
        }
        self.bodies.insert(body);
        id
    }

    /// Removes a body. Does nothing if it is already gone.
    pub fn remove(&mut self, id: BodyId) {
        if self.body(id).is_none() {
            return;
        }
        let body = self.bodies.remove(id.slot as usize);
        self.sensor_count -= usize::from(body.kind() == BodyKind::Sensor);
        if body.has_moved {
            self.moving.remove(id.slot);
            self.moved.remove(&id.slot);
            self.moving_revision += 1;
        } else {
            self.fixed.remove(id.slot);
            self.fixed_revision += 1;
        }
    }

    /// The body with this id, unless it was removed.
    #[inline]
    pub fn body(&self, id: BodyId) -> Option<&Body> {
        self.bodies.get(id.slot as usize).filter(|body| body.id == id)
    }

    /// Calls `visit` with one world-space piece of a body, named by a query in this tick.
    #[inline]
    pub(crate) fn with_part<R>(&self, part: PartId, visit: impl FnOnce(&Primitive) -> R) -> R {
        self.bodies[part.slot as usize].with_part(part.index, visit)
    }

    /// Whether a body has moved in this tick.
    pub fn is_moving(&self, id: BodyId) -> bool {
        self.body(id).is_some_and(|body| body.moved_in_tick == self.tick)
    }

    /// The unit normal of the counter-clockwise side of a mesh's triangle, named by a query in this
    /// tick; none for any other piece.
    fn face_normal(&self, part: PartId) -> Option<DVec3> {
        let body = &self.bodies[part.slot as usize];
        let Shape::Mesh(mesh) = &body.placed else { return None };
        Triangle::area_vector(body.corners(mesh, part.index)).try_normalize()
    }

    /// Every body, in a repeatable order.
    pub fn bodies(&self) -> impl Iterator<Item = &Body> {
        self.bodies.iter().map(|(_, body)| body)
    }

    /// The box round all solid bodies, leaving out props, characters and sensors.
    pub fn solid_bounds(&self) -> Bounds {
        self.bodies()
            .filter(|body| body.kind() == BodyKind::Solid)
            .fold(Bounds::EMPTY, |all, body| all.union(body.bounds()))
    }

    /// Starts a tick that comes `seconds` after the last. Call it before moving bodies: how far
    /// they move from here on gives their velocity.
    pub fn begin_tick(&mut self, seconds: f64) {
        self.tick += 1;
        self.tick_seconds = seconds;
        self.longest_travel = 0.0;
    }

    /// A count of the calls to [`Self::begin_tick`], and the seconds given in the last.
    pub fn tick(&self) -> (u64, f64) {
        (self.tick, self.tick_seconds)
    }

    /// A number that changes whenever a body is added, moved or removed.
    pub fn revision(&self) -> u64 {
        self.fixed_revision.wrapping_add(self.moving_revision)
    }

    /// A number that changes whenever a body is removed.
    pub(crate) fn removals(&self) -> u32 {
        self.bodies_added.wrapping_sub(self.bodies.len() as u32)
    }

    /// The bodies that [have moved](Body::has_moved), in a repeatable order.
    pub(crate) fn moved_bodies(&self) -> impl Iterator<Item = &Body> {
        self.moved.iter().map(|slot| &self.bodies[*slot as usize])
    }

    /// Moves a body, carrying its riders and pushing characters in its way at their next tick.
    #[inline]
    pub fn move_body(&mut self, id: BodyId, pose: DPose3) {
        let Some(body) = self.bodies.get_mut(id.slot as usize) else { return };
        if body.id != id || body.pose() == pose {
            return;
        }
        let travel = body.move_to(pose, self.tick);
        if body.kind() == BodyKind::Solid {
            self.longest_travel = self.longest_travel.max(travel);
        }
        if body.has_moved {
            self.moving.update(id.slot, body.swept_bounds);
        } else {
            body.has_moved = true;
            self.fixed.remove(id.slot);
            self.fixed_revision += 1;
            self.moving.insert(id.slot, body.swept_bounds);
            self.moved.insert(id.slot);
        }
        self.moving_revision += 1;
    }

    /// How far the part of `body` that is now at `point` moved in this tick, in metres.
    #[inline]
    pub fn travel_at(&self, body: &Body, point: DVec3) -> DVec3 {
        if body.moved_in_tick == self.tick { body.travel_at(point) } else { DVec3::ZERO }
    }

    /// The velocity of the part of a body that is now at `point`, in m/s.
    pub fn velocity_at(&self, id: BodyId, point: DVec3) -> DVec3 {
        self.body(id).map_or(DVec3::ZERO, |body| self.travel_at(body, point) / self.tick_seconds)
    }

    /// No point of any solid body moved further than this in this tick, in metres.
    #[inline]
    pub fn longest_travel(&self) -> f64 {
        self.longest_travel
    }

    /// Whether any body is a sensor.
    #[inline]
    pub fn has_sensors(&self) -> bool {
        self.sensor_count > 0
    }

    /// Calls `visit` once with each body that has ever moved and whose last move may have
    /// crossed `region`, in no particular order.
    #[inline(always)]
    pub fn for_moving_near<'a>(&'a self, region: &Bounds, mut visit: impl FnMut(&'a Body)) {
        self.moving.for_each_meeting(region, |slot| visit(&self.bodies[slot as usize]));
    }

    fn for_fixed_near<'a>(&'a self, region: &Bounds, mut visit: impl FnMut(&'a Body)) {
        for slot in self.fixed.meeting(&region.to_aabb()) {
            visit(&self.bodies[slot as usize]);
        }
    }
}
