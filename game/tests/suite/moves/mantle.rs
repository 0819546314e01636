//! The mantle, and getting on top of things in general.

use super::*;

#[test]
fn no_block_from_a_kerb_to_four_metres_is_a_dead_band() {
    let borders = [0.35, 0.36, 1.31, 1.41, 2.01, 2.11, 3.31, 3.36];
    for height in (2..=80).map(|step| f64::from(step) * 0.05).chain(borders) {
        for (gap, press) in [(0.6, 0.0), (1.0, 0.0), (1.0, 0.5), (1.4, 0.1)] {
            for mut run in runs(barrier(height, 40.0)).step_by(3) {
                run.approach(sprint(AHEAD), gap);
                let story = story(&run.jump(sprint(AHEAD), press, 2.5));
                let is_up = run.character.is_grounded() && (run.feet().y - height).abs() < 0.002;
                assert!(is_up, "{height} m from {gap} m, held {press} s: {story}, to {}", run.feet());
            }
        }
    }
}

#[test]
fn a_top_up_to_two_metres_is_mantled_from_a_standstill_or_a_run() {
    for height in [0.4, 0.9, 1.5, 2.0] {
        for (start, degrees, gap) in
            [(-1.45, 0.0, 1.2), (-0.28, 0.0, 0.0), (-8.0, 0.0, 1.0), (-8.0, 50.0, 0.6)]
        {
            for mut run in runs_from(v(0, 0, start), |yard| barrier(height, 9.0)(yard.floor())) {
                let intent = sprint(towards(degrees));
                run.approach(intent, gap);
                let first = run.tick(jumping(intent));
                assert_eq!(first.name, "mantle", "{height} from {start}: {}", run.notes());
                let after = run.finish_move(intent);
                run.assert_stands_at(height);
                assert!(
                    after.time - first.time < 1.0 && after.name == "walk" && after.height == 1.8,
                    "{after:?}"
                );
                assert!(after.speed > if start < -2.0 { 6.0 } else { 2.0 }, "{after:?}");
            }
        }
    }
}

#[test]
fn a_top_that_is_too_high_is_refused_with_its_height() {
    let mut run = runs(barrier(2.31, 3.0)).nth(4).unwrap();
    run.approach(walk(AHEAD), 1.0);
    assert_eq!(run.tick(jumping(walk(AHEAD))).name, "jump");
    assert!(run.notes().contains("mantle: 2.31 m, limit 2.00"), "{}", run.notes());
    assert!(run.notes().contains("found a ledge 2.31 m up"), "{}", run.notes());
}

#[test]
fn without_a_push_towards_it_jump_is_a_plain_jump() {
    for intent in [IDLE, walk(DVec3::X), walk(-AHEAD)] {
        let mut run = barrier(1.5, 3.0)(Yard::flat()).start(Settings::default(), v(0, 0, -0.5), 60);
        assert_eq!(story(&run.jump(intent, 0.5, 1.0)), "jump fall walk");
    }
}

#[test]
fn a_gap_jump_that_falls_short_catches_a_top_at_chest_height() {
    let gap = |yard: Yard| yard.block(v(-9, -1, -20), v(9, 0, -5.6)).block(v(-9, -9, 0), v(9, 0.8, 9));
    for mut run in runs_from(v(0, 0, -12), gap) {
        run.approach(sprint(AHEAD), 5.5);
        assert_eq!(story(&run.jump(sprint(AHEAD), 0.5, 1.6)), "jump fall mantle walk");
        run.assert_stands_at(0.8);
    }
}

#[test]
fn under_a_low_roof_it_ends_crouched_and_with_no_room_it_is_refused() {
    for (room, expected) in
        [(1.0, "mantle crouch"), (1.5, "mantle crouch"), (1.85, "mantle walk"), (0.8, "jump")]
    {
        for overhang in [0.0, 0.15] {
            for mut run in
                runs(|yard| barrier(1.2, 5.0)(yard).block(v(-9, 1.2 + room, -overhang), v(9, 9, 5)))
            {
                run.approach(walk(AHEAD), 1.0);
                let samples = [vec![run.tick(jumping(walk(AHEAD)))], run.hold(IDLE, 1.5)].concat();
                assert!(story(&samples).starts_with(expected), "{room}: {}", story(&samples));
                run.assert_stands_at(if room < 0.9 { 0.0 } else { 1.2 });
            }
        }
    }
}

#[test]
fn a_sprint_at_a_small_top_stays_on_it_even_if_the_stick_is_let_go_late() {
    for (height, side, late) in [(1.5, 0.3, 0.0), (1.0, 0.7, 0.15), (1.9, 0.5, 0.15), (0.6, 1.0, 0.15)] {
        for mut run in runs(|yard| yard.block(v(-side / 2.0, 0, 0), v(side / 2.0, height, side))) {
            run.approach(sprint(AHEAD), 1.0);
            assert_eq!(run.tick(jumping(sprint(AHEAD))).name, "mantle");
            run.until(sprint(AHEAD), |sample| sample.grounded);
            run.hold(sprint(AHEAD), late);
            run.hold(IDLE, 1.0);
            run.assert_stands_at(height);
        }
    }
}

#[test]
fn sloped_and_bevelled_tops_and_leaning_faces_are_mantled() {
    let builds: [fn(Yard) -> Yard; 3] = [
        |yard| barrier(1.2, 5.0)(yard).ramp(v(0, 1.2, 0), 30.0, 9.0),
        |yard| barrier(1.3, 5.0)(yard).ramp(v(0, 1.3, 0), 55.0, 0.2).block(v(-9, 0, 0.115), v(9, 1.464, 5)),
        |yard| yard.ramp(DVec3::ZERO, 70.0, 1.6).block(v(-9, 0, 0.547), v(9, 1.5035, 5)),
    ];
    for (index, build) in builds.into_iter().enumerate() {
        for mut run in runs(build) {
            run.approach(walk(AHEAD), 0.6);
            assert_eq!(run.tick(jumping(walk(AHEAD))).name, "mantle", "{index}: {}", run.notes());
            run.hold(IDLE, 1.5);
            assert!(run.character.is_grounded() && run.feet().y > 1.2, "{index}: {}", run.feet());
        }
    }
}

#[test]
fn a_moving_block_is_mantled_and_then_ridden() {
    for velocity in [v(2, 0, 0), v(0, 0, 1), v(0, 0, -1), v(0, 0.5, 0)] {
        for mut run in runs_from(v(0, 0, -1), Yard::floor) {
            let block = run.yard.add(v(0, -0.5, 2), DQuat::IDENTITY, v(20, 4, 4));
            let drive = |yard: &mut Yard, time: f64| {
                yard.move_body(block, v(0, -0.5, 2) + velocity * time, DQuat::IDENTITY)
            };
            assert_eq!(run.tick_with(jumping(walk(AHEAD)), drive).name, "mantle");
            run.hold_with(IDLE, 1.5, drive);
            assert_at(run.feet() - velocity * run.time, v(0, 1.5, 0.3), 0.08);
        }
    }
}

#[test]
fn it_falls_if_the_ledge_goes_or_the_way_is_blocked_halfway() {
    let mishaps: [fn(&mut Yard, BodyId); 3] = [
        |yard, block| yard.world.remove(block),
        |yard, block| yard.move_body(block, v(0, 1, 50), DQuat::IDENTITY),
        |yard, _| _ = yard.add(v(0, 2.6, 0), DQuat::IDENTITY, v(9, 0.4, 9)),
    ];
    for mishap in mishaps {
        for mut run in runs_from(v(0, 0, -0.6), Yard::floor) {
            let block = run.yard.add(v(0, 1, 2), DQuat::IDENTITY, v(9, 2, 4));
            run.until(jumping(walk(AHEAD)), |sample| sample.feet.y > 0.8);
            mishap(&mut run.yard, block);
            assert_eq!(story(&run.hold(IDLE, 1.5)), "mantle fall walk");
            run.assert_stands_at(0.0);
            assert!(run.feet().z < 0.0);
        }
    }
}

#[test]
fn a_trigger_round_a_box_changes_nothing() {
    let [plain, enclosed] = [false, true].map(|has_trigger| {
        let mut yard = Yard::flat().block(v(-1, 0, 0), v(1, 1.5, 2));
        if has_trigger {
            yard.add_kind(BodyKind::Sensor, Shape::standing_capsule(5.0, 10.0), v(0, -4, 1));
        }
        let mut run = yard.start(Settings::default(), v(0, 0, -0.88), 60);
        (run.tick(jumping(walk(AHEAD))).name, run.hold(IDLE, 2.0).pop().unwrap().feet)
    });
    assert_eq!((plain, plain.0), (enclosed, "mantle"));
}

#[test]
fn a_low_catch_never_takes_the_feet_below_the_floor() {
    for height in [0.5, 0.6, 0.8] {
        for away in (4..=16).map(|quarters| f64::from(quarters) * 0.25) {
            for mut run in runs_from(v(0, 0, -away), |yard| barrier(height, 2.0)(yard.floor())).take(2) {
                assert!(run.jump(walk(AHEAD), 0.5, 2.0).iter().all(|sample| sample.feet.y > -MILLIMETRE));
            }
        }
    }
}
