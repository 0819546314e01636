//! The tuning panel, which the game and the editor both show.

use super::{Draft, SaveError, row::Row};
use crate::{files::declarations, settings::Settings};
use fyrox::{
    core::pool::Handle,
    gui::{
        BuildContext, Orientation, Thickness, UiNode, UserInterface,
        button::{Button, ButtonBuilder, ButtonMessage},
        expander::ExpanderBuilder,
        formatted_text::WrapMode,
        grid::{Column, GridBuilder, Row as GridRow},
        message::UiMessage,
        scroll_viewer::ScrollViewerBuilder,
        stack_panel::StackPanelBuilder,
        text::{Text, TextBuilder, TextMessage},
        widget::{WidgetBuilder, WidgetMessage},
        wrap_panel::WrapPanelBuilder,
    },
};

/// Seconds between looks at the file.
const LOOK_PERIOD: f64 = 0.2;
/// How many sections start open.
const OPEN_SECTIONS: usize = 2;

/// A row for every declared setting, with presets, reset and save. A new setting appears in it by
/// itself.
#[derive(Clone, Debug)]
pub struct TuningPanel {
    root: Handle<UiNode>,
    draft: Draft,
    shown: Settings,
    rows: Vec<Row>,
    presets: Vec<(Handle<Button>, Settings)>,
    reset: Handle<Button>,
    save: Handle<Button>,
    overwrite: Handle<Button>,
    status: Handle<Text>,
    /// Why the last change or save was refused.
    refusal: Option<String>,
    is_in_conflict: bool,
    seconds_to_look: f64,
}

fn button(ctx: &mut BuildContext, text: &str) -> Handle<Button> {
    let width = 18.0 + 7.0 * text.chars().count().min(24) as f32;
    let widget = WidgetBuilder::new()
        .with_name(text)
        .with_margin(Thickness::uniform(2.0))
        .with_width(width)
        .with_height(24.0);
    ButtonBuilder::new(widget).with_text(text).build(ctx)
}

impl TuningPanel {
    /// Builds the widgets, for the caller to put in a window.
    pub fn new(ui: &mut UserInterface, draft: Draft) -> Self {
        let ctx = &mut ui.build_ctx();
        let rows: Vec<_> = declarations(&Settings::default())
            .into_iter()
            .filter_map(|setting| Row::new(ctx, setting))
            .collect();
        let sections = rows.chunk_by(|a, b| a.setting.section() == b.setting.section()).enumerate().map(
            |(index, rows)| {
                let title = TextBuilder::new(WidgetBuilder::new().with_margin(Thickness::uniform(4.0)))
                    .with_text(rows[0].setting.section().replace('_', " "))
                    .build(ctx);
                let list = StackPanelBuilder::new(
                    WidgetBuilder::new().with_children(rows.iter().map(|row| row.root)),
                )
                .build(ctx);
                ExpanderBuilder::new(WidgetBuilder::new())
                    .with_header(title)
                    .with_content(list)
                    .with_expanded(index < OPEN_SECTIONS)
                    .build(ctx)
                    .to_base()
            },
        );
        let sections = WidgetBuilder::new().with_children(sections.collect::<Vec<_>>());
        let list = StackPanelBuilder::new(sections).build(ctx);
        let list = ScrollViewerBuilder::new(WidgetBuilder::new().on_row(1))
            .with_content(list)
            .with_horizontal_scroll_allowed(false)
            .build(ctx);

        let presets: Vec<_> =
            draft.presets().into_iter().map(|(name, settings)| (button(ctx, &name), settings)).collect();
        let [save, reset, overwrite] = ["Save", "Reset", "Overwrite"].map(|text| button(ctx, text));
        let mut buttons = |row: usize, buttons: &mut dyn Iterator<Item = Handle<Button>>| {
            let widget = WidgetBuilder::new().on_row(row).with_children(buttons.map(Handle::to_base));
            WrapPanelBuilder::new(widget).with_orientation(Orientation::Horizontal).build(ctx)
        };
        let (top, bottom) = (
            buttons(0, &mut presets.iter().map(|preset| preset.0)),
            buttons(2, &mut [save, reset, overwrite].into_iter()),
        );
        let status = TextBuilder::new(
            WidgetBuilder::new().on_row(3).with_name("Status").with_margin(Thickness::uniform(4.0)),
        )
        .with_wrap(WrapMode::Word)
        .build(ctx);
        let root = GridBuilder::new(
            WidgetBuilder::new().with_child(top).with_child(list).with_child(bottom).with_child(status),
        )
        .add_rows(vec![GridRow::auto(), GridRow::stretch(), GridRow::auto(), GridRow::strict(54.0)])
        .add_column(Column::stretch())
        .build(ctx)
        .to_base();
        let mut panel = Self {
            root,
            draft,
            shown: Settings::default(),
            rows,
            presets,
            reset,
            save,
            overwrite,
            status,
            refusal: None,
            is_in_conflict: false,
            seconds_to_look: 0.0,
        };
        panel.show(ui);
        panel
    }

    /// The widget that holds it all.
    pub fn root(&self) -> Handle<UiNode> {
        self.root
    }

    /// The values, and the file that they came from.
    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    /// Acts on a message from the interface that it is in, and says whether the user changed a value.
    pub fn on_message(&mut self, ui: &UserInterface, message: &UiMessage) -> bool {
        let (before, is_clicked) =
            (*self.draft.current(), |button| matches!(message.data_from(button), Some(ButtonMessage::Click)));
        if let Some((row, value)) =
            self.rows.iter_mut().find_map(|row| row.chosen(message).map(|value| (row, value)))
        {
            let kept = row.setting.value.clone();
            self.refusal = self.draft.set(&row.setting, value).err();
            if self.refusal.is_some() {
                row.show(ui, &kept);
            }
        } else if let Some((_, preset)) = self.presets.iter().find(|preset| is_clicked(preset.0)) {
            self.draft.set_all(*preset);
            self.refusal = None;
        } else if is_clicked(self.reset) {
            self.refusal = self.draft.merge_file().err().map(|error| error.to_string());
            self.draft.reset();
            self.is_in_conflict = false;
        } else if is_clicked(self.save) || is_clicked(self.overwrite) {
            self.save_draft(ui, is_clicked(self.overwrite));
            return false;
        } else {
            return false;
        }
        self.show(ui);
        *self.draft.current() != before
    }

    /// Saves, as its Save button does.
    pub fn save(&mut self, ui: &UserInterface) {
        self.save_draft(ui, false);
    }

    /// Lets `seconds` pass, and now and then takes in outside edits to the file.
    pub fn update(&mut self, ui: &UserInterface, seconds: f64) {
        self.seconds_to_look -= seconds;
        if self.seconds_to_look <= 0.0 {
            self.seconds_to_look = LOOK_PERIOD;
            // Whoever reloads the file reports its faults, and so does a save.
            if self.draft.merge_file().is_ok() {
                self.show(ui);
            }
        }
    }

    fn save_draft(&mut self, ui: &UserInterface, overwrite: bool) {
        let error = self.draft.save(overwrite).err();
        self.is_in_conflict = matches!(error, Some(SaveError::Conflict(_)));
        let advice = if self.is_in_conflict { " Overwrite them, or Reset to take them." } else { "" };
        self.refusal = error.map(|error| format!("Not saved. {error}{advice}"));
        self.show(ui);
    }

    fn show(&mut self, ui: &UserInterface) {
        if std::mem::replace(&mut self.shown, *self.draft.current()) != self.shown {
            let now = declarations(&self.shown);
            for row in &mut self.rows {
                if let Some(setting) =
                    now.iter().find(|now| now.path == row.setting.path && now.value != row.setting.value)
                {
                    row.show(ui, &setting.value);
                }
            }
        }
        let file = self.draft.path().and_then(|path| path.file_name()).map(|name| name.to_string_lossy());
        let status = self.refusal.clone().unwrap_or_else(|| match file {
            None => "The character has no settings file, so changes cannot be saved.".to_owned(),
            Some(file) if self.draft.is_changed() => format!("Changed; not yet saved to {file}."),
            Some(file) => format!("As in {file}."),
        });
        ui.send(self.status, TextMessage::Text(status));
        ui.send(self.overwrite, WidgetMessage::Visibility(self.is_in_conflict));
    }
}
