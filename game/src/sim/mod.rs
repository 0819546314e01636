//! One character's simulation: an intent and a world in, the next state out.
//!
//! Nothing here knows the engine, a device or a clock, and the same inputs give the same bits.

mod actor;
mod buffer;
mod call;
mod character;
mod chooser;
mod climb;
pub(crate) mod clock;
mod event;
mod gesture;
mod growth;
mod intent;
mod memory;
mod moment;
mod motion;
mod moveset;
mod notes;
mod passage;
mod reach;
mod refusal;
mod rules;
mod sensors;
mod situation;
mod snapshot;
mod steering;
mod travel;
mod tuning;
mod way_over;

pub use crate::{
    mover::{Ground, Profile, Stage},
    probe::{Ledge, Probe, Top, Wall},
};
pub use actor::Actor;
pub use buffer::InputBuffer;
pub use call::Call;
pub use character::Character;
pub use climb::Climb;
pub(crate) use clock::Clock;
pub use event::Event;
pub use gesture::Gesture;
pub(crate) use intent::IntentLatch;
pub use intent::{Button, Intent};
pub use moment::Moment;
pub use moveset::{Flow, Move, MoveSet};
pub use notes::Note;
pub use passage::{Curve, Grip, Passage, Progress};
pub use reach::Reach;
pub use refusal::Refusal;
pub use rules::Rules;
pub use situation::Situation;
pub use snapshot::SnapshotError;
pub use tuning::{Air, Capsule, Gravity, GroundCheck, Movement, Traversal, Tuning, launch_speed};
