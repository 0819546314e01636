//! The menu that pauses the demo, and offers a restart or another scene.

use super::DemoPlugin;
use crate::engine::{ParkourPlugin, PlayerInput};
use fyrox::{
    core::{
        color::Color, math::Rect, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        visitor::prelude::*,
    },
    engine::GraphicsContext,
    event::{Event, WindowEvent},
    graph::SceneGraph,
    gui::{
        HorizontalAlignment, Thickness, UserInterface, VerticalAlignment,
        border::BorderBuilder,
        brush::Brush,
        button::{Button, ButtonBuilder, ButtonMessage},
        screen::ScreenBuilder,
        stack_panel::StackPanelBuilder,
        text::TextBuilder,
        widget::WidgetBuilder,
    },
    keyboard::{KeyCode, PhysicalKey},
    plugin::error::GameResult,
    scene::node::Node,
    script::{ScriptContext, ScriptDeinitContext, ScriptTrait},
};

const SHADE: Color = Color::from_rgba(12, 16, 26, 190);
const DIGITS: [KeyCode; 4] = [KeyCode::Digit1, KeyCode::Digit2, KeyCode::Digit3, KeyCode::Digit4];

/// What the player chose, for whoever loads scenes to act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuChoice {
    /// The same scene from its start.
    Restart,
    /// The scene with this index.
    Scene(usize),
    /// An end to the game.
    Quit,
}

/// Escape, when the cursor is free, pauses the game and offers a restart or another scene. It goes on a
/// node that comes after the player's.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6d1f0c52-7a0e-4c55-9b52-3f1f4f6a8c35")]
#[reflect(hide_all)]
pub struct DemoMenu {
    #[visit(skip)]
    scenes: Vec<String>,
    #[visit(skip)]
    player: Handle<Node>,
    /// As of the last update, since the Escape that frees it is heard here too.
    #[visit(skip)]
    is_cursor_grabbed: bool,
    #[visit(skip)]
    open: Option<Open>,
    #[visit(skip)]
    choice: Option<MenuChoice>,
}

#[derive(Clone, Debug)]
struct Open {
    ui: Handle<UserInterface>,
    /// The one with no choice resumes.
    buttons: Vec<(Handle<Button>, KeyCode, Option<MenuChoice>)>,
    time_scale: f64,
}

impl DemoMenu {
    /// A menu of up to four scenes, by their descriptions, for a scene with this player, if any.
    pub fn new(scenes: Vec<String>, player: Handle<Node>) -> Self {
        Self { scenes, player, ..Self::default() }
    }

    /// What has been chosen since the last call.
    pub fn take_choice(&mut self) -> Option<MenuChoice> {
        self.choice.take()
    }

    fn open(&mut self, ctx: &mut ScriptContext) -> Option<()> {
        let GraphicsContext::Initialized(graphics) = ctx.graphics_context else { return None };
        let mut ui = UserInterface::new(graphics.renderer.get_frame_bounds());
        let build = &mut ui.build_ctx();
        let scenes = self.scenes.iter().zip(DIGITS).enumerate().map(|(index, (name, key))| {
            (format!("{}   {name}", index + 1), key, Some(MenuChoice::Scene(index)))
        });
        let fixed = |text: &str, key, choice| [(text.to_owned(), key, choice)].into_iter();
        let entries = (fixed("Escape   Resume", KeyCode::Escape, None).chain(fixed(
            "R   Restart",
            KeyCode::KeyR,
            Some(MenuChoice::Restart),
        )))
        .chain(scenes)
        .chain(fixed("Q   Quit", KeyCode::KeyQ, Some(MenuChoice::Quit)));
        let mut label = |text: &str, pixels: f32| {
            let widget = WidgetBuilder::new()
                .with_margin(Thickness::left_right(14.0))
                .with_height(2.0 * pixels)
                .with_foreground(Brush::Solid(Color::WHITE).into());
            TextBuilder::new(widget)
                .with_text(text)
                .with_font_size(pixels.into())
                .with_vertical_text_alignment(VerticalAlignment::Center)
                .build(build)
        };
        let title = label("Paused", 30.0);
        let labels: Vec<_> = entries.map(|(text, key, choice)| (label(&text, 18.0), key, choice)).collect();
        let mut button = |label| {
            ButtonBuilder::new(WidgetBuilder::new().with_margin(Thickness::uniform(3.0)))
                .with_content(label)
                .build(build)
        };
        let buttons: Vec<_> =
            labels.into_iter().map(|(label, key, choice)| (button(label), key, choice)).collect();
        let list = WidgetBuilder::new()
            .with_width(520.0)
            .with_horizontal_alignment(HorizontalAlignment::Center)
            .with_vertical_alignment(VerticalAlignment::Center)
            .with_child(title)
            .with_children(buttons.iter().map(|button| button.0.to_base()));
        let list = StackPanelBuilder::new(list).build(build);
        let shade = BorderBuilder::new(
            WidgetBuilder::new().with_background(Brush::Solid(SHADE).into()).with_child(list),
        )
        .build(build);
        ScreenBuilder::new(WidgetBuilder::new().with_child(shade)).build(build);

        let plugin = ctx.plugins.of_type_mut::<ParkourPlugin>()?;
        self.open = Some(Open { ui: ctx.user_interfaces.add(ui), buttons, time_scale: plugin.time_scale() });
        plugin.set_time_scale(0.0);
        Some(())
    }

    fn close(&mut self, ctx: &mut ScriptContext, choice: Option<MenuChoice>) -> Option<()> {
        let open = self.open.take()?;
        self.choice = choice;
        ctx.user_interfaces.remove(open.ui);
        ctx.plugins.of_type_mut::<ParkourPlugin>()?.set_time_scale(if choice.is_none() {
            open.time_scale
        } else {
            1.0
        });
        self.input(ctx).map(|input| input.leave_alone(None))
    }

    fn input<'a>(&self, ctx: &'a mut ScriptContext) -> Option<&'a mut PlayerInput> {
        ctx.scene.graph.try_get_node_mut(self.player).ok()?.try_get_script_mut()
    }
}

impl ScriptTrait for DemoMenu {
    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        if let Some(open) = self.open.take() {
            ctx.user_interfaces.remove(open.ui)
        }
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, ctx: &mut ScriptContext) -> GameResult {
        if let Event::WindowEvent { event: WindowEvent::KeyboardInput { event, .. }, .. } = event
            && let PhysicalKey::Code(key) = event.physical_key
            && event.state.is_pressed()
            && !event.repeat
        {
            match &self.open {
                Some(open) => open
                    .buttons
                    .iter()
                    .find(|button| button.1 == key)
                    .map(|button| button.2)
                    .and_then(|choice| self.close(ctx, choice)),
                None => (key == KeyCode::Escape && !self.is_cursor_grabbed).then(|| self.open(ctx)).flatten(),
            };
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.is_cursor_grabbed = self.input(ctx).is_some_and(|input| input.is_cursor_grabbed());
        let Some(open) = &self.open else { return Ok(()) };
        if let Some(input) = self.input(ctx) {
            input.leave_alone(Some(Rect::new(0.0, 0.0, f32::MAX, f32::MAX)))
        }
        let messages = ctx
            .plugins
            .of_type_ref::<DemoPlugin>()
            .into_iter()
            .flat_map(|plugin| plugin.messages_from(open.ui));
        let clicked = { messages }.find_map(|message| {
            open.buttons
                .iter()
                .find(|button| matches!(message.data_from(button.0), Some(ButtonMessage::Click)))
        });
        if let Some(choice) = clicked.map(|button| button.2) {
            self.close(ctx, choice);
        }
        Ok(())
    }
}
