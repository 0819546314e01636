//! `--trace`: writes the CSV of a game as it is played.

use crate::{Outcome, trace::Trace};
use fyrox::scene::node::Node;
use fyrox_parkour::{engine::CharacterController, files::FileError};
use std::{
    fs::File,
    io::{self, LineWriter},
    path::Path,
};

/// Writes a row for each update in which there was a tick. The executor never has two in one.
pub struct Tracer {
    ticks: u64,
    trace: Trace<LineWriter<File>>,
}

impl Tracer {
    pub fn new(path: &Path, hz: f64) -> Outcome<Self> {
        let file = File::create_new(path)
            .map_err(|cause| FileError::new(path, format!("cannot be created: {cause}")))?;
        Ok(Self { ticks: 0, trace: Trace::start(LineWriter::new(file), hz)? })
    }

    pub fn update(&mut self, player: &Node) -> io::Result<()> {
        let has_ticked = |controller: &&CharacterController| {
            std::mem::replace(&mut self.ticks, controller.ticks()) != controller.ticks()
        };
        let character = player.try_get_script().filter(has_ticked).and_then(CharacterController::character);
        character.map_or(Ok(()), |character| self.trace.add_row(&character.moment()))
    }
}
