//! Stairs, kerbs and doorways.

use crate::yard::*;
use fyrox_parkour::{
    internals::geometry::Primitive,
    math::{DQuat, DVec3},
    settings::Settings,
    sim::Intent,
    world::{BodyKind, Shape},
};

#[test]
fn stairs_take_the_same_time_at_any_tick_rate_up_and_down() {
    for push in [0.25, 1.0] {
        let times = [30, 60, 144, 300].into_iter().flat_map(|hz| yards().map(move |yard| (yard, hz))).map(
            |(yard, hz)| {
                let mut run =
                    yard.floor().stairs(0.5, 10, 0.2, 0.3).start(Settings::classic(), DVec3::ZERO, hz);
                let arrival =
                    run.until(walk(DVec3::Z * push), |sample| !sample.grounded || sample.feet.z > 3.3);
                assert_near(arrival.feet.y, 2.0, MILLIMETRE);
                assert_near(
                    run.until(walk(DVec3::NEG_Z * push), |sample| !sample.grounded || sample.feet.z < 0.0)
                        .feet
                        .y,
                    0.0,
                    MILLIMETRE,
                );
                arrival.time
            },
        );
        assert!(spread(times) < 0.03 * 3.3 / (2.0 * push));
    }
}

#[test]
fn kerbs_are_climbed_up_to_the_step_height_from_any_side() {
    for (step, kerb, climbs) in [
        (0.25, 0.1, true),
        (0.25, 0.24, true),
        (0.25, 0.3, false),
        (0.35, 0.1, true),
        (0.35, 0.24, true),
        (0.35, 0.3, true),
        (0.35, 0.35, true),
        (0.35, 0.36, false),
    ] {
        for degrees in [0.0, 45.0, 80.0] {
            for yard in yards() {
                let mut settings = Settings::classic();
                settings.capsule.step_height = step;
                let mut run = yard.floor().stairs(0.5, 1, kerb, 1.0).start(settings, DVec3::ZERO, 60);
                let samples = run.hold(walk(towards(degrees)), 3.0);
                assert_grounded(&samples);
                assert_near(run.feet().y, if climbs { kerb } else { 0.0 }, MILLIMETRE);
                assert!(
                    !climbs || samples[30..].iter().all(|sample| sample.speed > 1.95),
                    "a {kerb} m kerb cost speed"
                );
            }
        }
    }
}

#[test]
fn a_low_doorway_with_a_sill_is_walked_through() {
    for yard in yards() {
        let yard = yard.floor().block(v(-2, 0, 1), v(2, 0.15, 1.2)).block(v(-2, 1.97, 1), v(2, 3, 1.2));
        let mut run = yard.start(Settings::default(), DVec3::ZERO, 60);
        assert_grounded(&run.hold(walk(DVec3::Z), 1.0));
        assert!(run.feet().z > 3.0, "{}", run.feet());
    }
}

#[test]
fn a_thin_rail_and_a_pipe_are_stepped_over_but_a_skirting_is_not_climbed() {
    for yard in yards() {
        let mut yard = yard
            .floor()
            .mesh([[v(-5, 0, 1), v(5, 0, 1), v(5, 0.2, 1)], [v(-5, 0, 1), v(5, 0.2, 1), v(-5, 0.2, 1)]]);
        yard.add_kind(
            BodyKind::Solid,
            Shape::Convex(Primitive::Capsule { ends: [v(-5, 0, 0), v(5, 0, 0)], radius: 0.1 }),
            v(0, 0.1, 2.5),
        );
        let mut run =
            yard.block(v(-5, 0, 4), v(5, 0.2, 4.1)).block(v(-5, 0, 4.04), v(5, 3, 5)).classic(DVec3::ZERO);
        assert_grounded(&run.hold(walk(DVec3::Z), 3.0));
        assert_at(run.feet(), v(0, 0, 4.04 - 0.28 - 0.028), 0.002);
    }
}

#[test]
fn stairs_beside_a_wall_that_leans_in_do_not_snag() {
    for yard in yards() {
        let wall = DQuat::from_rotation_y(-20f64.to_radians());
        let yard = yard.floor().stairs(1.0, 10, 0.2, 0.3).turned(wall * v(0.8, 3, 0), wall, v(1, 6, 30));
        let mut run = yard.classic(DVec3::ZERO);
        assert_grounded(&run.hold(walk(DVec3::Z), 3.0));
        assert_near(run.feet().y, 2.0, MILLIMETRE);
    }
}

#[test]
fn a_flight_up_to_the_slope_limit_is_taken_up_and_down_without_leaving_the_ground_or_slowing() {
    let mut wide = Settings::default();
    wide.capsule.radius = 0.35;
    for settings in [Settings::classic(), Settings::default(), wide] {
        for (rise, tread) in
            [(0.17, 0.28), (0.18, 0.25), (0.2, 0.25), (0.2, 0.2), (0.24, 0.25), (0.1, 0.5), (0.16, 0.16)]
        {
            for (start, yard) in
                (0..3).flat_map(|phase| yards().map(move |yard| (0.037 * f64::from(phase), yard)))
            {
                let mut run = yard.floor().stairs(2.0, 12, rise, tread).start(settings, v(0, 0, start), 60);
                for (pace, speed) in [
                    (walk as fn(_) -> _, settings.movement.walk_speed),
                    (sprint, settings.movement.sprint_speed),
                ] {
                    let stumbles = |sample: &Sample| {
                        !sample.grounded
                            || (sample.speed < 0.95 * speed
                                && (1.7..2.0 + 12.0 * tread).contains(&sample.feet.z))
                    };
                    let top = run.until(pace(DVec3::Z), |sample| stumbles(sample) || sample.feet.z > 11.0);
                    assert!(top.feet.z > 11.0, "up {rise} x {tread}: {top:?}");
                    let foot =
                        run.until(pace(DVec3::NEG_Z), |sample| stumbles(sample) || sample.feet.z < -2.0);
                    assert!(foot.feet.z < -2.0, "down {rise} x {tread}: {foot:?}");
                }
            }
        }
    }
}

#[test]
fn a_slanted_kerb_is_a_step_like_an_upright_one() {
    for (height, climbs) in [(0.2, true), (0.3, true), (0.34, true), (0.37, false)] {
        for degrees in [46.0, 55.0, 70.0, 85.0f64] {
            for yard in yards() {
                let (sin, cos) = degrees.to_radians().sin_cos();
                let yard = yard.floor().ramp(v(0, 0, 1), degrees, height / sin).stairs(
                    1.0 + height * cos / sin,
                    1,
                    height,
                    1.0,
                );
                let mut run = yard.start(Settings::default(), DVec3::ZERO, 60);
                assert_grounded(&run.hold(walk(DVec3::Z), 1.0));
                assert_eq!(run.feet().z > 3.0, climbs, "{height} m at {degrees} degrees");
            }
        }
    }
}

#[test]
fn a_step_is_measured_at_its_riser_whatever_slopes_to_or_from_it() {
    for (before, kerb, after) in [
        (20.0f64, 0.2, 0.0),
        (10.0, 0.24, 0.0),
        (40.0, 0.24, 0.0),
        (0.0, 0.24, 20.0),
        (0.0, 0.24, 40.0),
        (20.0, 0.27, 0.0),
        (0.0, 0.27, 20.0),
    ] {
        for yard in yards() {
            let foot = v(0, 2.0 * before.to_radians().tan(), 3);
            let yard = yard.floor().ramp(v(0, 0, 1), before, 2.0 / before.to_radians().cos());
            let lip = foot + DVec3::Y * kerb;
            let mut run =
                yard.block(v(-9, 0, 3), lip + v(9, 0, 1)).ramp(lip, after, 20.0).classic(DVec3::ZERO);
            assert_grounded(&run.hold(walk(DVec3::Z), 3.0));
            assert_eq!(run.feet().z > 5.0, kerb < 0.25, "{before}, {kerb}, {after}: {}", run.feet());
        }
    }
}

#[test]
fn a_doorway_just_as_high_as_the_capsule_is_walked_through() {
    for (start, yard) in (0..8).flat_map(|phase| yards().map(move |yard| (0.005 * f64::from(phase), yard))) {
        let mut run = yard.floor().block(v(-2, 1.8, 1), v(2, 3, 2)).classic(v(0, 0, start));
        assert!(
            run.hold(walk(DVec3::Z), 2.0)[30..].iter().all(|sample| sample.grounded && sample.speed > 1.99),
            "from {start}"
        );
    }
}

#[test]
fn a_leap_up_a_flight_lands_at_speed() {
    for (start, yard) in (0..8).flat_map(|phase| yards().map(move |yard| (0.035 * f64::from(phase), yard))) {
        let mut run = yard.floor().stairs(6.0, 40, 0.17, 0.28).start(Settings::default(), v(0, 0, start), 60);
        run.hold(sprint(DVec3::Z), 0.9);
        let leap = Intent { jump: true, ..sprint(DVec3::Z) };
        run.until(leap, |sample| sample.grounded);
        assert_near(run.hold(leap, 0.05)[2].speed, 6.5, 0.01);
    }
}
