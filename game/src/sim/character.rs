//! A character's whole state, and its tick.

use super::{
    Actor, Event, Gesture, Intent, Note, Rules, Situation, chooser::Chooser, motion::Motion,
    notes::Sightings, sensors::Sensors,
};
use crate::{
    math::{DPose3, DVec3},
    mover::{Ground, Profile, Stage},
    probe::{Probe, ProbeCache},
    world::{Body, BodyId, Groups, World},
};

/// The capsule that stands for a character in the world, so that others bump into it.
#[derive(Clone, Copy, Debug)]
struct Presence {
    body: BodyId,
    built_for: (f64, f64, Groups),
}

/// A character. Cloning it saves it: the clone goes on exactly as the original would.
#[derive(Clone, Debug)]
pub struct Character {
    pub(super) motion: Motion,
    pub(super) chooser: Chooser,
    pub(super) probes: ProbeCache,
    pub(super) sightings: Sightings,
    /// Waits for the next tick, in m/s.
    pub(super) impulse: DVec3,
    pub(super) is_frozen: bool,
    pub(super) is_crushed: bool,
    pub(super) sensors: Sensors,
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
            motion: Motion::new(position, rules.profile.height),
            chooser: Chooser::default(),
            probes: ProbeCache::default(),
            sightings: Sightings::default(),
            impulse: DVec3::ZERO,
            is_frozen: false,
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
        self.motion.height = rules.profile.height;
        self.motion.mover.teleport(Stage { world, profile: &rules.profile }, position);
        self.motion.come_to_rest(yaw);
        if self.is_grounded() {
            self.motion.vertical_speed = -rules.tuning.ground.stick_speed;
        }
        self.impulse = DVec3::ZERO;
        self.chooser.stop();
    }

    /// Adds `change`, in m/s, to its velocity at the next tick, and ends its move. Any upward part
    /// takes it off the ground. A change that is zero or not finite is ignored.
    pub fn add_impulse(&mut self, change: DVec3) {
        if change.is_finite() && change != DVec3::ZERO {
            self.impulse += change;
            self.chooser.stop();
        }
    }

    /// Makes it already be going at this level `velocity`, in m/s, as if it had run up to it.
    pub fn set_velocity(&mut self, velocity: DVec3) {
        let velocity = velocity.with_y(0.0);
        self.motion.steering.set_velocity(velocity);
        (self.motion.momentum, self.motion.memory.pace) =
            (velocity, (self.motion.memory.now, velocity.length_squared()));
    }

    /// While frozen it neither obeys nor falls, but platforms still carry and push it. When it is
    /// thawed its move and its speed go on from where they were.
    pub fn set_frozen(&mut self, is_frozen: bool) {
        self.is_frozen = is_frozen;
    }

    /// Whether it is frozen.
    pub fn is_frozen(&self) -> bool {
        self.is_frozen
    }

    /// Runs one tick of `dt` seconds.
    pub fn tick(&mut self, world: &World, rules: &Rules, intent: &Intent, dt: f64) {
        let (motion, standing) = (&mut self.motion, &rules.profile);
        if self.is_frozen {
            motion.stand_by(intent);
        } else {
            motion.begin_tick(intent, dt);
        }
        motion.height = motion.height.min(standing.height).max(2.0 * standing.radius);
        let tick_start = motion.mover.position();

        let followed =
            motion.mover.follow_world(Stage { world, profile: &standing.with_height(motion.height) });
        if followed.turn != 0.0 {
            motion.steering.turn(followed.turn);
        }
        if followed.crushed && !self.is_crushed {
            motion.events.push(Event::Crushed);
        }
        self.is_crushed = followed.crushed;

        let from = motion.mover.position();
        if !self.is_frozen {
            self.run_move(world, rules, tick_start, dt);
        }
        let (profile, motion) = (&self.profile(rules), &mut self.motion);
        self.sensors.update(Stage { world, profile }, &motion.mover, from, &mut motion.events);
    }

    #[inline(always)]
    fn run_move(&mut self, world: &World, rules: &Rules, tick_start: DVec3, dt: f64) {
        let (standing, feet) = (&rules.profile, self.position());
        let now = Situation {
            motion: &mut self.motion,
            world,
            standing,
            tuning: &rules.tuning,
            probe: Probe::new(Stage { world, profile: standing }, &mut self.probes),
            dt,
            last_move: self.chooser.last,
            offered_ended: Default::default(),
            air_survey: Default::default(),
        };
        let mut actor =
            Actor { now, tick_start, started: Default::default(), is_ducking: false, refusal: None };
        if self.impulse != DVec3::ZERO {
            actor.take_impulse(std::mem::take(&mut self.impulse));
        }
        self.chooser.tick(&rules.moves, &mut actor);
        actor.end_tick();
        if let Some(found) = self.probes.take_found() {
            self.sightings.add(found, self.motion.memory.now, feet, standing.radius);
        }
    }

    /// Puts or updates its capsule in `world`, so that other characters cannot walk through it.
    /// Call it after each tick.
    #[inline]
    pub fn occupy(&mut self, world: &mut World, rules: &Rules) {
        let pose = DPose3::from_translation(self.position());
        let (radius, groups) = (rules.profile.radius, self.motion.mover.groups());
        let built_for = (radius, self.height(), groups);
        match self.presence {
            Some(presence) if presence.built_for == built_for && world.body(presence.body).is_some() => {
                world.move_body(presence.body, pose)
            }
            _ => {
                self.vacate(world);
                let body = world.add(Body::character(radius, self.height(), pose).with_groups(groups));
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
        self.probes.set_identity(groups, self.body());
    }

    /// The collision groups that it is in and collides with.
    pub fn groups(&self) -> Groups {
        self.motion.mover.groups()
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
    #[inline]
    pub fn height(&self) -> f64 {
        self.motion.height
    }

    /// Its capsule as it is now, which may be lower than the one that `rules` give it.
    #[inline]
    pub fn profile(&self, rules: &Rules) -> Profile {
        rules.profile.with_height(self.height())
    }

    /// The name of the move that ran in the last tick; empty before the first.
    pub fn move_name(&self) -> &'static str {
        self.chooser.last.0
    }

    /// What it looks to be doing.
    #[inline]
    pub fn gesture(&self) -> &Gesture {
        &self.motion.gesture
    }

    /// The last ledge and wall that its probes found, and each move's latest refusal, within the last
    /// `ticks` ticks; 1 means the last tick alone.
    pub fn notes(&self, ticks: u32) -> impl Iterator<Item = Note> {
        let refusals =
            self.chooser.refusals().map(|(name, when, refusal)| (when, Note::Refused(name, refusal)));
        (self.sightings.0.into_iter().flatten().chain(refusals))
            .filter(move |(when, _)| self.motion.memory.age(*when) < f64::from(ticks))
            .map(|(_, note)| note)
    }

    /// What happened in the last tick.
    #[inline]
    pub fn events(&self) -> &[Event] {
        &self.motion.events
    }
}
