//! Rapier's `KinematicCharacterController`, with autostep and snapping on.

use crate::{
    race::{BareController, DT, Displaced},
    scene::{Block, Platform, Scene},
};
use fyrox_parkour::{
    math::{DPose3, DVec3},
    settings::Settings,
    sim::Gravity,
};
use rapier3d::{
    control::{CharacterAutostep, CharacterLength, KinematicCharacterController},
    parry::query::DefaultQueryDispatcher,
    prelude::*,
};

pub struct Rapier {
    bodies: RigidBodySet,
    colliders: ColliderSet,
    broad_phase: BroadPhaseBvh,
    controller: KinematicCharacterController,
    capsule: Capsule,
    /// From the feet to the capsule's centre.
    waist: Vector,
    platforms: Vec<(RigidBodyHandle, ColliderHandle, Platform)>,
    runners: Vec<(Vector, Option<ColliderHandle>)>,
}

fn to_pose(pose: DPose3) -> Pose {
    Pose::from_parts(pose.translation.as_vec3(), pose.rotation.as_quat())
}

fn cuboid(block: &Block) -> ColliderBuilder {
    let half = block.size.as_vec3() * 0.5;
    ColliderBuilder::cuboid(half.x, half.y, half.z)
}

impl Rapier {
    pub fn new(scene: &Scene) -> Self {
        let settings = Settings::default();
        let profile = *settings.rules().profile();
        let controller = KinematicCharacterController {
            autostep: Some(CharacterAutostep {
                max_height: CharacterLength::Absolute(profile.step_height as f32),
                min_width: CharacterLength::Absolute(0.1),
                include_dynamic_bodies: true,
            }),
            snap_to_ground: Some(CharacterLength::Absolute(profile.ground_reach as f32)),
            max_slope_climb_angle: settings.capsule.slope_limit.to_radians() as f32,
            min_slope_slide_angle: settings.capsule.slope_limit.to_radians() as f32,
            ..Default::default()
        };
        let capsule = Capsule::new_y((profile.height * 0.5 - profile.radius) as f32, profile.radius as f32);
        // Rapier keeps its capsule an offset away from the ground.
        let waist = Vector::Y * (profile.height as f32 * 0.51);

        let (mut bodies, mut colliders) = (RigidBodySet::new(), ColliderSet::new());
        for block in &scene.blocks {
            colliders.insert(cuboid(block).position(to_pose(block.pose)));
        }
        let (corners, faces) = scene.indexed_triangles();
        if let Ok(mesh) = ColliderBuilder::trimesh(corners, faces) {
            colliders.insert(mesh);
        }
        let add_platform = |platform: &Platform| {
            let body = bodies
                .insert(RigidBodyBuilder::kinematic_velocity_based().pose(to_pose(platform.block.pose)));
            (body, colliders.insert_with_parent(cuboid(&platform.block), body, &mut bodies), *platform)
        };
        let platforms = scene.platforms.iter().map(add_platform).collect();
        let add_runner = |feet: &DVec3| {
            let centre = feet.as_vec3() + waist;
            (
                centre,
                scene.is_crowd.then(|| {
                    colliders.insert(ColliderBuilder::new(SharedShape::new(capsule)).translation(centre))
                }),
            )
        };
        let runners = scene.spawns.iter().map(add_runner).collect();

        let mut broad_phase = BroadPhaseBvh::new();
        let all: Vec<_> = colliders.iter().map(|(handle, _)| handle).collect();
        broad_phase.update(
            &IntegrationParameters::default(),
            &colliders,
            &bodies,
            &all,
            &[],
            &mut Vec::new(),
        );
        Self { bodies, colliders, broad_phase, controller, capsule, waist, platforms, runners }
    }

    /// The least upkeep that lets queries see a move; a game would run a whole physics step.
    fn move_collider(&mut self, handle: ColliderHandle, pose: Pose) {
        let collider = &mut self.colliders[handle];
        collider.set_position(pose);
        self.broad_phase.set_aabb(&IntegrationParameters::default(), handle, collider.compute_aabb());
    }
}

impl BareController for Rapier {
    fn move_platforms(&mut self, seconds: f64) {
        for index in 0..self.platforms.len() {
            let (body, collider, platform) = self.platforms[index];
            let (body, pose) = (&mut self.bodies[body], to_pose(platform.pose_at(seconds)));
            body.set_position(pose, false);
            body.set_linvel(platform.velocity_at(seconds).as_vec3(), false);
            body.set_angvel(Vector::Y * platform.spin as f32, false);
            self.move_collider(collider, pose);
        }
    }

    fn displace(&mut self, runner: usize, velocity: DVec3) -> Displaced {
        let (centre, own) = self.runners[runner];
        let filter = QueryFilter { exclude_collider: own, ..QueryFilter::default() };
        let queries = self.broad_phase.as_query_pipeline(
            &DefaultQueryDispatcher,
            &self.bodies,
            &self.colliders,
            filter,
        );
        // Rapier snaps only when the motion has a downward part, so it gets one tick of gravity.
        let pull =
            if velocity.y == 0.0 { DVec3::NEG_Y * Gravity::default().acceleration * DT } else { DVec3::ZERO };
        let motion = ((velocity + pull) * DT).as_vec3();
        let moved = self.controller.move_shape(
            DT as f32,
            &queries,
            &self.capsule,
            &Pose::from_translation(centre),
            motion,
            |_| {},
        );
        let feet = (centre + moved.translation - self.waist).as_dvec3();
        self.teleport(runner, feet);
        Displaced { feet, is_grounded: moved.grounded }
    }

    fn teleport(&mut self, runner: usize, feet: DVec3) {
        let centre = feet.as_vec3() + self.waist;
        self.runners[runner].0 = centre;
        if let Some(own) = self.runners[runner].1 {
            self.move_collider(own, Pose::from_translation(centre));
        }
    }
}
