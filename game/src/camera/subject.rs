//! What a camera follows.

use crate::{
    math::DVec3,
    sim::{Character, Rules},
    world::Groups,
};

/// What a camera follows. Lengths are in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Subject {
    /// The lowest point of its capsule as drawn.
    pub feet: DVec3,
    /// The capsule's present height.
    pub height: f64,
    /// The capsule's height when upright.
    pub standing_height: f64,
    /// The capsule's radius.
    pub radius: f64,
    /// Whether it keeps low, as in a slide. A tuck in a vault does not count.
    pub is_low: bool,
    /// Its level velocity, in m/s.
    pub velocity: DVec3,
    /// Its speed on a scale from 0, at a walk, to 1, at a sprint.
    pub haste: f64,
    /// How far it leans, from -1 (to its right) to 1 (to its left).
    pub lean: f64,
    /// The world height of a ledge that it holds or reaches for.
    pub ledge_height: Option<f64>,
    /// The camera passes through whatever the character does.
    pub groups: Groups,
}

impl Subject {
    /// A character as of its last tick.
    pub fn of(character: &Character, rules: &Rules) -> Self {
        let (movement, velocity) = (&rules.tuning().movement, character.travelled_velocity());
        let span = (movement.sprint_speed - movement.walk_speed).max(0.5);
        Self {
            feet: character.position(),
            height: character.height(),
            standing_height: rules.profile().height,
            radius: rules.profile().radius,
            is_low: character.gesture().is_low,
            velocity,
            haste: (velocity.length() - movement.walk_speed) / span,
            lean: character.gesture().lean,
            ledge_height: character.gesture().ledge.map(|ledge| ledge.lip.y),
            groups: character.groups(),
        }
    }

    /// The point of the capsule's axis that is nearest to the world `height`.
    pub(super) fn inside(&self, height: f64) -> DVec3 {
        let (bottom, top) = (self.feet.y + self.radius, self.feet.y + self.height - self.radius);
        self.feet.with_y(height.min(top).max(bottom))
    }
}
