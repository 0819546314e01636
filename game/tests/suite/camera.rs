//! The orbit camera.

use crate::yard::*;
use fyrox_parkour::{
    internals::camera::{Orbit, Subject, View},
    math::{DVec2, DVec3},
    settings::{CameraTuning, Settings},
    sim::{Character, Intent},
    world::{Axis, BodyKind, Filter, Nearby, Shape, World},
};

/// The corners of a near plane 0.1 m away, for a 75 degree lens at 16:9.
const NEAR_CORNER: DVec3 = DVec3::new(0.136, 0.077, 0.1);

fn tuning() -> CameraTuning {
    Settings::classic().camera
}

fn view(orbit: &mut Orbit, yard: &Yard, tuning: &CameraTuning, feet: DVec3) -> View {
    let rules = Settings::classic().rules();
    let standing = Subject::of(&Character::new(&World::default(), &rules, DVec3::ZERO, 0.0), &rules);
    let subject = Subject { feet: yard.origin + feet, ..standing };
    orbit.follow(&yard.world, tuning, &subject, NEAR_CORNER.length(), 1.0 / 144.0)
}

fn boom(view: View) -> f64 {
    view.position.distance(view.pivot)
}

#[test]
fn mouse_right_turns_the_view_right_and_positive_pitch_looks_down() {
    let (mut orbit, yard) = (Orbit::new(0.0, 0.0), Yard::flat());
    assert_at(view(&mut orbit, &yard, &tuning(), DVec3::ZERO).position, v(0, 1.44, -4), 1e-9);
    orbit.look_by_mouse(&tuning(), DVec2::new(750.0, 250.0));
    assert_eq!((orbit.yaw(), orbit.pitch()), (-90.0, 30.0));
    let view = view(&mut orbit, &yard, &tuning(), DVec3::ZERO);
    assert_at(view.rotation * DVec3::Z, v(-(0.75f64.sqrt()), -0.5, 0), 1e-9);
    assert_at(view.position + view.rotation * v(0, 0, 4), view.pivot, 1e-9);
}

#[test]
fn look_input_counts_from_the_threshold() {
    let mut orbit = Orbit::new(0.0, 0.0);
    orbit.look_by_mouse(&tuning(), DVec2::new(0.07, 0.07));
    assert_eq!((orbit.yaw(), orbit.pitch()), (0.0, 0.0));
    orbit.look_by_mouse(&tuning(), DVec2::new(0.1, 0.0));
    assert_near(orbit.yaw(), -0.012, 1e-12);
}

#[test]
fn yaw_wraps_and_pitch_is_clamped() {
    let mut orbit = Orbit::new(0.0, 0.0);
    orbit.look_by_stick(&tuning(), DVec2::new(-1.0, 1.0), 370.0 / 180.0);
    assert_near(orbit.yaw(), 10.0, 1e-9);
    assert_eq!(orbit.pitch(), 70.0);
    orbit.look_by_stick(&tuning(), DVec2::new(1.0, -1.0), 380.0 / 180.0);
    assert_near(orbit.yaw(), -10.0, 1e-9);
    assert_eq!(orbit.pitch(), -30.0);
}

#[test]
fn sensitivity_and_invert_y_apply() {
    let mut orbit = Orbit::new(0.0, 0.0);
    orbit.look_by_mouse(
        &CameraTuning { invert_y: true, mouse_sensitivity: 2.0, ..tuning() },
        DVec2::new(5.0, 10.0),
    );
    assert_eq!((orbit.yaw(), orbit.pitch()), (-10.0, -20.0));
}

#[test]
fn the_wheel_zooms_within_its_limits() {
    let (mut orbit, yard) = (Orbit::new(0.0, 0.0), Yard::flat());
    for (notches, expected) in [(2.0, 3.0), (50.0, 1.5), (-1.0, 2.0), (-50.0, 10.0)] {
        orbit.zoom_in(&tuning(), notches);
        let settled = (0..400).map(|_| view(&mut orbit, &yard, &tuning(), DVec3::ZERO)).last().unwrap();
        assert_near(boom(settled), expected, MILLIMETRE);
    }
}

#[test]
fn it_pulls_in_at_once_and_eases_out_and_ignores_characters() {
    let (mut orbit, mut yard) = (Orbit::new(0.0, 0.0), Yard::flat());
    yard.add_kind(BodyKind::Character, Shape::standing_capsule(0.3, 1.8), v(0, 0, -1));
    assert_near(boom(view(&mut orbit, &yard, &tuning(), DVec3::ZERO)), 4.0, 1e-9);
    let wall = yard.add_kind(BodyKind::Solid, Shape::cuboid(v(9, 9, 1)), v(0, 0, -2.5));
    assert_near(boom(view(&mut orbit, &yard, &tuning(), DVec3::ZERO)), 2.0 - NEAR_CORNER.length(), 0.01);
    yard.world.remove(wall);
    let booms: Vec<_> = (0..144).map(|_| boom(view(&mut orbit, &yard, &tuning(), DVec3::ZERO))).collect();
    assert!(booms.is_sorted() && booms[0] < 1.9 && booms[143] > 3.99, "{booms:?}");
}

#[test]
fn the_near_plane_never_enters_a_wall() {
    for pitch in [-30.0, 0.0, 70.0] {
        for yard in yards() {
            let yard = yard.floor().block(v(-9, 0, 0.35), v(9, 9, 1)).block(v(-9, 2.1, -9), v(-1, 3, 9));
            let mut solids = Nearby::new(Filter::of(&[BodyKind::Solid]));
            let mut orbit = Orbit::new(0.0, pitch);
            for _ in 0..3 * 144 {
                orbit.look_by_stick(&tuning(), DVec2::X, 4.0 / 144.0);
                let view = view(&mut orbit, &yard, &tuning(), DVec3::ZERO);
                for corner in [v(1, 1, 1), v(-1, 1, 1), v(1, -1, 1), v(-1, -1, 1), DVec3::ZERO] {
                    let corner = view.position + view.rotation * (corner * NEAR_CORNER);
                    assert_eq!(
                        solids.sweep(&yard.world, Axis::point(view.pivot), 1e-4, corner - view.pivot),
                        None
                    );
                }
            }
        }
    }
}

#[test]
fn it_stays_above_the_floor_through_a_hard_landing() {
    let mut run = Yard::flat().start(Settings::default(), v(0, 3, 0), 144);
    let mut orbit = Orbit::new(0.0, -30.0);
    for _ in 0..2 * 144 {
        let feet = run.tick(sprint(DVec3::Z)).feet;
        assert!(view(&mut orbit, &run.yard, &Settings::default().camera, feet).position.y >= 0.14);
    }
}

/// The view after each tick of `seconds` of `intent`.
fn film(run: &mut Run, orbit: &mut Orbit, tuning: &CameraTuning, intent: Intent, seconds: f64) -> Vec<View> {
    let ticks = (seconds / run.dt) as usize;
    let frame = |_| {
        run.tick(intent);
        orbit.follow(
            &run.yard.world,
            tuning,
            &Subject::of(&run.character, &run.rules),
            NEAR_CORNER.length(),
            run.dt,
        )
    };
    (0..ticks).map(frame).collect()
}

/// The default camera, and one with every effect off.
fn with_and_without_effects() -> [(bool, CameraTuning); 2] {
    let on = CameraTuning::default();
    [
        (true, on),
        (false, CameraTuning { speed_widening: 0.0, wall_lean: 0.0, ducks: false, ledge_rise: 0.0, ..on }),
    ]
}

#[test]
fn it_widens_with_speed_and_leans_away_from_a_wall_run() {
    for (is_on, tuning) in with_and_without_effects() {
        let mut run =
            Yard::flat().block(v(0.6, 0, 0), v(2, 9, 90)).start(Settings::default(), DVec3::ZERO, 60);
        let mut last = |intent, seconds, orbit: &mut Orbit| {
            film(&mut run, orbit, &tuning, intent, seconds).pop().unwrap()
        };
        let orbit = &mut Orbit::new(0.0, 0.0);
        assert_near(last(walk(DVec3::Z), 1.0, orbit).widening, 0.0, 1e-6);
        assert_near(last(sprint(DVec3::Z), 2.0, orbit).widening, 8.0 * f64::from(is_on), 0.05);
        let up = last(Intent { jump: true, ..sprint(DVec3::Z) }, 1.0, orbit).rotation * DVec3::Y;
        assert_near(up.x.asin().to_degrees(), -7.0 * f64::from(is_on), 0.05);
    }
}

#[test]
fn it_follows_a_slide_under_a_bar_without_pulling_in() {
    for (is_on, tuning) in with_and_without_effects() {
        let mut run =
            Yard::flat().block(v(-9, 1, 9), v(9, 4, 10)).start(Settings::default(), DVec3::ZERO, 60);
        let orbit = &mut Orbit::new(0.0, 15.0);
        film(&mut run, orbit, &tuning, sprint(DVec3::Z), 1.15);
        let mut views = film(&mut run, orbit, &tuning, Intent { crouch: true, ..sprint(DVec3::Z) }, 0.7);
        views.extend(film(&mut run, orbit, &tuning, sprint(DVec3::Z), 2.5));
        let nearest = views.iter().copied().map(boom).fold(f64::MAX, f64::min);
        assert!(run.feet().z > 20.0 && (nearest > 3.5) == is_on, "{nearest} m");
        assert_near((views.last().unwrap().rotation * DVec3::Z).y.asin().to_degrees(), -15.0, 0.1);
    }
}

#[test]
fn it_stays_out_over_the_roof_when_the_character_lowers_off_it() {
    for (is_on, tuning) in with_and_without_effects() {
        let mut run = Yard::flat().block(v(-9, 0, -9), v(9, 5, 1)).start(Settings::default(), v(0, 5, 0), 60);
        let views = film(
            &mut run,
            &mut Orbit::new(0.0, 15.0),
            &tuning,
            Intent { crouch: true, ..walk(DVec3::Z) },
            3.0,
        );
        assert_eq!(
            (run.character.move_name(), views.into_iter().all(|view| boom(view) > 3.5)),
            ("hang", is_on)
        );
    }
}

#[test]
fn at_its_lowest_it_keeps_off_the_floor_through_a_roll_and_a_slide() {
    let mut run = Yard::flat().block(v(-9, 0, -9), v(9, 3, 5)).start(Settings::default(), v(0, 3, 0), 60);
    let (orbit, tuning) = (&mut Orbit::new(0.0, -30.0), CameraTuning::default());
    film(&mut run, orbit, &tuning, sprint(DVec3::Z), 1.1);
    let views = film(&mut run, orbit, &tuning, Intent { crouch: true, ..sprint(DVec3::Z) }, 2.0);
    assert_eq!(run.character.move_name(), "slide");
    assert!(views.iter().all(|view| view.position.y >= 0.14));
}
