//! Lets the world act on the capsule: carry it, sweep it aside, push it out.

use super::{Mover, SLOP, Stage};
use crate::{
    geometry::yaw_of,
    math::DVec3,
    world::{Body, BodyKind},
};

/// What the world did to a capsule since its last tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Followed {
    /// Radians that the ground turned about the vertical.
    pub turn: f64,
    /// Whether a moving solid presses it against something. It may have been squeezed out to the side.
    pub crushed: bool,
}

impl Mover {
    /// Catches up with the world. Call it at the start of each tick, after bodies have moved.
    #[inline]
    pub fn follow_world(&mut self, stage: Stage) -> Followed {
        let turn = self.ride(stage);
        if stage.world.longest_travel() > stage.profile.radius * 0.5 {
            self.yield_to_fast_body(stage);
        }
        self.refresh_touches(stage);
        Followed { turn, crushed: self.recover(stage) }
    }

    #[inline]
    fn ride(&mut self, stage: Stage) -> f64 {
        let Some(ground) = &mut self.ground else { return 0.0 };
        let Some(support) = stage.world.body(ground.body).filter(|body| body.has_moved()) else { return 0.0 };
        let (from, to) = (ground.pose, support.pose());
        if from == to {
            return 0.0;
        }
        ground.pose = to;
        ground.point = support.carry(ground.point, from, to);
        self.be_moved_by(stage, support, support.carry(self.position, from, to) - self.position);
        if support.kind() == BodyKind::Prop || from.rotation == to.rotation {
            return 0.0;
        }
        yaw_of(to.rotation * (from.rotation.inverse() * DVec3::Z))
    }

    /// Recovery would push the capsule out of the far side of a body that came most of the way
    /// through it in one tick, so such a body is swept against by their relative motion.
    #[cold]
    fn yield_to_fast_body(&mut self, stage: Stage) {
        let (axis, radius) = (stage.profile.axis(self.position), stage.profile.radius);
        let support = self.ground.and_then(|ground| stage.world.body(ground.body));
        let mut furthest: Option<(DVec3, &Body)> = None;
        let region = axis.bounds().grown(radius);
        stage.world.for_moving_near(&region, |body| {
            let travel = stage.world.travel_at(body, axis.at(axis.length * 0.5));
            if body.kind() != BodyKind::Solid
                || travel.length() <= radius * 0.5
                || support.is_some_and(|support| support.moves_with(body))
            {
                return;
            }
            let only_it = |other: &Body, _| other.id() == body.id();
            let Some(hit) =
                self.nearby.sweep_where(stage.world, axis.shifted(travel), radius - SLOP, -travel, only_it)
            else {
                return;
            };
            let push = (travel * (1.0 - hit.share)).project_onto_normalized(hit.contact.normal);
            let rank = |push: DVec3, body: &Body| (push.length_squared(), body.id());
            if furthest.is_none_or(|(most, by)| rank(push, body) > rank(most, by)) {
                furthest = Some((push, body));
            }
        });
        if let Some((push, body)) = furthest {
            self.be_moved_by(stage, body, push);
        }
    }

    /// Slides past everything but `mover` itself, which is already where it is going.
    #[inline]
    fn be_moved_by(&mut self, stage: Stage, mover: &Body, motion: DVec3) {
        self.touches.clear();
        self.touches_key = None;
        self.slide(stage, motion, |body| !body.moves_with(mover));
    }
}
