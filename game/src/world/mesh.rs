//! A triangle surface, stored as packets of four neighbours under a tree.
//!
//! A packet's bounds are laid out for the four-wide test, so a character's cache takes them
//! over with one copy.

use crate::{
    geometry::{Bounds, Bounds4, Triangle},
    math::{DVec3, Vec3},
};
use parry3d::{
    bounding_volume::{Aabb, BoundingVolume},
    partitioning::{Bvh, BvhBuildStrategy},
};

/// A packet closes early rather than grow past this multiple of its members' summed box areas.
const LOOSEST_PACKET: f32 = 1.5;
/// Parry chooses splits by volume, which flat floors lack; this many metres gives them some.
const LEAF_THICKNESS: f32 = 0.02;

#[derive(Debug)]
pub(super) struct Packet {
    pub bounds: Bounds4,
    /// Index of the triangle in lane 0; the other lanes follow on.
    pub first: u32,
}

/// A two-sided triangle surface.
#[derive(Debug)]
pub struct Mesh {
    triangles: Vec<[Vec3; 3]>,
    packets: Vec<Packet>,
    tree: Bvh,
    bounds: Aabb,
}

impl Mesh {
    /// Builds a mesh from corners in metres, leaving out triangles with no area. Returns none if
    /// that leaves nothing.
    pub fn new(triangles: impl IntoIterator<Item = [Vec3; 3]>) -> Option<Self> {
        let unordered: Vec<_> =
            triangles.into_iter().filter(|corners| Triangle::has_area(corners.map(DVec3::from))).collect();
        if unordered.is_empty() {
            return None;
        }
        let order = build_tree(unordered.iter().map(aabb_of));
        let triangles: Vec<_> = order.leaves(|_| true).map(|leaf| unordered[leaf as usize]).collect();
        drop((order, unordered));
        let packets = pack(&triangles);
        let tree = build_tree(packets.iter().map(|packet| packet.bounds.merged()));
        let bounds = packets.iter().map(|packet| packet.bounds.merged()).reduce(|a, b| a.merged(&b))?;
        Some(Self { triangles, packets, tree, bounds })
    }

    /// Its triangles, in no particular order but each with its winding.
    pub fn triangles(&self) -> &[[Vec3; 3]] {
        &self.triangles
    }

    pub(super) fn bounds(&self) -> Bounds {
        let aabb = self.bounds;
        Bounds { min: aabb.mins.into(), max: aabb.maxs.into() }
    }

    #[inline]
    pub(super) fn corners(&self, index: u32) -> [Vec3; 3] {
        self.triangles[index as usize]
    }

    #[inline]
    pub(super) fn for_packets_in(&self, region: &Aabb, mut visit: impl FnMut(&Packet)) {
        for leaf in self.tree.intersect_aabb(region) {
            visit(&self.packets[leaf as usize]);
        }
    }
}

fn aabb_of([a, b, c]: &[Vec3; 3]) -> Aabb {
    Aabb::new(a.min(*b).min(*c), a.max(*b).max(*c))
}

fn build_tree(leaves: impl Iterator<Item = Aabb>) -> Bvh {
    Bvh::from_iter(BvhBuildStrategy::Binned, leaves.map(|leaf| leaf.loosened(LEAF_THICKNESS)).enumerate())
}

/// Cuts triangles that are in tree order into runs of up to four close neighbours.
fn pack(triangles: &[[Vec3; 3]]) -> Vec<Packet> {
    let mut packets: Vec<Packet> = Vec::with_capacity(triangles.len() / 3);
    let mut summed_area = 0.0;
    for (index, aabb) in (0..).zip(triangles.iter().map(aabb_of)) {
        summed_area += aabb.half_area();
        let open = packets.last_mut().filter(|packet| {
            index - packet.first < 4
                && packet.bounds.merged().merged(&aabb).half_area() <= summed_area * LOOSEST_PACKET
        });
        if let Some(packet) = open {
            packet.bounds.set((index - packet.first) as usize, aabb);
        } else {
            let mut bounds = Bounds4::EMPTY;
            bounds.set(0, aabb);
            packets.push(Packet { bounds, first: index });
            summed_area = aabb.half_area();
        }
    }
    packets
}
