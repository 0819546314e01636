//! Contact and sweep queries, answered from a cache of the geometry round the last one.
//!
//! Ties are broken by [`PartId`], so a cold cache gives the same bits as a warm one.

use super::{
    Body, BodyId, BodyKind, Filter, Groups, World, candidates::Candidates,
    moving_candidates::MovingCandidates,
};
use crate::{
    geometry::{Axis, Bounds, Closest},
    math::DVec3,
};
use std::ops::RangeInclusive;

/// In metres: too thick to slip through a seam.
const RAY_RADIUS: f64 = 1e-3;
/// Metres of fixed geometry kept round a query, so that the tree is walked only now and then.
const FIXED_MARGIN: RangeInclusive<f64> = 0.35..=2.0;
/// The margin shrinks or grows until the cache holds about this many blocks of four pieces.
const FIXED_BLOCKS: RangeInclusive<usize> = 2..=24;
/// A cache of more blocks than this holds a dense mesh.
const DENSE_BLOCKS: usize = 10;
/// Where pieces are few, a longer first try, by this many metres, costs less than a second one.
const SPARSE_STRETCH: f64 = 0.1;
/// Moving bodies are gathered every tick; this is enough for one tick's queries to share them.
const MOVING_MARGIN: f64 = 0.2;

/// One convex piece of a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PartId {
    pub(super) slot: u32,
    pub(super) index: u32,
}

/// Where a capsule and a piece of a body are nearest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// Metres from the surface to the capsule's axis.
    pub distance: f64,
    /// Unit direction out of the surface, towards the capsule.
    pub normal: DVec3,
    /// The point on the surface.
    pub point: DVec3,
    /// The body.
    pub body: BodyId,
    /// What that body is.
    pub kind: BodyKind,
    /// The piece of it.
    pub part: PartId,
}

/// The first thing in the way of a sweep.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The share of the motion, from 0 to 1, that is free.
    pub share: f64,
    /// The contact at the end of it.
    pub contact: Contact,
}

#[derive(Clone, Copy)]
struct Sweep {
    axis: Axis,
    radius: f64,
    motion: DVec3,
}

/// One asker's view of a [`World`]. Keep it between ticks; it renews itself when it must.
#[derive(Clone, Debug)]
pub struct Nearby {
    filter: Filter,
    fixed: Candidates,
    moving: MovingCandidates,
    selected: Vec<PartId>,
    margin: f64,
}

impl Nearby {
    /// A view of the bodies that `filter` sees.
    pub fn new(filter: Filter) -> Self {
        Self {
            filter,
            fixed: Candidates::default(),
            moving: MovingCandidates::default(),
            selected: Vec::new(),
            margin: 0.8,
        }
    }

    /// Which bodies it sees.
    pub fn filter(&self) -> Filter {
        self.filter
    }

    /// Sets the asker's collision groups, and a body to leave out. Returns whether that is a change.
    pub fn set_identity(&mut self, groups: Groups, except: Option<BodyId>) -> bool {
        let is_change = (groups, except) != (self.filter.groups, self.filter.except);
        if is_change {
            (self.filter.groups, self.filter.except) = (groups, except);
            self.fixed.forget();
            self.moving.forget();
        }
        is_change
    }

    /// Calls `visit` for each piece within `radius` metres of `axis`, in no particular order.
    #[inline]
    pub fn for_contacts(&mut self, world: &World, axis: Axis, radius: f64, mut visit: impl FnMut(Contact)) {
        self.select(world, &axis.bounds(), radius);
        for &part in &self.selected {
            let body = &world.bodies[part.slot as usize];
            if let Some(closest) = body.with_part(part.index, |piece| piece.within(axis, radius)) {
                visit(Contact::new(closest, body, part));
            }
        }
    }

    /// Whether anything is within `radius` metres of `axis`.
    pub fn overlaps(&mut self, world: &World, axis: Axis, radius: f64) -> bool {
        self.select(world, &axis.bounds(), radius);
        self.selected.iter().any(|part| world.with_part(*part, |piece| piece.within(axis, radius)).is_some())
    }

    /// The first hit of a capsule that moves by `motion`. What it starts inside counts only if
    /// it moves deeper.
    #[inline]
    pub fn sweep(&mut self, world: &World, axis: Axis, radius: f64, motion: DVec3) -> Option<Hit> {
        self.sweep_where(world, axis, radius, motion, |_, _| true)
    }

    /// The cosine between `motion` and the outside of the first triangle that a ray along it meets, among the
    /// bodies that `count`: above zero for the back of a face. Zero if it meets none, or another shape first.
    pub(crate) fn facing_along(
        &mut self,
        world: &World,
        from: DVec3,
        motion: DVec3,
        counts: impl Fn(&Body) -> bool,
    ) -> f64 {
        let hit = self.sweep_where(world, Axis::point(from), RAY_RADIUS, motion, |body, _| counts(body));
        hit.and_then(|hit| world.face_normal(hit.contact.part))
            .map_or(0.0, |normal| normal.dot(motion.normalize_or_zero()))
    }

    /// [`Self::sweep`] against only the pieces that `counts`.
    #[inline(always)]
    pub fn sweep_where(
        &mut self,
        world: &World,
        axis: Axis,
        radius: f64,
        motion: DVec3,
        counts: impl Fn(&Body, PartId) -> bool,
    ) -> Option<Hit> {
        self.sweep_share(world, Sweep { axis, radius, motion }, 1.0, counts)
    }

    /// [`Self::sweep`] that gives the same answer, but sooner if the hit comes within about
    /// `expected` metres, by trying short stretches first.
    pub fn sweep_to_near_hit(
        &mut self,
        world: &World,
        axis: Axis,
        radius: f64,
        motion: DVec3,
        expected: f64,
    ) -> Option<Hit> {
        let first_stretch =
            if self.fixed.block_count() > DENSE_BLOCKS { expected } else { expected + SPARSE_STRETCH };
        let mut limit = (first_stretch.max(1e-3) * motion.length_recip()).min(1.0);
        loop {
            let hit = self.sweep_share(world, Sweep { axis, radius, motion }, limit, |_, _| true);
            if hit.is_some() || limit >= 1.0 {
                return hit;
            }
            limit = (limit * 6.0).min(1.0);
        }
    }

    /// The first hit within the share `limit` of the motion.
    #[inline(always)]
    fn sweep_share(
        &mut self,
        world: &World,
        Sweep { axis, radius, motion }: Sweep,
        limit: f64,
        counts: impl Fn(&Body, PartId) -> bool,
    ) -> Option<Hit> {
        let path = Bounds {
            min: axis.bottom + motion.min(DVec3::ZERO) * limit,
            max: axis.top() + motion.max(DVec3::ZERO) * limit,
        };
        self.select(world, &path, radius);
        let mut first: Option<Hit> = None;
        for &part in &self.selected {
            let body = &world.bodies[part.slot as usize];
            if !counts(body, part) {
                continue;
            }
            let limit = first.as_ref().map_or(limit, |hit| hit.share);
            let touch = body.with_part(part.index, |piece| piece.sweep(axis, radius, motion, limit));
            if let Some((share, closest)) = touch
                && first.as_ref().is_none_or(|hit| share < hit.share || part < hit.contact.part)
            {
                first = Some(Hit { share, contact: Contact::new(closest, body, part) });
            }
        }
        first
    }

    /// A number that stays the same for as long as the contacts of this capsule must, or none if
    /// a moving body is close to it.
    #[inline(always)]
    pub fn stillness(&mut self, world: &World, axis: Axis, radius: f64) -> Option<u64> {
        let needed = axis.bounds().grown(radius);
        self.cover_moving(world, &needed);
        self.moving.is_empty().then_some(world.fixed_revision)
    }

    // Inlined so that the bounds stay in registers: passing them through memory stalls the loads.
    #[inline(always)]
    fn select(&mut self, world: &World, core: &Bounds, radius: f64) {
        let needed = core.grown(radius);
        if !self.fixed.covers(&needed, world.fixed_revision) {
            self.gather_fixed(world, needed);
        }
        self.cover_moving(world, &needed);
        self.selected.clear();
        self.fixed.select(core, radius, &mut self.selected);
        self.moving.select(world, core, radius, &mut self.selected);
    }

    #[cold]
    fn gather_fixed(&mut self, world: &World, needed: Bounds) {
        let margin = DVec3::new(1.0, 0.5, 1.0) * self.margin;
        let region = Bounds { min: needed.min - margin, max: needed.max + margin };
        self.fixed.start(region, world.fixed_revision);
        world.for_fixed_near(&region, |body| {
            if self.filter.sees(body) {
                self.fixed.add(body);
            }
        });
        self.fixed.finish();
        let change = match self.fixed.block_count() {
            blocks if blocks > *FIXED_BLOCKS.end() => 0.7,
            blocks if blocks < *FIXED_BLOCKS.start() => 1.4,
            _ => 1.0,
        };
        self.margin = (self.margin * change).clamp(*FIXED_MARGIN.start(), *FIXED_MARGIN.end());
    }

    #[inline(always)]
    fn cover_moving(&mut self, world: &World, needed: &Bounds) {
        let nothing_moves = world.moving.is_empty() && self.moving.is_empty();
        if !nothing_moves && !self.moving.covers(needed, world.moving_revision) {
            self.moving.gather(world, &self.filter, needed.grown(MOVING_MARGIN));
        }
    }
}

impl Contact {
    #[inline]
    fn new(closest: Closest, body: &Body, part: PartId) -> Self {
        Self {
            distance: closest.distance,
            normal: closest.normal,
            point: closest.point,
            body: body.id,
            kind: body.kind(),
            part,
        }
    }
}
