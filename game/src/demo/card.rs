//! Text on a rounded card.

use fyrox::{
    core::{color::Color, pool::Handle},
    gui::{
        HorizontalAlignment, Thickness, UserInterface, VerticalAlignment,
        border::{Border, BorderBuilder},
        brush::Brush,
        formatted_text::WrapMode,
        grid::{Column, GridBuilder, Row},
        text::{Text, TextBuilder, TextMessage},
        widget::{WidgetBuilder, WidgetMessage},
    },
};

pub(super) const INK: Color = Color::from_rgba(18, 24, 36, 205);
pub(super) const ALARM: Color = Color::from_rgba(170, 24, 16, 240);

/// Text on a rounded card, hidden while there is none.
#[derive(Clone, Debug)]
pub(super) struct Card {
    pub card: Handle<Border>,
    label: Handle<Text>,
    text: String,
}

impl Card {
    pub fn new(
        ui: &mut UserInterface,
        across: HorizontalAlignment,
        down: VerticalAlignment,
        colour: Color,
        wrap: WrapMode,
    ) -> Self {
        let ctx = &mut ui.build_ctx();
        let padding = Thickness { left: 14.0, right: 14.0, top: 8.0, bottom: 8.0 };
        let label = TextBuilder::new(
            WidgetBuilder::new().with_margin(padding).with_foreground(Brush::Solid(Color::WHITE).into()),
        )
        .with_font_size(17.0.into())
        .with_wrap(wrap)
        .build(ctx);
        // Text takes all the room that it is offered, unless a grid sizes itself to the text.
        let column = if wrap == WrapMode::NoWrap { Column::auto() } else { Column::stretch() };
        let fitted = GridBuilder::new(WidgetBuilder::new().with_child(label))
            .add_row(Row::auto())
            .add_column(column)
            .build(ctx);
        let card = WidgetBuilder::new()
            .with_visibility(false)
            .with_margin(Thickness::uniform(16.0))
            .with_horizontal_alignment(across)
            .with_vertical_alignment(down)
            .with_background(Brush::Solid(colour).into())
            .with_child(fitted);
        let card = BorderBuilder::new(card)
            .with_stroke_thickness(Thickness::zero().into())
            .with_corner_radius(6.0.into())
            .with_pad_by_corner_radius(false)
            .build(ctx);
        Self { card, label, text: String::new() }
    }

    /// The same card with letters this many pixels high.
    pub fn in_size(self, ui: &UserInterface, pixels: f32) -> Self {
        ui.send(self.label, TextMessage::FontSize(pixels.into()));
        self
    }

    pub fn show(&mut self, ui: &UserInterface, text: String) {
        if text != self.text {
            ui.send(self.card, WidgetMessage::Visibility(!text.is_empty()));
            ui.send(self.label, TextMessage::Text(text.clone()));
            self.text = text;
        }
    }
}
