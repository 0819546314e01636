//! Builds the shape that Fyrox's own physics builds for each kind of collider.

use super::convert::{global_matrix, to_matrix, to_sim};
use crate::{
    geometry::{Frustum, Primitive, Triangle},
    math::{DAffine3, DMat4, DPose3, DVec3, Vec3},
    world::{Mesh, Shape},
};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    graph::SceneGraph,
    scene::{
        collider::ColliderShape,
        graph::Graph,
        mesh::{
            self,
            buffer::{VertexAttributeUsage, VertexReadTrait},
        },
        node::Node,
        terrain::Terrain,
    },
};
use parry3d::{
    shape::{HeightField, HeightFieldCellStatus, SharedShape, TriMesh, TriMeshFlags},
    utils::Array2,
};

/// Hole-mask values under this remove a terrain cell.
const SOLID_MASK: u8 = 128;

/// Whether Fyrox takes this shape's size from its own fields, ignoring any node's scale.
pub(super) fn ignores_scale(shape: &ColliderShape) -> bool {
    !matches!(shape, ColliderShape::Trimesh(_) | ColliderShape::Polyhedron(_) | ColliderShape::Heightfield(_))
}

/// The shape of a collider at `pose`, relative to its position but already turned: a mesh that
/// needs no rotating is the fastest kind. None if it has no geometry.
pub(super) fn build(graph: &Graph, shape: &ColliderShape, pose: DPose3) -> Option<Shape> {
    let turn = DMat4::from_quat(pose.rotation);
    let turned = |corners: [Vec3; 3]| corners.map(|corner| turn.transform_point3(corner.into()).as_vec3());
    let convex = |primitive: Primitive| Some(Shape::Convex(primitive.placed(&DAffine3::from_mat4(turn))));
    let capsule = |begin, end, radius: f32| {
        convex(Primitive::Capsule { ends: [begin, end].map(to_sim), radius: radius.abs().into() })
    };
    let frustum = |half_height: f32, bottom_radius: f32, top_radius: f32| {
        let [half_height, bottom_radius, top_radius] =
            [half_height, bottom_radius, top_radius].map(|size| size.abs().into());
        convex(Primitive::Frustum(Frustum {
            centre: DVec3::ZERO,
            up: DVec3::Y,
            half_height,
            bottom_radius,
            top_radius,
        }))
    };
    match shape {
        ColliderShape::Ball(ball) => capsule(Default::default(), Default::default(), ball.radius),
        ColliderShape::Capsule(shape) => capsule(shape.begin, shape.end, shape.radius),
        ColliderShape::Segment(segment) => capsule(segment.begin, segment.end, 0.0),
        ColliderShape::Cylinder(cylinder) => frustum(cylinder.half_height, cylinder.radius, cylinder.radius),
        ColliderShape::Cone(cone) => frustum(cone.half_height, cone.radius, 0.0),
        ColliderShape::Cuboid(cuboid) => convex(Primitive::cuboid(to_sim(cuboid.half_extents).abs() * 2.0)),
        ColliderShape::Triangle(triangle) => {
            let corners = [triangle.a, triangle.b, triangle.c].map(to_sim);
            Triangle::has_area(corners).then(|| convex(Primitive::Triangle(Triangle::new(corners))))?
        }
        ColliderShape::Trimesh(trimesh) => {
            let to_shape = DMat4::from_translation(-pose.translation);
            Mesh::new(trimesh.sources.iter().flat_map(|source| mesh_triangles(graph, source.0, to_shape)))
                .map(Shape::from)
        }
        ColliderShape::Polyhedron(polyhedron) => {
            let triangles = mesh_triangles(graph, polyhedron.geometry_source.0, pose.inverse().to_mat4());
            Mesh::new(convex_parts(&triangles).into_iter().map(turned)).map(Shape::from)
        }
        ColliderShape::Heightfield(heightfield) => {
            let field = height_field(graph.try_get_node(heightfield.geometry_source.0).ok()?.cast()?)?;
            Mesh::new(field.triangles().map(|triangle| turned(*triangle.vertices()))).map(Shape::from)
        }
    }
}

/// The triangles of one mesh node, not its children, taken to world space and then by `then`.
fn mesh_triangles(graph: &Graph, handle: Handle<Node>, then: DMat4) -> Vec<[Vec3; 3]> {
    let mut triangles = Vec::new();
    let Some(node) = graph.try_get_node(handle).ok().and_then(|node| node.cast::<mesh::Mesh>()) else {
        return triangles;
    };
    let matrix = then * to_matrix(&global_matrix(graph, handle));
    let winding = if matrix.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
    for surface in node.surfaces() {
        let resource = surface.data();
        let guard = resource.data_ref();
        let Some(data) = guard.as_loaded_ref() else { continue };
        let corner = |index: u32| {
            let local =
                data.vertex_buffer.get(index as usize)?.read_3_f32(VertexAttributeUsage::Position).ok()?;
            Some(matrix.transform_point3(to_sim(local)).as_vec3())
        };
        triangles.extend(data.geometry_buffer.iter().filter_map(|face| {
            let [a, b, c] = winding.map(|slot| corner(face[slot]));
            Some([a?, b?, c?])
        }));
    }
    triangles
}

/// Fyrox approximates a polyhedron by several convex hulls; these are their faces.
fn convex_parts(triangles: &[[Vec3; 3]]) -> Vec<[Vec3; 3]> {
    let faces = (0..triangles.len() as u32).map(|face| [0, 1, 2].map(|corner| 3 * face + corner)).collect();
    let Ok(welded) = TriMesh::with_flags(triangles.concat(), faces, TriMeshFlags::MERGE_DUPLICATE_VERTICES)
    else {
        return Vec::new();
    };
    let compound = SharedShape::convex_decomposition(welded.vertices(), welded.indices());
    (compound.as_compound().into_iter().flat_map(|compound| compound.shapes()))
        .filter_map(|(pose, part)| Some((pose, part.as_convex_polyhedron()?.to_trimesh())))
        .flat_map(|(pose, (points, faces))| {
            faces.into_iter().map(move |face| face.map(|index| pose * points[index as usize]))
        })
        .collect()
}

/// All chunks as one field, centred on the collider. Each chunk's map has a one-pixel margin.
fn height_field(terrain: &Terrain) -> Option<HeightField> {
    let chunks = terrain.chunks_ref();
    let places = || chunks.iter().map(|chunk| chunk.grid_position());
    let first = places().reduce(|a, b| a.inf(&b))?;
    let counts = (places().reduce(|a, b| a.sup(&b))? - first).map(|span| span as usize + 1);
    let map_size = terrain.height_map_size().map(|pixels| pixels as usize);
    let cells = map_size.map(|pixels| pixels.saturating_sub(3));
    let corner_of = |place: Vector2<i32>| (place - first).map(|n| n as usize).component_mul(&cells);
    let scale = **terrain.local_transform().scale();
    if cells.min() == 0 {
        return None;
    }

    let mut heights = Array2::zeros(cells.y * counts.y + 1, cells.x * counts.x + 1);
    for chunk in chunks {
        let (corner, map) = (corner_of(chunk.grid_position()), chunk.heightmap().data_ref());
        let pixels = map.as_loaded_ref()?.data_of_type::<f32>()?;
        for (row, line) in pixels.chunks(map_size.x).skip(1).take(cells.y + 1).enumerate() {
            for (column, height) in line.iter().skip(1).take(cells.x + 1).enumerate() {
                heights[(corner.y + row, corner.x + column)] = height * scale.y;
            }
        }
    }
    let size = terrain.chunk_size().component_mul(&counts.cast());
    let mut field = HeightField::new(heights, Vec3::new(size.x * scale.x, 1.0, size.y * scale.z));

    for chunk in chunks.iter().filter(|_| terrain.holes_enabled()) {
        let Some(mask) = chunk.hole_mask().map(|mask| mask.data_ref()) else { continue };
        let corner = corner_of(chunk.grid_position());
        let pixels = mask.as_loaded_ref()?.data_of_type::<u8>()?;
        for (index, _) in pixels.iter().enumerate().filter(|(_, value)| **value < SOLID_MASK) {
            let (row, column) = (corner.y + index / cells.x, corner.x + index % cells.x);
            field.set_cell_status(row, column, HeightFieldCellStatus::CELL_REMOVED);
        }
    }
    Some(field)
}
