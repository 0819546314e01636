//! A glTF level's triangles. Images are never opened.

use super::{Builder, is_spawn_name};
use crate::{
    files::FileError,
    gltf_file::{DAMAGED_MESH, Geometry, GltfFile, Wanted, triangle_count},
    math::Vec3,
};

pub(super) fn read(bytes: &[u8], builder: &mut Builder) -> Result<(), FileError> {
    let file = GltfFile::open(builder.path, bytes, Wanted::Geometry)?;
    let placed = file.placed_nodes().map_err(|why| builder.fault(why))?;
    let primitives = || {
        let with_meshes = placed.iter().filter_map(|placed| Some((placed.node.mesh()?, placed.world)));
        with_meshes.flat_map(|(mesh, matrix)| mesh.primitives().map(move |primitive| (primitive, matrix)))
    };
    builder.expect(
        primitives().map(|(primitive, _)| triangle_count(&primitive)).fold(0, usize::saturating_add),
    )?;
    for (primitive, matrix) in primitives().filter(|(primitive, _)| triangle_count(primitive) > 0) {
        let Geometry { positions, triangles, .. } =
            file.geometry(&primitive).ok_or_else(|| builder.fault(DAMAGED_MESH))?;
        let positions: Vec<_> =
            positions.into_iter().map(|local| matrix.transform_point3(Vec3::from(local).into())).collect();
        let is_mirrored = matrix.determinant() < 0.0;
        for [a, b, c] in triangles.into_iter().map(|corners| corners.map(|index| positions[index as usize])) {
            builder.add(if is_mirrored { [a, c, b] } else { [a, b, c] })?;
        }
    }
    if let Some(spawn) = placed.iter().find(|placed| placed.node.name().is_some_and(is_spawn_name)) {
        builder.level.spawn = Some(builder.scaled(spawn.world.w_axis.truncate())?);
    }
    Ok(())
}
