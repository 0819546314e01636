//! A body's outside as triangles, for tools that survey a level.

use super::{Body, Mesh, Shape};
use crate::{
    geometry::{Bounds, Primitive, Reach4, lanes},
    math::DVec3,
};
use std::f64::consts::TAU;

/// The rim of a cylinder is taken as this many straight edges.
const ROUND: u8 = 12;

impl Body {
    /// [`Self::for_faces`] for only those whose bounds meet `region`.
    pub fn for_faces_meeting(&self, region: &Bounds, mut visit: impl FnMut([DVec3; 3])) {
        let mut visit = |corners| {
            if Bounds::of_triangle(corners).meets(region) {
                visit(corners)
            }
        };
        let Shape::Mesh(mesh) = self.shape() else { return self.for_faces(visit) };
        self.for_triangles_near(mesh, region, |index| visit(self.corners(mesh, index)));
    }

    /// Calls `visit` with the number of each triangle of its mesh that may meet the world-space `region`.
    pub(super) fn for_triangles_near(&self, mesh: &Mesh, region: &Bounds, mut visit: impl FnMut(u32)) {
        let local = region.placed(&self.frame.inverse()).to_aabb();
        let reach = Reach4::new(local.mins, local.maxs, 0.0);
        mesh.for_packets_in(&local, |packet| {
            lanes(packet.bounds.within(&reach)).for_each(|lane| visit(packet.first + lane as u32))
        });
    }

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
