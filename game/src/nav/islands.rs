//! Which floors lead to which, so that a hopeless search is never begun.

use super::floors::Floors;
use pathfinding::directed::bfs::bfs_reach;

/// An island is the polygons that can be walked between.
#[derive(Clone, Debug)]
pub(super) struct Islands {
    of_polygon: Vec<u32>,
    /// For each, those that one link leads to.
    onward: Vec<Vec<u32>>,
}

impl Islands {
    /// `links` are the polygons at the start and end of each.
    pub fn new(floors: &Floors, links: impl Iterator<Item = [u32; 2]>) -> Self {
        let (mut of_polygon, mut onward) = (vec![u32::MAX; floors.polygons.len()], Vec::new());
        for first in 0..of_polygon.len() as u32 {
            if of_polygon[first as usize] == u32::MAX {
                bfs_reach(first, |polygon| floors.sides(*polygon).iter().filter_map(|side| side.beyond))
                    .for_each(|polygon| of_polygon[polygon as usize] = onward.len() as u32);
                onward.push(Vec::new());
            }
        }
        for ends in links {
            let [from, to] = ends.map(|polygon| of_polygon[polygon as usize]);
            if !onward[from as usize].contains(&to) {
                onward[from as usize].push(to);
            }
        }
        Self { of_polygon, onward }
    }

    /// Whether there is a way from one polygon to another.
    pub fn lead(&self, from: u32, to: u32) -> bool {
        bfs_reach(self.of_polygon[from as usize], |island| self.onward[*island as usize].iter().copied())
            .any(|island| island == self.of_polygon[to as usize])
    }
}
