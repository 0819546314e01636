//! A character's whole state, and its tick.

use super::{Actor, Event, Flow, Intent, MoveSet, Tuning, actor::Motion, moveset::Running, sensors::Sensors};
use crate::{
    math::{DPose3, DVec3},
    mover::{Ground, Mover, Profile, Stage},
    world::{Body, BodyId, BodyKind, Groups, Shape, World},
};

/// How a kind of character moves. One value serves any number of them.
#[derive(Clone, Debug)]
pub struct Rules {
    tuning: Tuning,
    profile: Profile,
    moves: MoveSet,
}

impl Rules {
    /// Rules with these moves.
    pub fn new(tuning: Tuning, moves: MoveSet) -> Self {
        Self { tuning, profile: tuning.profile(), moves }
    }

    /// The settings that every move shares.
    pub fn tuning(&self) -> &Tuning {
        &self.tuning
    }

    /// The capsule's size and what it can walk on.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }
}

/// The capsule that stands for a character in the world, so that others bump into it.
#[derive(Clone, Copy, Debug)]
struct Presence {
    body: BodyId,
    built_for: (f64, f64, Groups),
}

/// A character. Cloning it saves it: the clone goes on exactly as the original would.
#[derive(Clone, Debug)]
pub struct Character {
    motion: Motion,
    running: Option<Running>,
    height: f64,
    is_crushed: bool,
    sensors: Sensors,
    presence: Option<Presence>,
}

impl Character {
    /// A character at rest with its feet at `position`, in metres, facing `yaw` radians.
    pub fn new(world: &World, rules: &Rules, position: DVec3, yaw: f64) -> Self {
        Self::in_groups(world, rules, position, yaw, Groups::default())
    }

    /// [`Self::new`], colliding only with what meets `groups`.
    pub fn in_groups(world: &World, rules: &Rules, position: DVec3, yaw: f64, groups: Groups) -> Self {
        let mut character = Self {
            motion: Motion::new(Mover::new(position), yaw),
            running: None,
            height: rules.profile.height,
            is_crushed: false,
            sensors: Sensors::default(),
            presence: None,
        };
        character.set_groups(groups);
        character.teleport(world, rules, position, yaw);
        character
    }

    /// Puts it at rest with its feet at `position`, facing `yaw` radians, and ends its move.
    pub fn teleport(&mut self, world: &World, rules: &Rules, position: DVec3, yaw: f64) {
        let mut mover = std::mem::replace(&mut self.motion.mover, Mover::new(position));
        mover.teleport(Stage { world, profile: &rules.profile }, position);
        let held = self.motion.intent;
        self.motion = Motion::new(mover, yaw);
        self.motion.intent = held;
        if self.is_grounded() {
            self.motion.vertical_speed = -rules.tuning.ground.stick_speed;
        }
        if let Some(running) = &mut self.running {
            running.flow = Flow::Done;
        }
    }

    /// Runs one tick of `dt` seconds.
    pub fn tick(&mut self, world: &World, rules: &Rules, intent: &Intent, dt: f64) {
        let stage = Stage { world, profile: &rules.profile };
        let motion = &mut self.motion;
        motion.begin_tick(intent);
        self.height = rules.profile.height;

        let followed = motion.mover.follow_world(stage);
        if followed.turn != 0.0 {
            motion.steering.turn(followed.turn);
        }
        if followed.crushed && !self.is_crushed {
            motion.events.push(Event::Crushed);
        }
        self.is_crushed = followed.crushed;

        let from = motion.mover.position();
        let mut actor = Actor { motion, stage, tuning: &rules.tuning, dt, just_started: false };
        rules.moves.tick(&mut self.running, &mut actor);
        self.sensors.update(stage, &motion.mover, from, &mut motion.events);
    }

    /// Puts or updates its capsule in `world`, so that other characters cannot walk through it.
    /// Call it after each tick.
    #[inline]
    pub fn occupy(&mut self, world: &mut World, rules: &Rules) {
        let pose = DPose3::from_translation(self.position());
        let (radius, groups) = (rules.profile.radius, self.motion.mover.groups());
        let built_for = (radius, self.height, groups);
        match self.presence {
            Some(presence) if presence.built_for == built_for && world.body(presence.body).is_some() => {
                world.move_body(presence.body, pose)
            }
            _ => {
                self.vacate(world);
                let capsule = Body::new(Shape::standing_capsule(radius, self.height), pose);
                let body = world.add(capsule.with_kind(BodyKind::Character).with_groups(groups));
                self.presence = Some(Presence { body, built_for });
                self.set_groups(groups);
            }
        }
    }

    /// Takes its capsule out of `world` again.
    pub fn vacate(&mut self, world: &mut World) {
        if let Some(presence) = self.presence.take() {
            world.remove(presence.body);
        }
    }

    /// Its capsule in the world, once it occupies one.
    pub fn body(&self) -> Option<BodyId> {
        self.presence.map(|presence| presence.body)
    }

    /// Sets the collision groups that it is in and collides with.
    pub fn set_groups(&mut self, groups: Groups) {
        self.motion.mover.set_identity(groups, self.body());
    }

    /// The lowest point of its capsule, in metres.
    #[inline]
    pub fn position(&self) -> DVec3 {
        self.motion.mover.position()
    }

    /// The way it faces, in radians above -pi and up to pi; forward is (sin, 0, cos).
    #[inline]
    pub fn yaw(&self) -> f64 {
        self.motion.steering.yaw
    }

    /// The level velocity that it travelled at in the last tick, apart from its platform's, in m/s.
    #[inline]
    pub fn travelled_velocity(&self) -> DVec3 {
        self.motion.travelled
    }

    /// Upward speed in m/s. On the ground this is minus the stick speed.
    #[inline]
    pub fn vertical_speed(&self) -> f64 {
        self.motion.vertical_speed
    }

    /// What it stands on.
    #[inline]
    pub fn ground(&self) -> Option<&Ground> {
        self.motion.mover.ground()
    }

    /// Whether it stands on anything.
    #[inline]
    pub fn is_grounded(&self) -> bool {
        self.ground().is_some()
    }

    /// The present height of its capsule, in metres.
    pub fn height(&self) -> f64 {
        self.height
    }

    /// The name of the move that ran in the last tick; empty before the first.
    pub fn move_name(&self) -> &'static str {
        self.running.as_ref().map_or("", |running| running.name)
    }

    /// What happened in the last tick.
    #[inline]
    pub fn events(&self) -> &[Event] {
        &self.motion.events
    }
}
