//! One character's simulation: an intent and a world in, the next state out.
//!
//! Nothing here knows the engine, a device or a clock, and the same inputs give the same bits.

mod actor;
mod character;
mod clock;
mod event;
mod intent;
mod moveset;
mod sensors;
mod steering;
mod tuning;

pub use actor::{Actor, Situation};
pub use character::{Character, Rules};
pub use clock::Clock;
pub use event::Event;
pub use intent::{Button, Intent, IntentLatch};
pub use moveset::{Flow, Move, MoveSet, Refusal};
pub use tuning::{Air, Capsule, Gravity, GroundCheck, Movement, Tuning};
