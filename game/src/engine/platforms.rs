//! Draws moving bodies between ticks, as characters are, so that a ride is smooth at any frame rate.

use super::convert::{set_world_pose, to_pose};
use crate::world::LONGEST_TRAVEL;
use fyrox::{
    core::{algebra::Matrix4, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

/// A rigid body's world matrix at the last two ticks.
#[derive(Clone, Copy, Debug)]
pub(super) struct PlatformMove {
    pub rigid_body: Handle<Node>,
    pub from: Matrix4<f32>,
    pub to: Matrix4<f32>,
}

impl PlatformMove {
    /// Only the cached world matrices, which the renderer reads, are left changed. The node's own
    /// transform is put back, and from it the next update restores them and the physics.
    pub fn present(&self, graph: &mut Graph, blend: f64) {
        let (from, to) = (to_pose(&self.from).0, to_pose(&self.to).0);
        let Ok(node) = graph.try_get_node(self.rigid_body) else { return };
        if from.translation.distance(to.translation) > LONGEST_TRAVEL {
            return;
        }
        let own = node.local_transform().clone();
        set_world_pose(graph, self.rigid_body, from.lerp(&to, blend));
        graph.update_hierarchical_data_for_descendants(self.rigid_body);
        *graph[self.rigid_body].local_transform_mut() = own;
    }
}
