//! The built-in scenes.

use crate::scene::{Block, Platform, RUNNERS, Scene};
use fastrand::Rng;
use fyrox_parkour::math::{DPose3, DQuat, DVec3, Vec3};
use std::f64::consts::TAU;

type Build = fn() -> Scene;

const BUILT_IN: [(&str, Build); 11] = [
    ("flat", || on_floor(80.0, RUNNERS)),
    ("stairs", stairs),
    ("corners", corners),
    ("terrain", || ground(128, 1.0, hills)),
    ("terrain_x10", || ground(405, 1.0, hills)),
    ("boxes", || boxes(80.0)),
    ("boxes_x10", || boxes(253.0)),
    ("dense_mesh", || ground(400, 0.1, |x, z| hills(x, z) * 0.5 + 0.02 * (7.0 * x).sin() * (5.0 * z).cos())),
    ("platforms", platforms),
    ("crowd_100", || crowd(100)),
    ("crowd_1000", || crowd(1000)),
];

/// The scenes whose names contain `text`.
pub fn built_in(text: &str) -> impl Iterator<Item = Scene> {
    BUILT_IN
        .into_iter()
        .filter(move |(name, _)| name.contains(text))
        .map(|(name, build)| Scene { name: name.to_owned(), ..build() })
}

fn block(centre: [f64; 3], yaw: f64, size: [f64; 3]) -> Block {
    Block { pose: DPose3::from_parts(centre.into(), DQuat::from_rotation_y(yaw)), size: size.into() }
}

/// The middles of a square grid of at least `count` cells that covers `width` metres.
fn grid(width: f64, count: usize) -> impl Iterator<Item = DVec3> {
    let across = (count as f64).sqrt().ceil() as usize;
    let middle = move |cell: usize| ((cell as f64 + 0.5) / across as f64 - 0.5) * width;
    (0..count).map(move |cell| DVec3::new(middle(cell % across), 0.0, middle(cell / across)))
}

/// A square floor with a wall round it.
fn on_floor(width: f64, runners: usize) -> Scene {
    let mut blocks = vec![block([0.0, -0.5, 0.0], 0.0, [width + 2.0, 1.0, width + 2.0])];
    for side in [-0.5, 0.5].map(|side| side * (width + 1.0)) {
        blocks.push(block([side, 4.0, 0.0], 0.0, [1.0, 8.0, width + 2.0]));
        blocks.push(block([0.0, 4.0, side], 0.0, [width + 2.0, 8.0, 1.0]));
    }
    Scene { blocks, spawns: grid(width, runners).collect(), ..Scene::default() }
}

/// Ridges of steps 0.18 high and 0.3 deep, with no level ground between them.
fn stairs() -> Scene {
    const WIDTH: f64 = 60.0;
    let height = |z: f64| 0.18 * f64::from((((z + WIDTH * 0.5) / 0.3) as i32 % 20 - 10).abs());
    let mut scene = on_floor(WIDTH, RUNNERS);
    for z in (0..200).map(|step| f64::from(step) * 0.3 + 0.15 - WIDTH * 0.5) {
        scene.blocks.push(block([0.0, height(z) - 0.5, z], 0.0, [WIDTH, 1.0, 0.3]));
    }
    scene.spawns.iter_mut().for_each(|spawn| spawn.y = height(spawn.z) + 0.4);
    scene
}

/// Each runner has a cell 3 m across with three to six walls, so most ticks touch one or two.
fn corners() -> Scene {
    let mut scene = on_floor(80.0, RUNNERS);
    for (middle, sides) in scene.spawns.clone().into_iter().zip((3..7).cycle()) {
        for yaw in (0..sides).map(|side| f64::from(side) / f64::from(sides) * TAU) {
            scene.blocks.push(block(
                [middle.x + 1.7 * yaw.sin(), 2.0, middle.z + 1.7 * yaw.cos()],
                yaw,
                [6.0, 4.0, 0.4],
            ));
        }
    }
    scene
}

fn hills(x: f32, z: f32) -> f32 {
    2.0 * (0.13 * x).sin() * (0.11 * z).cos() + 0.3 * (0.7 * x + 0.4 * z).sin()
}

/// A height field of `cells` by `cells` squares, as a mesh.
fn ground(cells: u16, cell_size: f32, height: fn(f32, f32) -> f32) -> Scene {
    let corner = |x: u16, z: u16| {
        let [x, z] = [x, z].map(|index| (f32::from(index) - f32::from(cells) * 0.5) * cell_size);
        Vec3::new(x, height(x, z), z)
    };
    let triangles = (0..cells).flat_map(|x| (0..cells).map(move |z| (x, z))).flat_map(|(x, z)| {
        let [a, b, c, d] = [corner(x, z), corner(x, z + 1), corner(x + 1, z + 1), corner(x + 1, z)];
        [[a, b, c], [a, c, d]]
    });
    Scene { triangles: triangles.collect(), ..Scene::default() }.with_scattered_spawns()
}

/// Loose boxes at any yaw, from kerbs to walls, one to each three square metres.
fn boxes(width: f64) -> Scene {
    let mut scene = on_floor(width, RUNNERS);
    let mut rng = Rng::with_seed(1);
    for _ in 0..(width * width / 3.0) as usize {
        let [x, z] = [(); 2].map(|()| (rng.f64() - 0.5) * width);
        let size = [0.3 + rng.f64(), 0.1 + 1.6 * rng.f64().powi(2), 0.3 + rng.f64()];
        if scene.spawns.iter().all(|spawn| (spawn.x - x).hypot(spawn.z - z) > 1.3) {
            scene.blocks.push(block([x, size[1] * 0.5, z], rng.f64() * TAU, size));
        }
    }
    scene
}

/// Each runner starts on a low deck that slides, lifts or turns, and the decks nearly meet.
fn platforms() -> Scene {
    let mut scene = on_floor(70.0, RUNNERS);
    let motions = [(DVec3::X * 0.7, 0.0), (DVec3::Y * 0.08, 0.0), (DVec3::ZERO, 0.6)];
    for (spawn, (swing, spin)) in scene.spawns.iter_mut().zip(motions.into_iter().cycle()) {
        scene.platforms.push(Platform {
            block: block([spawn.x, 0.0, spawn.z], 0.0, [8.0, 0.4, 8.0]),
            swing,
            spin,
        });
        spawn.y = 0.2;
    }
    scene
}

/// One runner to each six square metres.
fn crowd(runners: usize) -> Scene {
    Scene { is_crowd: true, ..on_floor((runners as f64 * 6.0).sqrt(), runners) }
}
