//! `simulate`: inputs in, a trace out.

use crate::{
    Outcome,
    args::SimulateArgs,
    inputs, project,
    stage::{self, Still},
    trace::Trace,
};
use fyrox::{
    graph::SceneGraph,
    scene::{base::BaseBuilder, pivot::PivotBuilder, transform::TransformBuilder},
};
use fyrox_parkour::{
    engine::{CharacterController, SettingsResource, to_engine},
    settings::Settings,
    sim::{Character, Intent},
};
use std::io::{self, BufWriter, StdoutLock};

type Output = Trace<BufWriter<StdoutLock<'static>>>;

pub fn run(args: SimulateArgs) -> Outcome {
    let hz = f64::from(args.hz);
    let settings = project::settings(&args.setup)?;
    let held = inputs::load(&args.inputs)?;
    let mut intents =
        held.iter().flat_map(|held| std::iter::repeat_n(held.intent(), held.ticks(hz) as usize));
    let run = if stage::is_scene(&args.level) { in_scene } else { in_still_level };
    Ok(run(&args, settings, &mut intents)?.flush()?)
}

fn start_output(args: &SimulateArgs) -> io::Result<Output> {
    Trace::start(BufWriter::with_capacity(1 << 16, io::stdout().lock()), args.hz.into())
}

fn in_still_level(
    args: &SimulateArgs,
    settings: Settings,
    intents: &mut dyn Iterator<Item = Intent>,
) -> Outcome<Output> {
    let Still { world, marked_start } = Still::open(&args.level, &args.setup)?;
    let start = stage::choose_start(&args.level, &args.setup, marked_start, &world, &settings)?;
    let rules = settings.rules();
    let mut character = Character::new(&world, &rules, start, 0.0);
    let mut trace = start_output(args)?;
    for intent in intents {
        character.tick(&world, &rules, &intent, f64::from(args.hz).recip());
        trace.add_row(&character)?;
    }
    Ok(trace)
}

/// A scene runs in the engine, so its platforms move and its props can be pushed.
fn in_scene(
    args: &SimulateArgs,
    settings: Settings,
    intents: &mut dyn Iterator<Item = Intent>,
) -> Outcome<Output> {
    let mut headless = stage::headless(args.hz.into())?;
    let mut scene = stage::open_scene(&headless.engine, &args.level, &args.setup)?;
    let marked_start = stage::marked_start(&scene.graph);
    let start = stage::choose_start_in_scene(&args.level, &args.setup, marked_start, &scene, &settings)?;
    while let Some(player) = stage::find_player(&scene.graph) {
        scene.graph.remove_node(player);
    }
    let mut controller = CharacterController::default();
    (*controller.settings, *controller.respawn) = (Some(SettingsResource::new_embedded(settings)), false);
    let place = TransformBuilder::new().with_local_position(to_engine(start)).build();
    let node = PivotBuilder::new(BaseBuilder::new().with_local_transform(place).with_script(controller))
        .build(&mut scene.graph);
    let scene = headless.add_scene(scene);

    // Scripts start, without a tick, in the first update after their resources have loaded.
    while headless
        .script::<CharacterController>(scene, node.to_base())
        .is_some_and(|script| script.character().is_none())
    {
        headless.update(0.0);
    }
    let mut trace = start_output(args)?;
    for intent in intents {
        let lost = "a script in the level removed the character";
        headless.script::<CharacterController>(scene, node.to_base()).ok_or(lost)?.set_intent(intent);
        headless.update(f64::from(args.hz).recip());
        let script = headless.script::<CharacterController>(scene, node.to_base());
        trace.add_row(script.and_then(|script| script.character()).ok_or(lost)?)?;
    }
    Ok(trace)
}
