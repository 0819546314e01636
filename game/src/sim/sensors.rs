//! Tracks which sensors a character is in.

use super::Event;
use crate::{
    math::DVec3,
    mover::{Mover, Stage},
    world::{Body, BodyId, BodyKind, Filter, Nearby},
};

#[derive(Clone, Debug)]
pub(super) struct Sensors {
    nearby: Nearby,
    /// Both sorted.
    pub inside: Vec<BodyId>,
    was_inside: Vec<BodyId>,
}

impl Default for Sensors {
    fn default() -> Self {
        Self {
            nearby: Nearby::new(Filter::of(&[BodyKind::Sensor])),
            inside: Vec::new(),
            was_inside: Vec::new(),
        }
    }
}

impl Sensors {
    /// Reports what changed since the capsule was at `from`.
    #[inline]
    pub fn update(&mut self, stage: Stage, mover: &Mover, from: DVec3, events: &mut Vec<Event>) {
        if stage.world.has_sensors() || !self.inside.is_empty() {
            self.compare(stage, mover, from, events);
        }
    }

    fn compare(&mut self, stage: Stage, mover: &Mover, from: DVec3, events: &mut Vec<Event>) {
        self.nearby.set_identity(mover.groups(), None);
        std::mem::swap(&mut self.inside, &mut self.was_inside);
        self.inside.clear();
        let (radius, motion) = (stage.profile.radius, mover.position() - from);
        let axis = stage.profile.axis(mover.position());
        self.nearby.for_contacts(stage.world, axis, radius, |contact| self.inside.push(contact.body));
        // A mesh is only a skin. Seeing the back of its lid shows that the capsule is still within.
        for &id in &self.was_inside {
            if let Some(sensor) = stage.world.body(id).filter(|_| !self.inside.contains(&id)) {
                let up = DVec3::Y * (sensor.bounds().max.y - axis.bottom.y).max(0.0);
                if self.nearby.facing_along(stage.world, axis.bottom, up, |body| body.id() == id) > 0.0 {
                    self.inside.push(id);
                }
            }
        }
        // A fast capsule can pass through a thin sensor within a tick; it is then in for that tick.
        if motion.length_squared() > radius * radius {
            let is_new = |body: &Body, _| !self.was_inside.contains(&body.id());
            let crossed = self.nearby.sweep_where(stage.world, axis.shifted(-motion), radius, motion, is_new);
            self.inside.extend(crossed.map(|hit| hit.contact.body));
        }
        self.inside.sort_unstable();
        self.inside.dedup();
        let left = self.was_inside.iter().filter(|id| !self.inside.contains(id));
        events.extend(left.copied().map(Event::Left));
        let entered = self.inside.iter().filter(|id| !self.was_inside.contains(id));
        events.extend(entered.copied().map(Event::Entered));
    }
}
