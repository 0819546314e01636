//! Bezier paths, and the script that moves a node along one.

mod curve;
mod follower;
mod journey;
pub(crate) mod schedule;

pub use curve::Curve;
pub use follower::PathFollower;
pub(crate) use journey::Journey;
pub use schedule::Repeat;
pub(crate) use schedule::Schedule;
