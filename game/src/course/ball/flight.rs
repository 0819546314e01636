//! Reflects a ball off whatever it meets.

use crate::{
    math::{DVec3, horizontal},
    world::{Axis, BodyId, BodyKind, Filter, Nearby, World},
};

/// In one update. A ball in a tighter spot than this waits for the next.
const MOST_BOUNCES: usize = 8;

/// A ball's flight, apart from any scene.
#[derive(Clone, Debug)]
pub struct Flight {
    /// Its middle, in metres.
    pub place: DVec3,
    /// Level, and of unit length.
    pub direction: DVec3,
    nearby: Nearby,
}

impl Flight {
    /// Starts from `place` along the level part of `direction`.
    pub fn new(place: DVec3, direction: DVec3) -> Self {
        let nearby = Nearby::new(Filter::of(&[BodyKind::Solid, BodyKind::Prop, BodyKind::Character]));
        Self { place, direction: horizontal(direction).normalize_or(DVec3::Z), nearby }
    }

    /// Goes `distance` metres as a ball of `radius`, and calls `on_hit` for each body that it bounces off.
    pub fn advance(&mut self, world: &World, radius: f64, mut distance: f64, mut on_hit: impl FnMut(BodyId)) {
        for _ in 0..MOST_BOUNCES {
            let hit = self.nearby.sweep(world, Axis::point(self.place), radius, self.direction * distance);
            let gone = distance * hit.map_or(1.0, |hit| hit.share);
            (self.place, distance) = (self.place + self.direction * gone, distance - gone);
            let Some(hit) = hit else { return };
            self.direction = self
                .direction
                .reflect(horizontal(hit.contact.normal).normalize_or(-self.direction))
                .normalize();
            on_hit(hit.contact.body);
        }
    }
}
