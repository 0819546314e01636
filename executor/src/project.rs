//! Finds the folder that holds `data`, and the settings that apply.

use crate::{Outcome, args::Setup};
use fyrox_parkour::{files::TextFile, settings::Settings};
use std::{
    env,
    path::{Path, PathBuf},
};

pub const COURSE: &str = "data/scene.rgs";
const DEFAULT_SETTINGS: &str = "data/settings/default.ron";
pub const POSES: &str = "data/animation/default.poses";
const REGISTRY: &str = "data/resources.registry";

/// This project's folder: above the working directory, above the program, or where it was built.
pub fn find() -> Option<PathBuf> {
    let starts = [env::current_dir().ok(), env::current_exe().ok(), Some(env!("CARGO_MANIFEST_DIR").into())];
    starts.iter().flatten().find_map(|start| folder_above(start, DEFAULT_SETTINGS))
}

/// Makes the Fyrox project that `level` belongs to, or else this one, the working directory:
/// Fyrox looks for assets nowhere else.
pub fn enter(level: Option<&Path>) -> Outcome {
    let folder = level.and_then(|level| folder_above(level, REGISTRY)).or_else(find).ok_or(MISSING)?;
    Ok(env::set_current_dir(folder)?)
}

const MISSING: &str = "cannot find the data folder; start the program in the project's folder";

fn folder_above(start: &Path, marker: &str) -> Option<PathBuf> {
    start.ancestors().find(|folder| folder.join(marker).is_file()).map(Path::to_owned)
}

/// The level that was named, or else the course.
pub fn level(named: Option<&Path>) -> Outcome<PathBuf> {
    Ok(named.map(Path::to_owned).or_else(|| Some(find()?.join(COURSE))).ok_or(MISSING)?)
}

/// The settings file to use, if there is any.
pub fn settings_path(setup: &Setup) -> Option<PathBuf> {
    setup.settings.clone().or_else(default_settings)
}

pub fn default_settings() -> Option<PathBuf> {
    Some(find()?.join(DEFAULT_SETTINGS))
}

/// The project's key poses, if it has any.
pub fn poses_path() -> Option<PathBuf> {
    Some(find()?.join(POSES)).filter(|path| path.exists())
}

pub fn settings(setup: &Setup) -> Outcome<Settings> {
    Ok(settings_path(setup).map(|path| Settings::load(&path)).transpose()?.unwrap_or_default())
}
