//! Moves rigid bodies so that they carry and push what is on them.

use super::convert::{to_engine, to_engine_rotation};
use crate::math::DPose3;
use fyrox::{
    core::{
        algebra::{Matrix4, UnitQuaternion, Vector3},
        math::Matrix4Ext,
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBody},
};

/// A body ends within this many radians of the turn that was asked for, or as near as it can.
const CLOSE_ENOUGH: f32 = 1e-4;
const NUDGE: f32 = 2e-6;
const MOST_NUDGES: u16 = 256;

/// Sends a kinematic rigid body to a world pose in the next physics step, and says whether the node is a
/// rigid body. Setting its transform instead would teleport it, and carry no prop along.
pub fn move_body(graph: &mut Graph, node: Handle<Node>, pose: DPose3) -> bool {
    let parent = graph.try_get_node(graph[node].parent()).ok();
    let to_local = parent.and_then(|parent| parent.global_transform().try_inverse());
    let Some(body) = graph[node].cast_mut::<RigidBody>() else { return false };
    body.set_next_kinematic_translation(to_engine(pose.translation));
    body.set_next_kinematic_rotation(surviving(
        to_engine_rotation(pose.rotation),
        to_local.unwrap_or_else(Matrix4::identity),
    ));
    true
}

/// Fyrox reads a body's rotation back with 16 steps of an iteration that is chaotic beyond a third of a
/// turn: about one angle in 500 comes back wrong, by up to a half turn. This tries the same steps on
/// neighbours of `rotation`, and gives one that comes back right.
fn surviving(rotation: UnitQuaternion<f32>, to_local: Matrix4<f32>) -> UnitQuaternion<f32> {
    let local = |rotation: UnitQuaternion<f32>| (to_local * rotation.to_homogeneous()).basis();
    let wanted =
        UnitQuaternion::from_basis_unchecked(&[0, 1, 2].map(|axis| local(rotation).column(axis).normalize()));
    let axis = rotation.axis().unwrap_or_else(Vector3::y_axis);
    let mut best = (f32::INFINITY, rotation);
    for nudges in 0..MOST_NUDGES {
        let tried = UnitQuaternion::from_axis_angle(&axis, -NUDGE * f32::from(nudges)) * rotation;
        let read =
            UnitQuaternion::from_matrix_eps(&local(tried), f32::EPSILON, 16, UnitQuaternion::identity());
        let error = 2.0 * (read / wanted).imag().norm();
        if error < best.0 {
            best = (error, tried);
        }
        if error < CLOSE_ENOUGH {
            break;
        }
    }
    best.1
}
