//! A humanoid that is ready to animate: the built-in mannequin, or anyone's glTF or FBX model.
//!
//! A model is baked once, as it stands, into figure space, and its skin is moved over to the 21
//! joints that are animated. Its own bones, their axes, units and hierarchy then no longer matter, and
//! every bone that is not mapped keeps its rest pose.

mod fit;
mod mannequin;
mod model;
mod naming;
mod rig_file;

pub use rig_file::RigFile;

use crate::{
    files::{FileError, TextFile},
    math::{Vec2, Vec3},
    pose::{Clip, Joint, PoseBook, Rig},
};
use model::Model;
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

/// A corner of a figure's skin, in figure space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    /// At rest, in metres.
    pub position: Vec3,
    /// Of unit length.
    pub normal: Vec3,
    /// On its part's image, from the top left.
    pub uv: Vec2,
    /// Each as its [`Joint::index`].
    pub joints: [u8; 4],
    /// They add up to 1.
    pub weights: [f32; 4],
}

/// How a part of a figure is coloured.
#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    /// Red, green and blue, linear, from 0 to 1. It multiplies the image.
    pub colour: [f32; 3],
    /// The contents of an image file.
    pub image: Option<Arc<[u8]>>,
    /// Whether it is seen from behind as well.
    pub is_two_sided: bool,
}

/// All of a figure's skin that has one look.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    /// The corners.
    pub vertices: Vec<Vertex>,
    /// Counter-clockwise seen from outside.
    pub triangles: Vec<[u32; 3]>,
    /// Its colours.
    pub look: Look,
}

/// A humanoid in figure space.
#[derive(Clone, Debug)]
pub struct Figure {
    /// Its proportions.
    pub rig: Rig,
    /// Its skin.
    pub parts: Vec<Part>,
    /// The model's bone for each joint that has one.
    pub bones: Vec<(Joint, String)>,
    /// The names of all the model's clips.
    pub clip_names: Vec<String>,
    /// What was amiss without stopping it from loading.
    pub warnings: Vec<FileError>,
    /// The clips that its rig file asks for, and that file.
    clips: Vec<Clip>,
    rig_path: PathBuf,
}

impl Figure {
    /// Reads a `.gltf`, `.glb` or `.fbx` file. `rig_path` names a [`RigFile`]; otherwise the one
    /// beside the model applies, if there is one.
    pub fn load(path: &Path, rig_path: Option<&Path>) -> Result<Self, FileError> {
        let beside = RigFile::beside(path);
        let rig_path = rig_path.or(beside.exists().then_some(&beside));
        let rig_file = rig_path.map(RigFile::load).transpose()?.unwrap_or_default();
        let rig_path = rig_path.unwrap_or(&beside);
        let model = Model::load(path, &|model, clip| {
            let map = rig_file
                .clips
                .values()
                .any(|wanted| wanted == clip)
                .then(|| naming::map_joints(model, &rig_file))?
                .ok()?;
            Some(Joint::all().filter_map(|joint| map.node(joint)).collect())
        })?;
        rig_file.check(&model).map_err(|why| FileError::new(rig_path, why))?;
        let map = naming::map_joints(&model, &rig_file).map_err(|missing| missing.explain(path, rig_path))?;
        let figure = fit::fit(&model, &map, &rig_file).map_err(|why| FileError::new(path, why))?;
        let figure = Self { rig_path: rig_path.to_owned(), ..figure };
        figure.book(&PoseBook::default())?;
        Ok(figure)
    }

    /// `poses` with this figure's own clips in place of the states that they are mapped to.
    pub fn book(&self, poses: &PoseBook) -> Result<PoseBook, FileError> {
        if self.clips.is_empty() {
            return Ok(poses.clone());
        }
        poses.with_clips(&self.rig, &self.clips).map_err(|why| FileError::new(&self.rig_path, why))
    }
}
