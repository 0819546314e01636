//! The moving bodies in one small region. They are gathered afresh in every tick and are mostly a
//! few convex shapes, for which a plain list is quicker than building a tree.

use super::{
    Body, Filter, PartId, Shape, World,
    candidates::{Candidates, ROUNDING},
};
use crate::geometry::Bounds;

#[derive(Clone, Debug)]
pub(super) struct MovingCandidates {
    region: Bounds,
    revision: u64,
    convex: Vec<PartId>,
    /// Out of date unless `has_meshes`.
    meshes: Candidates,
    has_meshes: bool,
}

impl Default for MovingCandidates {
    fn default() -> Self {
        Self {
            region: Bounds::EMPTY,
            revision: 0,
            convex: Vec::new(),
            meshes: Candidates::default(),
            has_meshes: false,
        }
    }
}

impl MovingCandidates {
    #[inline]
    pub fn covers(&self, needed: &Bounds, revision: u64) -> bool {
        self.revision == revision && self.region.contains(needed)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.convex.is_empty() && !self.has_meshes
    }

    pub fn forget(&mut self) {
        self.region = Bounds::EMPTY;
    }

    #[inline(always)]
    pub fn gather(&mut self, world: &World, filter: &Filter, region: Bounds) {
        (self.region, self.revision, self.has_meshes) = (region, world.moving_revision, false);
        self.convex.clear();
        world.for_moving_near(&region, |body| match body.placed {
            _ if !filter.sees(body) => {}
            Shape::Convex(_) => self.convex.push(PartId { slot: body.id.slot, index: 0 }),
            Shape::Mesh(_) => self.add_mesh(body),
        });
        if self.has_meshes {
            self.meshes.finish();
        }
    }

    #[inline(never)]
    fn add_mesh(&mut self, body: &Body) {
        if !std::mem::replace(&mut self.has_meshes, true) {
            self.meshes.start(self.region, self.revision);
        }
        self.meshes.add(body);
    }

    /// Appends each piece whose bounds are within `radius` of `core`.
    #[inline(always)]
    pub fn select(&self, world: &World, core: &Bounds, radius: f64, found: &mut Vec<PartId>) {
        for part in &self.convex {
            if world.bodies[part.slot as usize].bounds().is_within(core, radius + ROUNDING) {
                found.push(*part);
            }
        }
        if self.has_meshes {
            self.meshes.select(core, radius, found);
        }
    }
}
