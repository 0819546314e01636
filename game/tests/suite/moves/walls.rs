//! The wall run, the wall climb and the wall jump.

use super::*;

/// Roofs that end at z = -8 and begin again at z = 0.
fn gap(yard: Yard) -> Yard {
    yard.block(v(-20, -1, -30), v(20, 0, -8)).block(v(-20, -1, 0), v(20, 0, 30))
}

/// A tall wall on the left, whose face is at x = 0.7.
fn side_wall(yard: Yard) -> Yard {
    yard.block(v(0.7, -5, -12), v(2, 9, 30))
}

fn seconds_in(samples: &[Sample], name: &str, run: &Run) -> f64 {
    samples.iter().filter(|sample| sample.name == name).count() as f64 * run.dt
}

#[test]
fn a_wall_run_crosses_eight_metres_at_any_slant_on_either_side() {
    for (degrees, side, press) in [(0.0, 1.0, 0.0), (20.0, -1.0, 0.5), (44.0, 1.0, 0.1), (45.0, -1.0, 0.5)] {
        let intent = sprint(towards(degrees * side));
        let start = v(0, 0, -8.5) - intent.direction * 6.0;
        for mut run in runs_from(start, |yard| gap(yard).block(v(0.7 * side, -5, -9), v(2.0 * side, 9, 1))) {
            run.until(intent, |sample| sample.feet.z > -8.5);
            let samples = run.jump(intent, press, 1.9);
            assert!(story(&samples).starts_with("jump wall_run"), "{degrees}: {}", story(&samples));
            assert!(
                run.feet().z > 0.0 && samples.iter().all(|sample| sample.feet.y > -0.01),
                "{}",
                run.feet()
            );
            assert_near(apex(&samples), 1.2, 0.02);
            let on_wall = samples.iter().filter(|sample| sample.name == "wall_run");
            assert!(on_wall.clone().all(|sample| sample.speed > 6.0));
        }
    }
}

#[test]
fn without_a_sprint_a_jump_or_a_wall_in_reach_the_gap_is_not_crossed() {
    for (x, intent) in [(0.0, jumping(walk(AHEAD))), (0.0, sprint(AHEAD)), (-0.4, jumping(sprint(AHEAD)))] {
        for mut run in runs_from(v(x, 0, -14), |yard| side_wall(gap(yard))) {
            run.approach(Intent { jump: false, ..intent }, 8.2);
            assert!(!story(&run.hold(intent, 1.5)).contains("wall") && run.feet().y < -1.0);
        }
    }
}

#[test]
fn a_wall_run_follows_joints_bumps_gaps_and_windows() {
    let rough = |yard: Yard| {
        (0..24).fold(gap(yard), |yard, index| {
            let (z, x) =
                (f64::from(index) * 0.5 - 10.0, 0.7 + [0.0, 0.08, -0.06, 0.03, 0.1][index as usize % 5]);
            let top = if index % 9 > 6 { 1.7 } else { 9.0 };
            if index == 12 { yard } else { yard.block(v(x, -5, z), v(2, top, z + 0.5)) }
        })
    };
    for mut run in runs_from(v(0, 0, -14), rough) {
        run.approach(sprint(AHEAD), 8.2);
        let samples = run.jump(sprint(AHEAD), 0.3, 1.8);
        assert_eq!(story(&samples), "jump wall_run walk");
        assert!(run.feet().z > 2.0, "{}", run.feet());
    }
}

#[test]
fn a_wall_run_follows_a_curve_either_way() {
    for radius in [8.0f64, -8.0] {
        // Flat panels, 6 degrees apart, on a circle that bends towards +X if the radius is positive.
        let curve = |yard: Yard| {
            (0..16).map(|index| f64::from(index) * 6f64.to_radians() * radius.signum()).fold(
                yard,
                |yard, angle| {
                    let turn = DQuat::from_rotation_y(angle);
                    yard.turned(v(0.7 + radius, 4, 0) + turn * v(0.1 - radius, 0, 0), turn, v(0.2, 8, 0.86))
                },
            )
        };
        for mut run in runs(curve) {
            run.approach(sprint(AHEAD), -0.2);
            let mut samples = vec![run.tick(jumping(sprint(AHEAD)))];
            for _ in 0..(1.3 / run.dt) as usize {
                samples.push(run.tick(sprint(towards(run.character.yaw().to_degrees()))));
            }
            assert_eq!(story(&samples), "jump wall_run");
            assert_near(
                (run.feet().with_y(0.0) - v(0.7 + radius, 0, 0)).length(),
                (radius + 0.4).abs(),
                0.12,
            );
            assert!(run.character.yaw().to_degrees() * radius.signum() > 45.0);
        }
    }
}

#[test]
fn a_wall_run_ends_with_the_stick_the_wall_or_an_obstacle() {
    let long: fn(Yard) -> Yard = side_wall;
    let short: fn(Yard) -> Yard = |yard| yard.block(v(0.7, 0, -9), v(2, 9, 0));
    let barred: fn(Yard) -> Yard = |yard| side_wall(yard).block(v(-9, 0, 0), v(2, 9, 1));
    for (build, then, most) in [
        (long, IDLE, 0.45),
        (long, sprint(-DVec3::X), 0.45),
        (short, sprint(AHEAD), 0.7),
        (barred, sprint(AHEAD), 0.6),
    ] {
        for mut run in runs(build) {
            run.approach(sprint(AHEAD), 3.0);
            let samples = [run.jump(sprint(AHEAD), 0.1, 0.3), run.hold(then, 1.5)].concat();
            assert!((0.25..most).contains(&seconds_in(&samples, "wall_run", &run)), "{}", story(&samples));
            assert!(then.direction != AHEAD || run.feet().x.abs() < 0.4, "{}", run.feet());
        }
    }
}

#[test]
fn a_wall_climb_reaches_four_metres_and_no_more() {
    for (height, degrees, gap) in
        [(4.0, 0.0, 1.0), (4.0, 35.0, 0.8), (4.0, 0.0, 0.0), (4.0, 0.0, 3.0), (4.1, 0.0, 1.0)]
    {
        for mut run in runs(barrier(height, 20.0)) {
            let intent = sprint(towards(degrees));
            run.approach(intent, gap);
            let story = story(&run.jump(intent, 0.5, 2.6));
            assert!(story.contains("wall_climb"), "{degrees} from {gap}: {story}");
            run.assert_stands_at(if height > 4.0 { 0.0 } else { height });
        }
    }
}

#[test]
fn no_slant_between_a_run_and_a_climb_is_dead() {
    for degrees in (0..=18).map(|step| f64::from(step) * 5.0) {
        let intent = sprint(towards(degrees));
        let start = v(0, 0, -0.7) - intent.direction * 6.0;
        for mut run in runs_from(start, |yard| barrier(9.0, 2.0)(yard.floor())).step_by(3) {
            run.until(intent, |sample| sample.feet.distance(start) > 5.7);
            let story = story(&run.jump(intent, 0.3, 0.5));
            assert!(
                story.contains(if degrees < 45.0 { "wall_climb" } else { "wall_run" }),
                "{degrees}: {story}"
            );
        }
    }
}

#[test]
fn a_wall_jump_kicks_away_even_with_the_stick_into_the_wall() {
    for mut run in runs(barrier(20.0, 2.0)) {
        run.approach(walk(AHEAD), 0.0);
        let before = run.jump(walk(AHEAD), 0.3, 0.4).pop().unwrap();
        let samples = run.jump(walk(AHEAD), 0.0, 0.6);
        assert_eq!((story(&samples).as_str(), jumps(&samples)), ("wall_jump fall", 1));
        assert_near(apex(&samples) - before.feet.y, 1.2, 0.01);
        assert!(run.feet().z < -1.8);
    }
}

#[test]
fn a_wall_jump_works_just_past_the_end_of_a_run_and_keeps_its_speed() {
    for mut run in runs(|yard| yard.block(v(0.7, 0, -9), v(2, 9, 0))) {
        run.approach(sprint(AHEAD), 3.0);
        run.until(jumping(sprint(AHEAD)), |sample| sample.feet.z > 0.5);
        run.tick(sprint(AHEAD));
        assert_eq!(run.tick(jumping(sprint(AHEAD))).name, "wall_jump");
        assert_at(run.character.travelled_velocity(), v(-5, 0, SPRINT_SPEED), 0.01);
    }
}

#[test]
fn wall_jumps_chain_up_between_facing_walls() {
    for width in [1.5, 2.5, 3.5] {
        let shaft =
            |yard: Yard| barrier(60.0, 1.0)(yard.floor()).block(v(-9, 0, -width - 1.0), v(9, 60, -width));
        for mut run in runs_from(v(0, 0, -0.3), shaft) {
            run.jump(IDLE, 0.3, 0.35);
            for _ in 0..8 {
                assert_eq!(run.tick(JUMP).name, "wall_jump", "{width}: {}", run.notes());
                run.hold(IDLE, 0.2);
                run.until(IDLE, |sample| sample.speed < 1.0);
            }
            assert!(run.feet().y > 5.0, "{width}: {}", run.feet());
        }
    }
}

#[test]
fn one_wall_is_never_a_ladder() {
    let jointed =
        |yard: Yard| (0..50).map(f64::from).fold(yard, |yard, y| yard.block(v(-30, y, 0), v(30, y + 1.0, 1)));
    // A jump and a kick, or with sprint a climb and a kick.
    for (intent, highest, air_control) in
        [(walk(AHEAD), 2.4, 12.0), (sprint(AHEAD), 3.15, 12.0), (sprint(AHEAD), 3.15, 500.0)]
    {
        for mut run in runs(jointed) {
            let mut settings = Settings::default();
            settings.air.acceleration = air_control;
            run.rules = settings.rules();
            let samples: Vec<_> = (0..100).flat_map(|_| run.jump(intent, 0.1, 0.2)).collect();
            assert!(
                apex(&samples) <= highest + 0.05 && story(&samples).contains("wall_jump"),
                "{}",
                apex(&samples)
            );
            run.hold(IDLE, 2.0);
            run.assert_stands_at(0.0);
        }
    }
}

#[test]
fn beside_a_wall_a_press_just_before_landing_is_a_plain_jump() {
    for mut run in runs_from(v(0, 1, -0.3), |yard| barrier(9.0, 1.0)(yard.floor())) {
        run.until(IDLE, |sample| sample.feet.y < 0.3);
        assert!(story(&run.hold(JUMP, 0.3)).ends_with("fall jump"));
    }
}

#[test]
fn a_wall_run_ends_in_a_run_a_slide_or_a_hang_with_what_it_meets() {
    let along = sprint(AHEAD);
    for (top, intent, next) in [(0.4, along, "walk"), (0.4, crouching(along), "slide"), (3.0, along, "hang")]
    {
        for mut run in
            runs_from(v(0, 0, -14), |yard| side_wall(gap(yard)).block(v(-9, -1, -3), v(9, top, 30)))
        {
            run.approach(along, 8.5);
            let mut samples = run.jump(along, 0.0, 0.3);
            while samples
                .last()
                .is_some_and(|last| last.name == "wall_run" && (last.feet.z < -2.8 || next != "slide"))
            {
                samples.push(run.tick(along));
            }
            samples.extend(run.hold(intent, 0.5));
            let told = story(&samples).replace(" fall", "");
            assert!(told.starts_with(&format!("jump wall_run {next}")), "{next}: {}", story(&samples));
        }
    }
}
