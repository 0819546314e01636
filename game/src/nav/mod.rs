//! Routes over an unmarked level, with its vaults, climbs, drops and jumps, and the steering that
//! follows them through ordinary intents.
//!
//! Recast bakes the floors into polygons. Along their rims the probes pick the places worth trying, and
//! a character then tries them in the simulation: what it manages becomes a [`Link`].

mod arrival;
mod bake;
mod crossing;
mod floors;
mod islands;
mod links;
mod map;
mod navigator;
mod outlines;

pub use crate::pilot::{Cue, Waypoint};
pub use bake::BakeError;
pub use crossing::Link;
pub use map::{Leg, NavMap, NoRoute};
pub use navigator::{Navigator, Progress};
