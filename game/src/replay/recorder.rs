//! Takes down a character's ticks, a second at a time.

use super::script::{Cause, Change, Opening, Tuned, capsule_of, fingerprint};
use crate::{
    math::DPose3,
    settings::Settings,
    sim::{Call, Character, Intent, Moment},
    world::{Body, BodyId, BodyKind, World},
};
use std::collections::{BTreeMap, VecDeque};

/// The ticks on one reel.
const REEL_TICKS: usize = 60;

/// A short stretch of play. Any reel can start a recording, and the reels after it go on from there.
#[derive(Clone, Debug)]
pub struct Reel {
    pub(super) opening: Opening,
    pub(super) causes: Vec<Cause>,
    pub(super) moments: Vec<Moment>,
}

/// Records one character, and keeps the latest reels.
#[derive(Clone, Debug)]
pub struct Recorder {
    level: u32,
    /// The bodies that the level was loaded with, in order.
    loaded: Vec<BodyId>,
    /// Where each body that has moved was in the last tick.
    poses: BTreeMap<BodyId, DPose3>,
    gone: Vec<BodyId>,
    world_tick: u64,
    removals: u32,
    /// The settings of the last tick, with its size and pace.
    tuned: (Settings, [f64; 2]),
    next_adjustment: [f64; 2],
    calls: Vec<Call>,
    /// The last is still being filled.
    reels: VecDeque<Reel>,
    /// How many have been dropped from the front.
    dropped: usize,
    most_reels: usize,
}

impl Recorder {
    /// Starts with a world in which nothing has moved yet. At least the last `ticks` are kept.
    pub fn new(world: &World, settings: &Settings, character: &Character, ticks: usize) -> Self {
        let mut loaded: Vec<_> =
            world.bodies().filter(|body| body.kind() != BodyKind::Character).map(Body::id).collect();
        loaded.sort_unstable();
        let mut recorder = Self {
            level: fingerprint(world),
            loaded,
            poses: BTreeMap::new(),
            gone: Vec::new(),
            world_tick: world.tick().0,
            removals: world.removals(),
            tuned: (*settings, [1.0; 2]),
            next_adjustment: [1.0; 2],
            calls: Vec::new(),
            reels: VecDeque::new(),
            dropped: 0,
            most_reels: ticks.div_ceil(REEL_TICKS) + 1,
        };
        recorder.changes(world, character);
        recorder.begin_reel(world, character);
        recorder
    }

    /// Notes a call that is made before the next tick.
    pub fn add_call(&mut self, call: Call) {
        self.calls.push(call);
    }

    /// Notes that from the next tick its settings are [adjusted](Settings::adjusted) by these.
    pub fn adjust(&mut self, size: f64, pace: f64) {
        self.next_adjustment = [size, pace];
    }

    /// Notes the tick that `character` has just run, in `world` as it still is. `settings` are not yet adjusted.
    pub fn add_tick(&mut self, world: &World, settings: &Settings, intent: Intent, character: &Character) {
        let tuned = (*settings, self.next_adjustment);
        let cause = Cause {
            changes: self.changes(world, character),
            settings: (std::mem::replace(&mut self.tuned, tuned) != tuned).then(|| Tuned::new(&tuned)),
            calls: std::mem::take(&mut self.calls),
            intent,
        };
        let Some(reel) = self.reels.back_mut() else { return };
        reel.causes.push(cause);
        reel.moments.push(character.moment());
        if reel.causes.len() == REEL_TICKS {
            self.begin_reel(world, character);
        }
    }

    /// The reels that it still has, from the one numbered `first`, counting from 0 at the start. The
    /// last is still being filled.
    pub fn reels_from(&self, first: usize) -> impl Iterator<Item = &Reel> {
        self.reels.iter().skip(first.saturating_sub(self.dropped))
    }

    /// How many reels it has filled.
    pub fn full_reels(&self) -> usize {
        self.dropped + self.reels.len() - 1
    }

    fn begin_reel(&mut self, world: &World, character: &Character) {
        let placed = self.poses.keys().filter_map(|id| world.body(*id)).filter_map(|body| self.arrival(body));
        let opening = Opening {
            level: self.level,
            changes: self.gone.iter().copied().map(Change::Removed).chain(placed).collect(),
            settings: Tuned::new(&self.tuned),
            // A game's own move that cannot be saved leaves a recording that can only be shown.
            character: character.save().unwrap_or_default(),
        };
        self.reels.push_back(Reel { opening, causes: Vec::new(), moments: Vec::new() });
        if self.reels.len() > self.most_reels {
            self.reels.pop_front();
            self.dropped += 1;
        }
    }

    /// Brings a body from the level as it was loaded to where it is. Of the bodies that a game adds,
    /// only characters are recorded.
    fn arrival(&self, body: &Body) -> Option<Change> {
        match body.kind() {
            BodyKind::Character => {
                Some(Change::Joined(body.id(), capsule_of(body.shape())?, body.groups(), body.pose()))
            }
            _ => self.loaded.binary_search(&body.id()).ok().map(|_| Change::Moved(body.id(), body.pose())),
        }
    }

    fn changes(&mut self, world: &World, character: &Character) -> Vec<Change> {
        let (tick, seconds) = world.tick();
        let has_begun = std::mem::replace(&mut self.world_tick, tick) != tick;
        let mut changes: Vec<_> = has_begun.then_some(Change::TickBegan(seconds)).into_iter().collect();
        if std::mem::replace(&mut self.removals, world.removals()) != self.removals {
            let is_gone = |id: &BodyId| world.body(*id).is_none();
            let gone_before = self.gone.len();
            self.gone.extend(self.loaded.extract_if(.., |id| is_gone(id)));
            let moved = self.poses.extract_if(.., |id, _| is_gone(id)).map(|(id, _)| id);
            changes.extend(moved.chain(self.gone[gone_before..].iter().copied()).map(Change::Removed));
        }
        for body in world.moved_bodies().filter(|body| Some(body.id()) != character.body()) {
            let Some(arrival) = self.arrival(body) else { continue };
            changes.extend(match self.poses.insert(body.id(), body.pose()) {
                None => Some(arrival),
                Some(last) => (last != body.pose()).then_some(Change::Moved(body.id(), body.pose())),
            });
        }
        changes
    }
}
