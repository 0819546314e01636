//! What a character can do, in the numbers and shapes that a level designer builds from. All of it
//! is found by running the simulation, so it is true for any settings.

mod arcs;
mod edges;
mod figures;
mod trial;

pub use arcs::{Arc, Leap, speed_curve};
pub use edges::{Edge, EdgeSurvey};
pub use figures::Figures;
pub(crate) use figures::{highest_ledge, jump_gap_from_edge};
