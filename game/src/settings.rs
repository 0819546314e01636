//! Everything that a settings file holds, and the two sets of values that one can start from.

use crate::{
    camera::CameraTuning,
    files::Document,
    moves::{Fall, Jump, Walk},
    sim::{Air, Capsule, Gravity, GroundCheck, MoveSet, Movement, Rules, Tuning},
};
use fyrox_core::{reflect::prelude::*, visitor::prelude::*};

/// The tuning of a character and its camera. The default is the shipped `default.ron`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect, Visit)]
#[visit(optional)]
pub struct Settings {
    /// Running and turning.
    pub movement: Movement,
    /// Jumping.
    pub jump: Jump,
    /// Steering off the ground.
    pub air: Air,
    /// Falling.
    pub gravity: Gravity,
    /// The character's body.
    pub capsule: Capsule,
    /// The sphere that looks for ground.
    pub ground: GroundCheck,
    /// The orbit camera.
    pub camera: CameraTuning,
}

impl Settings {
    /// The shipped `classic.ron`: the core rules, with every addition off.
    pub fn classic() -> Self {
        let shared = Self::default();
        Self {
            movement: Movement {
                walk_speed: 2.0,
                sprint_speed: 5.335,
                speed_change_rate: 10.0,
                rotation_smooth_time: 0.12,
                grip: 0.0,
            },
            jump: Jump { height: 1.2, coyote_time: 0.0, buffer_time: 0.0, release_gravity: 1.0 },
            air: Air { keep_momentum: false, ..shared.air },
            capsule: Capsule { step_height: 0.25, push_strength: 0.0, ..shared.capsule },
            camera: CameraTuning { follow_time: 0.0, vertical_follow_time: 0.0, ..shared.camera },
            ..shared
        }
    }

    /// The rules that a character ticks by.
    pub fn rules(&self) -> Rules {
        let Self { movement, jump, air, gravity, capsule, ground, .. } = *self;
        let moves = MoveSet::default().with(jump).with(Walk).with(Fall);
        Rules::new(Tuning { capsule, movement, air, gravity, ground }, moves)
    }
}

impl Document for Settings {
    fn bases() -> Vec<(&'static str, Self)> {
        vec![("Default", Self::default()), ("Classic", Self::classic())]
    }

    fn check(&self) -> Result<(), (Vec<String>, String)> {
        let Self { capsule, camera, .. } = self;
        let at_most = |small: (&str, f64), large: (&str, f64), times: f64, relation: &str| {
            if small.1 * times <= large.1 {
                return Ok(());
            }
            let why =
                format!("{} ({}) must be at most {relation}{} ({})", small.0, small.1, large.0, large.1);
            Err((vec![small.0.to_owned(), large.0.to_owned()], why))
        };
        at_most(("capsule.radius", capsule.radius), ("capsule.height", capsule.height), 2.0, "half of ")?;
        at_most(("capsule.step_height", capsule.step_height), ("capsule.height", capsule.height), 1.0, "")?;
        at_most(
            ("camera.bottom_clamp", camera.bottom_clamp),
            ("camera.top_clamp", camera.top_clamp),
            1.0,
            "",
        )?;
        at_most(
            ("camera.min_distance", camera.min_distance),
            ("camera.max_distance", camera.max_distance),
            1.0,
            "",
        )
    }
}
