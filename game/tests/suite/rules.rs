//! The core rules, exactly, under the classic settings.

use crate::yard::*;
use fyrox_parkour::{
    math::{DQuat, DVec2, DVec3},
    settings::Settings,
    sim::Intent,
};

fn stick(right: f64, forward: f64, camera_yaw: f64) -> Intent {
    Intent::from_stick(DVec2::new(right, forward), camera_yaw.to_radians())
}

#[test]
fn heading_is_the_sticks_angle_from_the_cameras_yaw_at_once() {
    // A camera that looks along +Z has -X on its right.
    for (intent, yaw) in [
        (stick(0.0, 1.0, 0.0), 0.0),
        (stick(1.0, 0.0, 0.0), -90.0),
        (stick(0.0, 1.0, 90.0), 90.0),
        (stick(1.0, 1.0, 30.0), -15.0),
        (stick(0.0, -1.0, 400.0), 220.0),
    ] {
        let first = Yard::flat().classic(DVec3::ZERO).tick(intent);
        assert_at(first.feet.normalize(), towards(yaw), 1e-9);
    }
}

#[test]
fn diagonals_are_no_faster() {
    for intent in [stick(1.0, 1.0, 0.0), walk(v(5, 9, 5))] {
        assert_near(Yard::flat().classic(DVec3::ZERO).hold(intent, 1.0)[59].speed, 2.0, 1e-9);
    }
}

#[test]
fn facing_follows_smooth_damp_angle_without_overshoot() {
    let mut run = Yard::flat().classic(DVec3::ZERO);
    let (omega, dt) = (2.0 / 0.12, 1.0 / 60.0);
    let x: f64 = omega * dt;
    let decay = 1.0 / (1.0 + x + 0.48 * x * x + 0.235 * x.powi(3));
    let (mut offset, mut rate) = (-90.0, 0.0);
    for sample in run.hold(walk(DVec3::X), 2.0) {
        let push = (rate + omega * offset) * dt;
        (offset, rate) = ((offset + push) * decay, (rate - omega * push) * decay);
        assert_near(sample.yaw, 90.0 + offset, 1e-6);
        assert!(sample.yaw <= 90.0);
    }
}

#[test]
fn facing_turns_the_short_way_round_and_rests_without_a_stick() {
    let mut run = Yard::flat().classic(DVec3::ZERO);
    run.hold(walk(towards(170.0)), 2.0);
    let turn = run.hold(walk(towards(-170.0)), 0.1);
    assert!(turn.iter().all(|sample| sample.yaw.abs() >= 170.0), "{turn:?}");
    assert_eq!(run.hold(IDLE, 1.0)[59].yaw, turn[5].yaw);
}

#[test]
fn a_smooth_time_of_zero_turns_at_once() {
    let mut settings = Settings::classic();
    settings.movement.rotation_smooth_time = 0.0;
    assert_near(Yard::flat().start(settings, DVec3::ZERO, 60).tick(walk(DVec3::X)).yaw, 90.0, 0.01);
}

#[test]
fn speed_lerps_rounds_and_snaps() {
    let mut run = Yard::flat().classic(DVec3::ZERO);
    let mut expected: f64 = 0.0;
    for (intent, target) in [
        (sprint(DVec3::Z), 5.335),
        (sprint(DVec3::Z * 0.5), 2.6675),
        (walk(DVec3::Z), 2.0),
        (walk(DVec3::Z * 0.5), 1.0),
        (IDLE, 0.0),
    ] {
        for sample in run.hold(intent, 1.0) {
            let lerped = ((expected + (target - expected) * (10.0 / 60.0)) * 1000.0).round() / 1000.0;
            expected = if (expected - target).abs() <= 0.1 { target } else { lerped };
            assert_near(sample.speed, expected, 1e-9);
        }
        assert_eq!(expected, target);
    }
}

#[test]
fn a_wall_stops_the_travel_but_not_the_commanded_speed() {
    let mut run = Yard::flat().block(v(-9, 0, 1), v(9, 3, 2)).classic(DVec3::ZERO);
    assert_near(run.hold(sprint(DVec3::Z), 1.0)[59].speed, 0.0, 1e-9);
    assert_near(run.tick(sprint(DVec3::X)).speed, 5.335, 1e-9);
}

#[test]
fn a_jump_peaks_at_its_height_at_any_tick_rate() {
    for height in [0.3, 1.2, 2.0, 5.5] {
        for hz in [3, 7, 11, 24, 30, 60, 144, 240, 1000] {
            let mut settings = Settings::classic();
            settings.jump.height = height;
            let mut run = Yard::flat().start(settings, DVec3::ZERO, hz);
            run.tick(JUMP);
            let first = run.feet().y;
            assert_near(apex(&run.hold(IDLE, 2.0)).max(first), height, 0.01);
        }
    }
}

#[test]
fn a_jump_leaves_at_root_two_g_h_under_gravity() {
    let samples = Yard::flat().classic(DVec3::ZERO).hold(JUMP, 0.75);
    for sample in samples {
        assert_near(sample.vertical_speed, 6.0 - 15.0 * sample.time, 1e-9);
        assert!(!sample.grounded);
    }
}

#[test]
fn one_press_is_one_jump_and_only_from_the_ground() {
    let mut run = Yard::flat().classic(DVec3::ZERO);
    assert_eq!(jumps(&run.hold(JUMP, 3.0)), 1);
    run.tick(IDLE);
    assert_eq!(jumps(&run.hold(JUMP, 0.7)), 1);
    run.tick(IDLE);
    assert_eq!(jumps(&run.hold(JUMP, 2.0)), 0, "pressed just before landing");

    let mut run = Yard::at(DVec3::ZERO).block(v(-1, -1, -1), v(1, 0, 1)).classic(DVec3::ZERO);
    run.until(walk(DVec3::Z), |sample| !sample.grounded);
    assert_eq!(jumps(&run.hold(JUMP, 0.5)), 0, "pressed just after the edge");
}

#[test]
fn a_fall_stops_gaining_at_terminal_speed() {
    let samples = Yard::at(DVec3::ZERO).classic(DVec3::ZERO).hold(IDLE, 5.0);
    assert_near(samples[59].feet.y, -7.5, 1e-9);
    assert_eq!(samples[299].vertical_speed, -53.0);
    assert_near(samples[298].feet.y - samples[299].feet.y, 53.0 / 60.0, 1e-9);
}

#[test]
fn stick_speed_moves_nothing_and_starts_a_fall_off_an_edge() {
    for push in [0.2, 1.0] {
        let mut run = Yard::at(DVec3::ZERO).block(v(-1, -1, -1), v(1, 0, 1)).classic(DVec3::ZERO);
        for sample in run.hold(IDLE, 5.0) {
            assert_eq!((sample.feet, sample.vertical_speed), (DVec3::ZERO, -2.0));
        }
        assert_eq!(run.until(walk(DVec3::Z * push), |sample| !sample.grounded).vertical_speed, -2.0);
        assert_near(run.tick(walk(DVec3::Z * push)).vertical_speed, -2.25, 1e-9);
    }
}

#[test]
fn the_ground_sphere_reaches_its_radius_plus_its_offset() {
    let keeps_ground = |drop: f64, offset: f64| {
        let mut settings = Settings::classic();
        settings.ground.offset = offset;
        let mut yard = Yard::flat();
        let deck = yard.add(v(0, drop - 0.05, 0), DQuat::IDENTITY, v(2, 0.1, 2));
        let mut run = yard.start(settings, v(0, drop, 0), 60);
        run.tick_with(IDLE, |yard, _| yard.world.remove(deck)).grounded
    };
    assert!(keeps_ground(0.29, 0.1) && !keeps_ground(0.31, 0.1));
    assert!(keeps_ground(0.49, 0.3) && !keeps_ground(0.51, 0.3));
}

#[test]
fn a_wall_is_never_ground_and_a_fall_is_not_braked() {
    let mut run = Yard::flat().block(v(-9, 0, 0.28), v(9, 20, 1)).classic(v(0, 7, 0));
    for sample in run.hold(walk(DVec3::Z), 2.0) {
        let free_fall = 7.0 - 7.5 * sample.time * sample.time;
        assert_near(sample.feet.y, free_fall.max(0.0), MILLIMETRE);
        assert_eq!(sample.grounded, free_fall <= MILLIMETRE, "{sample:?}");
    }
}

#[test]
fn a_rising_character_is_not_grounded_even_on_a_slope() {
    let mut run = Yard::flat().ramp(v(0, 0, 1), 44.0, 30.0).classic(DVec3::ZERO);
    run.hold(sprint(DVec3::Z), 1.0);
    let samples = run.hold(Intent { jump: true, ..sprint(DVec3::Z) }, 0.39);
    assert!(samples.iter().all(|sample| sample.vertical_speed > 0.0 && !sample.grounded));
}

#[test]
fn steep_faces_that_together_stop_a_fall_are_ground() {
    for degrees in [50.0f64, 65.0, 85.0] {
        for yard in yards() {
            let side = |yard: Yard, sign: f64| {
                let rotation = DQuat::from_rotation_z(sign * degrees.to_radians());
                yard.turned(rotation * v(0, -0.5, 0), rotation, v(20, 1, 40))
            };
            let mut run = side(side(yard, 1.0), -1.0).classic(v(0.05, 5, 0));
            let rest = run.until(IDLE, |sample| sample.grounded);
            assert_near(rest.feet.y, 0.28 / degrees.to_radians().cos() - 0.28, 0.02);
            assert_grounded(&run.hold(walk(DVec3::Z), 1.0));
            assert!(run.feet().z > 1.7);
            assert_eq!(jumps(&run.hold(JUMP, 0.1)), 1);
        }
    }
}

#[test]
fn rounding_never_keeps_the_speed_from_its_target() {
    let mut settings = Settings::classic();
    settings.movement.speed_change_rate = 1.0;
    let mut run = Yard::flat().start(settings, DVec3::ZERO, 300);
    assert_near(run.hold(walk(DVec3::Z), 4.0)[1199].speed, 2.0, 1e-9);
    assert_eq!(run.hold(IDLE, 4.0)[1199].speed, 0.0);
}
