//! Keys and buttons, and their names.

use crate::files::suggestion;
use fyrox::{event::MouseButton, gui::message::KeyCode};
use gilrs::Button;
use strum::VariantNames;

/// One key or button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// A key, by its place on a US keyboard.
    Key(KeyCode),
    /// A mouse button.
    Mouse(MouseButton),
    /// A gamepad button.
    Pad(Button),
}

/// Names besides Fyrox's own for keys. One may stand for several controls.
const NAMES: &[(&str, &[Control])] = {
    use Control::{Key, Mouse, Pad};
    &[
        ("Shift", &[Key(KeyCode::ShiftLeft), Key(KeyCode::ShiftRight)]),
        ("Ctrl", &[Key(KeyCode::ControlLeft), Key(KeyCode::ControlRight)]),
        ("Control", &[Key(KeyCode::ControlLeft), Key(KeyCode::ControlRight)]),
        ("Alt", &[Key(KeyCode::AltLeft), Key(KeyCode::AltRight)]),
        ("Esc", &[Key(KeyCode::Escape)]),
        ("MouseLeft", &[Mouse(MouseButton::Left)]),
        ("MouseRight", &[Mouse(MouseButton::Right)]),
        ("MouseMiddle", &[Mouse(MouseButton::Middle)]),
        ("MouseBack", &[Mouse(MouseButton::Back)]),
        ("MouseForward", &[Mouse(MouseButton::Forward)]),
        ("PadSouth", &[Pad(Button::South)]),
        ("PadEast", &[Pad(Button::East)]),
        ("PadNorth", &[Pad(Button::North)]),
        ("PadWest", &[Pad(Button::West)]),
        ("PadLeftBumper", &[Pad(Button::LeftTrigger)]),
        ("PadRightBumper", &[Pad(Button::RightTrigger)]),
        ("PadLeftTrigger", &[Pad(Button::LeftTrigger2)]),
        ("PadRightTrigger", &[Pad(Button::RightTrigger2)]),
        ("PadLeftStick", &[Pad(Button::LeftThumb)]),
        ("PadRightStick", &[Pad(Button::RightThumb)]),
        ("PadUp", &[Pad(Button::DPadUp)]),
        ("PadDown", &[Pad(Button::DPadDown)]),
        ("PadLeft", &[Pad(Button::DPadLeft)]),
        ("PadRight", &[Pad(Button::DPadRight)]),
        ("PadStart", &[Pad(Button::Start)]),
        ("PadSelect", &[Pad(Button::Select)]),
    ]
};

/// `W`, `1` and `Up` are short for `KeyW`, `Digit1` and `ArrowUp`.
const OPTIONAL_PREFIXES: [&str; 4] = ["", "Key", "Digit", "Arrow"];

impl Control {
    /// The controls that a name stands for, whatever its letter case and spacing; or why it
    /// stands for none.
    pub fn named(name: &str) -> Result<Vec<Self>, String> {
        let word = name.replace([' ', '_', '-'], "");
        if let Some((_, controls)) = NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(&word)) {
            return Ok(controls.to_vec());
        }
        let is_meant = |key: &str| {
            OPTIONAL_PREFIXES
                .iter()
                .filter_map(|prefix| key.strip_prefix(prefix))
                .any(|short| short.eq_ignore_ascii_case(&word))
        };
        let key = KeyCode::VARIANTS.iter().find(|key| is_meant(key)).and_then(|key| key.parse().ok());
        key.map(|key| vec![Self::Key(key)]).ok_or_else(|| {
            let known = KeyCode::VARIANTS.iter().copied().chain(NAMES.iter().map(|(known, _)| *known));
            format!(
                "no key or button is called `{name:.40}`{}; allowed are letters, digits and names such as \
                 Space, Shift, ShiftLeft, Ctrl, Up, F3, MouseLeft and PadSouth",
                suggestion(&word, known)
            )
        })
    }
}
