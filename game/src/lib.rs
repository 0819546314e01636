//! A third-person parkour character controller for the Fyrox engine.
//!
//! In a game, call `install` on the executor and `editor::install` on the editor, and use
//! Parkour > Add Player. The package's examples show events, an NPC, a move of your own, and a server.
//!
//! | Module | For |
//! |---|---|
//! | `engine`, `course`, `editor` | Scripts, events and plugins. Most games need no more. |
//! | [`settings`], [`sim`], [`world`] | The simulation without an engine, and moves of your own |
//! | [`nav`], [`pilot`], [`replay`], [`reach`] | Routes, recordings and a character's figures |
//! | The rest | What those are built from |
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

pub mod camera;
#[cfg(feature = "engine")]
pub mod course;
#[cfg(feature = "demo")]
#[doc(hidden)]
pub mod demo;
#[cfg(feature = "editor")]
pub mod editor;
#[cfg(feature = "engine")]
pub mod engine;
pub mod figure;
pub mod files;
pub mod geometry;
mod gltf_file;
#[cfg(feature = "engine")]
mod install;
pub mod level;
pub mod mover;
pub mod moves;
pub mod nav;
pub mod pilot;
pub mod plain;
pub mod pose;
pub mod probe;
pub mod reach;
pub mod replay;
pub mod settings;
pub mod sim;
#[doc(hidden)]
pub mod tuner;
pub mod world;

#[cfg(feature = "engine")]
pub use install::install;

/// The vector types of the public API: glam's, as parry uses them.
pub use parry3d::glamx as math;
