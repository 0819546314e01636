//! The script that selects and sends runners with the mouse.

use super::{
    Runner,
    maps::{map_for, settings_of},
};
use crate::{
    course::{
        CourseEvent,
        looks::burst,
        nodes::{Figure, all_with, script, time_scale},
    },
    engine::{PlayerInput, scene_world, to_engine, to_sim},
    math::DVec3,
    world::{Axis, BodyKind, Filter, Nearby},
};
use fyrox::{
    core::{
        algebra::Vector2, color::Color, math::Rect, pool::Handle, reflect::prelude::*,
        type_traits::prelude::*, variable::InheritableVariable, visitor::prelude::*,
    },
    engine::GraphicsContext,
    event::{Event, MouseButton, WindowEvent},
    graph::SceneGraph,
    keyboard::{KeyCode, PhysicalKey},
    plugin::error::GameResult,
    scene::{camera::Camera, graph::Graph, node::Node},
    script::{ScriptContext, ScriptTrait},
};

use rustc_hash::FxHashSet;

/// A drag shorter than this many pixels is a click, which takes the nearest runner within this many.
const CLICK: (f32, f32) = (6.0, 32.0);
const PING: Color = Color::opaque(40, 230, 120);

/// On a camera: a click or drag selects Runners, a right click sends them, and F sets the first of them to
/// chase the player, or to stop.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6d1f0c52-7a0e-4c55-9b52-3f1f4f6a8c2c")]
#[visit(optional)]
pub struct Commander {
    /// How far apart a group stands round the point that it is sent to (m).
    #[reflect(min_value = 0.1, max_value = 20.0, step = 0.1, precision = 2)]
    pub spacing: InheritableVariable<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    pointer: Vector2<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    pressed_at: Option<Vector2<f32>>,
    #[visit(skip)]
    #[reflect(hidden)]
    order: Option<DVec3>,
}

impl Default for Commander {
    fn default() -> Self {
        Self { spacing: 1.4.into(), pointer: Vector2::zeros(), pressed_at: None, order: None }
    }
}

fn selected(graph: &Graph) -> Vec<Figure> {
    let is_selected = |node: &Handle<Node>| graph[*node].try_get_script().is_some_and(Runner::is_selected);
    all_with::<Runner>(graph)
        .into_iter()
        .filter(is_selected)
        .filter_map(|node| Figure::of(graph, node))
        .collect()
}

impl Commander {
    /// The box that is being dragged out, in pixels, for the game to draw.
    pub fn dragged_box(&self) -> Option<Rect<f32>> {
        let from = self.pressed_at.filter(|from| (from - self.pointer).norm() >= CLICK.0)?;
        Some(Rect::from_points(from, self.pointer))
    }

    /// Selects the runners that `camera` shows between two corners, or the one at a click, and no others.
    /// All are in pixels, in a frame of this `size`.
    pub fn select(
        graph: &mut Graph,
        camera: Handle<Node>,
        [from, to]: [Vector2<f32>; 2],
        size: Vector2<f32>,
    ) {
        let (runners, camera) = (
            all_with::<Runner>(graph),
            graph.try_get_node(camera).ok().and_then(|node| node.cast::<Camera>()),
        );
        let shown = runners.iter().filter_map(|node| {
            let figure = Figure::of(graph, *node)?;
            Some((*node, camera?.project(to_engine(figure.axis.bottom.midpoint(figure.axis.top())), size)?))
        });
        let chosen: FxHashSet<_> = if (from - to).norm() < CLICK.0 {
            let near =
                shown.map(|(node, pixel)| (node, (pixel - to).norm())).filter(|(_, gap)| *gap < CLICK.1);
            near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(node, _)| node).into_iter().collect()
        } else {
            shown
                .filter(|(_, pixel)| Rect::from_points(from, to).contains(*pixel))
                .map(|(node, _)| node)
                .collect()
        };
        for node in runners {
            if let Some(runner) = script::<Runner>(graph, node) {
                runner.set_selected(chosen.contains(&node))
            }
        }
    }

    /// Sends the selected runners to stand round the world position `point`, in metres, at the next update.
    pub fn send_selected_to(&mut self, point: DVec3) {
        self.order = Some(point);
    }

    fn dispatch(&mut self, ctx: &mut ScriptContext, point: DVec3) -> Option<()> {
        let group = selected(&ctx.scene.graph);
        let feet: Vec<_> = group.iter().map(|figure| figure.feet).collect();
        let settings = settings_of(&ctx.scene.graph, group.first()?.node)?;
        let map = map_for(ctx, &settings);
        self.order = map.is_none().then_some(point);
        let map = map?.map_err(|why| why.to_string());
        match map
            .and_then(|map| map.spread(point, &feet, (*self.spacing).into()).map_err(|why| why.to_string()))
        {
            Ok(places) => {
                burst(&mut ctx.scene.graph, point, PING, 40, 2.0);
                for (figure, place) in group.iter().zip(places) {
                    script::<Runner>(&mut ctx.scene.graph, figure.node)?.send_to(place);
                }
            }
            Err(why) => CourseEvent::Unreachable(point, why).send(ctx),
        }
        Some(())
    }

    fn point_at(&self, ctx: &mut ScriptContext, size: Vector2<f32>) -> Option<DVec3> {
        let ray = ctx.scene.graph[ctx.handle].cast::<Camera>()?.make_ray(self.pointer, size);
        let (from, motion) = (Axis::point(to_sim(ray.origin)), to_sim(ray.dir));
        Some(
            Nearby::new(Filter::of(&[BodyKind::Solid]))
                .sweep(scene_world(ctx)?.0.world(), from, 0.001, motion)?
                .contact
                .point,
        )
    }
}

fn toggle_chase(graph: &mut Graph) -> Option<()> {
    let (player, first) = (*all_with::<PlayerInput>(graph).first()?, selected(graph).first()?.node);
    let runner = script::<Runner>(graph, first)?;
    *runner.chase = if runner.chase.is_none() { player } else { Handle::NONE };
    Some(())
}

impl ScriptTrait for Commander {
    fn on_os_event(&mut self, event: &Event<()>, ctx: &mut ScriptContext) -> GameResult {
        let (Event::WindowEvent { event, .. }, GraphicsContext::Initialized(graphics)) =
            (event, &*ctx.graphics_context)
        else {
            return Ok(());
        };
        let size = graphics.renderer.get_frame_bounds();
        match event {
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer = Vector2::new(position.x, position.y).cast()
            }
            _ if time_scale(ctx) == 0.0 => self.pressed_at = None,
            WindowEvent::MouseInput { button: MouseButton::Left, state, .. } => {
                if let Some(from) =
                    std::mem::replace(&mut self.pressed_at, state.is_pressed().then_some(self.pointer))
                {
                    Self::select(&mut ctx.scene.graph, ctx.handle, [from, self.pointer], size);
                }
            }
            WindowEvent::MouseInput { button: MouseButton::Right, state, .. } if state.is_pressed() => {
                self.order = Some(self.point_at(ctx, size).unwrap_or(DVec3::splat(f64::from(f32::MAX))));
            }
            WindowEvent::KeyboardInput { event, .. }
                if event.state.is_pressed()
                    && !event.repeat
                    && event.physical_key == PhysicalKey::Code(KeyCode::KeyF) =>
            {
                toggle_chase(&mut ctx.scene.graph);
            }
            _ => {}
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.order.take().and_then(|point| self.dispatch(ctx, point));
        Ok(())
    }
}
