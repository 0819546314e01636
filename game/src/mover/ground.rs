//! Decides whether the capsule stands, and keeps it on ground that falls away.

use super::{Mover, SLOP, Stage};
use crate::{
    geometry::{Axis, horizontal, nearest_allowed},
    math::{DPose3, DVec3},
    plain,
    world::{BodyId, Contact, Hit},
};
use serde::{Deserialize, Serialize};

/// Ground that falls away is mostly within this many metres.
const USUAL_DROP: f64 = 0.01;
/// A walk may slip off something steep in this many moves of this many metres.
const MOST_SLIPS: usize = 4;
const SLIP: f64 = 0.012;
/// A contact that leans less than this from the vertical is a wall, not an edge underfoot.
pub(super) const LEAST_EDGE_Y: f64 = 0.01;

/// What a capsule stands on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ground {
    /// Unit normal of the plane that the capsule walks in. Always walkable.
    #[serde(with = "plain::vector")]
    pub normal: DVec3,
    /// Where it is touched, in metres.
    #[serde(with = "plain::vector")]
    pub point: DVec3,
    /// The body underfoot.
    pub body: BodyId,
    /// That body's pose when the capsule last followed it.
    #[serde(with = "plain::pose")]
    pub(super) pose: DPose3,
}

/// How much the capsule's past argues for standing on a steep edge.
#[derive(Clone, Copy, PartialEq)]
enum Arrival {
    Falling,
    Walking,
    Stepping,
}

impl Mover {
    /// Stands on what the capsule already touches, if that supports it.
    #[inline]
    pub(super) fn land(&mut self, stage: Stage) {
        self.stand(stage, Arrival::Falling);
    }

    /// After a walk that rose by `risen` metres, stays on the ground if the sphere check finds any.
    #[inline]
    pub(super) fn keep_to_ground(&mut self, stage: Stage, risen: f64, stepped: bool) {
        let arrival = if stepped { Arrival::Stepping } else { Arrival::Walking };
        self.refresh_touches(stage);
        if !self.stand(stage, arrival) {
            self.snap_down(stage, risen, arrival);
        }
    }

    fn snap_down(&mut self, stage: Stage, risen: f64, arrival: Arrival) {
        let reach = risen + stage.profile.ground_reach + 2.0 * SLOP;
        let (axis, radius) = (stage.profile.axis(self.position), stage.profile.radius - SLOP);
        let cast = self.nearby.sweep_to_near_hit(
            stage.world,
            axis,
            radius,
            DVec3::NEG_Y * reach,
            risen + USUAL_DROP,
        );
        let Some(Hit { share, contact }) = cast else { return };
        // The sweep ended a slop deep; come back up to rest at the full radius.
        let drop = (share * reach - (stage.profile.radius - contact.distance) / contact.normal.y).max(0.0);
        if drop > risen + SLOP && !self.sphere_finds_ground(stage, risen, &contact) {
            return;
        }
        let walked_to = self.position;
        self.position.y -= drop;
        // On curved ground a walk can end a little way up something steep. Slip back down now, or
        // pushing against it would leave the ground and land again every few ticks.
        for slip in 0..=MOST_SLIPS {
            if slip > 0 {
                self.slide(stage, DVec3::NEG_Y * SLIP, |_| true);
            }
            self.find_touches(stage);
            if self.stand(stage, arrival) {
                return;
            }
        }
        self.position = walked_to;
        self.find_touches(stage);
    }

    /// Lowers the ground sphere from inside the capsule to its offset below the feet. A bare
    /// overlap there would call walls ground. `landing` is where the capsule itself would touch.
    fn sphere_finds_ground(&mut self, stage: Stage, risen: f64, landing: &Contact) -> bool {
        let radius = stage.profile.ground_radius.min(stage.profile.radius - SLOP);
        let start = self.position + DVec3::Y * stage.profile.radius;
        let travel = stage.profile.radius - radius + risen + stage.profile.ground_reach;
        let path = Axis { bottom: start - DVec3::Y * travel, length: travel };
        let below = (path.bottom.y - landing.point.y).max(0.0);
        let passes_landing =
            horizontal(landing.point - start).length_squared() + below * below <= radius * radius;
        passes_landing
            || self.nearby.sweep(stage.world, Axis::point(start), radius, DVec3::NEG_Y * travel).is_some()
    }

    /// Sets the ground from the present touches, and says whether there is any.
    #[inline]
    fn stand(&mut self, stage: Stage, arrival: Arrival) -> bool {
        self.ground = None;
        let flattest =
            self.contacts().reduce(|best, next| if next.normal.y > best.normal.y { next } else { best });
        let Some(&contact) = flattest else { return false };
        let normal = if stage.profile.is_walkable(contact.normal) {
            Some(contact.normal)
        } else if contact.normal.y < LEAST_EDGE_Y {
            None
        } else {
            self.wedge_normal(stage)
                .or_else(|| self.is_on_stair_edge(stage, &contact, arrival).then_some(DVec3::Y))
        };
        if let Some(normal) = normal
            && let Some(body) = stage.world.body(contact.body)
        {
            self.ground =
                Some(Ground { normal, point: contact.point, body: contact.body, pose: body.pose() });
        }
        self.ground.is_some()
    }

    /// Steep faces support the capsule if together they push back along a walkable normal.
    fn wedge_normal(&self, stage: Stage) -> Option<DVec3> {
        if self.touches.len() < 2 {
            return None;
        }
        let fall = nearest_allowed(&self.touches.cone(), DVec3::NEG_Y).unwrap_or(DVec3::ZERO);
        (fall + DVec3::Y).try_normalize().filter(|normal| stage.profile.is_walkable(*normal))
    }

    /// The rounded foot meets an edge at a steep angle. It stands there only on the way up or down
    /// a step, when a floor lies within a step below.
    fn is_on_stair_edge(&mut self, stage: Stage, edge: &Contact, arrival: Arrival) -> bool {
        if arrival == Arrival::Stepping {
            return true;
        }
        // On narrow stairs the feet are already over the tread after next, hence the second look.
        let lowest = self.position.y - stage.profile.step_height;
        let floor =
            self.floor_under(stage, self.position, lowest).or_else(|| self.floor_before(stage, edge, lowest));
        floor.is_some() && (arrival == Arrival::Walking || self.is_tread_edge(stage, edge))
    }
}
