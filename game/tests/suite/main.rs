//! The library's scenarios, in one binary so that the engine is linked once.

mod yard;

mod allocation;
mod camera;
mod feel;
mod figures;
mod files;
mod geometry;
mod levels;
mod mover_scenarios;
mod moves;
mod platforms;
mod random_worlds;
mod replays;
mod reported_faults;
mod routes;
mod rules;
mod steps;
mod tuning;

#[cfg(feature = "engine")]
mod engine;
