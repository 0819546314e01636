//! Keeps a collision world the same as a scene's colliders.

use super::{
    convert::{global_matrix, to_groups, to_pose, to_rotation, to_sim},
    platforms::PlatformMove,
    proxy, shapes,
};
use crate::{
    math::{DPose3, DQuat, DVec3},
    world::{Body, BodyId, BodyKind, Groups, World},
};
use fyrox::{
    core::{algebra::Matrix4, log::Log, pool::Handle},
    graph::SceneGraph,
    scene::{
        collider::{Collider, ColliderShape},
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use rustc_hash::{FxHashMap, FxHashSet};

/// A scale further than this from 1 is meant.
const SCALE_TOLERANCE: f64 = 1e-3;

/// What a body was built from. It is built again if any of this changes.
#[derive(Debug, PartialEq)]
struct Recipe {
    collider: Handle<Node>,
    rigid_body: Handle<Node>,
    kind: BodyKind,
    is_static: bool,
    groups: Groups,
}

#[derive(Debug)]
struct Mirror {
    recipe: Recipe,
    shape: ColliderShape,
    /// None for a collider without geometry.
    body: Option<BodyId>,
    /// The rigid body's world matrix and the collider's local one, when last looked at.
    matrices: [Matrix4<f32>; 2],
    /// Fyrox's own world matrix of the collider, when last looked at.
    cached_matrix: Matrix4<f32>,
    /// The rotation that is built into the body's shape.
    built_in: DQuat,
}

#[derive(Debug, Default)]
struct Slot {
    node: Handle<Node>,
    is_collider: bool,
    mirror: Option<Box<Mirror>>,
}

#[derive(Debug, Default)]
pub(super) struct Colliders {
    /// By the node's index in the graph's pool.
    slots: Vec<Slot>,
    nodes: FxHashMap<BodyId, Handle<Node>>,
    warned: FxHashSet<Handle<Node>>,
    pub warnings: Vec<String>,
    /// Whether warnings are only listed, not logged as well.
    pub is_quiet: bool,
    /// The solid bodies that moved in the last sync.
    pub platform_moves: Vec<PlatformMove>,
}

impl Colliders {
    /// The collider node behind a body.
    pub fn node_of(&self, body: BodyId) -> Option<Handle<Node>> {
        self.nodes.get(&body).copied()
    }

    /// Fyrox has no notice of changes to a collider, so each is looked at, as lightly as can be.
    pub fn sync(&mut self, graph: &Graph, world: &mut World) {
        self.platform_moves.clear();
        self.slots.resize_with(self.slots.len().max(graph.capacity() as usize), Slot::default);
        for index in 0..self.slots.len() {
            let (slot, node) = (&mut self.slots[index], graph.handle_from_index(index as u32));
            if slot.node != node {
                let collider = graph.try_get_node(node).ok().and_then(|node| node.cast::<Collider>());
                (slot.node, slot.is_collider) =
                    (node, collider.is_some_and(|collider| collider.tag() != proxy::TAG));
            }
            let found = if slot.is_collider { solid_collider(graph, node) } else { None };
            if let (Some(mirror), Some((recipe, collider))) = (&mut slot.mirror, &found)
                && mirror.recipe == *recipe
                && mirror.shape == *collider.shape()
            {
                let from = mirror.matrices[0];
                mirror.follow(graph, collider, world);
                if recipe.kind == BodyKind::Solid && mirror.matrices[0].data.0 != from.data.0 {
                    self.platform_moves.push(PlatformMove {
                        rigid_body: recipe.rigid_body,
                        from,
                        to: mirror.matrices[0],
                    });
                }
                continue;
            }
            if let Some(body) = slot.mirror.take().and_then(|stale| stale.body) {
                world.remove(body);
                self.nodes.remove(&body);
            }
            if let Some((recipe, collider)) = found {
                self.slots[index].mirror = Some(Box::new(self.import(graph, recipe, collider, world)));
            }
        }
    }

    fn import(&mut self, graph: &Graph, recipe: Recipe, collider: &Collider, world: &mut World) -> Mirror {
        let matrices = matrices_of(graph, collider);
        let pose = pose_of(&matrices[0], collider);
        let body = shapes::build(graph, collider.shape(), pose).and_then(|shape| {
            let body = Body::new(shape, DPose3::from_translation(pose.translation))
                .with_kind(recipe.kind)
                .with_groups(recipe.groups)
                .with_assembly(recipe.rigid_body.index().into());
            body.bounds().size().is_finite().then(|| world.add(body))
        });
        self.nodes.extend(body.map(|body| (body, recipe.collider)));

        if let Some(warning) = scale_warning(graph, collider, &matrices)
            && self.warned.insert(recipe.collider)
        {
            if !self.is_quiet {
                Log::warn(&warning);
            }
            self.warnings.push(warning);
        }
        Mirror {
            recipe,
            shape: collider.shape().clone(),
            body,
            matrices,
            cached_matrix: collider.global_transform(),
            built_in: pose.rotation,
        }
    }
}

impl Mirror {
    fn follow(&mut self, graph: &Graph, collider: &Collider, world: &mut World) {
        // Only physics moves a node after Fyrox has cached its matrix, and never a static body.
        if self.recipe.is_static {
            if self.cached_matrix.data.0 == collider.global_transform().data.0 {
                return;
            }
            self.cached_matrix = collider.global_transform();
        }
        let matrices = matrices_of(graph, collider);
        let Some(body) = self.body.filter(|_| matrices != self.matrices) else { return };
        self.matrices = matrices;
        let mut pose = pose_of(&matrices[0], collider);
        pose.rotation = if pose.rotation == self.built_in {
            DQuat::IDENTITY
        } else {
            pose.rotation * self.built_in.inverse()
        };
        if pose.is_finite() {
            world.move_body(body, pose);
        }
    }
}

/// Fyrox counts a collider only while it is enabled and the direct child of a rigid body.
fn solid_collider(graph: &Graph, handle: Handle<Node>) -> Option<(Recipe, &Collider)> {
    let collider = graph.try_get_node(handle).ok()?.cast::<Collider>()?;
    let rigid_body = graph.try_get_node(collider.parent()).ok()?.cast::<RigidBody>()?;
    let kind = match rigid_body.body_type() {
        _ if collider.is_sensor() => BodyKind::Sensor,
        RigidBodyType::Dynamic => BodyKind::Prop,
        _ => BodyKind::Solid,
    };
    let groups = to_groups(collider.collision_groups());
    let is_static = rigid_body.body_type() == RigidBodyType::Static;
    collider.is_globally_enabled().then_some((
        Recipe { collider: handle, rigid_body: collider.parent(), kind, is_static, groups },
        collider,
    ))
}

fn matrices_of(graph: &Graph, collider: &Collider) -> [Matrix4<f32>; 2] {
    [global_matrix(graph, collider.parent()), collider.local_transform().matrix()]
}

/// As in Fyrox, scale reaches neither the body's pose nor the collider's offset.
fn pose_of(rigid_body_matrix: &Matrix4<f32>, collider: &Collider) -> DPose3 {
    let local = collider.local_transform();
    to_pose(rigid_body_matrix).0
        * DPose3::from_parts(to_sim(**local.position()), to_rotation(local.rotation()))
}

/// Says where Fyrox's physics does not follow a node's scale.
fn scale_warning(graph: &Graph, collider: &Collider, matrices: &[Matrix4<f32>; 2]) -> Option<String> {
    let scale_of = |matrix| {
        Some(to_pose(&matrix).1).filter(|scale| !scale.abs().abs_diff_eq(DVec3::ONE, SCALE_TOLERANCE))
    };
    let body = &graph[collider.parent()];
    let fault = if shapes::ignores_scale(collider.shape()) {
        let scale = scale_of(matrices[0] * matrices[1])?;
        format!(
            "is scaled by {scale:.2}, which Fyrox's physics ignores, so characters do too. Size the shape itself, or use a Trimesh shape."
        )
    } else {
        let scale = scale_of(global_matrix(graph, body.parent()))?;
        format!(
            "is under a parent scaled by {scale:.2}. Characters meet it where it is drawn, but Fyrox misplaces it for props. Scale the body itself."
        )
    };
    Some(format!("The collider `{}` of `{}` {fault}", collider.name(), body.name()))
}
