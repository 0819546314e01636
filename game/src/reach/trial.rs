//! A character in a made-up world, for one experiment.

use crate::{
    math::{DPose3, DVec3},
    sim::{Character, Clock, Intent, Rules},
    world::{Body, Shape, World},
};

pub(super) const DT: f64 = 1.0 / Clock::HZ;
/// Whatever takes longer than this many ticks never ends.
const PATIENCE: usize = 30 * 60;
/// Half the size of a floor, in metres: more than any settings cross in that time.
pub(super) const FAR: f64 = 5000.0;

pub(super) const IDLE: Intent =
    Intent { direction: DVec3::ZERO, sprint: false, jump: false, crouch: false, action: false };
pub(super) const SPRINT: Intent = Intent { direction: DVec3::Z, sprint: true, ..IDLE };
pub(super) const LEAP: Intent = Intent { jump: true, ..SPRINT };

/// A world of boxes, each between two corners.
pub(super) fn boxes(corners: impl IntoIterator<Item = [[f64; 3]; 2]>) -> World {
    let mut world = World::default();
    for [from, to] in corners.into_iter().map(|corners| corners.map(DVec3::from)) {
        world.add(Body::new(Shape::cuboid((to - from).abs()), DPose3::from_translation(from.midpoint(to))));
    }
    world
}

/// A floor at y = 0 between these two values of z.
pub(super) fn floor(from: f64, to: f64) -> [[f64; 3]; 2] {
    [[-FAR, -1.0, from], [FAR, 0.0, to]]
}

/// A wall along z that is just off the left side of a character at x = 0.
pub(super) fn side_wall(rules: &Rules) -> [[f64; 3]; 2] {
    let x = rules.profile().radius + 0.1 * rules.profile().size();
    [[x, -FAR, -FAR], [x + 1.0, FAR, FAR]]
}

#[derive(Clone)]
pub(super) struct Trial<'a> {
    pub world: &'a World,
    pub rules: &'a Rules,
    pub character: Character,
}

impl<'a> Trial<'a> {
    /// At `feet`, already going at `velocity`.
    pub fn new(world: &'a World, rules: &'a Rules, feet: DVec3, velocity: DVec3) -> Self {
        let mut character = Character::new(world, rules, feet, crate::geometry::yaw_of(velocity));
        character.set_velocity(velocity);
        Self { world, rules, character }
    }

    /// At a sprint along +Z from `z`.
    pub fn sprinting(world: &'a World, rules: &'a Rules, z: f64) -> Self {
        Self::new(world, rules, DVec3::Z * z, DVec3::Z * rules.tuning().movement.sprint_speed)
    }

    pub fn tick(&mut self, intent: Intent) -> &Character {
        self.character.tick(self.world, self.rules, &intent, DT);
        &self.character
    }

    /// Holds `intent` up to and including the tick after which `is_over`, and returns how many
    /// ticks that took.
    pub fn until(&mut self, intent: Intent, mut is_over: impl FnMut(&Character) -> bool) -> Option<usize> {
        (1..=PATIENCE).find(|_| is_over(self.tick(intent)))
    }
}
