//! The inputs file of `simulate`: a RON list of held states.

use fyrox_parkour::{
    files::{FileError, parse_ron},
    internals::files::{decode, read_bytes},
    math::DVec2,
    sim::Intent,
};
use serde::{Deserialize, Deserializer, de::Error};
use std::path::Path;

/// About an hour of a different state in every tick.
const MOST_MEGABYTES: u64 = 32;
const SECONDS_IN_A_DAY: f64 = 86_400.0;

/// The controls, held for a time.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Held {
    #[serde(deserialize_with = "seconds")]
    seconds: f64,
    #[serde(default, deserialize_with = "stick")]
    stick: DVec2,
    #[serde(default, deserialize_with = "camera_yaw")]
    camera_yaw: f64,
    #[serde(default, deserialize_with = "button")]
    sprint: bool,
    #[serde(default, deserialize_with = "button")]
    jump: bool,
    #[serde(default, deserialize_with = "button")]
    crouch: bool,
    #[serde(default, deserialize_with = "button")]
    action: bool,
}

impl Held {
    pub fn ticks(&self, hz: f64) -> u64 {
        (self.seconds * hz).round() as u64
    }

    pub fn intent(&self) -> Intent {
        let Self { sprint, jump, crouch, action, .. } = *self;
        Intent {
            sprint,
            jump,
            crouch,
            action,
            ..Intent::from_stick(self.stick, self.camera_yaw.to_radians())
        }
    }
}

pub fn load(path: &Path) -> Result<Vec<Held>, FileError> {
    parse_ron(path, &decode(&read_bytes(path, MOST_MEGABYTES)?)).map_err(|error| {
        let example =
            "[(seconds: 1.0, stick: (0.0, 1.0), camera_yaw: 0.0, sprint: true, jump: false, crouch: false)]";
        FileError { message: format!("{}; inputs look like {example}", error.message), ..error }
    })
}

/// Checks while parsing, so that a fault gets its line.
fn checked<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
    rule: &str,
    holds: impl Fn(&T) -> bool,
) -> Result<T, D::Error> {
    T::deserialize(from).ok().filter(holds).ok_or_else(|| D::Error::custom(rule))
}

fn seconds<'de, D: Deserializer<'de>>(from: D) -> Result<f64, D::Error> {
    checked(from, "seconds must be a number from 0 to 86400", |seconds| {
        (0.0..=SECONDS_IN_A_DAY).contains(seconds)
    })
}

/// A stick pushed further than 1 counts as 1.
fn stick<'de, D: Deserializer<'de>>(from: D) -> Result<DVec2, D::Error> {
    let is_finite = |stick: &(f64, f64)| DVec2::from(*stick).length().is_finite();
    checked(from, "stick must be two numbers in round brackets, (right, forward)", is_finite).map(DVec2::from)
}

fn camera_yaw<'de, D: Deserializer<'de>>(from: D) -> Result<f64, D::Error> {
    checked(from, "camera_yaw must be a number of degrees", |degrees: &f64| degrees.is_finite())
}

fn button<'de, D: Deserializer<'de>>(from: D) -> Result<bool, D::Error> {
    checked(from, "sprint, jump, crouch and action must be true or false", |_| true)
}
