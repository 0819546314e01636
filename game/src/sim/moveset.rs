//! The [`Move`] trait, and the list of moves that a kind of character has.

use super::{Actor, Refusal, Situation};
use serde::{Serialize, de::DeserializeOwned};
use std::{
    any::Any,
    fmt::Debug,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

/// Whether a move goes on after this tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// It has more to do.
    Continue,
    /// It is over.
    Done,
}

impl Flow {
    /// [`Flow::Done`] if `finished`.
    #[inline]
    pub fn done_if(finished: bool) -> Self {
        if finished { Self::Done } else { Self::Continue }
    }
}

/// One way of moving. The value is its tuning, and is shared between characters.
pub trait Move: Debug + Send + Sync + 'static {
    /// Its name in traces, events and the debug overlay.
    const NAME: &'static str;
    /// What it remembers while it runs. For vectors and names in it, see [`plain`](crate::plain).
    type State: Clone + Debug + Send + Sync + Serialize + DeserializeOwned + 'static;

    /// Starts the move, or says why not. Check buttons and speed before any probe.
    fn try_start(&self, now: &Situation) -> Result<Self::State, Refusal>;

    /// Moves the character for one tick.
    fn tick(&self, state: &mut Self::State, actor: &mut Actor) -> Flow;

    /// Whether a move listed before this one may take over now. If a move ends while this is
    /// false, the presses of its last moments carry over to the next.
    fn interruptible(&self, _state: &Self::State) -> bool {
        true
    }

    /// Whether it is switched on. A move that is not stays out of any [`MoveSet`].
    fn is_enabled(&self) -> bool {
        true
    }
}

pub(super) trait AnyState: Any + Debug + Send + Sync {
    fn boxed_clone(&self) -> Box<dyn AnyState>;
    fn save(&self) -> Option<Vec<u8>>;
}

impl<T: Any + Clone + Debug + Send + Sync + Serialize> AnyState for T {
    fn save(&self) -> Option<Vec<u8>> {
        postcard::to_stdvec(self).ok()
    }
    fn boxed_clone(&self) -> Box<dyn AnyState> {
        Box::new(self.clone())
    }
}

/// One character's state and last refusal for one move. The box is made when the move first starts
/// and is then reused.
#[derive(Debug, Default)]
pub(super) struct Slot {
    state: Option<Box<dyn AnyState>>,
    /// Set by a refusal that is worth reporting, for whoever offered the move to take.
    pub refusal: Option<Refusal>,
}

impl Clone for Slot {
    fn clone(&self) -> Self {
        Self { state: self.state.as_deref().map(AnyState::boxed_clone), refusal: self.refusal }
    }
}

impl Slot {
    pub fn save(&self) -> Option<Vec<u8>> {
        self.state.as_deref()?.save()
    }

    #[inline]
    fn state<T: Any>(&mut self) -> Option<&mut T> {
        (self.state.as_deref_mut()? as &mut dyn Any).downcast_mut()
    }
}

/// [`Move`] without its types. State of another type means that the set was swapped under a
/// running move, which then simply ends.
pub(super) trait AnyMove: Debug + Send + Sync {
    fn try_start(&self, now: &Situation, slot: &mut Slot) -> bool;
    /// Also says whether it is interruptible after this tick.
    fn tick(&self, slot: &mut Slot, actor: &mut Actor) -> (Flow, bool);
    fn restore(&self, bytes: &[u8]) -> Option<Slot>;
}

impl<M: Move> AnyMove for M {
    fn try_start(&self, now: &Situation, slot: &mut Slot) -> bool {
        match Move::try_start(self, now) {
            Err(Refusal::NotAsked) => return false,
            Err(refusal) => {
                slot.refusal = Some(refusal);
                return false;
            }
            Ok(state) => match slot.state() {
                Some(place) => *place = state,
                None => slot.state = Some(Box::new(state)),
            },
        }
        true
    }

    fn tick(&self, slot: &mut Slot, actor: &mut Actor) -> (Flow, bool) {
        let Some(state) = slot.state() else { return (Flow::Done, true) };
        (Move::tick(self, state, actor), self.interruptible(state))
    }

    fn restore(&self, bytes: &[u8]) -> Option<Slot> {
        Some(Slot { state: Some(Box::new(postcard::from_bytes::<M::State>(bytes).ok()?)), refusal: None })
    }
}

/// Moves in order of priority. Each tick those before the running one are offered, and all of them
/// once it is done. The last should never refuse.
#[derive(Clone, Debug, Default)]
pub struct MoveSet {
    pub(super) moves: Vec<(&'static str, Arc<dyn AnyMove>)>,
    /// The names of those that were added switched off.
    switched_off: Vec<&'static str>,
    /// Differs between sets whose lists may differ.
    pub(super) revision: u64,
}

impl MoveSet {
    /// Adds a move below those already listed, or in place of the one with its name. One that is
    /// switched off only removes its namesake.
    pub fn with<M: Move>(mut self, next: M) -> Self {
        self.switched_off.retain(|name| *name != M::NAME);
        if next.is_enabled() {
            self.put(self.moves.len(), M::NAME, Arc::new(next));
        } else {
            self.moves.retain(|(name, _)| *name != M::NAME);
            self.switched_off.push(M::NAME);
        }
        self.revised()
    }

    /// Adds the moves of `first` above all of these, except that each takes the place of any with
    /// its name, or removes it if it was added switched off.
    pub fn below(mut self, first: &Self) -> Self {
        self.moves.retain(|(name, _)| !first.switched_off.contains(name));
        self.switched_off.retain(|name| !first.has(name) && !first.switched_off.contains(name));
        self.switched_off.extend(&first.switched_off);
        for (name, next) in first.moves.iter().rev() {
            self.put(0, name, next.clone());
        }
        self.revised()
    }

    /// The names of its moves, in order of priority.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.moves.iter().map(|(name, _)| *name)
    }

    /// Whether it has a move with this name.
    pub fn has(&self, name: &str) -> bool {
        self.names().any(|listed| listed == name)
    }

    /// Whether no move was ever added.
    pub fn is_untouched(&self) -> bool {
        self.revision == 0
    }

    fn put(&mut self, index: usize, name: &'static str, next: Arc<dyn AnyMove>) {
        match self.moves.iter_mut().find(|(listed, _)| *listed == name) {
            Some(namesake) => namesake.1 = next,
            None => self.moves.insert(index, (name, next)),
        }
    }

    fn revised(self) -> Self {
        static REVISIONS: AtomicU64 = AtomicU64::new(1);
        Self { revision: REVISIONS.fetch_add(1, Ordering::Relaxed), ..self }
    }
}
