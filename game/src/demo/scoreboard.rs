//! Shows how the course parts stand, what has just happened, and faults in files.

use super::{
    card::{ALARM, Card, INK},
    standings,
};
use crate::{
    course::{CourseEvent, Timed, runners::Commander},
    engine::ParkourPlugin,
};
use fyrox::{
    core::{color::Color, pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    engine::GraphicsContext,
    graph::SceneGraph,
    gui::{
        HorizontalAlignment as Across, Thickness, UserInterface, VerticalAlignment as Down,
        border::{Border, BorderBuilder},
        brush::Brush,
        formatted_text::WrapMode,
        screen::ScreenBuilder,
        widget::{WidgetBuilder, WidgetMessage},
    },
    plugin::error::GameResult,
    scene::node::Node,
    script::{ScriptContext, ScriptDeinitContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};

const GOLD: Color = Color::from_rgba(214, 140, 0, 240);
const SELECTION: [Color; 2] = [Color::from_rgba(40, 230, 120, 50), Color::opaque(20, 170, 80)];
/// Pixels from the top, under the HUD's own notices.
const BANNER_TOP: f32 = 84.0;

/// Shows the standings and events of a scene's course parts, and faults in files. It goes on any node.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6d1f0c52-7a0e-4c55-9b52-3f1f4f6a8c34")]
#[reflect(hide_all)]
pub struct DemoScoreboard {
    #[visit(skip)]
    screen: Option<Screen>,
    #[visit(skip)]
    parts: Vec<Handle<Node>>,
    /// Its text, whether it is a triumph, and how long it stays.
    #[visit(skip)]
    banner: (String, bool, Timed),
}

#[derive(Clone, Debug)]
struct Screen {
    ui: Handle<UserInterface>,
    standings: Card,
    /// For plain news and for a triumph.
    banners: [Card; 2],
    problems: Card,
    selection: Handle<Border>,
}

impl Screen {
    fn new(ctx: &mut ScriptContext) -> Option<Self> {
        let GraphicsContext::Initialized(graphics) = ctx.graphics_context else { return None };
        let mut ui = UserInterface::new(graphics.renderer.get_frame_bounds());
        let standings = Card::new(&mut ui, Across::Right, Down::Top, INK, WrapMode::NoWrap);
        let problems = Card::new(&mut ui, Across::Stretch, Down::Top, ALARM, WrapMode::Word);
        let banners = [(INK, 24.0), (GOLD, 40.0)].map(|(colour, pixels)| {
            let banner =
                Card::new(&mut ui, Across::Center, Down::Top, colour, WrapMode::NoWrap).in_size(&ui, pixels);
            ui.send(banner.card, WidgetMessage::Margin(Thickness::top(BANNER_TOP)));
            banner
        });
        let cards = [&standings, &banners[0], &banners[1], &problems].map(|card| card.card.to_base());
        ScreenBuilder::new(WidgetBuilder::new().with_children(cards)).build(&mut ui.build_ctx());
        let [fill, edge] = SELECTION.map(|colour| Brush::Solid(colour).into());
        let selection =
            WidgetBuilder::new().with_visibility(false).with_background(fill).with_foreground(edge);
        let selection = BorderBuilder::new(selection).build(&mut ui.build_ctx());
        Some(Self { ui: ctx.user_interfaces.add(ui), standings, banners, problems, selection })
    }
}

impl ScriptTrait for DemoScoreboard {
    fn on_init(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<CourseEvent>(ctx.handle);
        let parts = ctx.scene.graph.pair_iter().filter(|(_, node)| standings::of_part(node).is_some());
        self.parts = parts.map(|(handle, _)| handle).collect();
        Ok(())
    }

    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        if let Some(screen) = self.screen.take() {
            ctx.user_interfaces.remove(screen.ui)
        }
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        _: &mut ScriptMessageContext,
    ) -> GameResult {
        if let Some(event) = message.downcast_ref::<CourseEvent>() {
            let seconds = match event {
                CourseEvent::LifeLost(0) => f64::INFINITY,
                CourseEvent::Finished { .. } | CourseEvent::Problem(_) => 8.0,
                _ => 2.5,
            };
            let (text, is_triumph) = standings::of_event(event);
            if self.banner.2.seconds_left().is_finite() {
                self.banner = (text, is_triumph, Timed::new(0.0, seconds, 0.0));
            }
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if self.screen.is_none() {
            self.screen = Screen::new(ctx);
        }
        let Some(screen) = &mut self.screen else { return Ok(()) };
        let (ui, graph) = (&ctx.user_interfaces[screen.ui], &ctx.scene.graph);
        let parts = || self.parts.iter().filter_map(|part| graph.try_get_node(*part).ok());
        screen.standings.show(
            ui,
            parts().filter_map(standings::of_part).collect::<Vec<_>>().join("\n").trim().to_owned(),
        );

        let (text, is_triumph, timed) = &mut self.banner;
        timed.advance(ctx.dt.into());
        for (banner, kind) in screen.banners.iter_mut().zip([false, true]) {
            banner
                .show(ui, if kind == *is_triumph && !timed.is_over() { text.clone() } else { String::new() });
        }
        let problems =
            ctx.plugins.of_type_ref::<ParkourPlugin>().into_iter().flat_map(ParkourPlugin::problems);
        let problems = problems.map(|problem| format!("{problem}\nThe last good values still apply."));
        screen.problems.show(ui, problems.collect::<Vec<_>>().join("\n"));

        let dragged = parts().find_map(|part| part.try_get_script().and_then(Commander::dragged_box));
        if dragged.is_some() != ui[screen.selection].visibility() {
            ui.send(screen.selection, WidgetMessage::Visibility(dragged.is_some()));
        }
        if let Some(area) = dragged {
            ui.send_many(
                screen.selection,
                [
                    WidgetMessage::DesiredPosition(area.position),
                    WidgetMessage::Width(area.w()),
                    WidgetMessage::Height(area.h()),
                ],
            );
        }
        Ok(())
    }
}
