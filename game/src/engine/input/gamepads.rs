//! Reads gamepads, which Fyrox does not.

use super::Control;
use crate::math::DVec2;
use fyrox::core::log::Log;
use gilrs::{Axis, Button, EventType, GamepadId, Gilrs};
use std::cell::OnceCell;

/// The connected gamepads. They are numbered from 1 as they were connected, and 0 is all of them as one.
#[derive(Debug, Default)]
pub(in crate::engine) struct Gamepads {
    /// Started when a script first asks; none inside if the system has no gamepad support.
    gilrs: OnceCell<Option<Box<Gilrs>>>,
    held: Vec<(GamepadId, Button)>,
    changes: Vec<(GamepadId, Control, bool)>,
}

fn is_numbered(pad: GamepadId, number: u32) -> bool {
    number == 0 || usize::from(pad) + 1 == number as usize
}

impl Gamepads {
    pub fn poll(&mut self) {
        self.changes.clear();
        let Some(Some(gilrs)) = self.gilrs.get_mut() else { return };
        while let Some(gilrs::Event { id, event, .. }) = gilrs.next_event() {
            if let EventType::ButtonPressed(button, _) = event {
                self.held.push((id, button));
                self.changes.push((id, Control::Pad(button), true));
            }
            // A pad that is unplugged lets go of everything.
            let released = self.held.extract_if(.., |(pad, held)| {
                *pad == id
                    && (event == EventType::Disconnected
                        || matches!(event, EventType::ButtonReleased(button, _) if button == *held))
            });
            self.changes.extend(released.map(|(_, button)| (id, Control::Pad(button), false)));
        }
    }

    /// The buttons that went down (true) or up since the last update, in order.
    pub fn changes(&self, number: u32) -> Vec<(Control, bool)> {
        self.changes
            .iter()
            .filter(|(pad, ..)| is_numbered(*pad, number))
            .map(|(_, control, is_down)| (*control, *is_down))
            .collect()
    }

    /// The left and right sticks, (right, up), of whichever pads push them furthest.
    pub fn sticks(&self, number: u32) -> [DVec2; 2] {
        let gilrs = self.gilrs.get_or_init(|| {
            Gilrs::new().map(Box::new).inspect_err(|cause| Log::info(format!("No gamepads: {cause}"))).ok()
        });
        [[Axis::LeftStickX, Axis::LeftStickY], [Axis::RightStickX, Axis::RightStickY]].map(|axes| {
            (gilrs.iter().flat_map(|gilrs| gilrs.gamepads()))
                .filter(|(id, _)| is_numbered(*id, number))
                .map(|(_, pad)| DVec2::from(axes.map(|axis| f64::from(pad.value(axis)))))
                .max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
                .unwrap_or_default()
        })
    }
}
