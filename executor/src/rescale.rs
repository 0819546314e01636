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
use fyrox_parkour::{
    course::{
        Contestant, MovingPlatform,
        nets::SafetyNet,
        trial::{Checkpoint, TimeTrial},
        waves::DroneWaves,
    },
    engine::CharacterController,
};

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
        resize_parts(node, scale);
        // Characters move with the level but keep their size.
        if !node.has_script::<CharacterController>() {
            waiting.extend(node.children().iter().map(|child| (*child, own)));
        }
    }
    graph.update_hierarchical_data();
}

fn resize_parts(node: &mut Node, scale: f32) {
    // At another size it is another course, whose bests must not replace the real one's.
    let rename = |name: &mut String| {
        if !name.is_empty() && scale != 1.0 {
            *name += &format!(" at {scale}")
        }
    };
    if let Some(platform) = node.try_get_script_mut::<MovingPlatform>() {
        *platform.travel *= scale;
    }
    if let Some(gate) = node.try_get_script_mut::<Checkpoint>() {
        (*gate.width, *gate.height) = (*gate.width * scale, *gate.height * scale);
    }
    if let Some(net) = node.try_get_script_mut::<SafetyNet>() {
        (*net.width, *net.rise, *net.bounce_height) =
            (*net.width * scale, *net.rise * scale, *net.bounce_height * scale);
    }
    if let Some(waves) = node.try_get_script_mut::<DroneWaves>() {
        *waves.path_scale *= scale;
    }
    if let Some(trial) = node.try_get_script_mut::<TimeTrial>() {
        rename(&mut trial.name);
    }
    if let Some(contestant) = node.try_get_script_mut::<Contestant>() {
        *contestant.fatal_depth *= scale;
        rename(&mut contestant.name);
    }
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
