//! What a game can do to a character from outside, as data that a recording can hold.

use super::{Character, Rules};
use crate::{
    math::DVec3,
    plain,
    world::{Groups, World},
};
use serde::{Deserialize, Serialize};

/// A call on a [`Character`] between two ticks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Call {
    /// [`Character::teleport`], to these feet and this yaw.
    Teleport(#[serde(with = "plain::vector")] DVec3, f64),
    /// [`Character::add_impulse`].
    AddImpulse(#[serde(with = "plain::vector")] DVec3),
    /// [`Character::set_frozen`].
    SetFrozen(bool),
    /// [`Character::set_groups`].
    SetGroups(Groups),
}

impl Call {
    /// Makes the call.
    pub fn apply(self, character: &mut Character, world: &World, rules: &Rules) {
        match self {
            Self::Teleport(feet, yaw) => character.teleport(world, rules, feet, yaw),
            Self::AddImpulse(change) => character.add_impulse(change),
            Self::SetFrozen(is_frozen) => character.set_frozen(is_frozen),
            Self::SetGroups(groups) => character.set_groups(groups),
        }
    }
}
