//! Drones that fly paths in waves.

mod list;
mod script;

use list::Wave;
pub use list::WaveList;
pub use script::{Drone, DroneWaves};
