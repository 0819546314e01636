//! glTF 2.0, as text or binary. Images are never opened.

use super::{Builder, is_spawn_name};
use crate::{
    files::{FileError, decode},
    math::{DMat4, DVec3, Mat4, Vec3},
};
use gltf::{
    Accessor, Document, Gltf, Node, Primitive, Semantic,
    accessor::{DataType, Dimensions},
    buffer::{Data, View},
    mesh::Mode,
};

/// Extensions that begin like this change only the look of a level.
const HARMLESS_EXTENSIONS: [&str; 4] = ["KHR_materials_", "KHR_texture_", "EXT_texture_", "KHR_lights_"];
/// A file need not require this one, but loses geometry without it.
const INSTANCING: &str = "EXT_mesh_gpu_instancing";

pub(super) fn read(bytes: &[u8], builder: &mut Builder) -> Result<(), FileError> {
    let (document, buffers) = open(bytes, builder)?;
    let placed = placed_nodes(&document)
        .ok_or_else(|| builder.fault("has a node that is its own ancestor or has two parents"))?;
    let primitives = || {
        let with_meshes = placed.iter().filter_map(|(node, matrix)| Some((node.mesh()?, matrix)));
        with_meshes.flat_map(|(mesh, matrix)| mesh.primitives().map(move |primitive| (primitive, matrix)))
    };
    builder.expect(
        primitives().map(|(primitive, _)| triangle_count(&primitive)).fold(0, usize::saturating_add),
    )?;
    for (primitive, matrix) in primitives().filter(|(primitive, _)| triangle_count(primitive) > 0) {
        add_primitive(&primitive, matrix, &buffers, builder)?;
    }
    if let Some((_, matrix)) = placed.iter().find(|(node, _)| node.name().is_some_and(is_spawn_name)) {
        builder.level.spawn = Some(builder.scaled(matrix.w_axis.truncate())?);
    }
    Ok(())
}

fn open(bytes: &[u8], builder: &Builder) -> Result<(Document, Vec<Data>), FileError> {
    let invalid = |cause: gltf::Error| builder.fault(format!("is not valid glTF, or is cut off: {cause}"));
    let parsed = if bytes.starts_with(b"glTF") {
        Gltf::from_slice_without_validation(bytes)
    } else {
        Gltf::from_slice_without_validation(decode(bytes).as_bytes())
    };
    let Gltf { document, blob } = parsed.map_err(invalid)?;
    let mut json = document.into_json();

    let is_harmless = |name: &String| HARMLESS_EXTENSIONS.iter().any(|start| name.starts_with(start));
    let unsupported = (json.extensions_required.iter().find(|name| !is_harmless(name)))
        .or(json.extensions_used.iter().find(|name| *name == INSTANCING));
    if let Some(name) = unsupported {
        return Err(builder
            .fault(format!("needs the glTF extension {name}, which is not supported; export it without")));
    }
    json.extensions_required.clear();
    // What collision does not use must not be able to fail the level.
    (json.materials, json.textures, json.images, json.animations) = Default::default();
    for primitive in json.meshes.iter_mut().flat_map(|mesh| &mut mesh.primitives) {
        primitive.material = None;
        // The crate's own validation indexes with these unchecked.
        if primitive.attributes.values().any(|accessor| accessor.value() >= json.accessors.len()) {
            return Err(builder.fault("is not valid glTF: a mesh names an accessor that does not exist"));
        }
    }

    let document = Document::from_json(json).map_err(invalid)?;
    let buffers = gltf::import_buffers(&document, builder.path.parent(), blob).map_err(|cause| {
        let outside = document.buffers().filter_map(|buffer| match buffer.source() {
            gltf::buffer::Source::Uri(uri) if !uri.starts_with("data:") => Some(format!(" `{uri}`")),
            _ => None,
        });
        builder.fault(format!("its buffer{} is missing or cut off: {cause}", outside.collect::<String>()))
    })?;
    Ok((document, buffers))
}

/// The nodes of the default scene with their world matrices; none unless they form a tree.
fn placed_nodes(document: &Document) -> Option<Vec<(Node<'_>, DMat4)>> {
    let mut is_placed = vec![false; document.nodes().len()];
    let roots: Vec<Node> = match document.default_scene().or_else(|| document.scenes().next()) {
        Some(scene) => scene.nodes().collect(),
        None => {
            let mut is_child = is_placed.clone();
            document
                .nodes()
                .flat_map(|node| node.children())
                .for_each(|child| is_child[child.index()] = true);
            document.nodes().filter(|node| !is_child[node.index()]).collect()
        }
    };
    let mut waiting: Vec<_> = roots.into_iter().rev().map(|node| (node, DMat4::IDENTITY)).collect();
    let mut placed = Vec::new();
    while let Some((node, parent)) = waiting.pop() {
        if std::mem::replace(&mut is_placed[node.index()], true) {
            return None;
        }
        let matrix = parent * Mat4::from_cols_array_2d(&node.transform().matrix()).as_dmat4();
        waiting.extend(node.children().map(|child| (child, matrix)));
        placed.push((node, matrix));
    }
    Some(placed)
}

fn triangle_count(primitive: &Primitive) -> usize {
    let corners = primitive
        .indices()
        .or_else(|| primitive.get(&Semantic::Positions))
        .map_or(0, |accessor| accessor.count());
    match primitive.mode() {
        Mode::Triangles => corners / 3,
        Mode::TriangleStrip | Mode::TriangleFan => corners.saturating_sub(2),
        _ => 0,
    }
}

fn add_primitive(
    primitive: &Primitive,
    matrix: &DMat4,
    buffers: &[Data],
    builder: &mut Builder,
) -> Result<(), FileError> {
    let damaged = builder.fault("has a mesh whose vertices or indices are damaged or cut off");
    let positions_fit = primitive.get(&Semantic::Positions).is_some_and(|accessor| {
        (accessor.data_type(), accessor.dimensions()) == (DataType::F32, Dimensions::Vec3)
            && is_readable(&accessor)
    });
    let indices_fit = primitive.indices().is_none_or(|accessor| {
        matches!(accessor.data_type(), DataType::U8 | DataType::U16 | DataType::U32)
            && accessor.dimensions() == Dimensions::Scalar
            && is_readable(&accessor)
    });
    if !positions_fit || !indices_fit {
        return Err(damaged);
    }

    let reader = primitive.reader(|buffer| buffers.get(buffer.index()).map(|data| data.0.as_slice()));
    let Some(positions) = reader.read_positions() else { return Err(damaged) };
    let positions: Vec<DVec3> =
        positions.map(|local| matrix.transform_point3(Vec3::from(local).into())).collect();
    let indices: Vec<u32> = match (primitive.indices(), reader.read_indices()) {
        (None, _) => (0..positions.len() as u32).collect(),
        (Some(_), Some(indices)) => indices.into_u32().collect(),
        (Some(_), None) => return Err(damaged),
    };

    let is_mirrored = matrix.determinant() < 0.0;
    for number in 0..triangle_count(primitive) {
        let slots = match primitive.mode() {
            Mode::TriangleStrip => [number, number + 1 + number % 2, number + 2 - number % 2],
            Mode::TriangleFan => [0, number + 1, number + 2],
            _ => [3 * number, 3 * number + 1, 3 * number + 2],
        };
        let corners = slots.map(|slot| positions.get(*indices.get(slot)? as usize).copied());
        let [Some(a), Some(b), Some(c)] = corners else { return Err(damaged) };
        builder.add(if is_mirrored { [a, c, b] } else { [a, b, c] })?;
    }
    Ok(())
}

/// The crate's readers assume a non-empty accessor that fits its view.
fn is_readable(accessor: &Accessor) -> bool {
    let fits = |view: View, count: usize, size: usize| {
        let stride = view.stride().unwrap_or(size);
        count > 0 && stride >= size && (count - 1).saturating_mul(stride) < view.length()
    };
    (1..=3 * super::MOST_TRIANGLES).contains(&accessor.count())
        && accessor.view().is_none_or(|view| fits(view, accessor.count(), accessor.size()))
        && accessor.sparse().is_none_or(|sparse| {
            fits(sparse.values().view(), sparse.count(), accessor.size())
                && fits(sparse.indices().view(), sparse.count(), sparse.indices().index_type().size())
        })
}
