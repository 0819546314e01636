//! Shapes that fill the unit block: a metre each way, standing on their origin.

use fyrox::{
    core::algebra::{UnitQuaternion, Vector3},
    scene::transform::{Transform, TransformBuilder},
};
use fyrox_parkour::math::Vec3;
use std::f32::consts::TAU;

pub const STEPS: usize = 8;
const SIDES: usize = 48;

pub type Triangles = Vec<[Vec3; 3]>;

pub fn block() -> Triangles {
    extruded(&[[0.5, 0.0], [0.5, 1.0], [-0.5, 1.0], [-0.5, 0.0]])
}

/// Rises towards +Z.
pub fn ramp() -> Triangles {
    extruded(&[[0.5, 0.0], [0.5, 1.0], [-0.5, 0.0]])
}

/// Eight steps up towards +Z.
pub fn stairs() -> Triangles {
    let mut outline = vec![[0.5, 0.0], [0.5, 1.0]];
    for step in (0..STEPS).rev() {
        let share = |step: usize| step as f32 / STEPS as f32;
        outline.extend([[share(step) - 0.5, share(step + 1)], [share(step) - 0.5, share(step)]]);
    }
    extruded(&outline)
}

pub fn pillar() -> Triangles {
    let rim = |side: usize, y: f32| {
        let (sin, cos) = ((side % SIDES) as f32 / SIDES as f32 * TAU).sin_cos();
        Vec3::new(0.5 * sin, y, 0.5 * cos)
    };
    (0..SIDES)
        .flat_map(|side| {
            let [a, b, c, d] = [rim(side, 0.0), rim(side + 1, 0.0), rim(side + 1, 1.0), rim(side, 1.0)];
            [[a, b, c], [a, c, d], [Vec3::Y, d, c], [Vec3::ZERO, b, a]]
        })
        .collect()
}

/// An outline of (z, y) points, all in sight of the first, drawn out along X.
fn extruded(outline: &[[f32; 2]]) -> Triangles {
    let corner = |index: usize, x: f32| {
        let [z, y] = outline[index % outline.len()];
        Vec3::new(x, y, z)
    };
    let sides = (0..outline.len()).flat_map(|index| {
        let [a, b, c, d] =
            [corner(index, 0.5), corner(index + 1, 0.5), corner(index + 1, -0.5), corner(index, -0.5)];
        [[a, b, c], [a, c, d]]
    });
    let ends = (1..outline.len() - 1).flat_map(|index| {
        [
            [corner(0, -0.5), corner(index, -0.5), corner(index + 1, -0.5)],
            [corner(0, 0.5), corner(index + 1, 0.5), corner(index, 0.5)],
        ]
    });
    sides.chain(ends).collect()
}

/// A transform at `position`, turned by `yaw` degrees and stretched to `size`.
pub fn transform_at(position: [f32; 3], yaw: f32, size: [f32; 3]) -> Transform {
    TransformBuilder::new()
        .with_local_position(position.into())
        .with_local_rotation(UnitQuaternion::from_axis_angle(&Vector3::y_axis(), yaw.to_radians()))
        .with_local_scale(size.into())
        .build()
}
