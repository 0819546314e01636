//! Which keys and buttons do what.

use super::Control;
use crate::{
    files::{Document, Value, declarations},
    math::DVec2,
};
use fyrox::core::{reflect::prelude::*, visitor::prelude::*};

/// Which keys and buttons do what. The default is the shipped `controls.bindings`.
#[derive(Clone, Debug, PartialEq, Reflect, Visit)]
#[visit(optional)]
pub struct Bindings {
    /// Move away from the camera.
    pub forward: Vec<String>,
    /// Move towards the camera.
    pub back: Vec<String>,
    /// Move to the left of the screen.
    pub left: Vec<String>,
    /// Move to the right of the screen.
    pub right: Vec<String>,
    /// Jump, vault, climb, or kick off a wall.
    pub jump: Vec<String>,
    /// Sprint while held.
    pub sprint: Vec<String>,
    /// Crouch, slide, roll, or drop from a ledge.
    pub crouch: Vec<String>,
    /// Left free for a game's own moves.
    pub action: Vec<String>,
    /// Give the mouse cursor back.
    pub free_cursor: Vec<String>,
    /// Show or hide the debug overlay.
    pub debug_overlay: Vec<String>,
    /// Show or hide the tuning panel.
    pub tuning_panel: Vec<String>,
    /// Stop or start time.
    pub pause: Vec<String>,
    /// Run one tick while time is stopped.
    pub single_step: Vec<String>,
    /// Switch slow motion on or off.
    pub slow_motion: Vec<String>,
    /// Save the last 30 seconds as a recording.
    pub save_replay: Vec<String>,
    /// Whether the right stick moves and the left one looks.
    pub swap_sticks: bool,
    /// The part of a stick's travel that is ignored (times).
    #[reflect(min_value = 0.0, max_value = 0.9, step = 0.01, precision = 2)]
    pub dead_zone: f64,
}

impl Default for Bindings {
    fn default() -> Self {
        let names = |names: &[&str]| names.iter().map(|name| (*name).to_owned()).collect();
        Self {
            forward: names(&["W", "Up", "PadUp"]),
            back: names(&["S", "Down", "PadDown"]),
            left: names(&["A", "Left", "PadLeft"]),
            right: names(&["D", "Right", "PadRight"]),
            jump: names(&["Space", "PadSouth"]),
            sprint: names(&["Shift", "PadRightTrigger", "PadLeftStick"]),
            crouch: names(&["Ctrl", "C", "PadEast"]),
            action: names(&["E", "PadWest"]),
            free_cursor: names(&["Escape"]),
            debug_overlay: names(&["F3", "PadSelect"]),
            tuning_panel: names(&["F1"]),
            pause: names(&["P"]),
            single_step: names(&["N"]),
            slow_motion: names(&["T"]),
            save_replay: names(&["F9"]),
            swap_sticks: false,
            dead_zone: 0.15,
        }
    }
}

impl Bindings {
    /// The moving and the looking stick, (right, up), from the left and right ones. Travel outside
    /// the dead zone is stretched, so that the slowest walk is still there.
    pub fn sticks(&self, [left, right]: [DVec2; 2]) -> [DVec2; 2] {
        (if self.swap_sticks { [right, left] } else { [left, right] }).map(|stick| {
            stick.normalize_or_zero()
                * ((stick.length() - self.dead_zone) / (1.0 - self.dead_zone)).clamp(0.0, 1.0)
        })
    }
}

impl Document for Bindings {
    fn check(&self) -> Result<(), (Vec<String>, String)> {
        for action in declarations(self) {
            if let Value::Names(names) = &action.value {
                names
                    .iter()
                    .try_for_each(|name| Control::named(name).map(drop))
                    .map_err(|why| (vec![action.path], why))?;
            }
        }
        Ok(())
    }
}

/// A key for a designer's tool. [`PlayerInput`](super::PlayerInput) counts its presses, and the demo acts
/// on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is the field of `Bindings` with its name")]
pub enum Tool {
    DebugOverlay,
    TuningPanel,
    Pause,
    SingleStep,
    SlowMotion,
    SaveReplay,
}

/// [`Bindings`] with their names looked up.
#[derive(Clone, Debug, Default)]
pub(super) struct Keymap {
    pub forward: Vec<Control>,
    pub back: Vec<Control>,
    pub left: Vec<Control>,
    pub right: Vec<Control>,
    pub jump: Vec<Control>,
    pub sprint: Vec<Control>,
    pub crouch: Vec<Control>,
    pub action: Vec<Control>,
    pub free_cursor: Vec<Control>,
    /// In the order of [`Tool`].
    pub tools: [Vec<Control>; 6],
}

impl From<&Bindings> for Keymap {
    fn from(bindings: &Bindings) -> Self {
        let look_up = |names: &[String]| {
            names.iter().flat_map(|name| Control::named(name).unwrap_or_default()).collect()
        };
        Self {
            forward: look_up(&bindings.forward),
            back: look_up(&bindings.back),
            left: look_up(&bindings.left),
            right: look_up(&bindings.right),
            jump: look_up(&bindings.jump),
            sprint: look_up(&bindings.sprint),
            crouch: look_up(&bindings.crouch),
            action: look_up(&bindings.action),
            free_cursor: look_up(&bindings.free_cursor),
            tools: [
                &bindings.debug_overlay,
                &bindings.tuning_panel,
                &bindings.pause,
                &bindings.single_step,
                &bindings.slow_motion,
                &bindings.save_replay,
            ]
            .map(|names| look_up(names)),
        }
    }
}
