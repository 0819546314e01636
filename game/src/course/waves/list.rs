//! The file that lists waves.

use crate::{
    course::path::{Curve, Repeat, Schedule},
    document_resource,
    engine::assets::create_with,
    files::{FileError, TextFile, parse_ron},
    math::DVec3,
};
use fyrox::core::{color::Color, reflect::prelude::*, visitor::prelude::*};
use serde::Deserialize;
use std::{ops::RangeInclusive, path::Path, sync::Arc};

const MOST_WAVES: usize = 1000;
const NEW_FILE: &str = "(waves: [\n    (colour: (255, 105, 180), count: 3, hit_points: 1, seconds: 8, path: [(-8, 0.7, 0), (8, 0.7, 0)]),\n])\n";

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Waves")]
struct WrittenList {
    pause: Option<f64>,
    waves: Vec<WrittenWave>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Wave")]
struct WrittenWave {
    // Whole numbers are read as any number, so that a fault can say what is allowed.
    colour: (f64, f64, f64),
    count: f64,
    hit_points: f64,
    seconds: f64,
    path: Vec<(f64, f64, f64)>,
    points: Option<f64>,
    interval: Option<f64>,
    #[serde(default)]
    spacing: (f64, f64, f64),
    #[serde(default)]
    mirrored: bool,
    #[serde(default)]
    repeat: Repeat,
    constant_speed: Option<bool>,
}

/// One wave of like drones.
#[derive(Clone, Debug, PartialEq)]
pub struct Wave {
    /// Their colour.
    pub colour: Color,
    /// How many there are.
    pub count: u32,
    /// The hits that each takes.
    pub hit_points: u32,
    /// The score for each hit.
    pub points: u32,
    /// The timing of their path.
    pub schedule: Schedule,
    /// The path, and its mirrored copy if they fly in pairs.
    curves: Vec<Curve>,
    interval: f64,
    spacing: DVec3,
    constant_speed: bool,
}

impl Wave {
    /// Seconds into the wave at which the drone with this index sets off.
    pub fn start_of(&self, drone: u32) -> f64 {
        f64::from(drone / self.curves.len() as u32) * self.interval
    }

    /// Where that drone is after flying for `seconds`, in metres from the script's node.
    pub fn place_of(&self, drone: u32, seconds: f64) -> DVec3 {
        let (rank, side) = (drone / self.curves.len() as u32, drone as usize % self.curves.len());
        let spacing = if side == 1 { self.spacing.with_x(-self.spacing.x) } else { self.spacing };
        self.curves[side].along(self.schedule.share_at(seconds), self.constant_speed)
            + spacing * f64::from(rank)
    }
}

/// The contents of a `.waves` file. Clones share them.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Visit)]
#[reflect(hide_all)]
pub struct WaveList {
    /// Seconds before the first wave, and from each being cleared to the next.
    #[visit(skip)]
    pub pause: f64,
    /// In order.
    #[visit(skip)]
    #[doc(hidden)]
    pub waves: Arc<[Wave]>,
}

document_resource!(WaveList, "6d1f0c52-7a0e-4c55-9b52-3f1f4f6a8c04", |_, path| create_with(NEW_FILE, path));

fn within(field: &str, value: f64, range: RangeInclusive<f64>) -> Result<f64, String> {
    let why = || format!("{field}: found {value}, but it must be from {} to {}", range.start(), range.end());
    range.contains(&value).then_some(value).ok_or_else(why)
}

fn whole(field: &str, value: f64, range: RangeInclusive<f64>) -> Result<u32, String> {
    let why = format!(
        "{field}: found {value}, but it must be a whole number from {} to {}",
        range.start(),
        range.end()
    );
    (within(field, value, range)?.fract() == 0.0).then_some(value as u32).ok_or(why)
}

impl WrittenWave {
    fn checked(self) -> Result<Wave, String> {
        let [red, green, blue] = <[f64; 3]>::from(self.colour).map(|part| whole("colour", part, 0.0..=255.0));
        DVec3::from(self.spacing)
            .to_array()
            .into_iter()
            .try_for_each(|part| within("spacing", part, -1000.0..=1000.0).map(drop))?;
        let curve = Curve::new(self.path.into_iter().map(DVec3::from).collect())
            .map_err(|why| format!("path: {why}"))?;
        let mirrored = self.mirrored.then(|| curve.mirrored());
        let travel_time = within("seconds", self.seconds, 0.1..=3600.0)?;
        Ok(Wave {
            colour: Color::opaque(red? as u8, green? as u8, blue? as u8),
            count: whole("count", self.count, 1.0..=1000.0)?,
            hit_points: whole("hit_points", self.hit_points, 1.0..=1000.0)?,
            points: whole("points", self.points.unwrap_or(100.0), 0.0..=1e9)?,
            schedule: Schedule { repeat: self.repeat, travel_time, wait_time: 0.0, eases: false },
            curves: [curve].into_iter().chain(mirrored).collect(),
            interval: within("interval", self.interval.unwrap_or(1.0), 0.0..=3600.0)?,
            spacing: self.spacing.into(),
            constant_speed: self.constant_speed.unwrap_or(true),
        })
    }
}

impl TextFile for WaveList {
    fn from_text(path: &Path, text: &str) -> Result<Self, FileError> {
        let WrittenList { pause, waves } = parse_ron(path, text)?;
        let check = || {
            within("the number of waves", waves.len() as f64, 1.0..=MOST_WAVES as f64)?;
            let waves = waves
                .into_iter()
                .enumerate()
                .map(|(index, wave)| wave.checked().map_err(|why| format!("waves[{index}].{why}")));
            Ok(Self {
                pause: within("pause", pause.unwrap_or(3.0), 0.0..=3600.0)?,
                waves: waves.collect::<Result<_, _>>()?,
            })
        };
        check().map_err(|why: String| FileError::new(path, why))
    }
}
