//! The demo's HUD, player figure and scenery. A game that uses the controller needs none of it.

mod figure;
mod hud;
mod overlay;
mod plugin;
mod scenery;

pub use figure::{add_character, add_player, transform_at};
pub use hud::DemoHud;
pub use plugin::DemoPlugin;
pub use scenery::{add_daylight, add_solid};
