//! What a player, an NPC or a recording wants a character to do.

use crate::{
    geometry::direction_of,
    math::{DVec2, DVec3},
    plain,
};
use serde::{Deserialize, Serialize};

/// A button that a move can ask about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    /// Run faster.
    Sprint,
    /// Jump.
    Jump,
    /// Get low.
    Crouch,
    /// Left free for a game's own moves.
    Action,
}

impl Button {
    /// Every button, in the order of its discriminant.
    pub const ALL: [Self; 4] = [Self::Sprint, Self::Jump, Self::Crouch, Self::Action];
}

/// The controls as they are held during one tick. A press is a tick in which a button is held
/// after one in which it was not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Intent {
    /// Where to go, in world space. Its length, up to 1, is the share of full speed; `y` is ignored.
    #[serde(with = "plain::vector")]
    pub direction: DVec3,
    /// Whether sprint is held.
    pub sprint: bool,
    /// Whether jump is held.
    pub jump: bool,
    /// Whether crouch is held.
    pub crouch: bool,
    /// Whether the button for a game's own moves is held.
    pub action: bool,
}

impl Intent {
    /// No buttons, and the direction that `stick` (right, forward) means to a camera at
    /// `camera_yaw` radians.
    pub fn from_stick(stick: DVec2, camera_yaw: f64) -> Self {
        let forward = direction_of(camera_yaw);
        let stick = stick.clamp_length_max(1.0);
        Self { direction: forward.cross(DVec3::Y) * stick.x + forward * stick.y, ..Self::default() }
    }

    /// Whether `button` is held.
    #[inline]
    pub fn holds(&self, button: Button) -> bool {
        [self.sprint, self.jump, self.crouch, self.action][button as usize]
    }

    fn holding(self, [sprint, jump, crouch, action]: [bool; 4]) -> Self {
        Self { sprint, jump, crouch, action, ..self }
    }
}

/// Carries intents from devices to ticks, so that no press is lost however the two line up.
#[derive(Clone, Copy, Debug, Default)]
pub struct IntentLatch {
    latest: Intent,
    last_taken: Intent,
    pressed: [bool; 4],
}

impl IntentLatch {
    /// Records the controls as they are now. Call it as often as they change.
    pub fn set(&mut self, intent: Intent) {
        for button in Button::ALL {
            self.pressed[button as usize] |= intent.holds(button) && !self.latest.holds(button);
        }
        self.latest = intent;
    }

    /// The intent for the next tick.
    pub fn take(&mut self) -> Intent {
        let held = Button::ALL.map(|button| {
            let pressed = &mut self.pressed[button as usize];
            if !*pressed {
                return self.latest.holds(button);
            }
            // Let go and pressed again between two ticks: show the release first.
            *pressed = self.last_taken.holds(button);
            !*pressed
        });
        self.last_taken = self.latest.holding(held);
        self.last_taken
    }
}
