//! A character's stand-in for Fyrox's physics, so that props hit it and rays find it.

use super::convert::{to_engine, to_sim};
use crate::{math::DVec3, mover::Profile};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        collider::{Collider, ColliderBuilder, ColliderShape, InteractionGroups},
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyBuilder, RigidBodyType},
        transform::TransformBuilder,
    },
};

/// Marks a proxy's collider, which must not be imported as level geometry.
pub(super) const TAG: &str = "ParkourProxy";
/// A kinematic body pushes with unlimited strength. This many metres inside the character's
/// capsule, it never reaches a prop that the character only leans on.
const INSET: f64 = 0.03;
/// A longer move, in metres, is a teleport, which must not bat props aside.
const LONGEST_MOVE: f64 = 2.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Proxy {
    body: Handle<RigidBody>,
    collider: Handle<Collider>,
}

impl Proxy {
    pub fn new(graph: &mut Graph, name: &str, feet: DVec3) -> Self {
        let collider = ColliderBuilder::new(BaseBuilder::new().with_name(name).with_tag(TAG.to_owned()))
            .with_friction(0.0)
            .build(graph);
        let base = BaseBuilder::new()
            .with_name(format!("{name} (physics)"))
            .with_local_transform(TransformBuilder::new().with_local_position(to_engine(feet)).build())
            .with_child(collider);
        let body =
            RigidBodyBuilder::new(base).with_body_type(RigidBodyType::KinematicPositionBased).build(graph);
        Self { body, collider }
    }

    pub fn remove(self, graph: &mut Graph) {
        if graph.is_valid_handle(self.body) {
            graph.remove_node(self.body);
        }
    }

    pub fn follow(&self, graph: &mut Graph, feet: DVec3, profile: &Profile, groups: InteractionGroups) {
        let axis = profile.axis(DVec3::ZERO);
        let radius = (profile.radius - INSET).max(profile.radius * 0.5);
        let shape = ColliderShape::capsule(to_engine(axis.bottom), to_engine(axis.top()), radius as f32);
        if let Ok(collider) = graph.try_get_mut(self.collider)
            && (*collider.shape() != shape || collider.collision_groups() != groups)
        {
            collider.set_shape(shape);
            collider.set_collision_groups(groups);
        }
        if let Ok(body) = graph.try_get_mut(self.body) {
            if to_sim(**body.local_transform().position()).distance(feet) > LONGEST_MOVE {
                body.local_transform_mut().set_position(to_engine(feet));
            }
            body.set_next_kinematic_translation(to_engine(feet));
        }
    }
}

/// Removes the proxies that came with a scene which was saved or copied while it ran.
pub(super) fn remove_strays(graph: &mut Graph) {
    let strays: Vec<_> =
        graph.linear_iter().filter(|node| node.tag() == TAG).map(|collider| collider.parent()).collect();
    strays.into_iter().for_each(|body| graph.remove_node(body));
}

/// A push on a prop, from [`Event::Pushed`](crate::sim::Event::Pushed).
pub(super) struct Push {
    pub point: DVec3,
    pub velocity: DVec3,
    pub strength: f64,
    /// A low estimate of the collider's volume, in cubic metres.
    pub volume: f64,
}

impl Push {
    /// Brings the prop up to the character's speed, or as near as its strength allows.
    pub fn apply(&self, graph: &mut Graph, collider: Handle<Node>) -> Option<()> {
        let collider = graph.try_get_node(collider).ok()?.cast::<Collider>()?;
        let (density, parent) = (collider.density().unwrap_or(1.0), collider.parent());
        let body = graph.try_get_node_mut(parent).ok()?.cast_mut::<RigidBody>()?;
        // Fyrox adds the mass from density to the body's own, and does not show the total.
        let mass = f64::from(body.mass()) + f64::from(density) * self.volume;
        let (direction, speed) = self.velocity.normalize_and_length();
        let shortfall = speed - to_sim(body.lin_vel()).dot(direction);
        let impulse: Vector3<f32> = to_engine(direction * (mass * shortfall).clamp(0.0, self.strength));
        body.wake_up();
        body.apply_impulse_at_point(impulse, to_engine(self.point));
        Some(())
    }
}
