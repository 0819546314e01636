//! One sample of each stored format, which every later version must still open whole. Never change a sample; add another.

use super::*;
use fyrox::script::ScriptTrait;
use fyrox_parkour::{
    course::{
        Contestant, CoursePlugin, MovingPlatform,
        ball::Ball,
        bricks::Brick,
        cube::{CubeLevels, TumblingCube},
        nets::SafetyNet,
        path::{PathFollower, Repeat},
        pickups::{Item, Pickup},
        runners::{Commander, Runner},
        trial::{Checkpoint, TimeTrial},
        waves::{DroneWaves, WaveList},
    },
    engine::{
        Bindings, CharacterAnimator, CharacterController, Headless, OrbitCamera, ParkourPlugin, PlayerInput,
    },
    files::TextFile,
    internals::{course::BestBook, engine::load_scene, files::declarations, pose::PoseBook},
    settings::Settings,
};

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/0.1").join(name)
}

#[test]
fn settings_bindings_poses_waves_and_levels_open() {
    let text = fs::read_to_string(sample("settings.parkour")).unwrap();
    let read: Vec<_> = declarations(&Settings::load(&sample("settings.parkour")).unwrap())
        .iter()
        .map(|setting| format!("{}: {},", setting.name(), setting.value))
        .collect();
    let written = text
        .lines()
        .map(str::trim)
        .filter(|line| line.contains(": ") && line.ends_with(',') && !line.starts_with("//"));
    assert!(written.inspect(|line| assert!(read.contains(&line.to_string()), "{line}")).count() > 90);
    assert_eq!(Bindings::load(&sample("controls.bindings")).unwrap().jump, ["J", "PadSouth"]);
    PoseBook::load(&sample("default.poses")).unwrap();
    assert_eq!(WaveList::load(&sample("arena.waves")).unwrap().waves[3].points, 400);
    assert_eq!(CubeLevels::load(&sample("puzzles.cubes")).unwrap().levels.len(), 6);
}

#[test]
fn a_recording_and_a_best_time_open() {
    let [trace, _] = recordings::printed(
        &Project::new(),
        &format!("simulate --replay {}", sample("run.replay").display()),
    );
    assert_eq!(trace, fs::read_to_string(sample("run.csv")).unwrap());
    let book = BestBook::in_folder(sample(""));
    let best = book.read("run").unwrap();
    assert_eq!(
        (best.splits, best.score, book.ghost("run").unwrap().unwrap().moments.len()),
        (vec![0.75, 1.5], 1200, 90)
    );
}

#[test]
fn a_scene_keeps_every_script_and_its_fields() {
    if !is_in_own_project("stored::a_scene_keeps_every_script_and_its_fields") {
        return;
    }
    let mut engine = Headless::new(ParkourPlugin::default()).unwrap().engine;
    engine.add_plugin(CoursePlugin::default());
    let graph = load_scene(&engine, &sample("scene.rgs")).unwrap().graph;
    fn script<S: ScriptTrait>(graph: &fyrox::scene::graph::Graph) -> &S {
        graph
            .linear_iter()
            .find_map(|node| node.try_get_script())
            .unwrap_or_else(|| panic!("no {}", std::any::type_name::<S>()))
    }
    let graph = &graph;
    let numbers = [
        *script::<CharacterController>(graph).respawn_depth,
        *script::<OrbitCamera>(graph).start_pitch,
        *script::<PlayerInput>(graph).gamepad as f32,
        script::<CharacterAnimator>(graph).tint.r.into(),
        *script::<MovingPlatform>(graph).spin,
        *script::<Checkpoint>(graph).width,
        *script::<Contestant>(graph).lives as f32,
        *script::<DroneWaves>(graph).bounce,
        *script::<Ball>(graph).speed,
        *script::<Pickup>(graph).rest_time,
        *script::<SafetyNet>(graph).rise,
        *script::<Runner>(graph).chase_distance,
        *script::<Commander>(graph).spacing,
        *script::<TumblingCube>(graph).level as f32,
    ];
    assert_eq!(numbers, [11.0; 14]);
    assert_eq!(
        (*script::<PathFollower>(graph).repeat, *script::<Brick>(graph).item),
        (Repeat::Loop, Item::Minus)
    );
    assert_eq!(*script::<TimeTrial>(graph).name, "sample");
}
