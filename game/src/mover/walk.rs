//! Motion over the ground.
//!
//! The capsule travels in the plane of its floor. Every other plane becomes the vertical wall
//! through its crease with that floor, so the problem is a flat one: slopes cost no speed or
//! heading, and steep faces cannot be climbed.

use super::{
    MOST_SWEEPS, Mover, SLOP, Stage,
    touches::{Planes, solve},
};
use crate::{
    geometry::{Plane, horizontal},
    math::DVec3,
    world::Contact,
};

/// Enough for a sprint up a narrow flight at 30 Hz.
const MOST_STEPS: usize = 3;
/// A contact whose normal's `y` is under this touches the very top of the head.
const LINTEL_Y: f64 = -0.99;

impl Mover {
    /// Moves by the level part of `motion`, in metres, along the ground: sliding along walls, up
    /// steps and down onto the ground that the sphere check finds. Off a ledge it ends airborne.
    pub fn walk(&mut self, stage: Stage, motion: DVec3) {
        let start = self.position;
        let target = start + motion;
        let (mut level, mut incline) =
            self.ground().map_or((start.y, DVec3::Y), |ground| (ground.point.y, ground.normal));
        let mut aim = horizontal(motion);
        let mut steps = 0;
        self.touches.iter_mut().for_each(|touch| touch.is_wall = false);
        if self.contacts().any(|contact| contact.normal.y < LINTEL_Y) {
            self.forget_grazed_lintels(stage, aim);
        }
        for _ in 0..MOST_SWEEPS {
            let remaining = horizontal(target - self.position);
            if steps < MOST_STEPS
                && let Some(top) = self.step_up(stage, remaining, level)
            {
                (level, incline) = (top, DVec3::Y);
                steps += 1;
            }
            aim = self.goal_on_ground(stage, remaining, aim, incline);
            if self.advance(stage, aim, |_| true) {
                break;
            }
        }
        self.keep_to_ground(stage, (self.position.y - start.y).max(0.0), steps > 0);
    }

    /// In a doorway just as high as the capsule, the lintel's tangent plane bars the way although
    /// the lintel itself does not.
    #[cold]
    fn forget_grazed_lintels(&mut self, stage: Stage, motion: DVec3) {
        let (axis, radius) = (stage.profile.axis(self.position), stage.profile.radius - SLOP * 0.1);
        self.touches.retain(|Contact { normal, part, .. }| {
            normal.y >= LINTEL_Y
                || stage.world.with_part(*part, |piece| piece.sweep(axis, radius, motion, 1.0).is_some())
        });
        self.touches_key = None;
    }

    /// The allowed displacement whose level part is nearest to `wanted`. The floor is the walkable
    /// plane that is highest under `aim`, or, with none, a plane with the normal `incline`.
    #[inline]
    fn goal_on_ground(&self, stage: Stage, wanted: DVec3, aim: DVec3, incline: DVec3) -> DVec3 {
        let planes = || self.touches.iter().map(|touch| touch.plane);
        let floors = || planes().filter(|plane| stage.profile.is_walkable(plane.normal));
        let floor = floors()
            .reduce(|best, next| if next.height_at(aim) > best.height_at(aim) { next } else { best })
            .unwrap_or(Plane { normal: incline, gap: 0.0 });

        let mut walls = Planes::new();
        for plane in planes().filter(|plane| !stage.profile.is_walkable(plane.normal)) {
            if let Some(wall) = plane.upright_on(&floor) {
                walls.push(wall);
            }
        }
        let level = if walls.is_empty() { wanted } else { solve(&mut walls, wanted) };

        let mut height = floor.height_at(level);
        if self.touches.len() > 1 {
            height = floors().fold(height, |highest, other| highest.max(other.height_at(level)));
        }
        // Following a slope downwards is part of snapping to it.
        if stage.profile.ground_reach == 0.0 {
            height = height.max(-floor.gap.max(0.0));
        }
        let goal = level.with_y(height);
        if walls.is_empty() || floors().next().is_some() { goal } else { self.ducked(wanted, goal) }
    }

    /// Perched on an edge under an overhang, the only way off may be down and out at once.
    #[cold]
    fn ducked(&self, wanted: DVec3, goal: DVec3) -> DVec3 {
        if self.touches.iter().all(|touch| touch.plane.normal.y >= 0.0) {
            return goal;
        }
        let ducked = solve(&mut self.touches.planes(), wanted.with_y(-wanted.length()));
        if ducked.y <= 0.0 && ducked.dot(wanted) > goal.dot(wanted) { ducked } else { goal }
    }
}
