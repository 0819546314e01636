//! Changing settings by hand while a game runs: the draft of a file, and the panel that edits it.

mod draft;
#[cfg(feature = "engine")]
mod panel;
#[cfg(feature = "engine")]
mod row;
mod slider;

pub use draft::{Draft, SaveError};
#[cfg(feature = "engine")]
pub use panel::TuningPanel;
pub use slider::Slider;
