//! How far along its path something is at a given time.

use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use serde::Deserialize;
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// What happens at the end of a path.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Deserialize,
    Reflect,
    Visit,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "6d1f0c52-7a0e-4c55-9b52-3f1f4f6a8c41")]
pub enum Repeat {
    /// It stays there.
    Once,
    /// It is back at the start, and goes again.
    Loop,
    /// It comes back the way that it went, and goes again.
    #[default]
    ThereAndBack,
}

/// The timing of a path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Schedule {
    /// What happens at the end.
    pub repeat: Repeat,
    /// How long one pass takes, in seconds.
    pub travel_time: f64,
    /// How long it waits before each pass, in seconds.
    pub wait_time: f64,
    /// Whether each pass starts and ends gently.
    pub eases: bool,
}

impl Schedule {
    /// How far along it is after `seconds`, from 0 at the start to 1 at the end.
    pub fn share_at(&self, seconds: f64) -> f64 {
        let (going, waiting) = (self.travel_time.max(1e-3), self.wait_time.max(0.0));
        let passes =
            if self.repeat == Repeat::Once { 0.0 } else { (seconds.max(0.0) / (going + waiting)).floor() };
        let share = ((seconds - passes * (going + waiting) - waiting) / going).clamp(0.0, 1.0);
        let share = if self.eases { 0.5 - 0.5 * libm::cos(share * std::f64::consts::PI) } else { share };
        if self.repeat == Repeat::ThereAndBack && passes % 2.0 == 1.0 { 1.0 - share } else { share }
    }
}
