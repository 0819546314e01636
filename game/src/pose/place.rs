//! Between the world and figure space.

use crate::{
    math::{DPose3, DQuat, DVec3},
    world::{BodyId, Contact, World},
};

/// Where a figure stands in the world.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    pub origin: DVec3,
    pub facing: DQuat,
    /// Its size, with any squash or stretch.
    pub scale: DVec3,
}

impl Placement {
    #[inline]
    pub fn world_point(&self, point: DVec3) -> DVec3 {
        self.origin + self.facing * (point * self.scale)
    }

    #[inline]
    pub fn figure_point(&self, point: DVec3) -> DVec3 {
        self.figure_direction(point - self.origin) / self.scale
    }

    #[inline]
    pub fn figure_direction(&self, direction: DVec3) -> DVec3 {
        self.facing.inverse() * direction
    }
}

/// A place for a foot or a hand, in the world, which moves with the body that it is on.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spot {
    pub point: DVec3,
    /// The way that the back of the foot or hand faces.
    pub up: DVec3,
    /// The way that the toes or fingers point.
    pub forward: DVec3,
    /// None in mid-air, as for a stride over an edge.
    pub on: Option<(BodyId, DPose3)>,
}

impl Spot {
    pub fn at(world: &World, contact: &Contact, forward: DVec3) -> Self {
        let on = world.body(contact.body).map(|body| (contact.body, body.pose()));
        Self { point: contact.point, up: contact.normal, forward, on }
    }

    /// Catches up with its body.
    #[inline]
    pub fn ride(&mut self, world: &World) {
        let Some((id, was)) = self.on else { return };
        let body = world.body(id);
        self.on = body.map(|body| (id, body.pose()));
        if let Some(body) = body.filter(|body| body.pose() != was) {
            let carry = |offset: DVec3| body.carry(self.point + offset, was, body.pose());
            let point = carry(DVec3::ZERO);
            (self.up, self.forward, self.point) =
                (carry(self.up) - point, carry(self.forward) - point, point);
        }
    }
}
