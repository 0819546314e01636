//! Opens any kind of level, and finds where to start in it.

use crate::{Outcome, args::Setup, project, rescale::rescale};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{Scene, graph::Graph, node::Node},
};
use fyrox_parkour::{
    Level,
    course::CoursePlugin,
    engine::{Headless, ParkourPlugin, PlayerInput, SceneWorld, global_matrix, to_sim},
    files::FileError,
    internals::{
        demo::DemoPlugin,
        engine::{SceneSource, load_scene},
        level::{is_spawn_name, main_floor},
        sim::Clock,
    },
    math::DVec3,
    settings::Settings,
    world::World,
};
use std::path::Path;

pub fn is_scene(level: &Path) -> bool {
    level.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rgs"))
}

/// Reads a `.rgs` level at its final size.
pub fn open_scene(source: impl Into<SceneSource>, level: &Path, setup: &Setup) -> Outcome<Scene> {
    project::enter(Some(level))?;
    let mut scene = load_scene(source, level)?;
    if setup.scale != 1.0 {
        rescale(&mut scene.graph, setup.scale as f32);
    }
    Ok(scene)
}

pub fn find_player(graph: &Graph) -> Option<Handle<Node>> {
    graph
        .pair_iter()
        .find(|(_, node)| node.has_script::<PlayerInput>() && node.is_globally_enabled())
        .map(|(handle, _)| handle)
}

/// Where a scene's player stands, or else its node named `spawn`.
pub fn marked_start(graph: &Graph) -> Option<DVec3> {
    let named = || graph.pair_iter().find(|(_, node)| is_spawn_name(node.name())).map(|(handle, _)| handle);
    Some(to_sim(global_matrix(graph, find_player(graph).or_else(named)?).column(3).xyz()))
}

/// `--at`, or else the level's own mark, or else its main floor.
pub fn choose_start(
    level: &Path,
    setup: &Setup,
    marked: Option<DVec3>,
    world: &World,
    settings: &Settings,
) -> Outcome<DVec3> {
    let floor = || main_floor(world, settings.rules().profile());
    let why = "has no floor with room for the character; check --scale, or choose a place with --at=X,Y,Z";
    Ok(setup.at.or(marked).or_else(floor).ok_or_else(|| FileError::new(level, why))?)
}

/// [`choose_start`] for a scene. The game imports the colliders itself, so that is done here only
/// when the main floor must be found.
pub fn choose_start_in_scene(
    level: &Path,
    setup: &Setup,
    marked: Option<DVec3>,
    scene: &Scene,
    settings: &Settings,
) -> Outcome<DVec3> {
    match setup.at.or(marked) {
        Some(start) => Ok(start),
        None => choose_start(level, setup, None, SceneWorld::new(&scene.graph, Clock::HZ).world(), settings),
    }
}

/// A level as it stands at the start, with nothing moving.
pub struct Still {
    pub world: World,
    pub marked_start: Option<DVec3>,
}

impl Still {
    pub fn open(level: &Path, setup: &Setup) -> Outcome<Self> {
        if !is_scene(level) {
            let level = Level::load(level, setup.scale)?;
            return Ok(Self { world: level.to_world(), marked_start: level.spawn });
        }
        let scene = open_scene(&headless(Clock::HZ)?.engine, level, setup)?;
        Ok(Self {
            world: SceneWorld::new(&scene.graph, Clock::HZ).into_world(),
            marked_start: marked_start(&scene.graph),
        })
    }
}

/// An engine without a window that knows every script which the course uses.
pub fn headless(hz: f64) -> Outcome<Headless> {
    let mut headless = Headless::new(ParkourPlugin::default().with_ron_settings().with_tick_rate(hz))?;
    headless.engine.add_plugin(CoursePlugin::default());
    headless.engine.add_plugin(DemoPlugin::default());
    Ok(headless)
}
