//! The slide, the crouch, the roll and the stagger.

use super::*;

fn tunnel(height: f64, length: f64) -> impl Fn(Yard) -> Yard {
    move |yard| yard.block(v(-9, height, 0), v(9, 9, length))
}

#[test]
fn a_slide_passes_under_a_metre_at_speed() {
    for mut run in runs(tunnel(1.0, 1.5)) {
        run.approach(sprint(AHEAD), 1.0);
        run.tick(crouching(sprint(AHEAD)));
        let after = run.finish_move(sprint(AHEAD));
        assert!(
            after.name == "walk" && after.feet.z > 1.5 && after.speed > 4.5 && after.height == 1.8,
            "{after:?}"
        );
    }
}

#[test]
fn a_held_slide_runs_out_into_a_crouch_at_the_same_place_at_any_rate() {
    for mut run in runs(|yard| yard) {
        run.approach(sprint(AHEAD), 0.0);
        let start = run.tick(crouching(sprint(AHEAD)));
        let end = run.finish_move(crouching(sprint(AHEAD)));
        assert_eq!((start.name, end.name, end.height), ("slide", "crouch", 0.9));
        assert_near(end.feet.z - start.feet.z, (6.5 * 6.5 - 2.6 * 2.6) / (2.0 * 2.6), 0.25);
        assert_eq!(story(&run.hold(crouching(sprint(AHEAD)), 1.0)), "crouch");
    }
}

#[test]
fn a_slide_gains_speed_downhill_and_loses_it_uphill() {
    for degrees in [10.0, 25.0, 40.0f64] {
        let start = v(0, 80.0 * degrees.to_radians().tan() + 0.1, 80);
        for mut run in runs_from(start, |yard| yard.ramp(DVec3::ZERO, degrees, 200.0)) {
            run.hold(sprint(-AHEAD), 1.0);
            let down = run.hold(crouching(sprint(-AHEAD)), 3.0);
            assert_eq!(story(&down), "slide");
            assert!((12.0..14.001).contains(&down.last().unwrap().speed), "{degrees}: {:?}", down.last());
            run.hold(sprint(AHEAD), 2.0);
            assert_eq!(story(&run.hold(crouching(sprint(AHEAD)), 0.9)), "slide crouch");
        }
    }
}

#[test]
fn a_slide_can_be_jumped_out_of_with_its_speed_but_not_under_a_roof() {
    for (roof, expected) in [(3.0, "jump"), (1.0, "slide")] {
        for mut run in runs(tunnel(roof, 9.0)) {
            run.approach(sprint(AHEAD), 0.5);
            let before = run.hold(crouching(sprint(AHEAD)), 0.3).pop().unwrap();
            let after = run.tick(JUMP);
            assert_eq!(after.name, expected);
            assert_near(after.speed, before.speed, 0.1);
        }
    }
}

#[test]
fn a_slide_into_a_wall_ends_and_one_along_it_goes_on() {
    for (degrees, expected) in [(0.0, "slide crouch"), (75.0, "slide")] {
        for mut run in runs_from(v(-20, 0, -4), |yard| barrier(9.0, 1.0)(yard.floor())) {
            run.approach(sprint(towards(degrees)), 0.3);
            assert_eq!(story(&run.hold(crouching(sprint(towards(degrees))), 0.6)), expected);
        }
    }
}

#[test]
fn let_go_in_a_tunnel_it_stays_low_and_stands_as_soon_as_there_is_room() {
    for (intent, roof) in [(sprint(AHEAD), 1.2), (walk(AHEAD), 1.2), (sprint(AHEAD), 0.95)] {
        for mut run in runs(tunnel(roof, 8.0)) {
            run.approach(intent, 0.5);
            run.until(crouching(intent), |sample| sample.feet.z > 2.0);
            let out = run.until(intent, |sample| sample.feet.z > 8.0 + RADIUS);
            let stood = run.until(intent, |sample| sample.height > 0.9);
            assert!(stood.height == 1.8 && stood.time - out.time < 0.05, "{stood:?}");
        }
    }
}

#[test]
fn a_crouch_walks_slowly_whether_or_not_sprint_is_held() {
    for mut run in runs(|yard| yard) {
        let samples = run.hold(crouching(sprint(AHEAD)), 1.0);
        assert_eq!((story(&samples).as_str(), run.character.height()), ("crouch", 0.9));
        assert_near(samples.last().unwrap().speed, 1.8, 1e-6);
        assert_eq!(run.hold(IDLE, 0.1).pop().unwrap().height, 1.8);
    }
}

/// Characters at a sprint in the air, about to land at `speed` m/s.
fn dropping_at(speed: f64) -> impl Iterator<Item = Run> {
    // A walk off an edge starts down at 2 m/s.
    let height = (speed * speed - 4.0) / 30.0;
    runs_from(v(0, height, -8), move |yard| yard.floor().block(v(-9, 0, -9), v(9, height, 0))).map(
        |mut run| {
            run.until(sprint(AHEAD), |sample| !sample.grounded);
            run
        },
    )
}

#[test]
fn a_fast_landing_with_crouch_rolls_and_keeps_the_speed() {
    for (speed, is_tapped) in [(7.6, false), (11.0, true), (20.0, false), (20.0, true)] {
        for mut run in dropping_at(speed) {
            run.until(sprint(AHEAD), |sample| sample.feet.y < speed * 0.15);
            run.tick(crouching(sprint(AHEAD)));
            let intent = Intent { crouch: !is_tapped, ..sprint(AHEAD) };
            run.until(intent, |sample| sample.grounded);
            let samples = [vec![run.tick(intent)], run.hold(sprint(AHEAD), 1.0)].concat();
            assert!(story(&samples).starts_with("roll walk"), "{speed}: {}", story(&samples));
            assert!(samples.iter().all(|sample| sample.speed > SPRINT_SPEED - 0.01));
        }
    }
}

#[test]
fn a_soft_landing_with_crouch_does_not_roll() {
    for mut run in dropping_at(6.4) {
        assert_eq!(story(&run.hold(crouching(walk(AHEAD)), 1.0)), "fall crouch");
    }
}

#[test]
fn only_a_landing_above_twelve_metres_a_second_staggers_and_only_briefly() {
    for (speed, expected) in [(11.4, "walk"), (12.6, "stagger walk"), (40.0, "stagger walk")] {
        for mut run in dropping_at(speed) {
            run.until(sprint(AHEAD), |sample| sample.grounded);
            let samples = run.hold(sprint(AHEAD), 1.0);
            assert_eq!(story(&samples), expected);
            let staggering = samples.iter().filter(|sample| sample.name == "stagger").count();
            assert!(staggering as f64 * run.dt <= 0.3 + 1e-9);
            assert_eq!(samples.iter().any(|sample| sample.speed < 2.0), staggering > 0);
        }
    }
}

#[test]
fn a_press_just_after_a_hard_landing_still_rolls() {
    for mut run in dropping_at(15.0) {
        run.until_move(sprint(AHEAD), "stagger");
        let roll = run.tick(crouching(sprint(AHEAD)));
        assert!(roll.name == "roll" && roll.speed > SPRINT_SPEED - 0.01, "{roll:?}");
    }
}

#[test]
fn a_crouch_with_no_room_to_stand_can_still_hop_and_stays_low() {
    for (roof, apex) in [(1.5, 0.6), (1.0, 0.0)] {
        for mut run in runs(tunnel(roof, 9.0)) {
            run.approach(crouching(walk(AHEAD)), 0.0);
            run.hold(crouching(walk(AHEAD)), 1.0);
            let samples = run.hold(JUMP, 1.0);
            assert_near(samples.iter().map(|sample| sample.feet.y).fold(0.0, f64::max), apex, MILLIMETRE);
            assert!(samples.iter().all(|sample| sample.height == 0.9));
        }
    }
}
