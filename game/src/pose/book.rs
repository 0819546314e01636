//! The key poses of every motion, and the RON file that they are written in.

use super::{
    motion::{Clock, Footing, Gait, Motion, sample_keys},
    posture::{Posture, part},
};
use crate::files::{FileError, TextFile, line_at, parse_ron};
use fyrox_core::{reflect::prelude::*, visitor::prelude::*};
use serde::Deserialize;
use std::{
    path::Path,
    sync::{Arc, LazyLock},
};

const MOST_MOTIONS: usize = 1000;
/// No angle, place or speed in a file is further from zero than this.
const LARGEST: f64 = 1080.0;
/// Keys closer together than this share of a motion are at the same time.
const CLOSEST_KEYS: f64 = 1e-3;

/// The motions that a figure can show. Clones share them. The default is the shipped `default.poses`.
#[derive(Clone, Debug, PartialEq, Reflect, Visit)]
#[reflect(hide_all)]
pub struct PoseBook {
    /// By gesture, and within one by speed.
    #[visit(skip)]
    motions: Arc<[Motion]>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenMotion {
    name: String,
    shows: Option<String>,
    #[serde(default)]
    speed: f64,
    #[serde(default)]
    feet: Footing,
    #[serde(default)]
    clock: Clock,
    #[serde(default)]
    lift: f64,
    #[serde(default)]
    stance: [f64; 2],
    #[serde(default)]
    scrapes: bool,
    keys: Vec<WrittenKey>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenKey {
    at: f64,
    hips: Option<[f64; 3]>,
    tilt: Option<[f64; 3]>,
    spine: Option<[f64; 3]>,
    head: Option<[f64; 3]>,
    left_arm: Option<[f64; 4]>,
    right_arm: Option<[f64; 4]>,
    left_leg: Option<[f64; 5]>,
    right_leg: Option<[f64; 5]>,
    grip: Option<[f64; 2]>,
}

impl WrittenKey {
    /// What it leaves out stays as it is in `posture`.
    fn apply(&self, posture: &mut Posture) {
        use part::*;
        fn numbers<const N: usize>(part: &Option<[f64; N]>) -> &[f64] {
            part.as_ref().map_or(&[], |numbers| numbers)
        }
        let parts = [
            (HIPS, numbers(&self.hips)),
            (TILT, numbers(&self.tilt)),
            (SPINE, numbers(&self.spine)),
            (HEAD, numbers(&self.head)),
            (ARM[0], numbers(&self.left_arm)),
            (ARM[1], numbers(&self.right_arm)),
            (LEG[0], numbers(&self.left_leg)),
            (LEG[1], numbers(&self.right_leg)),
            (GRIP, numbers(&self.grip)),
        ];
        parts.into_iter().for_each(|(first, values)| posture.set(first, values));
    }
}

impl WrittenMotion {
    fn build(self) -> Result<Motion, String> {
        let require = |holds: bool, rule: &str| if holds { Ok(()) } else { Err(rule.to_owned()) };
        let mut posture = Posture::standing();
        let mut keys = Vec::new();
        for key in &self.keys {
            key.apply(&mut posture);
            keys.push((key.at, posture));
        }
        let last = keys.last().ok_or("it needs at least one key")?.0;
        let rises = keys.is_sorted_by(|a, b| a.0 + CLOSEST_KEYS <= b.0);
        require(
            rises && keys[0].0 >= 0.0 && last <= 1.0,
            "each `at` must be from 0 to 1, and later than the one before",
        )?;
        let numbers =
            keys.iter().flat_map(|(_, posture)| posture.0).chain(self.stance).chain([self.speed, self.lift]);
        require(
            numbers.into_iter().all(|number| number.abs() <= LARGEST),
            "its numbers must be within 1080 of zero",
        )?;
        let is_cycle = self.clock != Clock::Move;
        require(
            !is_cycle || last + CLOSEST_KEYS <= 1.0 + keys[0].0,
            "it loops, so a key at 1 is the one at 0; leave it out",
        )?;
        let is_timely =
            !matches!(self.clock, Clock::Seconds(seconds) if !(0.05..=LARGEST).contains(&seconds));
        require(is_timely, "its `Seconds` must be from 0.05 to 1080")?;

        if self.clock == Clock::Steps && last + CLOSEST_KEYS <= 0.5 {
            keys.extend(keys.clone().iter().map(|(at, posture)| (at + 0.5, posture.mirrored())));
        }
        let Self { name, shows, speed, feet, clock, lift, stance: [width, stagger], scrapes, .. } = self;
        let gait = Gait { lift, width, stagger, ..Gait::default() };
        let samples = sample_keys(&keys, is_cycle);
        Ok(Motion {
            shows: shows.unwrap_or_else(|| name.clone()),
            name,
            speed,
            feet,
            clock,
            gait,
            scrapes,
            samples,
        })
    }
}

fn read_motions(path: &Path, text: &str) -> Result<Vec<Motion>, FileError> {
    let written: Vec<WrittenMotion> = parse_ron(path, text)?;
    if written.len() > MOST_MOTIONS {
        return Err(FileError::new(
            path,
            format!("holds {} motions; the limit is {MOST_MOTIONS}", written.len()),
        ));
    }
    let mut motions: Vec<Motion> = Vec::new();
    for motion in written {
        let name = motion.name.clone();
        let is_new = motions.iter().all(|other| other.name != name);
        let built = if is_new { motion.build() } else { Err("it is given twice; keep one".to_owned()) };
        motions.push(built.map_err(|why| {
            let line = text.rfind(&format!("name: {name:?}")).map(|start| line_at(text, start));
            FileError { line, ..FileError::new(path, format!("motion `{name:.40}`: {why}")) }
        })?);
    }
    Ok(motions)
}

impl Default for PoseBook {
    fn default() -> Self {
        static BUILT_IN: LazyLock<PoseBook> = LazyLock::new(|| {
            let motions = read_motions("default.poses".as_ref(), PoseBook::BUILT_IN_TEXT);
            PoseBook::of(motions.expect("the built-in poses are checked by a test"))
        });
        BUILT_IN.clone()
    }
}

/// A motion that the file leaves out stays as it is built in.
impl TextFile for PoseBook {
    fn from_text(path: &Path, text: &str) -> Result<Self, FileError> {
        Ok(Self::default().with(read_motions(path, text)?))
    }
}

impl PoseBook {
    /// The text of the shipped `default.poses`.
    pub const BUILT_IN_TEXT: &str = include_str!("default.poses");

    /// The names of its motions.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.motions.iter().map(|motion| motion.name.as_str())
    }

    /// Whether the two are clones of one book, which is quicker to tell than `==`.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.motions, &other.motions)
    }

    pub(super) fn of(mut motions: Vec<Motion>) -> Self {
        motions.sort_by(|a, b| a.shows.cmp(&b.shows).then(a.speed.total_cmp(&b.speed)));
        Self { motions: motions.into() }
    }

    /// With these motions added, each in place of any with its name.
    pub(super) fn with(&self, mut motions: Vec<Motion>) -> Self {
        let kept = self.motions.iter().filter(|old| motions.iter().all(|new| new.name != old.name));
        motions.extend(kept.cloned().collect::<Vec<_>>());
        Self::of(motions)
    }

    pub(super) fn motions(&self) -> &[Motion] {
        &self.motions
    }

    /// The motions for a gesture, slowest first.
    #[inline]
    pub(super) fn showing(&self, gesture: &str) -> &[Motion] {
        let from = &self.motions[self.motions.partition_point(|motion| motion.shows.as_str() < gesture)..];
        &from[..from.iter().take_while(|motion| motion.shows == gesture).count()]
    }
}
