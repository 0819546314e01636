//! Motion through the air.
//!
//! Only the level part of a push meets a steep face, so pushing neither climbs it, nor slows the
//! slide down it, nor is dragged down an overhang. The fall itself is deflected but not slowed,
//! which is exactly a frictionless slide, and an edge's tilt never becomes launch speed.

use super::{
    MOST_SWEEPS, Mover, Stage,
    ground::LEAST_EDGE_Y,
    touches::{Planes, solve},
};
use crate::{
    geometry::{Plane, nearest_allowed},
    math::DVec3,
    world::{Body, Contact},
};

/// A ceiling that lets less than this share of a rise through ends the rise.
const LEAST_RISE: f64 = 0.5;

impl Mover {
    /// Leaves the ground and moves by `motion`, in metres, sliding along what it meets. It lands
    /// if it ends on ground and `velocity` is not upwards. Returns what walls and ceilings leave
    /// of `velocity`.
    pub fn fly(&mut self, stage: Stage, motion: DVec3, velocity: DVec3) -> DVec3 {
        self.glide(stage, motion);
        if self.touches.is_empty() {
            return velocity;
        }
        let clipped = self.clip_to_walls(stage, velocity);
        let mut velocity = if clipped == velocity || self.brushes_tread(stage) { velocity } else { clipped };
        if velocity.y <= 0.0 {
            self.land(stage);
        } else if nearest_allowed(&self.touches.cone(), DVec3::Y).is_none_or(|rise| rise.y < LEAST_RISE) {
            velocity.y = 0.0;
        }
        velocity
    }

    /// Leaves the ground and moves by `motion`, in metres, sliding along what it meets. It never lands.
    #[inline]
    pub fn glide(&mut self, stage: Stage, motion: DVec3) {
        self.leave_ground();
        self.slide(stage, motion, |_| true);
        self.refresh_touches(stage);
    }

    /// Counts it as airborne until it next lands.
    #[inline]
    pub fn leave_ground(&mut self) {
        self.ground = None;
    }

    /// Catching a foot on a stair or a ledge delays a leap, but must not take its momentum.
    fn brushes_tread(&mut self, stage: Stage) -> bool {
        let is_underfoot =
            |contact: &&Contact| (LEAST_EDGE_Y..stage.profile.least_ground_y).contains(&contact.normal.y);
        let edge = self.contacts().find(is_underfoot).copied();
        edge.is_some_and(|edge| self.is_tread_edge(stage, &edge))
    }

    /// `velocity` without the level part that goes into the walls which the capsule touches.
    #[inline]
    pub fn clip_to_walls(&self, stage: Stage, velocity: DVec3) -> DVec3 {
        let mut walls = self.upright_walls(stage);
        walls.iter_mut().for_each(|wall| wall.gap = 0.0);
        nearest_allowed(&walls, velocity).unwrap_or(DVec3::Y * velocity.y)
    }

    #[inline]
    pub(super) fn slide(&mut self, stage: Stage, motion: DVec3, counts: impl Fn(&Body) -> bool) {
        let target = self.position + motion;
        let mut goal = motion;
        for _ in 0..MOST_SWEEPS {
            if !self.touches.is_empty() {
                goal = self.goal_in_air(stage, target - self.position);
            }
            if self.advance(stage, goal, &counts) {
                break;
            }
        }
    }

    fn goal_in_air(&self, stage: Stage, wanted: DVec3) -> DVec3 {
        let mut goal = nearest_allowed(&self.upright_walls(stage), wanted).unwrap_or(DVec3::Y * wanted.y);
        // Stopping on a slope, not glancing off it, is what keeps a landing from creeping.
        for floor in self.touches.iter().filter(|touch| stage.profile.is_walkable(touch.plane.normal)) {
            goal.y = goal.y.max(floor.plane.height_at(goal));
        }
        solve(&mut self.touches.planes(), goal)
    }

    /// The steep touches stood upright, demanding no push out.
    #[inline]
    fn upright_walls(&self, stage: Stage) -> Planes {
        const LEVEL: Plane = Plane { normal: DVec3::Y, gap: 0.0 };
        (self.touches.iter())
            .filter(|touch| touch.plane.normal.y.abs() < stage.profile.least_ground_y)
            .filter_map(|touch| touch.plane.upright_on(&LEVEL))
            .map(|wall| Plane { gap: wall.gap.max(0.0), ..wall })
            .collect()
    }
}
