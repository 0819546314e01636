//! What the demo shows on screen: the controls, notices and the debug overlay.

use super::{
    DemoPlugin,
    card::{Card, INK},
    overlay,
};
use crate::{
    course::Timed,
    engine::{Bindings, CharacterController, CharacterEvent, PlayerInput, Tool},
    sim::Event,
};
use fyrox::{
    core::{
        algebra::Vector2, pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*,
    },
    engine::GraphicsContext,
    graph::SceneGraph,
    gui::{
        HorizontalAlignment, UiContainer, UserInterface, VerticalAlignment, formatted_text::WrapMode,
        screen::ScreenBuilder, widget::WidgetBuilder,
    },
    plugin::error::GameResult,
    script::{ScriptContext, ScriptDeinitContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};

const NOTICE_SECONDS: f64 = 4.0;
/// Under this many pixels the controls take two lines.
const NARROW_WINDOW: f32 = 1000.0;

/// Shows the controls, notices and the debug overlay for the player on its node.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6d1f0c52-7a0e-4c55-9b52-3f1f4f6a8c31")]
#[reflect(hide_all)]
pub struct DemoHud {
    #[visit(skip)]
    screen: Option<Screen>,
    /// A passing message.
    #[visit(skip)]
    notice: (String, Timed),
}

#[derive(Clone, Debug)]
struct Screen {
    ui: Handle<UserInterface>,
    controls: Card,
    notice: Card,
    debug: Card,
}

impl Screen {
    fn new(interfaces: &mut UiContainer, size: Vector2<f32>) -> Self {
        use {HorizontalAlignment as Across, VerticalAlignment as Down};
        let mut ui = UserInterface::new(size);
        let controls = Card::new(&mut ui, Across::Center, Down::Bottom, INK, WrapMode::NoWrap);
        let notice = Card::new(&mut ui, Across::Center, Down::Top, INK, WrapMode::NoWrap);
        let debug = Card::new(&mut ui, Across::Left, Down::Center, INK, WrapMode::NoWrap);
        let cards = [&controls, &notice, &debug].map(|panel| panel.card.to_base());
        ScreenBuilder::new(WidgetBuilder::new().with_children(cards)).build(&mut ui.build_ctx());
        Self { ui: interfaces.add(ui), controls, notice, debug }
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

fn controls_text(bindings: &Bindings, input: &PlayerInput, window_width: f32) -> String {
    let middle = if window_width < NARROW_WINDOW { "\n" } else { "   ·   " };

    let moves = [&bindings.forward, &bindings.left, &bindings.back, &bindings.right]
        .map(|names| first(names))
        .join(" ");
    let cursor = match (input.is_cursor_grabbed(), *input.grab_cursor) {
        (true, _) => format!("{}  free the cursor", first(&bindings.free_cursor)),
        (false, true) => "Click  look   ·   Escape  menu".to_owned(),
        (false, false) => "Escape  menu".to_owned(),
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
        self.notice = (text.to_owned(), Timed::new(0.0, NOTICE_SECONDS, 0.0));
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

        self.notice.1.advance(ctx.dt.into());
        screen.notice.show(ui, if self.notice.1.is_over() { String::new() } else { self.notice.0.clone() });

        let Some((input, controller)) =
            node.try_get_script::<PlayerInput>().zip(node.try_get_script::<CharacterController>())
        else {
            return Ok(());
        };
        let controls = input.current_bindings().map(|bindings| match input.is_on(Tool::TuningPanel) {
            true => tools_text(bindings),
            false => controls_text(bindings, input, ui.screen_size().x),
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
