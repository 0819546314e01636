//! The demo's HUD, tuning tools, sounds and scenery. A game that uses the controller needs none of it.

mod graphs;
mod hud;
mod overlay;
mod plugin;
mod scenery;
mod scripts;
mod sounds;
mod tuner;

pub use hud::DemoHud;
pub use plugin::DemoPlugin;
pub use scenery::{add_daylight, add_solid};
pub use scripts::add_demo_scripts;
pub use sounds::DemoSounds;
pub use tuner::DemoTuner;
