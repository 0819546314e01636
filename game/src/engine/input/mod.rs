//! Keyboards, mice and gamepads, turned into intents.

mod bindings;
mod control;
mod gamepads;
mod player_input;

pub use bindings::Bindings;
pub use control::Control;
pub(super) use gamepads::Gamepads;
pub use player_input::PlayerInput;
