//! Measures how well a posed skeleton keeps its feet and hands on the world.

use super::{Animator, Side};
use crate::{
    math::DVec3,
    mover::Stage,
    probe::{Probe, ProbeCache},
    sim::{Character, Rules},
    world::{BodyId, World},
};

/// The ground is sought from this many metres above a sole to as far below, which is the most error
/// that can be reported.
const SEARCH: f64 = 0.3;

/// The 95th percentile and the worst of some errors, in metres.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spread {
    /// All but one in twenty are no larger.
    pub usual: f64,
    /// The largest.
    pub worst: f64,
}

impl Spread {
    fn of(errors: impl Iterator<Item = f64>) -> Self {
        let mut errors: Vec<_> = errors.collect();
        errors.sort_by(f64::total_cmp);
        let rank = (errors.len() * 95).div_ceil(100).max(1);
        errors.last().map_or_else(Self::default, |worst| Self { usual: errors[rank - 1], worst: *worst })
    }
}

#[derive(Clone, Copy, Debug)]
struct Stance {
    body: BodyId,
    /// Where the sole first was, in that body's frame.
    first: DVec3,
    slip: f64,
    sole: f64,
}

/// Gathers the errors of every step and grip, from the joints as they are posed.
#[derive(Clone, Debug, Default)]
pub struct Measure {
    steps: Vec<Stance>,
    grips: Vec<f64>,
    /// For each side, the step and the grip that are under way.
    open: [(Option<usize>, Option<usize>); 2],
    probes: ProbeCache,
}

impl Measure {
    /// Takes in the tick that `animator` has just run.
    pub fn add(&mut self, world: &World, character: &Character, rules: &Rules, animator: &Animator) {
        self.probes.set_identity(character.groups(), character.body());
        let probe = Probe::new(Stage { world, profile: rules.profile() }, &mut self.probes);
        let (rig, skeleton) = (animator.rig(), animator.skeleton());
        for (side, (step, grip)) in Side::BOTH.into_iter().zip(&mut self.open) {
            let floor = animator.floor_under(side).and_then(|body| world.body(body));
            *step = floor.map(|floor| {
                let sole = animator.world_point(skeleton.sole(rig, side));
                let local = floor.pose().inverse_transform_point(sole);
                let index = step.filter(|index| self.steps[*index].body == floor.id()).unwrap_or_else(|| {
                    self.steps.push(Stance { body: floor.id(), first: local, slip: 0.0, sole: 0.0 });
                    self.steps.len() - 1
                });
                let ground = probe.ray(sole + DVec3::Y * SEARCH, DVec3::NEG_Y * (2.0 * SEARCH));
                let stance = &mut self.steps[index];
                stance.slip = stance.slip.max(local.distance(stance.first));
                stance.sole =
                    stance.sole.max(ground.map_or(SEARCH, |ground| (ground.point.y - sole.y).abs()));
                index
            });
            *grip = animator.grip(side).map(|point| {
                let index = grip.unwrap_or_else(|| {
                    self.grips.push(0.0);
                    self.grips.len() - 1
                });
                self.grips[index] =
                    self.grips[index].max(point.distance(animator.world_point(skeleton.palm(rig, side))));
                index
            });
        }
    }

    /// How many times a foot was planted on a floor.
    pub fn steps(&self) -> usize {
        self.steps.len()
    }

    /// How many times a hand took hold.
    pub fn grips(&self) -> usize {
        self.grips.len()
    }

    /// For each step, the furthest that the ball of the foot got from where it came down.
    pub fn foot_slip(&self) -> Spread {
        Spread::of(self.steps.iter().map(|stance| stance.slip))
    }

    /// For each step, the furthest that the sole was above or below its ground.
    pub fn sole_error(&self) -> Spread {
        Spread::of(self.steps.iter().map(|stance| stance.sole))
    }

    /// For each grip, the furthest that the palm was from its place on the ledge.
    pub fn grip_error(&self) -> Spread {
        Spread::of(self.grips.iter().copied())
    }
}
