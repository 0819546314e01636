//! Between Fyrox's single-precision nalgebra and the simulation's double-precision glam.

use crate::{
    math::{DMat4, DPose3, DQuat, DVec3, Mat4},
    world::Groups,
};
use fyrox::{
    core::{
        algebra::{Matrix4, Quaternion, UnitQuaternion, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{collider::InteractionGroups, graph::Graph, node::Node},
};

/// An engine vector as the simulation's.
pub fn to_sim(vector: Vector3<f32>) -> DVec3 {
    DVec3::new(vector.x.into(), vector.y.into(), vector.z.into())
}

/// A simulation vector as the engine's.
pub fn to_engine(vector: DVec3) -> Vector3<f32> {
    vector.as_vec3().to_array().into()
}

/// A node's world matrix as of now. Fyrox's cached one trails physics and scripts by an update.
pub fn global_matrix(graph: &Graph, mut handle: Handle<Node>) -> Matrix4<f32> {
    let mut matrix = Matrix4::identity();
    while let Ok(node) = graph.try_get_node(handle) {
        matrix = node.local_transform().matrix() * matrix;
        handle = node.parent();
    }
    matrix
}

pub(super) fn to_matrix(matrix: &Matrix4<f32>) -> DMat4 {
    Mat4::from_cols_slice(matrix.as_slice()).as_dmat4()
}

/// An engine rotation as the simulation's.
pub fn to_rotation(rotation: &UnitQuaternion<f32>) -> DQuat {
    DQuat::from_array(rotation.coords.cast::<f64>().into()).normalize()
}

/// A simulation rotation as the engine's.
pub fn to_engine_rotation(rotation: DQuat) -> UnitQuaternion<f32> {
    let [x, y, z, w] = rotation.as_quat().to_array();
    UnitQuaternion::new_normalize(Quaternion::new(w, x, y, z))
}

/// A matrix's pose, and the scale that the pose leaves out.
pub fn to_pose(matrix: &Matrix4<f32>) -> (DPose3, DVec3) {
    let matrix = to_matrix(matrix);
    if !matrix.determinant().is_normal() {
        return (DPose3::from_translation(matrix.w_axis.truncate()), DVec3::ZERO);
    }
    let (scale, rotation, translation) = matrix.to_scale_rotation_translation();
    (DPose3::from_parts(translation, rotation.normalize()), scale)
}

/// The engine's collision groups as the simulation's.
pub fn to_groups(groups: InteractionGroups) -> Groups {
    Groups { memberships: groups.memberships.0, filter: groups.filter.0 }
}

/// Puts a node at a world pose, whatever its parent, and returns its new local position.
pub fn set_world_pose(graph: &mut Graph, handle: Handle<Node>, pose: DPose3) -> Vector3<f32> {
    let parent = global_matrix(graph, graph[handle].parent());
    let mut local = pose;
    if parent.data.0 != Matrix4::<f32>::identity().data.0 {
        local.translation = to_matrix(&parent).inverse().transform_point3(pose.translation);
        local.rotation = to_pose(&parent).0.rotation.inverse() * pose.rotation;
    }
    let (position, rotation) = (to_engine(local.translation), to_engine_rotation(local.rotation));
    graph[handle].local_transform_mut().set_position(position).set_rotation(rotation);
    position
}
