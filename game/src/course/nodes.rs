//! What every part does with nodes: keep time, place them, and find the characters.

use super::CourseEvent;
use crate::{
    engine::{CharacterController, ParkourPlugin, global_matrix, scene_world, set_world_pose, to_pose},
    math::{DPose3, DVec3},
    world::Axis,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    resource::model::{ModelResource, ModelResourceExtension},
    scene::{
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
    script::{ScriptContext, ScriptTrait},
};

/// The seconds that characters are stepped by in this update, unless that is none.
pub(super) fn seconds_due(ctx: &mut ScriptContext) -> Option<f64> {
    Some(scene_world(ctx)?.0.seconds_due()).filter(|seconds| *seconds > 0.0)
}

/// The same for what physics moves, which at full speed steps in every update, tick or none.
pub(super) fn physics_seconds(ctx: &mut ScriptContext) -> Option<f64> {
    if time_scale(ctx) < 1.0 { seconds_due(ctx) } else { Some(ctx.dt.into()) }
}

/// 0 in a pause, and 1 at full speed.
pub(super) fn time_scale(ctx: &ScriptContext) -> f64 {
    ctx.plugins.of_type_ref().map_or(1.0, ParkourPlugin::time_scale)
}

pub(super) fn pose_of(graph: &Graph, node: Handle<Node>) -> DPose3 {
    to_pose(&global_matrix(graph, node)).0
}

/// Moves a node to a world position, turned as it is.
pub(super) fn put(graph: &mut Graph, node: Handle<Node>, place: DVec3) {
    set_world_pose(graph, node, DPose3::from_parts(place, pose_of(graph, node).rotation));
}

/// Makes a rigid body one that scripts move, and says whether the node is one.
pub(super) fn make_kinematic(graph: &mut Graph, node: Handle<Node>) -> bool {
    let Some(body) = graph[node].cast_mut::<RigidBody>() else { return false };
    body.set_body_type(RigidBodyType::KinematicPositionBased);

    true
}

/// Makes a copy of the `prefab` in the script's field of this name, or says why not.
pub(super) fn spawn(
    ctx: &mut ScriptContext,
    field: &str,
    prefab: &Option<ModelResource>,
    pose: DPose3,
) -> Option<Handle<Node>> {
    let Some(prefab) = prefab.as_ref().filter(|prefab| prefab.is_ok()) else {
        let name = ctx.scene.graph[ctx.handle].name();
        CourseEvent::Problem(format!("`{name}` has no {field} prefab that loads.")).send(ctx);
        return None;
    };
    let node = prefab.instantiate(ctx.scene);
    set_world_pose(&mut ctx.scene.graph, node, pose);
    Some(node)
}

pub(super) fn script<S: ScriptTrait>(graph: &mut Graph, node: Handle<Node>) -> Option<&mut S> {
    graph.try_get_node_mut(node).ok()?.try_get_script_mut()
}

/// The enabled nodes that have a script of this type.
pub(super) fn all_with<S: ScriptTrait>(graph: &Graph) -> Vec<Handle<Node>> {
    graph
        .pair_iter()
        .filter(|(_, node)| node.has_script::<S>() && node.is_globally_enabled())
        .map(|(handle, _)| handle)
        .collect()
}

/// A character as a part sees it. Lengths are in metres.
#[derive(Clone, Copy, Debug)]
pub(super) struct Figure {
    pub node: Handle<Node>,
    pub feet: DVec3,
    pub axis: Axis,
    pub radius: f64,
    /// In m/s.
    pub velocity: DVec3,
    pub is_grounded: bool,
    pub move_name: &'static str,
}

impl Figure {
    pub fn of(graph: &Graph, node: Handle<Node>) -> Option<Self> {
        let controller = graph
            .try_get_node(node)
            .ok()
            .filter(|node| node.is_globally_enabled())?
            .try_get_script::<CharacterController>()?;
        let (character, profile) = controller
            .character()
            .zip(controller.rules())
            .map(|(character, rules)| (character, character.profile(rules)))?;
        let (feet, moment) = (character.position(), character.moment());
        Some(Self {
            node,
            feet,
            axis: profile.axis(feet),
            radius: profile.radius,
            velocity: moment.velocity,
            is_grounded: moment.is_grounded,
            move_name: moment.move_name,
        })
    }

    /// The point of its axis that is nearest to `point`.
    pub fn nearest_to(&self, point: DVec3) -> DVec3 {
        self.axis.bottom.with_y(point.y.clamp(self.axis.bottom.y, self.axis.top().y))
    }

    pub fn touches(&self, centre: DVec3, radius: f64) -> bool {
        self.nearest_to(centre).distance(centre) <= radius + self.radius
    }

    /// Gives it this upward speed, in m/s, whatever it had, and adds a level `shove`.
    pub fn launch(&self, graph: &mut Graph, upward: f64, shove: DVec3) {
        let falling = if self.is_grounded { 0.0 } else { self.velocity.y };
        if let Some(controller) = script::<CharacterController>(graph, self.node) {
            controller.add_impulse(shove.with_y(upward - falling))
        }
    }
}
