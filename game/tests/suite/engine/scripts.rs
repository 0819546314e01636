//! What the controller does in a scene.

use super::*;
use fyrox::{
    core::{algebra::Vector3, reflect::Reflect},
    scene::{collider::Collider, rigidbody::RigidBody},
};
use fyrox_parkour::{
    course::MovingPlatform,
    engine::{PlayerInput, global_matrix, to_sim},
    sim::Event,
};

fn place_of(game: &mut Game, node: Handle<Node>) -> DVec3 {
    to_sim(global_matrix(game.graph(), node).column(3).xyz())
}

#[test]
fn the_script_runs_the_same_simulation_and_moves_its_node() {
    let mut game = Game::new(Settings::default());
    let mut run = Yard::flat().start(Settings::default(), DVec3::ZERO, 60);
    for intent in [sprint(DVec3::X), JUMP, walk(DVec3::NEG_Z)] {
        run.hold(intent, 0.3);
        assert_eq!(game.hold(intent, 0.3), run.feet());
    }
    let player = game.player;
    assert_at(place_of(&mut game, player), run.feet(), 1e-5);
    assert_at(to_sim(game.graph()[player].look_vector()), towards(run.character.yaw().to_degrees()), 1e-5);
}

#[test]
fn a_stretched_node_or_a_moved_parent_changes_nothing() {
    let mut game = Game::new(Settings::classic());
    let player = game.player;
    let parent = PivotBuilder::new(base_at("Parent", v(7, 3, 1))).build(game.graph());
    game.graph().link_nodes_keep_global_transform(player, parent);
    game.graph()[player]
        .local_transform_mut()
        .set_position(Vector3::new(-7.0, -3.0, -1.0))
        .set_scale(Vector3::new(1.0, 2.2, 1.0));
    let expected = Yard::flat().classic(DVec3::ZERO).hold(walk(DVec3::X), 10.0)[599].feet;
    assert_at(game.hold(walk(DVec3::X), 10.0), expected, MILLIMETRE);
    assert_at(place_of(&mut game, player), expected, MILLIMETRE);
}

#[test]
fn moving_the_node_teleports_and_falling_off_respawns() {
    let mut game = Game::new(Settings::default());
    game.put(game.player, v(150, 0, 0));
    game.headless.present(0.0, DT);
    assert_at(game.hold(IDLE, 0.8), v(150, -4.8, 0), 1e-6);
    assert_eq!(game.hold(IDLE, 0.2), DVec3::ZERO);

    *game.controller().respawn = false;
    game.put(game.player, v(150, 0, 0));
    assert_near(game.hold(IDLE, 2.0).y, -30.0, 1e-6);
}

#[test]
fn a_saved_file_applies_within_a_second_and_a_bad_one_keeps_the_last_good_values() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("live.parkour");
    let mut game = Game::new(Settings::default());
    let plugin = game.headless.engine.plugins_mut()[0].cast_mut::<ParkourPlugin>().unwrap();
    plugin.watch_file(&game.settings, path.clone());
    for (text, speed, problem) in [
        ("(movement: (walk_speed: 1))", 1.0, None),
        ("(movement: (walk_speed: -))", 1.0, Some(1)),
        ("(movement: (walk_speed: 5))", 5.0, None),
    ] {
        std::fs::write(&path, text).unwrap();
        game.hold(walk(DVec3::Z), 0.9);
        assert_near(game.character().travelled_velocity().z, speed, 1e-9);
        assert_eq!(
            game.headless.plugin().unwrap().problems().next().map(|problem| problem.line.unwrap()),
            problem
        );
    }
}

#[test]
fn a_moving_platform_carries_the_character_without_slip() {
    let mut game = Game::new(Settings::default());
    let [deck, _] =
        add_body(game.graph(), RigidBodyType::Static, ColliderShape::cylinder(0.1, 3.0), v(0, 1, 0));
    let mut platform = MovingPlatform::default();
    (*platform.travel, *platform.spin) = (Vector3::new(6.0, 2.0, 0.0), 45.0);
    game.graph()[deck].add_script(platform);
    game.put(game.player, v(0, 1.1, 2));
    let mut furthest: f64 = 0.0;
    for _ in 0..600 {
        let feet = game.hold(IDLE, DT);
        // This is the pose that Fyrox draws.
        let on_deck = game.graph()[deck]
            .global_transform()
            .try_inverse()
            .unwrap()
            .transform_point(&to_engine(feet).into());
        assert_at(to_sim(on_deck.coords), v(0, 0.1, 2), MILLIMETRE);
        furthest = furthest.max(feet.y);
    }
    assert_near(furthest, 3.1, MILLIMETRE);
}

#[test]
fn light_props_are_pushed_along_and_heavy_ones_are_not() {
    for (mass, moves) in [(0.2, true), (25.0, true), (2000.0, false)] {
        let mut game = Game::new(Settings::default());
        let [prop, _] = add_body(
            game.graph(),
            RigidBodyType::Dynamic,
            ColliderShape::cuboid(0.6, 0.4, 0.6),
            v(0, 0.4, 2),
        );
        game.graph()[prop].cast_mut::<RigidBody>().unwrap().set_mass(mass);
        let rough: Vec<_> =
            game.graph().linear_iter_mut().filter_map(|node| node.cast_mut::<Collider>()).collect();
        rough.into_iter().for_each(|collider| _ = collider.set_friction(0.4));
        for _ in 0..180 {
            game.hold(walk(DVec3::Z), DT);
            let speed = game.graph()[prop].cast::<RigidBody>().unwrap().lin_vel().norm();
            assert!(speed < 4.0, "a {mass} kg prop was flung at {speed} m/s");
        }
        let pushed = place_of(&mut game, prop).z - 2.0;
        assert!(if moves { pushed > 5.0 } else { pushed < 0.01 }, "a {mass} kg prop went {pushed} m");
    }
}

#[test]
fn a_thrown_prop_bounces_off_the_character() {
    let mut game = Game::new(Settings::default());
    let [ball, _] = add_body(game.graph(), RigidBodyType::Dynamic, ColliderShape::ball(0.3), v(0, 1.2, 2));
    game.graph()[ball].cast_mut::<RigidBody>().unwrap().set_lin_vel(Vector3::z() * -8.0);
    assert_at(game.hold(IDLE, 1.0), DVec3::ZERO, MILLIMETRE);
    assert!(place_of(&mut game, ball).z > 0.4);
}

#[test]
fn another_character_blocks_until_it_is_disabled() {
    let mut game = Game::new(Settings::classic());
    let other = PivotBuilder::new(base_at("Other", v(0, 0, 1)).with_script(CharacterController::default()))
        .build(game.graph());
    assert_near(game.hold(walk(DVec3::Z), 1.0).z, 0.44, MILLIMETRE);
    let nodes = game.graph().node_count();
    game.graph()[other].set_enabled(false);
    assert!(game.hold(walk(DVec3::Z), 1.0).z > 2.3);
    assert_eq!(game.graph().node_count(), nodes - 2, "its physics stand-in goes too");
    game.graph()[other].set_enabled(true);
    assert_near(game.hold(walk(DVec3::NEG_Z), 2.0).z, 1.56, MILLIMETRE);
}

#[test]
fn scripts_hear_of_a_sensor_by_its_node() {
    let mut game = Game::new(Settings::classic());
    let [body, sensor] =
        add_body(game.graph(), RigidBodyType::Static, ColliderShape::cuboid(1.0, 1.0, 0.2), v(0, 1, 1));
    game.graph()[sensor].cast_mut::<Collider>().unwrap().set_is_sensor(true);
    game.graph()[body].add_script(Listener::default());
    game.hold(walk(DVec3::Z), 1.5);
    let player = game.player;
    let heard = &game.headless.script::<Listener>(game.scene, body).unwrap().events;
    assert!(matches!(
        heard.iter().map(|message| message.event).collect::<Vec<_>>()[..],
        [Event::Entered(_), Event::Left(_)]
    ));
    assert!(heard.iter().all(|message| (message.character, message.other) == (player, Some(sensor))));
}

#[test]
fn every_field_of_every_script_has_a_tooltip_and_every_number_a_range() {
    let scripts: [&dyn Reflect; 4] = [
        &PlayerInput::default(),
        &CharacterController::default(),
        &OrbitCamera::default(),
        &MovingPlatform::default(),
    ];
    for script in scripts {
        script.fields_ref(&mut |fields| {
            assert!(!fields.is_empty());
            for field in fields {
                assert!(field.doc.ends_with('.'), "{}", field.name);
                assert!(
                    !field.value.type_name().contains("<f32")
                        || field.min_value.zip(field.max_value).is_some(),
                    "{}",
                    field.name
                );
            }
        });
    }
}
