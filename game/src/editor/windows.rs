//! The plugin's own windows, which the editor leaves enabled during Play.

use crate::{
    settings::Settings,
    tuner::{Draft, TuningPanel},
};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    gui::{
        Thickness, UiNode, UserInterface,
        formatted_text::WrapMode,
        message::UiMessage,
        scroll_viewer::ScrollViewerBuilder,
        text::TextBuilder,
        widget::{WidgetBuilder, WidgetMessage},
        window::{Window, WindowAlignment, WindowBuilder, WindowMessage, WindowTitle},
    },
};
use std::{path::PathBuf, time::Instant};

/// Opens a window of `size` pixels, a share `across` of the way from the editor's left to its right.
fn open(
    ui: &mut UserInterface,
    title: &str,
    content: Handle<UiNode>,
    [width, height]: [f32; 2],
    across: f32,
) -> Handle<Window> {
    let window = WindowBuilder::new(WidgetBuilder::new().with_width(width).with_height(height))
        .with_title(WindowTitle::text(title))
        .with_content(content)
        .open(false)
        .with_remove_on_close(true)
        .build(&mut ui.build_ctx());
    let room = ui.screen_size() - Vector2::new(width, height);
    let alignment =
        WindowAlignment::Position(Vector2::new(room.x * across, room.y * 0.3).map(|pixels| pixels.max(0.0)));
    ui.send(window, WindowMessage::Open { alignment, modal: false, focus_content: false });
    window
}

/// A window of text. A new one takes the place of the last.
#[derive(Default)]
pub(super) struct Report(Handle<Window>);

impl Report {
    pub fn show(&mut self, ui: &mut UserInterface, title: &str, text: &str) {
        if fyrox::graph::SceneGraph::is_valid_handle(ui, self.0) {
            ui.send(self.0, WidgetMessage::Remove);
        }
        let ctx = &mut ui.build_ctx();
        let text = TextBuilder::new(WidgetBuilder::new().with_margin(Thickness::uniform(8.0)))
            .with_text(text)
            .with_wrap(WrapMode::Word)
            .build(ctx);
        let scroller = ScrollViewerBuilder::new(WidgetBuilder::new())
            .with_content(text)
            .with_horizontal_scroll_allowed(false)
            .build(ctx);
        self.0 = open(ui, title, scroller.to_base(), [520.0, 220.0], 0.5);
    }
}

/// The tuning panel. Each change is saved at once, since the file is how a running game hears of it.
pub(super) struct SettingsWindow {
    window: Handle<Window>,
    panel: TuningPanel,
    must_save: bool,
    last_update: Instant,
}

impl SettingsWindow {
    pub fn new(ui: &mut UserInterface, settings: Settings, path: PathBuf) -> Self {
        let title = format!("Parkour Settings - {}", path.display());
        let panel = TuningPanel::new(ui, Draft::new(settings, Some(path)));
        let window = open(ui, &title, panel.root(), [470.0, 600.0], 1.0);
        Self { window, panel, must_save: false, last_update: Instant::now() }
    }

    pub fn close(&self, ui: &UserInterface) {
        ui.send(self.window, WidgetMessage::Remove);
    }

    /// Returns whether it is still open.
    pub fn on_message(&mut self, ui: &UserInterface, message: &UiMessage) -> bool {
        self.must_save |= self.panel.on_message(ui, message);
        message.destination() != self.window || !matches!(message.data(), Some(WindowMessage::Close))
    }

    pub fn update(&mut self, ui: &UserInterface) {
        if std::mem::take(&mut self.must_save) {
            self.panel.save(ui);
        }
        self.panel
            .update(ui, std::mem::replace(&mut self.last_update, Instant::now()).elapsed().as_secs_f64());
    }
}
