//! Timed changes to a character, which overlap without cancelling each other.

use super::Timed;

/// However many are stacked, size and pace stay within these.
const LIMITS: (f64, f64) = (0.35, 2.5);

/// A timed change to a character. Those that overlap multiply, and each keeps its own time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effect {
    /// When it applies, and how strongly.
    pub timed: Timed,
    /// Its size at full strength, as times its own.
    pub size: f64,
    /// Its pace for as long as the effect lasts, as times its own.
    pub pace: f64,
    /// How dark it is at full strength, from 0 to 1.
    pub darkness: f64,
}

impl Effect {
    /// Eases to `size` times as large over `ease` seconds, holds for `hold`, and eases back.
    pub fn resize(size: f64, ease: f64, hold: f64) -> Self {
        Self { timed: Timed::new(ease, hold, ease), size, pace: 1.0, darkness: 0.0 }
    }

    /// Slows to `pace` for `seconds`, darkening for the first half and brightening for the second.
    pub fn bomb(pace: f64, seconds: f64) -> Self {
        Self { timed: Timed::new(0.5 * seconds, 0.0, 0.5 * seconds), size: 1.0, pace, darkness: 0.92 }
    }
}

/// The size, pace and darkness that `effects` give together.
pub(super) fn combined(effects: &[Effect]) -> [f64; 3] {
    let [size, pace, light] = effects.iter().fold([1.0; 3], |[size, pace, light], effect| {
        let strength = effect.timed.strength();
        [
            size * (1.0 + (effect.size - 1.0) * strength),
            pace * effect.pace,
            light * (1.0 - effect.darkness * strength),
        ]
    });
    [size.clamp(LIMITS.0, LIMITS.1), pace.clamp(LIMITS.0, LIMITS.1), 1.0 - light]
}
