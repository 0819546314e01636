//! The pieces of geometry in one small region, as a two-level tree of four-wide bounds.

use super::{Body, PartId, Shape};
use crate::{
    geometry::{Bounds, Bounds4, Reach4, lanes},
    math::{DVec3, Vec3, Vec3A},
};
use parry3d::bounding_volume::Aabb;

/// Metres added to every reach, to cover the rounding of single-precision bounds.
pub(super) const ROUNDING: f64 = 1e-4;

#[derive(Clone, Debug)]
struct Block {
    bounds: Bounds4,
    parts: [PartId; 4],
}

/// Only ever rules pieces out, so what it holds beyond a query's need cannot change an answer.
#[derive(Clone, Debug)]
pub(super) struct Candidates {
    region: Bounds,
    revision: u64,
    /// Bounds are relative to this, which keeps single precision exact enough anywhere.
    origin: DVec3,
    blocks: Vec<Block>,
    /// The bounds of each four blocks.
    groups: Vec<Bounds4>,
    /// The block that takes single pieces, and its next free lane.
    open: (usize, usize),
}

impl Default for Candidates {
    fn default() -> Self {
        Self {
            region: Bounds::EMPTY,
            revision: 0,
            origin: DVec3::ZERO,
            blocks: Vec::new(),
            groups: Vec::new(),
            open: (0, 4),
        }
    }
}

impl Candidates {
    #[inline]
    pub fn covers(&self, needed: &Bounds, revision: u64) -> bool {
        self.revision == revision && self.region.contains(needed)
    }

    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    pub fn forget(&mut self) {
        self.region = Bounds::EMPTY;
    }

    /// Empties the list, ready for [`Self::add`] and then [`Self::finish`].
    #[inline]
    pub fn start(&mut self, region: Bounds, revision: u64) {
        self.region = region;
        self.revision = revision;
        self.origin = region.centre();
        self.blocks.clear();
        self.groups.clear();
        self.open = (0, 4);
    }

    /// Adds the pieces of `body` that may lie in the region.
    pub fn add(&mut self, body: &Body) {
        let part = |index: u32| PartId { slot: body.id.slot, index };
        let Shape::Mesh(mesh) = &body.placed else {
            return self.add_single(part(0), body.bounds());
        };
        if body.is_rotated {
            body.for_triangles_near(mesh, &{ self.region }, |index| {
                self.add_single(part(index), Bounds::of_triangle(body.corners(mesh, index)))
            });
        } else {
            let offset = body.frame.translation;
            let local = Bounds { min: self.region.min - offset, max: self.region.max - offset };
            let shift = Bounds::around(offset - self.origin, DVec3::ZERO).to_aabb();
            mesh.for_packets_in(&local.to_aabb(), |packet| {
                self.blocks.push(Block {
                    bounds: packet.bounds.shifted(shift),
                    parts: [
                        part(packet.first),
                        part(packet.first + 1),
                        part(packet.first + 2),
                        part(packet.first + 3),
                    ],
                });
            });
        }
    }

    #[inline]
    fn add_single(&mut self, part: PartId, bounds: Bounds) {
        if self.open.1 == 4 {
            self.open = (self.blocks.len(), 0);
            self.blocks.push(Block { bounds: Bounds4::EMPTY, parts: [part; 4] });
        }
        let aabb = Aabb::new(self.relative(bounds.min), self.relative(bounds.max));
        let (block, lane) = (&mut self.blocks[self.open.0], self.open.1);
        block.bounds.set(lane, aabb);
        block.parts[lane] = part;
        self.open.1 += 1;
    }

    pub fn finish(&mut self) {
        // A few blocks are quicker to test directly.
        if self.blocks.len() <= 5 {
            return;
        }
        for four in self.blocks.chunks(4) {
            let mut group = Bounds4::EMPTY;
            for (lane, block) in four.iter().enumerate() {
                group.set(lane, block.bounds.merged());
            }
            self.groups.push(group);
        }
    }

    #[inline]
    fn relative(&self, point: DVec3) -> Vec3 {
        (point - self.origin).as_vec3()
    }

    /// Appends each piece whose bounds are within `radius` of `core`.
    #[inline(always)]
    pub fn select(&self, core: &Bounds, radius: f64, found: &mut Vec<PartId>) {
        if self.blocks.is_empty() {
            return;
        }
        self.select_near(
            self.relative(core.min).into(),
            self.relative(core.max).into(),
            (radius + ROUNDING) as f32,
            found,
        );
    }

    fn select_near(&self, min: Vec3A, max: Vec3A, radius: f32, found: &mut Vec<PartId>) {
        let reach = Reach4::new(min.into(), max.into(), radius);
        let mut test = |block: &Block| {
            for lane in lanes(block.bounds.within(&reach)) {
                found.push(block.parts[lane & 3]);
            }
        };
        if self.groups.is_empty() {
            return self.blocks.iter().for_each(test);
        }
        for (group, four) in self.groups.iter().zip(self.blocks.chunks(4)) {
            for lane in lanes(group.within(&reach)) {
                test(&four[lane]);
            }
        }
    }
}
