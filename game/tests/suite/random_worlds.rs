//! Random input in random heaps of shapes, judged by parry rather than by our own geometry.

use crate::{
    geometry::{any_rotation, any_shape, in_cube, parry_distance, single},
    yard::*,
};
use fastrand::Rng;
use fyrox_parkour::{
    internals::{geometry::Primitive, pilot::Wander},
    math::{DPose3, DVec3, Pose3},
    settings::Settings,
    sim::Character,
    world::{Body, Shape, World},
};
use parry3d::{query::Ray, shape::SharedShape};

struct Heap {
    world: World,
    shapes: Vec<(SharedShape, Pose3)>,
}

/// A walled pit, 8 m across, that is littered with shapes.
fn heap(seed: u64) -> Heap {
    let mut rng = Rng::with_seed(seed);
    let mut heap = Heap { world: World::default(), shapes: Vec::new() };
    for place in [v(0, -10, 0), v(14, 0, 0), v(-14, 0, 0), v(0, 0, 14), v(0, 0, -14)] {
        heap.world.add(Body::new(Shape::cuboid(DVec3::splat(20.0)), DPose3::from_translation(place)));
        heap.shapes.push((SharedShape::cuboid(10.0, 10.0, 10.0), Pose3::from_translation(place.as_vec3())));
    }
    for _ in 0..rng.u8(5..40) {
        let (primitive, shape) = any_shape(&mut rng);
        let pose = DPose3::from_parts(
            in_cube(&mut rng, 4.0).with_y(rng.f64().powi(2) * 3.5 - 0.7),
            any_rotation(&mut rng),
        );
        let ours = match primitive {
            Primitive::Cuboid(cuboid) if rng.bool() => mesh_of(box_triangles(cuboid.half_size * 2.0)),
            _ => Shape::Convex(primitive),
        };
        heap.world.add(Body::new(ours, pose));
        heap.shapes.push((shape, single(pose)));
    }
    heap
}

/// Set `RANDOM_WORLDS` for a longer search.
fn world_count() -> u64 {
    std::env::var("RANDOM_WORLDS").map_or(150, |count| count.parse().unwrap())
}

fn settings_for(seed: u64) -> Settings {
    let mut settings = if seed.is_multiple_of(2) { Settings::default() } else { Settings::classic() };
    if seed.is_multiple_of(5) {
        (settings.capsule.radius, settings.capsule.height, settings.movement.sprint_speed) =
            (0.15, 0.6, 12.0);
    }
    settings
}

#[test]
fn no_tick_ends_inside_a_solid_or_goes_through_one() {
    for seed in 0..world_count() {
        let (heap, rules) = (heap(seed), settings_for(seed).rules());
        let dt = [1.0 / 60.0, 1.0 / 30.0, 1.0 / 144.0][seed as usize % 3];
        let mut character = Character::new(&heap.world, &rules, v(0, 6, 0), 0.0);
        let mut wander = Wander::new(seed);
        let mut motionless_in_air = 0;
        for tick in 0..1200 {
            let (before, height_before) = (character.position(), character.height());
            character.tick(&heap.world, &rules, &wander.next_intent(dt), dt);
            let (feet, profile) = (character.position(), character.profile(&rules));
            let place = || format!("seed {seed}, tick {tick}, from {before} to {feet}");
            assert!(
                feet.is_finite() && character.yaw().is_finite() && character.vertical_speed().is_finite(),
                "{}",
                place()
            );
            // Any lower and the line would cut through a kerb that was stepped over within the tick.
            let head = before + DVec3::Y * (height_before.min(profile.height) - profile.radius);
            let head = Ray::new(head.as_vec3(), (feet - before).as_vec3());
            for (shape, pose) in heap
                .shapes
                .iter()
                .filter(|(shape, pose)| shape.distance_to_point(pose, head.origin, true) < 2.0)
            {
                let distance = parry_distance(shape, pose, profile.axis(feet));
                assert!(
                    distance >= profile.radius - MILLIMETRE,
                    "{} m inside: {}",
                    profile.radius - distance,
                    place()
                );
                assert!(feet == before || !shape.intersects_ray(pose, &head, 1.0), "crossed: {}", place());
            }
            motionless_in_air =
                if character.is_grounded() || character.move_name() == "hang" || feet.distance(before) > 1e-4
                {
                    0
                } else {
                    motionless_in_air + 1
                };
            assert!(f64::from(motionless_in_air) * dt < 0.5, "hung in the air: {}", place());
        }
    }
}

#[test]
fn moving_solids_never_push_a_character_into_or_through_fixed_ones() {
    for seed in 0..world_count() {
        let (Heap { mut world, shapes }, rules) = (heap(seed), settings_for(seed).rules());
        let mut rng = Rng::with_seed(!seed);
        let mut add_mover = || {
            let (home, swing, spin) = (
                in_cube(&mut rng, 3.0).with_y(rng.f64() * 2.0),
                in_cube(&mut rng, 3.0),
                in_cube(&mut rng, 1.5),
            );
            let pose_at = move |time: f64| DPose3::new(home + swing * (2.0 * time).sin(), spin * time);
            (world.add(Body::new(Shape::Convex(any_shape(&mut rng).0), pose_at(0.0))), pose_at)
        };
        let movers = [add_mover(), add_mover(), add_mover(), add_mover()];
        let mut character = Character::new(&world, &rules, v(0, 6, 0), 0.0);
        let mut wander = Wander::new(seed);
        for tick in 1..600 {
            world.begin_tick(1.0 / 60.0);
            movers.iter().for_each(|(body, pose_at)| world.move_body(*body, pose_at(f64::from(tick) / 60.0)));
            character.tick(&world, &rules, &wander.next_intent(1.0 / 60.0), 1.0 / 60.0);
            let (feet, profile) = (character.position(), character.profile(&rules));
            let is_in_pit = feet.y > 5.0 || (feet.y >= -MILLIMETRE && feet.x.abs().max(feet.z.abs()) < 4.0);
            assert!(is_in_pit, "seed {seed}, tick {tick}: out at {feet}");
            for (shape, pose) in shapes
                .iter()
                .filter(|(shape, pose)| shape.distance_to_point(pose, feet.as_vec3(), true) < 2.2)
            {
                let distance = parry_distance(shape, pose, profile.axis(feet));
                assert!(
                    distance >= profile.radius - MILLIMETRE,
                    "seed {seed}, tick {tick}: {} m inside at {feet}",
                    profile.radius - distance
                );
            }
        }
    }
}

#[test]
fn a_capsule_put_anywhere_gets_clear() {
    let mut rng = Rng::with_seed(9);
    for seed in 0..100 {
        let (heap, rules) = (heap(seed), Settings::default().rules());
        let yard = Yard::with_world(heap.world);
        for _ in 0..10 {
            let start = in_cube(&mut rng, 3.5).with_y(rng.f64() * 2.0);
            let feet = Character::new(&yard.world, &rules, start, 0.0).position();
            assert!(
                yard.overlap(rules.profile(), feet) <= MILLIMETRE && feet.y >= -MILLIMETRE,
                "seed {seed}: from {start} to {feet}"
            );
        }
    }
}

#[test]
fn a_copy_restored_at_any_tick_goes_on_bit_for_bit_with_a_cold_cache() {
    for seed in 0..12 {
        let (warm, rules) = (heap(seed).world, settings_for(seed).rules());
        let mut character = Character::new(&warm, &rules, v(0, 6, 0), 0.0);
        let mut wander = Wander::new(seed);
        // Caches are tied to one world, so a copy that alternates between twins starts cold every tick.
        let twins = [heap(seed).world, heap(seed).world];
        let mut copy = character.clone();
        for tick in 0..1000 {
            let intent = wander.next_intent(1.0 / 60.0);
            character.tick(&warm, &rules, &intent, 1.0 / 60.0);
            copy = copy.clone();
            copy.tick(&twins[tick % 2], &rules, &intent, 1.0 / 60.0);
            let state = |of: &Character| {
                (of.position(), of.yaw(), of.vertical_speed(), of.ground().copied(), of.move_name())
            };
            assert_eq!(state(&character), state(&copy), "seed {seed}, tick {tick}");
        }
    }
}
