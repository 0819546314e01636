//! Best times and scores, kept in the user's data folder.

use crate::{
    files::{FileError, TextFile, free_number, parse_ron, write_with_folders},
    replay::{Label, Recording},
    sim::Moment,
};
use serde::{Deserialize, Serialize};
use std::{
    fs,
    path::{Path, PathBuf},
};

const FORMAT: u32 = 1;
const NEWER: &str = "is from a newer version, so it is left as it is";

/// The best that has been done on one course.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Best {
    format: u32,
    /// Seconds from the start to each checkpoint, and last to the finish. Empty if there is no run.
    pub splits: Vec<f64>,
    /// The highest score.
    pub score: u64,
}

impl Default for Best {
    fn default() -> Self {
        Self { format: FORMAT, splits: Vec::new(), score: 0 }
    }
}

impl TextFile for Best {
    fn from_text(path: &Path, text: &str) -> Result<Self, FileError> {
        let best: Self = parse_ron(path, text)?;
        if best.format > FORMAT {
            return Err(FileError::new(path, NEWER));
        }
        if !best.splits.iter().all(|seconds| seconds.is_finite() && *seconds >= 0.0)
            || !best.splits.is_sorted()
        {
            return Err(FileError::new(path, "splits: must be seconds from the start, in order"));
        }
        Ok(best)
    }
}

/// A folder with a `.best` file, and perhaps a ghost, for each course by name.
#[derive(Clone, Debug)]
pub struct BestBook {
    /// None if the user has no home.
    folder: Option<PathBuf>,
}

/// `fyrox-parkour` in the user's data folder, if they have a home.
pub fn user_folder() -> Option<PathBuf> {
    Some(directories::BaseDirs::new()?.data_dir().join("fyrox-parkour"))
}

/// In [`user_folder`].
impl Default for BestBook {
    fn default() -> Self {
        Self { folder: user_folder() }
    }
}

impl BestBook {
    /// The folder is made when something is first saved.
    pub fn in_folder(folder: PathBuf) -> Self {
        Self { folder: Some(folder) }
    }

    /// What is on record for the course `name`; the default if nothing is.
    pub fn read(&self, name: &str) -> Result<Best, FileError> {
        let path = self.path(name, "best")?;
        if path.exists() { Best::load(&path) } else { Ok(Best::default()) }
    }

    /// The best run, if its poses were kept.
    pub fn ghost(&self, name: &str) -> Result<Option<Recording>, FileError> {
        let path = self.path(name, "replay")?;
        path.exists().then(|| Recording::load(&path)).transpose()
    }

    /// Saves a score, unless a higher one is on record.
    pub fn offer_score(&self, name: &str, score: u64) -> Result<(), FileError> {
        let best = self.read_to_change(name)?;
        if score > best.score { self.write(name, &Best { score, ..best }) } else { Ok(()) }
    }

    /// Saves a run and its ghost, unless a quicker one over as many gates is on record. One over another
    /// number of gates is kept under the name with `old 1` after it.
    pub fn offer_run(
        &self,
        name: &str,
        splits: &[f64],
        label: &Label,
        ghost: &[Moment],
    ) -> Result<(), FileError> {
        let best = self.read_to_change(name)?;
        if best.splits.len() == splits.len() && best.splits.last() <= splits.last() {
            return Ok(());
        }
        if !best.splits.is_empty() && best.splits.len() != splits.len() {
            let older = |number| format!("{name} old {number}");
            let older = older(free_number(|number| self.path(&older(number), "best").unwrap_or_default()));
            self.write(&older, &best)?;
            let ghost = self.path(name, "replay")?;
            if ghost.exists() {
                fs::rename(&ghost, self.path(&older, "replay")?)
                    .map_err(|cause| FileError::new(&ghost, cause))?;
            }
        }
        self.write(name, &Best { splits: splits.to_vec(), ..best })?;
        Recording::store_poses(&self.path(name, "replay")?, label, ghost)
    }

    /// Another game may have saved since. A file that does not load is put aside, never written over.
    fn read_to_change(&self, name: &str) -> Result<Best, FileError> {
        self.read(name).or_else(|error| {
            let aside = |number| error.path.with_extension(format!("unread-{number}"));
            let is_aside =
                error.message != NEWER && fs::rename(&error.path, aside(free_number(aside))).is_ok();
            if is_aside { Ok(Best::default()) } else { Err(error) }
        })
    }

    fn write(&self, name: &str, best: &Best) -> Result<(), FileError> {
        let path = self.path(name, "best")?;
        let text = ron::ser::to_string_pretty(best, Default::default())
            .map_err(|cause| FileError::new(&path, cause))?;
        write_with_folders(&path, text.as_bytes())
    }

    /// Whatever the name holds, the file is in the folder.
    fn path(&self, name: &str, extension: &str) -> Result<PathBuf, FileError> {
        let letter = |letter: char| {
            if letter.is_alphanumeric() || " -_".contains(letter) {
                letter.to_string()
            } else {
                format!("%{:x}", u32::from(letter))
            }
        };
        let file = format!("{}.{extension}", name.chars().map(letter).collect::<String>());
        let folder = self
            .folder
            .as_ref()
            .ok_or_else(|| FileError::new(file.as_ref(), "has no place, since there is no home folder"))?;
        Ok(folder.join(file))
    }
}
