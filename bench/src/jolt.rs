//! Jolt's `CharacterVirtual`, through `ExtendedUpdate` with stairs and stick-to-floor.

use crate::{
    race::{BareController, DT, Displaced},
    scene::{Block, Platform, Scene},
};
use fyrox_parkour::{
    math::{DQuat, DVec3},
    settings::Settings,
};
use oxijolt::{
    Activation, BodyId, BodySettings, CharacterId, CharacterSettings, ExtendedUpdateSettings, GroundState,
    InnerBody, ObjectLayer, PhysicsWorld, Quat, QueryFilter, RVec3, Shape, Vec3, WorldSettings,
};

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

/// Jolt's default gap round the capsule, in metres. It is taken off, so the outer size is ours.
const PADDING: f32 = 0.02;

pub struct Jolt {
    world: PhysicsWorld,
    update: ExtendedUpdateSettings,
    gravity: Vec3,
    platforms: Vec<(BodyId, Platform)>,
    runners: Vec<CharacterId>,
}

fn vector(vector: DVec3) -> Vec3 {
    Vec3::new(vector.x as f32, vector.y as f32, vector.z as f32)
}

fn point(point: DVec3) -> RVec3 {
    RVec3::new(point.x as f32, point.y as f32, point.z as f32)
}

fn rotation(rotation: DQuat) -> Quat {
    let [x, y, z, w] = rotation.as_quat().to_array();
    Quat { x, y, z, w }
}

impl Jolt {
    pub fn new(scene: &Scene) -> Self {
        Self::build(scene).expect("Jolt accepts the scene")
    }

    fn build(scene: &Scene) -> Outcome<Self> {
        let mut world = PhysicsWorld::new(WorldSettings::default().single_threaded().max_bodies(1 << 16))?;
        let mut add = |block: &Block, kind: BodySettings| -> Outcome<BodyId> {
            let placed = kind.position(point(block.pose.translation)).rotation(rotation(block.pose.rotation));
            Ok(world.create_body(&Shape::new_box(vector(block.size * 0.5))?, &placed)?)
        };
        for block in &scene.blocks {
            add(block, BodySettings::new_static())?;
        }
        let add_platform =
            |platform: &Platform| Ok((add(&platform.block, BodySettings::new_kinematic())?, *platform));
        let platforms = scene.platforms.iter().map(add_platform).collect::<Outcome<_>>()?;
        if !scene.triangles.is_empty() {
            let (corners, faces) = scene.indexed_triangles();
            let corners: Vec<_> = corners.into_iter().map(|corner| vector(corner.into())).collect();
            world.create_body(&Shape::new_mesh(&corners, &faces)?.0, &BodySettings::new_static())?;
        }

        let settings = Settings::default();
        let profile = *settings.rules().profile();
        let (radius, half_axis) =
            (profile.radius as f32 - PADDING, (profile.height * 0.5 - profile.radius) as f32);
        let capsule = Shape::new_capsule(half_axis, radius)?;
        // An inner body finds neighbours through the broad phase; Jolt's other way tests every pair.
        let inner_body =
            scene.is_crowd.then_some(InnerBody { shape: &capsule, object_layer: ObjectLayer::MOVING });
        let character = CharacterSettings::new(&capsule)
            .shape_offset(Vec3::new(0.0, half_axis + radius, 0.0))
            .character_padding(PADDING)
            .supporting_volume(Vec3::new(0.0, 1.0, 0.0), -radius)
            .max_slope_angle(settings.capsule.slope_limit.to_radians() as f32)
            .inner_body(inner_body);
        let spawn = |feet: &DVec3| world.create_character(&character, point(*feet), Quat::IDENTITY);
        let runners = scene.spawns.iter().map(spawn).collect::<Result<_, _>>()?;
        world.optimize_broad_phase();

        let update = ExtendedUpdateSettings::default()
            .stick_to_floor_step_down(vector(DVec3::NEG_Y * profile.ground_reach))
            .walk_stairs_step_up(vector(DVec3::Y * profile.step_height));
        Ok(Self {
            world,
            update,
            gravity: vector(DVec3::NEG_Y * settings.gravity.acceleration),
            platforms,
            runners,
        })
    }

    /// The least upkeep that lets characters see a move; a game would run a whole physics step.
    fn place_platforms(&mut self, seconds: f64) -> Outcome<()> {
        for (body, platform) in &self.platforms {
            let (mut body, pose) = (self.world.body_mut(*body)?, platform.pose_at(seconds));
            body.set_position_and_rotation(
                point(pose.translation),
                rotation(pose.rotation),
                Activation::DontActivate,
            )?;
            body.set_linear_velocity(vector(platform.velocity_at(seconds)))?;
            body.set_angular_velocity(vector(DVec3::Y * platform.spin))?;
        }
        Ok(())
    }

    fn run(&mut self, id: CharacterId, mut velocity: DVec3) -> Outcome<Displaced> {
        // As in Jolt's own sample: on the ground, take on its velocity and one tick of gravity.
        if velocity.y == 0.0 {
            let Vec3 { x, y, z } = self.world.character(id)?.ground_velocity();
            velocity += DVec3::new(x.into(), f64::from(y) + f64::from(self.gravity.y) * DT, z.into());
        }
        self.world.character_mut(id)?.set_linear_velocity(vector(velocity))?;
        self.world.update_character(id, DT as f32, self.gravity, &self.update, &QueryFilter::new())?;
        let character = self.world.character(id)?;
        let RVec3 { x, y, z } = character.position();
        Ok(Displaced {
            feet: DVec3::new(x.into(), y.into(), z.into()),
            is_grounded: character.ground_state() == GroundState::OnGround,
        })
    }
}

impl BareController for Jolt {
    fn move_platforms(&mut self, seconds: f64) {
        self.place_platforms(seconds).expect("Jolt accepts the platforms' poses");
    }

    fn displace(&mut self, runner: usize, velocity: DVec3) -> Displaced {
        self.run(self.runners[runner], velocity).expect("Jolt accepts the velocity")
    }

    fn teleport(&mut self, runner: usize, feet: DVec3) {
        let moved = self
            .world
            .character_mut(self.runners[runner])
            .and_then(|mut character| character.set_position(point(feet)));
        moved.expect("Jolt accepts the spawn");
    }
}
