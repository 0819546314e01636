//! Curves, schedules, and following them.

use super::*;
use fyrox_parkour::{
    course::{
        MovingPlatform,
        path::{Curve, PathFollower, Repeat},
    },
    engine::to_engine_rotation,
    internals::course::Schedule,
    math::DQuat,
};

fn points() -> Vec<DVec3> {
    vec![v(0, 0, 0), v(0.5, 0, 0), v(9, 4, 2), v(10, 0, 10), v(11, -4, 18), v(3, 0, 20), v(0, 0, 20)]
}

#[test]
fn curves_follow_the_bezier_formulas_and_mirror() {
    let p = points();
    let [quadratic, cubic, chain] = [3, 4, 7].map(|count| Curve::new(p[..count].to_vec()).unwrap());
    for t in (0..=20).map(|step| f64::from(step) / 20.0) {
        let u = 1.0 - t;
        assert_at(quadratic.at(t), p[0] * u * u + p[1] * 2.0 * u * t + p[2] * t * t, 1e-12);
        assert_at(
            cubic.at(t),
            p[0] * u * u * u + p[1] * 3.0 * u * u * t + p[2] * 3.0 * u * t * t + p[3] * t * t * t,
            1e-12,
        );
        assert_at(chain.at(0.5 * t), cubic.at(t), 1e-12);
        assert_eq!(chain.mirrored().along(t, true), chain.along(t, true) * v(-1, 1, 1));
    }
    assert_eq!(chain.at(1.0), p[6]);
    assert!([0, 1, 5, 6].into_iter().all(|count| Curve::new(p[..count].to_vec()).is_err()));
    assert!(Curve::new(vec![DVec3::ZERO, DVec3::NAN]).is_err());
    assert_eq!(Curve::new(vec![DVec3::X; 4]).unwrap().along(0.3, true), DVec3::X);
}

#[test]
fn constant_speed_is_within_one_percent_where_the_parameter_is_not() {
    let curve = Curve::new(points()).unwrap();
    let steps = |even| {
        (0..100)
            .map(f64::from)
            .map(|step| curve.along(step / 100.0, even).distance(curve.along((step + 1.0) / 100.0, even)))
            .collect::<Vec<_>>()
    };
    steps(true).into_iter().for_each(|step| assert_near(100.0 * step / curve.length(), 1.0, 0.01));
    assert!(spread(steps(false)) > 0.005 * curve.length());
}

#[test]
fn a_path_is_taken_once_or_from_the_start_again_or_there_and_back() {
    let shares = |repeat| {
        [0.5, 1.5, 3.5, 4.5, 7.5].map(|seconds| {
            Schedule { repeat, travel_time: 2.0, wait_time: 1.0, eases: false }.share_at(seconds)
        })
    };
    assert_eq!(shares(Repeat::Once), [0.0, 0.25, 1.0, 1.0, 1.0]);
    assert_eq!(shares(Repeat::Loop), [0.0, 0.25, 0.0, 0.25, 0.25]);
    assert_eq!(shares(Repeat::ThereAndBack), [0.0, 0.25, 1.0, 0.75, 0.25]);
}

#[test]
fn a_platform_on_a_mirrored_path_carries_its_rider_to_the_end() {
    let mut game = Game::contest();
    let path = PivotBuilder::new(base_at("Path", v(0, 1, 0))).build(game.graph()).to_base();
    for place in [v(0, 0, 0), v(0, 6, 8), v(8, 2, 8)] {
        let point = PivotBuilder::new(base_at("Point", place)).build(game.graph());
        game.graph().link_nodes(point, path);
    }
    let (platform, mut follower) = (game.add_box(v(0, 1, 0), v(1, 0.25, 1)), PathFollower::default());
    assert!(follower.curve(game.graph(), platform).unwrap_err().contains("has no Path"));
    (*follower.path, *follower.mirrored, *follower.repeat, *follower.wait_time) =
        (path, true, Repeat::Once, 0.5);
    let [beside, under] = [game.graph().root(), path];
    game.graph().link_nodes(platform, under);
    assert!(follower.curve(game.graph(), platform).unwrap_err().contains("under its own Path"));
    game.graph().link_nodes(platform, beside);
    game.graph()[platform].add_script(follower);
    game.controller().teleport(v(0.3, 1.25, 0), 0.0);
    game.hold(IDLE, 0.2);
    let seconds = game.until(IDLE, |game| {
        assert!(game.character().is_grounded());
        game.feet().distance(v(-7.7, 3.25, 8)) < MILLIMETRE
    });
    assert_near(seconds, 6.3, 3.0 * DT);
}

#[test]
fn a_turntable_carries_its_rider_evenly_through_each_half_turn() {
    let (mut game, mut turntable) = (Game::contest(), MovingPlatform::default());
    *turntable.spin = 60.0;
    let platform = game.add_box(v(0, 0.25, 0), v(4, 0.25, 4));
    game.graph()[platform].add_script(turntable);
    game.controller().teleport(v(2, 0.5, 0), 0.0);
    game.hold(IDLE, 0.2);
    (0..10 * 60).for_each(|_| {
        assert_near(game.feet().distance(game.hold(IDLE, DT)), 2.0 * 60f64.to_radians() * DT, MILLIMETRE)
    });
}

#[test]
fn a_platform_placed_at_a_half_turn_stays_so() {
    let mut game = Game::contest();
    let platform = game.add_box(v(9, 1, 0), DVec3::ONE);
    let half_turn = to_engine_rotation(DQuat::from_xyzw(0.0, 1.0, 0.0, 0.0));
    game.graph()[platform].local_transform_mut().set_rotation(half_turn);
    game.graph()[platform].add_script(MovingPlatform::default());
    game.hold(IDLE, 0.5);
    assert_at(to_pose(&global_matrix(game.graph(), platform)).0.rotation * DVec3::Z, DVec3::NEG_Z, 2e-4);
}

#[test]
fn a_turntable_shows_every_angle_truly_under_any_parent() {
    for parent_turn in [0.0, 2.0] {
        let (mut game, mut turntable) = (Game::contest(), MovingPlatform::default());
        *turntable.spin = 437.3;
        let (platform, parent) =
            (game.add_box(v(9, 1, 0), DVec3::ONE), game.add_box(v(-9, 1, 0), DVec3::ONE));
        let parent_turn = DQuat::from_rotation_y(parent_turn);
        game.graph()[parent].local_transform_mut().set_rotation(to_engine_rotation(parent_turn));
        game.graph().link_nodes(platform, parent);
        game.graph()[platform].add_script(turntable);
        game.hold(IDLE, 0.2);
        let facing = |game: &mut Game| to_pose(&global_matrix(game.graph(), platform)).0.rotation * DVec3::Z;
        for _ in 0..4000 {
            let expected = DQuat::from_rotation_y(437.3f64.to_radians() * DT) * facing(&mut game);
            game.hold(IDLE, DT);
            assert_at(facing(&mut game), expected, MILLIMETRE);
        }
    }
}

#[test]
fn a_loop_takes_its_rider_back_with_no_speed_however_short_it_is() {
    for length in [2, 20] {
        let mut game = Game::contest();
        let path = PivotBuilder::new(base_at("Path", v(0, 1, 0))).build(game.graph()).to_base();
        for place in [v(0, 0, 0), v(length, 0, 0)] {
            let point = PivotBuilder::new(base_at("Point", place)).build(game.graph());
            game.graph().link_nodes(point, path);
        }
        let (platform, mut follower) = (game.add_box(v(0, 1, 0), v(0.5, 0.25, 0.5)), PathFollower::default());
        (*follower.path, *follower.repeat, *follower.wait_time) = (path, Repeat::Loop, 0.5);
        game.graph()[platform].add_script(follower);
        game.controller().teleport(v(0, 1.25, 0), 0.0);
        assert_at(game.hold(IDLE, 6.4), v(f64::from(length) * 5.9 / 6.0, 1.25, 0), 0.2);
        for _ in 0..20 {
            let feet = game.hold(IDLE, DT);
            let support = game.character().ground().unwrap().body;
            assert!(game.scene_world().world().velocity_at(support, feet).length() < 3.4);
        }
        assert_at(game.feet(), v(0, 1.25, 0), MILLIMETRE);
    }
}
