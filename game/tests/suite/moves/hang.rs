//! The hang: catching, shimmying, lowering, leaping and letting go.

use super::*;

const LEFT: DVec3 = DVec3::X;
/// Feet under a 2.5 m ledge whose face is at z = 0.
const HANGING: DVec3 = DVec3::new(0.0, 0.6, -0.3);

fn hanging(build: impl Fn(Yard) -> Yard) -> impl Iterator<Item = Run> {
    runs(build).map(|mut run| {
        run.catch_ledge();
        run
    })
}

/// A 2.5 m ledge that ends at x = 2.
fn short_ledge(yard: Yard) -> Yard {
    yard.block(v(-2, 0, 0), v(2, 2.5, 4))
}

#[test]
fn it_hangs_still_from_a_wall_a_shelf_or_a_trim() {
    let builds: [fn(Yard) -> Yard; 3] = [
        short_ledge,
        |yard| yard.block(v(-2, 2.46, 0), v(2, 2.5, 4)),
        |yard| yard.block(v(-2, 2.4, 0), v(2, 2.5, 0.1)).block(v(-9, 0, 0.1), v(9, 9, 4)),
    ];
    for mut run in builds.into_iter().flat_map(hanging) {
        for sample in run.hold(IDLE, 2.0) {
            assert_at(sample.feet, HANGING, 0.002);
            assert!(sample.name == "hang" && !sample.grounded && sample.speed < 1e-6);
        }
    }
}

#[test]
fn a_ledge_is_not_caught_without_a_push_or_beyond_the_hands() {
    for (height, intent) in [(2.5, IDLE), (3.35, walk(AHEAD))] {
        for mut run in runs_from(v(0, 0, -0.3), |yard| barrier(height, 4.0)(yard.floor())) {
            assert_eq!(story(&run.jump(intent, 0.5, 1.0)), "jump fall walk");
        }
    }
}

#[test]
fn jump_climbs_at_once_and_forward_after_a_quarter_of_a_second() {
    for (intent, delay) in [(JUMP, 0.0), (walk(AHEAD), 0.25)] {
        for mut run in hanging(short_ledge) {
            let start = run.time;
            let rising = run.until(intent, |sample| sample.feet.y > HANGING.y + 0.01);
            assert_near(rising.time - start - delay, 1.5 * run.dt, 1.01 * run.dt);
            assert_eq!(run.finish_move(IDLE).name, "walk");
            run.assert_stands_at(2.5);
        }
    }
}

#[test]
fn only_a_new_press_of_crouch_drops_and_the_ledge_is_not_caught_again() {
    for mut run in runs(barrier(3.2, 4.0)) {
        run.approach(walk(AHEAD), 0.3);
        run.tick(jumping(walk(AHEAD)));
        run.until_move(crouching(jumping(walk(AHEAD))), "hang");
        assert_eq!(story(&run.hold(crouching(IDLE), 1.0)), "hang");
        run.tick(IDLE);
        run.tick(crouching(IDLE));
        assert_eq!(story(&run.hold(walk(AHEAD), 1.0)), "fall walk");
    }
}

#[test]
fn a_shimmy_keeps_its_speed_across_joints_and_small_gaps() {
    let pieces = |yard: Yard| {
        (-2..12).fold(yard, |yard, index| {
            let (x, rise) = (f64::from(index) - 0.5, if index > 4 { 0.1 } else { 0.0 });
            yard.block(v(x, 0, 0), v(x + if index == 2 { 0.95 } else { 1.0 }, 2.5 + rise, 4))
        })
    };
    for mut run in hanging(pieces) {
        assert_eq!(story(&run.hold(walk(LEFT), 5.0)), "hang");
        assert_at(run.feet(), HANGING + v(7.5, 0.1, 0), 0.05);
        run.hold(walk(-LEFT), 5.0);
        assert_at(run.feet(), HANGING, 0.05);
    }
}

#[test]
fn one_held_push_shimmies_round_outer_corners_and_back_to_the_start() {
    for way in [LEFT, -LEFT] {
        for mut run in hanging(short_ledge) {
            let lap = (16.0 + std::f64::consts::TAU * 0.3) / 1.5;
            let samples = run.hold(walk(way), lap);
            assert_eq!(story(&samples), "hang");
            assert_near(spread(samples.iter().map(|sample| sample.feet.z)), 4.6, 0.01);
            assert_at(run.feet(), HANGING, 0.1);
        }
    }
}

#[test]
fn a_shimmy_turns_inner_corners_of_any_angle() {
    for degrees in [30.0f64, 90.0, 120.0] {
        let turn = DQuat::from_rotation_y(degrees.to_radians());
        let wing =
            |yard: Yard| short_ledge(yard).turned(v(2, 1.25, 0) + turn * v(4, 0, 0.5), turn, v(8, 2.5, 1));
        for mut run in runs_from(v(0, 0, -0.7), |yard| wing(yard.floor())) {
            run.catch_ledge();
            assert_eq!(story(&run.hold(walk(LEFT), 3.0)), "hang");
            let along = turn.inverse() * (run.feet() - v(2, 0, 0));
            assert!(along.x > 2.0 && (along.z + 0.3).abs() < 0.01, "{degrees}: {along}");
            assert_near(run.character.yaw().to_degrees(), degrees, 1.0);
        }
    }
}

#[test]
fn a_shimmy_stops_at_a_side_wall_a_rise_or_the_end_of_a_trim_and_can_go_back() {
    let builds: [fn(Yard) -> Yard; 3] = [
        |yard| barrier(2.5, 4.0)(yard).block(v(2, 0, -1), v(3, 2.2, 0)),
        |yard| barrier(2.5, 4.0)(yard).block(v(2, 0, 0), v(9, 2.8, 4)),
        |yard| yard.block(v(-2, 2.4, 0), v(2, 2.5, 0.1)).block(v(-9, 0, 0.1), v(9, 9, 4)),
    ];
    for (build, furthest) in builds.into_iter().zip([2.0 - RADIUS, 2.0, 2.1]) {
        for mut run in hanging(build) {
            let samples = run.hold(walk(LEFT), 4.0);
            assert!(story(&samples) == "hang" && (1.5..=furthest).contains(&run.feet().x), "{}", run.feet());
            assert!(samples.iter().rev().take(20).all(|sample| sample.speed < 1e-6));
            let stopped = run.feet();
            run.hold(walk(-LEFT), 1.0);
            assert_near(stopped.x - run.feet().x, 1.5, 0.02);
        }
    }
}

#[test]
fn a_crouching_walk_lowers_onto_the_edge_at_any_slant() {
    for degrees in [0.0, 40.0] {
        for mut run in runs_from(v(0, 4, 1), |yard| barrier(4.0, 9.0)(yard.floor())) {
            let intent = crouching(walk(towards(180.0 + degrees)));
            assert_eq!(story(&run.hold(intent, 2.0)), "crouch hang");
            assert_at(run.feet().with_x(0.0), v(0, 2.1, -0.3), 0.002);
            assert!(run.character.height() == 1.8 && run.character.yaw().abs() < 0.01);
        }
    }
}

#[test]
fn a_slide_a_roll_a_walk_and_a_short_drop_do_not_lower() {
    let back = -AHEAD;
    for (start, height, before, intent) in [
        (v(0, 4, 7), 4.0, 0.7, crouching(sprint(back))),
        (v(0, 8, 3.8), 4.0, 0.0, crouching(walk(back))),
        (v(0, 4, 1), 4.0, 0.0, walk(back)),
        (v(0, 1.5, 1), 1.5, 0.0, crouching(walk(back))),
    ] {
        for mut run in runs_from(start, |yard| barrier(height, 9.0)(yard.floor())) {
            run.hold(sprint(back), before);
            let story = story(&run.hold(intent, 3.0));
            assert!(!story.contains("hang") && run.feet().y < 0.01, "{start}: {story}");
        }
    }
}

#[test]
fn jump_with_a_direction_leaps_to_a_ledge_above_beside_or_behind() {
    let above = |yard: Yard| {
        yard.block(v(-2, 2.4, 0), v(2, 2.5, 0.15))
            .block(v(-2, 3.8, 0), v(2, 3.9, 0.15))
            .block(v(-9, 0, 0.15), v(9, 9, 4))
    };
    let beside = |yard: Yard| yard.block(v(-2, 0, 0), v(0.5, 2.5, 4)).block(v(2.2, 0, 0), v(9, 3, 4));
    let behind = |yard: Yard| short_ledge(yard).block(v(-2, 2.6, -4), v(2, 2.8, -2.8));
    let cases = [
        (above as fn(Yard) -> Yard, AHEAD, v(0, 2, -0.3)),
        (beside, LEFT, v(2.5, 1.1, -0.3)),
        (behind, -AHEAD, v(0, 0.9, -2.5)),
    ];
    for (build, direction, expected) in cases {
        for mut run in hanging(build) {
            let samples = [vec![run.tick(jumping(walk(direction)))], run.hold(IDLE, 1.2)].concat();
            assert_eq!((story(&samples).as_str(), jumps(&samples)), ("hang", 1), "{direction}");
            assert_at(run.feet(), expected, 0.06);
        }
    }
}

#[test]
fn with_no_ledge_there_a_jump_sideways_climbs_and_one_backwards_kicks_off() {
    for (direction, expected, height) in [(LEFT, "hang walk", 2.5), (-AHEAD, "hang wall_jump fall walk", 0.0)]
    {
        for mut run in hanging(barrier(2.5, 4.0)) {
            let samples = [vec![run.tick(jumping(walk(direction)))], run.hold(IDLE, 1.5)].concat();
            assert_eq!(story(&samples), expected);
            run.assert_stands_at(height);
        }
    }
}

#[test]
fn it_hangs_shimmies_and_climbs_on_a_ledge_that_travels_and_turns() {
    for mut run in runs(|yard| yard) {
        let block = run.yard.add(v(0, 2, 2), DQuat::IDENTITY, v(6, 1, 4));
        run.catch_ledge();
        let start = run.time;
        let pose =
            |time: f64| (v(0, 2, 2) + v(3, 1, -2) * (time - start), DQuat::from_rotation_y(time - start));
        let drive = |yard: &mut Yard, time: f64| yard.move_body(block, pose(time).0, pose(time).1);
        let on_block = |run: &Run| pose(run.time).1.inverse() * (run.feet() - pose(run.time).0);
        run.hold_with(IDLE, 2.0, drive);
        assert_at(on_block(&run), v(0, -1.4, -2.3), 0.002);
        run.hold_with(walk(pose(run.time).1 * LEFT), 1.0, drive);
        assert_at(on_block(&run), v(1.5, -1.4, -2.3), 0.01);
        run.hold_with(JUMP, 1.5, drive);
        assert_at(on_block(&run), v(1.5, 0.5, -1.7), 0.05);
    }
}

#[test]
fn it_falls_when_the_ledge_goes_tips_over_or_scrapes_it_off() {
    let mishaps: [fn(&mut Yard, BodyId, f64); 3] = [
        |yard, block, _| yard.world.remove(block),
        |yard, block, time| yard.move_body(block, v(0, 2.4, 0.5), DQuat::from_rotation_x(-time.min(1.2))),
        |yard, block, time| yard.move_body(block, v(2.0 * time, 2.4, 0.5), DQuat::IDENTITY),
    ];
    for (index, mishap) in mishaps.into_iter().enumerate() {
        for mut run in runs(|yard| yard.block(v(2, 0, -2), v(3, 1.5, 2))) {
            let block = run.yard.add(v(0, 2.4, 0.5), DQuat::IDENTITY, v(2, 0.2, 1));
            run.catch_ledge();
            let start = run.time;
            let samples = run.hold_with(IDLE, 3.0, |yard, time| mishap(yard, block, time - start));
            assert_eq!(story(&samples), "hang fall walk", "{index}");
        }
    }
}

#[test]
fn back_and_jump_during_the_catch_kicks_off_once_it_holds() {
    for mut run in runs(barrier(3.0, 4.0)) {
        run.approach(walk(AHEAD), 0.3);
        run.until_move(jumping(walk(AHEAD)), "hang");
        run.tick(IDLE);
        assert_eq!(story(&run.jump(walk(-AHEAD), 0.0, 0.25)), "hang wall_jump");
    }
}
