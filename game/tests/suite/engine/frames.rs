//! Frames of any length play the same, and are drawn between ticks.

use super::*;
use fyrox_parkour::{course::MovingPlatform, engine::to_sim};

#[test]
fn any_update_rate_plays_the_same() {
    let ends = [20, 30, 60, 144, 240].map(|rate| {
        let mut game = Game::new(Settings::default());
        for intent in [sprint(DVec3::X), Intent { jump: true, ..walk(DVec3::Z) }, walk(DVec3::NEG_X)] {
            game.controller().set_intent(intent);
            // The engine hands plugins a single-precision time step.
            (0..rate / 2).for_each(|_| game.headless.update((1.0 / rate as f32).into()));
        }
        game.feet()
    });
    assert!(ends.iter().all(|end| *end == ends[2]), "{ends:?}");
}

#[test]
fn the_picture_and_camera_move_evenly_at_144_frames_a_second() {
    let mut game = Game::new(Settings::classic());
    game.hold(sprint(DVec3::Z), 1.0);
    let (mut lag, nodes) = (0.0, [game.player, game.camera]);
    let frames = (0..144).map(|_| {
        lag += 1.0 / 144.0;
        if lag >= DT {
            lag -= DT;
            game.headless.update(DT);
        }
        game.headless.present(lag, 1.0 / 144.0);
        nodes.map(|node| to_sim(game.graph()[node].global_position()))
    });
    for pair in frames.collect::<Vec<_>>().windows(2) {
        assert_at(pair[1][0] - pair[0][0], v(0, 0, 5.335 / 144.0), 1e-4);
        assert_at(pair[1][1] - pair[0][1], v(0, 0, 5.335 / 144.0), 1e-4);
    }
    assert_near(game.character().travelled_velocity().z, 5.335, 1e-9);
}

#[test]
fn a_ride_is_drawn_smoothly_and_drawing_changes_nothing() {
    let ride = |frame_seconds: Option<f64>| {
        let mut game = Game::new(Settings::classic());
        let [deck, _] =
            add_body(game.graph(), RigidBodyType::Static, ColliderShape::cuboid(3.0, 0.1, 3.0), v(0, 1, 0));
        let [cargo, _] = add_body(
            game.graph(),
            RigidBodyType::Dynamic,
            ColliderShape::cuboid(0.2, 0.2, 0.2),
            v(0, 1.3, 0),
        );
        let mut platform = MovingPlatform::default();
        (*platform.travel, *platform.wait_time, *platform.spin) = (to_engine(v(6, 2, 0)), 0.0, 20.0);
        game.graph()[deck].add_script(platform);
        game.put(game.player, v(0, 1.1, 2));
        game.hold(IDLE, 0.5);
        let (mut lag, mut drawn) = (0.0, Vec::new());
        for _ in 0..120 {
            game.headless.update(DT);
            while let Some(seconds) = frame_seconds.filter(|_| lag < DT) {
                game.headless.present(lag, seconds);
                let (player, graph) = (game.player, game.graph());
                let rider = graph[player].global_position();
                let on_deck =
                    graph[deck].global_transform().try_inverse().unwrap().transform_point(&rider.into());
                assert_at(to_sim(on_deck.coords), v(0, 0.1, 2), MILLIMETRE);
                drawn.push(to_sim(rider));
                lag += seconds;
            }
            lag -= DT;
        }
        assert!(drawn.windows(3).all(|three| (three[0] + three[2] - 2.0 * three[1]).length() < MILLIMETRE));
        (game.feet(), to_sim(**game.graph()[cargo].local_transform().position()))
    };
    let (drawn, unseen) = (ride(Some(1.0 / 144.0)), ride(None));
    assert_at(drawn.0, unseen.0, 1e-4);
    assert_at(drawn.1, unseen.1, MILLIMETRE);
}

#[test]
fn a_long_frame_launches_nothing() {
    let mut game = Game::new(Settings::classic());
    for seconds in [0.25, 2.0, 120.0] {
        game.headless.update(seconds);
        assert_eq!(game.hold(IDLE, 1.0), DVec3::ZERO);
        assert!(game.character().is_grounded());
    }
}

#[test]
fn a_tap_between_slow_frames_jumps_on_the_next_tick() {
    let mut game = Game::new(Settings::classic());
    for _ in 0..20 {
        game.controller().set_intent(JUMP);
        game.controller().set_intent(IDLE);
        game.headless.update(0.05);
        assert_near(game.character().vertical_speed(), 6.0 - 15.0 * 0.05, 1e-9);
        (1..40).for_each(|_| game.headless.update(0.05));
        assert!(game.character().is_grounded());
    }
}

#[test]
fn a_press_in_a_frame_without_a_tick_jumps_within_one() {
    let mut game = Game::new(Settings::classic());
    // 481 frames to a round, so the press falls on each of the four phases in turn.
    for _ in 0..20 {
        for frame in 0..481 {
            game.controller().set_intent(if frame == 0 { JUMP } else { IDLE });
            game.headless.update(1.0 / 240.0);
            assert!(frame != 3 || game.character().vertical_speed() == 5.75);
            assert!(frame < 200 || game.character().is_grounded());
        }
    }
}

#[test]
fn letting_go_and_pressing_again_between_ticks_is_a_new_press() {
    let mut game = Game::new(Settings::classic());
    game.hold(JUMP, 2.0);
    game.controller().set_intent(IDLE);
    assert!(game.hold(JUMP, 0.1).y > 0.3);
}
