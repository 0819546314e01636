//! Opens glTF 2.0, as text or binary, for the level and character readers.
//!
//! The `gltf` crate's readers panic on accessors that do not fit their data, so all of that is
//! checked here.

use crate::{
    files::{FileError, decode},
    math::{DMat4, Mat4},
};
use gltf::{
    Accessor, Buffer, Document, Gltf, Node, Primitive, Semantic,
    accessor::{DataType, Dimensions},
    buffer::{Data, View},
    mesh::Mode,
};
use std::path::Path;

/// Extensions that begin like this change only the look of a file.
const HARMLESS_EXTENSIONS: [&str; 4] = ["KHR_materials_", "KHR_texture_", "EXT_texture_", "KHR_lights_"];
/// A file need not require this one, but loses geometry without it.
const INSTANCING: &str = "EXT_mesh_gpu_instancing";
/// More elements than any accessor of a file within the limits has.
const MOST_ELEMENTS: usize = 18_000_000;

pub const DAMAGED_MESH: &str = "has a mesh whose vertices or indices are damaged or cut off";
pub const FLOATS: &[DataType] = &[DataType::F32];

/// One primitive's triangles. Primitives may share a long list of vertices, so each reads only its own.
pub struct Geometry {
    /// The numbers of the vertices that it uses, in order.
    used: Vec<u32>,
    pub positions: Vec<[f32; 3]>,
    /// Places in `positions`.
    pub triangles: Vec<[u32; 3]>,
}

impl Geometry {
    /// The values of an attribute that go with `positions`.
    pub fn pick<I: Iterator>(&self, mut all: I) -> impl Iterator<Item = I::Item> {
        let mut next = 0;
        self.used
            .iter()
            .map_while(move |number| all.nth((number - std::mem::replace(&mut next, number + 1)) as usize))
    }
}

/// How much of a file is wanted. What is not wanted cannot fail it.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Geometry,
    Everything,
}

pub struct GltfFile {
    pub document: Document,
    buffers: Vec<Data>,
}

/// A node of the default scene.
pub struct Placed<'a> {
    pub node: Node<'a>,
    /// Its parent's place in the list, which is earlier.
    pub parent: Option<usize>,
    pub world: DMat4,
}

impl GltfFile {
    pub fn open(path: &Path, bytes: &[u8], wanted: Wanted) -> Result<Self, FileError> {
        let invalid =
            |cause: gltf::Error| FileError::new(path, format!("is not valid glTF, or is cut off: {cause}"));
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
            let why = format!("needs the glTF extension {name}, which is not supported; export it without");
            return Err(FileError::new(path, why));
        }
        json.extensions_required.clear();
        if wanted == Wanted::Geometry {
            (json.materials, json.textures, json.images, json.animations) = Default::default();
        }
        for primitive in json.meshes.iter_mut().flat_map(|mesh| &mut mesh.primitives) {
            primitive.material = primitive.material.filter(|_| wanted == Wanted::Everything);
            // The crate's own validation indexes with these unchecked.
            if primitive.attributes.values().any(|accessor| accessor.value() >= json.accessors.len()) {
                return Err(FileError::new(
                    path,
                    "is not valid glTF: a mesh names an accessor that does not exist",
                ));
            }
        }

        // The crate unwraps this decoding.
        let uris =
            json.buffers.iter().map(|buffer| &buffer.uri).chain(json.images.iter().map(|image| &image.uri));
        if let Some(uri) = uris.flatten().find(|uri| urlencoding::decode(uri).is_err()) {
            return Err(FileError::new(
                path,
                format!("is not valid glTF: the address `{uri:.80}` is not UTF-8"),
            ));
        }

        let document = Document::from_json(json).map_err(invalid)?;
        let buffers = gltf::import_buffers(&document, path.parent(), blob).map_err(|cause| {
            let outside = document.buffers().filter_map(|buffer| match buffer.source() {
                gltf::buffer::Source::Uri(uri) if !uri.starts_with("data:") => Some(format!(" `{uri}`")),
                _ => None,
            });
            FileError::new(
                path,
                format!("its buffer{} is missing or cut off: {cause}", outside.collect::<String>()),
            )
        })?;
        Ok(Self { document, buffers })
    }

    /// The bytes of a buffer, in the form that the crate's readers ask for.
    pub fn buffer(&self, buffer: Buffer) -> Option<&[u8]> {
        self.buffers.get(buffer.index()).map(|data| data.0.as_slice())
    }

    /// The nodes of the default scene, parents first. Fails unless they form a tree.
    pub fn placed_nodes(&self) -> Result<Vec<Placed<'_>>, &'static str> {
        let document = &self.document;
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
        let mut waiting: Vec<_> = roots.into_iter().rev().map(|node| (node, None)).collect();
        let mut placed: Vec<Placed> = Vec::new();
        while let Some((node, parent)) = waiting.pop() {
            if std::mem::replace(&mut is_placed[node.index()], true) {
                return Err("has a node that is its own ancestor or has two parents");
            }
            let local = Mat4::from_cols_array_2d(&node.transform().matrix()).as_dmat4();
            waiting.extend(node.children().map(|child| (child, Some(placed.len()))));
            placed.push(Placed {
                node,
                parent,
                world: parent.map_or(local, |parent: usize| placed[parent].world * local),
            });
        }
        Ok(placed)
    }

    /// None if it is damaged.
    pub fn geometry(&self, primitive: &Primitive) -> Option<Geometry> {
        const WHOLE: &[DataType] = &[DataType::U8, DataType::U16, DataType::U32];
        if !holds(&primitive.get(&Semantic::Positions)?, FLOATS, Dimensions::Vec3)
            || primitive.indices().is_some_and(|indices| !holds(&indices, WHOLE, Dimensions::Scalar))
        {
            return None;
        }
        let reader = primitive.reader(|buffer| self.buffer(buffer));
        let positions = reader.read_positions()?;
        let mut indices: Vec<u32> = match primitive.indices() {
            None => (0..positions.len() as u32).collect(),
            Some(_) => reader.read_indices()?.into_u32().collect(),
        };
        let (lowest, highest) = (
            *indices.iter().min()?,
            *indices.iter().max().filter(|index| (**index as usize) < positions.len())?,
        );
        let mut used: Vec<_>;
        if (highest - lowest) as usize <= indices.len() {
            used = (lowest..=highest).collect();
            indices.iter_mut().for_each(|index| *index -= lowest);
        } else {
            used = indices.clone();
            used.sort_unstable();
            used.dedup();
            indices
                .iter_mut()
                .for_each(|index| *index = used.partition_point(|number| number < index) as u32);
        }
        let triangle = |number: usize| {
            let slots = match primitive.mode() {
                Mode::TriangleStrip => [number, number + 1 + number % 2, number + 2 - number % 2],
                Mode::TriangleFan => [0, number + 1, number + 2],
                _ => [3 * number, 3 * number + 1, 3 * number + 2],
            };
            let [a, b, c] = slots.map(|slot| indices.get(slot).copied());
            Some([a?, b?, c?])
        };
        let triangles = (0..triangle_count(primitive)).map(triangle).collect::<Option<_>>()?;
        let geometry = Geometry { used, positions: Vec::new(), triangles };
        let positions: Vec<_> = geometry.pick(positions).collect();
        (positions.len() == geometry.used.len()).then_some(Geometry { positions, ..geometry })
    }
}

pub fn triangle_count(primitive: &Primitive) -> usize {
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

/// Whether an accessor has one of these types and this shape, is not empty, and fits its view.
pub fn holds(accessor: &Accessor, types: &[DataType], dimensions: Dimensions) -> bool {
    let fits = |view: View, offset: usize, count: usize, size: usize| {
        let stride = view.stride().unwrap_or(size);
        let end = count.saturating_sub(1).saturating_mul(stride).saturating_add(offset).saturating_add(size);
        count > 0
            && stride >= size
            && end <= view.length()
            && view.offset().saturating_add(view.length()) <= view.buffer().length()
    };
    types.contains(&accessor.data_type())
        && accessor.dimensions() == dimensions
        && (1..=MOST_ELEMENTS).contains(&accessor.count())
        && accessor.view().is_none_or(|view| fits(view, accessor.offset(), accessor.count(), accessor.size()))
        && accessor.sparse().is_none_or(|sparse| {
            fits(sparse.values().view(), sparse.values().offset(), sparse.count(), accessor.size())
                && fits(
                    sparse.indices().view(),
                    sparse.indices().offset(),
                    sparse.count(),
                    sparse.indices().index_type().size(),
                )
        })
}
