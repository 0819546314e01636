//! A third-person parkour character controller for the Fyrox engine.
//!
//! In a game, call `install` on the executor and `editor::install` on the editor, and use
//! Parkour > Add Player. The package's examples show events, an NPC, a move of your own, and a server.
//!
//! | Module | For |
//! |---|---|
//! | `engine`, `editor` | The plugin, scripts and events. Most games need no more. |
//! | `course` | Platforms, time trials, pickups and the other parts for levels |
//! | [`settings`], [`files`] | Tuning, and reading it |
//! | [`sim`], [`moves`], [`world`], [`math`], [`plain`] | The simulation without an engine, and moves of your own |
//! | [`nav`], [`replay`] | Routes and recordings |
//!
//! The simulation needs no engine:
//!
//! ```
//! use fyrox_parkour::{
//!     math::{DPose3, DVec3},
//!     settings::Settings,
//!     sim::{Character, Intent},
//!     world::{Body, Shape, World},
//! };
//!
//! let mut world = World::default();
//! let floor = Shape::cuboid(DVec3::new(100.0, 1.0, 100.0));
//! world.add(Body::new(floor, DPose3::from_translation(DVec3::NEG_Y * 0.5)));
//!
//! let rules = Settings::default().rules();
//! let mut runner = Character::new(&world, &rules, DVec3::ZERO, 0.0);
//! let intent = Intent { direction: DVec3::Z, sprint: true, ..Intent::default() };
//! for _ in 0..60 {
//!     runner.tick(&world, &rules, &intent, 1.0 / 60.0);
//! }
//! assert!(runner.is_grounded() && runner.position().z > 5.0);
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]
// Whatever only this project's own programs use is left over in any lesser build.
#![cfg_attr(not(all(feature = "demo", feature = "editor")), allow(dead_code, unused_imports))]

#[cfg(feature = "engine")]
pub mod course;
#[cfg(feature = "editor")]
pub mod editor;
#[cfg(feature = "engine")]
pub mod engine;
pub mod files;
pub mod math;
pub mod moves;
pub mod nav;
pub mod plain;
pub mod replay;
pub mod settings;
pub mod sim;
pub mod world;

mod camera;
#[cfg(feature = "demo")]
mod demo;
mod figure;
mod geometry;
mod gltf_file;
#[cfg(feature = "engine")]
mod install;
mod level;
mod mover;
mod pilot;
mod pose;
mod probe;
mod reach;
mod tuner;

#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;

#[cfg(feature = "engine")]
pub use install::install;
pub use level::Level;
