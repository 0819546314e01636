//! Things that move: platforms, pushers, props and other characters.

use crate::yard::*;
use fyrox_parkour::{
    math::{DPose3, DQuat, DVec3},
    settings::Settings,
    sim::{Character, Event},
    world::{Body, BodyKind, Groups, Shape},
};

const LEVEL: DQuat = DQuat::IDENTITY;

/// Goes from 0 to `span` and back at `speed`, reversing at once.
fn to_and_fro(time: f64, speed: f64, span: f64) -> f64 {
    span - (time * speed % (2.0 * span) - span).abs()
}

#[test]
fn a_rider_keeps_its_spot_through_sudden_reversals() {
    for (way, speed, span) in [(DVec3::Y, 2.0, 4.0), (DVec3::X, 4.0, 8.0), (DVec3::Y, 30.0, 15.0)] {
        for mut yard in yards() {
            let deck = yard.add(v(0, -0.1, 0), LEVEL, v(3, 0.2, 3));
            let place = |time| way * to_and_fro(time, speed, span);
            let samples = yard
                .classic(DVec3::ZERO)
                .hold_with(IDLE, 20.0, |yard, time| yard.move_body(deck, place(time) - v(0, 0.1, 0), LEVEL));
            for sample in samples {
                assert_at(sample.feet, place(sample.time), MILLIMETRE);
                assert!(sample.grounded && sample.speed < 1e-6, "{sample:?}");
            }
        }
    }
}

#[test]
fn a_turntable_turns_its_rider_without_a_spiral() {
    for mut yard in yards() {
        let deck = yard.add(v(0, -0.1, 0), LEVEL, v(6, 0.2, 6));
        let turn = |time: f64| DQuat::from_rotation_y((90.0 * time).to_radians());
        for sample in yard
            .classic(v(0, 0, 2))
            .hold_with(IDLE, 60.0, |yard, time| yard.move_body(deck, v(0, -0.1, 0), turn(time)))
        {
            assert_at(sample.feet, turn(sample.time) * v(0, 0, 2), MILLIMETRE);
            assert_at(towards(sample.yaw), turn(sample.time) * DVec3::Z, 1e-6);
        }
    }
}

#[test]
fn a_seesaw_keeps_its_rider_standing() {
    for mut yard in yards() {
        let deck = yard.add(v(0, -0.1, 0), LEVEL, v(3, 0.2, 8));
        let tilt = |time: f64| DQuat::from_rotation_x(0.5 * (2.0 * time).sin());
        let mut run = yard.classic(v(0, 0, 3));
        assert_grounded(&run.hold_with(IDLE, 4.0 * std::f64::consts::PI, |yard, time| {
            yard.move_body(deck, v(0, -0.1, 0), tilt(time))
        }));
        assert_near(run.feet().z, 3.0, 0.02);
    }
}

#[test]
fn a_platform_at_rest_is_like_fixed_ground() {
    let path = |has_moved: bool| {
        let mut yard = Yard::at(DVec3::ZERO);
        let deck = yard.add(v(0, if has_moved { -3.0 } else { -0.25 }, 0), LEVEL, v(20, 0.5, 20));
        yard.move_body(deck, v(0, -0.25, 0), LEVEL);
        yard.classic(v(0, 0, -4)).hold(walk(towards(20.0)), 4.0)
    };
    assert_eq!(path(true), path(false));
}

#[test]
fn a_jump_on_a_moving_platform_lands_on_the_same_spot() {
    for settings in [Settings::classic(), Settings::default()] {
        for velocity in [v(4, 0, 0), v(3, 2, 0)] {
            let mut yard = Yard::at(DVec3::ZERO);
            let deck = yard.add(v(0, -0.1, 0), LEVEL, v(3, 0.2, 3));
            let slide =
                |yard: &mut Yard, time: f64| yard.move_body(deck, velocity * time - v(0, 0.1, 0), LEVEL);
            let mut run = yard.start(settings, DVec3::ZERO, 60);
            run.hold_with(IDLE, 0.5, slide);
            let samples = run.hold_with(JUMP, 2.0, slide);
            let highest =
                samples.iter().map(|sample| sample.feet.y - velocity.y * sample.time).fold(0.0, f64::max);
            assert_near(highest, 1.2, 0.01);
            assert_at(run.feet(), velocity * run.time, MILLIMETRE);
        }
    }
}

#[test]
fn walking_off_a_platform_keeps_its_momentum() {
    let mut yard = Yard::at(DVec3::ZERO);
    let deck = yard.add(v(0, -0.1, 0), LEVEL, v(3, 0.2, 3));
    let mut run = yard.classic(DVec3::ZERO);
    run.hold_with(walk(DVec3::Z), 2.0, |yard, time| yard.move_body(deck, v(4.0 * time, -0.1, 0), LEVEL));
    assert!(!run.character.is_grounded());
    assert_at(run.character.travelled_velocity(), v(4, 0, 2), 1e-6);
    assert_near(run.feet().x, 8.0, MILLIMETRE);
}

#[test]
fn a_lifts_own_walls_do_not_hold_its_rider_back() {
    let mut yard = Yard::at(DVec3::ZERO);
    let parts =
        [(v(0, -0.1, 0), v(3, 0.2, 3)), (v(-0.38, 1, 0), v(0.2, 2, 3)), (v(0, 1.95, 0), v(3, 0.2, 3))];
    let parts = parts.map(|(place, size)| {
        (
            place,
            yard.world.add(Body::new(Shape::cuboid(size), DPose3::from_translation(place)).with_assembly(7)),
        )
    });
    let velocity = v(-12, -9, 0);
    let mut run = yard.classic(DVec3::ZERO);
    run.hold_with(IDLE, 1.0, |yard, time| {
        parts.iter().for_each(|(place, body)| yard.move_body(*body, *place + velocity * time, LEVEL))
    });
    assert_at(run.feet(), velocity, MILLIMETRE);
}

#[test]
fn a_fixed_wall_scrapes_a_rider_off() {
    let mut yard = Yard::flat().block(v(2, 1.1, -5), v(3, 4, 5));
    let deck = yard.add(v(0, 0.9, 0), LEVEL, v(3, 0.2, 3));
    let mut run = yard.classic(v(0, 1, 0));
    run.hold_with(IDLE, 4.0, |yard, time| yard.move_body(deck, v(2.0 * time, 0.9, 0), LEVEL));
    assert!(run.feet().x <= 1.721 && run.feet().y < MILLIMETRE, "{}", run.feet());
}

#[test]
fn an_advancing_wall_pushes_at_its_own_speed() {
    for (speed, gravity) in [(1.0, 15.0), (1.0, 0.0), (8.0, 15.0), (40.0, 15.0)] {
        for mut yard in yards() {
            let mut settings = Settings::classic();
            settings.gravity.acceleration = gravity;
            let wall = yard.add(v(0, 1.5, -1.25), LEVEL, v(4, 3, 0.5));
            let mut run = yard.floor().start(settings, v(0, if gravity == 0.0 { 0.5 } else { 0.0 }, 0), 60);
            for sample in run.hold_with(IDLE, 4.0, |yard, time| {
                yard.move_body(wall, v(0, 1.5, speed * time - 1.25), LEVEL)
            }) {
                assert_near(sample.feet.z, (speed * sample.time - 0.72).max(0.0), MILLIMETRE);
            }
        }
    }
}

#[test]
fn being_crushed_is_one_event_and_squeezes_out_on_this_side_of_the_wall() {
    for (from, way) in [(v(0, 1, -2), DVec3::Z), (v(0, 3.5, 0), DVec3::NEG_Y)] {
        for yard in yards() {
            let mut yard = yard.floor().block(v(-9, 0, 0.5), v(9, 9, 0.6));
            let press = yard.add(from, LEVEL, v(2, 2, 2));
            let mut run = yard.classic(DVec3::ZERO);

            let samples =
                run.hold_with(IDLE, 1.2, |yard, time| yard.move_body(press, from + way * time, LEVEL));
            assert_eq!(count(&samples, |event| *event == Event::Crushed), 1);
            assert!(
                samples.iter().all(|sample| sample.feet.z <= 0.221 && sample.feet.y >= -MILLIMETRE),
                "{samples:?}"
            );
        }
    }
}

#[test]
fn with_no_way_out_what_stands_still_wins() {
    for yard in yards() {
        let mut yard = yard.floor();
        let press = yard.add(v(0, 3, 0), LEVEL, v(30, 2, 30));
        let mut run = yard.classic(DVec3::ZERO);
        run.allowed_overlap = 2.0;
        let samples =
            run.hold_with(IDLE, 0.4, |yard, time| yard.move_body(press, v(0, 3.0 - time, 0), LEVEL));
        assert_eq!(count(&samples, |event| *event == Event::Crushed), 1);
        assert_at(run.feet(), DVec3::ZERO, MILLIMETRE);
    }
}

#[test]
fn a_prop_blocks_and_is_pushed_with_limited_strength() {
    let mut yard = Yard::flat();
    let prop = yard.add_kind(BodyKind::Prop, Shape::cuboid(DVec3::ONE), v(0, 0.5, 2));
    let last = yard.start(Settings::default(), DVec3::ZERO, 60).hold(walk(DVec3::Z), 1.0).remove(59);
    assert_near(last.feet.z, 1.22, MILLIMETRE);
    let [Event::Pushed { body, velocity, strength, .. }] = last.events[..] else { panic!("{last:?}") };
    assert_eq!((body, velocity, strength), (prop, v(0, 0, 3.5), 10.0));
}

#[test]
fn a_prop_that_sinks_in_does_not_shove_the_character() {
    let mut yard = Yard::flat();
    let prop = yard.add_kind(BodyKind::Prop, Shape::cuboid(DVec3::ONE), v(0, 0.5, 2));
    let mut run = yard.classic(DVec3::ZERO);
    for _ in 0..120 {
        let feet = run.feet();
        run.tick_with(IDLE, |yard, _| yard.move_body(prop, feet + v(0, 0.5, 0.75), LEVEL));
    }
    assert_at(run.feet(), DVec3::ZERO, MILLIMETRE);
}

#[test]
fn characters_block_each_other() {
    let mut run = Yard::flat().classic(DVec3::ZERO);
    let mut other = Character::new(&run.yard.world, &run.rules, v(0, 0, 3), 0.0);
    for _ in 0..120 {
        other.occupy(&mut run.yard.world, &run.rules);
        run.tick(sprint(DVec3::Z));
        run.character.occupy(&mut run.yard.world, &run.rules);
        other.tick(&run.yard.world, &run.rules, &sprint(DVec3::NEG_Z), run.dt);
        assert!(other.position().z - run.feet().z >= 0.56 - MILLIMETRE);
    }
    assert_near(other.position().z - run.feet().z, 0.56, MILLIMETRE);
    other.vacate(&mut run.yard.world);
    assert_near(run.tick(sprint(DVec3::Z)).speed, 5.335, 1e-6);
}

#[test]
fn only_bodies_whose_groups_meet_collide() {
    let walled = |memberships, filter| {
        let mut yard = Yard::flat();
        let wall = Body::new(Shape::cuboid(v(9, 9, 1)), DPose3::from_translation(v(0, 0, 2)));
        yard.world.add(wall.with_groups(Groups { memberships, filter }));
        let mut run = yard.classic(DVec3::ZERO);
        run.tick(IDLE);
        run.character.set_groups(Groups { memberships: 0b01, filter: 0b10 });
        (0..120).for_each(|_| run.character.tick(&run.yard.world, &run.rules, &walk(DVec3::Z), run.dt));
        run.feet().z < 1.3
    };
    assert_eq!([walled(0b10, 0b01), walled(0b01, 0b01), walled(0b10, 0b10)], [true, false, false]);
}

#[test]
fn bodies_added_and_removed_in_play_count_at_once() {
    let mut run = Yard::flat().classic(DVec3::ZERO);
    run.hold(walk(DVec3::Z), 1.0);
    for _ in 0..50 {
        let stop = run.feet().z + 0.01;
        let wall = run.yard.add(v(0, 1, stop + 0.78), LEVEL, v(4, 2, 1));
        assert_near(run.hold(walk(DVec3::Z), 0.1)[5].feet.z, stop, MILLIMETRE);
        run.yard.world.remove(wall);
        assert_near(run.tick(walk(DVec3::Z)).speed, 2.0, 1e-9);
    }
}

#[test]
fn a_creeping_body_that_bursts_onwards_has_speed_and_one_that_jumps_back_has_none() {
    for (step, speed) in [(0.5, 30.0), (-0.5, 0.0)] {
        let mut yard = Yard::flat();
        let ram = yard.add_kind(BodyKind::Solid, Shape::cuboid(DVec3::ONE), v(0, 3, 0));
        for x in [0.01, 0.02, 0.02 + step] {
            yard.world.begin_tick(1.0 / 60.0);
            yard.move_body(ram, v(x, 3, 0), LEVEL);
        }
        assert_at(yard.world.velocity_at(ram, v(0, 3, 0)), v(speed, 0, 0), 1e-9);
    }
}
