//! An FBX character, binary or text, through ufbx.

use super::{
    KeptOf, Look, MOST_MODEL_MEGABYTES, Model, ModelClip, ModelMesh, ModelNode, ModelVertex, require_size,
};
use crate::{
    files::{FileError, read_bytes},
    math::{DMat4, DQuat, DVec3, Vec2},
};
use std::{collections::HashMap, path::Path, sync::Arc};

/// A small file can unpack to anything, so reading stops at this many bytes of memory.
const MOST_MEMORY: usize = 3 << 30;

pub(super) fn read(path: &Path, bytes: &[u8], kept_of: KeptOf) -> Result<Model, FileError> {
    let limited = || ufbx::AllocatorOpts { memory_limit: MOST_MEMORY, ..Default::default() };
    let options = ufbx::LoadOpts {
        temp_allocator: limited(),
        result_allocator: limited(),
        generate_missing_normals: true,
        // With these, a node's world matrix is its parent's times its own, as in glTF.
        inherit_mode_handling: ufbx::InheritModeHandling::HelperNodes,
        file_format: ufbx::FileFormat::Fbx,
        ..Default::default()
    };
    let scene = ufbx::load_memory(bytes, options).map_err(|error| {
        FileError::new(path, format!("is not valid FBX, or is cut off: {}", &*error.description))
    })?;
    // ufbx takes the end of a text file for the end of every block that is still open.
    let count = |brace: u8| {
        bytes.split(|byte| *byte == b'"').step_by(2).flatten().filter(|byte| **byte == brace).count()
    };
    if scene.metadata.ascii && count(b'{') > count(b'}') {
        return Err(FileError::new(path, "is cut off"));
    }
    let triangles = scene.nodes.iter().filter_map(|node| node.mesh.as_ref()).map(|mesh| mesh.num_triangles);
    require_size(path, scene.nodes.count, triangles.fold(0, usize::saturating_add))?;

    // ufbx lists nodes parents first, and a node's id is its place in that list.
    let node = |node: &ufbx::Node| ModelNode {
        name: node.element.name.to_string(),
        parent: node.parent.as_ref().map(|parent| parent.element.typed_id as usize),
        world: matrix(&node.node_to_world),
        is_bone: node.bone.is_some(),
    };
    let mut model = Model { nodes: scene.nodes.iter().map(|each| node(each)).collect(), ..Model::default() };
    for bone in scene.skin_clusters.iter().filter_map(|cluster| cluster.bone_node.as_ref()) {
        model.nodes[bone.element.typed_id as usize].is_bone = true;
    }

    let mut images = HashMap::new();
    for (node, mesh) in
        scene.nodes.iter().filter(|node| node.visible).filter_map(|node| Some((node, node.mesh.as_ref()?)))
    {
        for part in mesh.material_parts.iter().filter(|part| part.num_triangles > 0) {
            let colour = node.materials.get(part.index as usize).map(|material| &material.pbr.base_color);
            let image = colour.and_then(|colour| colour.texture.as_ref()).and_then(|texture| {
                let read = || read_image(path, texture).map_err(|warning| model.warnings.push(warning)).ok();
                images.entry(texture.element.typed_id).or_insert_with(read).clone()
            });
            // In FBX an image takes the colour's place.
            let tint =
                colour.filter(|colour| colour.has_value && image.is_none()).map(|colour| colour.value_vec4);
            let colour = tint.map_or([1.0; 3], |tint| [tint.x, tint.y, tint.z].map(|channel| channel as f32));
            model.meshes.push(read_mesh(node, mesh, part, Look { colour, image, is_two_sided: false }));
        }
    }
    for stack in &scene.anim_stacks {
        let name = stack.element.name.to_string();
        if let Some(kept) = kept_of(&model, &name) {
            model.clips.push(ModelClip::sample(
                (path, &name),
                (&model.nodes, &kept),
                [stack.time_begin, stack.time_end],
                |index, time| {
                    let ufbx::Transform { translation, rotation: turn, scale } =
                        scene.nodes[index].evaluate_transform(&stack.anim, time);
                    DMat4::from_scale_rotation_translation(
                        vector(scale),
                        DQuat::from_xyzw(turn.x, turn.y, turn.z, turn.w),
                        vector(translation),
                    )
                },
            )?);
        }
        model.clip_names.push(name);
    }
    Ok(model)
}

fn read_mesh(node: &ufbx::Node, mesh: &ufbx::Mesh, part: &ufbx::MeshPart, look: Look) -> ModelMesh {
    let rigid = (node.element.typed_id as usize, 1.0, matrix(&node.geometry_to_world));
    let skin = mesh.skin_deformers.iter().next();
    let vertex = |corner: usize| {
        let weights = skin.and_then(|skin| {
            let pulled = skin.vertices.get(mesh.vertex_indices[corner] as usize)?;
            skin.weights.get(pulled.weight_begin as usize..)?.get(..pulled.num_weights as usize)
        });
        let pulls = weights.into_iter().flatten().filter_map(|weight| {
            let cluster = skin?.clusters.get(weight.cluster_index as usize)?;
            Some((
                cluster.bone_node.as_ref()?.element.typed_id as usize,
                weight.weight as f32,
                matrix(&cluster.geometry_to_world),
            ))
        });
        let uv = if mesh.vertex_uv.exists { mesh.vertex_uv[corner] } else { ufbx::Vec2::default() };
        let normal = if mesh.vertex_normal.exists { vector(mesh.vertex_normal[corner]) } else { DVec3::ZERO };
        ModelVertex::new(
            (vector(mesh.vertex_position[corner]), normal, Vec2::new(uv.x as f32, 1.0 - uv.y as f32)),
            pulls,
            rigid,
        )
    };
    let mut read = ModelMesh {
        node: rigid.0,
        is_skinned: skin.is_some(),
        vertices: Vec::new(),
        triangles: Vec::new(),
        look,
    };
    let (mut corners, mut known) = (Vec::new(), HashMap::new());
    for face in part.face_indices.iter() {
        ufbx::triangulate_face_vec(&mut corners, mesh, mesh.faces[*face as usize]);
        for triangle in corners.chunks_exact(3) {
            // FBX gives every corner of every face its own attributes, and most of them are the same.
            read.triangles.push([0, 1, 2].map(|slot| {
                let (corner, made) = (triangle[slot] as usize, vertex(triangle[slot] as usize));
                let key = (
                    mesh.vertex_indices[corner],
                    made.normal.as_vec3().to_array().map(f32::to_bits),
                    made.uv.to_array().map(f32::to_bits),
                );
                *known.entry(key).or_insert_with(|| {
                    read.vertices.push(made);
                    read.vertices.len() as u32 - 1
                })
            }));
        }
    }
    read
}

/// The image that is packed in the file, or else the one at its path from the file or beside it.
fn read_image(path: &Path, texture: &ufbx::Texture) -> Result<Arc<[u8]>, FileError> {
    if !texture.content.is_empty() {
        return Ok(Arc::from(&*texture.content));
    }
    let relative = texture.relative_filename.replace('\\', "/");
    let places = [relative.as_str(), relative.rsplit('/').next().unwrap_or_default()]
        .map(|name| path.with_file_name(name));
    let bytes = places
        .iter()
        .filter(|place| place.is_file())
        .find_map(|place| read_bytes(place, MOST_MODEL_MEGABYTES).ok());
    bytes.map(Arc::from).ok_or_else(|| {
        FileError::new(path, format!("is shown without its image {relative:.80}, which is missing"))
    })
}

fn vector(vector: ufbx::Vec3) -> DVec3 {
    DVec3::new(vector.x, vector.y, vector.z)
}

fn matrix(m: &ufbx::Matrix) -> DMat4 {
    DMat4::from_cols_array_2d(&[
        [m.m00, m.m10, m.m20, 0.0],
        [m.m01, m.m11, m.m21, 0.0],
        [m.m02, m.m12, m.m22, 0.0],
        [m.m03, m.m13, m.m23, 1.0],
    ])
}
