//! Solid, flat-shaded geometry and the light that falls on it.

use crate::math::Vec3;
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3, Vector4},
        color::Color,
        math::TriangleDefinition,
        pool::Handle,
    },
    material::MaterialResource,
    scene::{
        EnvironmentLightingSource, Scene,
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape, GeometrySource},
        graph::Graph,
        light::{
            BaseLightBuilder,
            directional::{CsmOptions, DirectionalLightBuilder, FrustumSplitOptions},
        },
        mesh::{
            MeshBuilder,
            buffer::{TriangleBuffer, VertexBuffer},
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
            vertex::StaticVertex,
        },
        node::Node,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        transform::TransformBuilder,
    },
};

/// Adds a fixed body that shows these triangles and collides as them, however it is later moved,
/// turned or scaled. Its children are the mesh and then the collider.
pub fn add_solid(
    graph: &mut Graph,
    name: &str,
    triangles: &[[Vec3; 3]],
    material: MaterialResource,
) -> Handle<Node> {
    let vertices: Vec<StaticVertex> = (triangles.iter())
        .flat_map(|&[a, b, c]| {
            let normal = (b - a).cross(c - a).normalize_or(Vec3::Y).to_array().into();
            [a, b, c].map(|corner| StaticVertex {
                position: corner.to_array().into(),
                normal,
                tangent: Vector4::x(),
                ..Default::default()
            })
        })
        .collect();
    let faces =
        (0..triangles.len() as u32).map(|face| TriangleDefinition([3 * face, 3 * face + 1, 3 * face + 2]));
    let vertices =
        VertexBuffer::new(vertices.len(), vertices).expect("the count and layout are the list's own");
    let data =
        SurfaceResource::new_embedded(SurfaceData::new(vertices, TriangleBuffer::new(faces.collect())));
    let surface = SurfaceBuilder::new(data).with_material(material).build();

    let mesh =
        MeshBuilder::new(BaseBuilder::new().with_name("Mesh")).with_surfaces(vec![surface]).build(graph);
    let shape = ColliderShape::trimesh(vec![GeometrySource(mesh.to_base())]);
    let collider =
        ColliderBuilder::new(BaseBuilder::new().with_name("Collider")).with_shape(shape).build(graph);
    let base = BaseBuilder::new().with_name(name).with_child(mesh).with_child(collider);
    RigidBodyBuilder::new(base).with_body_type(RigidBodyType::Static).build(graph).to_base()
}

/// Adds a warm sun with shadows, and a cool light from the sky.
pub fn add_daylight(scene: &mut Scene) {
    let towards_sun = Vector3::new(0.68, 0.66, -0.32);
    // A directional light shines down its own -Y.
    let rotation = UnitQuaternion::rotation_between(&Vector3::y(), &towards_sun).unwrap_or_default();
    let place = TransformBuilder::new()
        .with_local_position(Vector3::y() * 20.0)
        .with_local_rotation(rotation)
        .build();
    let light = BaseLightBuilder::new(BaseBuilder::new().with_name("Sun").with_local_transform(place))
        .with_color(Color::opaque(255, 240, 218))
        .with_intensity(2.3)
        .with_scatter_enabled(false);
    let mut shadows = CsmOptions::default();
    shadows.split_options = FrustumSplitOptions::Absolute { far_planes: [9.0, 28.0, 90.0] };
    shadows.set_shadow_bias(0.0008);
    DirectionalLightBuilder::new(light).with_csm_options(shadows).build(&mut scene.graph);

    let options = &mut *scene.rendering_options;
    options.environment_lighting_source = EnvironmentLightingSource::AmbientColor;
    options.ambient_lighting_color = Color::opaque(132, 148, 178);
}
