//! Distances and sweeps against parry's answers, and the plane solver against brute force.

use crate::yard::*;
use fastrand::Rng;
use fyrox_parkour::{
    internals::geometry::{Frustum, Plane, Primitive, Triangle, nearest_allowed},
    math::{DAffine3, DPose3, DQuat, DVec3, Pose3},
    world::{Axis, Bounds},
};
use parry3d::{
    query::{self, ShapeCastOptions},
    shape::{Capsule, SharedShape},
};

pub fn in_cube(rng: &mut Rng, half_size: f64) -> DVec3 {
    (v(rng.f64(), rng.f64(), rng.f64()) * 2.0 - 1.0) * half_size
}

/// Half are upright, since that is where parallel features meet.
pub fn any_rotation(rng: &mut Rng) -> DQuat {
    match rng.u8(..4) {
        0 => DQuat::IDENTITY,
        1 => DQuat::from_rotation_y(rng.f64() * 6.3),
        _ => DQuat::from_scaled_axis(in_cube(rng, 3.0)),
    }
}

/// One shape, as ours and as parry's.
pub fn any_shape(rng: &mut Rng) -> (Primitive, SharedShape) {
    let size = in_cube(rng, 1.0).abs() + 0.05;
    let [a, b, c] = [(); 3].map(|()| in_cube(rng, 1.5).as_vec3());
    let (x, y) = (size.x as f32, size.y as f32);
    let frustum = |top_radius| {
        Primitive::Frustum(Frustum {
            centre: DVec3::ZERO,
            up: DVec3::Y,
            half_height: size.y,
            bottom_radius: size.x,
            top_radius,
        })
    };
    match rng.u8(..6) {
        0 => (Primitive::Triangle(Triangle::new([a, b, c].map(DVec3::from))), SharedShape::triangle(a, b, c)),
        1 => (
            Primitive::Capsule { ends: [a.into(), b.into()], radius: size.x * 0.5 },
            SharedShape::capsule(a, b, x * 0.5),
        ),
        2 => (frustum(size.x), SharedShape::cylinder(y, x)),
        3 => (frustum(0.0), SharedShape::cone(y, x)),
        _ => (Primitive::cuboid(size * 2.0), SharedShape::cuboid(x, y, size.z as f32)),
    }
}

pub fn single(pose: DPose3) -> Pose3 {
    Pose3::from_parts(pose.translation.as_vec3(), pose.rotation.as_quat())
}

/// Parry's distance from a placed shape to an axis: the least over the axis, by point projection,
/// which unlike its shape-to-shape search is exact.
pub fn parry_distance(shape: &SharedShape, pose: &Pose3, axis: Axis) -> f64 {
    let distance = |height: f64| f64::from(shape.distance_to_point(pose, axis.at(height).as_vec3(), true));
    let (mut low, mut high) = (0.0, axis.length);
    for _ in 0..30 {
        let (lower, upper) = (low + (high - low) / 3.0, high - (high - low) / 3.0);
        if distance(lower) < distance(upper) { high = upper } else { low = lower }
    }
    distance(low)
}

struct Case {
    ours: Primitive,
    theirs: SharedShape,
    pose: Pose3,
    axis: Axis,
}

fn any_case(rng: &mut Rng) -> Case {
    let (primitive, theirs) = any_shape(rng);
    let pose = DPose3::from_parts(in_cube(rng, 0.5), any_rotation(rng));
    let axis =
        Axis { bottom: in_cube(rng, 2.5), length: if rng.u8(..5) == 0 { 0.0 } else { rng.f64() * 2.0 } };
    Case {
        ours: primitive.placed(&DAffine3::from_rotation_translation(pose.rotation, pose.translation)),
        theirs,
        pose: single(pose),
        axis,
    }
}

#[test]
fn distances_agree_with_parry() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..20_000 {
        let Case { ours, theirs, pose, axis } = any_case(&mut rng);
        let closest = ours.closest(axis);
        let expected = parry_distance(&theirs, &pose, axis);
        assert!(
            (closest.distance.max(0.0) - expected).abs() < 1e-4,
            "{closest:?} against {expected}: {ours:?} {axis:?}"
        );
        assert_near(closest.normal.length(), 1.0, 1e-9);
        assert!(ours.bounds().grown(1e-9).contains(&Bounds::between(closest.point, closest.point)));
        if closest.distance > 0.0 {
            assert_near(
                ours.closest(axis.shifted(closest.normal * 0.3)).distance,
                closest.distance + 0.3,
                1e-6,
            );
        }
    }
}

#[test]
fn sweeps_agree_with_parry() {
    let mut rng = Rng::with_seed(2);
    let mut hits = 0;
    for _ in 0..20_000 {
        let Case { ours, theirs, pose, axis } = any_case(&mut rng);
        let (radius, motion) = (0.05 + rng.f64() * 0.5, in_cube(&mut rng, 2.0) - axis.bottom);
        if parry_distance(&theirs, &pose, axis) < radius + 0.02 {
            continue;
        }
        // Parry's cast is iterative, so ours must lie between its answers for a fatter and a thinner capsule.
        let cast = |radius: f64| {
            let capsule = Capsule::new(axis.bottom.as_vec3(), axis.top().as_vec3(), radius as f32);
            let options = ShapeCastOptions::with_max_time_of_impact(1.0);
            let hit = query::cast_shapes(
                &Pose3::IDENTITY,
                motion.as_vec3(),
                &capsule,
                &pose,
                Default::default(),
                &*theirs,
                options,
            );
            hit.unwrap().map_or(2.0, |hit| f64::from(hit.time_of_impact))
        };
        let share = ours.sweep(axis, radius, motion, 1.0).map_or(2.0, |(share, _)| share);
        assert!(
            cast(radius + 0.01) <= share && share <= cast(radius - 0.01),
            "{share} against {}: {ours:?} {axis:?} {motion}",
            cast(radius)
        );
        if share <= 1.0 {
            hits += 1;
            assert_near(parry_distance(&theirs, &pose, axis.shifted(motion * share)), radius, 1e-4);
        }
    }
    assert!(hits > 5000, "{hits}");
}

#[test]
fn the_solver_finds_the_nearest_allowed_point() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..3000 {
        let inside = in_cube(&mut rng, 0.5);
        let planes: Vec<_> = (0..rng.u8(1..=8))
            .map(|_| {
                let normal = in_cube(&mut rng, 1.0).normalize();
                Plane { normal, gap: rng.f64() * 0.5 - normal.dot(inside) }
            })
            .collect();
        let is_allowed = |point| planes.iter().all(|plane| plane.gap_after(point) >= -1e-9);
        let target = in_cube(&mut rng, 2.0);
        let answer = nearest_allowed(&planes, target).unwrap();
        assert!(is_allowed(answer));
        for rival in (0..100).map(|_| answer + in_cube(&mut rng, 0.1)).filter(|rival| is_allowed(*rival)) {
            assert!(rival.distance(target) >= answer.distance(target) - 1e-9);
        }
    }
    let facing = [DVec3::X, DVec3::NEG_X].map(|normal| Plane { normal, gap: -0.1 });
    assert_eq!(nearest_allowed(&facing, DVec3::ZERO), None);
}
