//! Registers the demo's scripts, and keeps the engine's loop steady.

use super::{DemoHud, DemoSounds, DemoTuner};
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, visitor::prelude::*},
    engine::GraphicsContext,
    gui::{
        UserInterface,
        message::{MessageDirection, UiMessage},
    },
    plugin::{Plugin, PluginContext, PluginRegistrationContext, error::GameResult},
    renderer::QualitySettings,
};
use std::time::Instant;

/// Seconds of backlog that are kept after a stall. Catching up on more would cause the next one.
const LONGEST_LAG: f32 = 0.5;
/// The weight of the newest frame in the frame time that is shown.
const FRAME_TIME_SMOOTHING: f32 = 0.1;

/// The demo's plugin.
#[derive(Debug, Default, Reflect, Visit)]
#[reflect(non_cloneable, hide_all)]
pub struct DemoPlugin {
    #[visit(skip)]
    quality: QualitySettings,
    #[visit(skip)]
    last_frame: Option<Instant>,
    #[visit(skip)]
    frame_seconds: Option<f32>,
    /// Fyrox tells only plugins what happens in an interface, so these are kept for one update.
    #[visit(skip)]
    ui_messages: Vec<(Handle<UserInterface>, UiMessage)>,
}

impl DemoPlugin {
    /// A demo that draws at this quality.
    pub fn new(quality: QualitySettings) -> Self {
        Self { quality, ..Self::default() }
    }

    pub(super) fn messages_from(&self, ui: Handle<UserInterface>) -> impl Iterator<Item = &UiMessage> {
        self.ui_messages.iter().filter(move |(from, _)| *from == ui).map(|(_, message)| message)
    }

    /// The smoothed time from one drawn frame to the next, in seconds.
    pub(super) fn frame_seconds(&self) -> Option<f32> {
        self.frame_seconds
    }
}

impl Plugin for DemoPlugin {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        context.serialization_context.script_constructors.add::<DemoHud>("Demo HUD");
        context.serialization_context.script_constructors.add::<DemoSounds>("Demo Sounds");
        context.serialization_context.script_constructors.add::<DemoTuner>("Demo Tuner");
        Ok(())
    }

    fn on_graphics_context_initialized(&mut self, context: PluginContext) -> GameResult {
        if let GraphicsContext::Initialized(graphics) = context.graphics_context {
            graphics.renderer.set_quality_settings(&self.quality)?;
        }
        Ok(())
    }

    fn on_ui_message(
        &mut self,
        _context: &mut PluginContext,
        message: &UiMessage,
        ui: Handle<UserInterface>,
    ) -> GameResult {
        if message.direction() == MessageDirection::FromWidget {
            self.ui_messages.push((ui, message.clone()));
        }
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        self.ui_messages.clear();
        *context.lag = context.lag.min(LONGEST_LAG);
        Ok(())
    }

    fn before_rendering(&mut self, _context: PluginContext) -> GameResult {
        let now = Instant::now();
        if let Some(last) = self.last_frame.replace(now) {
            let seconds = (now - last).as_secs_f32();
            let shown = self.frame_seconds.get_or_insert(seconds);
            *shown += (seconds - *shown) * FRAME_TIME_SMOOTHING.max(seconds.min(1.0));
        }
        Ok(())
    }
}
