//! The Fyrox side: the plugin, its three scripts, settings as resources, and collider import.
//!
//! The scripts hold the behaviour. The plugin holds only what they share: for each scene a clock
//! and a collision world, and for the whole game the gamepads and the watch on settings files.

mod assets;
mod colliders;
mod controller;
mod convert;
mod headless;
mod input;
mod orbit_camera;
mod platforms;
mod plugin;
mod proxy;
pub(crate) mod reload;
mod scene_world;
mod shapes;
mod shared;

pub use assets::{BindingsResource, SettingsResource};
pub use controller::{CharacterController, CharacterEvent};
pub use convert::{global_matrix, to_engine, to_sim};
pub use headless::{Headless, load_scene};
pub use input::{Bindings, Control, PlayerInput};
pub use orbit_camera::OrbitCamera;
pub use plugin::ParkourPlugin;
pub use scene_world::SceneWorld;
