//! What a move may see of a character ([`Situation`]) and do to it ([`Actor`]).

use super::{Button, Event, Intent, Refusal, Tuning, steering::Steering};
use crate::{
    geometry::horizontal,
    math::DVec3,
    mover::{Mover, Stage},
    world::BodyKind,
};

/// A tick is cut short at the top of a jump if sampling would miss it by more metres than this.
const APEX_TOLERANCE: f64 = 0.005;
/// Stands for "never" in a count of ticks.
const NEVER: u32 = u32::MAX;

/// The part of a character that outlives any one move.
#[derive(Clone, Debug)]
pub(super) struct Motion {
    pub mover: Mover,
    pub steering: Steering,
    /// Upwards, in m/s.
    pub vertical_speed: f64,
    /// The level velocity that it really travelled at, apart from any platform's.
    pub travelled: DVec3,
    /// The level velocity of the platform that it left, which steering does not touch.
    pub drift: DVec3,
    pub intent: Intent,
    /// Ticks since each button was pressed, unless a move has used that press.
    press_ages: [u32; 3],
    /// Ticks since it stood on ground, unless it left by a launch.
    ground_age: u32,
    pub events: Vec<Event>,
}

impl Motion {
    pub fn new(mover: Mover, yaw: f64) -> Self {
        Self {
            mover,
            steering: Steering::at_rest(yaw),
            vertical_speed: 0.0,
            travelled: DVec3::ZERO,
            drift: DVec3::ZERO,
            intent: Intent::default(),
            press_ages: [NEVER; 3],
            ground_age: NEVER,
            events: Vec::new(),
        }
    }

    #[inline]
    pub fn begin_tick(&mut self, intent: &Intent) {
        self.events.clear();
        for button in Button::ALL {
            let age = &mut self.press_ages[button as usize];
            *age = if intent.holds(button) && !self.intent.holds(button) { 0 } else { age.saturating_add(1) };
        }
        self.intent = *intent;
        self.ground_age = if self.mover.ground().is_some() { 0 } else { self.ground_age.saturating_add(1) };
    }
}

/// A character at the start of a tick, read-only, so that a refusal changes nothing.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    motion: &'a Motion,
    dt: f64,
}

impl Situation<'_> {
    /// The controls in this tick.
    #[inline]
    pub fn intent(&self) -> &Intent {
        &self.motion.intent
    }

    /// Whether it stands on ground.
    #[inline]
    pub fn is_grounded(&self) -> bool {
        self.motion.mover.ground().is_some()
    }

    /// Upward speed, in m/s.
    #[inline]
    pub fn vertical_speed(&self) -> f64 {
        self.motion.vertical_speed
    }

    /// Refuses unless `button` was pressed in this tick or the last `seconds`, and not yet used.
    #[inline]
    pub fn require_press(&self, button: Button, seconds: f64) -> Result<(), Refusal> {
        self.require_recent(self.motion.press_ages[button as usize], seconds, Refusal::NotAsked)
    }

    /// Refuses unless it stands on ground, or walked off it in the last `seconds`.
    #[inline]
    pub fn require_ground(&self, seconds: f64) -> Result<(), Refusal> {
        self.require_recent(self.motion.ground_age, seconds, Refusal::NotGrounded)
    }

    #[inline]
    fn require_recent(&self, ticks: u32, seconds: f64, otherwise: Refusal) -> Result<(), Refusal> {
        if f64::from(ticks) * self.dt <= seconds + 1e-9 { Ok(()) } else { Err(otherwise) }
    }
}

/// A character in the hands of its move for one tick.
pub struct Actor<'a> {
    pub(super) motion: &'a mut Motion,
    pub(super) stage: Stage<'a>,
    pub(super) tuning: &'a Tuning,
    pub(super) dt: f64,
    pub(super) just_started: bool,
}

impl Actor<'_> {
    /// The character as it is now.
    #[inline]
    pub fn situation(&self) -> Situation<'_> {
        Situation { motion: self.motion, dt: self.dt }
    }

    /// The settings that every move shares.
    #[inline]
    pub fn tuning(&self) -> &Tuning {
        self.tuning
    }

    /// Whether this is the move's first tick.
    #[inline]
    pub fn just_started(&self) -> bool {
        self.just_started
    }

    /// Uses up the last press of `button`, so that it starts nothing else.
    #[inline]
    pub fn consume_press(&mut self, button: Button) {
        self.motion.press_ages[button as usize] = NEVER;
    }

    /// Tells the game that something happened.
    #[inline]
    pub fn emit(&mut self, event: Event) {
        self.motion.events.push(event);
    }

    /// Sets the upward speed, in m/s, on top of a rising platform's. Follow it with [`Self::fall`].
    #[inline]
    pub fn launch(&mut self, vertical_speed: f64) {
        self.motion.vertical_speed = vertical_speed;
        self.motion.ground_age = NEVER;
    }

    /// Steers and travels along the ground for this tick.
    #[inline]
    pub fn walk(&mut self) {
        let motion = &mut *self.motion;
        motion.steering.run(&motion.intent, &self.tuning.movement, self.dt);
        let (start, wanted) = (motion.mover.position(), motion.steering.velocity());
        let support = motion.mover.ground().map(|ground| ground.body);
        motion.mover.walk(self.stage, wanted * self.dt);
        motion.travelled = horizontal(motion.mover.position() - start) * self.dt.recip();
        motion.vertical_speed = -self.tuning.ground.stick_speed;
        if motion.mover.ground().is_none()
            && let Some(support) = support
        {
            self.take_off();
            self.inherit(self.stage.world.velocity_at(support, start));
        }
        self.push_props(wanted);
    }

    /// Steers and travels through the air for this tick, under `gravity_scale` times gravity.
    #[inline]
    pub fn fall(&mut self, gravity_scale: f64) {
        let Tuning { movement, air, .. } = self.tuning;
        let start = self.motion.mover.position();
        let support = self.motion.mover.ground().map(|ground| ground.body);
        if support.is_some() {
            self.take_off();
        }
        let rise = self.apply_gravity(gravity_scale);
        let motion = &mut *self.motion;
        if air.keep_momentum {
            motion.steering.leap(&motion.intent, movement, air, self.dt);
        } else {
            motion.steering.run(&motion.intent, movement, self.dt);
        }

        let wanted = motion.steering.velocity() + motion.drift;
        let kept = motion.mover.fly(
            self.stage,
            (wanted * self.dt).with_y(rise),
            wanted.with_y(motion.vertical_speed),
        );
        motion.vertical_speed = kept.y;
        motion.travelled = horizontal(motion.mover.position() - start) * self.dt.recip();
        if horizontal(kept) != wanted {
            motion.drift = motion.mover.clip_to_walls(self.stage, motion.drift);
            if air.keep_momentum {
                motion.steering.set_velocity(horizontal(kept) - motion.drift);
            }
        }
        // The ground has already carried it for this tick, so its momentum counts from the next.
        if let Some(support) = support {
            self.inherit(self.stage.world.velocity_at(support, start));
        }
        self.land();
        self.push_props(wanted);
    }

    /// Advances the vertical speed and returns the metres risen. This is exact for constant
    /// gravity, so a jump peaks at the same height at any tick rate.
    #[inline]
    fn apply_gravity(&mut self, scale: f64) -> f64 {
        let gravity = self.tuning.gravity.acceleration * scale;
        let before = self.motion.vertical_speed;
        let mut after = (before - gravity * self.dt).max(-self.tuning.gravity.terminal_speed);
        let mut rise = (before + after) * 0.5 * self.dt;
        if before > 0.0 && after < 0.0 {
            let apex = before * before / (2.0 * gravity);
            if apex - rise.max(0.0) > APEX_TOLERANCE {
                (rise, after) = (apex, 0.0);
            }
        }
        self.motion.vertical_speed = after;
        rise
    }

    /// Takes on the momentum of the ground that it is leaving. A sinking lift does not weaken a jump.
    #[inline]
    fn inherit(&mut self, ground_velocity: DVec3) {
        let motion = &mut *self.motion;
        motion.drift = horizontal(ground_velocity);
        motion.vertical_speed +=
            if motion.vertical_speed > 0.0 { ground_velocity.y.max(0.0) } else { ground_velocity.y };
    }

    /// A leap has the momentum of what was really travelled, not of what a wall held back.
    #[inline]
    fn take_off(&mut self) {
        if self.tuning.air.keep_momentum {
            self.motion.steering.set_velocity(self.motion.travelled);
        }
    }

    #[inline]
    fn land(&mut self) {
        let motion = &mut *self.motion;
        let Some(ground) = motion.mover.ground() else { return };
        let ground_velocity = self.stage.world.velocity_at(ground.body, ground.point);
        let speed = (ground_velocity.y - motion.vertical_speed).max(0.0);
        motion.events.push(Event::Landed { speed, body: ground.body });
        let slip = motion.drift - horizontal(ground_velocity);
        if self.tuning.air.keep_momentum && slip != DVec3::ZERO {
            motion.steering.set_velocity(motion.steering.velocity() + slip);
        }
        motion.travelled -= horizontal(ground_velocity);
        motion.drift = DVec3::ZERO;
        motion.vertical_speed = -self.tuning.ground.stick_speed;
    }

    #[inline]
    fn push_props(&mut self, wanted: DVec3) {
        let strength = self.tuning.capsule.push_strength * self.dt;
        let motion = &mut *self.motion;
        for contact in motion.mover.contacts().filter(|contact| contact.kind == BodyKind::Prop) {
            let inward = -horizontal(contact.normal).normalize_or_zero();
            let speed = wanted.dot(inward);
            if strength > 0.0 && speed > 0.0 && !self.stage.profile.is_walkable(contact.normal) {
                let (body, point) = (contact.body, contact.point);
                motion.events.push(Event::Pushed { body, point, velocity: inward * speed, strength });
            }
        }
    }
}
