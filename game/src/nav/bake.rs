//! Has Recast turn a world's solids into the polygons that a character can walk on.

use super::{
    floors::{Floors, Polygon},
    outlines::{MOST_CORNERS, polygons_of},
};
use crate::{
    geometry::{Bounds, Triangle},
    math::DVec3,
    mover::Profile,
    world::{BodyKind, World},
};
use rerecast::{Aabb3d, AreaType, DetailNavmesh, HeightfieldBuilder, PolygonNavmesh};
use rerecast_glam::Vec3;
use std::fmt::Display;

/// A level is cut into at most this many cells, which then grow with it, up to the capsule's width.
const MOST_CELLS: f64 = 4e6;
/// Recast counts cells and heights in 16 bits.
const LONGEST_ROW: f64 = 60_000.0;
// These are in cells, and near Recast's own defaults.
const LEAST_ISLAND: u16 = 4;
const MERGED_REGION: u16 = 400;

const HEIGHT_SAMPLES: f32 = 8.0;

/// Why a level has no map.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum BakeError {
    /// It has no floor with room for the character.
    #[error("the level has no floor with room for the character")]
    NoFloor,
    /// It is this many metres across, which is too much for a character of this size.
    #[error("the level, at {0:.0} m across, is too large to map at once")]
    TooLarge(f64),
    /// Recast gave up, for this reason.
    #[error("the level cannot be mapped: {0}")]
    Recast(String),
}

fn gave_up(why: impl Display) -> BakeError {
    BakeError::Recast(why.to_string())
}

pub(super) fn bake(world: &World, profile: &Profile, region: Bounds) -> Result<Floors, BakeError> {
    let solids = world.solid_bounds();
    let region = Bounds { min: region.min.max(solids.min), max: region.max.min(solids.max) };
    if !region.min.cmple(region.max).all() {
        return Err(BakeError::NoFloor);
    }
    let (origin, size) = (region.min - profile.radius, region.size() + 2.0 * profile.radius);
    let cell = (0.5 * profile.radius).max((size.x * size.z / MOST_CELLS).sqrt());
    let rise = 0.1 * profile.radius;
    if cell > 2.0 * profile.radius || (size / DVec3::new(cell, rise, cell)).max_element() > LONGEST_ROW {
        return Err(BakeError::TooLarge(size.max_element()));
    }
    let height = (profile.height / rise).ceil() as u16;
    // Rounding can hide one cell of a kerb. Those that this leaves out are found again as links.
    let climb = (profile.step_height / rise - 1.0) as u16;
    let to_recast = |point: DVec3| Vec3::from_array(point.as_vec3().to_array());
    let aabb = Aabb3d { min: Vec3::ZERO, max: to_recast(size) };
    let mut field = HeightfieldBuilder { aabb, cell_size: cell as f32, cell_height: rise as f32 }
        .build()
        .map_err(gave_up)?;

    let mut outcome = Ok(());
    for body in world.bodies().filter(|body| body.kind() == BodyKind::Solid && body.bounds().meets(&region)) {
        body.for_faces(|corners| {
            // Meshes are two-sided.
            let is_floor = profile.is_walkable(Triangle::area_vector(corners).normalize_or_zero().abs());
            let area = if is_floor { AreaType::DEFAULT_WALKABLE } else { AreaType::NOT_WALKABLE };
            if outcome.is_ok() {
                outcome = field.rasterize_triangle(
                    corners.map(|corner| to_recast(corner - origin).into()),
                    area,
                    climb,
                );
            }
        });
    }
    outcome.map_err(gave_up)?;
    field.filter_low_hanging_walkable_obstacles(climb);
    // It compares the cells on both sides of each, which on steep stairs are two steps apart.
    field.filter_ledge_spans(height, 2 * climb);
    field.filter_walkable_low_height_spans(height);

    let mut open = field.into_compact(height, climb).map_err(gave_up)?;
    // The ledge filter has already taken one cell, and a wall fills the whole of any cell that it touches.
    open.erode_walkable_area((profile.radius / cell - 0.5).ceil().max(1.0) as u16);
    open.build_distance_field();
    open.build_regions(0, LEAST_ISLAND, MERGED_REGION).map_err(gave_up)?;
    let mesh = polygons_of(&mut open).map_err(gave_up)?;
    if mesh.polygon_count() == 0 {
        return Err(BakeError::NoFloor);
    }
    let detail =
        DetailNavmesh::new(&mesh, &open, HEIGHT_SAMPLES * cell as f32, 5.0 * rise as f32).map_err(gave_up)?;
    Floors::new(origin, polygons(&mesh, origin), surface(&detail, rise)).ok_or(BakeError::NoFloor)
}

fn polygons(mesh: &PolygonNavmesh, origin: DVec3) -> Vec<Polygon> {
    let cell = DVec3::new(mesh.cell_size.into(), mesh.cell_height.into(), mesh.cell_size.into());
    let corner =
        |index: u16| origin + cell * DVec3::from(mesh.vertices[usize::from(index)].to_array().map(f64::from));
    let neighbours = mesh.polygon_neighbors.chunks(MOST_CORNERS.into());
    let polygon = |(corners, neighbours): (_, &[u16])| {
        let beyond =
            neighbours.iter().map(|&other| (other != PolygonNavmesh::NO_CONNECTION).then_some(other.into()));
        Polygon::new(Iterator::map(corners, corner).collect(), beyond)
    };
    mesh.polygons().zip(neighbours).map(polygon).collect()
}

/// Triangles that follow the floor's height, each with its polygon.
fn surface(detail: &DetailNavmesh, rise: f64) -> Vec<([DVec3; 3], u32)> {
    let mut all = Vec::new();
    for (part, polygon) in detail.meshes.iter().zip(0..) {
        let corners = &detail.vertices[part.base_vertex_index as usize..];
        // Recast rounds a floor up to the top of its cell, and then lifts it by one more.
        let corner = |index: u8| {
            DVec3::from(corners[usize::from(index)].to_array().map(f64::from)) - DVec3::Y * (1.5 * rise)
        };
        let triangles =
            &detail.triangles[part.base_triangle_index as usize..][..part.triangle_count as usize];
        all.extend(triangles.iter().map(|triangle| (triangle.map(corner), polygon)));
    }
    all
}
