//! Opens a window and plays.

use crate::{
    Outcome,
    args::{PlayArgs, Quality},
    dressing, project, stage,
    trace::Trace,
};
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, visitor::prelude::*},
    dpi::PhysicalSize,
    engine::{Engine, GraphicsContextParams, executor::Executor},
    event_loop::EventLoop,
    graph::SceneGraph,
    plugin::{Plugin, PluginContext, error::GameResult},
    renderer::QualitySettings,
    scene::{Scene, node::Node},
    window::WindowAttributes,
};
use fyrox_parkour::{
    course::{CoursePlugin, autoplay_route},
    demo::{self, CharacterFiles, DemoPlugin},
    engine::{CharacterAnimator, CharacterController, Costume, ParkourPlugin, SettingsResource, to_engine},
    figure::Figure,
    files::FileError,
    level::Level,
    settings::Settings,
};
use std::{fs::File, io::LineWriter, path::Path};

const NO_DISPLAY: &str = "there is no display to open a window on; set DISPLAY or WAYLAND_DISPLAY, or use \
                          `executor simulate`, which needs none";
const BINDINGS: &str = "data/settings/controls.bindings";

pub fn run(args: PlayArgs) -> Outcome {
    let level = project::level(args.level.as_deref())?;
    // A fault in a file that was named ends the run. One in the project's own is shown on screen.
    let settings =
        if args.setup.settings.is_some() { project::settings(&args.setup)? } else { Settings::default() };
    let figure =
        args.character.as_deref().map(|model| Figure::load(model, args.rig.as_deref())).transpose()?;
    let mut executor = new_executor(&args)?;
    let (mut scene, player) = prepare_scene(&mut executor, &level, &args, settings)?;
    if let Some(figure) = figure {
        let player = &mut scene.graph[player];
        if !player.has_script::<CharacterAnimator>() {
            player.add_script(CharacterAnimator::default());
        }
        if let Some(animator) = player.try_get_script_mut::<CharacterAnimator>() {
            animator.wear(Costume::new(figure));
        }
    }
    if args.autoplay {
        let route = if stage::is_scene(&level) {
            autoplay_route(&scene.graph)
        } else {
            Err(stage::NO_ROUTE.to_owned())
        };
        let route = route.map_err(|why| FileError::new(&level, why))?;
        let controller = scene.graph[player].try_get_script_mut::<CharacterController>();
        controller
            .ok_or_else(|| FileError::new(&level, "its player has no Character Controller"))?
            .follow_route(route);
    }
    let scene = executor.scenes.add(scene);
    if let Some(path) = &args.trace {
        let file = File::create_new(path)
            .map_err(|cause| FileError::new(path, format!("cannot be created: {cause}")))?;
        executor.add_plugin(Tracer {
            scene,
            player,
            trace: Some(Trace::start(LineWriter::new(file), 60.0)?),
        });
    }
    executor.run();
    Ok(())
}

fn new_executor(args: &PlayArgs) -> Outcome<Executor> {
    let event_loop = EventLoop::new().map_err(|_| NO_DISPLAY)?;
    let size = PhysicalSize::new(args.window.0, args.window.1);
    let window_attributes = WindowAttributes::default().with_title("Fyrox Parkour").with_inner_size(size);
    let mut executor = Executor::from_params(
        Some(event_loop),
        GraphicsContextParams { window_attributes, ..Default::default() },
    );
    // Fyrox would otherwise make up for a stall with one long update.
    executor.set_throttle_threshold(f32::MAX);
    // The plugin reloads settings itself; Fyrox's watcher would cover the whole working directory.
    executor.set_resource_hot_reloading_enabled(false);

    let mut quality = match args.quality {
        Quality::High => QualitySettings::high(),
        Quality::Low => QualitySettings::low(),
    };
    quality.csm_settings.enabled = matches!(args.quality, Quality::High);
    quality.hdr_settings.bloom_settings.use_bloom = false;
    executor.add_plugin(ParkourPlugin::default().with_ron_settings());
    executor.add_plugin(CoursePlugin);
    executor.add_plugin(DemoPlugin::new(quality));
    Ok(executor)
}

/// The level with a player in it: its own if it has one.
fn prepare_scene(
    engine: &mut Engine,
    level: &Path,
    args: &PlayArgs,
    settings: Settings,
) -> Outcome<(Scene, Handle<Node>)> {
    let settings_path = project::settings_path(&args.setup);
    let (mut scene, marked_start) = if stage::is_scene(level) {
        let scene = stage::open_scene(engine, level, &args.setup)?;
        let marked_start = stage::marked_start(&scene.graph);
        (scene, marked_start)
    } else {
        let triangles = Level::load(level, args.setup.scale)?;
        project::enter(None)?;
        engine.resource_manager.update_or_load_registry();
        (dressing::scene_of(&triangles)?, triangles.spawn)
    };

    let own_player = stage::find_player(&scene.graph);
    let player = own_player.unwrap_or_else(|| {
        let bindings = Path::new(BINDINGS).exists().then(|| engine.resource_manager.request(BINDINGS));
        let poses =
            Path::new(project::POSES).exists().then(|| engine.resource_manager.request(project::POSES));
        demo::add_player(&mut scene.graph, CharacterFiles { settings: None, poses, bindings })
    });
    if own_player.is_none() || args.setup.at.is_some() {
        let start = stage::choose_start_in_scene(level, &args.setup, marked_start, &scene, &settings)?;
        let root = scene.graph.root();
        scene.graph.link_nodes(player, root);
        scene.graph[player].local_transform_mut().set_position(to_engine(start));
    }
    if (own_player.is_none() || args.setup.settings.is_some())
        && let Some(path) = settings_path
        && let Some(controller) = scene.graph[player].try_get_script_mut::<CharacterController>()
        && let Some(plugin) =
            engine.plugins_mut().iter_mut().find_map(|plugin| plugin.cast_mut::<ParkourPlugin>())
    {
        let resource = SettingsResource::new_embedded(settings);
        plugin.watch_file(&resource, path);
        *controller.settings = Some(resource);
    }
    Ok((scene, player))
}

/// Writes a row for each update, which in the executor is each tick.
#[derive(Debug, Reflect, Visit)]
#[reflect(non_cloneable, hide_all)]
struct Tracer {
    scene: Handle<Scene>,
    player: Handle<Node>,
    #[visit(skip)]
    trace: Option<Trace<LineWriter<File>>>,
}

impl Plugin for Tracer {
    fn post_update(&mut self, context: &mut PluginContext) -> GameResult {
        let player = context.scenes.try_get(self.scene)?.graph.try_get_node(self.player)?;
        let character = player.try_get_script().and_then(CharacterController::character);
        if let Some((trace, character)) =
            self.trace.as_mut().zip(character.filter(|character| !character.move_name().is_empty()))
            && let Err(cause) = trace.add_row(character)
        {
            eprintln!("warning: the trace ends here: {cause}");
            self.trace = None;
        }
        Ok(())
    }
}
