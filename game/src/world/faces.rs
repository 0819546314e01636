//! A body's outside as triangles, for tools that survey a level.

use super::{Body, Shape};
use crate::{geometry::Primitive, math::DVec3};
use std::f64::consts::TAU;

/// The rim of a cylinder is taken as this many straight edges.
const ROUND: u8 = 12;

impl Body {
    /// Calls `visit` with each triangle of its outside, in world space and wound either way. A cylinder
    /// has 12 sides, and a capsule is the box round it.
    pub fn for_faces(&self, mut visit: impl FnMut([DVec3; 3])) {
        let mut fan = |corners: &[DVec3]| {
            let corner = |index: usize| self.pose().transform_point(corners[index]);
            (2..corners.len()).for_each(|last| visit([0, last - 1, last].map(corner)));
        };
        let mut cuboid = |centre: DVec3, halves: [DVec3; 3]| {
            for (axis, side) in (0..3).flat_map(|axis| [(axis, -1.0), (axis, 1.0)]) {
                let [normal, u, v] = [0, 1, 2].map(|next| halves[(axis + next) % 3]);
                fan(&[u + v, u - v, -u - v, v - u].map(|corner| centre + normal * side + corner));
            }
        };
        match self.shape() {
            Shape::Convex(Primitive::Cuboid(shape)) => {
                cuboid(shape.centre, [0, 1, 2].map(|axis| shape.basis.col(axis) * shape.half_size[axis]))
            }
            Shape::Convex(Primitive::Capsule { ends: [a, b], radius }) => {
                let along = (*b - *a).normalize_or(DVec3::Y);
                let side = along.cross(DVec3::Y).normalize_or(DVec3::X) * *radius;
                cuboid(a.midpoint(*b), [(*b - *a) * 0.5 + along * *radius, side, side.cross(along)]);
            }
            Shape::Mesh(mesh) => mesh.triangles().iter().for_each(|corners| fan(&corners.map(DVec3::from))),
            Shape::Convex(Primitive::Triangle(triangle)) => fan(&triangle.corners()),
            Shape::Convex(Primitive::Frustum(frustum)) => {
                let (u, v) = frustum.up.any_orthonormal_pair();
                let [bottom, top] =
                    [(-1.0, frustum.bottom_radius), (1.0, frustum.top_radius)].map(|(side, radius)| {
                        let centre = frustum.centre + frustum.up * (side * frustum.half_height);
                        std::array::from_fn::<_, { ROUND as usize }, _>(|step| {
                            let (sin, cos) = libm::sincos(TAU * step as f64 / f64::from(ROUND));
                            centre + (u * cos + v * sin) * radius
                        })
                    });
                fan(&bottom);
                fan(&top);
                for (step, next) in (0..top.len()).map(|step| (step, (step + 1) % top.len())) {
                    fan(&[bottom[step], bottom[next], top[next], top[step]]);
                }
            }
        }
    }
}
