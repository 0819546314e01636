//! Pickups and their timed effects.

use super::*;
use fyrox_parkour::course::{
    ball::Ball,
    pickups::{Item, Pickup},
};

fn drop_at(game: &mut Game, item: Item, place: DVec3) -> Handle<Node> {
    let mut pickup = Pickup::default();
    (*pickup.item, *pickup.ball) = (item, Some(prefab(Ball::default())));
    game.add(pickup, place)
}

fn catch(game: &mut Game, item: Item) {
    let place = game.feet() + DVec3::Y * 0.5;
    drop_at(game, item, place);
    game.hold(IDLE, DT);
    assert_eq!(game.heard(), [CourseEvent::Caught(item)]);
}

fn size(game: &mut Game) -> f64 {
    game.controller().rules().unwrap().profile().size()
}

#[test]
fn a_pickup_falls_at_8_metres_a_second_rests_for_8_seconds_or_leaves_the_level() {
    let mut game = Game::contest();
    let [lying, lost] = [5, 150].map(|x| drop_at(&mut game, Item::Heart, v(x, 8.4, 0)));
    game.hold(IDLE, 0.5);
    assert_near(game.place_of(lying).y, 4.4, 1e-4);
    game.hold(IDLE, 1.0);
    assert_near(game.place_of(lying).y, 0.4, 1e-4);
    assert!(!game.graph().is_valid_handle(lost));
    assert_near(game.until(IDLE, |game| !game.graph().is_valid_handle(lying)), 7.5, 1.5 * DT);
    assert_eq!(*game.contestant().lives, 3);
}

#[test]
fn a_heart_adds_a_life_and_a_ball_adds_a_ball_at_waist_height() {
    let mut game = Game::contest();
    catch(&mut game, Item::Heart);
    catch(&mut game, Item::Ball);
    game.hold(IDLE, 1.0);
    let (balls, pickups) = (game.all_with::<Ball>(), game.all_with::<Pickup>());
    assert_eq!((*game.contestant().lives, balls.len(), pickups.len()), (4, 1, 0));
    assert_at(game.place_of(balls[0]), v(0, 1, 7), 0.15);
}

#[test]
fn a_bomb_slows_throughout_and_darkens_for_the_first_half() {
    let (mut game, mut darkness) = (Game::contest(), Vec::new());
    catch(&mut game, Item::Bomb);
    for second in 1..=9 {
        game.hold(walk(DVec3::Z), 1.0);
        darkness.push(game.script::<CharacterAnimator>(game.player).wash().1);
        assert!(
            second == 8
                || (game.character().travelled_velocity().z - if second < 8 { 1.75 } else { 3.5 }).abs()
                    < 1e-6
        );
    }
    assert!(
        darkness[..4].is_sorted()
            && darkness[3..].iter().rev().is_sorted()
            && darkness[3] > 0.9
            && darkness[8] == 0.0,
        "{darkness:?}"
    );
}

#[test]
fn plus_and_minus_ease_overlap_and_each_end_with_the_camera_following() {
    let mut game = Game::contest();
    let boom = |game: &mut Game| {
        (0..120).for_each(|_| game.headless.present(0.0, DT));
        game.place_of(game.camera).distance(game.feet())
    };
    let near = boom(&mut game);
    catch(&mut game, Item::Plus);
    game.hold(IDLE, 0.4);
    assert_near(size(&mut game), 1.3, 0.03);
    game.hold(IDLE, 3.6);
    assert_near(game.character().height(), 1.6 * 1.8, 1e-6);
    assert_near(boom(&mut game) / near, 1.6, 0.01);
    assert_eq!(game.controller().current_settings(), Settings::default());
    catch(&mut game, Item::Minus);
    for (seconds, expected) in [(2.0, 1.0), (5.0, 1.0 / 1.6), (3.0, 1.0)] {
        game.hold(IDLE, seconds);
        assert_near(size(&mut game), expected, 1e-6);
    }
    assert!(game.contestant().effects().is_empty());
}

#[test]
fn a_larger_character_reaches_higher() {
    for (item, move_name) in [(Item::Nothing, "hang"), (Item::Plus, "mantle")] {
        let mut game = Game::contest();
        game.add_box(v(0, 1.5, 5), v(3, 1.5, 3));
        catch(&mut game, item);
        game.hold(walk(DVec3::Z), 1.5);
        game.until(Intent { jump: true, ..walk(DVec3::Z) }, |game| {
            !["jump", "fall"].contains(&game.character().move_name())
        });
        assert_eq!(game.character().move_name(), move_name);
    }
}

#[test]
fn it_grows_only_where_there_is_room() {
    let (roof, wall) = ((v(0, 3, 0), v(3, 1, 3)), |side: f64| (v(side * 1.3, 3, 0), v(1, 3, 3)));
    for (boxes, most) in
        [(vec![roof], 2.0 / 1.8), (vec![wall(1.0), wall(-1.0)], 0.3 / 0.28), (vec![wall(1.0)], 1.6)]
    {
        let mut game = Game::contest();
        boxes.into_iter().for_each(|(centre, half)| _ = game.add_box(centre, half));
        catch(&mut game, Item::Plus);
        game.hold(IDLE, 2.0);
        assert!((most - 0.04..most + 0.004).contains(&size(&mut game)), "{} for {most}", size(&mut game));
        game.hold(walk(DVec3::Z), 2.0);
        assert_near(size(&mut game), 1.6, 1e-6);
    }
}
