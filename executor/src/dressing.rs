//! Makes a playable scene from bare triangles, in the course's style.

use crate::Outcome;
use fyrox::{
    asset::untyped::ResourceKind,
    core::{Uuid, algebra::Vector3},
    material::{
        Material, MaterialResource,
        shader::{ShaderResource, ShaderResourceExtension},
    },
    scene::Scene,
};
use fyrox_parkour::{Level, internals::demo};

const GRID_SHADER: &str = include_str!("../../data/materials/grid.shader");

/// Shows exactly what the character collides with, under a metre grid.
pub fn scene_of(level: &Level) -> Outcome<Scene> {
    let mut scene = Scene::new();
    let shader = ShaderResource::from_str(Uuid::new_v4(), GRID_SHADER, ResourceKind::Embedded)
        .map_err(|error| error.to_string())?;
    let material = MaterialResource::new_embedded(Material::from_shader(shader));
    if !level.triangles.is_empty() {
        let solid = demo::add_solid(&mut scene.graph, "Level", &level.triangles, material);
        scene.graph[solid]
            .local_transform_mut()
            .set_position(Vector3::from(level.origin.as_vec3().to_array()));
    }
    demo::add_daylight(&mut scene);
    Ok(scene)
}
