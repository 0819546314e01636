//! The script that plays the cube's levels.

use super::{Cube, CubeLevel, CubeLevels, Hop, Key, Tumble, board::Board};
use crate::{
    course::{
        CourseEvent,
        looks::burst,
        nodes::{pose_of, seconds_due, time_scale},
    },
    engine::follow_file,
    math::DVec3,
};
use fyrox::{
    asset::Resource,
    core::{
        color::Color, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    event::{Event, WindowEvent},
    keyboard::{KeyCode, PhysicalKey},
    plugin::error::GameResult,
    scene::camera::{Camera, Projection},
    script::{ScriptContext, ScriptTrait},
};

/// Seconds from solving a level to the next.
const CELEBRATION: f64 = 1.2;

/// Builds and plays the levels of a `.cubes` file in turn, and aims a camera among its children at each.
/// The arrows or W, A, S and D hop, Space stamps, and R starts the level again.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6d1f0c52-7a0e-4c55-9b52-3f1f4f6a8c2d")]
#[visit(optional)]
pub struct TumblingCube {
    /// The `.cubes` file. Saving a change to the present level starts it again.
    pub levels: InheritableVariable<Option<Resource<CubeLevels>>>,
    /// The level to play, counted from 0. After the last comes the first.
    pub level: InheritableVariable<u32>,
    /// Whether it reads the keyboard. If not, call `press`.
    pub use_keys: InheritableVariable<bool>,
    /// How much of its height the cube loses before a hop (times).
    #[reflect(min_value = 0.0, max_value = 0.9, step = 0.05, precision = 2)]
    pub squash: InheritableVariable<f64>,
    /// How long that takes (s).
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.05, precision = 2)]
    pub squash_time: InheritableVariable<f64>,
    /// The height of a hop's arc (m).
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.1, precision = 2)]
    pub hop_height: InheritableVariable<f64>,
    /// How long the arc takes (s).
    #[reflect(min_value = 0.05, max_value = 5.0, step = 0.05, precision = 2)]
    pub hop_time: InheritableVariable<f64>,
    /// A key that is pressed after this share of a hop waits for its end (times).
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05, precision = 2)]
    pub buffer_share: InheritableVariable<f64>,
    #[visit(skip)]
    #[reflect(hidden)]
    live: Option<Box<Live>>,
}

impl Default for TumblingCube {
    fn default() -> Self {
        let hop = Hop::default();
        Self {
            levels: Default::default(),
            level: 0.into(),
            use_keys: true.into(),
            squash: hop.squash.into(),
            squash_time: hop.squash_time.into(),
            hop_height: hop.height.into(),
            hop_time: hop.arc_time.into(),
            buffer_share: hop.buffer_share.into(),
            live: None,
        }
    }
}

#[derive(Clone, Debug)]
struct Live {
    level: CubeLevel,
    tumble: Tumble,
    board: Board,
    solved_for: Option<f64>,
}

impl TumblingCube {
    /// Takes a key.
    pub fn press(&mut self, key: Key) {
        self.live.iter_mut().for_each(|live| live.tumble.press(key));
    }

    /// Starts the level again.
    pub fn restart(&mut self) {
        self.live.take_if(|live| live.solved_for.is_none());
    }

    /// The level, the cube as it last lay, and the keys played so far.
    pub fn state(&self) -> Option<(&CubeLevel, Cube, u32)> {
        self.live.as_ref().map(|live| (&live.level, live.tumble.cube, live.tumble.moves))
    }

    fn hop(&self) -> Hop {
        Hop {
            squash: *self.squash,
            squash_time: *self.squash_time,
            height: *self.hop_height,
            arc_time: *self.hop_time,
            buffer_share: *self.buffer_share,
        }
    }

    fn play(&mut self, ctx: &mut ScriptContext) -> Option<()> {
        let (list, seconds, hop) =
            (follow_file(ctx, &self.levels)?, seconds_due(ctx).unwrap_or(0.0), self.hop());
        if self.live.take_if(|live| live.solved_for.is_some_and(|seconds| seconds > CELEBRATION)).is_some() {
            *self.level = self.level.saturating_add(1);
        }
        *self.level = self.level.checked_rem(list.levels.len() as u32)?;
        let (level, graph) = (&list.levels[*self.level as usize], &mut ctx.scene.graph);
        self.live.take_if(|live| live.level != *level || !live.board.is_there(graph));
        let live = self.live.get_or_insert_with(|| {
            let board = Board::new(graph, ctx.handle, level);
            for child in graph[ctx.handle].children().to_vec() {
                if let Some(Projection::Perspective(lens)) = graph[child].cast().map(Camera::projection_value)
                {
                    board.frame(graph, child, lens.fov.into());
                }
            }
            Box::new(Live { level: level.clone(), tumble: Tumble::new(level), board, solved_for: None })
        });
        match &mut live.solved_for {
            Some(so_far) => *so_far += seconds,
            None if seconds > 0.0 => drop(live.tumble.advance(level, &hop, seconds)),
            None => {}
        }
        let pose = live.tumble.pose(level, &hop);
        live.board.show(graph, live.tumble.cube, pose);
        if live.solved_for.is_none() && live.tumble.cube.place == level.goal {
            live.solved_for = Some(0.0);
            burst(
                graph,
                pose_of(graph, ctx.handle).transform_point(pose.0 + DVec3::Y),
                Color::opaque(255, 200, 30),
                120,
                3.0,
            );
            CourseEvent::Solved(level.name.clone()).send(ctx);
        }
        Some(())
    }
}

impl ScriptTrait for TumblingCube {
    fn on_os_event(&mut self, event: &Event<()>, ctx: &mut ScriptContext) -> GameResult {
        if let Event::WindowEvent { event: WindowEvent::KeyboardInput { event, .. }, .. } = event
            && let PhysicalKey::Code(code) = event.physical_key
            && event.state.is_pressed()
            && !event.repeat
            && *self.use_keys
            && time_scale(ctx) > 0.0
        {
            match code {
                KeyCode::ArrowUp | KeyCode::KeyW => self.press(Key::Up),
                KeyCode::ArrowRight | KeyCode::KeyD => self.press(Key::Right),
                KeyCode::ArrowDown | KeyCode::KeyS => self.press(Key::Down),
                KeyCode::ArrowLeft | KeyCode::KeyA => self.press(Key::Left),
                KeyCode::Space => self.press(Key::Stamp),
                KeyCode::KeyR => self.restart(),
                _ => {}
            }
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.play(ctx);
        Ok(())
    }
}
