//! Keeps the parts of the body that nothing pins out of the geometry.

use super::{Joint, Rig, Side, Skeleton, carriage::Surroundings, fading};
use crate::math::DVec3;

// Lengths are in metres of figure space.
/// The half thickness of the trunk.
const TRUNK: f64 = 0.115;
/// The fastest that a limb gives way, in m/s; any faster would be a pop.
const FLINCH: f64 = 9.0;
/// The time constant, in seconds, with which it goes back.
const RELAXING: f64 = 0.05;

/// How far one free hand or foot is held out of the way.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Flinch(DVec3);

impl Flinch {
    /// The offset that keeps a ball of `radius`, at `end` of a limb from `root`, out of what lies between.
    pub fn tick(&mut self, around: &Surroundings, root: DVec3, end: DVec3, radius: f64) -> DVec3 {
        let ([from, to], radius) =
            ([root, end].map(|point| around.placement.world_point(point)), radius * around.size);
        let needed = around.probe.cast_sphere(from, radius, to - from).map(|hit| {
            let depth = radius - hit.normal.dot(to - hit.point);
            around.placement.figure_direction(hit.normal) * (depth / around.size)
        });
        self.0 = match needed {
            Some(needed) => self.0.move_towards(needed, FLINCH * around.dt),
            None => self.0 * fading(RELAXING, around.dt),
        };
        self.0
    }

    /// For a tick in which the limb is pinned.
    pub fn rest(&mut self) {
        self.0 = DVec3::ZERO;
    }
}

/// How far the trunk must go along the unit `normal` to be clear of the plane through `point`, all
/// in figure space. Parts above `highest` pass over it.
pub(super) fn trunk_depth((rig, body): (&Rig, &Skeleton), point: DVec3, normal: DVec3, highest: f64) -> f64 {
    let parts = [
        (body.head(rig), rig.head_radius),
        (body[Joint::Neck].position, TRUNK * 0.7),
        (body[Joint::Chest].position, TRUNK),
        (body[Joint::Spine].position, TRUNK),
        (body[Joint::Hips].position, TRUNK),
    ];
    let depth = |(centre, radius): (DVec3, f64)| {
        (radius - normal.dot(centre - point)).min(highest + radius - centre.y)
    };
    parts.into_iter().map(depth).fold(0.0, f64::max)
}

/// How far a foot that is not planted must rise to be out of the floor that the capsule is on or has
/// only just left.
pub(super) fn foot_depth(around: &Surroundings, rig: &Rig, body: &Skeleton, side: Side) -> Option<f64> {
    let joints = [Joint::Foot(side), Joint::Toes(side)].map(|joint| body[joint].position);
    let lowest = joints[usize::from(joints[1].y < joints[0].y)] + rig.sole(side);
    let point = around.placement.world_point(lowest);
    let above = point.with_y(point.y.max(around.placement.origin.y) + 0.05 * around.size);
    let floor = (lowest.y < 0.0).then(|| around.probe.floor_under(above, above.y - point.y)).flatten();
    // A top that the capsule is coming onto is for the foot to go round, not to jump onto.
    floor.map(|floor| (floor.point.y - point.y) / around.size).filter(|depth| *depth < 0.2)
}
