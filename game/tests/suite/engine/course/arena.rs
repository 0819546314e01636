//! The ball, bricks, nets, lives and score.

use super::*;
use fyrox_parkour::{
    course::{
        ball::Ball,
        bricks::Brick,
        nets::SafetyNet,
        pickups::{Item, Pickup},
    },
    internals::course::{BestBook, Flight},
    world::BodyKind,
};

fn add_brick(game: &mut Game, z: f64, brick: Brick) -> Handle<Node> {
    let node = game.add_box(v(0, 0.6, z), v(0.7, 0.6, 0.3));
    game.graph()[node].add_script(brick);
    node
}

#[test]
fn the_ball_reflects_by_the_contact_normal_and_never_leaves_its_pen() {
    for yard in yards() {
        let yard = yard.floor().block(v(0, 0, 5), v(4, 2, 9));
        let after = |from: DVec3, direction: DVec3| {
            let mut flight = Flight::new(yard.origin + from, direction);
            flight.advance(&yard.world, 0.25, 7.0, |_| {});
            flight.direction
        };
        assert_at(after(v(-1, 1, 2), v(1, 0, 1)), v(1, 0, -1).normalize(), 1e-6);
        assert_at(after(v(-2, 1, 3), v(1, 0, 1)), v(-1, 0, -1).normalize(), 1e-6);
        assert_at(after(v(-0.25 * 0.5f64.sqrt(), 1, 2), DVec3::Z), DVec3::NEG_X, 1e-2);

        let pen = [(-3, -3, 3, -2), (-3, 2, 3, 3), (-3, -3, -2, 3), (2, -3, 3, 3)];
        let yard =
            pen.into_iter().fold(yard, |yard, (x, z, to_x, to_z)| yard.block(v(x, 0, z), v(to_x, 2, to_z)));
        let mut flight = Flight::new(yard.origin + DVec3::Y, v(1, 0, 1));
        flight.advance(&yard.world, 0.25, 3.5 * 2f64.sqrt(), |_| {});
        assert_at(flight.place, yard.origin + DVec3::Y, 0.01);
        flight.direction = towards(31.0);
        for _ in 0..20_000 {
            flight.advance(&yard.world, 0.25, 1.7, |_| {});
            let place = flight.place - yard.origin;
            assert!(
                place.y == 1.0
                    && place.with_y(0.0).abs().max_element() < 1.752
                    && flight.direction.is_normalized(),
                "{place}"
            );
        }
    }
}

#[test]
fn the_ball_breaks_a_brick_and_bounces_off_the_character_at_constant_speed() {
    let (mut game, mut brick) = (Game::contest(), Brick::default());
    (*brick.item, *brick.pickup, *brick.colour) =
        (Item::Plus, Some(prefab(Pickup::default())), fyrox::core::color::Color::BLUE);
    let (brick, ball) = (add_brick(&mut game, 5.0, brick), game.add(Ball::default(), v(0, 1, 2)));
    game.until(IDLE, |game| game.script::<Brick>(brick).is_broken());
    let pickup = game.all_with::<Pickup>()[0];
    let Pickup { item, colour, .. } = game.script(pickup);
    assert_eq!((**item, **colour), (Item::Plus, fyrox::core::color::Color::BLUE));
    game.until(IDLE, |game| game.place_of(ball).z < 0.65);
    game.hold(IDLE, 1.0);
    let before = game.place_of(ball);
    game.hold(IDLE, 1.0);
    assert_at(game.place_of(ball) - before, v(0, 0, 7), 1e-4);
    assert_eq!(game.contestant().score(), 10);
    game.until(IDLE, |game| !game.graph().is_valid_handle(ball));
}

#[test]
fn a_slide_or_roll_breaks_a_brick_without_slowing_and_a_run_does_not() {
    let low = Intent { crouch: true, ..sprint(DVec3::Z) };
    type Approach = fn(&mut Game);
    let slide: Approach = |game| _ = game.until(sprint(DVec3::Z), |game| game.feet().z > 6.0);
    let roll: Approach = |game| {
        game.controller().teleport(v(0, 3, 2.5), 0.0);
        game.controller().add_impulse(v(0, 0, 6.5));
    };
    for (name, approach) in [("slide", slide), ("roll", roll)] {
        let [mut open, mut game] = [0; 2].map(|_| Game::contest());
        let brick = add_brick(&mut game, 8.5, Brick::default());
        [&mut open, &mut game].into_iter().for_each(approach);
        let seconds = game.until(low, |game| game.script::<Brick>(brick).is_broken());
        assert_eq!(game.character().move_name(), name);
        assert_at(game.hold(low, 0.4), open.hold(low, seconds + 0.4), 1e-9);
    }
    let mut game = Game::contest();
    let brick = add_brick(&mut game, 8.5, Brick::default());
    assert_near(game.hold(sprint(DVec3::Z), 3.0).z, 7.92, MILLIMETRE);
    assert!(!game.script::<Brick>(brick).is_broken());
}

#[test]
fn a_brick_grows_back_only_when_nobody_is_near() {
    let (mut game, mut brick) = (Game::contest(), Brick::default());
    *brick.regrow_time = 1.0;
    brick.hit();
    let brick = add_brick(&mut game, 1.0, brick);
    let solids = |game: &mut Game| {
        game.scene_world().world().bodies().filter(|body| body.kind() == BodyKind::Solid).count()
    };
    game.hold(IDLE, 2.0);
    assert_eq!(solids(&mut game), 1);
    game.hold(sprint(DVec3::NEG_Z), 1.0);
    assert!(solids(&mut game) == 2 && !game.script::<Brick>(brick).is_broken());
}

#[test]
fn a_net_rises_2_metres_in_half_a_second_bounces_one_fall_and_sinks() {
    let mut game = Game::contest();
    *game.controller().respawn = false;
    let [net, other] = [110, 120].map(|x| game.add(SafetyNet::default(), v(x, -5, 0)));
    game.hold(IDLE, DT);
    game.script::<SafetyNet>(other).raise();
    game.hold(IDLE, 1.0);
    let mut pickup = Pickup::default();
    *pickup.item = Item::SafetyNet;
    game.add(pickup, DVec3::Y);
    let rising = game.until(IDLE, |game| {
        assert_eq!(game.place_of(other).y, -3.0);
        game.place_of(net).y == -3.0
    });
    assert_near(rising, 0.5, 1.5 * DT);

    game.controller().teleport(v(111.5, 4, 0), 0.0);
    game.until(IDLE, |game| game.character().vertical_speed() > 0.0);
    assert_near(game.until(IDLE, |game| game.place_of(net).y == -5.0), 0.5, 1.5 * DT);
    game.until(IDLE, |game| game.character().vertical_speed() < 0.0);
    assert_near(game.feet().y, 3.0, 0.01);
    assert!(*game.contestant().lives == 3 && game.script::<SafetyNet>(other).is_raised());
    game.until(IDLE, |game| *game.contestant().lives == 2);
    assert_at(game.hold(IDLE, 3.0), DVec3::ZERO, MILLIMETRE);
    assert_eq!(*game.contestant().lives, 2);
}

#[test]
fn the_last_life_ends_the_game_and_the_best_score_is_saved() {
    let mut game = Game::contest();
    *game.contestant().name = "test".to_owned();
    game.contestant().add_points(70);
    for _ in 0..3 * 120 {
        game.contestant().hurt(DVec3::X);
        game.hold(IDLE, DT);
    }
    assert_eq!(game.heard(), [2, 1, 0].map(CourseEvent::LifeLost));
    game.contestant().add_points(5);
    assert_eq!(game.feet(), game.hold(sprint(DVec3::Z), 1.0));
    assert_eq!(BestBook::in_folder(game.folder.path().to_owned()).read("test").unwrap().score, 70);
}

#[test]
fn a_fall_off_a_thin_floor_costs_one_life_at_any_depths() {
    for respawn_depth in [5.0, 8.0, 20.0] {
        let mut game = Game::contest();
        *game.controller().respawn_depth = respawn_depth;
        game.controller().teleport(v(150, 0, 0), 0.0);
        assert_at(game.hold(IDLE, 3.0), DVec3::ZERO, MILLIMETRE);
        assert_eq!(game.heard(), [CourseEvent::LifeLost(2)]);
    }
}

#[test]
fn a_heart_comes_too_late_for_the_last_life_but_the_game_may_give_one() {
    let mut game = Game::contest();
    *game.contestant().lives = 0;
    game.add(Pickup::default(), DVec3::Y);
    game.hold(IDLE, 0.5);
    assert!(*game.contestant().lives == 0 && game.character().is_frozen());
    *game.contestant().lives = 1;
    assert!(game.hold(walk(DVec3::Z), 1.0).z > 2.0);
}

#[test]
fn a_contestant_leaves_the_games_own_size_alone() {
    let mut game = Game::contest();
    game.controller().adjust(0.5, 1.0);
    game.hold(IDLE, 0.5);
    assert_near(game.controller().rules().unwrap().profile().height, 0.9, 1e-9);
}

#[test]
fn a_contestant_who_joins_later_is_seen_and_scores_for_the_brick_beside_them() {
    let mut game = Game::contest();
    let brick = add_brick(&mut game, 9.0, Brick::default());
    game.add(Pickup::default(), v(0, 1, 7));
    game.hold(IDLE, 1.0);
    let second = game.add(CharacterController::default(), v(0, 0, 7));
    game.graph()[second].add_script(Contestant::default());
    game.hold(IDLE, 0.1);
    game.script::<Brick>(brick).hit();
    game.hold(IDLE, 0.1);
    let second = game.script::<Contestant>(second);
    assert_eq!((*second.lives, second.score()), (4, 10));
}

#[test]
fn a_long_brick_breaks_at_its_end_and_never_grows_back_on_anyone() {
    let (mut game, mut script) = (Game::contest(), Brick::default());
    *script.regrow_time = 0.5;
    let brick = game.add_box(v(9, 0.6, 8.5), v(10, 0.6, 0.3));
    game.graph()[brick].add_script(script);
    game.until(sprint(DVec3::Z), |game| game.feet().z > 6.0);
    game.until(Intent { crouch: true, ..sprint(DVec3::Z) }, |game| game.script::<Brick>(brick).is_broken());
    game.controller().teleport(v(0, 0, 8.5), 0.0);
    game.hold(IDLE, 2.0);
    assert!(game.script::<Brick>(brick).is_broken());
}

#[test]
fn a_missing_prefab_is_named() {
    let (mut game, mut brick) = (Game::contest(), Brick::default());
    *brick.item = Item::Heart;
    brick.hit();
    add_brick(&mut game, 5.0, brick);
    game.hold(IDLE, 0.1);
    assert_eq!(game.heard(), [CourseEvent::Problem("`Thing` has no Pickup prefab that loads.".to_owned())]);
}

#[test]
fn a_ball_that_is_caught_on_a_block_starts_clear_of_it() {
    let (mut game, mut pickup) = (Game::contest(), Pickup::default());
    (*pickup.item, *pickup.ball) = (Item::Ball, Some(prefab(Ball::default())));
    game.add_box(v(20, 1, 0), DVec3::ONE);
    game.controller().teleport(v(20, 2.1, 0), 0.0);
    game.add(pickup, v(20, 6, 0));
    game.until(IDLE, |game| !game.all_with::<Ball>().is_empty());
    let ball = game.all_with::<Ball>()[0];
    assert_at(game.place_of(ball), DVec3::Y, 0.2);
}
