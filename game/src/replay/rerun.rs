//! Simulates a recording again, and checks each tick against what was seen.

use super::{
    Recording,
    script::{Cause, Change, Opening, fingerprint},
};
use crate::{
    math::DVec3,
    settings::Settings,
    sim::{Character, Moment, MoveSet, Rules, SnapshotError},
    world::{Body, BodyId, World},
};
use std::collections::BTreeMap;

/// Why a recording can only be shown, and not simulated again.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Mismatch {
    /// It was made by this other version.
    #[error("it was made by version {:.40}", .0.escape_debug().to_string())]
    Version(String),
    /// The level's bodies are not as they were.
    #[error("its level is not as it was")]
    Level,
    /// It has no script, or one that cannot be read though its version is this one.
    #[error("it has no inputs that this build can read")]
    Script,
    /// Its character cannot be restored.
    #[error(transparent)]
    Character(SnapshotError),
    /// The simulation first came out differently in this tick, counted from 1.
    #[error("the simulation first differs from it in tick {0}")]
    Tick(usize),
}

/// A recording being simulated again.
#[derive(Debug)]
pub struct Rerun {
    world: World,
    /// Other characters' bodies here, by their ids in the recording.
    joined: BTreeMap<BodyId, BodyId>,
    own_moves: MoveSet,
    settings: Settings,
    rules: Rules,
    character: Character,
    ticks: std::iter::Zip<std::vec::IntoIter<Cause>, std::vec::IntoIter<Moment>>,
    ticks_done: usize,
    dt: f64,
}

impl Rerun {
    /// Gets ready for the first tick. `level` is as it is loaded, and `own_moves` are any that the
    /// game had added.
    pub fn new(recording: &Recording, level: World, own_moves: &MoveSet) -> Result<Self, Mismatch> {
        if recording.label.version != env!("CARGO_PKG_VERSION") {
            return Err(Mismatch::Version(recording.label.version.clone()));
        }
        let (mut opening, mut causes) = (None, Vec::new());
        for script in &recording.scripts {
            let (first, more): (Option<Opening>, Vec<Cause>) =
                postcard::from_bytes(script).map_err(|_| Mismatch::Script)?;
            opening = opening.or(first);
            causes.extend(more);
        }
        let opening = opening.filter(|_| causes.len() == recording.moments.len()).ok_or(Mismatch::Script)?;
        if opening.level != fingerprint(&level) {
            return Err(Mismatch::Level);
        }
        let settings = opening.settings.settings().ok_or(Mismatch::Script)?;
        let rules = settings.rules().with_moves(own_moves);
        let mut character = Character::new(&World::default(), &rules, DVec3::ZERO, 0.0);
        character.restore(&rules, &opening.character).map_err(Mismatch::Character)?;
        let mut rerun = Self {
            world: level,
            joined: BTreeMap::new(),
            own_moves: own_moves.clone(),
            settings,
            rules,
            character,
            ticks: causes.into_iter().zip(recording.moments.clone()),
            ticks_done: 0,
            dt: recording.label.hz.recip(),
        };
        opening.changes.into_iter().for_each(|change| rerun.change(change));
        Ok(rerun)
    }

    /// Runs the next tick, if there is one, and says whether there was. After a mismatch it can go
    /// on, with the world as it was recorded and the character astray.
    pub fn tick(&mut self) -> Result<bool, Mismatch> {
        let Some((cause, seen)) = self.ticks.next() else { return Ok(false) };
        self.ticks_done += 1;
        cause.changes.into_iter().for_each(|change| self.change(change));
        if let Some(tuned) = cause.settings {
            self.settings = tuned.settings().ok_or(Mismatch::Script)?;
            self.rules = self.settings.rules().with_moves(&self.own_moves);
        }
        cause.calls.into_iter().for_each(|call| call.apply(&mut self.character, &self.world, &self.rules));
        self.character.tick(&self.world, &self.rules, &cause.intent, self.dt);
        if self.character.moment() == seen { Ok(true) } else { Err(Mismatch::Tick(self.ticks_done)) }
    }

    /// The world as it was in the last tick.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The settings that applied in the last tick.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The character after the last tick.
    pub fn character(&self) -> &Character {
        &self.character
    }

    fn change(&mut self, change: Change) {
        match change {
            Change::TickBegan(seconds) => self.world.begin_tick(seconds),
            Change::Moved(id, pose) => {
                self.world.move_body(self.joined.get(&id).copied().unwrap_or(id), pose)
            }
            Change::Removed(id) => self.world.remove(self.joined.remove(&id).unwrap_or(id)),
            Change::Joined(id, [radius, height], groups, pose) => {
                self.joined
                    .insert(id, self.world.add(Body::character(radius, height, pose).with_groups(groups)));
            }
        }
    }
}
