//! One setting's line in the panel: its name, a slider and a number with its unit, or a tick box.

use super::Slider;
use crate::files::{Declaration, Value, without_dust};
use fyrox::{
    core::pool::Handle,
    gui::{
        BuildContext, Thickness, UiNode, UserInterface, VerticalAlignment,
        check_box::{CheckBox, CheckBoxBuilder, CheckBoxMessage},
        grid::{Column, GridBuilder, Row as GridRow},
        message::UiMessage,
        numeric::{NumericUpDown, NumericUpDownBuilder, NumericUpDownMessage},
        scroll_bar::{ScrollBar, ScrollBarBuilder, ScrollBarMessage},
        text::TextBuilder,
        utils::make_simple_tooltip,
        widget::WidgetBuilder,
    },
};

#[derive(Clone, Debug)]
enum Editor {
    Number(Slider, Handle<ScrollBar>, Handle<NumericUpDown<f64>>),
    Switch(Handle<CheckBox>),
}

#[derive(Clone, Debug)]
pub(super) struct Row {
    /// With the value that is on show.
    pub setting: Declaration,
    pub root: Handle<UiNode>,
    editor: Editor,
    /// Where the slider was last put. It reports that back, which must not count as a drag.
    place: f32,
}

impl Row {
    /// A row for a setting whose value is its usual one; none for a list of names.
    pub fn new(ctx: &mut BuildContext, setting: Declaration) -> Option<Self> {
        let cell =
            |column: usize| WidgetBuilder::new().on_column(column).with_margin(Thickness::uniform(2.0));
        let mut label = |column: usize, text: &str, tip: Option<&str>| {
            let tooltip = tip.map(|tip| make_simple_tooltip(ctx, tip));
            let widget = cell(column).with_opt_tooltip(tooltip);
            TextBuilder::new(widget)
                .with_text(text)
                .with_vertical_text_alignment(VerticalAlignment::Center)
                .build(ctx)
                .to_base()
        };
        let mut cells = vec![
            label(0, &setting.name().replace('_', " "), Some(&setting.meaning)),
            label(3, setting.unit(), None),
        ];
        let mut place = 0.0;
        let editor = match setting.value {
            Value::Number(value) => {
                let slider = Slider::new(&setting)?;
                place = slider.place_of(value) as f32;
                let bar = ScrollBarBuilder::new(cell(1).with_name(&setting.path))
                    .with_min(0.0)
                    .with_max(1.0)
                    .with_step(0.02)
                    .with_value(place)
                    .build(ctx);
                let number = NumericUpDownBuilder::new(cell(2))
                    .with_min_value(setting.range.0)
                    .with_max_value(setting.range.1)
                    .with_step(setting.step)
                    .with_precision(3)
                    .with_value(value)
                    .build(ctx);
                cells.extend([bar.to_base(), number.to_base::<UiNode>()]);
                Editor::Number(slider, bar, number)
            }
            Value::Switch(is_on) => {
                let widget = cell(1)
                    .with_name(&setting.path)
                    .with_width(18.0)
                    .with_horizontal_alignment(fyrox::gui::HorizontalAlignment::Left);
                let tick = CheckBoxBuilder::new(widget).checked(Some(is_on)).build(ctx);
                cells.push(tick.to_base());
                Editor::Switch(tick)
            }
            Value::Names(_) => return None,
        };
        let root = GridBuilder::new(WidgetBuilder::new().with_children(cells))
            .add_row(GridRow::strict(24.0))
            .add_columns(vec![
                Column::strict(144.0),
                Column::stretch(),
                Column::strict(68.0),
                Column::strict(62.0),
            ])
            .build(ctx);
        Some(Self { setting, root: root.to_base(), editor, place })
    }

    /// The other value that `message` says the user chose in this row.
    pub fn chosen(&mut self, message: &UiMessage) -> Option<Value> {
        let value = match self.editor {
            Editor::Switch(tick) => match message.data_from(tick)? {
                CheckBoxMessage::Check(is_on) => Value::Switch((*is_on)?),
            },
            Editor::Number(slider, bar, number) => {
                match (message.data_from(bar), message.data_from(number)) {
                    (Some(&ScrollBarMessage::Value(place)), _) if place != self.place => {
                        self.place = place;
                        Value::Number(slider.value_at(place.into()))
                    }
                    (_, Some(&NumericUpDownMessage::<f64>::Value(value))) => {
                        Value::Number(without_dust(value))
                    }
                    _ => return None,
                }
            }
        };
        (value != self.setting.value).then_some(value)
    }

    pub fn show(&mut self, ui: &UserInterface, value: &Value) {
        self.setting.value = value.clone();
        match (&self.editor, value) {
            (Editor::Switch(tick), Value::Switch(is_on)) => {
                ui.send_sync(*tick, CheckBoxMessage::Check(Some(*is_on)))
            }
            (Editor::Number(slider, bar, number), Value::Number(value)) => {
                ui.send_sync(*number, NumericUpDownMessage::Value(*value));
                // A slider that is being dragged stays under the pointer.
                if slider.value_at(self.place.into()) != *value {
                    self.place = slider.place_of(*value) as f32;
                    ui.send_sync(*bar, ScrollBarMessage::Value(self.place));
                }
            }
            _ => {}
        }
    }
}
