//! Keyboards, mice and gamepads, turned into intents.

pub(crate) mod bindings;
mod control;
mod gamepads;
mod player_input;
mod start;

pub use bindings::{Bindings, Tool};
pub use control::Control;
pub(super) use gamepads::Gamepads;
pub use player_input::PlayerInput;
pub use start::{START_VARIABLE, start_text};
