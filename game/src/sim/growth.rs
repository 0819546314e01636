//! Whether a character has room to become larger.

use super::{Character, Rules};
use crate::{geometry::direction_of, math::DVec3, mover::Stage, probe::Probe, world::World};
use std::f64::consts::FRAC_PI_4;

impl Character {
    /// Whether it can go from `rules` to `larger` ones where it is, at most shifting off a wall or a slope.
    /// It cannot while it holds a ledge.
    pub fn has_room_for(&mut self, world: &World, rules: &Rules, larger: &Rules) -> bool {
        let (feet, profile) = (self.position(), &larger.profile);
        let height = self.height() * profile.height / rules.profile.height;
        let shift = 1.5 * (profile.radius - rules.profile.radius);
        let ways = (0..8).map(|eighth| direction_of(f64::from(eighth) * FRAC_PI_4));
        let is_free = self.gesture().ledge.is_none();
        let probe = Probe::new(Stage { world, profile }, &mut self.probes);
        is_free
            && [DVec3::ZERO]
                .into_iter()
                .chain(ways)
                .any(|way| probe.fits(feet + (way + DVec3::Y * 0.5) * shift, height))
    }
}
