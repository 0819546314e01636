//! What every part does with nodes: keep time, place them, and find the characters.

use crate::{
    engine::{CharacterController, global_matrix, scene_world, set_world_pose, to_pose},
    geometry::Axis,
    math::{DPose3, DVec3},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    resource::model::{ModelResource, ModelResourceExtension},
    scene::{
        Scene,
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
    script::{ScriptContext, ScriptTrait},
};

/// A search that found nothing is made again after this many updates.
const UPDATES_BETWEEN_SEARCHES: u32 = 60;

/// The seconds that characters are stepped by in this update, unless that is none.
pub(super) fn seconds_due(ctx: &mut ScriptContext) -> Option<f64> {
    Some(scene_world(ctx)?.0.seconds_due()).filter(|seconds| *seconds > 0.0)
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

pub(super) fn spawn(scene: &mut Scene, prefab: &Option<ModelResource>, pose: DPose3) -> Option<Handle<Node>> {
    let node = prefab.as_ref().filter(|prefab| prefab.is_ok())?.instantiate(scene);
    set_world_pose(&mut scene.graph, node, pose);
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

/// The characters that have some script, found once and not in every update.
#[derive(Clone, Debug, Default)]
pub(super) struct Roster {
    nodes: Vec<Handle<Node>>,
    updates_to_search: u32,
}

impl Roster {
    pub fn figures<S: ScriptTrait>(&mut self, graph: &Graph) -> Vec<Figure> {
        self.nodes.retain(|node| graph.is_valid_handle(*node));
        self.updates_to_search = self.updates_to_search.saturating_sub(1);
        if self.nodes.is_empty() && self.updates_to_search == 0 {
            (self.nodes, self.updates_to_search) = (all_with::<S>(graph), UPDATES_BETWEEN_SEARCHES);
        }
        self.nodes.iter().filter_map(|node| Figure::of(graph, *node)).collect()
    }
}
