//! Over something low and thin without breaking stride.

use crate::{
    math::DVec3,
    plain,
    sim::{Actor, Button, Flow, Gesture, Ledge, Move, Passage, Progress, Refusal, Situation},
};
use fyrox_core::{reflect::prelude::*, visitor::prelude::*};
use serde::{Deserialize, Serialize};

/// There must be room to come down this far behind the obstacle, in metres at standard size.
const LEAST_DROP: f64 = 0.2;
/// With no floor this far below the take-off, in metres at standard size, there is a gap behind it.
const GAP_DEPTH: f64 = 1.0;
/// The way down starts at this many m/s; from rest it would float.
const DIVE: f64 = 2.0;
/// A way down that takes longer than this many seconds goes on as a fall.
const LONGEST_DESCENT: f64 = 0.34;

/// Going over something low and thin at a run.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Visit)]
#[visit(optional)]
pub struct Vault {
    /// Whether this move is on.
    pub enabled: bool,
    /// The highest obstacle (m).
    #[reflect(min_value = 0.1, max_value = 3.0, step = 0.05, precision = 3)]
    pub height: f64,
    /// The deepest obstacle (m).
    #[reflect(min_value = 0.05, max_value = 3.0, step = 0.05, precision = 3)]
    pub depth: f64,
    /// How far before it the jump may be pressed (m).
    #[reflect(min_value = 0.1, max_value = 5.0, step = 0.1, precision = 3)]
    pub distance: f64,
    /// The most that the run may slant from straight at it (degrees).
    #[reflect(min_value = 0.0, max_value = 75.0, step = 5.0, precision = 1)]
    pub angle: f64,
    /// The slowest run, as a share of the sprint speed (times).
    #[reflect(min_value = 0.05, max_value = 1.0, step = 0.05, precision = 3)]
    pub least_speed: f64,
    /// The share of the speed that is left on the far side (times).
    #[reflect(min_value = 0.1, max_value = 1.5, step = 0.05, precision = 3)]
    pub kept_speed: f64,
    /// The mean speed at which the feet can be drawn up (m/s).
    #[reflect(min_value = 1.0, max_value = 20.0, step = 0.5, precision = 3)]
    pub rise_speed: f64,
    /// The upward speed off an obstacle with a gap behind it, such as a parapet (m/s).
    #[reflect(min_value = 0.0, max_value = 20.0, step = 0.5, precision = 3)]
    pub spring_speed: f64,
}

impl Default for Vault {
    fn default() -> Self {
        Self {
            enabled: true,
            height: 1.3,
            depth: 0.6,
            distance: 1.2,
            angle: 45.0,
            least_speed: 0.35,
            kept_speed: 0.9,
            rise_speed: 7.5,
            spring_speed: 4.5,
        }
    }
}

/// A vault under way.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Vaulting {
    passage: Passage,
    #[serde(with = "plain::vector")]
    velocity: DVec3,
    is_over_gap: bool,
    /// Seconds since it passed the far edge.
    descent: Option<f64>,
}

impl Vault {
    fn plan(&self, now: &Situation, ledge: Ledge, direction: DVec3) -> Result<Vaulting, Refusal> {
        let (size, feet, speed) = (now.size(), now.position(), now.pace());
        let top = now.probe().top(&ledge, self.depth * size + 0.5);
        Refusal::at_most(top.depth, self.depth * size, "m", "too deep")?;
        Refusal::unless(top.ends_in_drop, "no way down behind it")?;
        Refusal::at_most(top.highest - now.footing().y.min(feet.y), self.height * size, "m", "too high")?;

        let (height, low) = (top.highest + Passage::CLEARANCE * size, now.low_height());
        let beyond = -top.depth - now.stage().profile.stand_off();
        let end = Situation::crossing(&ledge, feet, direction, beyond, height);
        let has_drop = now.probe().is_clear(end, end - DVec3::Y * (LEAST_DROP * size), low);
        Refusal::unless(has_drop, "no way down behind it")?;
        // The hand goes on the middle of the top, where the path crosses it.
        let lip = Situation::crossing(&ledge, feet, direction, -top.depth * 0.5, top.highest);
        let passage = now.way_over(ledge, (end, direction), speed, self.rise_speed * size)?;
        let landing = end + direction * (speed * LONGEST_DESCENT * 0.7);
        let depth = height - now.footing().y.min(feet.y) + GAP_DEPTH * size;
        let is_over_gap = now.probe().ray(landing, DVec3::NEG_Y * depth).is_none();
        Ok(Vaulting {
            passage: passage.holding(now, Ledge { lip, ..ledge }),
            velocity: direction * speed,
            is_over_gap,
            descent: None,
        })
    }
}

impl Move for Vault {
    const NAME: &'static str = "vault";
    type State = Vaulting;

    fn try_start(&self, now: &Situation) -> Result<Vaulting, Refusal> {
        let least_speed = (self.least_speed * now.tuning().movement.sprint_speed).max(0.1);
        if !now.is_grounded() {
            // A jump that came too early still gets over.
            Refusal::unless_asked(now.has_leapt() && now.pace() >= least_speed)?;
            return now.find_ledge(now.reach_below_chest(self.angle), |ledge, direction| {
                Refusal::unless_asked(!now.will_clear(&ledge))?;
                self.plan(now, ledge, direction)
            });
        }
        Refusal::unless_asked(now.was_pressed(Button::Jump, now.tuning().traversal.buffer_time))?;
        now.find_ledge(now.reach_from_ground(self.distance, self.angle, self.height), |ledge, direction| {
            Refusal::at_least(now.pace(), least_speed, "m/s", "too slow")?;
            self.plan(now, ledge, direction)
        })
    }

    fn tick(&self, vault: &mut Vaulting, actor: &mut Actor) -> Flow {
        if actor.just_started() {
            actor.consume_press(Button::Jump);
        }
        let ledge = vault.passage.grip().ledge(actor.stage().world);
        // A last, partial tick along the path would be a stutter, so flight takes over before it.
        if vault.descent.is_none() && (actor.just_started() || vault.passage.seconds_left() >= actor.dt()) {
            actor.duck();
            actor.face(vault.velocity.normalize());
            let progress = actor.follow(&mut vault.passage);
            actor.show(Gesture { ledge, ..Gesture::new(Self::NAME, vault.passage.phase() * (2.0 / 3.0)) });
            return Flow::done_if(progress == Progress::Lost);
        }
        if vault.descent.is_none() {
            actor.set_velocity(vault.velocity * self.kept_speed);
            if vault.is_over_gap {
                actor.launch(self.spring_speed);
                actor.fall(1.0);
                actor.show(Gesture::new("fall", 0.0));
                return Flow::Done;
            }
            actor.set_vertical_speed(-DIVE);
        }
        let seconds = vault.descent.unwrap_or_default() + actor.dt();
        vault.descent = Some(seconds);
        actor.fall(1.0);
        actor.show(Gesture { ledge, ..Gesture::new(Self::NAME, (2.0 + seconds / LONGEST_DESCENT) / 3.0) });
        let is_stopped = actor.velocity().length() < vault.velocity.length() * self.kept_speed * 0.5;
        Flow::done_if(actor.is_grounded() || is_stopped || seconds >= LONGEST_DESCENT)
    }

    fn interruptible(&self, _vault: &Vaulting) -> bool {
        false
    }

    fn is_enabled(&self) -> bool {
        self.enabled
    }
}
