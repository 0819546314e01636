//! The settings that every move shares.
//!
//! Each field is declared here once. Its doc comment, with the unit in brackets at the end, and its
//! limits feed the Inspector, the checks on a settings file and their messages.

use crate::{mover::Profile, world::Body};
use fyrox_core::{reflect::prelude::*, visitor::prelude::*};

/// The character's body.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Visit)]
#[visit(optional)]
pub struct Capsule {
    /// Standing height, at least twice the radius (m).
    #[reflect(min_value = 0.1, max_value = 20.0, step = 0.05, precision = 3)]
    pub height: f64,
    /// Its height in a crouch, slide, roll or vault, as a share of the standing height (times).
    #[reflect(min_value = 0.1, max_value = 1.0, step = 0.05, precision = 3)]
    pub low_height: f64,
    /// Half the width of the body (m).
    #[reflect(min_value = 0.05, max_value = 5.0, step = 0.01, precision = 3)]
    pub radius: f64,
    /// The highest kerb or stair that is walked up without a jump (m).
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.05, precision = 3)]
    pub step_height: f64,
    /// The steepest slope that can be stood on (degrees).
    #[reflect(min_value = 1.0, max_value = 85.0, step = 1.0, precision = 1)]
    pub slope_limit: f64,
    /// The most force with which loose props are pushed; 0 leaves them be (N).
    #[reflect(min_value = 0.0, max_value = 100000.0, step = 50.0, precision = 0)]
    pub push_strength: f64,
}

impl Default for Capsule {
    fn default() -> Self {
        Self {
            height: 1.8,
            low_height: 0.5,
            radius: 0.28,
            step_height: 0.35,
            slope_limit: 45.0,
            push_strength: 600.0,
        }
    }
}

/// Running and turning.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Visit)]
#[visit(optional)]
pub struct Movement {
    /// Speed with the stick fully pushed (m/s).
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1, precision = 3)]
    pub walk_speed: f64,
    /// Speed with the stick fully pushed and sprint held (m/s).
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1, precision = 3)]
    pub sprint_speed: f64,
    /// How quickly the speed closes on its target; higher is snappier (1/s).
    #[reflect(min_value = 0.1, max_value = 1000.0, step = 1.0, precision = 2)]
    pub speed_change_rate: f64,
    /// About how long the body takes to face a new heading (s).
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.01, precision = 3)]
    pub rotation_smooth_time: f64,
    /// The most acceleration in a turn, so that a sprint skids before it reverses; 0 turns at once (m/s²).
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0, precision = 1)]
    pub grip: f64,
}

impl Movement {
    /// The speed with the stick pushed all the way, in m/s.
    #[inline]
    pub fn full_speed(&self, is_sprint: bool) -> f64 {
        if is_sprint { self.sprint_speed } else { self.walk_speed }
    }
}

impl Default for Movement {
    fn default() -> Self {
        Self {
            walk_speed: 3.5,
            sprint_speed: 6.5,
            speed_change_rate: 10.0,
            rotation_smooth_time: 0.1,
            grip: 45.0,
        }
    }
}

/// Steering off the ground.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Visit)]
#[visit(optional)]
pub struct Air {
    /// Whether a leap keeps its speed when the stick is let go. Off, the air steers like the ground.
    pub keep_momentum: bool,
    /// How hard the stick bends a leap that keeps its momentum (m/s²).
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0, precision = 1)]
    pub acceleration: f64,
}

impl Default for Air {
    fn default() -> Self {
        Self { keep_momentum: true, acceleration: 12.0 }
    }
}

/// Falling.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Visit)]
#[visit(optional)]
pub struct Gravity {
    /// Downward acceleration in the air (m/s²).
    #[reflect(min_value = 0.0, max_value = 200.0, step = 0.5, precision = 2)]
    pub acceleration: f64,
    /// The fastest fall (m/s).
    #[reflect(min_value = 0.1, max_value = 500.0, step = 1.0, precision = 1)]
    pub terminal_speed: f64,
}

impl Default for Gravity {
    fn default() -> Self {
        Self { acceleration: 15.0, terminal_speed: 53.0 }
    }
}

/// The sphere that looks for ground. The character keeps to ground up to radius plus offset below.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Visit)]
#[visit(optional)]
pub struct GroundCheck {
    /// Radius of the sphere; it is never wider than the capsule (m).
    #[reflect(min_value = 0.01, max_value = 5.0, step = 0.01, precision = 3)]
    pub radius: f64,
    /// How far below the feet its centre goes (m).
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.01, precision = 3)]
    pub offset: f64,
    /// The downward speed held on the ground, from which a walk off an edge starts to fall (m/s).
    #[reflect(min_value = 0.0, max_value = 50.0, step = 0.1, precision = 2)]
    pub stick_speed: f64,
}

impl Default for GroundCheck {
    fn default() -> Self {
        Self { radius: 0.2, offset: 0.1, stick_speed: 2.0 }
    }
}

/// What the parkour moves share. Here and in those moves, distances are for a character 1.8 m tall
/// and scale with its height.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Visit)]
#[visit(optional)]
pub struct Traversal {
    /// The highest ledge above the feet that the hands catch (m).
    #[reflect(min_value = 0.5, max_value = 5.0, step = 0.05, precision = 3)]
    pub hand_height: f64,
    /// In the air, a ledge up to this far above the feet is climbed at once, not hung from (m).
    #[reflect(min_value = 0.1, max_value = 5.0, step = 0.05, precision = 3)]
    pub chest_height: f64,
    /// How far from the body a ledge or wall is reached in the air (m).
    #[reflect(min_value = 0.05, max_value = 2.0, step = 0.05, precision = 3)]
    pub air_reach: f64,
    /// How early or late a press still starts a parkour move (s).
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01, precision = 3)]
    pub buffer_time: f64,
    /// How long before a move ends a press still starts the next one (s).
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01, precision = 3)]
    pub chain_time: f64,
    /// The pause after climbing onto a small top, which leaves time to let go of the stick (s).
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01, precision = 3)]
    pub balance_time: f64,
    /// A collider that is in this collision group, counting from 0, and no other is never climbed or run on (bit).
    #[reflect(min_value = 0.0, max_value = 31.0, step = 1.0, precision = 0)]
    pub no_climb_group: f64,
}

impl Traversal {
    /// Whether `body` is not opted out by its collision groups.
    pub fn allows(&self, body: &Body) -> bool {
        Some(body.groups().memberships) != 1u32.checked_shl(self.no_climb_group as u32)
    }
}

impl Default for Traversal {
    fn default() -> Self {
        Self {
            hand_height: 2.1,
            chest_height: 1.4,
            air_reach: 0.35,
            buffer_time: 0.15,
            chain_time: 0.25,
            balance_time: 0.2,
            no_climb_group: 31.0,
        }
    }
}

/// The settings that every move shares.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tuning {
    /// The character's body.
    pub capsule: Capsule,
    /// Running and turning.
    pub movement: Movement,
    /// Steering off the ground.
    pub air: Air,
    /// Falling.
    pub gravity: Gravity,
    /// The sphere that looks for ground.
    pub ground: GroundCheck,
    /// What the parkour moves share.
    pub traversal: Traversal,
}

impl Tuning {
    /// The part of the tuning that the mover needs.
    pub fn profile(&self) -> Profile {
        let ground_radius = self.ground.radius.min(self.capsule.radius);
        Profile {
            radius: self.capsule.radius,
            height: self.capsule.height.max(2.0 * self.capsule.radius),
            step_height: self.capsule.step_height,
            least_ground_y: Profile::slope_cosine(self.capsule.slope_limit.to_radians()),
            ground_radius,
            ground_reach: ground_radius + self.ground.offset,
        }
    }
}

/// The upward speed, in m/s, that rises by `height` metres against a `gravity` in m/s².
#[inline]
pub fn launch_speed(gravity: f64, height: f64) -> f64 {
    (2.0 * gravity * height).sqrt()
}
