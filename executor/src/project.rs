//! Finds the folder that holds `data`, and the settings that apply.

use crate::{Outcome, args::Setup, installed};
use fyrox_parkour::{engine::CharacterFiles, files::TextFile, settings::Settings};
use std::{
    env,
    io::Write,
    path::{Path, PathBuf},
    sync::OnceLock,
};

pub const COURSE: &str = "data/scene.rgs";
const REGISTRY: &str = "data/resources.registry";

/// This project's folder: above the working directory, above the program, or the checkout that it was built
/// in. A program that was installed has none of those, and keeps its own.
pub fn find() -> Option<PathBuf> {
    static FOLDER: OnceLock<Option<PathBuf>> = OnceLock::new();
    let search = || {
        // Cargo marks its own copies of a repository, which nobody should edit.
        let checkout = folder_above(env!("CARGO_MANIFEST_DIR").as_ref(), CharacterFiles::SETTINGS)
            .filter(|folder| !folder.join(".cargo-ok").exists());
        let starts = [env::current_dir().ok(), env::current_exe().ok(), checkout];
        starts
            .iter()
            .flatten()
            .find_map(|start| folder_above(start, CharacterFiles::SETTINGS))
            .or_else(installed::folder)
    };
    FOLDER.get_or_init(search).clone()
}

/// Makes the Fyrox project that `level` belongs to, or else this one, the working directory:
/// Fyrox looks for assets nowhere else.
pub fn enter(level: Option<&Path>) -> Outcome {
    let folder = level.and_then(|level| folder_above(level, REGISTRY)).or_else(find).ok_or(MISSING)?;
    Ok(env::set_current_dir(folder)?)
}

const MISSING: &str = "there is no data folder here, and none can be made in the user's";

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
    Some(find()?.join(CharacterFiles::SETTINGS))
}

/// The project's key poses, if it has any.
pub fn poses_path() -> Option<PathBuf> {
    Some(find()?.join(CharacterFiles::POSES)).filter(|path| path.exists())
}

pub fn settings(setup: &Setup) -> Outcome<Settings> {
    Ok(settings_path(setup).map(|path| Settings::load(&path)).transpose()?.unwrap_or_default())
}

pub fn print_settings_path() -> Outcome {
    Ok(writeln!(std::io::stdout(), "{}", default_settings().ok_or(MISSING)?.display())?)
}
