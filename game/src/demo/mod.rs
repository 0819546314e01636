//! The demo's HUD, player, sounds and scenery. A game that uses the controller needs none of it.

mod hud;
mod overlay;
mod player;
mod plugin;
mod scenery;
mod sounds;

pub use hud::DemoHud;
pub use player::{CharacterFiles, add_character, add_player, transform_at};
pub use plugin::DemoPlugin;
pub use scenery::{add_daylight, add_solid};
pub use sounds::DemoSounds;
