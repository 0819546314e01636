//! What the demo shows on screen: the controls, faults in files, events and the debug overlay.

use super::{DemoPlugin, overlay};
use crate::{
    engine::{Bindings, CharacterController, CharacterEvent, ParkourPlugin, PlayerInput, Tool},
    sim::Event,
};
use fyrox::{
    core::{
        algebra::Vector2, color::Color, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        visitor::prelude::*,
    },
    engine::GraphicsContext,
    graph::SceneGraph,
    gui::{
        HorizontalAlignment, Thickness, UiContainer, UserInterface, VerticalAlignment,
        border::{Border, BorderBuilder},
        brush::Brush,
        formatted_text::WrapMode,
        grid::{Column, GridBuilder, Row},
        screen::ScreenBuilder,
        text::{Text, TextBuilder, TextMessage},
        widget::{WidgetBuilder, WidgetMessage},
    },
    plugin::error::GameResult,
    script::{ScriptContext, ScriptDeinitContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};

const NOTICE_SECONDS: f32 = 4.0;
/// Under this many pixels the controls take two lines.
const NARROW_WINDOW: f32 = 940.0;
const INK: Color = Color::from_rgba(18, 24, 36, 205);
const ALARM: Color = Color::from_rgba(170, 24, 16, 240);

/// Shows the controls, faults in settings files and the debug overlay for the player on its node.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6d1f0c52-7a0e-4c55-9b52-3f1f4f6a8c31")]
#[reflect(hide_all)]
pub struct DemoHud {
    #[visit(skip)]
    screen: Option<Screen>,
    /// A passing message and its seconds left.
    #[visit(skip)]
    notice: (String, f32),
}

#[derive(Clone, Debug)]
struct Screen {
    ui: Handle<UserInterface>,
    controls: Panel,
    problems: Panel,
    notice: Panel,
    debug: Panel,
}

/// Text on a rounded card, hidden while there is none.
#[derive(Clone, Debug)]
struct Panel {
    card: Handle<Border>,
    label: Handle<Text>,
    text: String,
}

impl Panel {
    fn new(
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

    fn show(&mut self, ui: &UserInterface, text: String) {
        if text != self.text {
            ui.send(self.card, WidgetMessage::Visibility(!text.is_empty()));
            ui.send(self.label, TextMessage::Text(text.clone()));
            self.text = text;
        }
    }
}

impl Screen {
    fn new(interfaces: &mut UiContainer, size: Vector2<f32>) -> Self {
        use {HorizontalAlignment as Across, VerticalAlignment as Down};
        let mut ui = UserInterface::new(size);
        let controls = Panel::new(&mut ui, Across::Center, Down::Bottom, INK, WrapMode::NoWrap);
        let problems = Panel::new(&mut ui, Across::Stretch, Down::Top, ALARM, WrapMode::Word);
        let notice = Panel::new(&mut ui, Across::Center, Down::Top, INK, WrapMode::NoWrap);
        let debug = Panel::new(&mut ui, Across::Left, Down::Center, INK, WrapMode::NoWrap);
        let cards = [&controls, &notice, &debug, &problems].map(|panel| panel.card.to_base());
        ScreenBuilder::new(WidgetBuilder::new().with_children(cards)).build(&mut ui.build_ctx());
        Self { ui: interfaces.add(ui), controls, problems, notice, debug }
    }
}

fn first(names: &[String]) -> &str {
    names.first().map_or("-", String::as_str)
}

fn tools_text(bindings: &Bindings) -> String {
    let [pause, step, slow, save] =
        [&bindings.pause, &bindings.single_step, &bindings.slow_motion, &bindings.save_replay]
            .map(|names| first(names));
    format!("{pause}  pause   ·   {step}  step\n{slow}  slow   ·   {save}  save replay")
}

fn controls_text(bindings: &Bindings, is_cursor_grabbed: bool, window_width: f32) -> String {
    let middle = if window_width < NARROW_WINDOW { "\n" } else { "   ·   " };

    let moves = [&bindings.forward, &bindings.left, &bindings.back, &bindings.right]
        .map(|names| first(names))
        .join(" ");
    let cursor = match is_cursor_grabbed {
        true => format!("{}  free the cursor", first(&bindings.free_cursor)),
        false => "Click  to look around".to_owned(),
    };
    let [sprint, jump, crouch, tune, overlay] =
        [&bindings.sprint, &bindings.jump, &bindings.crouch, &bindings.tuning_panel, &bindings.debug_overlay]
            .map(|names| first(names));
    format!(
        "{moves}  move   ·   {sprint}  sprint   ·   {jump}  jump   ·   {crouch}  crouch{middle}{tune}  tune   ·   {overlay}  debug   ·   {cursor}"
    )
}

impl DemoHud {
    /// Shows `text` for a few seconds.
    pub fn announce(&mut self, text: &str) {
        self.notice = (text.to_owned(), NOTICE_SECONDS);
    }
}

impl ScriptTrait for DemoHud {
    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        if let Some(screen) = self.screen.take() {
            ctx.user_interfaces.remove(screen.ui);
        }
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        let Some(message) =
            message.downcast_ref::<CharacterEvent>().filter(|message| message.character == ctx.handle)
        else {
            return Ok(());
        };
        let graph = &mut ctx.scene.graph;
        match (message.event, message.other) {
            (Event::Entered(_), Some(sensor)) => self.announce(graph.try_get_node(sensor)?.name()),
            (Event::Crushed, _) => {
                self.announce("Crushed!");
                graph[ctx.handle].try_get_script_mut().map(CharacterController::return_to_start);
            }
            _ => {}
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let GraphicsContext::Initialized(graphics) = ctx.graphics_context else { return Ok(()) };
        let screen = self
            .screen
            .get_or_insert_with(|| Screen::new(ctx.user_interfaces, graphics.renderer.get_frame_bounds()));
        let ui = &ctx.user_interfaces[screen.ui];
        let node = &ctx.scene.graph[ctx.handle];

        let problems =
            ctx.plugins.of_type_ref::<ParkourPlugin>().into_iter().flat_map(ParkourPlugin::problems);
        let problems = problems.map(|problem| format!("{problem}\nThe last good values still apply."));
        screen.problems.show(ui, problems.collect::<Vec<_>>().join("\n"));
        self.notice.1 -= ctx.dt;
        screen.notice.show(ui, if self.notice.1 > 0.0 { self.notice.0.clone() } else { String::new() });

        let Some((input, controller)) =
            node.try_get_script::<PlayerInput>().zip(node.try_get_script::<CharacterController>())
        else {
            return Ok(());
        };
        let controls = input.current_bindings().map(|bindings| match input.is_on(Tool::TuningPanel) {
            true => tools_text(bindings),
            false => controls_text(bindings, input.is_cursor_grabbed(), ui.screen_size().x),
        });
        screen.controls.show(ui, controls.unwrap_or_default());

        ctx.scene.drawing_context.clear_lines();
        let inspected = controller.character().filter(|_| input.is_on(Tool::DebugOverlay));
        let frame_seconds = ctx.plugins.of_type_ref::<DemoPlugin>().and_then(DemoPlugin::frame_seconds);
        screen
            .debug
            .show(ui, inspected.map(|character| overlay::text(character, frame_seconds)).unwrap_or_default());
        if let Some(character) = inspected {
            overlay::draw(&mut ctx.scene.drawing_context, character, &controller.current_settings());
        }
        Ok(())
    }
}
