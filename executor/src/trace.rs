//! A character's state as CSV, a row for each tick.

use crate::decimals::Decimals;
use fyrox_parkour::sim::Moment;
use std::{
    borrow::Cow,
    io::{self, Write},
};

#[derive(Debug)]
pub struct Trace<W> {
    out: W,
    hz: f64,
    ticks: u64,
}

impl<W: Write> Trace<W> {
    pub fn start(mut out: W, hz: f64) -> io::Result<Self> {
        writeln!(out, "time,x,y,z,yaw,speed,vertical_speed,grounded,height,move")?;
        Ok(Self { out, hz, ticks: 0 })
    }

    pub fn add_row(&mut self, moment: &Moment) -> io::Result<()> {
        self.ticks += 1;
        let Moment { position: feet, yaw, velocity, is_grounded, height, move_name, .. } = *moment;
        // What would round to -180 is shown as 180.
        let yaw = if yaw.to_degrees() < -179.99995 { 180.0 } else { yaw.to_degrees() };
        let [x, y, z, yaw, speed, vertical_speed, height] =
            [feet.x, feet.y, feet.z, yaw, velocity.with_y(0.0).length(), velocity.y, height]
                .map(Decimals::<4>);
        // A name from a recording is anyone's text, and must stay one cell and never be a formula.
        let is_plain = |letter: char| letter.is_alphanumeric() || letter == '_';
        let name = if move_name.chars().all(is_plain) {
            Cow::Borrowed(move_name)
        } else {
            move_name.replace(|letter| !is_plain(letter), "_").into()
        };
        let time = Decimals::<6>(self.seconds());
        writeln!(self.out, "{time},{x},{y},{z},{yaw},{speed},{vertical_speed},{is_grounded},{height},{name}")
    }

    /// The time of the last row.
    pub fn seconds(&self) -> f64 {
        self.ticks as f64 / self.hz
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
