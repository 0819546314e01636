//! What a game's programmer can hear of a character and do to it.

use super::*;
use fyrox_parkour::{
    math::DPose3,
    world::{Body, Groups},
};

#[path = "../../../examples/dash/dash.rs"]
mod dash;

#[test]
fn every_move_that_starts_also_ends() {
    let mut run = runs(barrier(1.0, 0.3)).nth(4).unwrap();
    run.approach(sprint(AHEAD), 1.0);
    let samples = [run.jump(sprint(AHEAD), 0.0, 1.0), run.jump(IDLE, 0.0, 1.0)].concat();
    let events = samples.iter().flat_map(|sample| &sample.events).map(|event| match event {
        Event::MoveStarted(name) => format!("({name}"),
        Event::MoveEnded(name) => format!("{name})"),
        Event::Landed { .. } => "Landed".to_owned(),
        other => format!("{other:?}"),
    });
    assert_eq!(
        events.collect::<Vec<_>>().join(" "),
        "walk) (vault Landed vault) (walk walk) (jump Jumped jump) (fall Landed fall) (walk"
    );
}

#[test]
fn a_surface_in_the_no_climb_group_alone_blocks_but_is_never_traversed() {
    for (height, degrees) in [(1.0, 0.0), (1.8, 0.0), (3.0, 0.0), (9.0, 0.0), (9.0, 70.0)] {
        for (memberships, is_traversed) in [(1 << 31, false), (1 << 31 | 1, true), (4, true)] {
            let mut yard = Yard::flat();
            let wall = Body::new(
                Shape::cuboid(v(90, height, 0.3)),
                DPose3::from_translation(v(0, height / 2.0, 0.15)),
            );
            yard.world.add(wall.with_groups(Groups { memberships, filter: u32::MAX }));
            let mut run = yard.start(Settings::default(), v(0, 0, -4), 60);
            let intent = sprint(towards(degrees));
            run.approach(intent, 0.3);
            let story = story(&[run.jump(intent, 0.0, 0.2), run.jump(intent, 0.0, 0.2)].concat());
            assert_eq!(story != "jump fall", is_traversed, "{height} m in {memberships:#x}: {story}");
            let is_explained = run.character.notes(60).any(|note| note.to_string().contains("no-climb"));
            assert_eq!(is_explained, !is_traversed);
        }
    }
}

#[test]
fn another_character_is_not_climbed() {
    let mut yard = Yard::flat();
    yard.add_kind(BodyKind::Character, Shape::standing_capsule(0.28, 1.8), v(0, 0, 0.28));
    let mut run = yard.start(Settings::default(), v(0, 0, -8), 60);
    run.approach(sprint(AHEAD), 1.0);
    assert_eq!(story(&run.jump(sprint(AHEAD), 0.5, 1.0)), "jump fall walk");
}

#[test]
fn an_upward_impulse_is_a_leap_under_any_settings() {
    for settings in [Settings::default(), Settings::classic()] {
        let mut run = Yard::flat().start(settings, DVec3::ZERO, 60);
        run.character.add_impulse(v(3, 6, 0));
        let samples = run.hold(IDLE, 0.8);
        assert_near(apex(&samples), 1.2, 0.01);
        assert_at(run.feet(), v(2.4, 0, 0), 0.01);
    }
}

#[test]
fn a_level_impulse_is_a_shove_that_dies_away() {
    for settings in [Settings::default(), Settings::classic()] {
        let mut run = Yard::flat().start(settings, DVec3::ZERO, 60);
        run.character.add_impulse(v(8, 0, 0));
        run.character.add_impulse(DVec3::NAN);
        let samples = run.hold(IDLE, 1.0);
        assert_grounded(&samples);
        assert_at(run.feet(), v(0.8, 0, 0), 0.02);
        assert_eq!(samples.last().unwrap().speed, 0.0);
    }
}

#[test]
fn an_impulse_or_a_teleport_ends_a_hang() {
    for is_teleport in [false, true] {
        let mut run = runs(barrier(3.0, 4.0)).nth(4).unwrap();
        run.catch_ledge();
        match is_teleport {
            true => run.character.teleport(&run.yard.world, &run.rules, v(0, 1, -2), 0.0),
            false => run.character.add_impulse(v(0, 0, -4)),
        }
        let samples = run.hold(IDLE, 1.0);
        assert_eq!((samples[0].events[0], story(&samples).as_str()), (Event::MoveEnded("hang"), "fall walk"));
        assert!(run.feet().z < -1.5);
    }
}

#[test]
fn a_frozen_character_waits_and_then_goes_on_as_if_it_had_not() {
    let [plain, paused] = [0.0, 1.0].map(|pause| {
        let mut run = runs(barrier(1.0, 0.3)).nth(4).unwrap();
        run.approach(sprint(AHEAD), 1.0);
        run.jump(sprint(AHEAD), 0.0, 0.1);
        run.character.set_frozen(true);
        let feet = run.feet();
        assert!(run.hold(JUMP, pause).iter().all(|sample| sample.feet == feet && sample.speed == 0.0));
        run.character.set_frozen(false);
        run.hold(sprint(AHEAD), 1.0).iter().map(|sample| sample.feet).collect::<Vec<_>>()
    });
    assert_eq!(plain, paused);
}

#[test]
fn retuning_keeps_a_move_going_and_switching_it_off_ends_it() {
    let mut run = runs(barrier(3.0, 4.0)).nth(4).unwrap();
    run.catch_ledge();
    let mut settings = Settings::default();
    settings.vault.enabled = false;
    run.rules = settings.rules();
    assert_eq!(story(&run.hold(IDLE, 0.5)), "hang");
    settings.hang.enabled = false;
    run.rules = settings.rules();
    assert_eq!(story(&run.hold(IDLE, 1.0)), "fall walk");
}

#[test]
fn the_example_dash_has_its_own_settings_collides_and_cools_down() {
    let dash = dash::Dash::from_bytes("dash.ron".as_ref(), b"(speed: 20, time: 0.25)").unwrap();
    let mut run = runs(barrier(9.0, 0.05)).nth(4).unwrap();
    run.rules = Settings::default().rules().with_move(dash);
    let pressed = Intent { action: true, ..walk(AHEAD) };
    assert_eq!(story(&run.hold(pressed, 0.25)), "dash");
    assert_near(run.feet().z, -3.0, 1e-6);
    run.tick(IDLE);
    assert_eq!(run.tick(pressed).name, "walk");
    assert!(run.notes().contains("dash: 0.03 s, limit 0.60 (too soon)"), "{}", run.notes());
    run.hold(IDLE, 1.0);
    assert_eq!(story(&run.hold(pressed, 0.25)), "dash");
    assert_near(run.feet().z, -RADIUS, MILLIMETRE);
}

#[test]
fn a_shove_adds_its_own_speed_once_to_a_slide() {
    for mut run in runs(|yard| yard) {
        run.hold(sprint(AHEAD), 1.0);
        let before = run.hold(crouching(sprint(AHEAD)), 0.2).pop().unwrap().speed;
        run.character.add_impulse(v(0, 0, 5));
        let samples = run.hold(crouching(sprint(AHEAD)), 0.5);
        assert_eq!(story(&samples), "slide");
        assert_near(samples.iter().map(|sample| sample.speed).fold(0.0, f64::max), before + 5.0, 0.1);
    }
}

#[test]
fn a_shove_goes_on_under_a_move_that_sets_its_own_velocity() {
    let mut run = Yard::flat().start(Settings::default(), DVec3::ZERO, 60);
    run.rules = run.rules.with_move(dash::Dash { time: 1.0, ..Default::default() });
    run.character.add_impulse(v(8, 0, 0));
    assert_eq!(story(&run.hold(Intent { action: true, ..IDLE }, 0.9)), "dash");
    assert_at(run.feet(), v(0.8, 0, 16.0 * 0.9), 0.02);
}

#[test]
fn a_shove_goes_on_through_a_jump_and_over_an_edge_under_any_settings() {
    for settings in [Settings::default(), Settings::classic()] {
        let mut run = Yard::flat().start(settings, DVec3::ZERO, 60);
        run.character.add_impulse(v(3, 0, 0));
        assert_near(run.hold(JUMP, 0.5).pop().unwrap().feet.x, 1.5, 0.01);

        let mut run = Yard::at(DVec3::ZERO).block(v(-9, -1, -9), v(0, 0, 9)).start(settings, DVec3::ZERO, 60);
        run.character.add_impulse(v(8, 0, 0));
        assert!(run.hold(IDLE, 0.5).pop().unwrap().speed > 4.0);
    }
}

#[test]
fn a_move_that_is_added_switched_off_removes_its_namesake() {
    let off = fyrox_parkour::moves::Vault { enabled: false, ..Default::default() };
    let rules = Settings::default().rules().with_move(off);
    assert!(!rules.moves().has("vault") && rules.moves().has("mantle"));

    let (empty, built_in) =
        (fyrox_parkour::sim::MoveSet::default, || Settings::default().rules().moves().clone());
    let removes = empty().below(&empty().with(off));
    assert!(!built_in().below(&removes).has("vault"));
    assert!(built_in().below(&removes.below(&built_in())).has("vault"));
}

#[test]
fn a_character_with_no_sprint_speed_is_not_caught_in_a_vault() {
    let mut settings = Settings::default();
    (settings.movement.sprint_speed, settings.mantle.enabled) = (0.0, false);
    let mut run = barrier(1.0, 0.3)(Yard::flat()).start(settings, v(0, 0, -0.4), 60);
    assert_eq!(story(&run.hold(jumping(sprint(AHEAD)), 2.0)), "jump fall walk");
}

#[test]
fn a_cue_ends_on_a_move_whatever_motion_that_shows() {
    use fyrox_parkour::{internals::pilot::RoutePilot, nav::Waypoint};
    let mut run = barrier(0.6, 4.0)(Yard::flat()).start(Settings::default(), v(0, 0, -0.5), 60);
    let mut pilot =
        RoutePilot::new(vec![Waypoint { place: v(0, 0.6, 2), cue: "jump until mantle".parse().unwrap() }]);
    for _ in 0..2 {
        run.tick(pilot.next_intent(&run.character, run.dt));
    }
    assert!(pilot.has_finished() && run.character.gesture().name == "hop_up");
}
