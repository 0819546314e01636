//! The walkable polygons of a level: which one a point is on, and whether a straight walk stays on them.

use crate::{geometry::horizontal, math::DVec3};
use parry3d::{query::PointQueryWithLocation, shape::TriMesh};

/// One side of a polygon.
#[derive(Clone, Copy, Debug)]
pub(super) struct Side {
    pub ends: [DVec3; 2],
    /// Level, and of unit length.
    pub outward: DVec3,
    /// None at a wall or a drop.
    pub beyond: Option<u32>,
}

/// Convex as seen from above.
#[derive(Clone, Debug)]
pub(super) struct Polygon(pub Vec<Side>);

impl Polygon {
    pub fn new(corners: Vec<DVec3>, beyond: impl Iterator<Item = Option<u32>>) -> Self {
        let middle = corners.iter().sum::<DVec3>() / corners.len() as f64;
        let side = |(index, beyond)| {
            let ends: [DVec3; 2] = [corners[index], corners[(index + 1) % corners.len()]];
            let normal = (ends[1] - ends[0]).cross(DVec3::Y).normalize_or_zero();
            Side { ends, outward: normal * normal.dot(ends[0] - middle).signum(), beyond }
        };
        Self((0..corners.len()).zip(beyond).map(side).collect())
    }
}

/// A point on the floors.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Place {
    pub point: DVec3,
    pub polygon: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Floors {
    pub polygons: Vec<Polygon>,
    /// The surface is in single precision, so it is kept near zero.
    origin: DVec3,
    surface: TriMesh,
    polygon_of_triangle: Vec<u32>,
}

impl Floors {
    /// `surface` is relative to `origin`. None if it is empty.
    pub fn new(origin: DVec3, polygons: Vec<Polygon>, surface: Vec<([DVec3; 3], u32)>) -> Option<Self> {
        let corners =
            surface.iter().flat_map(|(corners, _)| corners.map(|corner| corner.as_vec3())).collect();
        let faces = (0..surface.len() as u32).map(|face| [0, 1, 2].map(|corner| 3 * face + corner)).collect();
        let polygon_of_triangle = surface.iter().map(|(_, polygon)| *polygon).collect();
        Some(Self { polygons, origin, surface: TriMesh::new(corners, faces).ok()?, polygon_of_triangle })
    }

    /// The nearest place within `reach` metres. Where that is straight above or below, it is `point` itself.
    pub fn place_near(&self, point: DVec3, reach: f64) -> Option<Place> {
        let local = (point - self.origin).as_vec3();
        let (nearest, (triangle, _)) =
            self.surface.project_local_point_and_get_location_with_max_dist(local, false, reach as f32)?;
        let polygon = self.polygon_of_triangle[triangle as usize];
        let is_over = self.sides(polygon).iter().all(|side| side.outward.dot(point - side.ends[0]) <= 0.0);
        Some(Place { point: if is_over { point } else { self.origin + nearest.point.as_dvec3() }, polygon })
    }

    pub fn sides(&self, polygon: u32) -> &[Side] {
        &self.polygons[polygon as usize].0
    }

    /// The share of a straight walk by `motion` that stays on the floors, and the polygon that it ends on.
    pub fn walk(&self, from: Place, motion: DVec3) -> (f64, u32) {
        let (mut polygon, motion) = (from.polygon, horizontal(motion));
        for _ in 0..self.polygons.len() {
            let exits = self.sides(polygon).iter().filter(|side| side.outward.dot(motion) > 1e-9);
            let exit = exits
                .map(|side| {
                    (side.outward.dot(side.ends[0] - from.point) / side.outward.dot(motion), side.beyond)
                })
                .min_by(|a, b| a.0.total_cmp(&b.0));
            match exit.filter(|(share, _)| *share < 1.0 - 1e-6) {
                None => return (1.0, polygon),
                Some((share, None)) => return (share.max(0.0), polygon),
                Some((_, Some(beyond))) => polygon = beyond,
            }
        }
        (0.0, from.polygon)
    }

    /// Whether one can walk straight from one place to the other.
    pub fn is_straight(&self, from: Place, to: Place) -> bool {
        let (share, last) = self.walk(from, to.point - from.point);
        // A place on a side belongs to the polygons on both sides of it.
        let touches = |side: &Side| {
            side.beyond == Some(to.polygon) && side.outward.dot(to.point - side.ends[0]).abs() < 1e-3
        };
        share == 1.0 && (last == to.polygon || self.sides(last).iter().any(touches))
    }
}
