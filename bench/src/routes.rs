//! Times route finding on a level, and counts how many runners really get where it sends them.

use crate::{race::DT, scene::Scene};
use fyrox_parkour::{
    internals::level::scattered_places,
    nav::{NavMap, Navigator, Progress},
    settings::Settings,
    sim::Character,
};
use std::time::Instant;

const RUNNERS: usize = 500;
/// Runners are given this many ticks.
const PATIENCE: usize = 180 * 60;

pub const HEADER: &str = "scene,bake_ms,links,us_per_route,routed,arrived,us_per_runner_tick";

/// A line under [`HEADER`]. Each runner goes from one scattered place to another, all at once.
pub fn measure(scene: &Scene) -> Result<String, fyrox_parkour::nav::BakeError> {
    let (mut world, rules) = (scene.fixed_world(), Settings::default().rules());
    let start = Instant::now();
    let map = NavMap::bake(&world, &rules)?;
    let bake_ms = start.elapsed().as_secs_f64() * 1e3;

    let places = scattered_places(&world, rules.profile(), 2 * RUNNERS);
    let (starts, goals) = places.split_at(places.len() / 2);
    let start = Instant::now();
    let trips: Vec<_> =
        starts.iter().zip(goals).filter(|(from, to)| map.route(**from, **to).is_ok()).collect();
    let us_per_route = start.elapsed().as_secs_f64() * 1e6 / starts.len() as f64;

    let mut runners: Vec<_> = trips
        .iter()
        .map(|(from, _)| (Character::new(&world, &rules, **from, 0.0), Navigator::default()))
        .collect();
    runners.iter_mut().zip(&trips).for_each(|((_, navigator), (_, to))| navigator.go_to(**to));
    let (start, mut ticks) = (Instant::now(), 0u64);
    for _ in 0..PATIENCE {
        if runners.iter().all(|(_, navigator)| navigator.progress() != Progress::Going) {
            break;
        }
        world.begin_tick(DT);
        for (character, navigator) in
            runners.iter_mut().filter(|(_, navigator)| navigator.progress() == Progress::Going)
        {
            let intent = navigator.next_intent(&map, character, &rules, DT);
            character.tick(&world, &rules, &intent, DT);
            if scene.is_crowd {
                character.occupy(&mut world, &rules);
            }
            ticks += 1;
        }
    }
    let us_per_tick = start.elapsed().as_secs_f64() * 1e6 / ticks as f64;
    let arrived = runners.iter().filter(|(_, navigator)| navigator.progress() == Progress::Idle).count();
    Ok(format!(
        "{},{bake_ms:.0},{},{us_per_route:.0},{},{arrived},{us_per_tick:.2}",
        scene.name,
        map.links().len(),
        trips.len()
    ))
}
