//! One collider: its shape, pose and what it collides with.

use super::{Groups, LONGEST_TRAVEL, Mesh};
use crate::{
    geometry::{Bounds, Primitive, Triangle},
    math::{DAffine3, DPose3, DQuat, DVec3},
};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A body that is under way, and then goes another way by more metres than the first of these in a tick and more
/// times as far as the second, was teleported too: so a platform on a short loop flings nobody as it jumps back.
const JUMP: [f64; 2] = [0.25, 8.0];
/// The least cosine between two steps that go the same way.
const SAME_WAY: f64 = 0.9;

/// Names a body in a [`World`](super::World). An id is never reused for another body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct BodyId {
    pub(super) slot: u32,
    pub(super) serial: u32,
}

/// The part that a body plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BodyKind {
    /// Level geometry or a platform: blocks, carries and pushes characters.
    Solid,
    /// Moved by physics: blocks and carries characters, never pushes them, and can be pushed.
    Prop,
    /// Another character's capsule.
    Character,
    /// Never blocks; characters report entering and leaving it.
    Sensor,
}

/// A body's geometry in its own frame.
#[derive(Clone, Debug)]
pub enum Shape {
    /// One convex piece.
    Convex(Primitive),
    /// A two-sided surface, which bodies may share.
    Mesh(Arc<Mesh>),
}

impl Shape {
    /// A box of this whole size, in metres, round the body's origin.
    pub fn cuboid(size: DVec3) -> Self {
        Self::Convex(Primitive::cuboid(size))
    }

    /// An upright capsule with its lowest point at the body's origin.
    pub fn standing_capsule(radius: f64, height: f64) -> Self {
        let ends = [radius, (height - radius).max(radius)].map(|y| DVec3::Y * y);
        Self::Convex(Primitive::Capsule { ends, radius })
    }
}

impl From<Mesh> for Shape {
    fn from(mesh: Mesh) -> Self {
        Self::Mesh(Arc::new(mesh))
    }
}

/// A shape placed in the world.
#[derive(Clone, Debug)]
pub struct Body {
    pub(super) id: BodyId,
    kind: BodyKind,
    groups: Groups,
    /// A convex shape is kept in world space here; a mesh is placed a triangle at a time.
    pub(super) placed: Shape,
    pub(super) frame: DAffine3,
    pub(super) is_rotated: bool,
    pub(super) has_moved: bool,
    bounds: Bounds,
    shape: Shape,
    pose: DPose3,
    assembly: Option<u64>,
    previous_pose: DPose3,
    pub(super) moved_in_tick: u64,
    /// How it moved in the tick before that, in metres.
    stride: DVec3,
    /// Covers the body before and after its last move.
    pub(super) swept_bounds: Bounds,
}

impl Body {
    /// A solid body in every group.
    pub fn new(shape: Shape, pose: DPose3) -> Self {
        let mut body = Self {
            id: BodyId::default(),
            kind: BodyKind::Solid,
            groups: Groups::default(),
            placed: shape.clone(),
            frame: DAffine3::IDENTITY,
            is_rotated: false,
            has_moved: false,
            bounds: Bounds::EMPTY,
            shape,
            pose,
            assembly: None,
            previous_pose: pose,
            moved_in_tick: 0,
            stride: DVec3::ZERO,
            swept_bounds: Bounds::EMPTY,
        };
        body.place(pose);
        body.swept_bounds = body.bounds;
        body
    }

    /// A character's upright capsule, with its lowest point at `pose`. Sizes are in metres.
    pub fn character(radius: f64, height: f64, pose: DPose3) -> Self {
        Self::new(Shape::standing_capsule(radius, height), pose).with_kind(BodyKind::Character)
    }

    /// Sets the part that it plays.
    pub fn with_kind(self, kind: BodyKind) -> Self {
        Self { kind, has_moved: kind == BodyKind::Character, ..self }
    }

    /// Sets its collision groups.
    pub fn with_groups(self, groups: Groups) -> Self {
        Self { groups, ..self }
    }

    /// Marks it as moving in one piece with every other body given the same number, such as the
    /// floor and walls of a lift.
    pub fn with_assembly(self, assembly: u64) -> Self {
        Self { assembly: Some(assembly), ..self }
    }

    /// Its id in the world that holds it.
    #[inline]
    pub fn id(&self) -> BodyId {
        self.id
    }

    /// The part that it plays.
    #[inline]
    pub fn kind(&self) -> BodyKind {
        self.kind
    }

    /// Its collision groups.
    #[inline]
    pub fn groups(&self) -> Groups {
        self.groups
    }

    /// Its geometry, in its own frame.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// Where it is now.
    #[inline]
    pub fn pose(&self) -> DPose3 {
        self.pose
    }

    /// The world-space box round it.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// Whether it is a character, or has moved since it was added.
    #[inline]
    pub fn has_moved(&self) -> bool {
        self.has_moved
    }

    /// Whether the two are the same body or parts of one assembly.
    #[inline]
    pub fn moves_with(&self, other: &Body) -> bool {
        self.id == other.id || (self.assembly.is_some() && self.assembly == other.assembly)
    }

    /// The world-space corners of one of its mesh's triangles.
    #[inline(always)]
    pub(super) fn corners(&self, mesh: &Mesh, index: u32) -> [DVec3; 3] {
        let [a, b, c] = mesh.corners(index);
        let [a, b, c] = [a.as_dvec3(), b.as_dvec3(), c.as_dvec3()];
        if self.is_rotated {
            [self.frame.transform_point3(a), self.frame.transform_point3(b), self.frame.transform_point3(c)]
        } else {
            let shift = self.frame.translation;
            [a + shift, b + shift, c + shift]
        }
    }

    /// Calls `visit` with one of its world-space pieces.
    #[inline(always)]
    pub(super) fn with_part<R>(&self, index: u32, visit: impl FnOnce(&Primitive) -> R) -> R {
        let triangle;
        visit(match &self.placed {
            Shape::Convex(primitive) => primitive,
            Shape::Mesh(mesh) => {
                triangle = Primitive::Triangle(Triangle::new(self.corners(mesh, index)));
                &triangle
            }
        })
    }

    /// Returns a limit on how far any of its points has moved in this tick.
    #[inline]
    pub(super) fn move_to(&mut self, pose: DPose3, tick: u64) -> f64 {
        if self.moved_in_tick != tick {
            let stride = self.pose.translation - self.previous_pose.translation;
            self.stride = if self.moved_in_tick + 1 == tick { stride } else { DVec3::ZERO };
            self.moved_in_tick = tick;
            self.previous_pose = self.pose;
            self.swept_bounds = self.bounds;
        }
        self.place(pose);
        let step = pose.translation - self.previous_pose.translation;
        let mut travel = step.length();
        let is_jump = travel > JUMP[0] && {
            let stride = self.stride.length();
            travel > JUMP[1] * stride && step.dot(self.stride) < SAME_WAY * travel * stride
        };
        if travel > LONGEST_TRAVEL || is_jump {
            self.previous_pose = pose;
            self.swept_bounds = self.bounds;
            return 0.0;
        }
        if pose.rotation != self.previous_pose.rotation {
            let half_turn_sine = (pose.rotation * self.previous_pose.rotation.inverse()).xyz().length();
            let arm = (self.bounds.centre() - pose.translation).abs() + self.bounds.size() * 0.5;
            travel += 2.0 * half_turn_sine * arm.length();
        }
        self.swept_bounds = self.swept_bounds.union(self.bounds);
        travel
    }

    pub(super) fn travel_at(&self, point: DVec3) -> DVec3 {
        point - self.carry(point, self.pose, self.previous_pose)
    }

    /// Where a point that rides this body goes when the body goes `from` one pose `to` another.
    /// A prop may tumble, so it carries by translation alone.
    #[inline]
    pub fn carry(&self, point: DVec3, from: DPose3, to: DPose3) -> DVec3 {
        if self.kind == BodyKind::Prop || from.rotation == to.rotation {
            point + (to.translation - from.translation)
        } else {
            to.transform_point(from.inverse_transform_point(point))
        }
    }

    #[inline(always)]
    fn place(&mut self, pose: DPose3) {
        self.pose = pose;
        self.is_rotated = pose.rotation != DQuat::IDENTITY;
        self.frame = DAffine3::from_rotation_translation(pose.rotation, pose.translation);
        if let (Shape::Convex(primitive), Shape::Convex(placed)) = (&self.shape, &mut self.placed) {
            *placed = primitive.placed(&self.frame);
        }
        self.bounds = match &self.placed {
            Shape::Convex(placed) => placed.bounds(),
            Shape::Mesh(mesh) => mesh.bounds().placed(&self.frame),
        };
    }
}
