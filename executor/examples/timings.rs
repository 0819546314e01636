//! Times the kit through the engine and through its commands, as CSV. See docs/performance.md.
//!
//! `cargo build -p executor && cargo run -p executor --example timings -- [LEVEL[:SCALE] | CHARACTER]...`

use fyrox::{
    graph::SceneGraph,
    scene::{
        Scene,
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        graph::Graph,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        transform::TransformBuilder,
    },
};
use fyrox_parkour::{
    engine::{CharacterController, CharacterFiles, Headless, ParkourPlugin, add_character},
    figure::Figure,
    files::{Document, TextFile},
    pilot::Wander,
    settings::Settings,
};
use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
    time::{Duration, Instant},
};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

const DT: f64 = 1.0 / 60.0;
const UPDATES: u32 = 120;
const ROUNDS: usize = 3;

/// The milliseconds of the fastest of a few runs.
fn fastest(mut work: impl FnMut() -> Outcome) -> Outcome<f64> {
    (0..ROUNDS).try_fold(f64::MAX, |best, _| {
        let start = Instant::now();
        work().map(|()| best.min(start.elapsed().as_secs_f64() * 1e3))
    })
}

fn report(what: &str, input: &str, milliseconds: f64) {
    println!("{what},{},{milliseconds:.3}", input.replace(|letter: char| !letter.is_alphanumeric(), "_"));
}

fn add_box(graph: &mut Graph, centre: [f32; 3], [x, y, z]: [f32; 3]) {
    let collider =
        ColliderBuilder::new(BaseBuilder::new()).with_shape(ColliderShape::cuboid(x, y, z)).build(graph);
    let place = TransformBuilder::new().with_local_position(centre.into()).build();
    let base = BaseBuilder::new().with_local_transform(place).with_child(collider);
    RigidBodyBuilder::new(base).with_body_type(RigidBodyType::Static).build(graph);
}

/// An update and the placing of one frame, with the kit's scripts and then with only the nodes that they made.
fn engine_update(characters: u16, boxes: u16) -> Outcome {
    let mut scene = Scene::new();
    add_box(&mut scene.graph, [0.0, -0.5, 0.0], [500.0, 0.5, 500.0]);
    let spot = |index: u16, across: u16, shift: f32| {
        [4.0 * f32::from(index % across) + shift, 0.0, 4.0 * f32::from(index / across) + shift]
    };
    (0..boxes).for_each(|index| add_box(&mut scene.graph, spot(index, boxes.isqrt(), 2.0), [0.5, 1.0, 0.5]));
    let add = |index| {
        let node = add_character(&mut scene.graph, "Character", CharacterFiles::default());
        scene.graph[node].local_transform_mut().set_position(spot(index, characters.isqrt(), 0.0).into());
        (node, Wander::new(index.into()))
    };
    let mut crowd: Vec<_> = (0..characters).map(add).collect();
    let mut game = Headless::new(ParkourPlugin::default())?;
    let scene = game.add_scene(scene);
    let whole = fastest(|| {
        for _ in 0..UPDATES {
            for (node, wander) in &mut crowd {
                game.script::<CharacterController>(scene, *node)
                    .ok_or("no controller")?
                    .set_intent(wander.next_intent(DT));
            }
            game.update(DT);
            game.present(0.5 * DT, DT);
        }
        Ok(())
    })?;

    // A copy has the same nodes and bodies. They are moved as much, but by nothing that thinks.
    let graph = &game.engine.scenes[scene].graph;
    let mut bare = Scene::new();
    bare.graph = graph
        .clone_ex(
            graph.root(),
            false,
            &mut |_, _| true,
            &mut |_, node| node.remove_all_scripts(),
            &mut |_, _, _| {},
        )
        .0;
    let is_moved = |node: &fyrox::scene::node::Node| node.name().starts_with("Character");
    let roots: Vec<_> =
        bare.graph.pair_iter().filter(|(_, node)| is_moved(node)).map(|(handle, _)| handle).collect();
    let moved: Vec<_> = roots
        .iter()
        .flat_map(|root| bare.graph.traverse_iter(*root))
        .filter(|(_, node)| node.is_pivot() || is_moved(node))
        .map(|(handle, _)| handle)
        .collect();

    let mut game = Headless::new(ParkourPlugin::default())?;
    let scene = game.add_scene(bare);
    let engine = fastest(|| {
        for _ in 0..UPDATES {
            let graph = &mut game.engine.scenes[scene].graph;
            moved
                .iter()
                .for_each(|node| _ = graph[*node].local_transform_mut().offset([1e-4, 0.0, 0.0].into()));
            game.update(DT);
        }
        Ok(())
    })?;
    let input = format!("{characters} characters {boxes} boxes");
    report("update", &input, whole / f64::from(UPDATES));
    report("update_without_kit", &input, engine / f64::from(UPDATES));
    Ok(())
}

fn executor(args: &[&str]) -> Outcome<Command> {
    let mut command =
        Command::new(std::env::current_exe()?.parent().ok_or("no folder")?.with_file_name("executor"));
    command.args(args).stdout(Stdio::null()).stderr(Stdio::null());
    Ok(command)
}

fn command(args: &[&str]) -> Outcome<f64> {
    fastest(|| {
        executor(args)?.status()?.success().then_some(()).ok_or_else(|| format!("{args:?} failed").into())
    })
}

/// Until the game has run for half a second, less that, by when it has drawn its first frame.
fn start_up(level: &[&str], trace: &Path) -> Outcome<f64> {
    let played = fastest(|| {
        let mut game = executor(level)?.args(["--quality", "low", "--trace"]).arg(trace).spawn()?;
        while !fs::read_to_string(trace).is_ok_and(|rows| rows.contains("\n0.5"))
            && game.try_wait()?.is_none()
        {
            std::thread::sleep(Duration::from_millis(5));
        }
        game.kill().and_then(|()| game.wait())?;
        Ok(fs::remove_file(trace)?)
    });
    Ok(played? - 500.0)
}

fn main() -> Outcome {
    fyrox::core::log::Log::set_log_info(false);
    println!("what,input,milliseconds");
    for (characters, boxes) in [(1, 100), (100, 100), (1000, 100), (1, 1000), (1, 10_000)] {
        engine_update(characters, boxes)?;
    }
    let text = Settings::default().to_commented_ron();
    report(
        "settings_reload",
        "every setting",
        fastest(|| Ok(Settings::from_text("".as_ref(), &text).map(|settings| drop(settings.rules()))?))?,
    );
    report("reach", "default", command(&["reach"])?);

    let folder = tempfile::tempdir()?;
    let inputs = |seconds: f64| -> Outcome<String> {
        let path = folder.path().join(format!("{seconds}.ron"));
        let lap: String = (0..4)
            .map(|side| format!("(seconds: {}, stick: (0, 1), camera_yaw: {}),", seconds / 400.0, 90 * side))
            .collect();
        fs::write(&path, format!("[(seconds: {DT}), {}]", lap.repeat(100)))?;
        Ok(path.to_string_lossy().into_owned())
    };
    for argument in ["data/scene.rgs".to_owned()].into_iter().chain(std::env::args().skip(1)) {
        let (path, scale) = argument.rsplit_once(':').unwrap_or((&argument, "1"));
        let (name, level) = (
            Path::new(path).file_stem().unwrap_or_default().to_string_lossy(),
            ["--level", path, "--scale", scale],
        );
        if Figure::load(path.as_ref(), None).is_ok() {
            report("rig", &name, command(&["rig", path])?);
            continue;
        }
        for (what, seconds) in [("import", 0.0), ("simulate_10_minutes", 600.0)] {
            report(
                what,
                &name,
                command(&[&["simulate", "--inputs", &inputs(seconds)?], &level[..]].concat())?,
            );
        }
        report("roam", &name, command(&[&["roam"], &level[..]].concat())?);
        if std::env::var_os("DISPLAY").is_some() {
            report("first_frame", &name, start_up(&level, &folder.path().join("trace.csv"))?);
        }
    }
    Ok(())
}
