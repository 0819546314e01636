//! Faults that users have reported against other character controllers, as scenes for ours.

use crate::yard::*;
use fyrox_parkour::{
    internals::{
        geometry::{Frustum, Primitive},
        mover::Mover,
    },
    math::{DQuat, DVec3},
    settings::Settings,
    sim::{Event, Intent, Stage},
    world::{BodyKind, Shape},
};

#[test]
fn a_wall_of_flush_boxes_is_as_smooth_as_one() {
    for (pieces, whole) in yards().zip(yards()) {
        let pieces = (0..20).fold(pieces.floor(), |yard, z| yard.block(v(0.28, 0, z - 1), v(0.78, 3, z)));
        let whole = whole.floor().block(v(0.28, 0, -1), v(0.78, 3, 19));
        let [pieces, whole] =
            [pieces, whole].map(|yard| yard.classic(DVec3::ZERO).hold(sprint(towards(20.0)), 3.0));
        for (piece, whole) in pieces.iter().zip(&whole) {
            assert_at(piece.feet, whole.feet, MILLIMETRE);
        }
        assert_near(pieces[179].speed, 5.335 * 20f64.to_radians().cos(), 1e-6);
    }
}

#[test]
fn joints_in_a_floor_neither_push_nor_lift() {
    for yard in yards() {
        let tiles = (-2..2).flat_map(|x| (-2..12).map(move |z| (x, z)));
        let mut run = tiles
            .fold(yard, |yard, (x, z)| yard.block(v(x, -0.2, z), v(x + 1, 0, z + 1)))
            .classic(DVec3::ZERO);
        for feet in [v(0, 0, 0.5), DVec3::ZERO] {
            run.character.teleport(&run.yard.world, &run.rules, run.yard.origin + feet, 0.0);
            assert_grounded(&run.hold(IDLE, 5.0));
            assert_at(run.feet(), feet, 1e-6);
        }
        for sample in run.hold(walk(DVec3::Z), 4.0) {
            assert_at(sample.feet.with_z(0.0), DVec3::ZERO, 1e-6);
            assert!(
                sample.grounded && (sample.time < 10.5 || (sample.speed - 2.0).abs() < 1e-6),
                "{sample:?}"
            );
        }
    }
}

#[test]
fn flat_ground_has_no_hops_at_a_low_tick_rate() {
    for yard in yards() {
        let mut settings = Settings::classic();
        (settings.movement.sprint_speed, settings.gravity.acceleration) = (9.0, 30.0);
        let mut run = yard.block(v(-15, -1, -15), v(15, 0, 15)).start(settings, v(0, 0, -10), 30);
        run.hold(sprint(DVec3::Z), 2.3);
        for way in [-1.0, 1.0].repeat(14) {
            for sample in run.hold(sprint(DVec3::Z * way), 2.2) {
                assert!(sample.grounded && sample.feet.y.abs() < 1e-6 && sample.speed > 8.999, "{sample:?}");
            }
        }
    }
}

#[test]
fn rubbing_a_wall_costs_only_the_speed_that_goes_into_it() {
    for settings in [Settings::classic(), Settings::default()] {
        for degrees in [15.0, 45.0, 75.0f64] {
            for yard in yards() {
                let mut run =
                    yard.floor().block(v(0.5, 0, -10), v(1.5, 3, 50)).start(settings, DVec3::ZERO, 60);
                for sample in &run.hold(walk(towards(degrees)), 10.0)[60..] {
                    assert_near(
                        sample.speed,
                        settings.movement.walk_speed * degrees.to_radians().cos(),
                        1e-6,
                    );
                    assert_near(sample.feet.x, 0.22, MILLIMETRE);
                }
            }
        }
    }
}

#[test]
fn cliffs_cannot_be_walked_or_jumped_up() {
    for degrees in [44.0, 46.0, 60.0, 80.0f64] {
        for (yard, jumping) in yards().map(|yard| (yard, false)).chain(yards().map(|yard| (yard, true))) {
            let top = 2.0 + 4.0 / degrees.to_radians().tan();
            let yard = yard
                .floor()
                .ramp(v(0, 0, 2), degrees, 4.0 / degrees.to_radians().sin())
                .block(v(-20, 0, top), v(20, 4, 60));
            let mut run = yard.classic(DVec3::ZERO);
            let tap = |tick: u32| Intent { jump: jumping && tick.is_multiple_of(12), ..sprint(DVec3::Z) };
            let highest = apex(&(0..300).map(|tick| run.tick(tap(tick))).collect::<Vec<_>>());
            let as_expected = if degrees < 45.0 {
                run.feet().y >= 3.999
            } else {
                highest < if jumping { 1.5 } else { 0.27 }
            };
            assert!(as_expected, "{highest} m up {degrees} degrees, jumping: {jumping}");
        }
    }
}

#[test]
fn standing_on_a_slope_does_not_creep() {
    for degrees in [10.0, 30.0, 44.0f64] {
        for yard in yards() {
            let mut run =
                yard.ramp(DVec3::ZERO, degrees, 9.0).classic(v(0, 3.0 * degrees.to_radians().tan() + 0.5, 3));
            assert_near(run.hold(IDLE, 0.5)[29].feet.z, 3.0, MILLIMETRE);
            let settled = run.feet();
            assert_grounded(&run.hold(IDLE, 30.0));
            assert_at(run.feet(), settled, 1e-6);
        }
    }
}

#[test]
fn a_sprint_down_a_ramp_does_not_judder() {
    for yard in yards() {
        let (height, run_length) = 35f64.to_radians().sin_cos();
        let top = v(0, 12.0 * height, 12.0 * run_length);
        let yard = yard.floor().ramp(DVec3::ZERO, 35.0, 12.0).block(top - v(20, 1, 0), top + v(20, 0, 9));
        let samples = yard.classic(top + v(0, 0, 3)).hold(sprint(DVec3::NEG_Z), 4.0);
        assert_grounded(&samples);
        assert!(
            samples
                .windows(2)
                .all(|pair| pair[1].feet.y - pair[0].feet.y < 0.002 && pair[1].events.is_empty())
        );
        assert_near(samples[239].feet.y, 0.0, MILLIMETRE);
    }
}

#[test]
fn a_round_pillar_is_slid_round_and_stood_on() {
    let pillar =
        Frustum { centre: DVec3::ZERO, up: DVec3::Y, half_height: 1.0, bottom_radius: 2.0, top_radius: 2.0 };
    let mut yard = Yard::flat();
    yard.add_kind(BodyKind::Solid, Shape::Convex(Primitive::Frustum(pillar)), v(0.5, 0, 3));
    let mut run = yard.classic(DVec3::ZERO);
    let samples = run.hold(sprint(DVec3::Z), 2.0);
    assert!(samples[30..].windows(2).all(|pair| pair[1].speed >= pair[0].speed - 0.01), "the speed wavered");
    assert_near(run.feet().x, 0.5 - 2.28, 0.01);
    run.character.teleport(&run.yard.world, &run.rules, v(1, 2, 3), 0.0);
    assert_at(run.until(IDLE, |sample| sample.grounded).feet, v(1, 1, 3), MILLIMETRE);
}

#[test]
fn corners_do_not_shake_and_let_go() {
    for degrees in [5.0, 30.0, 90.0, 120.0, 150.0f64] {
        for yard in yards() {
            let wall = |yard: Yard, side: f64| {
                let rotation = DQuat::from_rotation_y(-side * (degrees * 0.5).to_radians());
                yard.turned(v(0, 0, 9) + rotation * v(side * 0.5, 1.5, -9), rotation, v(1, 3, 20))
            };
            let mut run = wall(wall(yard.floor(), 1.0), -1.0).classic(v(0.01, 0, 0));
            let rest = v(0, 0, 9.0 - 0.28 / (degrees * 0.5).to_radians().sin());
            run.hold(sprint(DVec3::Z), 3.0);
            let last_second = run.hold(sprint(DVec3::Z), 1.0);
            assert!(spread(last_second.iter().map(|sample| sample.feet.length())) < 1e-6);
            assert_near(run.feet().z, rest.z, MILLIMETRE);
            assert_near(run.tick(sprint(DVec3::NEG_Z)).speed, 5.335, 1e-6);
        }
    }
}

#[test]
fn a_sloping_ceiling_stops_without_jitter() {
    for degrees in [3.0, 20.0, 60.0f64] {
        for yard in yards() {
            let rotation = DQuat::from_rotation_x(degrees.to_radians());
            let mut run = yard
                .floor()
                .turned(v(0, 2, 2) + rotation * v(0, 0.5, 0), rotation, v(40, 1, 30))
                .classic(DVec3::ZERO);
            run.hold(sprint(DVec3::Z), 2.0);
            let rest = run.feet();
            for sample in run.hold(sprint(DVec3::Z), 1.0) {
                assert_at(sample.feet, rest.with_y(0.0), 1e-6);
            }
            assert_near(run.hold(sprint(towards(45.0)), 0.5)[29].speed, 5.335 * 0.5f64.sqrt(), 1e-4);
        }
    }
}

#[test]
fn a_head_bump_ends_the_rise_at_once() {
    for yard in yards() {
        let mut run = yard.floor().block(v(-9, 2.2, -9), v(9, 3, 9)).classic(DVec3::ZERO);
        let bump = run.until(JUMP, |sample| sample.feet.y > 0.399);
        assert!(bump.vertical_speed <= 0.0);
        assert_near(run.until(JUMP, |sample| sample.grounded).time, 0.3, 0.02);
    }
}

#[test]
fn air_time_is_the_same_at_any_tick_rate() {
    for hz in [30, 60, 144, 240] {
        let landing =
            Yard::flat().start(Settings::classic(), DVec3::ZERO, hz).until(JUMP, |sample| sample.grounded);
        assert_near(landing.time, 0.8, f64::from(hz).recip());
    }
}

#[test]
fn no_direction_or_speed_goes_through_a_thin_slab() {
    let profile = *Settings::classic().rules().profile();
    for yard in yards() {
        let yard = yard.block(v(-10, -0.05, -10), v(10, 0, 10));
        let stage = Stage { world: &yard.world, profile: &profile };
        let directions = (-5..=5)
            .flat_map(|x| (1..=5).flat_map(move |down| (-5..=5).map(move |z| v(x, -down, z).normalize())));
        for velocity in directions.flat_map(|direction| [1.0, 10.0, 53.0].map(|speed| direction * speed)) {
            let mut mover = Mover::new(yard.origin + v(0, 1.5, 0));
            while mover.ground().is_none() {
                mover.follow_world(stage);
                mover.fly(stage, velocity / 60.0, velocity);
                assert!(mover.position().y - yard.origin.y >= -MILLIMETRE, "went through at {velocity}");
            }
        }
    }
}

#[test]
fn far_from_the_origin_is_no_different() {
    let trace = |origin: DVec3| {
        let yard = Yard::at(origin)
            .floor()
            .ramp(v(0, 0, 1), 30.0, 2.0)
            .block(v(-9, 0, 2.73), v(9, 1, 5))
            .stairs(5.0, 15, 0.2, 0.3);
        let mut run = yard.stairs(4.0, 1, 1.0, 1.0).classic(DVec3::ZERO);
        let samples = run.hold(walk(towards(10.0)), 7.0);
        assert!(
            samples[30..].iter().all(|sample| sample.grounded && sample.speed > 1.9),
            "stalled at {origin}"
        );
        run.feet()
    };
    assert_near(trace(DVec3::ZERO).y, 3.0, MILLIMETRE);
    for origin in [v(0, 5000, 0), v(5000, 0, 5000), v(0, 0, 500_000), v(1e6, 1e6, -1e6)] {
        assert_at(trace(origin), trace(DVec3::ZERO), MILLIMETRE);
    }
}

#[test]
fn a_sensor_never_blocks_and_reports_entering_and_leaving() {
    let course = || Yard::flat().stairs(3.0, 3, 0.2, 0.3);
    let mut yard = course();
    let ball = Shape::Convex(Primitive::Capsule { ends: [DVec3::ZERO; 2], radius: 2.0 });
    let sensor = yard.add_kind(BodyKind::Sensor, ball, v(0, 0.28, 3));
    let [with, without] = [yard, course()].map(|yard| yard.classic(DVec3::ZERO).hold(sprint(DVec3::Z), 2.0));
    assert!(with.iter().zip(&without).all(|(with, without)| with.feet == without.feet));
    let eventful: Vec<_> = with.iter().filter(|sample| !sample.events.is_empty()).collect();
    assert_eq!(
        eventful.iter().flat_map(|sample| sample.events.clone()).collect::<Vec<_>>(),
        [Event::MoveStarted("walk"), Event::Entered(sensor), Event::Left(sensor)]
    );
    assert_near(eventful[1].feet.z, 0.72, 0.09);
}

#[test]
fn a_thin_sensor_is_not_missed_at_speed() {
    let mut settings = Settings::classic();
    (settings.movement.sprint_speed, settings.movement.speed_change_rate) = (90.0, 1000.0);
    let mut yard = Yard::flat();
    let sensor = yard.add_kind(BodyKind::Sensor, Shape::cuboid(v(4, 4, 0.01)), v(0, 0, 5.25));
    let events: Vec<_> = yard
        .start(settings, DVec3::ZERO, 60)
        .hold(sprint(DVec3::Z), 0.2)
        .into_iter()
        .flat_map(|sample| sample.events)
        .collect();
    assert_eq!(events, [Event::MoveStarted("walk"), Event::Entered(sensor), Event::Left(sensor)]);
}

#[test]
fn a_closed_mesh_sensor_holds_the_character_until_it_is_out_again() {
    let mut yard = Yard::flat();
    let sensor = yard.add_kind(BodyKind::Sensor, mesh_of(box_triangles(DVec3::splat(6.0))), v(0, 1, 4));
    let events: Vec<_> = yard
        .classic(DVec3::ZERO)
        .hold(sprint(DVec3::Z), 2.0)
        .into_iter()
        .flat_map(|sample| sample.events)
        .collect();
    assert_eq!(events, [Event::MoveStarted("walk"), Event::Entered(sensor), Event::Left(sensor)]);
}
