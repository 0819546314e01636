//! The mover driven directly, through the scenarios that Jolt and Rapier test theirs with.

use crate::yard::*;
use fyrox_parkour::{
    internals::mover::Mover,
    math::{DQuat, DVec3},
    sim::{Profile, Stage},
    world::{BodyKind, Shape},
};
use std::f64::consts::{PI, TAU};

const GRAVITY: f64 = 9.81;
const RADIUS: f64 = 0.32;
const RATES: [u32; 4] = [60, 120, 240, 360];

fn profile() -> Profile {
    Profile {
        radius: RADIUS,
        height: 1.35 + 2.0 * RADIUS,
        step_height: 0.4,
        least_ground_y: Profile::slope_cosine(50f64.to_radians()),
        ground_radius: 0.25,
        ground_reach: 0.5,
    }
}

/// A mover under plain gravity.
struct Bare {
    yard: Yard,
    profile: Profile,
    mover: Mover,
    hz: u32,
    vertical_speed: f64,
}

impl Bare {
    fn new(yard: Yard, profile: Profile, feet: DVec3, hz: u32) -> Self {
        let mut bare = Self { yard, profile, mover: Mover::new(DVec3::ZERO), hz, vertical_speed: 0.0 };
        bare.teleport(feet);
        bare
    }

    fn teleport(&mut self, feet: DVec3) {
        self.mover
            .teleport(Stage { world: &self.yard.world, profile: &self.profile }, self.yard.origin + feet);
    }

    fn feet(&self) -> DVec3 {
        self.mover.position() - self.yard.origin
    }

    fn is_grounded(&self) -> bool {
        self.mover.ground().is_some()
    }

    fn tick(&mut self, velocity: DVec3) {
        let (stage, dt) =
            (Stage { world: &self.yard.world, profile: &self.profile }, f64::from(self.hz).recip());
        self.mover.follow_world(stage);
        if self.mover.ground().is_some() && self.vertical_speed <= 0.0 {
            self.vertical_speed = 0.0;
            self.mover.walk(stage, velocity * dt);
        } else {
            let rise = (self.vertical_speed - 0.5 * GRAVITY * dt) * dt;
            let after = velocity.with_y(self.vertical_speed - GRAVITY * dt);
            self.vertical_speed = self.mover.fly(stage, (velocity * dt).with_y(rise), after).y;
        }
        assert!(
            self.yard.overlap(&self.profile, self.mover.position()) <= MILLIMETRE,
            "inside at {}",
            self.feet()
        );
    }

    /// Returns whether every tick ended on the ground.
    fn push(&mut self, velocity: DVec3, seconds: f64) -> bool {
        let ticks = (seconds * f64::from(self.hz)).round() as usize;
        let grounded = (0..ticks).filter(|_| {
            self.tick(velocity);
            self.is_grounded()
        });
        grounded.count() == ticks
    }
}

/// Where the feet are when the capsule rests on a slope that passes through the origin.
fn on_slope(degrees: f64) -> DVec3 {
    v(0, RADIUS / degrees.to_radians().cos() - RADIUS, 0)
}

fn slope(yard: Yard, degrees: f64) -> Yard {
    let (sin, cos) = degrees.to_radians().sin_cos();
    yard.ramp(v(0, -50.0 * sin, -50.0 * cos), degrees, 100.0)
}

#[test]
fn drops_rests_and_hops() {
    for yard in yards() {
        let mut bare = Bare::new(yard.floor(), profile(), v(0, 2, 0), 60);
        assert!(!bare.push(DVec3::ZERO, 1.0 / 60.0));
        bare.push(DVec3::ZERO, 1.0);
        assert!(bare.is_grounded());
        assert_at(bare.feet(), DVec3::ZERO, MILLIMETRE);
        bare.vertical_speed = 1.0;
        assert!(!bare.push(DVec3::ZERO, 1.0 / 60.0));
        bare.push(DVec3::ZERO, 1.0);
        assert!(bare.is_grounded());
        assert_at(bare.feet(), DVec3::ZERO, MILLIMETRE);
    }
}

#[test]
fn gentle_slopes_hold_still_and_cost_no_speed() {
    for degrees in [5.0, 15.0, 25.0, 35.0, 45.0f64] {
        for yard in yards() {
            let mut bare = Bare::new(slope(yard, degrees), profile(), on_slope(degrees), 60);
            assert!(bare.push(DVec3::ZERO, 1.0));
            assert_at(bare.feet(), on_slope(degrees), MILLIMETRE);
            assert!(bare.push(v(0, 0, 2), 1.5));
            assert_at(bare.feet(), on_slope(degrees) + v(0, 3.0 * degrees.to_radians().tan(), 3), MILLIMETRE);
        }
    }
}

#[test]
fn steep_slopes_slide_as_under_gravity_alone_however_they_are_pushed() {
    for degrees in [55.0, 65.0, 75.0f64] {
        for yard in yards() {
            let mut bare = Bare::new(slope(yard, degrees), profile(), on_slope(degrees), 60);
            bare.push(v(0, 0, 2), 1.5);
            assert!(!bare.is_grounded());
            let (sin, cos) = degrees.to_radians().sin_cos();
            assert_at(
                bare.feet(),
                on_slope(degrees) - v(0, sin, cos) * (0.5 * GRAVITY * sin * 1.5 * 1.5),
                MILLIMETRE,
            );
        }
    }
}

#[test]
fn a_fast_descent_keeps_to_the_slope_unless_snapping_is_off() {
    for yard in yards() {
        let mut bare = Bare::new(slope(yard, 45.0), profile(), on_slope(45.0), 60);
        assert!(bare.push(v(0, 0, -10), 1.5));
        assert_at(bare.feet(), on_slope(45.0) + v(0, -15, -15), MILLIMETRE);

        bare.profile.ground_reach = 0.0;
        bare.teleport(on_slope(45.0));
        assert!(!bare.push(v(0, 0, -10), 1.5));
        // The first tick is a level one, off the ground.
        let fall = 0.5 * GRAVITY * (1.5f64 - 1.0 / 60.0).powi(2);
        assert_at(bare.feet(), on_slope(45.0) + v(0, -fall, -15), MILLIMETRE);
    }
}

#[test]
fn stairs_are_climbed_without_a_pause_or_refused() {
    for hz in RATES {
        for yard in yards() {
            let yard = yard.floor().stairs(1.0, 10, 0.3, 0.3);
            let mut bare = Bare::new(yard, Profile { step_height: 0.0, ..profile() }, DVec3::ZERO, hz);
            bare.push(v(0, 0, 4), 1.0);
            assert_at(bare.feet(), v(0, 0, 1.0 - RADIUS), 0.011);

            bare.profile = profile();
            for _ in 0..hz * 5 / 4 {
                let before = bare.feet();
                bare.tick(v(0, 0, 4));
                assert!(bare.is_grounded() && bare.feet().z > before.z, "at {before}, {hz} Hz");
                assert_near(bare.feet().x, 0.0, MILLIMETRE);
            }
            assert_near(bare.feet().y, 3.0, MILLIMETRE);
        }
    }
}

#[test]
fn a_step_just_over_the_limit_is_refused() {
    for (height, expected) in [(0.4, 0.4), (0.41, 0.0)] {
        for yard in yards() {
            let mut bare = Bare::new(yard.floor().stairs(1.0, 1, height, 1.0), profile(), DVec3::ZERO, 60);
            bare.push(v(0, 0, 4), 1.0);
            assert_near(bare.feet().y, expected, MILLIMETRE);
        }
    }
}

#[test]
fn a_turning_platform_carries_without_lag() {
    for mut yard in yards() {
        let deck = yard.add(v(0, -0.5, 0), DQuat::IDENTITY, v(20, 1, 20));
        let mut bare = Bare::new(yard, profile(), v(9, 0, 0), 60);
        for tick in 1..=60 {
            let turn = DQuat::from_rotation_y(TAU * f64::from(tick) / 60.0);
            bare.yard.world.begin_tick(1.0 / 60.0);
            bare.yard.move_body(deck, v(0, -0.5, 0), turn);
            bare.tick(DVec3::ZERO);
            assert!(bare.is_grounded());
            assert_at(bare.feet(), turn * v(9, 0, 0), MILLIMETRE);
        }
    }
}

#[test]
fn a_lift_carries_up_and_down() {
    for mut yard in yards() {
        let deck = yard.add(v(0, -0.5, 0), DQuat::IDENTITY, v(3, 1, 3));
        let mut bare = Bare::new(yard, profile(), DVec3::ZERO, 60);
        let mut height = 0.0;
        for speed in [[0.5; 60].as_slice(), &[0.0; 30], &[-0.5; 60]].concat() {
            height += speed / 60.0;
            bare.yard.world.begin_tick(1.0 / 60.0);
            bare.yard.move_body(deck, v(0, height - 0.5, 0), DQuat::IDENTITY);
            bare.tick(DVec3::ZERO);
            assert!(bare.is_grounded());
            assert_at(bare.feet(), v(0, height, 0), MILLIMETRE);
        }
    }
}

#[test]
fn a_tight_half_pipe_of_many_faces_does_not_snag() {
    const SEGMENTS: u16 = 768;
    let rim = |segment: u16, z: f64| {
        let (sin, cos) = (PI * f64::from(segment) / f64::from(SEGMENTS)).sin_cos();
        v(cos, 1.0 - sin, 0) * (RADIUS + 0.01) + v(0, 0, z)
    };
    for yard in yards() {
        let pipe = (0..SEGMENTS).flat_map(|segment| {
            let [a, b, c, d] =
                [rim(segment, -1.0), rim(segment + 1, -1.0), rim(segment + 1, 1.0), rim(segment, 1.0)];
            let centre = |z: f64| v(0, RADIUS + 0.01, z);
            [[a, b, c], [a, c, d], [a, b, centre(-1.0)], [c, d, centre(1.0)]]
        });
        let mut bare =
            Bare::new(yard.block(v(-9, -2, -9), v(9, -1, 9)).mesh(pipe), profile(), DVec3::ZERO, 60);
        for way in [1.0, -1.0] {
            // With no step, as the caps are lower than one.
            bare.profile.step_height = 0.0;
            for _ in 0..60 {
                bare.tick(v(0, 0, 2.0 * way));
                assert!(bare.mover.ground().unwrap().normal.y > 0.999);
            }
            assert_at(bare.feet(), v(0, 0, 0.68 * way), MILLIMETRE);
        }
        bare.teleport(v(3, -1, 0));
        assert!(bare.push(v(0, 0, 2), 1.0));
        assert_at(bare.feet(), v(3, -1, 2), MILLIMETRE);
    }
}

#[test]
fn sliding_along_a_wall_keeps_its_speed() {
    for hz in RATES {
        for yard in yards() {
            let mut bare =
                Bare::new(yard.floor().block(v(-9, 0, -RADIUS), v(9, 2, -1)), profile(), DVec3::ZERO, hz);
            assert!(bare.push(v(5, 0, -1), 1.0));
            assert_at(bare.feet(), v(5, 0, 0), MILLIMETRE);
        }
    }
}

#[test]
fn an_axis_on_a_face_is_pushed_straight_out() {
    for yard in yards().filter(Yard::has_solid_boxes) {
        let bare = Bare::new(yard.floor().block(v(-1, 0, -0.5), v(0, 1, 0.5)), profile(), DVec3::ZERO, 60);
        assert_at(bare.feet(), v(RADIUS, 0, 0), MILLIMETRE);
    }
}

#[test]
fn a_capsule_buried_in_crossed_slabs_gets_out_on_top() {
    for yard in yards().filter(Yard::has_solid_boxes) {
        let slab = |yard: Yard, degrees: f64| {
            yard.turned(DVec3::ZERO, DQuat::from_rotation_z(degrees.to_radians()), v(2, 0.2, 2))
        };
        let yard = slab(slab(yard.floor().block(v(-1, 0, -0.5), v(0, 1, 0.5)), 75.0), -75.0);
        let mut bare = Bare::new(yard, profile(), DVec3::ZERO, 60);
        for _ in 0..10 {
            bare.tick(DVec3::ZERO);
            assert!(bare.feet().y >= 0.0);
        }
        let freed = bare.feet();
        assert!(freed.y > 0.5, "{freed}");
        bare.push(v(-2, 0, 0), 1.0);
        assert_near(bare.feet().x - freed.x, -2.0, 0.05);
        bare.push(DVec3::ZERO, 0.5);
        assert!(bare.is_grounded());
        assert_near(bare.feet().y, 0.0, MILLIMETRE);
    }
}

#[test]
fn a_character_blocks_at_any_speed_and_so_does_a_thin_box() {
    for (speed, box_x, stop) in [(600.0, 2.0, 0.43), (1.0, 2.0, 0.43), (600.0, 0.5, 0.16), (1.0, 0.5, 0.16)] {
        for yard in yards() {
            let mut yard = yard.floor().block(v(box_x - 0.1, 0, -1), v(box_x + 0.1, 2, 1));
            yard.add_kind(BodyKind::Character, Shape::standing_capsule(0.33, 2.0), v(1, 0, 0));
            let mut bare = Bare::new(yard, Profile { radius: 0.24, ..profile() }, DVec3::ZERO, 60);
            bare.push(v(speed, 0, 0), 1.0);
            assert_at(bare.feet(), v(stop, 0, 0), MILLIMETRE);
        }
    }
}

fn ball(slope_limit: f64) -> Profile {
    Profile {
        radius: 0.5,
        height: 1.0,
        step_height: 0.0,
        least_ground_y: Profile::slope_cosine(slope_limit),
        ..profile()
    }
}

#[test]
fn a_ball_climbs_exactly_the_slopes_under_its_limit() {
    for (limit, climbs) in [(0.601, true), (0.599, false)] {
        for yard in yards() {
            let bend = v(0, 2.0 * 0.2f64.sin(), 1.0 + 2.0 * 0.2f64.cos());
            let yard =
                yard.floor().ramp(v(0, 0, 1), 0.2f64.to_degrees(), 2.0).ramp(bend, 0.6f64.to_degrees(), 40.0);
            let mut bare = Bare::new(yard, ball(limit), DVec3::ZERO, 60);
            assert!(bare.push(v(0, 0, 6), 200.0 / 60.0));
            let centre = bare.feet() + DVec3::Y * 0.5;
            assert!(
                if climbs { centre.z > 6.0 && centre.y > 3.0 } else { centre.z < 4.0 && centre.y < 2.0 },
                "{centre}"
            );
        }
    }
}

#[test]
fn a_ball_crosses_a_kilometre_of_slab_without_losing_any() {
    for ground_reach in [0.0, 0.5] {
        for yard in yards() {
            let yard = yard.block(v(-1001, -1, -1001), v(1001, 0, 1001));
            let mut bare = Bare::new(yard, Profile { ground_reach, ..ball(0.8) }, DVec3::ZERO, 60);
            assert!(bare.push(v(6, 0, 6), 10_000.0 / 60.0));
            assert_at(bare.feet(), v(1000, 0, 1000), 0.01);
        }
    }
}
