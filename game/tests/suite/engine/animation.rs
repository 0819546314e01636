//! The Character Animator in a scene, and the calls that scripts make on a controller.

use super::*;
use fyrox::{
    core::visitor::Visitor,
    scene::camera::{Camera, Projection},
};
use fyrox_parkour::{
    engine::{CharacterAnimator, to_sim},
    internals::pose::{Joint, Side, TouchKind},
    moves::Jump,
    sim::Event,
};

fn animated() -> Game {
    let mut game = Game::new(Settings::default());
    let (player, floor) = (game.player, game.graph().find_by_name_from_root("Thing").unwrap().0);
    game.graph()[floor].set_tag("gravel".to_owned());
    game.graph()[player].add_script(CharacterAnimator::default());
    game.graph()[player].add_script(Listener::default());
    game.hold(IDLE, 0.1);
    game
}

/// With a camera that keeps this many metres behind.
fn seen_from(distance: f64) -> Game {
    let mut game = animated();
    let camera = game.camera;
    game.graph()[camera].remove_all_scripts();
    game.put(camera, v(0, 1, -distance));
    game
}

#[test]
fn a_planted_foot_is_drawn_still_between_ticks() {
    let mut game = animated();
    let player = game.player;
    let toes = CharacterAnimator::joint_node(game.graph(), player, Joint::Toes(Side::Left)).unwrap();
    let (mut planted, mut frames) = (None, 0);
    for _ in 0..200 {
        game.hold(sprint(DVec3::X), DT);
        let animator =
            game.headless.script::<CharacterAnimator>(game.scene, game.player).unwrap().animator().unwrap();
        let (was_planted, is_planted) = (planted, animator.floor_under(Side::Left).is_some());
        planted =
            is_planted.then(|| animator.world_point(animator.skeleton()[Joint::Toes(Side::Left)].position));
        for share in [0.2, 0.5, 0.9].into_iter().filter(|_| is_planted && was_planted.is_some()) {
            game.headless.present(share * DT, DT);
            assert_at(to_sim(game.graph()[toes].global_position()), planted.unwrap(), 0.01);
            frames += 1;
        }
    }
    assert!(frames > 60);
}

#[test]
fn scripts_hear_of_steps_and_landings_with_the_surfaces_tag() {
    let mut game = animated();
    game.hold(walk(DVec3::Z), 1.0);
    game.hold(JUMP, 1.0);
    let Listener { events, touches, .. } =
        game.headless.script::<Listener>(game.scene, game.player).unwrap().clone();
    let graph = game.graph();
    let landings = events.iter().filter_map(|heard| match heard.event {
        Event::Landed { speed, .. } => Some(format!("landed at {speed:.0} on {}", heard.surface(graph))),
        _ => None,
    });
    let heard: Vec<_> = touches
        .iter()
        .map(|heard| format!("{:?} on {}", heard.touch.kind, heard.surface(graph)))
        .chain(landings)
        .collect();
    for expected in [
        "Footstep(Left) on gravel",
        "Footstep(Right) on gravel",
        "Landing on gravel",
        "landed at 6 on gravel",
    ] {
        assert!(heard.iter().any(|line| line == expected), "{heard:?}");
    }
}

#[test]
fn a_copy_of_a_running_character_has_one_figure_of_its_own() {
    let mut game = animated();
    let player = game.player;
    let copy = game.graph().copy_node_inplace(player, &mut |_, _| true).0;
    assert_eq!(CharacterAnimator::joint_node(game.graph(), copy, Joint::Head), None);
    game.put(copy, v(5, 0, 0));
    game.hold(IDLE, 0.1);
    for (character, x) in [(player, 0.0), (copy, 5.0)] {
        let head = CharacterAnimator::joint_node(game.graph(), character, Joint::Head).unwrap();
        let graph = game.graph();
        assert_at(to_sim(graph[head].global_position()), v(x, 1.57, 0), 0.05);
        assert_eq!(
            graph[character].children().iter().filter(|child| graph[**child].name() == "Figure").count(),
            1
        );
    }
}

#[test]
fn a_script_can_teleport_launch_freeze_and_add_a_move() {
    let mut game = Game::new(Settings::default());
    game.controller().teleport(v(3, 0, 4), 1.0);
    game.controller().add_impulse(v(0, 6, 0));
    assert_at(game.hold(IDLE, 0.4), v(3, 1.2, 4), 1e-6);
    game.controller().set_frozen(true);
    assert_at(game.hold(sprint(DVec3::X), 1.0), v(3, 1.2, 4), 1e-6);
    game.controller().set_frozen(false);
    assert_at(game.hold(IDLE, 0.5), v(3, 0, 4), 1e-6);
    assert_eq!(game.character().yaw(), 1.0);

    game.controller().add_move(Jump { height: 4.8, ..Jump::default() });
    assert_near(game.hold(JUMP, 0.8).y, 4.8, 1e-6);
}

#[test]
fn the_widening_is_added_to_the_cameras_own_field_of_view_and_taken_off_again() {
    let mut game = Game::new(Settings::default());
    let camera = game.camera;
    let degrees = [IDLE, sprint(DVec3::Z), IDLE].map(|intent| {
        game.hold(intent, 1.0);
        (0..200).for_each(|_| game.headless.present(0.0, DT));
        let Some(Projection::Perspective(lens)) = game.graph()[camera].cast().map(Camera::projection) else {
            panic!()
        };
        f64::from(lens.fov.to_degrees())
    });
    assert_near(degrees[1] - degrees[0], 8.0, 0.01);
    assert_near(degrees[2], degrees[0], 0.01);
}

#[test]
fn the_renderer_gets_the_pose_between_ticks_and_bounds_that_hold_it() {
    let mut game = animated();
    let (player, mannequin) = (game.player, fyrox_parkour::internals::figure::Figure::mannequin());
    let hand = CharacterAnimator::joint_node(game.graph(), player, Joint::Hand(Side::Left)).unwrap();
    for tick in 0..90 {
        game.hold(Intent { jump: tick > 40, ..sprint(DVec3::X) }, DT);
        game.headless.present(0.4 * DT, DT);
        let drawn = game.headless.gather(game.scene).remove(0).bundles;
        assert_eq!(drawn.len(), mannequin.parts.len());
        let skin = &drawn[0].instances[0];
        let moved = |joint: usize, rest: DVec3| {
            to_sim(skin.bone_matrices[joint].transform_point(&to_engine(rest).into()).coords)
        };
        let wrist = moved(Joint::Hand(Side::Left).index(), mannequin.rig.rest(Joint::Hand(Side::Left)));
        assert_at(wrist, to_sim(game.graph()[hand].global_position()), 1e-4);
        let bounds = game.graph()[skin.node_handle].world_bounding_box();
        for vertex in mannequin.parts.iter().flat_map(|part| &part.vertices) {
            let pulls = vertex.joints.into_iter().zip(vertex.weights);
            let place = pulls
                .map(|(joint, weight)| moved(joint.into(), vertex.position.into()) * f64::from(weight))
                .sum();
            assert!(bounds.is_contains_point(to_engine(place)), "{place} in tick {tick}");
        }
    }
}

#[test]
fn a_distant_figure_is_posed_less_often_but_moves_in_every_frame_and_keeps_its_footsteps() {
    let [near, far, unthinned] =
        [(8.0, 0.1), (200.0, 0.1), (200.0, 0.0)].map(|(distance, full_rate_size)| {
            let mut game = seen_from(distance);
            let player = game.player;
            *game.headless.script::<CharacterAnimator>(game.scene, player).unwrap().full_rate_size =
                full_rate_size;
            let foot = CharacterAnimator::joint_node(game.graph(), player, Joint::Foot(Side::Left)).unwrap();
            let (mut poses, mut drawn) = (Vec::new(), Vec::new());
            for _ in 0..600 {
                game.hold(sprint(DVec3::X), DT);
                game.headless.present(0.5 * DT, DT);
                game.headless.gather(game.scene);
                poses.push(
                    game.headless
                        .script::<CharacterAnimator>(game.scene, player)
                        .unwrap()
                        .animator()
                        .unwrap()
                        .skeleton()
                        .clone(),
                );
                drawn.push(**game.graph()[foot].local_transform().position());
            }
            poses.dedup();
            drawn.dedup();
            let touches = &game.headless.script::<Listener>(game.scene, player).unwrap().touches;
            (
                poses.len(),
                drawn.len(),
                touches.iter().filter(|heard| matches!(heard.touch.kind, TouchKind::Footstep(_))).count(),
            )
        });
    assert_eq!((near.0, near.1, near), (600, 600, unthinned));
    assert!(
        (150..=152).contains(&far.0) && far.1 == 600 && far.2.abs_diff(near.2) <= 2,
        "{far:?} against {near:?}"
    );
}

#[test]
fn a_distant_figure_tells_of_every_landing() {
    let mut game = seen_from(200.0);
    // Each jump lands at another place in the four ticks between poses.
    for tick in 0..8 * 101 {
        game.hold(Intent { jump: tick % 101 < 30, ..IDLE }, DT);
        game.headless.present(0.0, DT);
        game.headless.gather(game.scene);
    }
    let touches = &game.headless.script::<Listener>(game.scene, game.player).unwrap().touches;
    assert_eq!(touches.iter().filter(|heard| heard.touch.kind == TouchKind::Landing).count(), 8);
}

#[test]
fn what_is_attached_outlasts_a_change_of_outfit() {
    let mut game = animated();
    let player = game.player;
    let head = CharacterAnimator::joint_node(game.graph(), player, Joint::Head).unwrap();
    game.headless.script::<CharacterAnimator>(game.scene, player).unwrap().tint.r = 200;
    game.hold(IDLE, 0.1);
    assert_eq!(CharacterAnimator::joint_node(game.graph(), player, Joint::Head), Some(head));
}

#[test]
fn a_scene_that_was_saved_while_it_ran_loads_with_one_figure() {
    let (mut game, mut saved) = (animated(), Visitor::new());
    game.headless.engine.scenes[game.scene].save("Scene", &mut saved).unwrap();
    let (engine, mut saved) =
        (&game.headless.engine, Visitor::load_from_memory(&saved.save_binary_to_vec().unwrap()).unwrap());
    let loader = fyrox::scene::SceneLoader::load(
        "Scene",
        engine.serialization_context.clone(),
        Default::default(),
        engine.resource_manager.clone(),
        &mut saved,
        None,
    );
    game.scene = game.headless.add_scene(fyrox::core::futures::executor::block_on(loader.unwrap().finish()));
    game.hold(IDLE, 0.1);
    game.headless.present(0.0, DT);
    assert_eq!(game.graph().linear_iter().filter(|node| node.name() == "Figure").count(), 1);
    assert!(!game.headless.gather(game.scene)[0].bundles.is_empty());
}
