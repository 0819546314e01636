//! A third-person parkour character controller for the Fyrox engine.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

pub mod camera;
#[cfg(feature = "engine")]
pub mod course;
#[cfg(feature = "demo")]
pub mod demo;
#[cfg(feature = "editor")]
pub mod editor;
#[cfg(feature = "engine")]
pub mod engine;
pub mod files;
pub mod geometry;
pub mod level;
pub mod mover;
pub mod moves;
pub mod pilot;
pub mod settings;
pub mod sim;
pub mod world;

/// The vector types of the public API: glam's, as parry uses them.
pub use parry3d::glamx as math;
