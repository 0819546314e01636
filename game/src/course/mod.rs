//! Parts for levels: each a small script, built on the controller's public API.
//!
//! Add [`CoursePlugin`] beside the [`ParkourPlugin`](crate::engine::ParkourPlugin). Parts keep to the
//! characters' clock, so they pause and slow down with them, and say what happens as [`CourseEvent`]s.

pub mod ball;
mod best;
pub mod bricks;
mod contestant;
pub mod cube;
mod effects;
mod event;
mod looks;
pub mod nets;
mod nodes;
pub mod path;
pub mod pickups;
mod platform;
mod plugin;
mod route;
pub mod runners;
mod store;
mod timed;
pub mod trial;
pub mod waves;

pub use best::{Best, BestBook, user_folder};
pub use contestant::Contestant;
pub use effects::Effect;
pub use event::CourseEvent;
pub use looks::{add_block, add_shape};
pub use platform::MovingPlatform;
pub use plugin::CoursePlugin;
pub use route::autoplay_route;
pub use timed::Timed;
