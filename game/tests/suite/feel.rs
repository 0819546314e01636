//! What the default settings add to the core rules.

use crate::yard::*;
use fyrox_parkour::{
    math::DVec3,
    settings::Settings,
    sim::{Event, Intent},
};

fn start(yard: Yard) -> Run {
    yard.start(Settings::default(), DVec3::ZERO, 60)
}

fn ledge() -> Yard {
    Yard::at(DVec3::ZERO).block(v(-9, -1, -9), v(9, 0, 4))
}

#[test]
fn a_jump_still_works_just_after_an_edge() {
    for (late, expected) in [(0.0, 1), (0.08, 1), (0.12, 0)] {
        let mut run = start(ledge());
        run.until(sprint(DVec3::Z), |sample| !sample.grounded);
        run.hold(sprint(DVec3::Z), late);
        assert_eq!(jumps(&run.hold(JUMP, 0.3)), expected, "{late} s late");
    }
}

#[test]
fn coyote_time_is_no_double_jump() {
    let mut run = start(Yard::flat());
    let samples: Vec<_> = [JUMP, IDLE, JUMP, IDLE, JUMP].map(|intent| run.tick(intent)).into();
    assert_eq!(jumps(&samples), 1);
}

#[test]
fn a_press_just_before_landing_counts() {
    for (early, expected) in [(0.1, 1), (0.25, 0)] {
        let mut run = start(Yard::flat());
        run.hold(JUMP, 0.5);
        run.hold(IDLE, 0.3 - early);
        assert_eq!(jumps(&run.hold(JUMP, 1.5)), expected, "{early} s early");
    }
}

#[test]
fn a_shorter_press_is_a_shorter_jump() {
    let heights = [0.02, 0.1, 0.2, 0.5].map(|held| {
        let mut run = start(Yard::flat());
        apex(&[run.hold(JUMP, held), run.hold(IDLE, 1.0)].concat())
    });
    assert!(heights.is_sorted_by(|a, b| a + 0.1 < *b), "{heights:?}");
    assert_near(heights[0], 0.54, 0.01);
    assert_near(heights[3], 1.2, 0.01);
}

#[test]
fn a_sprint_skids_before_it_reverses() {
    let mut run = start(Yard::flat());
    let turned = run.hold(sprint(DVec3::Z), 1.0).pop().unwrap();
    let stopped = run.until(sprint(DVec3::NEG_Z), |sample| sample.speed < 0.7);
    assert_near(stopped.feet.z - turned.feet.z, 6.5 * 6.5 / (2.0 * 45.0), 0.1);
    let back = run.until(sprint(DVec3::NEG_Z), |sample| sample.speed > 6.0);
    assert!((0.25..0.45).contains(&(back.time - turned.time)), "{back:?}");
    assert_near(back.feet.x, 0.0, 1e-9);
}

#[test]
fn a_leap_keeps_its_speed_without_the_stick_or_sprint() {
    for in_air in [JUMP, Intent { jump: true, ..walk(DVec3::Z) }] {
        let mut run = start(Yard::flat());
        run.hold(sprint(DVec3::Z), 1.0);
        for sample in run.hold(in_air, 0.75) {
            assert_near(sample.speed, 6.5, 1e-6);
        }
    }
}

#[test]
fn the_stick_bends_a_leap_but_cannot_reverse_it_at_once() {
    let mut run = start(Yard::flat());
    run.hold(sprint(DVec3::Z), 1.0);
    assert_near(run.hold(Intent { jump: true, ..sprint(DVec3::NEG_Z) }, 0.25)[14].speed, 3.5, 1e-6);
}

#[test]
fn an_edge_gives_no_speed() {
    let mut run = start(ledge());
    run.until(walk(DVec3::Z * 0.2), |sample| !sample.grounded);
    assert_near(run.hold(IDLE, 0.5)[29].speed, 0.7, 1e-6);
}

#[test]
fn without_a_mantle_a_standing_jump_while_pushing_gets_onto_a_block() {
    let mut settings = Settings::default();
    settings.mantle.enabled = false;
    let mut run = Yard::flat().block(v(-2, 0, 0.28), v(2, 1, 4)).start(settings, DVec3::ZERO, 60);
    run.hold(walk(DVec3::Z), 0.5);
    let samples = run.hold(Intent { jump: true, ..walk(DVec3::Z) }, 1.0);
    assert_near(run.feet().y, 1.0, MILLIMETRE);
    assert_eq!(count(&samples, |event| matches!(event, Event::Landed { .. })), 1);
}

#[test]
fn landing_reports_its_speed() {
    let landing =
        Yard::flat().start(Settings::default(), v(0, 4.8, 0), 240).until(IDLE, |sample| sample.grounded);
    let [Event::Landed { speed, .. }, ..] = landing.events[..] else { panic!("{landing:?}") };
    assert_near(speed, 12.0, 0.07);
}

#[test]
fn an_intent_that_is_not_a_number_is_no_push() {
    let mut run = start(Yard::flat());
    for direction in [DVec3::NAN, DVec3::INFINITY] {
        assert_eq!(run.tick(walk(direction)).feet, DVec3::ZERO);
    }
}
