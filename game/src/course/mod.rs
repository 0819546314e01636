//! Parts for levels: each a small script, built on the controller's public API.
//!
//! Add [`CoursePlugin`] beside the [`ParkourPlugin`](crate::engine::ParkourPlugin). Parts keep to the
//! characters' clock, so they pause and slow down with them, and say what happens as [`CourseEvent`]s.

pub mod ball;
pub(crate) mod best;
pub mod bricks;
mod contestant;
pub mod cube;
mod effects;
mod event;
pub(crate) mod looks;
pub mod nets;
mod nodes;
pub mod path;
pub mod pickups;
mod platform;
mod plugin;
pub(crate) mod route;
pub mod runners;
mod store;
mod timed;
pub mod trial;
pub mod waves;

pub use contestant::Contestant;
pub use effects::Effect;
pub use event::CourseEvent;

pub use platform::MovingPlatform;
pub use plugin::CoursePlugin;

use best::BestBook;
pub use timed::Timed;
