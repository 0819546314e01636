//! `--trace`: writes the CSV of a game as it is played.

use crate::{Outcome, trace::Trace};
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    plugin::{Plugin, PluginContext, error::GameResult},
    scene::{Scene, node::Node},
};
use fyrox_parkour::{engine::CharacterController, files::FileError};
use std::{fs::File, io::LineWriter, path::Path};

/// Writes a row for each update in which there was a tick. The executor never has two in one.
#[derive(Debug, Reflect, Visit)]
#[reflect(non_cloneable, hide_all)]
pub struct Tracer {
    scene: Handle<Scene>,
    player: Handle<Node>,
    ticks: u64,
    #[visit(skip)]
    trace: Option<Trace<LineWriter<File>>>,
}

impl Tracer {
    pub fn new(path: &Path, hz: f64, scene: Handle<Scene>, player: Handle<Node>) -> Outcome<Self> {
        let file = File::create_new(path)
            .map_err(|cause| FileError::new(path, format!("cannot be created: {cause}")))?;
        Ok(Self { scene, player, ticks: 0, trace: Some(Trace::start(LineWriter::new(file), hz)?) })
    }
}

impl Plugin for Tracer {
    fn post_update(&mut self, context: &mut PluginContext) -> GameResult {
        let player = context.scenes.try_get(self.scene)?.graph.try_get_node(self.player)?;
        let has_ticked = |controller: &&CharacterController| {
            std::mem::replace(&mut self.ticks, controller.ticks()) != controller.ticks()
        };
        let character = player.try_get_script().filter(has_ticked).and_then(CharacterController::character);
        if let Some((trace, character)) = self.trace.as_mut().zip(character)
            && let Err(cause) = trace.add_row(&character.moment())
        {
            eprintln!("warning: the trace ends here: {cause}");
            self.trace = None;
        }
        Ok(())
    }
}
