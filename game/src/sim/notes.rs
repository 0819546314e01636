//! What a character's probes found and why its moves were refused, for showing to a person.

use super::{Refusal, memory::Stamp};
use crate::{
    math::DVec3,
    probe::{Found, Ledge, Wall},
};
use std::fmt::{self, Display};

/// One line of explanation. It displays as, for one, `mantle: 2.31 m, limit 2.00 (too high)`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Note {
    /// The probes found a ledge.
    Ledge {
        /// The ledge.
        ledge: Ledge,
        /// Metres from the feet up to its lip.
        height: f64,
        /// Metres from the capsule to its face.
        gap: f64,
    },
    /// The probes found a wall.
    Wall {
        /// The wall.
        wall: Wall,
        /// Metres from the capsule to it.
        gap: f64,
    },
    /// The move with this name was refused.
    Refused(&'static str, Refusal),
}

impl Note {
    /// What it is about and its gist, without figures. Notes that agree in these say the same thing.
    pub fn topic(&self) -> (&'static str, &'static str) {
        match self {
            Self::Ledge { .. } => ("ledge", ""),
            Self::Wall { .. } => ("wall", ""),
            Self::Refused(name, refusal) => (name, refusal.reason()),
        }
    }
}

impl Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Ledge { height, gap, .. } => write!(f, "found a ledge {height:.2} m up, {gap:.2} m away"),
            Self::Wall { gap, .. } => write!(f, "found a wall {gap:.2} m away"),
            Self::Refused(name, refusal) => write!(f, "{name}: {refusal}"),
        }
    }
}

/// The last ledge and wall that the probes found.
#[derive(Clone, Debug, Default)]
pub(super) struct Sightings(pub [Option<(Stamp, Note)>; 2]);

impl Sightings {
    pub fn add(&mut self, found: Found, now: Stamp, feet: DVec3, radius: f64) {
        let gap = |distance: f64| (distance - radius).max(0.0);
        if let Some(ledge) = found.ledge {
            let (height, gap) = (ledge.lip.y - feet.y, gap(ledge.distance_to(feet)));
            self.0[0] = Some((now, Note::Ledge { ledge, height, gap }));
        }
        if let Some(wall) = found.wall {
            self.0[1] = Some((now, Note::Wall { wall, gap: gap(wall.distance_to(feet)) }));
        }
    }
}
