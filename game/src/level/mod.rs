//! Levels from glTF and OBJ files, as triangles to collide with.

mod gltf;
mod obj;
mod spawn;

pub use spawn::{is_shut_in, main_floor, scattered_places};

use crate::{
    files::{FileError, read_bytes},
    geometry::{Bounds, Triangle},
    math::{DPose3, DVec3, I64Vec3, Vec3},
    world::{Body, FURTHEST, Mesh, World},
};
use std::{collections::BTreeMap, ops::Range, path::Path};

/// The most triangles that a level file may hold, counting each instance.
pub const MOST_TRIANGLES: usize = 6_000_000;
/// The largest level file, in megabytes.
pub const MOST_MEGABYTES: u64 = 1024;
/// Triangles are stored in single precision from the nearest multiple of this many metres.
const ORIGIN_SPACING: f64 = 2048.0;

/// A level's triangles.
#[derive(Clone, Debug, Default)]
pub struct Level {
    /// The point that the triangles are relative to, in metres.
    pub origin: DVec3,
    /// Corners in metres, counter-clockwise seen from outside.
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
                    "is not a kind of level that can be read; use .gltf, .glb or .obj, or in the executor .rgs",
                ));
            }
        };
        let mut builder = Builder { level: Self::default(), path, scale, runs: Vec::new() };
        read(&read_bytes(path, MOST_MEGABYTES)?, &mut builder)?;
        if builder.level.triangles.is_empty() {
            return Err(builder.fault("holds no triangles"));
        }
        Ok(builder.finish())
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

fn origin_of(cell: [i64; 3]) -> DVec3 {
    I64Vec3::from(cell).as_dvec3() * ORIGIN_SPACING
}

/// Takes a reader's triangles, in the file's units.
struct Builder<'a> {
    level: Level,
    path: &'a Path,
    scale: f64,
    /// Until all are read, each run of triangles is relative to its own origin, in multiples of the spacing.
    runs: Vec<([i64; 3], Range<usize>)>,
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
        if !Triangle::has_area(corners) {
            return Ok(());
        }
        let (middle, count) = (Bounds::of_triangle(corners).centre(), self.level.triangles.len());
        let cell = (middle / ORIGIN_SPACING).round().as_i64vec3().to_array();
        match self.runs.last_mut() {
            Some((last, run)) if *last == cell => run.end += 1,
            _ => self.runs.push((cell, count..count + 1)),
        }
        self.level.triangles.push(corners.map(|corner| (corner - origin_of(cell)).as_vec3()));
        Ok(())
    }

    /// Makes all relative to the origin that has the most, so that a stray triangle costs the rest no precision.
    fn finish(mut self) -> Level {
        let mut counts = BTreeMap::<_, usize>::new();
        self.runs.iter().for_each(|(cell, run)| *counts.entry(*cell).or_default() += run.len());
        let main = counts.into_iter().max_by_key(|(_, count)| *count).unwrap_or_default().0;
        for (cell, run) in self.runs.into_iter().filter(|(cell, _)| *cell != main) {
            let shift = (origin_of(cell) - origin_of(main)).as_vec3();
            self.level.triangles[run].as_flattened_mut().iter_mut().for_each(|corner| *corner += shift);
        }
        Level { origin: origin_of(main), ..self.level }
    }
}
