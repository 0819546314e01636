//! What a move tells the camera and the animation.

use crate::{
    plain,
    probe::{Ledge, Wall},
};
use serde::{Deserialize, Serialize};

/// What a character looks to be doing in one tick. Nothing flows from it back into the simulation.
/// Recordings store it, so a change to its fields needs a new version of their format.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gesture {
    /// The motion to show. Unless its move says otherwise, this is the move's name.
    #[serde(with = "plain::name")]
    pub name: plain::Name,
    /// How far through that motion it is, from 0 to 1.
    pub phase: f64,
    /// How far it leans, from -1 (to its right) to 1 (to its left).
    pub lean: f64,
    /// Whether it keeps low, so that the camera should come down with it.
    pub is_low: bool,
    /// The ledge that its hands are on or reach for.
    pub ledge: Option<Ledge>,
    /// The wall that its feet are on.
    pub wall: Option<Wall>,
}

impl Gesture {
    /// The motion `name` at `phase`, touching nothing.
    #[inline]
    pub fn new(name: &'static str, phase: f64) -> Self {
        Self { name, phase, lean: 0.0, is_low: false, ledge: None, wall: None }
    }
}
