//! Why a move did not start.

use std::fmt::{self, Display};

/// A measurement this close to its limit is within it: levels are stored in single precision, and
/// feet may rest a millimetre off the floor.
const LEEWAY: f64 = 0.004;

/// Why a move did not start. It displays as words for a designer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Refusal {
    /// Nothing called for it. This alone is never reported.
    NotAsked,
    /// A reason in a few words.
    Because(&'static str),
    /// A measurement was past its limit.
    Measured {
        /// What is wrong, such as "too high".
        problem: &'static str,
        /// The measurement.
        found: f64,
        /// The most or least that the move takes.
        limit: f64,
        /// The unit of both.
        unit: &'static str,
    },
}

impl Refusal {
    /// [`Self::NotAsked`] unless `is_asked`.
    #[inline]
    pub fn unless_asked(is_asked: bool) -> Result<(), Self> {
        if is_asked { Ok(()) } else { Err(Self::NotAsked) }
    }

    /// Refuses for `reason` unless `holds`.
    #[inline]
    pub fn unless(holds: bool, reason: &'static str) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self::Because(reason)) }
    }

    /// Refuses if `found` is over `limit`.
    #[inline]
    pub fn at_most(found: f64, limit: f64, unit: &'static str, problem: &'static str) -> Result<(), Self> {
        if found <= limit + LEEWAY { Ok(()) } else { Err(Self::Measured { problem, found, limit, unit }) }
    }

    /// Refuses if `found` is under `limit`.
    #[inline]
    pub fn at_least(found: f64, limit: f64, unit: &'static str, problem: &'static str) -> Result<(), Self> {
        if found >= limit - LEEWAY { Ok(()) } else { Err(Self::Measured { problem, found, limit, unit }) }
    }

    /// The reason without its figures.
    pub fn reason(&self) -> &'static str {
        match *self {
            Self::NotAsked => "not asked for",
            Self::Because(reason) | Self::Measured { problem: reason, .. } => reason,
        }
    }
}

impl Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Measured { problem, found, limit, unit } => {
                write!(f, "{found:.2} {unit}, limit {limit:.2} ({problem})")
            }
            _ => f.write_str(self.reason()),
        }
    }
}
