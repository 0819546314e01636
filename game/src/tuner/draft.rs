//! Settings that are being changed by hand, beside the file that they came from.

use crate::{
    files::{Declaration, Document, FileError, TextFile, Value, declarations},
    settings::Settings,
};
use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

/// A folder is searched for at most this many presets.
const MOST_PRESETS: usize = 24;

/// Why a draft was not saved.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SaveError {
    /// These settings were also changed in the file, to other values, after it was read.
    #[error("The file has newer values for {}.", .0.join(", "))]
    Conflict(Vec<String>),
    /// The file does not load or cannot be written.
    #[error(transparent)]
    File(FileError),
    /// It did not come from a file.
    #[error("The character has no settings file.")]
    NoFile,
}

/// Settings that are being changed by hand. Edits that others make to the file are merged in, and
/// neither side's are lost without asking.
#[derive(Clone, Debug)]
pub struct Draft {
    path: Option<PathBuf>,
    on_disk: Settings,
    current: Settings,
    conflicts: BTreeSet<String>,
}

impl Draft {
    /// Starts from `settings`, which the file at `path` held when it was last read.
    pub fn new(settings: Settings, path: Option<PathBuf>) -> Self {
        Self { path, on_disk: settings, current: settings, conflicts: BTreeSet::new() }
    }

    /// The values, with the changes made here.
    pub fn current(&self) -> &Settings {
        &self.current
    }

    /// The file.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Whether it differs from the file.
    pub fn is_changed(&self) -> bool {
        self.current != self.on_disk
    }

    /// Changes one setting. An error says why the value cannot be had, and nothing has changed.
    pub fn set(&mut self, setting: &Declaration, value: Value) -> Result<(), String> {
        let mut changed = self.current;
        if !setting.set(&mut changed, value) {
            return Err(format!("{} must be {}", setting.path, setting.allowed()));
        }
        changed.check().map_err(|(_, why)| why)?;
        self.current = changed;
        Ok(())
    }

    /// Takes on every value of a preset.
    pub(super) fn set_all(&mut self, preset: Settings) {
        self.current = preset;
    }

    /// Goes back to the file's values.
    pub fn reset(&mut self) {
        self.set_all(self.on_disk);
        self.conflicts.clear();
    }

    /// Takes in whatever has been changed in the file since it was last read.
    pub fn merge_file(&mut self) -> Result<(), FileError> {
        let Some(path) = self.path.as_deref().filter(|path| path.exists()) else { return Ok(()) };
        let newer = Settings::load(path)?;
        if newer == self.on_disk {
            return Ok(());
        }
        let [before, theirs, ours] =
            [&self.on_disk, &newer, &self.current].map(|settings| declarations(settings));
        let mut merged = self.current;
        for ((before, theirs), ours) in
            before.iter().zip(&theirs).zip(&ours).filter(|((before, theirs), _)| before != theirs)
        {
            if ours == before {
                theirs.set(&mut merged, theirs.value.clone());
            } else if ours != theirs {
                self.conflicts.insert(ours.path.clone());
            }
        }
        // Two sets of changes that are each sound may not be together.
        if merged.check().is_ok() {
            self.current = merged;
        } else {
            self.conflicts.extend(
                theirs
                    .into_iter()
                    .zip(before)
                    .filter(|(theirs, before)| theirs != before)
                    .map(|(theirs, _)| theirs.path),
            );
        }
        self.on_disk = newer;
        Ok(())
    }

    /// Writes the changed values to the file, atomically and keeping its comments. Unless told to
    /// `overwrite`, it refuses to replace a value that was changed there too.
    pub fn save(&mut self, overwrite: bool) -> Result<(), SaveError> {
        self.merge_file().map_err(SaveError::File)?;
        let path = self.path.as_deref().ok_or(SaveError::NoFile)?;
        let differing = declarations(&self.current)
            .into_iter()
            .zip(declarations(&self.on_disk))
            .filter(|(ours, theirs)| ours != theirs);
        let conflicts: Vec<_> =
            differing.map(|(ours, _)| ours.path).filter(|path| self.conflicts.contains(path)).collect();
        if !overwrite && !conflicts.is_empty() {
            return Err(SaveError::Conflict(conflicts));
        }
        self.current.store(path).map_err(SaveError::File)?;
        // A file rounds its numbers, so the values are now the ones that it gives back.
        self.on_disk = Settings::load(path).map_err(SaveError::File)?;
        self.reset();
        Ok(())
    }

    /// The built-in sets of values, and those of the other settings files in the same folder.
    pub fn presets(&self) -> Vec<(String, Settings)> {
        let mut presets: Vec<_> =
            Settings::bases().into_iter().map(|(name, base)| (name.to_lowercase(), base)).collect();
        let own = self.path.as_deref().and_then(|path| path.canonicalize().ok());
        let entries =
            own.as_deref().and_then(|path| path.parent()?.read_dir().ok()).into_iter().flatten().flatten();
        let is_other = |path: &PathBuf| {
            Some(path) != own.as_ref()
                && path.extension().is_some_and(|kind| kind == "ron" || kind == "parkour")
        };
        let others: BTreeSet<_> = entries.map(|entry| entry.path()).filter(is_other).collect();
        for (path, settings) in
            others.iter().filter_map(|path| Some((path, Settings::load(path).ok()?))).take(MOST_PRESETS)
        {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            presets.retain(|(known, _)| *known != name);
            presets.push((name, settings));
        }
        presets
    }
}
