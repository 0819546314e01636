//! The Character Animator in a scene, and the calls that scripts make on a controller.

use super::*;
use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    scene::camera::{Camera, Projection},
    script::{ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use fyrox_parkour::{
    engine::{CharacterAnimator, CharacterEvent, TouchEvent, to_sim},
    moves::Jump,
    pose::{Joint, Side},
    sim::Event,
};

#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6d1f0c52-7a0e-4c55-9b52-3f1f4f6a8cf2")]
struct Ear {
    heard: Vec<String>,
}

impl ScriptTrait for Ear {
    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        let graph = &ctx.scene.graph;
        if let Some(event) = message.downcast_ref::<TouchEvent>() {
            self.heard.push(format!("{:?} on {}", event.touch.kind, event.surface(graph)));
        }
        if let Some(event @ CharacterEvent { event: Event::Landed { speed, .. }, .. }) =
            message.downcast_ref()
        {
            self.heard.push(format!("landed at {speed:.0} on {}", event.surface(graph)));
        }
        Ok(())
    }
}

fn animated() -> Game {
    let mut game = Game::new(Settings::default());
    let (player, floor) = (game.player, game.graph().find_by_name_from_root("Thing").unwrap().0);
    game.graph()[floor].set_tag("gravel".to_owned());
    game.graph()[player].add_script(CharacterAnimator::default());
    game.graph()[player].add_script(Ear::default());
    game.hold(IDLE, 0.1);
    game
}

#[test]
fn a_planted_foot_is_drawn_still_between_ticks() {
    let mut game = animated();
    let toes = game
        .headless
        .script::<CharacterAnimator>(game.scene, game.player)
        .unwrap()
        .joint_node(Joint::Toes(Side::Left))
        .unwrap();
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
    let heard = &game.headless.script::<Ear>(game.scene, game.player).unwrap().heard;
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
    game.put(copy, v(5, 0, 0));
    game.hold(IDLE, 0.1);
    game.headless.present(0.0, DT);
    for (character, x) in [(player, 0.0), (copy, 5.0)] {
        let head = game
            .headless
            .script::<CharacterAnimator>(game.scene, character)
            .unwrap()
            .joint_node(Joint::Head)
            .unwrap();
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
