//! A character's whole state as bytes, for rollback networking and for recordings.

use super::{Character, Rules, chooser::SavedMoves, motion::Motion};
use crate::{math::DVec3, plain, world::BodyId};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// All but the caches, which only ever rule things out.
#[derive(Serialize, Deserialize)]
struct Snapshot<'a> {
    motion: Cow<'a, Motion>,
    moves: SavedMoves,
    #[serde(with = "plain::vector")]
    impulse: DVec3,
    is_frozen: bool,
    is_crushed: bool,
    sensors: Cow<'a, [BodyId]>,
    groups: crate::world::Groups,
}

/// Why a character could not be saved or restored.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SnapshotError {
    /// The bytes are not a character that this version saved.
    #[error("the saved character is damaged, or from another version")]
    Damaged,
    /// It was in the middle of a move that the rules do not have.
    #[error("the character was in the move `{0}`, which these rules lack")]
    UnknownMove(&'static str),
    /// The state of this move could not be written or read.
    #[error("the state of the move `{0}` cannot be saved or read")]
    BadState(&'static str),
}

impl Character {
    /// Its whole state, in the middle of any move. The bytes are for this version of the library and
    /// a world whose bodies were added in the same order; they are not a format to keep.
    pub fn save(&self) -> Result<Vec<u8>, SnapshotError> {
        let snapshot = Snapshot {
            motion: Cow::Borrowed(&self.motion),
            moves: self.chooser.save()?,
            impulse: self.impulse,
            is_frozen: self.is_frozen,
            is_crushed: self.is_crushed,
            sensors: Cow::Borrowed(&self.sensors.inside),
            groups: self.groups(),
        };
        postcard::to_stdvec(&snapshot).map_err(|_| SnapshotError::Damaged)
    }

    /// Takes on a state from [`Self::save`], and then goes on bit for bit as that character would
    /// have. It keeps its own body in the world. On an error it is unchanged.
    pub fn restore(&mut self, rules: &Rules, bytes: &[u8]) -> Result<(), SnapshotError> {
        let saved: Snapshot = postcard::from_bytes(bytes).map_err(|_| SnapshotError::Damaged)?;
        self.chooser = saved.moves.restore(&rules.moves)?;
        self.motion = saved.motion.into_owned();
        (self.impulse, self.is_frozen, self.is_crushed) = (saved.impulse, saved.is_frozen, saved.is_crushed);
        self.sensors.inside = saved.sensors.into_owned();
        self.sightings = Default::default();
        self.set_groups(saved.groups);
        Ok(())
    }
}
