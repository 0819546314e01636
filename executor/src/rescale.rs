//! Multiplies a scene's size. Scaling its root would not do: Fyrox's colliders ignore that.

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        collider::{Collider, ColliderShape},
        graph::Graph,
        mesh::Mesh,
        node::Node,
        terrain::Terrain,
    },
};
use fyrox_parkour::{course::MovingPlatform, engine::CharacterController};

pub fn rescale(graph: &mut Graph, scale: f32) {
    // Each node waits with the extra scale that it now inherits from its parent.
    let mut waiting: Vec<(Handle<Node>, f32)> = vec![(graph.root(), 1.0)];
    while let Some((handle, inherited)) = waiting.pop() {
        let node = &mut graph[handle];
        let own = if node.cast::<Mesh>().is_some() || node.cast::<Terrain>().is_some() { scale } else { 1.0 };
        let transform = node.local_transform_mut();
        let (position, size) = (**transform.position(), **transform.scale());
        transform.set_position(position * (scale / inherited)).set_scale(size * (own / inherited));
        if let Some(collider) = node.cast_mut::<Collider>() {
            resize(collider.shape_mut(), scale);
        }
        if let Some(platform) = node.try_get_script_mut::<MovingPlatform>() {
            *platform.travel *= scale;
        }
        // Characters move with the level but keep their size.
        if !node.has_script::<CharacterController>() {
            waiting.extend(node.children().iter().map(|child| (*child, own)));
        }
    }
    graph.update_hierarchical_data();
}

fn resize(shape: &mut ColliderShape, scale: f32) {
    let (lengths, points) = match shape {
        ColliderShape::Ball(ball) => (vec![&mut ball.radius], vec![]),
        ColliderShape::Cylinder(cylinder) => (vec![&mut cylinder.radius, &mut cylinder.half_height], vec![]),
        ColliderShape::Cone(cone) => (vec![&mut cone.radius, &mut cone.half_height], vec![]),
        ColliderShape::Cuboid(cuboid) => (vec![], vec![&mut cuboid.half_extents]),
        ColliderShape::Capsule(capsule) => {
            (vec![&mut capsule.radius], vec![&mut capsule.begin, &mut capsule.end])
        }
        ColliderShape::Segment(segment) => (vec![], vec![&mut segment.begin, &mut segment.end]),
        ColliderShape::Triangle(triangle) => {
            (vec![], vec![&mut triangle.a, &mut triangle.b, &mut triangle.c])
        }
        // These follow their source nodes.
        ColliderShape::Trimesh(_) | ColliderShape::Heightfield(_) | ColliderShape::Polyhedron(_) => return,
    };
    lengths.into_iter().for_each(|length| *length *= scale);
    points.into_iter().for_each(|point| *point *= scale);
}
