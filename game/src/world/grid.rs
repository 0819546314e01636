//! Finds moving bodies by place, at a cost that grows only with the number in the same columns.
//!
//! The grid is flat and wraps round, so it covers any level in fixed memory; far-apart bodies
//! that share a cell are told apart by their bounds.

use crate::geometry::Bounds;
use slab::Slab;

const CELL_METRES: f64 = 4.0;
const CELLS_ACROSS: i64 = 128;
const END: u32 = u32::MAX;

/// A rectangle of cells, before wrapping.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Cells {
    first: [i64; 2],
    last: [i64; 2],
}

impl Cells {
    #[inline]
    fn under(bounds: &Bounds) -> Self {
        // Casting rounds towards zero, which only makes the cells beside the origin wider.
        let cell = |metres: f64| i64::from((metres * (1.0 / CELL_METRES)) as i32);
        Self {
            first: [cell(bounds.min.x), cell(bounds.min.z)],
            last: [cell(bounds.max.x), cell(bounds.max.z)],
        }
    }

    /// Visits each wrapped cell once, even when the rectangle is wider than the grid.
    #[inline(always)]
    fn for_each(self, mut visit: impl FnMut(usize)) {
        let span = |axis: usize| self.first[axis]..(self.last[axis] + 1).min(self.first[axis] + CELLS_ACROSS);
        for x in span(0) {
            for z in span(1) {
                visit(wrapped(x, z));
            }
        }
    }
}

#[inline]
fn wrapped(x: i64, z: i64) -> usize {
    (x.rem_euclid(CELLS_ACROSS) * CELLS_ACROSS + z.rem_euclid(CELLS_ACROSS)) as usize
}

#[derive(Clone, Copy, Debug)]
struct Link {
    slot: u32,
    next: u32,
}

/// Each cell is a list threaded through one pool, so a body that changes cell allocates nothing.
#[derive(Debug, Default)]
pub(super) struct Grid {
    heads: Vec<u32>,
    links: Slab<Link>,
    /// By body slot.
    members: Vec<(Bounds, Cells)>,
}

impl Grid {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.links.is_empty()
    }

    pub fn insert(&mut self, slot: u32, bounds: Bounds) {
        let member = (bounds, Cells::under(&bounds));
        self.heads.resize((CELLS_ACROSS * CELLS_ACROSS) as usize, END);
        if self.members.len() <= slot as usize {
            self.members.resize(slot as usize + 1, member);
        }
        self.members[slot as usize] = member;
        member.1.for_each(|cell| {
            self.heads[cell] = self.links.insert(Link { slot, next: self.heads[cell] }) as u32;
        });
    }

    pub fn remove(&mut self, slot: u32) {
        self.members[slot as usize].1.for_each(|cell| {
            let (mut before, mut link) = (END, self.heads[cell]);
            while self.links[link as usize].slot != slot {
                (before, link) = (link, self.links[link as usize].next);
            }
            let next = self.links.remove(link as usize).next;
            match before {
                END => self.heads[cell] = next,
                _ => self.links[before as usize].next = next,
            }
        });
    }

    #[inline]
    pub fn update(&mut self, slot: u32, bounds: Bounds) {
        let member = &mut self.members[slot as usize];
        if member.1 == Cells::under(&bounds) {
            member.0 = bounds;
        } else {
            self.remove(slot);
            self.insert(slot, bounds);
        }
    }

    #[inline(always)]
    pub fn for_each_meeting(&self, region: &Bounds, mut visit: impl FnMut(u32)) {
        if self.is_empty() {
            return;
        }
        let asked = Cells::under(region);
        asked.for_each(|cell| {
            let mut link = self.heads[cell];
            while link != END {
                let Link { slot, next } = self.links[link as usize];
                let (bounds, cells) = &self.members[slot as usize];
                // A body in several of these cells is reported from the first that both share.
                let shared = |axis: usize| cells.first[axis].max(asked.first[axis]);
                if bounds.meets(region) && wrapped(shared(0), shared(1)) == cell {
                    visit(slot);
                }
                link = next;
            }
        });
    }
}
