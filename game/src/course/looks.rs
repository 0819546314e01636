//! Plain coloured shapes, and bursts of sparks.

use crate::{engine::to_engine, math::DVec3};
use fyrox::{
    core::{
        algebra::{Matrix4, Vector3},
        color::Color,
        color_gradient::{ColorGradient, GradientPoint},
        pool::Handle,
    },
    graph::SceneGraph,
    material::{Material, MaterialResource},
    scene::{
        base::BaseBuilder,
        graph::Graph,
        mesh::{
            Mesh, MeshBuilder,
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
        },
        node::Node,
        particle_system::{
            ParticleSystemBuilder,
            emitter::{base::BaseEmitterBuilder, sphere::SphereEmitterBuilder},
        },
        transform::TransformBuilder,
    },
};

/// Meshes with this tag keep their own colour when their part is painted.
const UNPAINTED: &str = "unpainted";
const SPARK_SECONDS: f32 = 1.1;

fn material_in(colour: Color) -> MaterialResource {
    let mut material = Material::standard();
    material.set_property("diffuseColor", colour);
    MaterialResource::new_embedded(material)
}

/// Adds a mesh of one colour under `parent`, at `centre`. Tag it `unpainted` to keep a part from recolouring it.
///
/// Make the shape round its origin: Fyrox turns normals inside out when it bakes in a translation.
pub fn add_shape(
    graph: &mut Graph,
    parent: Handle<Node>,
    centre: DVec3,
    shape: SurfaceData,
    colour: Color,
) -> Handle<Node> {
    let surface =
        SurfaceBuilder::new(SurfaceResource::new_embedded(shape)).with_material(material_in(colour)).build();
    let mesh: Handle<Node> = MeshBuilder::new(BaseBuilder::new().with_name("Shape"))
        .with_surfaces(vec![surface])
        .build(graph)
        .to_base();
    graph[mesh].local_transform_mut().set_position(to_engine(centre));
    graph.link_nodes(mesh, parent);
    mesh
}

/// [`add_shape`] for a box with this `centre` and `size`, in metres.
pub fn add_block(
    graph: &mut Graph,
    parent: Handle<Node>,
    centre: DVec3,
    size: DVec3,
    colour: Color,
) -> Handle<Node> {
    let stretch = Matrix4::new_nonuniform_scaling(&to_engine(size));
    add_shape(graph, parent, centre, SurfaceData::make_cube(stretch), colour)
}

/// Gives one colour to the meshes in and under `node`.
pub(super) fn paint(graph: &mut Graph, node: Handle<Node>, colour: Color) {
    if !graph.is_valid_handle(node) {
        return;
    }
    let (material, nodes): (_, Vec<_>) =
        (material_in(colour), graph.traverse_iter(node).map(|(node, _)| node).collect());
    for node in nodes {
        if let Some(mesh) = graph[node].cast_mut::<Mesh>().filter(|mesh| mesh.tag() != UNPAINTED) {
            mesh.surfaces_mut().iter_mut().for_each(|surface| surface.set_material(material.clone()));
        }
    }
}

/// Throws `count` sparks from `place` at up to `speed` m/s. They clear themselves away.
pub(super) fn burst(graph: &mut Graph, place: DVec3, colour: Color, count: u32, speed: f32) {
    // Fyrox's particles take their velocity per update.
    let speed = speed / 60.0;
    let emitter = BaseEmitterBuilder::new()
        .with_max_particles(count)
        .with_spawn_rate(count * 60)
        .resurrect_particles(false)
        .with_lifetime_range(0.6 * SPARK_SECONDS..SPARK_SECONDS)
        .with_size_range(0.04..0.08)
        .with_size_modifier_range(-0.04..-0.03)
        .with_x_velocity_range(-speed..speed)
        .with_y_velocity_range(0.0..1.6 * speed)
        .with_z_velocity_range(-speed..speed);
    let mut gradient = ColorGradient::new();
    gradient.add_point(GradientPoint::new(0.0, colour));
    let place = TransformBuilder::new().with_local_position(to_engine(place)).build();
    let base = BaseBuilder::new()
        .with_name("Sparks")
        .with_local_transform(place)
        .with_cast_shadows(false)
        .with_frustum_culling(false);
    ParticleSystemBuilder::new(base.with_lifetime(SPARK_SECONDS + 0.1))
        .with_emitters(vec![SphereEmitterBuilder::new(emitter).with_radius(0.25).build()])
        .with_color_over_lifetime_gradient(gradient)
        .with_acceleration(Vector3::new(0.0, -9.0, 0.0))
        .with_visible_distance(100.0)
        .build(graph);
}
