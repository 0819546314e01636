//! How a kind of character moves.

use super::{Move, MoveSet, Tuning};
use crate::mover::Profile;

/// How a kind of character moves. One value serves any number of them.
#[derive(Clone, Debug)]
pub struct Rules {
    pub(super) tuning: Tuning,
    pub(super) profile: Profile,
    pub(super) moves: MoveSet,
}

impl Rules {
    /// Rules with these moves.
    pub fn new(tuning: Tuning, moves: MoveSet) -> Self {
        Self { tuning, profile: tuning.profile(), moves }
    }

    /// Adds a move that is offered before all others, or in place of the one with its name.
    pub fn with_move(self, first: impl Move) -> Self {
        self.with_moves(&MoveSet::default().with(first))
    }

    /// [`Self::with_move`] for each of several, which keep their order.
    pub fn with_moves(self, first: &MoveSet) -> Self {
        Self { moves: self.moves.below(first), ..self }
    }

    /// The settings that every move shares.
    pub fn tuning(&self) -> &Tuning {
        &self.tuning
    }

    /// The standing capsule's size and what it can walk on.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// The moves, in order of priority.
    pub fn moves(&self) -> &MoveSet {
        &self.moves
    }
}
