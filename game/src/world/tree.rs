//! Finds fixed bodies by place.

use crate::geometry::Bounds;
use parry3d::{
    bounding_volume::Aabb,
    partitioning::{Bvh, BvhBuildStrategy},
};

/// A tree that is edited in place, and built afresh once it has had as many edits as leaves:
/// insertion makes it poorer and removal leaves dead nodes behind.
#[derive(Debug, Default)]
pub(super) struct Tree {
    bvh: Bvh,
    edits_left: usize,
}

impl Tree {
    pub fn insert(&mut self, slot: u32, bounds: Bounds) {
        self.bvh.insert(bounds.to_aabb(), slot);
        self.count_edit();
    }

    pub fn remove(&mut self, slot: u32) {
        self.bvh.remove(slot);
        self.count_edit();
    }

    pub fn meeting<'a>(&'a self, region: &'a Aabb) -> impl Iterator<Item = u32> + 'a {
        self.bvh.intersect_aabb(region)
    }

    fn count_edit(&mut self) {
        self.edits_left = self.edits_left.saturating_sub(1);
        if self.edits_left > 0 {
            return;
        }
        let leaves: Vec<_> = (self.bvh.leaves(|_| true))
            .filter_map(|slot| Some((slot as usize, self.bvh.leaf_node(slot)?.aabb())))
            .collect();
        self.edits_left = leaves.len();
        // Parry takes the ids of one or two leaves to be 0 and 1.
        if leaves.len() >= 3 {
            self.bvh = Bvh::from_iter(BvhBuildStrategy::Binned, leaves);
        }
    }
}
