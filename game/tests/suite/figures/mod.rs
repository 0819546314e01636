//! Loading humanoids and animating them.

mod loading;
mod maker;
mod motion;
mod pose_files;

use crate::yard::*;
use fyrox_parkour::{
    internals::{
        figure::Figure,
        pose::{Animator, Joint, Measure, PoseBook, Side},
    },
    math::{DQuat, DVec3},
    settings::{AnimationTuning, Settings},
    sim::Intent,
};
use maker::Maker;

/// A character with a figure, measured in every tick.
struct Show {
    run: Run,
    animator: Animator,
    tuning: AnimationTuning,
    measure: Measure,
}

impl Show {
    fn new(figure: &Figure, yard: Yard, feet: DVec3, hz: u32) -> Self {
        let animator = Animator::new(figure.rig.clone(), figure.book(&PoseBook::default()).unwrap());
        let run = yard.start(Settings::default(), feet, hz);
        Self { run, animator, tuning: AnimationTuning::default(), measure: Measure::default() }
    }

    fn tick_with(&mut self, intent: Intent, move_bodies: impl FnOnce(&mut Yard, f64)) -> Sample {
        let sample = self.run.tick_with(intent, move_bodies);
        let Run { yard, character, rules, dt, .. } = &self.run;
        self.animator.tick(&yard.world, character, rules, &self.tuning, *dt);
        self.measure.add(&yard.world, character, rules, &self.animator);
        sample
    }

    fn tick(&mut self, intent: Intent) -> Sample {
        self.tick_with(intent, |_, _| {})
    }

    fn hold(&mut self, intent: Intent, seconds: f64) {
        for _ in 0..(seconds / self.run.dt).round() as usize {
            self.tick(intent);
        }
    }

    /// Where a joint is in the yard.
    fn place(&self, joint: Joint) -> DVec3 {
        self.animator.world_point(self.animator.skeleton()[joint].position) - self.run.yard.origin
    }
}

/// The mannequin, a lanky model and a cartoon.
fn cast() -> [Figure; 3] {
    let shaped = |legs, arms| Maker { legs, arms, ..Maker::default() }.load().unwrap();
    [Figure::mannequin(), shaped(1.15, 1.15), shaped(0.4, 0.65)]
}
