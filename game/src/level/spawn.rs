//! Finds somewhere to start in a level that marks no spawn.

use crate::{
    geometry::{Primitive, Triangle},
    math::DVec3,
    mover::{Mover, Profile, SLOP, Stage},
    world::{BodyKind, Filter, Nearby, Shape, World},
};
use std::collections::BTreeMap;

/// Faces within a band of this many metres of height are one floor.
const BAND: f64 = 0.25;
/// Places tried on each floor, nearest its middle first.
const TRIES: usize = 200;
/// Faces flatter than about 10 degrees are floors; steeper ones count only if there is no floor.
const FLAT: f64 = 0.985;

/// How far, in metres, to look for the faces of a block that a place is shut inside.
const LARGEST_BLOCK: f64 = 500.0;
const LEVEL_WAYS: [DVec3; 4] = [DVec3::X, DVec3::Z, DVec3::NEG_X, DVec3::NEG_Z];

/// A piece of floor.
struct Patch {
    centre: DVec3,
    corners: [DVec3; 3],
    area: f64,
}

/// A place to stand, in metres, near the middle of the largest floor that has room.
pub fn main_floor(world: &World, profile: &Profile) -> Option<DVec3> {
    // Hand-written levels are often wound the wrong way, hence the faces that look down.
    let kinds = [(FLAT, 1.0), (profile.least_ground_y, 1.0), (profile.least_ground_y, -1.0)];
    kinds.into_iter().find_map(|(least_y, side)| {
        let mut floors = BTreeMap::<i64, Vec<Patch>>::new();
        for_patches(world, least_y, side, |patch| {
            floors.entry((patch.centre.y / BAND).round() as i64).or_default().push(patch);
        });
        let area = |floor: &[Patch]| floor.iter().map(|patch| patch.area).sum::<f64>();
        let mut floors: Vec<_> = floors.into_values().map(|floor| (area(&floor), floor)).collect();
        floors.sort_by(|a, b| b.0.total_cmp(&a.0));
        floors.into_iter().find_map(|(area, mut floor)| {
            let middle = floor.iter().map(|patch| patch.centre * (patch.area / area)).sum::<DVec3>();
            floor.sort_by(|a, b| {
                a.centre.distance_squared(middle).total_cmp(&b.centre.distance_squared(middle))
            });
            let stride = floor.len().div_ceil(TRIES);
            let centres = floor.iter().step_by(stride).map(|patch| patch.centre);
            let ring = (1..=8).flat_map(|metres| LEVEL_WAYS.map(|way| middle + way * f64::from(metres)));
            [middle]
                .into_iter()
                .chain(centres)
                .chain(ring)
                .find_map(|point| stand_near(Stage { world, profile }, point, side))
        })
    })
}

/// Up to `count` places to stand, in metres, spread over all floors by their area.
pub fn scattered_places(world: &World, profile: &Profile, count: usize) -> Vec<DVec3> {
    let (mut area, mut patches) = (0.0, Vec::new());
    for_patches(world, profile.least_ground_y, 1.0, |patch| {
        area += patch.area;
        patches.push((area, patch.corners));
    });
    let mut rng = fastrand::Rng::with_seed(0);
    (0..count * TRIES)
        .filter_map(|_| {
            let wanted = rng.f64() * area;
            let (_, [a, b, c]) =
                patches.get(patches.partition_point(|(area_so_far, _)| *area_so_far < wanted))?;
            stand_near(Stage { world, profile }, a.lerp(b.lerp(*c, rng.f64()), rng.f64().sqrt()), 1.0)
        })
        .take(count)
        .collect()
}

fn for_patches(world: &World, least_y: f64, side: f64, mut visit: impl FnMut(Patch)) {
    for body in world.bodies().filter(|body| body.kind() == BodyKind::Solid) {
        body.for_faces(|corners| {
            let (area, centre) = (Triangle::area_vector(corners), corners.into_iter().sum::<DVec3>() / 3.0);
            let upward = match body.shape() {
                Shape::Mesh(_) => area.y * side,
                Shape::Convex(Primitive::Triangle(_)) => area.y.abs(),
                Shape::Convex(_) => area.y * area.dot(centre - body.bounds().centre()).signum(),
            };
            if upward > 0.0 && upward >= area.length() * least_y {
                visit(Patch { centre, corners, area: upward });
            }
        });
    }
}

/// Whether `point` is inside a closed mesh, which shows as the back of a lid above it and of a wall beside it.
/// `side` is 1 if the level's faces are wound the usual way, and -1 if not.
pub fn is_shut_in(world: &World, point: DVec3, side: f64) -> bool {
    let mut nearby = Nearby::new(Filter::of(&[BodyKind::Solid, BodyKind::Prop]));
    let mut meets_back =
        |way: DVec3| nearby.facing_along(world, point, way * LARGEST_BLOCK, |_| true) * side > 0.0;
    meets_back(DVec3::Y) && LEVEL_WAYS.into_iter().any(meets_back)
}

/// Lowers a capsule onto the floor at `point`, if it fits there and is not shut inside a block.
fn stand_near(stage: Stage, point: DVec3, side: f64) -> Option<DVec3> {
    let Stage { world, profile } = stage;
    let mut nearby = Nearby::new(Filter::of(&[BodyKind::Solid, BodyKind::Prop]));
    let start = point + DVec3::Y * BAND;
    if nearby.overlaps(world, profile.axis(start), profile.radius - SLOP) {
        return None;
    }
    let drop = DVec3::NEG_Y * (2.0 * BAND);
    let feet = start + drop * nearby.sweep(world, profile.axis(start), profile.radius, drop)?.share;

    if is_shut_in(world, start, side) {
        return None;
    }
    let mut mover = Mover::new(feet);
    mover.teleport(stage, feet);
    mover.walk(stage, DVec3::ZERO);
    mover.ground().is_some().then(|| mover.position())
}
