//! `simulate --explain`: what the probes found and why moves were refused, as lines of text.

use fyrox_parkour::sim::{Character, Event};
use std::io::{self, Write};

pub struct Explainer<W> {
    out: W,
    /// What the last tick's notes were about. One that goes on for many ticks is printed once.
    topics: Vec<(&'static str, &'static str)>,
}

impl<W: Write> Explainer<W> {
    pub fn new(out: W) -> Self {
        Self { out, topics: Vec::new() }
    }

    pub fn add_tick(&mut self, character: &Character, seconds: f64) -> io::Result<()> {
        let has_started = |event: &Event| matches!(event, Event::MoveStarted(_));
        let is_new_move = character.events().iter().any(has_started);
        for note in character.notes(1).filter(|note| is_new_move || !self.topics.contains(&note.topic())) {
            writeln!(self.out, "{seconds:.3} s  {note}")?;
        }
        if is_new_move {
            writeln!(self.out, "{seconds:.3} s  started {}", character.move_name())?;
        }
        self.topics.clear();
        self.topics.extend(character.notes(1).map(|note| note.topic()));
        Ok(())
    }
}
