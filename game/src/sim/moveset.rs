//! The [`Move`] trait, and the list that decides which move runs.

use super::{Actor, Situation};
use std::{any::Any, fmt::Debug, sync::Arc};

/// Why a move did not start.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Refusal {
    /// The controls did not ask for it.
    NotAsked,
    /// It needs ground underfoot.
    NotGrounded,
    /// Any other reason, in a few words.
    Other(&'static str),
}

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
    /// Its name in traces and the debug overlay.
    const NAME: &'static str;
    /// What it remembers while it runs.
    type State: Clone + Debug + Send + Sync + 'static;

    /// Starts the move, or says why not. Check buttons and speed before anything costly.
    fn try_start(&self, now: &Situation) -> Result<Self::State, Refusal>;

    /// Moves the character for one tick.
    fn tick(&self, state: &mut Self::State, actor: &mut Actor) -> Flow;

    /// Whether a move listed before this one may take over now.
    fn interruptible(&self, _state: &Self::State) -> bool {
        true
    }
}

trait AnyState: Any + Debug + Send + Sync {
    fn boxed_clone(&self) -> Box<dyn AnyState>;
}

impl<T: Any + Clone + Debug + Send + Sync> AnyState for T {
    fn boxed_clone(&self) -> Box<dyn AnyState> {
        Box::new(self.clone())
    }
}

/// [`Move`] without its types. State of another type means that the set was swapped under a
/// running move, which then simply ends.
trait AnyMove: Debug + Send + Sync {
    fn try_start(&self, now: &Situation) -> Option<Box<dyn AnyState>>;
    fn tick(&self, state: &mut dyn Any, actor: &mut Actor) -> Flow;
    fn interruptible(&self, state: &dyn Any) -> bool;
}

impl<M: Move> AnyMove for M {
    fn try_start(&self, now: &Situation) -> Option<Box<dyn AnyState>> {
        Some(Box::new(Move::try_start(self, now).ok()?))
    }

    fn tick(&self, state: &mut dyn Any, actor: &mut Actor) -> Flow {
        state.downcast_mut().map_or(Flow::Done, |state| Move::tick(self, state, actor))
    }

    fn interruptible(&self, state: &dyn Any) -> bool {
        state.downcast_ref().is_none_or(|state| Move::interruptible(self, state))
    }
}

/// The move that ran in a character's last tick.
#[derive(Debug)]
pub(super) struct Running {
    pub name: &'static str,
    index: usize,
    state: Box<dyn AnyState>,
    pub flow: Flow,
}

impl Clone for Running {
    fn clone(&self) -> Self {
        Self { state: (*self.state).boxed_clone(), ..*self }
    }
}

/// Moves in order of priority. Each tick those before the running one are offered, and all of them
/// once it is done. The last should never refuse.
#[derive(Clone, Debug, Default)]
pub struct MoveSet {
    moves: Vec<(&'static str, Arc<dyn AnyMove>)>,
}

impl MoveSet {
    /// Adds a move, below those already listed.
    pub fn with<M: Move>(mut self, next: M) -> Self {
        self.moves.push((M::NAME, Arc::new(next)));
        self
    }

    /// Chooses this tick's move and runs it.
    #[inline]
    pub(super) fn tick(&self, running: &mut Option<Running>, actor: &mut Actor) {
        let is_listed = |last: &Running| {
            self.moves
                .get(last.index)
                .is_some_and(|(name, _)| std::ptr::eq(*name, last.name) || *name == last.name)
        };
        if running.as_ref().is_some_and(|last| last.flow == Flow::Done || !is_listed(last)) {
            *running = None;
        }
        let offered = match running {
            None => self.moves.len(),
            Some(last) if self.moves[last.index].1.interruptible(&*last.state) => last.index,
            Some(_) => 0,
        };
        let now = actor.situation();
        for (index, (name, candidate)) in self.moves[..offered].iter().enumerate() {
            if let Some(state) = candidate.try_start(&now) {
                *running = Some(Running { name, index, state, flow: Flow::Continue });
                actor.just_started = true;
                break;
            }
        }
        if let Some(current) = running {
            current.flow = self.moves[current.index].1.tick(&mut *current.state, actor);
        }
    }
}
