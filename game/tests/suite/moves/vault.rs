//! The vault.

use super::*;

#[test]
fn any_low_thin_obstacle_is_vaulted_at_any_run_and_slant_and_the_speed_is_kept() {
    for (height, depth) in [(0.4, 0.05), (0.7, 0.6), (1.0, 0.3), (1.3, 0.02), (1.3, 0.6)] {
        for (is_sprint, degrees, gap) in
            [(true, 0.0, 1.2), (true, 45.0, 0.8), (false, -30.0, 1.0), (true, 0.0, 0.0)]
        {
            for mut run in runs(barrier(height, depth)) {
                let intent = Intent { sprint: is_sprint, ..walk(towards(degrees)) };
                let case = format!("{height} x {depth} at {degrees} degrees from {gap}");
                run.approach(intent, gap);
                assert_eq!(run.tick(jumping(intent)).name, "vault", "{case}: {}", run.notes());
                let after = run.finish_move(intent);
                let speed = if is_sprint { SPRINT_SPEED } else { 3.5 };
                assert!(after.feet.z > depth + RADIUS && after.speed >= 0.9 * speed, "{case}: {after:?}");
                assert_near(after.yaw, degrees, 0.5);
                run.hold(intent, 0.3);
                run.assert_stands_at(0.0);
            }
        }
    }
}

#[test]
fn a_vault_from_a_metre_never_slows_below_nine_tenths() {
    for mut run in runs(barrier(1.0, 0.4)) {
        run.approach(sprint(AHEAD), 1.15);
        let samples = run.jump(sprint(AHEAD), 0.0, 1.0);
        assert_eq!(story(&samples), "vault walk");
        assert_eq!(samples.iter().find(|sample| sample.speed < 0.9 * SPRINT_SPEED), None);
    }
}

#[test]
fn without_the_stick_a_vault_keeps_exactly_its_share() {
    let mut run = runs(barrier(1.0, 0.4)).nth(4).unwrap();
    run.approach(sprint(AHEAD), 1.0);
    run.tick(jumping(sprint(AHEAD)));
    assert_near(run.until(IDLE, |sample| sample.grounded).speed, 0.9 * SPRINT_SPEED, 1e-6);
}

#[test]
fn past_each_limit_it_is_refused_with_the_figures() {
    let cases = [
        ((1.35, 0.3), 0.0, 1.0, "mantle", "vault: 1.35 m, limit 1.30 (too high)"),
        ((1.0, 0.65), 0.0, 1.0, "mantle", "vault: 0.65 m, limit 0.60 (too deep)"),
        ((1.0, 0.3), 50.0, 0.5, "mantle", "vault: 50.00 degrees, limit 45.00 (too slanted)"),
        ((1.0, 0.3), 0.0, 1.6, "jump", "limit 1.20 (too far)"),
        ((1.0, 0.3), 0.0, 5.0, "jump", "vault: nothing in reach"),
    ];
    for ((height, depth), degrees, gap, instead, note) in cases {
        for mut run in runs(barrier(height, depth)) {
            run.approach(sprint(towards(degrees)), gap);
            assert_eq!(run.tick(jumping(sprint(towards(degrees)))).name, instead, "{note}");
            assert!(run.notes().contains(note), "{}", run.notes());
        }
    }
}

#[test]
fn from_a_standstill_a_rail_is_climbed_and_not_vaulted() {
    for mut run in runs_from(v(0, 0, -0.8), |yard| barrier(1.0, 0.3)(yard.floor())) {
        assert_eq!(run.tick(jumping(walk(AHEAD))).name, "mantle");
        run.hold(IDLE, 1.5);
        run.assert_stands_at(1.0);
    }
}

#[test]
fn a_jump_that_comes_too_early_still_gets_over_at_speed() {
    for gap in [1.5, 2.0, 3.0, 4.0] {
        for mut run in runs(barrier(1.25, 0.3)) {
            run.approach(sprint(AHEAD), gap);
            let samples = run.jump(sprint(AHEAD), 0.5, 1.4);
            assert!(run.feet().z > 4.0 && !story(&samples).contains("mantle"), "{gap}: {}", story(&samples));
        }
    }
}

#[test]
fn a_railing_a_round_bar_a_bare_sheet_and_a_window_are_all_vaulted() {
    let railing =
        |yard: Yard| yard.block(v(-5, 0.45, 0), v(5, 0.5, 0.05)).block(v(-5, 0.95, 0), v(5, 1, 0.05));
    let bar = |mut yard: Yard| {
        let ends = [v(-5, 0, 0), v(5, 0, 0)];
        let shape =
            Shape::Convex(fyrox_parkour::internals::geometry::Primitive::Capsule { ends, radius: 0.06 });
        yard.add_kind(BodyKind::Solid, shape, v(0, 1, 0.06));
        yard
    };
    let sheet = |yard: Yard| {
        yard.mesh([[v(-5, 0, 0), v(5, 1, 0), v(-5, 1, 0)], [v(-5, 0, 0), v(5, 0, 0), v(5, 1, 0)]])
    };
    let window = |yard: Yard| barrier(0.9, 0.3)(yard).block(v(-5, 1.9, 0), v(5, 5, 0.3));
    for build in [railing, bar, sheet, window] as [fn(Yard) -> Yard; 4] {
        for mut run in runs(build) {
            run.approach(sprint(AHEAD), 1.0);
            assert_eq!(story(&run.jump(sprint(AHEAD), 0.0, 1.0)), "vault walk", "{}", run.notes());
            assert!(run.feet().z > 4.0);
        }
    }
}

#[test]
fn a_rail_with_a_wall_close_behind_is_not_vaulted() {
    for mut run in runs(|yard| barrier(1.0, 0.3)(yard).block(v(-5, 0, 0.7), v(5, 9, 2))) {
        run.approach(sprint(AHEAD), 1.0);
        assert_eq!(run.tick(jumping(sprint(AHEAD))).name, "mantle");
        assert!(run.notes().contains("vault: something is in the way"), "{}", run.notes());
    }
}

#[test]
fn stairs_ramps_and_kerbs_leave_jump_a_plain_jump() {
    let builds: [fn(Yard) -> Yard; 4] = [
        |yard| yard.stairs(0.0, 12, 0.2, 0.3),
        |yard| yard.stairs(0.0, 12, 0.34, 0.4),
        |yard| yard.ramp(DVec3::ZERO, 40.0, 20.0),
        |yard| barrier(0.35, 0.3)(yard),
    ];
    for (build, gap) in builds.into_iter().flat_map(|build| [(build, 0.8), (build, -1.0)]) {
        for mut run in runs(build) {
            run.approach(sprint(AHEAD), gap);
            let story = story(&run.jump(sprint(AHEAD), 0.5, 1.0));
            assert!(story.split(' ').all(|name| ["jump", "fall", "walk"].contains(&name)), "{gap}: {story}");
        }
    }
}

#[test]
fn distances_scale_with_the_character() {
    for size in [0.5, 2.0] {
        for (height, expected) in [(1.3, "vault"), (1.4, "mantle"), (2.0, "mantle"), (2.1, "jump")] {
            let mut settings = Settings::default();
            let capsule = &mut settings.capsule;
            (capsule.height, capsule.radius, capsule.step_height) = (1.8 * size, RADIUS * size, 0.35 * size);
            let mut run = barrier(height * size, 0.6 * size)(Yard::flat()).start(settings, v(0, 0, -8), 60);
            run.until(sprint(AHEAD), |sample| sample.feet.z > -(RADIUS + 1.15) * size);
            assert_eq!(run.tick(jumping(sprint(AHEAD))).name, expected, "{size}, {height}: {}", run.notes());
        }
    }
}
