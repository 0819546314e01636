//! A third-person parkour character controller for the Fyrox engine.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

pub mod camera;
pub mod geometry;
pub mod mover;
pub mod moves;
pub mod sim;
pub mod world;

/// The vector types of the public API: glam's, as parry uses them.
pub use parry3d::glamx as math;
