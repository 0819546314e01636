//! Time trials, best times and ghosts.

use super::*;
use fyrox_parkour::{
    course::trial::{Checkpoint, TimeTrial},
    internals::course::BestBook,
    nav::Waypoint,
    replay::Label,
};
use std::fs;

/// Gates at z = 3, 10 and 17.
fn add_trial(game: &mut Game) -> Handle<Node> {
    let (mut trial, player) = (TimeTrial::default(), game.player);
    (*trial.name, *trial.runner) = ("test".to_owned(), player);
    let trial = game.add(trial, DVec3::ZERO);
    for z in [3, 10, 17] {
        let gate = game.add(Checkpoint::default(), v(0, 0, z));
        game.graph().link_nodes(gate, trial);
    }
    trial
}

/// Runs the course from its start, and returns the last event.
fn run(game: &mut Game, intent: Intent) -> CourseEvent {
    game.controller().teleport(v(0, 0, -3), 0.0);
    game.hold(IDLE, DT);
    game.until(intent, |game| game.feet().z > 17.5);
    game.heard().pop().unwrap()
}

#[test]
fn a_run_is_timed_between_ticks_and_only_a_quicker_one_is_kept() {
    let mut game = Game::contest();
    let (trial, book) = (add_trial(&mut game), BestBook::in_folder(game.folder.path().to_owned()));
    let expected = [(walk(DVec3::Z), 3.5, true), (sprint(DVec3::Z), 6.5, true), (walk(DVec3::Z), 3.5, false)];
    for (number, (intent, speed, is_new_best)) in expected.into_iter().enumerate() {
        let CourseEvent::Finished { seconds, behind, is_best } = run(&mut game, intent) else { panic!() };
        assert_near(seconds, 14.0 / speed, 1e-6);
        assert_eq!(
            (is_best, behind.map(|behind| behind < 0.0)),
            (is_new_best, (number > 0).then_some(is_new_best))
        );
    }
    let saved = book.read("test").unwrap().splits;
    assert_near(saved[0], 7.0 / 6.5, 1e-6);
    assert_eq!(saved, game.script::<TimeTrial>(trial).best_splits());
    assert_eq!(game.controller().respawn_point(), Some((DVec3::ZERO, 0.0)));
}

#[test]
fn the_ghost_of_a_saved_best_runs_with_the_player_and_is_not_solid() {
    let mut game = Game::contest();
    let first = add_trial(&mut game);
    run(&mut game, walk(DVec3::Z));
    game.graph().remove_node(first);
    let trial = add_trial(&mut game);
    game.controller().teleport(v(0, 0, -3), 0.0);
    game.until(walk(DVec3::Z), |game| game.feet().z > 4.0);
    let ghost = game.script::<TimeTrial>(trial).ghost().unwrap();
    game.until(walk(DVec3::Z), |game| {
        assert_at(game.place_of(ghost), game.feet(), 2.0 * 3.5 * DT);
        game.feet().z > 16.0
    });
    assert_near(game.feet().x, 0.0, 1e-9);
    game.hold(IDLE, 1.0);
    assert!(game.script::<TimeTrial>(trial).ghost().is_none() && !game.graph().is_valid_handle(ghost));
}

#[test]
fn a_fall_respawns_at_the_last_checkpoint_and_a_missed_one_is_named() {
    let mut game = Game::contest();
    let trial = add_trial(&mut game);
    game.until(sprint(DVec3::Z), |game| game.feet().z > 5.0);
    game.controller().teleport(v(0, 0, 15), 0.0);
    game.until(sprint(DVec3::Z), |game| game.feet().z > 18.0);
    assert_eq!(game.heard(), [CourseEvent::Started, CourseEvent::Missed(1)]);
    game.until(sprint(DVec3::NEG_Z), |game| game.feet().z < 9.0);
    game.controller().teleport(v(150, 0, 0), 0.0);
    assert_at(game.hold(IDLE, 2.0), v(0, 0, 10), MILLIMETRE);
    assert_eq!(game.script::<TimeTrial>(trial).run().unwrap().1.len(), 1);
}

#[test]
fn autoplay_is_timed_but_sets_no_best() {
    let mut game = Game::contest();
    add_trial(&mut game);
    game.controller().follow_route(vec![Waypoint { place: v(0, 0, 20), cue: "sprint".parse().unwrap() }]);
    game.hold(IDLE, 4.0);
    assert!(matches!(game.heard().pop(), Some(CourseEvent::Finished { is_best: false, .. })));
    assert_eq!(fs::read_dir(game.folder.path()).unwrap().count(), 0);
}

#[test]
fn a_best_is_never_lost_to_a_worse_one_or_a_file_that_does_not_load() {
    let folder = tempfile::tempdir().unwrap();
    let (book, label) =
        (BestBook::in_folder(folder.path().join("new")), Label::new(String::new(), 1.0, 60.0));
    for (splits, score) in [([1.0, 5.0], 40), ([0.5, 6.0], 30)] {
        book.offer_run("../a", &splits, &label, &[]).unwrap();
        book.offer_score("../a", score).unwrap();
    }
    let best = book.read("../a").unwrap();
    assert_eq!(
        (best.splits, best.score, fs::read_dir(folder.path()).unwrap().count()),
        (vec![1.0, 5.0], 40, 1)
    );

    let path = folder.path().join("new/b.best");
    fs::write(&path, "(splits: [1.0, 2").unwrap();
    assert!(book.read("b").unwrap_err().to_string().contains("b.best:1: splits"));
    book.offer_score("b", 7).unwrap();
    assert_eq!(fs::read_to_string(path.with_extension("unread-1")).unwrap(), "(splits: [1.0, 2");
    fs::write(&path, "(format: 2, score: 1)").unwrap();
    assert!(book.offer_score("b", 9).unwrap_err().to_string().contains("newer version"));
    assert_eq!(fs::read_to_string(path).unwrap(), "(format: 2, score: 1)");
}

#[test]
fn a_removed_gate_makes_another_course_and_the_old_best_is_kept() {
    let mut game = Game::contest();
    let (trial, book) = (add_trial(&mut game), BestBook::in_folder(game.folder.path().to_owned()));
    run(&mut game, sprint(DVec3::Z));
    let (old, gate) = (book.read("test").unwrap(), game.graph()[trial].children()[1]);
    game.graph().remove_node(gate);
    assert!(matches!(
        run(&mut game, walk(DVec3::Z)),
        CourseEvent::Finished { behind: None, is_best: true, .. }
    ));
    assert_eq!((book.read("test").unwrap().splits.len(), book.read("test old 1").unwrap()), (1, old));
    assert!(["test", "test old 1"].iter().all(|name| book.ghost(name).unwrap().is_some()));
}
