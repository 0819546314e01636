//! Writes recordings while a game is played or simulated.

use crate::project;
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    plugin::{Plugin, PluginContext, error::GameResult},
    scene::{Scene, node::Node},
};
use fyrox_parkour::{
    demo::DemoHud,
    engine::{CharacterController, PlayerInput, Tool},
    files::FileError,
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
#[derive(Debug, Reflect, Visit)]
#[reflect(non_cloneable, hide_all)]
pub struct RecordingPlugin {
    pub scene: Handle<Scene>,
    pub player: Handle<Node>,
    #[visit(skip)]
    pub label: Option<Label>,
    #[visit(skip)]
    pub tape: Option<Tape>,
    pub presses: u32,
}

impl RecordingPlugin {
    fn save_last_seconds(&self, recorder: &Recorder) -> Result<PathBuf, FileError> {
        let folder = Path::new(FOLDER);
        std::fs::create_dir_all(folder)
            .map_err(|cause| FileError::new(folder, format!("cannot be created: {cause}")))?;
        let path = (1u32..)
            .map(|number| folder.join(format!("{number}.replay")))
            .find(|path| !path.exists())
            .unwrap_or_default();
        self.label.iter().try_for_each(|label| Tape::create(&path, label)?.finish(recorder))?;
        Ok(path)
    }
}

fn report(outcome: Result<(), FileError>) -> bool {
    outcome.map_err(|error| eprintln!("warning: the recording ends here: {error}")).is_ok()
}

impl Plugin for RecordingPlugin {
    fn post_update(&mut self, context: &mut PluginContext) -> GameResult {
        let player = context.scenes.try_get_mut(self.scene)?.graph.try_get_node_mut(self.player)?;
        let Some(recorder) = player.try_get_script().and_then(CharacterController::recorder) else {
            return Ok(());
        };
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
        Ok(())
    }

    fn on_deinit(&mut self, context: PluginContext) -> GameResult {
        let player = context.scenes.try_get(self.scene)?.graph.try_get_node(self.player)?;
        if let Some((tape, recorder)) =
            self.tape.take().zip(player.try_get_script().and_then(CharacterController::recorder))
        {
            report(tape.finish(recorder));
        }
        Ok(())
    }
}
