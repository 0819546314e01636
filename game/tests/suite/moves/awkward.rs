//! Ordinary level geometry and ordinary fumbles that a move must not trip over.

use super::*;

#[test]
fn the_end_of_a_wall_a_post_or_a_door_jamb_never_throws_a_jump_sideways() {
    for (x, z) in [0.35, 0.5, 0.6].into_iter().flat_map(|x| [0.3, 0.65, 1.0, 1.4].map(|z| (x, z))) {
        for length in [0.16, 12.0] {
            for mut run in runs(|yard| yard.block(v(x, 0, z), v(x + 0.16, 9, z + length))) {
                run.approach(sprint(AHEAD), 0.0);
                let samples = run.jump(sprint(AHEAD), 0.5, 1.2);
                assert_eq!(
                    story(&samples).contains("wall_run"),
                    length > 1.0,
                    "{x}, {z}: {}",
                    story(&samples)
                );
                assert!(run.feet().x.abs() < 0.21 && run.feet().z > 7.0, "{x}, {z}: {}", run.feet());
            }
        }
    }
}

#[test]
fn a_wall_that_leans_back_is_climbed_like_an_upright_one() {
    for (height, degrees) in
        [1.0, 1.9, 2.6, 3.5].into_iter().flat_map(|height| [3.0f64, 8.0, 15.0].map(|lean| (height, lean)))
    {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let top = height * sin / cos;
        let face = [
            [v(-9, 0, 0), v(9, 0, 0), v(9, height, top)],
            [v(-9, 0, 0), v(9, height, top), v(-9, height, top)],
        ];
        for gap in [0.0, 1.0] {
            for mut run in runs(|yard| yard.mesh(face).block(v(-9, 0, top), v(9, height, 40))) {
                run.approach(sprint(AHEAD), gap + 0.01);
                let story = story(&run.jump(sprint(AHEAD), 0.5, 3.0));
                assert!(
                    (run.feet().y - height).abs() < 0.01,
                    "{height} m at {degrees}: {story}; {}",
                    run.notes()
                );
            }
        }
    }
}

#[test]
fn a_ledge_that_slopes_sideways_is_climbed() {
    for (height, degrees) in [(1.5, 25.0f64), (1.5, 40.0), (3.0, 25.0), (3.0, 40.0)] {
        let turn = DQuat::from_rotation_z(degrees.to_radians());
        for mut run in runs(|yard| yard.turned(v(0, height, 20) - turn * v(0, 4, 0), turn, v(9, 8, 40))) {
            run.approach(walk(AHEAD), 0.5);
            run.jump(walk(AHEAD), 0.5, 2.5);
            assert!(
                run.character.is_grounded() && run.feet().z > 1.0,
                "{height} m at {degrees}: {}",
                run.notes()
            );
        }
    }
}

#[test]
fn a_cornice_does_not_defeat_a_wall_climb() {
    for (height, overhang) in [(3.0, 0.25), (4.0, 0.25), (3.5, 0.35)] {
        for mut run in
            runs(|yard| barrier(height, 40.0)(yard).block(v(-9, height - 0.15, -overhang), v(9, height, 1)))
        {
            run.approach(sprint(AHEAD), 1.0);
            run.jump(sprint(AHEAD), 0.5, 3.0);
            run.assert_stands_at(height);
        }
    }
}

#[test]
fn mashing_jump_gets_up_a_wall_too() {
    for height in [2.5, 3.5, 4.0] {
        for mut run in runs(barrier(height, 40.0)) {
            run.approach(sprint(AHEAD), 1.0);
            let samples: Vec<_> = (0..12).flat_map(|_| run.jump(sprint(AHEAD), 0.1, 0.2)).collect();
            assert!(
                !story(&samples).contains("wall_jump") && run.feet().y >= height - 0.01,
                "{}",
                story(&samples)
            );
        }
    }
}

#[test]
fn a_sprint_takes_a_knee_high_crate_in_its_stride() {
    for mut run in runs(barrier(0.5, 0.8)) {
        run.approach(sprint(AHEAD), 1.0);
        run.jump(sprint(AHEAD), 0.0, 1.0);
        assert!(run.feet().z > 4.8, "{}", run.feet());
    }
}

#[test]
fn a_vault_over_a_parapet_springs_across_the_gap_behind_it() {
    let roofs = |yard: Yard| {
        barrier(0.4, 0.3)(yard).block(v(-9, -9, -9), v(9, 0, 0.3)).block(v(-9, -9, 4.3), v(9, 0, 30))
    };
    for mut run in runs_from(v(0, 0, -8), roofs) {
        run.approach(sprint(AHEAD), 0.6);
        assert_eq!(story(&run.jump(sprint(AHEAD), 0.0, 1.5)), "vault fall walk");
        run.assert_stands_at(0.0);
    }
}

#[test]
fn a_slanted_mantle_onto_a_narrow_wall_does_not_run_off_its_side() {
    let turn = DQuat::from_rotation_y(35f64.to_radians());
    for mut run in runs(|yard| yard.turned(v(0, 0.8, 0) + turn * v(0, 0, 2.5), turn, v(0.6, 1.6, 5))) {
        run.approach(sprint(AHEAD), 1.0);
        run.until(jumping(sprint(AHEAD)), |sample| sample.grounded);
        run.hold(sprint(AHEAD), 0.15);
        run.hold(IDLE, 1.0);
        run.assert_stands_at(1.6);
    }
}

#[test]
fn in_a_corridor_a_hop_is_a_hop_until_the_stick_picks_a_wall_and_crouch_lets_go() {
    let corridor = |yard: Yard| yard.block(v(0.8, 0, -9), v(2, 9, 40)).block(v(-0.8, 0, -9), v(-2, 9, 40));
    for (degrees, expected) in [(0.0, "jump fall"), (15.0, "jump wall_run fall")] {
        for mut run in runs(corridor) {
            run.approach(sprint(AHEAD), 0.0);
            let samples =
                [run.jump(sprint(towards(degrees)), 0.0, 0.3), run.hold(crouching(sprint(AHEAD)), 0.1)]
                    .concat();
            assert_eq!(story(&samples), expected);
        }
    }
}

#[test]
fn a_leap_aside_works_from_the_very_end_of_a_ledge() {
    for mut run in runs(|yard| yard.block(v(-1, 0, 0), v(1, 2.5, 4)).block(v(2.5, 0, 0), v(9, 2.5, 4))) {
        run.catch_ledge();
        run.hold(walk(DVec3::X), 0.8);
        run.tick(jumping(walk(DVec3::X)));
        assert!(story(&run.hold(IDLE, 1.0)) == "hang" && run.feet().x > 2.5, "{}", run.feet());
    }
}

#[test]
fn a_roll_out_of_a_straight_drop_stays_on_a_pillar() {
    for mut run in runs_from(v(0, 5, 0), |yard| yard.floor().block(v(-0.5, 0, -0.5), v(0.5, 2, 0.5))) {
        assert_eq!(story(&run.hold(crouching(IDLE), 2.0)), "fall roll crouch");
        run.assert_stands_at(2.0);
    }
}

#[test]
fn letting_go_of_sprint_to_reach_crouch_still_slides() {
    for mut run in runs(|yard| yard) {
        run.approach(sprint(AHEAD), 0.0);
        run.hold(walk(AHEAD), 0.07);
        assert_eq!(run.tick(crouching(walk(AHEAD))).name, "slide");
    }
}

#[test]
fn a_jump_back_from_a_floating_slab_kicks_off() {
    for mut run in runs(|yard| yard.block(v(-2, 2.3, 0), v(2, 2.5, 4))) {
        run.catch_ledge();
        assert_eq!(story(&run.jump(walk(-AHEAD), 0.0, 0.15)), "hang wall_jump");
    }
}
