//! The Fyrox side: the plugin, its scripts, settings as resources, and collider import.
//!
//! The scripts hold the behaviour. The plugin holds only what they share: for each scene a clock
//! and a collision world, and for the whole game the gamepads and the watch on settings files.

pub(crate) mod animator;
pub mod assets;
mod colliders;
mod controller;
mod convert;
pub(crate) mod costume;
mod driver;
mod events;
mod headless;
pub(crate) mod input;
mod kinematic;
pub(crate) mod loading;
mod orbit_camera;
mod platforms;
mod player;
mod plugin;
mod proxy;
pub(crate) mod puppet;
pub(crate) mod reload;
mod rulebook;
mod running;
mod scene_world;
mod shapes;
mod shared;

pub use crate::pose::{Joint, PoseBook, Side, Touch, TouchKind};
pub use animator::CharacterAnimator;
pub use assets::{BindingsResource, PosesResource, SettingsResource};
pub use controller::CharacterController;
pub use convert::{
    global_matrix, set_world_pose, to_engine, to_engine_rotation, to_pose, to_rotation, to_sim,
};

pub use events::{CharacterEvent, TouchEvent};
pub use headless::Headless;
pub use input::{Bindings, Control, PlayerInput};
pub use kinematic::move_body;
pub use orbit_camera::OrbitCamera;
pub use player::{CharacterFiles, add_character, add_player};
pub use plugin::ParkourPlugin;

pub use scene_world::SceneWorld;
pub use shared::{follow_file, scene_world};

pub(crate) use convert::to_groups;
pub(crate) use costume::Costume;
pub(crate) use input::{START_VARIABLE, Tool, start_text};
