//! Prints what the host's player is doing, for `scripts/adopt` to read. A real game needs none of this.

use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    plugin::{Plugin, PluginContext, error::GameResult},
};
use fyrox_parkour::engine::{CharacterAnimator, CharacterController};

#[derive(Clone, Debug, Default, Reflect, Visit)]
pub struct Witness;

impl Plugin for Witness {
    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        for node in context.scenes.iter().flat_map(|scene| scene.graph.linear_iter()) {
            let character = node.try_get_script().and_then(CharacterController::character);
            if let Some((character, animator)) = character.zip(node.try_get_script().and_then(CharacterAnimator::animator)) {
                let touches: Vec<_> = animator.touches().iter().map(|touch| touch.kind).collect();
                println!("player {} y={:.1} {touches:?}", character.move_name(), character.position().y);
            }
        }
        Ok(())
    }
}
