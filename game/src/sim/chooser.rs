//! Chooses one character's move in each tick, and keeps what came of the others.

use super::{Actor, Event, Flow, Gesture, MoveSet, Refusal, SnapshotError, memory::Stamp, moveset::Slot};
use crate::plain;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default)]
struct Record {
    name: &'static str,
    slot: Slot,
    ended: Stamp,
    refused: Option<(Stamp, Refusal)>,
}

#[derive(Clone, Copy, Debug)]
struct Running {
    index: usize,
    started: Stamp,
    is_interruptible: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Chooser {
    /// One for each move of the set with this revision.
    records: Vec<Record>,
    revision: u64,
    running: Option<Running>,
    must_stop: bool,
    /// The move that ran in the last tick, and when it began.
    pub last: (&'static str, Stamp),
}

/// A [`Chooser`] by the names of its moves, without the refusals.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedMoves {
    ended: Vec<(String, Stamp)>,
    #[serde(with = "plain::name")]
    last_name: plain::Name,
    started: Stamp,
    /// If the last move is still running: whether it is interruptible, and its state.
    running: Option<(bool, Vec<u8>)>,
    must_stop: bool,
}

impl SavedMoves {
    pub fn restore(self, set: &MoveSet) -> Result<Chooser, SnapshotError> {
        let ended = |name| {
            self.ended.iter().find(|(saved, _)| saved == name).map(|(_, ended)| *ended).unwrap_or_default()
        };
        let mut records: Vec<_> =
            set.names().map(|name| Record { name, ended: ended(name), ..Record::default() }).collect();
        let mut running = None;
        if let Some((is_interruptible, state)) = self.running {
            let index = set
                .names()
                .position(|name| name == self.last_name)
                .ok_or(SnapshotError::UnknownMove(self.last_name))?;
            records[index].slot =
                set.moves[index].1.restore(&state).ok_or(SnapshotError::BadState(self.last_name))?;
            running = Some(Running { index, started: self.started, is_interruptible });
        }
        Ok(Chooser {
            records,
            revision: set.revision,
            running,
            must_stop: self.must_stop,
            last: (self.last_name, self.started),
        })
    }
}

impl Chooser {
    pub fn save(&self) -> Result<SavedMoves, SnapshotError> {
        let state =
            |running: Running| Some((running.is_interruptible, self.records[running.index].slot.save()?));
        let have_ended = self.records.iter().filter(|record| record.ended != Stamp::default());
        Ok(SavedMoves {
            ended: have_ended.map(|record| (record.name.to_owned(), record.ended)).collect(),
            last_name: self.last.0,
            started: self.last.1,
            running: self
                .running
                .map(|running| state(running).ok_or(SnapshotError::BadState(self.last.0)))
                .transpose()?,
            must_stop: self.must_stop,
        })
    }

    /// Ends the running move at the start of the next tick.
    pub fn stop(&mut self) {
        self.must_stop = true;
    }

    /// Each move's latest refusal since it last started.
    pub fn refusals(&self) -> impl Iterator<Item = (&'static str, Stamp, Refusal)> {
        self.records.iter().filter_map(|record| record.refused.map(|(when, why)| (record.name, when, why)))
    }

    /// Chooses this tick's move and runs it.
    #[inline]
    pub fn tick(&mut self, set: &MoveSet, actor: &mut Actor) {
        if self.revision != set.revision {
            self.adopt(set, actor);
        }
        if std::mem::take(&mut self.must_stop) {
            self.end(actor);
        }
        self.offer(set, actor);
        let Some(running) = &mut self.running else { return };
        let record = &mut self.records[running.index];
        (self.last, actor.started) = ((record.name, running.started), running.started);
        actor.show(Gesture::new(record.name, 0.0));
        let flow;
        (flow, running.is_interruptible) = set.moves[running.index].1.tick(&mut record.slot, actor);
        if let Some(refusal) = actor.refusal {
            record.refused = Some((actor.motion.memory.now, refusal));
        }
        if flow == Flow::Done {
            if !running.is_interruptible {
                let (seconds, dt) = (actor.tuning.traversal.chain_time, actor.dt);
                actor.now.motion.memory.presses.renew(seconds, dt);
            }
            self.end(actor);
        }
    }

    #[inline]
    fn offer(&mut self, set: &MoveSet, actor: &mut Actor) {
        let now = actor.motion.memory.now;
        let offered = match self.running {
            None => set.moves.len(),
            Some(running) if running.is_interruptible => running.index,
            Some(_) => 0,
        };
        for (index, ((name, candidate), record)) in
            set.moves[..offered].iter().zip(&mut self.records).enumerate()
        {
            actor.now.offered_ended = record.ended;
            if candidate.try_start(&actor.now, &mut record.slot) {
                record.refused = None;
                self.end(actor);
                self.running = Some(Running { index, started: now, is_interruptible: true });
                return actor.emit(Event::MoveStarted(name));
            }
            if record.slot.refusal.is_some() {
                record.refused = record.slot.refusal.take().map(|refusal| (now, refusal));
            }
        }
    }

    fn end(&mut self, actor: &mut Actor) {
        if let Some(running) = self.running.take() {
            let record = &mut self.records[running.index];
            record.ended = actor.motion.memory.now;
            actor.emit(Event::MoveEnded(record.name));
        }
    }

    /// Carries the records over to another set by name, so that retuning does not end a move.
    #[cold]
    fn adopt(&mut self, set: &MoveSet, actor: &mut Actor) {
        let index = set.names().position(|name| name == self.last.0);
        match self.running.as_mut().zip(index) {
            Some((running, index)) => running.index = index,
            None => self.end(actor),
        }
        let mut old = std::mem::take(&mut self.records);
        let mut record_of = |name| {
            let kept = old.iter_mut().find(|record| record.name == name).map(std::mem::take);
            Record { name, ..kept.unwrap_or_default() }
        };
        (self.records, self.revision) = (set.names().map(&mut record_of).collect(), set.revision);
    }
}
