//! Everything that a settings file holds, and the two sets of values that one can start from.

use crate::{
    files::Document,
    moves::{
        Crouch, Fall, Hang, Jump, Mantle, Roll, Slide, Stagger, Vault, Walk, WallClimb, WallJump, WallRun,
    },
    sim::{Air, Capsule, Gravity, GroundCheck, MoveSet, Movement, Rules, Traversal, Tuning},
};
use fyrox_core::{reflect::prelude::*, visitor::prelude::*};
use std::ops::RangeInclusive;

pub use crate::{camera::CameraTuning, pose::AnimationTuning};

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
    /// What the parkour moves share.
    pub traversal: Traversal,
    /// Going over something low and thin.
    pub vault: Vault,
    /// Climbing onto a top.
    pub mantle: Mantle,
    /// Hanging from a ledge.
    pub hang: Hang,
    /// Running along a wall.
    pub wall_run: WallRun,
    /// Running up a wall.
    pub wall_climb: WallClimb,
    /// Kicking away from a wall.
    pub wall_jump: WallJump,
    /// Sliding out of a sprint.
    pub slide: Slide,
    /// Walking low.
    pub crouch: Crouch,
    /// Rolling out of a landing.
    pub roll: Roll,
    /// Reeling from a hard landing.
    pub stagger: Stagger,
    /// The orbit camera.
    pub camera: CameraTuning,
    /// How the figure carries itself.
    pub animation: AnimationTuning,
}

impl Settings {
    /// What [`Self::adjusted`] may multiply by.
    pub const ADJUSTMENTS: RangeInclusive<f64> = 0.1..=10.0;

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
            vault: Vault { enabled: false, ..shared.vault },
            mantle: Mantle { enabled: false, ..shared.mantle },
            hang: Hang { enabled: false, ..shared.hang },
            wall_run: WallRun { enabled: false, ..shared.wall_run },
            wall_climb: WallClimb { enabled: false, ..shared.wall_climb },
            wall_jump: WallJump { enabled: false, ..shared.wall_jump },
            slide: Slide { enabled: false, ..shared.slide },
            crouch: Crouch { enabled: false, ..shared.crouch },
            roll: Roll { enabled: false, ..shared.roll },
            stagger: Stagger { enabled: false, ..shared.stagger },
            camera: CameraTuning {
                follow_time: 0.0,
                vertical_follow_time: 0.0,
                speed_widening: 0.0,
                wall_lean: 0.0,
                ducks: false,
                ledge_rise: 0.0,
                ..shared.camera
            },
            ..shared
        }
    }

    /// The same character `size` times as large and `pace` times as fast on foot. What it can reach
    /// follows its size, and so does the camera.
    pub fn adjusted(mut self, size: f64, pace: f64) -> Self {
        let Self { capsule, ground, camera, movement, crouch, .. } = &mut self;
        let lengths = [
            &mut capsule.height,
            &mut capsule.radius,
            &mut capsule.step_height,
            &mut ground.radius,
            &mut ground.offset,
            &mut camera.distance,
            &mut camera.min_distance,
            &mut camera.max_distance,
            &mut camera.collision_radius,
            &mut camera.ledge_rise,
        ];
        lengths.into_iter().for_each(|length| *length *= size);
        [&mut movement.walk_speed, &mut movement.sprint_speed, &mut crouch.speed]
            .into_iter()
            .for_each(|speed| *speed *= pace);
        self
    }

    /// The rules that a character ticks by.
    pub fn rules(&self) -> Rules {
        let Self { movement, air, gravity, capsule, ground, traversal, .. } = *self;
        let moves = MoveSet::default()
            .with(self.roll)
            .with(self.stagger)
            .with(self.vault)
            .with(self.mantle)
            .with(self.hang)
            .with(self.wall_jump)
            .with(self.wall_run)
            .with(self.wall_climb)
            .with(self.jump)
            .with(self.slide)
            .with(self.crouch)
            .with(Walk)
            .with(Fall);
        Rules::new(Tuning { capsule, movement, air, gravity, ground, traversal }, moves)
    }
}

impl Document for Settings {
    fn bases() -> Vec<(&'static str, Self)> {
        vec![("Default", Self::default()), ("Classic", Self::classic())]
    }

    fn check(&self) -> Result<(), (Vec<String>, String)> {
        let Self { capsule, camera, traversal, .. } = self;
        if traversal.no_climb_group.fract() != 0.0 {
            return Err((vec!["traversal.no_climb_group".to_owned()], "must be a whole number".to_owned()));
        }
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
            ("traversal.chest_height", traversal.chest_height),
            ("traversal.hand_height", traversal.hand_height),
            1.0,
            "",
        )?;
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
