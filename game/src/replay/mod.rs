//! Records a character's play, and plays it again.
//!
//! A recording holds two things. Its [`Moment`]s say what was seen, and every later version can
//! show them. Its script says why: the settings, inputs, outside calls and moving bodies, from which
//! the version that made it can simulate the same moments again, bit for bit.

mod file;
mod recorder;
mod rerun;
mod script;

pub use file::RecordingWriter;
pub use recorder::{Recorder, Reel};
pub use rerun::{Mismatch, Rerun};

use crate::sim::Moment;
use serde::{Deserialize, Serialize};

/// What a recording was made on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Label {
    /// The version of the library that made it.
    pub version: String,
    /// The level's file.
    pub level: String,
    /// What the level's size was multiplied by.
    pub scale: f64,
    /// Ticks a second.
    pub hz: f64,
}

impl Label {
    /// A label for this version of the library.
    pub fn new(level: String, scale: f64, hz: f64) -> Self {
        Self { version: env!("CARGO_PKG_VERSION").to_owned(), level, scale, hz }
    }
}

/// A recording, as read from its file.
#[derive(Clone, Debug)]
pub struct Recording {
    /// What it was made on.
    pub label: Label,
    /// The character after each tick.
    pub moments: Vec<Moment>,
    /// The script of each reel, which only the same version reads.
    scripts: Vec<Vec<u8>>,
}
