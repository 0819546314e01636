//! A glTF character's nodes and skin.

use super::{KeptOf, Look, Model, ModelMesh, ModelNode, ModelVertex, Pull, gltf_clip, require_size};
use crate::{
    files::FileError,
    gltf_file::{DAMAGED_MESH, FLOATS, GltfFile, Placed, Wanted, holds, triangle_count},
    math::{DMat4, Mat4, Vec2, Vec3},
};
use gltf::{
    Primitive, Semantic, Skin,
    accessor::{DataType, Dimensions},
    buffer, image,
};
use std::{collections::HashMap, path::Path, sync::Arc};

const SMALL: &[DataType] = &[DataType::U8, DataType::U16];
const SHARES: &[DataType] = &[DataType::U8, DataType::U16, DataType::F32];

pub(super) fn read(path: &Path, bytes: &[u8], kept_of: KeptOf) -> Result<Model, FileError> {
    let file = GltfFile::open(path, bytes, Wanted::Everything)?;
    let placed = file.placed_nodes().map_err(|why| FileError::new(path, why))?;
    let primitives = |placed: &Placed| {
        placed
            .node
            .mesh()
            .into_iter()
            .flat_map(|mesh| mesh.primitives())
            .map(|primitive| triangle_count(&primitive))
            .fold(0, usize::saturating_add)
    };
    require_size(path, placed.len(), placed.iter().map(primitives).fold(0, usize::saturating_add))?;

    let index_of: HashMap<usize, usize> =
        placed.iter().enumerate().map(|(index, placed)| (placed.node.index(), index)).collect();
    let node = |placed: &Placed| ModelNode {
        name: placed.node.name().map_or_else(|| format!("node {}", placed.node.index()), str::to_owned),
        parent: placed.parent,
        world: placed.world,
        is_bone: false,
    };
    let mut model = Model { nodes: placed.iter().map(node).collect(), ..Model::default() };
    for bone in
        file.document.skins().flat_map(|skin| skin.joints()).filter_map(|joint| index_of.get(&joint.index()))
    {
        model.nodes[*bone].is_bone = true;
    }

    let mut images = HashMap::new();
    for (index, Placed { node, world, .. }) in placed.iter().enumerate() {
        let Some(mesh) = node.mesh() else { continue };
        let bones = node.skin().map(|skin| bones_of(&file, &skin, &index_of, &model.nodes));
        let bones = bones
            .map(|bones| {
                bones.ok_or_else(|| {
                    FileError::new(path, "has a skin that is damaged, or whose bones are not in its scene")
                })
            })
            .transpose()?;
        for primitive in mesh.primitives().filter(|primitive| triangle_count(primitive) > 0) {
            let (material, rigid) = (primitive.material(), (index, 1.0, *world));
            let colours = material.pbr_metallic_roughness();
            let image = colours.base_color_texture().and_then(|texture| {
                let image = texture.texture().source();
                let read =
                    || read_image(&file, path, &image).map_err(|warning| model.warnings.push(warning)).ok();
                images.entry(image.index()).or_insert_with(read).clone()
            });
            let [red, green, blue, _] = colours.base_color_factor();
            let look = Look { colour: [red, green, blue], image, is_two_sided: material.double_sided() };
            let read = read_mesh(&file, &primitive, bones.as_deref().unwrap_or_default(), rigid, look);
            model.meshes.push(read.ok_or_else(|| FileError::new(path, DAMAGED_MESH))?);
        }
    }
    for animation in file.document.animations() {
        let name = animation.name().map_or_else(|| format!("clip {}", animation.index()), str::to_owned);
        if let Some(kept) = kept_of(&model, &name) {
            model.clips.push(gltf_clip::read(
                (path, &name),
                &file,
                &animation,
                &placed,
                (&model.nodes, &kept),
            )?);
        }
        model.clip_names.push(name);
    }
    Ok(model)
}

/// Each of a skin's bones, with its matrix from the mesh to the world.
fn bones_of(
    file: &GltfFile,
    skin: &Skin,
    index_of: &HashMap<usize, usize>,
    nodes: &[ModelNode],
) -> Option<Vec<(usize, DMat4)>> {
    let mut inverse_binds = match skin.inverse_bind_matrices() {
        Some(accessor) if !holds(&accessor, FLOATS, Dimensions::Mat4) => return None,
        Some(_) => Some(skin.reader(|buffer| file.buffer(buffer)).read_inverse_bind_matrices()?),
        None => None,
    };
    let bone = |joint: gltf::Node| {
        let inverse_bind = inverse_binds
            .as_mut()
            .map_or(Some(Mat4::IDENTITY), |all| Some(Mat4::from_cols_array_2d(&all.next()?)))?;
        let node = *index_of.get(&joint.index())?;
        Some((node, nodes[node].world * inverse_bind.as_dmat4()))
    };
    skin.joints().map(bone).collect()
}

fn read_mesh(
    file: &GltfFile,
    primitive: &Primitive,
    bones: &[(usize, DMat4)],
    rigid: Pull,
    look: Look,
) -> Option<ModelMesh> {
    let (geometry, count) = (file.geometry(primitive)?, primitive.get(&Semantic::Positions)?.count());
    let uv_set = primitive
        .material()
        .pbr_metallic_roughness()
        .base_color_texture()
        .map_or(0, |texture| texture.tex_coord());
    let is_sound = |semantic: Semantic, types, dimensions| {
        primitive
            .get(&semantic)
            .is_none_or(|accessor| holds(&accessor, types, dimensions) && accessor.count() == count)
    };
    let are_sound = is_sound(Semantic::Normals, FLOATS, Dimensions::Vec3)
        && is_sound(Semantic::TexCoords(uv_set), SHARES, Dimensions::Vec2)
        && (0..2).all(|set| {
            is_sound(Semantic::Joints(set), SMALL, Dimensions::Vec4)
                && is_sound(Semantic::Weights(set), SHARES, Dimensions::Vec4)
        });
    if !are_sound {
        return None;
    }
    let reader = primitive.reader(|buffer| file.buffer(buffer));
    let (mut normals, mut uvs) = (
        reader.read_normals().map(|normals| geometry.pick(normals)),
        reader.read_tex_coords(uv_set).map(|uvs| geometry.pick(uvs.into_f32())),
    );
    let set = |set: u32| {
        Some(
            geometry
                .pick(reader.read_joints(set)?.into_u16())
                .zip(geometry.pick(reader.read_weights(set)?.into_f32())),
        )
    };
    let mut sets = [set(0), set(1)];
    let is_skinned = !bones.is_empty() && sets[0].is_some();
    let vertex = |position: [f32; 3]| {
        let normal = normals.as_mut().and_then(Iterator::next).unwrap_or_default();
        let uv = uvs.as_mut().and_then(Iterator::next).unwrap_or_default();
        let listed = sets.each_mut().map(|set| set.as_mut().and_then(Iterator::next).unwrap_or_default());
        let pulls = listed.into_iter().flat_map(|(joints, weights)| joints.into_iter().zip(weights));
        let pulls = pulls.filter_map(|(joint, weight)| {
            bones.get(usize::from(joint)).map(|(node, matrix)| (*node, weight, *matrix))
        });
        ModelVertex::new(
            (Vec3::from(position).into(), Vec3::from(normal).into(), Vec2::from(uv)),
            pulls,
            rigid,
        )
    };
    Some(ModelMesh {
        node: rigid.0,
        is_skinned,
        vertices: geometry.positions.iter().copied().map(vertex).collect(),
        triangles: geometry.triangles.clone(),
        look,
    })
}

fn read_image(file: &GltfFile, path: &Path, image: &gltf::Image) -> Result<Arc<[u8]>, FileError> {
    let lost = |what: &str| {
        FileError::new(path, format!("is shown without its image {what:.80}, which is missing or cut off"))
    };
    // The crate assumes that an image has a source, and a type if that is a view.
    let written = &file.document.as_json().images[image.index()];
    let number = image.index().to_string();
    if !written.buffer_view.map_or(written.uri.is_some(), |_| written.mime_type.is_some()) {
        return Err(lost(&number));
    }
    match image.source() {
        image::Source::View { view, .. } => {
            let bytes =
                file.buffer(view.buffer()).and_then(|bytes| bytes.get(view.offset()..)?.get(..view.length()));
            bytes.map(Arc::from).ok_or_else(|| lost(&number))
        }
        image::Source::Uri { uri, .. } => buffer::Data::from_source(buffer::Source::Uri(uri), path.parent())
            .map(|data| data.0.into())
            .map_err(|_| lost(uri)),
    }
}
