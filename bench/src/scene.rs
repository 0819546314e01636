//! A level described so that any engine can build it.

use fyrox_parkour::{
    Level,
    files::FileError,
    internals::level::scattered_places,
    math::{DPose3, DQuat, DVec3, Vec3},
    settings::Settings,
    world::{Body, Mesh, Shape, World},
};
use rapier3d::parry::shape::{TriMesh, TriMeshFlags};
use std::path::Path;

/// Characters in every scene but the crowds.
pub const RUNNERS: usize = 40;

#[derive(Clone, Copy)]
pub struct Block {
    pub pose: DPose3,
    pub size: DVec3,
}

/// A box that swings to and fro and spins.
#[derive(Clone, Copy)]
pub struct Platform {
    pub block: Block,
    pub swing: DVec3,
    /// In radians a second.
    pub spin: f64,
}

impl Platform {
    pub fn pose_at(&self, seconds: f64) -> DPose3 {
        DPose3::from_parts(
            self.block.pose.translation + self.swing * seconds.sin(),
            DQuat::from_rotation_y(self.spin * seconds),
        )
    }

    pub fn velocity_at(&self, seconds: f64) -> DVec3 {
        self.swing * seconds.cos()
    }
}

#[derive(Default)]
pub struct Scene {
    pub name: String,
    pub blocks: Vec<Block>,
    pub triangles: Vec<[Vec3; 3]>,
    pub platforms: Vec<Platform>,
    pub spawns: Vec<DVec3>,
    /// Whether the characters block each other.
    pub is_crowd: bool,
}

impl Scene {
    /// Reads `LEVEL` or `LEVEL:SCALE`.
    pub fn from_file(argument: &str) -> Result<Self, FileError> {
        let scaled = argument.rsplit_once(':').and_then(|(path, scale)| Some((path, scale.parse().ok()?)));
        let (path, scale) = scaled.unwrap_or((argument, 1.0));
        let path = Path::new(path);
        let level = Level::load(path, scale)?;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        // The name goes into a CSV, where it must stay one cell of plain text.
        let name = stem.replace(|letter: char| !letter.is_alphanumeric(), "_");
        let scene = Self { name, triangles: level.triangles, ..Self::default() }.with_scattered_spawns();
        if scene.spawns.is_empty() {
            return Err(FileError::new(path, "has no floor with room for the character; check its scale"));
        }
        Ok(scene)
    }

    pub fn with_scattered_spawns(self) -> Self {
        Self {
            spawns: scattered_places(&self.fixed_world(), Settings::default().rules().profile(), RUNNERS),
            ..self
        }
    }

    /// Our world, without the platforms.
    pub fn fixed_world(&self) -> World {
        let mut world = World::default();
        for block in &self.blocks {
            world.add(Body::new(Shape::cuboid(block.size), block.pose));
        }
        if let Some(mesh) = Mesh::new(self.triangles.iter().copied()) {
            world.add(Body::new(mesh.into(), DPose3::IDENTITY));
        }
        world
    }

    /// The triangles with equal corners shared, which Jolt needs to tell inner edges from real ones.
    pub fn indexed_triangles(&self) -> (Vec<Vec3>, Vec<[u32; 3]>) {
        let faces = (0..self.triangles.len() as u32).map(|face| [0, 1, 2].map(|corner| 3 * face + corner));
        TriMesh::with_flags(self.triangles.concat(), faces.collect(), TriMeshFlags::MERGE_DUPLICATE_VERTICES)
            .map(|mesh| (mesh.vertices().to_vec(), mesh.indices().to_vec()))
            .unwrap_or_default()
    }
}
