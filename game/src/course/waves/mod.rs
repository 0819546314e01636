//! Drones that fly paths in waves.

mod list;
mod script;

pub use list::{Wave, WaveList};
pub use script::{Drone, DroneWaves};
