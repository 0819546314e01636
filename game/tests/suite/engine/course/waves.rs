//! Waves of drones.

use super::*;
use fyrox::asset::Resource;
use fyrox_parkour::course::waves::{DroneWaves, WaveList};
use std::collections::BTreeSet;

const SHIPPED: &str = include_str!("../../../../../data/course/arena.waves");
const HOVERING: &str = "(pause: 0, waves: [(colour: (1, 2, 3), count: 1, hit_points: 2, seconds: 9, path: [(0, 0.7, 8), (0, 0.7, 8)])])";

fn list(text: &str) -> WaveList {
    WaveList::from_bytes("test.waves".as_ref(), text.as_bytes()).unwrap()
}

fn with_waves(text: &str) -> (Game, Handle<Node>) {
    let (mut game, mut waves) = (Game::contest(), DroneWaves::default());
    (*waves.waves, *waves.drone) =
        (Some(Resource::new_embedded(list(text))), Some(prefab(Listener::default())));
    let node = game.add(waves, DVec3::ZERO);
    (game, node)
}

fn hit_points(game: &mut Game, waves: Handle<Node>) -> u32 {
    game.script::<DroneWaves>(waves).drones().iter().map(|drone| drone.hit_points).sum()
}

#[test]
fn the_shipped_waves_are_as_documented() {
    let WaveList { pause, waves } = list(SHIPPED);
    let facts: Vec<_> =
        waves.iter().map(|wave| (wave.count, wave.hit_points, wave.schedule.travel_time)).collect();
    assert_eq!((pause, facts), (3.0, vec![(5, 3, 12.0), (5, 2, 10.0), (4, 2, 10.0), (4, 1, 5.0)]));
    let speed = |wave: usize| waves[wave].place_of(0, 1.0).distance(waves[wave].place_of(0, 2.0));
    assert_near(speed(1) / speed(0), 1.2, 1e-9);
    for wave in &waves[2..] {
        assert_eq!(
            (wave.start_of(2), wave.place_of(2, 1.0)),
            (wave.start_of(3), wave.place_of(3, 1.0) * v(-1, 1, 1))
        );
        let [start, middle, end] =
            [0.0, 0.4, 1.0].map(|share| wave.place_of(0, share * wave.schedule.travel_time));
        assert!((middle - start).reject_from(end - start).length() > 1.0);
    }
}

#[test]
fn all_shipped_waves_can_be_cleared_each_3_seconds_after_the_last_with_pooled_drones() {
    let (mut game, waves) = with_waves(SHIPPED);
    *game.contestant().lives = 1000;
    let mut nodes = BTreeSet::new();
    for wave in 1..=4 {
        game.controller().teleport(v(0, 0, -30), 0.0);
        assert_near(game.until(IDLE, |game| hit_points(game, waves) > 0), 3.0, 1.5 * DT);
        assert!(game.heard().contains(&CourseEvent::Wave(wave)));
        game.hold(IDLE, 9.0);
        game.until(IDLE, |game| {
            let drones = game.script::<DroneWaves>(waves).drones().to_vec();
            nodes.extend(drones.iter().map(|drone| drone.node.index()));
            let enabled: Vec<_> = game.graph()[waves].children().to_vec();
            let enabled: BTreeSet<_> = enabled
                .into_iter()
                .filter(|node| game.graph()[*node].is_enabled())
                .map(|node| node.index())
                .collect();
            assert!(
                enabled.len() == drones.len()
                    && drones.iter().all(|drone| enabled.contains(&drone.node.index()))
            );
            if let Some(drone) =
                drones.first().filter(|_| game.character().is_grounded() || game.feet().y > 2.2)
            {
                game.controller().teleport(drone.place + DVec3::Y * 0.5, 0.0);
                game.controller().add_impulse(DVec3::NEG_Y * 5.0);
            }
            drones.is_empty()
        });
    }
    assert!(
        game.heard().contains(&CourseEvent::WavesCleared)
            && game.script::<DroneWaves>(waves).progress().is_none()
    );
    assert_eq!((nodes.len(), game.contestant().score()), (5, 15 * 100 + 10 * 150 + 8 * 200 + 4 * 400));
}

#[test]
fn landing_on_a_drone_hits_it_once_and_bounces_at_any_speed() {
    for height in [1.5, 4.0, 60.0] {
        let (mut game, waves) = with_waves(HOVERING);
        game.hold(IDLE, 1.0);
        game.controller().teleport(v(0.2, height, 8), 0.0);
        game.until(IDLE, |game| game.character().vertical_speed() > 5.0);
        assert_eq!(
            (hit_points(&mut game, waves), *game.contestant().lives, game.contestant().score()),
            (1, 3, 100)
        );
    }
}

#[test]
fn sliding_through_a_drone_hits_it_once_and_running_into_one_costs_a_life() {
    let (mut game, waves) = with_waves(HOVERING);
    game.until(sprint(DVec3::Z), |game| game.feet().z > 6.0);
    game.until(Intent { crouch: true, ..sprint(DVec3::Z) }, |game| game.feet().z > 11.0);
    assert_eq!((hit_points(&mut game, waves), *game.contestant().lives), (1, 3));

    game.until(walk(DVec3::NEG_Z), |game| *game.contestant().lives == 2);
    let player = game.player;
    assert!(game.script::<CharacterAnimator>(player).wash().1 > 0.9);
    assert!(game.hold(IDLE, 1.6).z > 11.0);
    assert_eq!(
        (
            hit_points(&mut game, waves),
            *game.contestant().lives,
            game.script::<CharacterAnimator>(player).wash().1
        ),
        (1, 2, 0.0)
    );
}

#[test]
fn a_bad_wave_is_named_by_its_file_and_field() {
    let cases = [
        ("hit_points: 2", "hit_points: 0", "waves[0].hit_points: found 0"),
        ("seconds: 9", "seconds: -1", "waves[0].seconds: found -1"),
        ("seconds: 9", "seconds: NaN", "waves[0].seconds"),
        ("count: 1", "count: \"one\"", ":1: waves[0].count"),
        ("count: 1", "cuont: 1", "cuont"),
        ("count: 1, ", "", "count"),
        (", (0, 0.7, 8)]", "]", "waves[0].path: needs 2, 3, 4"),
        ("(1, 2, 3)", "(1, 2, 300)", "waves[0].colour"),
        ("pause: 0", "pause: inf", "pause"),
    ];
    for (good, bad, part) in cases {
        let message = fault::<WaveList>(&HOVERING.replace(good, bad));
        assert!(message.starts_with("mine.x") && message.contains(part), "{message}");
    }
    assert!(fault::<WaveList>("(waves: [])").contains("number of waves"));
}
