//! The demo's HUD, menu, tuning tools, sounds and scenery. A game that uses the controller needs none of it.

mod card;
mod graphs;
mod hud;
mod menu;
mod overlay;
mod plugin;
mod scenery;
mod scoreboard;
mod scripts;
mod sounds;
mod standings;
mod tuner;

pub use hud::DemoHud;
pub use menu::{DemoMenu, MenuChoice};
pub use plugin::DemoPlugin;
pub use scenery::{add_daylight, add_solid};
pub use scoreboard::DemoScoreboard;
pub use scripts::add_demo_scripts;
pub use sounds::DemoSounds;
pub use tuner::DemoTuner;
