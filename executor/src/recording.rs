//! Writes recordings while a game is played or simulated.

use crate::project;
use fyrox::scene::node::Node;
use fyrox_parkour::{
    engine::{CharacterController, PlayerInput},
    files::FileError,
    internals::{demo::DemoHud, engine::Tool, files::free_number},
    replay::{Label, Recorder, RecordingWriter},
};
use std::path::{Path, PathBuf};

/// How much play the key saves.
pub const KEPT_SECONDS: f64 = 30.0;
const FOLDER: &str = "recordings";

/// A level of this project is named from the project's folder, so that the recording can travel.
pub fn label(level: &Path, scale: f64, hz: f64) -> Label {
    let inside = project::find().and_then(|project| level.strip_prefix(project).ok());
    Label::new(inside.unwrap_or(level).to_string_lossy().into_owned(), scale, hz)
}

/// A file that keeps up with a recorder.
#[derive(Debug)]
pub struct Tape {
    writer: RecordingWriter,
    reels: usize,
}

impl Tape {
    pub fn create(path: &Path, label: &Label) -> Result<Self, FileError> {
        Ok(Self { writer: RecordingWriter::create(path, label)?, reels: 0 })
    }

    /// Writes the reels that have been filled since the last call.
    pub fn catch_up(&mut self, recorder: &Recorder) -> Result<(), FileError> {
        let first = std::mem::replace(&mut self.reels, recorder.full_reels());
        recorder.reels_from(first).take(self.reels - first).try_for_each(|reel| self.writer.add(reel))
    }

    /// Writes all that the recorder still has and the file lacks.
    pub fn finish(mut self, recorder: &Recorder) -> Result<(), FileError> {
        recorder.reels_from(self.reels).try_for_each(|reel| self.writer.add(reel))
    }
}

/// Keeps `--record` up to date, and saves the last seconds of play on a key.
pub struct Archivist {
    pub label: Label,
    pub tape: Option<Tape>,
    presses: u32,
}

fn report(outcome: Result<(), FileError>) -> bool {
    outcome.map_err(|error| eprintln!("warning: the recording ends here: {error}")).is_ok()
}

fn recorder_of(player: &Node) -> Option<&Recorder> {
    player.try_get_script().and_then(CharacterController::recorder)
}

impl Archivist {
    pub fn new(label: Label) -> Self {
        Self { label, tape: None, presses: 0 }
    }

    pub fn update(&mut self, player: &mut Node) {
        let Some(recorder) = recorder_of(player) else { return };
        self.tape.take_if(|tape| !report(tape.catch_up(recorder)));
        let presses =
            player.try_get_script::<PlayerInput>().map_or(0, |input| input.presses(Tool::SaveReplay));
        if std::mem::replace(&mut self.presses, presses) != presses {
            let notice = match self.save_last_seconds(recorder) {
                Ok(path) => format!("Saved the last {KEPT_SECONDS} seconds as {}", path.display()),
                Err(error) => error.to_string(),
            };
            eprintln!("{notice}");
            player.try_get_script_mut::<DemoHud>().into_iter().for_each(|hud| hud.announce(&notice));
        }
    }

    pub fn finish(&mut self, player: &Node) {
        if let Some((tape, recorder)) = self.tape.take().zip(recorder_of(player)) {
            report(tape.finish(recorder));
        }
    }

    fn save_last_seconds(&self, recorder: &Recorder) -> Result<PathBuf, FileError> {
        // The working directory is no longer the one that the user started in.
        let folder = &std::env::current_dir().unwrap_or_default().join(FOLDER);
        std::fs::create_dir_all(folder)
            .map_err(|cause| FileError::new(folder, format!("cannot be created: {cause}")))?;
        let path_for = |number| folder.join(format!("{number}.replay"));
        let path = path_for(free_number(path_for));
        Tape::create(&path, &self.label)?.finish(recorder)?;
        Ok(path)
    }
}
