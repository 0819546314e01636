//! What another game does round the kit: several scenes, reloads, two players, a pause, and its own RON files.

use super::*;
use fyrox::{asset::Resource, gui::message::KeyCode};
use fyrox_parkour::engine::{Bindings, CharacterFiles, Control, PlayerInput, add_character, add_player};

/// A floor with its top at `height`, and a character on it.
fn level(height: f64) -> (Scene, Handle<Node>) {
    let mut scene = Scene::new();
    add_body(
        &mut scene.graph,
        RigidBodyType::Static,
        ColliderShape::cuboid(50.0, 0.5, 50.0),
        v(0, height - 0.5, 0),
    );
    let character = add_character(&mut scene.graph, "Other", CharacterFiles::default());
    scene.graph[character].local_transform_mut().set_position(to_engine(v(0, height, 0)));
    scene.graph[character].try_get_script_mut::<CharacterController>().unwrap().set_intent(walk(DVec3::X));
    (scene, character)
}

fn feet_in(game: &mut Game, scene: Handle<Scene>, node: Handle<Node>) -> DVec3 {
    game.headless.script::<CharacterController>(scene, node).unwrap().character().unwrap().position()
}

#[test]
fn scenes_have_their_own_worlds_and_one_that_is_reloaded_starts_afresh() {
    let mut game = Game::new(Settings::default());
    for height in [-3.0, 1.0, -7.0] {
        let (scene, other) = level(height);
        let scene = game.headless.add_scene(scene);
        assert_at(game.hold(IDLE, 1.0), DVec3::ZERO, MILLIMETRE);
        assert_at(feet_in(&mut game, scene, other), v(3.2, height, 0), 0.1);
        game.headless.engine.scenes.remove(scene);
        game.hold(IDLE, DT);
        assert!(game.headless.plugin().unwrap().scene_world(scene).is_none());
    }
}

#[test]
fn a_paused_scene_stands_still_while_another_runs_and_then_goes_on_as_if_it_had_not() {
    let leap = Intent { jump: true, ..sprint(DVec3::Z) };
    let [mut game, mut unpaused] = [0; 2].map(|_| Game::new(Settings::default()));
    let before = game.hold(leap, 0.3);
    let (scene, other) = level(0.0);
    let scene = game.headless.add_scene(scene);
    *game.headless.engine.scenes[game.scene].enabled = false;
    assert_eq!(game.hold(leap, 2.0), before);
    assert!(feet_in(&mut game, scene, other).x > 6.0);
    *game.headless.engine.scenes[game.scene].enabled = true;
    assert_eq!(game.hold(leap, 0.3), unpaused.hold(leap, 0.6));
}

#[test]
fn two_local_players_each_obey_their_own_keys_and_have_their_own_camera() {
    let mut game = Game::new(Settings::default());
    let players = [("W", 5), ("Up", 9)].map(|(key, x)| {
        let bindings =
            Some(Resource::new_embedded(Bindings { forward: vec![key.to_owned()], ..Bindings::default() }));
        let player = add_player(game.graph(), CharacterFiles { bindings, ..Default::default() });
        game.put(player, v(x, 0, 0));
        player
    });
    game.hold(IDLE, 0.1);
    for (key, expected) in [(KeyCode::ArrowUp, [false, true]), (KeyCode::KeyW, [true, true])] {
        for player in players {
            game.headless.script::<PlayerInput>(game.scene, player).unwrap().set_control(
                &Graph::new(),
                Control::Key(key),
                true,
            );
        }
        game.hold(IDLE, 1.0);
        let scene = game.scene;
        assert_eq!(players.map(|player| feet_in(&mut game, scene, player).z > 3.0), expected);
    }
    game.headless.present(0.0, DT);
    for (player, x) in players.into_iter().zip([5.0, 9.0]) {
        let camera = *game.headless.script::<PlayerInput>(game.scene, player).unwrap().camera;
        assert_near(game.graph()[camera].global_position().x.into(), x, 0.01);
    }
}

#[test]
fn installing_claims_no_ron_files_and_adds_no_scene() {
    let mut headless = Headless::new(ParkourPlugin::default()).unwrap();
    headless.engine.add_plugin(CoursePlugin::default());
    headless.update(DT);
    let loaders = headless.engine.resource_manager.state().loaders.clone();
    let claims = |extension: &str| loaders.lock().iter().any(|loader| loader.supports_extension(extension));
    assert!(claims("parkour") && !claims("ron") && headless.engine.scenes.iter().count() == 0);
}
