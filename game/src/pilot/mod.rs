//! Intents for characters that no player drives.

mod route;
mod wander;

pub(crate) use route::along_line;
pub use route::{Cue, RoutePilot, Waypoint};
pub use wander::Wander;
