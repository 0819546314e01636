//! Levels from glTF and OBJ files, as triangles to collide with.

mod gltf;
mod obj;
mod spawn;

pub use spawn::{is_shut_in, main_floor, scattered_places};

use crate::{
    files::{FileError, read_bytes},
    geometry::Triangle,
    math::{DPose3, DVec3, Vec3},
    world::{Body, Mesh, World},
};
use std::path::Path;

/// The most triangles that a level file may hold, counting each instance.
pub const MOST_TRIANGLES: usize = 6_000_000;
/// The largest level file, in megabytes.
pub const MOST_MEGABYTES: u64 = 1024;
/// The furthest that anything may lie from the origin along an axis, in metres.
pub const FURTHEST: f64 = 1e6;
/// Triangles are stored in single precision from the nearest multiple of this many metres.
const ORIGIN_SPACING: f64 = 2048.0;

/// A level's triangles.
#[derive(Clone, Debug, Default)]
pub struct Level {
    /// The point that the triangles are relative to, in metres.
    pub origin: DVec3,
    /// Corners in metres, counter-clockwise seen from outside. None lacks area.
    pub triangles: Vec<[Vec3; 3]>,
    /// The place of the node named `spawn`, if there is one, in metres.
    pub spawn: Option<DVec3>,
}

impl Level {
    /// Reads a `.gltf`, `.glb` or `.obj` file and multiplies it by `scale`.
    pub fn load(path: &Path, scale: f64) -> Result<Self, FileError> {
        let read = match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "gltf" || extension == "glb" => gltf::read,
            Some(extension) if extension == "obj" => obj::read,
            _ => {
                return Err(FileError::new(
                    path,
                    "is not a kind of level that can be read; use .rgs, .gltf, .glb or .obj",
                ));
            }
        };
        let mut builder = Builder { level: Self::default(), path, scale };
        read(&read_bytes(path, MOST_MEGABYTES)?, &mut builder)?;
        if builder.level.triangles.is_empty() {
            return Err(builder.fault("holds no triangles"));
        }
        Ok(builder.level)
    }

    /// A world that holds this level as one fixed body.
    pub fn to_world(&self) -> World {
        let mut world = World::default();
        if let Some(mesh) = Mesh::new(self.triangles.iter().copied()) {
            world.add(Body::new(mesh.into(), DPose3::from_translation(self.origin)));
        }
        world
    }
}

/// Whether a node with this name marks where the player starts.
pub fn is_spawn_name(name: &str) -> bool {
    name.eq_ignore_ascii_case("spawn")
}

/// Takes a reader's triangles, in the file's units.
struct Builder<'a> {
    level: Level,
    path: &'a Path,
    scale: f64,
}

impl Builder<'_> {
    fn fault(&self, cause: impl std::fmt::Display) -> FileError {
        FileError::new(self.path, cause)
    }

    /// Readers call this before the costly part, so that a refusal is quick.
    fn expect(&mut self, triangles: usize) -> Result<(), FileError> {
        if triangles > MOST_TRIANGLES {
            return Err(self.fault(format!("holds {triangles} triangles; the limit is {MOST_TRIANGLES}")));
        }
        self.level.triangles.reserve(triangles);
        Ok(())
    }

    fn scaled(&self, point: DVec3) -> Result<DVec3, FileError> {
        let point = point * self.scale;
        if point.abs().cmple(DVec3::splat(FURTHEST)).all() {
            Ok(point)
        } else {
            Err(self.fault(format!(
                "has a point at {point}; coordinates must be numbers within {FURTHEST} m of the origin"
            )))
        }
    }

    fn add(&mut self, [a, b, c]: [DVec3; 3]) -> Result<(), FileError> {
        let corners = [self.scaled(a)?, self.scaled(b)?, self.scaled(c)?];
        if self.level.triangles.is_empty() {
            self.level.origin = (corners[0] / ORIGIN_SPACING).round() * ORIGIN_SPACING;
        }
        if Triangle::has_area(corners) {
            self.level.triangles.push(corners.map(|corner| (corner - self.level.origin).as_vec3()));
        }
        Ok(())
    }
}
