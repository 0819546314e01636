//! Opens a window and plays.

use crate::{
    Outcome,
    args::{PlayArgs, Quality},
    casting::Casting,
    director::{Director, Show},
    project,
    recording::Tape,
    replay::{Replay, Stagehand},
    tracer::Tracer,
};
use fyrox::{
    dpi::PhysicalSize,
    engine::{Engine, GraphicsContextParams, executor::Executor},
    event_loop::EventLoop,
    graph::SceneGraph,
    renderer::QualitySettings,
    window::WindowAttributes,
};
use fyrox_parkour::{
    course::CoursePlugin,
    engine::{CharacterController, ParkourPlugin, SettingsResource},
    files::FileError,
    internals::{course::autoplay_route, demo::DemoPlugin, engine::Costume, figure::Figure, sim::Clock},
    settings::Settings,
};

use std::io::IsTerminal;

const NO_DISPLAY: &str = "there is no display to open a window on; set DISPLAY or WAYLAND_DISPLAY, or use \
                          `executor simulate`, which needs none";

pub fn run(mut args: PlayArgs) -> Outcome {
    let replay = args.replay.as_deref().map(|path| Replay::open(path, args.level.as_deref())).transpose()?;
    let moments = replay.as_ref().map(Replay::moments);
    let hz = replay.as_ref().map_or(Clock::HZ, |replay| replay.recording.label.hz);
    if let Some(replay) = &replay {
        (args.level, args.setup) = (replay.level.clone(), replay.setup.clone());
    }
    // A recording whose level is gone is still shown, in thin air.
    let level = (replay.is_none() || args.level.is_some())
        .then(|| project::level(args.level.as_deref()))
        .transpose()?;
    // A fault in a file that was named ends the run. One in the project's own is shown on screen.
    let settings =
        if args.setup.settings.is_some() { project::settings(&args.setup)? } else { Settings::default() };
    let figure =
        args.character.as_deref().map(|model| Figure::load(model, args.rig.as_deref())).transpose()?;

    let (settings, mut plugin) = (
        SettingsResource::new_embedded(settings),
        ParkourPlugin::default().with_ron_settings().with_tick_rate(hz),
    );
    project::settings_path(&args.setup).into_iter().for_each(|path| plugin.watch_file(&settings, path));
    let mut executor = new_executor(&args, plugin, hz)?;
    let engine: &mut Engine = &mut executor;
    let casting = Casting {
        source: (&*engine).into(),
        settings,
        overrides_settings: args.setup.settings.is_some(),
        costume: figure.map(Costume::new),
    };
    let mut show = Show::open(&casting, &mut engine.scenes, level.clone(), args.setup.clone(), hz)?;

    let (graph, fault) = (&mut engine.scenes[show.scene].graph, |why: &str| {
        FileError::new(&level.clone().unwrap_or_default(), why)
    });
    let route = args.autoplay.then(|| autoplay_route(graph)).transpose().map_err(|why| fault(&why))?;
    match graph
        .try_get_node_mut(show.player)
        .ok()
        .and_then(|player| player.try_get_script_mut::<CharacterController>())
    {
        Some(controller) => {
            route.into_iter().for_each(|route| controller.follow_route(route));
            moments.into_iter().for_each(|moments| controller.act_out(moments.into()));
        }
        None if show.player.is_some()
            || replay.is_some()
            || args.autoplay
            || args.record.is_some()
            || args.trace.is_some() =>
        {
            return Err(fault("has no player with a Character Controller").into());
        }
        None => {}
    }
    show.stagehand = replay.and_then(|replay| Stagehand::new(&replay.recording, graph, show.player).ok());

    show.archivist.tape =
        args.record.as_deref().map(|path| Tape::create(path, &show.archivist.label)).transpose()?;
    // The empty recording of a failed start would be in the way of the next try.
    let undo = |_: &_| args.record.iter().for_each(|path| _ = std::fs::remove_file(path));
    show.tracer = args.trace.as_deref().map(|path| Tracer::new(path, hz)).transpose().inspect_err(undo)?;
    if let Some(path) = project::settings_path(&args.setup).filter(|_| std::io::stderr().is_terminal()) {
        eprintln!("Settings: {}", path.display());
    }
    executor.add_plugin(Director { casting, show, hz });
    executor.run();
    Ok(())
}

fn new_executor(args: &PlayArgs, plugin: ParkourPlugin, hz: f64) -> Outcome<Executor> {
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
    executor.add_plugin(plugin);
    executor.add_plugin(CoursePlugin::default());
    executor.add_plugin(DemoPlugin::new(quality));
    Ok(executor)
}
