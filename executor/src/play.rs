//! Opens a window and plays.

use crate::{
    Outcome,
    args::{PlayArgs, Quality, Setup},
    dressing, project,
    recording::{KEPT_SECONDS, RecordingPlugin, Tape, label},
    replay::{Replay, Stagehand},
    stage,
    tracer::Tracer,
};
use fyrox::{
    core::pool::Handle,
    dpi::PhysicalSize,
    engine::{Engine, GraphicsContextParams, executor::Executor},
    event_loop::EventLoop,
    graph::SceneGraph,
    renderer::QualitySettings,
    scene::{Scene, node::Node},
    window::WindowAttributes,
};
use fyrox_parkour::{
    course::{CoursePlugin, autoplay_route},
    demo::{self, DemoPlugin},
    engine::{
        CharacterAnimator, CharacterController, CharacterFiles, Costume, ParkourPlugin, SettingsResource,
        add_player, to_engine,
    },
    figure::Figure,
    files::FileError,
    level::Level,
    settings::Settings,
};
use std::path::Path;

const NO_DISPLAY: &str = "there is no display to open a window on; set DISPLAY or WAYLAND_DISPLAY, or use \
                          `executor simulate`, which needs none";
const HZ: f64 = 60.0;
const BINDINGS: &str = "data/settings/controls.bindings";

pub fn run(mut args: PlayArgs) -> Outcome {
    let replay = args.replay.as_deref().map(|path| Replay::open(path, args.level.as_deref())).transpose()?;
    let moments = replay.as_ref().map(Replay::moments);
    let hz = replay.as_ref().map_or(HZ, |replay| replay.recording.label.hz);
    if let Some(replay) = &replay {
        (args.level, args.setup) = (replay.level.clone(), replay.setup.clone());
    }
    // A recording whose level is gone is still shown, in thin air.
    let level = (replay.is_none() || args.level.is_some())
        .then(|| project::level(args.level.as_deref()))
        .transpose()?;
    let label = label(level.as_deref().unwrap_or(Path::new("")), args.setup.scale, hz);
    // A fault in a file that was named ends the run. One in the project's own is shown on screen.
    let settings =
        if args.setup.settings.is_some() { project::settings(&args.setup)? } else { Settings::default() };
    let figure =
        args.character.as_deref().map(|model| Figure::load(model, args.rig.as_deref())).transpose()?;
    let mut executor = new_executor(&args, hz)?;
    let (mut scene, player) = prepare_scene(&mut executor, level.as_deref(), &args.setup, settings)?;
    dress(&mut scene.graph[player], figure);

    let fault = |why: &str| FileError::new(Path::new(&label.level), why);
    let route = args.autoplay.then(|| autoplay_route(&scene.graph)).transpose().map_err(|why| fault(&why))?;
    let controller = scene.graph[player]
        .try_get_script_mut::<CharacterController>()
        .ok_or_else(|| fault("its player has no Character Controller"))?;
    match (moments, route) {
        (Some(moments), _) => controller.act_out(moments.into()),
        (None, route) => {
            controller.record(KEPT_SECONDS);
            route.into_iter().for_each(|route| controller.follow_route(route));
        }
    }
    let stagehand =
        replay.and_then(|replay| Stagehand::new(&replay.recording, &mut scene.graph, player).ok());
    let scene = executor.scenes.add(scene);
    if let Some(mut stagehand) = stagehand {
        stagehand.scene = scene;
        executor.add_plugin(stagehand);
    }
    if let Some(path) = &args.trace {
        executor.add_plugin(Tracer::new(path, hz, scene, player)?);
    }
    let tape = args.record.as_deref().map(|path| Tape::create(path, &label)).transpose()?;
    executor.add_plugin(RecordingPlugin { scene, player, label: Some(label), tape, presses: 0 });
    executor.run();
    Ok(())
}

fn dress(player: &mut Node, figure: Option<Figure>) {
    if let Some(figure) = figure {
        if !player.has_script::<CharacterAnimator>() {
            player.add_script(CharacterAnimator::default());
        }
        if let Some(animator) = player.try_get_script_mut::<CharacterAnimator>() {
            animator.wear(Costume::new(figure));
        }
    }
    demo::add_demo_scripts(player);
}

fn new_executor(args: &PlayArgs, hz: f64) -> Outcome<Executor> {
    let event_loop = EventLoop::new().map_err(|_| NO_DISPLAY)?;
    let size = PhysicalSize::new(args.window.0, args.window.1);
    let window_attributes = WindowAttributes::default().with_title("Fyrox Parkour").with_inner_size(size);
    let mut executor = Executor::from_params(
        Some(event_loop),
        GraphicsContextParams { window_attributes, ..Default::default() },
    );
    // Fyrox would otherwise make up for a stall with one long update.
    executor.set_throttle_threshold(f32::MAX);
    executor.set_desired_update_rate(hz as f32);
    // The plugin reloads settings itself; Fyrox's watcher would cover the whole working directory.
    executor.set_resource_hot_reloading_enabled(false);

    let mut quality = match args.quality {
        Quality::High => QualitySettings::high(),
        Quality::Low => QualitySettings::low(),
    };
    quality.csm_settings.enabled = matches!(args.quality, Quality::High);
    quality.hdr_settings.bloom_settings.use_bloom = false;
    executor.add_plugin(ParkourPlugin::default().with_ron_settings().with_tick_rate(hz));
    executor.add_plugin(CoursePlugin);
    executor.add_plugin(DemoPlugin::new(quality));
    Ok(executor)
}

/// The level with a player in it: its own if it has one.
fn prepare_scene(
    engine: &mut Engine,
    level: Option<&Path>,
    setup: &Setup,
    settings: Settings,
) -> Outcome<(Scene, Handle<Node>)> {
    let settings_path = project::settings_path(setup);
    let (mut scene, marked_start) = if let Some(level) = level.filter(|level| stage::is_scene(level)) {
        let scene = stage::open_scene(engine, level, setup)?;
        let marked_start = stage::marked_start(&scene.graph);
        (scene, marked_start)
    } else {
        let triangles = level.map(|level| Level::load(level, setup.scale)).transpose()?.unwrap_or_default();
        project::enter(None)?;
        engine.resource_manager.update_or_load_registry();
        (dressing::scene_of(&triangles)?, triangles.spawn)
    };

    let own_player = stage::find_player(&scene.graph);
    let player = own_player.unwrap_or_else(|| {
        let bindings = Path::new(BINDINGS).exists().then(|| engine.resource_manager.request(BINDINGS));
        let poses =
            Path::new(project::POSES).exists().then(|| engine.resource_manager.request(project::POSES));
        add_player(&mut scene.graph, CharacterFiles { settings: None, poses, bindings })
    });
    if own_player.is_none() || setup.at.is_some() {
        let start = stage::choose_start_in_scene(
            level.unwrap_or(Path::new("")),
            setup,
            marked_start,
            &scene,
            &settings,
        )?;
        let root = scene.graph.root();
        scene.graph.link_nodes(player, root);
        scene.graph[player].local_transform_mut().set_position(to_engine(start));
    }
    if (own_player.is_none() || setup.settings.is_some())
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
