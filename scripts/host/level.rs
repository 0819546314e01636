//! The host game's own level: plain meshes with no colliders, a light and a camera. It knows nothing of the kit.

use fyrox::{
    core::{algebra::Matrix4, visitor::Visitor},
    scene::{
        Scene,
        base::BaseBuilder,
        camera::CameraBuilder,
        light::{BaseLightBuilder, directional::DirectionalLightBuilder},
        mesh::{
            MeshBuilder,
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
        },
        transform::TransformBuilder,
    },
};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut scene = Scene::new();
    for (name, centre, size) in [("Floor", [0.0, -0.5, 0.0], [60.0, 1.0, 60.0]), ("Block", [0.0, 0.9, 14.0], [20.0, 1.8, 20.0])] {
        let place = TransformBuilder::new().with_local_position(centre.into()).with_local_scale(size.into()).build();
        let cube = SurfaceBuilder::new(SurfaceResource::new_embedded(SurfaceData::make_cube(Matrix4::identity()))).build();
        MeshBuilder::new(BaseBuilder::new().with_name(name).with_local_transform(place)).with_surfaces(vec![cube]).build(&mut scene.graph);
    }
    DirectionalLightBuilder::new(BaseLightBuilder::new(BaseBuilder::new().with_name("Sun").with_cast_shadows(false))).build(&mut scene.graph);
    CameraBuilder::new(BaseBuilder::new().with_name("Camera")).build(&mut scene.graph);
    let mut visitor = Visitor::new();
    scene.save("Scene", &mut visitor)?;
    Ok(visitor.save_ascii_to_file("data/scene.rgs")?)
}
