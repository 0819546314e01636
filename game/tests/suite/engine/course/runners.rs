//! Selecting runners, sending them, and a chase.

use super::*;
use fyrox::{core::algebra::Vector2, scene::camera::Camera};
use fyrox_parkour::{
    course::{
        CoursePlugin, MovingPlatform,
        runners::{Commander, Runner},
    },
    nav::{NoRoute, Progress},
};

const SIZE: Vector2<f32> = Vector2::new(800.0, 600.0);

/// A small floor with a rail across it, runners at x = -3, 0 and 3, and a camera behind them.
fn yard() -> (Game, [Handle<Node>; 3], Handle<Node>) {
    let mut game = Game::contest();
    let floor = game.graph().find_by_name_from_root("Thing").unwrap().0;
    game.graph().remove_node(floor);
    for (centre, half) in
        [(v(0, -0.5, 0), v(12, 0.5, 12)), (v(0, 0.5, -3), v(12, 0.5, 0.1)), (v(9, 4, 9), v(2, 4, 2))]
    {
        game.add_box(centre, half);
    }
    let runners = [-3, 0, 3].map(|x| {
        let node = game.add(Runner::default(), v(x, 0, -8));
        game.graph()[node].add_script(CharacterController::default());
        node
    });
    let camera: Handle<Node> =
        CameraBuilder::new(base_at("View", v(0, 1, -18)).with_script(Commander::default()))
            .build(game.graph())
            .to_base();
    game.hold(IDLE, 0.1);
    game.graph()[camera].cast_mut::<Camera>().unwrap().calculate_matrices(SIZE);
    (game, runners, camera)
}

#[test]
fn a_click_or_drag_selects_and_only_the_selected_are_sent() {
    let (mut game, runners, camera) = yard();
    let mut select = |corners: [[f32; 2]; 2]| {
        Commander::select(game.graph(), camera, corners.map(Vector2::from), SIZE);
        runners.map(|runner| game.script::<Runner>(runner).is_selected())
    };
    assert_eq!(select([[410.0, 300.0]; 2]), [false, true, false]);
    assert_eq!(select([[10.0, 10.0]; 2]), [false; 3]);
    assert_eq!(select([[790.0, 500.0], [380.0, 100.0]]), [true, true, false]);

    game.script::<Commander>(camera).send_selected_to(v(-5, 0, 6));
    game.hold(IDLE, 9.0);
    let places = runners.map(|runner| game.place_of(runner));
    assert!(
        places[..2].iter().all(|place| place.distance(v(-5, 0, 6)) < 1.6)
            && places[0].distance(places[1]) > 1.0,
        "{places:?}"
    );
    assert_eq!((places[2], game.script::<Runner>(runners[0]).progress()), (v(3, 0, -8), Progress::Idle));
    game.hold(IDLE, 1.0);
    assert_eq!(runners.map(|runner| game.place_of(runner)), places);
}

#[test]
fn an_unreachable_point_is_reported_once() {
    let (mut game, [runner, ..], _) = yard();
    game.script::<Runner>(runner).send_to(v(9, 8, 9));
    game.hold(IDLE, 1.0);
    assert_eq!(game.heard(), [CourseEvent::Unreachable(v(9, 8, 9), "no way leads there".to_owned())]);
}

#[test]
fn a_chaser_follows_the_player_over_the_rail_and_stops_short() {
    let (mut game, [runner, ..], _) = yard();
    let player = game.player;
    *game.script::<Runner>(runner).chase = player;
    for direction in [DVec3::Z, DVec3::NEG_X] {
        game.hold(walk(direction), 2.0);
        let feet = game.hold(IDLE, 5.0);
        assert!((0.6..1.3).contains(&game.place_of(runner).distance(feet)), "{}", game.place_of(runner));
    }
}

#[test]
fn a_group_is_told_once_that_it_cannot_get_there() {
    let (mut game, runners, camera) = yard();
    runners.into_iter().for_each(|runner| game.script::<Runner>(runner).set_selected(true));
    game.script::<Commander>(camera).send_selected_to(v(9, 8, 9));
    game.hold(IDLE, 1.0);
    assert_eq!(game.heard(), [CourseEvent::Unreachable(v(9, 8, 9), "no way leads there".to_owned())]);
}

#[test]
fn a_platform_is_no_bridge_and_a_new_floor_is_one_once_the_map_is_forgotten() {
    let (mut game, [runner, ..], _) = yard();
    let (ferry, goal) = (game.add_box(v(17, -0.5, -8), v(5, 0.5, 2)), v(24, 0, -8));
    game.graph()[ferry].add_script(MovingPlatform::default());
    game.add_box(v(24, -0.5, -8), v(2, 0.5, 2));
    game.hold(IDLE, DT);
    game.script::<Runner>(runner).send_to(goal);
    game.hold(IDLE, DT);
    assert_eq!(game.script::<Runner>(runner).progress(), Progress::Failed(NoRoute::Unreachable));

    game.graph().remove_node(ferry);
    game.add_box(v(17, -0.5, -8), v(5, 0.5, 2));
    game.hold(IDLE, DT);
    game.headless
        .engine
        .plugins_mut()
        .iter_mut()
        .find_map(|plugin| plugin.cast_mut())
        .map(CoursePlugin::forget_maps)
        .unwrap();
    game.script::<Runner>(runner).send_to(goal);
    game.hold(IDLE, 12.0);
    assert_at(game.place_of(runner), goal, 0.05);
}
