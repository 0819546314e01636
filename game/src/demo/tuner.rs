//! The designer's tools in the running game: the tuning panel, graphs, slow motion, pause and step.

use super::{
    DemoHud, DemoPlugin,
    graphs::{Graphs, History},
};
use crate::{
    engine::{CharacterController, ParkourPlugin, PlayerInput, Tool},
    tuner::{Draft, TuningPanel},
};
use fyrox::{
    core::{color::Color, pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    engine::GraphicsContext,
    graph::SceneGraph,
    gui::{
        HorizontalAlignment, Thickness, UiNode, UserInterface, VerticalAlignment,
        border::BorderBuilder,
        brush::Brush,
        button::ButtonMessage,
        check_box::CheckBoxMessage,
        screen::ScreenBuilder,
        widget::{WidgetBuilder, WidgetMessage},
    },
    plugin::error::GameResult,
    script::{ScriptContext, ScriptDeinitContext, ScriptTrait},
};

const SLOW_MOTION: f64 = 0.2;
/// In pixels.
const PANEL_WIDTH: f32 = 460.0;
const CARD: Color = Color::from_rgba(24, 28, 36, 235);

/// Gives the player on its node a tuning panel, graphs, a trail, slow motion, pause and single step.
/// It goes after the Demo HUD.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6d1f0c52-7a0e-4c55-9b52-3f1f4f6a8c33")]
#[reflect(hide_all)]
pub struct DemoTuner {
    /// Built when it is first opened.
    #[visit(skip)]
    screen: Option<Box<Screen>>,
    #[visit(skip)]
    history: History,
    /// The ticks and the presses of the step key that have been seen.
    #[visit(skip)]
    seen: (u64, u32),
    /// Whether it is paused, and whether in slow motion.
    #[visit(skip)]
    pace: (bool, bool),
}

#[derive(Clone, Debug)]
struct Screen {
    ui: Handle<UserInterface>,
    panel: TuningPanel,
    graphs: Graphs,
    /// Of the panel and of the graphs.
    cards: [Handle<UiNode>; 2],
    /// Whether it is open, and whether the cursor can reach it.
    state: (bool, bool),
}

impl Screen {
    fn new(ctx: &mut ScriptContext, draft: Draft) -> Option<Self> {
        let GraphicsContext::Initialized(graphics) = ctx.graphics_context else { return None };
        let mut ui = UserInterface::new(graphics.renderer.get_frame_bounds());
        let (panel, graphs) = (TuningPanel::new(&mut ui, draft), Graphs::new(&mut ui.build_ctx()));
        let places = [
            WidgetBuilder::new()
                .with_child(panel.root())
                .with_width(PANEL_WIDTH)
                .with_horizontal_alignment(HorizontalAlignment::Right),
            WidgetBuilder::new()
                .with_child(graphs.root)
                .with_horizontal_alignment(HorizontalAlignment::Left)
                .with_vertical_alignment(VerticalAlignment::Top),
        ];
        let cards = places.map(|place| {
            let widget =
                place.with_margin(Thickness::uniform(8.0)).with_background(Brush::Solid(CARD).into());
            BorderBuilder::new(widget)
                .with_stroke_thickness(Thickness::zero().into())
                .build(&mut ui.build_ctx())
                .to_base()
        });
        ScreenBuilder::new(WidgetBuilder::new().with_children(cards)).build(&mut ui.build_ctx());
        Some(Self { ui: ctx.user_interfaces.add(ui), panel, graphs, cards, state: (true, true) })
    }
}

impl DemoTuner {
    fn keep_time(&mut self, ctx: &mut ScriptContext) -> Option<()> {
        let node = &mut ctx.scene.graph[ctx.handle];
        let input = node.try_get_script::<PlayerInput>()?;
        let (pace, steps) =
            ((input.is_on(Tool::Pause), input.is_on(Tool::SlowMotion)), input.presses(Tool::SingleStep));
        let plugin = ctx.plugins.of_type_mut::<ParkourPlugin>()?;
        if std::mem::replace(&mut self.pace, pace) != pace {
            let (scale, notice) = match pace {
                (true, _) => (0.0, "Paused"),
                (false, true) => (SLOW_MOTION, "Slow motion"),
                (false, false) => (1.0, "Full speed"),
            };
            plugin.set_time_scale(scale);
            node.try_get_script_mut::<DemoHud>().into_iter().for_each(|hud| hud.announce(notice));
        }
        if self.seen.1 != steps {
            self.seen.1 += 1;
            if pace.0 {
                plugin.step_once();
            }
        }
        Some(())
    }

    fn tune(&mut self, ctx: &mut ScriptContext) -> Option<()> {
        let node = &ctx.scene.graph[ctx.handle];
        let (input, controller) =
            (node.try_get_script::<PlayerInput>()?, node.try_get_script::<CharacterController>()?);
        if std::mem::replace(&mut self.seen.0, controller.ticks()) != controller.ticks() {
            self.history.add(controller.character()?);
        }
        let (state, resource) =
            ((input.is_on(Tool::TuningPanel), !input.is_cursor_grabbed()), (*controller.settings).clone());
        if state.0 && self.screen.is_none() {
            let path = resource
                .as_ref()
                .and_then(|resource| ctx.plugins.of_type_ref::<ParkourPlugin>()?.file_of(resource));
            let draft = Draft::new(controller.current_settings(), path.map(Into::into));
            self.screen = Screen::new(ctx, draft).map(Box::new);
        }

        let screen = self.screen.as_mut()?;
        let ui = &mut ctx.user_interfaces[screen.ui];
        for message in ctx.plugins.of_type_ref::<DemoPlugin>()?.messages_from(screen.ui) {
            screen.panel.on_message(ui, message);
            // A button that kept the focus would be pressed again by every jump.
            if message.data::<ButtonMessage>().is_some() || message.data::<CheckBoxMessage>().is_some() {
                ui.send(ui.root(), WidgetMessage::Focus);
            }
        }
        screen.panel.update(ui, ctx.dt.into());
        if std::mem::replace(&mut screen.state, state) != state {
            screen.cards.into_iter().for_each(|card| ui.send(card, WidgetMessage::Visibility(state.0)));
            ui.send(screen.cards[0], WidgetMessage::Enabled(state.1));
            ui.send(ui.root(), WidgetMessage::Focus);
        }
        if state.0 {
            screen.graphs.show(ui, &self.history);
            self.history.draw_trail(&mut ctx.scene.drawing_context);
        }

        let node = &mut ctx.scene.graph[ctx.handle];
        let area = ui.try_get_node(screen.cards[0]).ok().filter(|_| state.0).map(|card| card.screen_bounds());
        node.try_get_script_mut::<PlayerInput>()?.leave_alone(area);
        let resource = node.try_get_script_mut::<CharacterController>()?.settings.get_value_mut_silent();
        let draft = *screen.panel.draft().current();
        let resource = resource.get_or_insert_with(|| crate::engine::SettingsResource::new_embedded(draft));
        if resource.data_ref().as_loaded_ref() != Some(&draft) {
            resource.clone().into_untyped().commit_ok(draft);
        }
        Some(())
    }
}

impl ScriptTrait for DemoTuner {
    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        if let Some(screen) = self.screen.take() {
            ctx.user_interfaces.remove(screen.ui);
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.keep_time(ctx);
        self.tune(ctx);
        Ok(())
    }
}
