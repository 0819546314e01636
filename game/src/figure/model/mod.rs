//! A character file's contents, the same whatever its format.

#[cfg(feature = "fbx")]
mod fbx;
mod gltf;
mod gltf_clip;

use super::Look;
use crate::{
    files::{FileError, read_bytes},
    math::{DMat4, DVec3, Vec2},
};
use arrayvec::ArrayVec;
use std::{collections::BTreeMap, path::Path};

/// The largest character file, in megabytes.
const MOST_MODEL_MEGABYTES: u64 = 512;
/// The most triangles in a character.
const MOST_MODEL_TRIANGLES: usize = 2_000_000;
const MOST_NODES: usize = 10_000;
/// The longest clip that is read, in seconds.
const LONGEST_CLIP: f64 = 60.0;
/// Clips are sampled this many times a second.
const FRAME_RATE: f64 = 60.0;
/// The most bones that pull on one vertex.
const MOST_PULLS: usize = 8;

/// In the file's own units and axes.
#[derive(Default)]
pub(super) struct Model {
    /// Parents come first.
    pub nodes: Vec<ModelNode>,
    pub meshes: Vec<ModelMesh>,
    pub clip_names: Vec<String>,
    /// Those that were asked for.
    pub clips: Vec<ModelClip>,
    pub warnings: Vec<FileError>,
}

pub(super) struct ModelNode {
    pub name: String,
    pub parent: Option<usize>,
    /// At rest.
    pub world: DMat4,
    /// Whether a skin lists it.
    pub is_bone: bool,
}

pub(super) struct ModelMesh {
    pub node: usize,
    /// If not, it is a prop that follows its node.
    pub is_skinned: bool,
    pub vertices: Vec<ModelVertex>,
    pub triangles: Vec<[u32; 3]>,
    pub look: Look,
}

/// Where it is with every node at rest.
pub(super) struct ModelVertex {
    pub position: DVec3,
    pub normal: DVec3,
    pub uv: Vec2,
    /// Nodes and their weights, which add up to more than zero.
    pub pulls: ArrayVec<(usize, f32), MOST_PULLS>,
}

pub(super) struct ModelClip {
    pub name: String,
    pub seconds: f64,
    /// The world matrices of the nodes that were asked for, at even steps from start to end.
    pub frames: Vec<BTreeMap<usize, DMat4>>,
}

/// For the name of a clip that is wanted, the nodes to keep of it. The model has no clips yet.
type KeptOf<'a> = &'a dyn Fn(&Model, &str) -> Option<Vec<usize>>;

/// One bone's pull on a vertex: the node, the weight, and the matrix from the mesh to the world.
type Pull = (usize, f32, DMat4);

impl Model {
    /// Reads a file, and those of its clips that are wanted.
    pub fn load(path: &Path, kept_of: KeptOf) -> Result<Self, FileError> {
        let read = match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "gltf" || extension == "glb" || extension == "vrm" => gltf::read,
            #[cfg(feature = "fbx")]
            Some(extension) if extension == "fbx" => fbx::read,
            #[cfg(not(feature = "fbx"))]
            Some(extension) if extension == "fbx" => {
                return Err(FileError::new(path, "needs the library's `fbx` feature"));
            }
            _ => {
                return Err(FileError::new(
                    path,
                    "is not a kind of character that can be read; use .gltf, .glb, .vrm or .fbx",
                ));
            }
        };
        let mut model: Self = read(path, &read_bytes(path, MOST_MODEL_MEGABYTES)?, kept_of)?;
        let vertices = model.meshes.iter().flat_map(|mesh| &mesh.vertices);
        if !model.nodes.iter().all(|node| node.world.is_finite())
            || vertices.into_iter().any(|vertex| !vertex.position.is_finite())
        {
            return Err(FileError::new(path, "has a bone or a vertex whose place is not a number"));
        }
        if !model.nodes.iter().any(|node| node.is_bone) {
            return Err(FileError::new(
                path,
                "has no skin; export the character with its skeleton and weights",
            ));
        }
        model.meshes.iter_mut().for_each(ModelMesh::fill_in_normals);
        Ok(model)
    }
}

/// Readers call this before the costly part, so that a refusal is quick.
fn require_size(path: &Path, nodes: usize, triangles: usize) -> Result<(), FileError> {
    match [(nodes, MOST_NODES, "nodes"), (triangles, MOST_MODEL_TRIANGLES, "triangles")]
        .into_iter()
        .find(|(count, most, _)| count > most)
    {
        Some((count, most, what)) => {
            Err(FileError::new(path, format!("holds {count} {what}; the limit is {most}")))
        }
        None => Ok(()),
    }
}

impl ModelClip {
    /// Samples a clip that runs from `start` to `end` seconds. `local_at` gives a node's matrix in
    /// its parent at a time.
    fn sample(
        (path, name): (&Path, &str),
        (nodes, kept): (&[ModelNode], &[usize]),
        [start, end]: [f64; 2],
        local_at: impl Fn(usize, f64) -> DMat4,
    ) -> Result<Self, FileError> {
        let seconds = (end - start).max(0.0);
        if seconds > LONGEST_CLIP {
            return Err(FileError::new(
                path,
                format!("its clip `{name}` lasts {seconds:.0} s; the limit is {LONGEST_CLIP}"),
            ));
        }
        let spans = (seconds * FRAME_RATE).round().max(1.0);
        let frame = |number: usize| {
            let mut worlds: Vec<DMat4> = Vec::with_capacity(nodes.len());
            for (index, node) in nodes.iter().enumerate() {
                let local = local_at(index, start + seconds * number as f64 / spans);
                worlds.push(node.parent.map_or(local, |parent| worlds[parent] * local));
            }
            kept.iter().map(|node| (*node, worlds[*node])).collect()
        };
        Ok(Self { name: name.to_owned(), seconds, frames: (0..=spans as usize).map(frame).collect() })
    }
}

impl ModelVertex {
    /// Skins a vertex of a mesh. With no pulls that count, it follows `rigid`.
    fn new(
        (position, normal, uv): (DVec3, DVec3, Vec2),
        pulls: impl Iterator<Item = Pull>,
        rigid: Pull,
    ) -> Self {
        let mut pulls: ArrayVec<Pull, MOST_PULLS> =
            pulls.filter(|pull| pull.1 > 0.0 && pull.1.is_finite()).take(MOST_PULLS).collect();
        if pulls.is_empty() {
            pulls.push(rigid);
        }
        let total: f64 = pulls.iter().map(|pull| f64::from(pull.1)).sum();
        let matrix: DMat4 = pulls.iter().map(|pull| pull.2 * (f64::from(pull.1) / total)).sum();
        Self {
            position: matrix.transform_point3(position),
            normal: matrix.transform_vector3(normal).normalize_or_zero(),
            uv,
            pulls: pulls.iter().map(|pull| (pull.0, (f64::from(pull.1) / total) as f32)).collect(),
        }
    }
}

impl ModelMesh {
    /// Gives a mesh without normals those of its faces, and winds a mirrored one the way that its
    /// normals say.
    fn fill_in_normals(&mut self) {
        let has_normals = self.vertices.iter().any(|vertex| vertex.normal != DVec3::ZERO);
        let mut agreement = 0.0;
        for corners in &self.triangles {
            let [a, b, c] = corners.map(|corner| self.vertices[corner as usize].position);
            let face = (b - a).cross(c - a);
            for corner in corners {
                let normal = &mut self.vertices[*corner as usize].normal;
                agreement += face.dot(*normal);
                *normal += if has_normals { DVec3::ZERO } else { face };
            }
        }
        if has_normals && agreement < 0.0 {
            self.triangles.iter_mut().for_each(|corners| corners.swap(1, 2));
        }
    }
}
