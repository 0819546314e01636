//! A time trial: start, checkpoints and finish, splits, a best time and its ghost.

mod gate;
mod ghost;
mod script;

pub use gate::Checkpoint;
pub use script::TimeTrial;
