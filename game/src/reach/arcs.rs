//! The paths of jumps, and the curves of speed.

use super::trial::{DT, FAR, IDLE, Trial, boxes, floor, side_wall};
use crate::{
    math::{DQuat, DVec3},
    sim::{Intent, Rules},
    world::World,
};

/// A path is followed for at most this many seconds, and this many character heights down.
const LONGEST: f64 = 8.0;
const DEEPEST: f64 = 6.0;

/// A kind of jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leap {
    /// Held, at a walk.
    Walk,
    /// Tapped, at a sprint.
    Hop,
    /// Held, at a sprint.
    Sprint,
    /// At a sprint beside a wall, whether or not the level has one there.
    WallRun,
}

impl Leap {
    /// Every kind.
    pub const ALL: [Self; 4] = [Self::Walk, Self::Hop, Self::Sprint, Self::WallRun];

    /// Its name in words.
    pub fn name(self) -> &'static str {
        ["walking jump", "sprinting tap", "sprinting jump", "wall run"][self as usize]
    }
}

/// The path of the feet in one jump.
#[derive(Clone, Debug, PartialEq)]
pub struct Arc {
    /// The kind of jump.
    pub leap: Leap,
    /// After each tick, in metres, from the take-off to the landing.
    pub points: Vec<DVec3>,
}

impl Arc {
    /// Each kind of jump that the rules have, along +Z from the origin of a level floor.
    pub fn on_the_flat(rules: &Rules) -> Vec<Self> {
        Self::in_level(&boxes([floor(-FAR, FAR)]), rules, DVec3::ZERO, DVec3::Z)
    }

    /// Each kind of jump that the rules have, from `feet` in a level, along the level unit `direction`.
    /// A jump that turns into another move, such as a mantle, is followed through it.
    pub fn in_level(world: &World, rules: &Rules, feet: DVec3, direction: DVec3) -> Vec<Self> {
        let has_wall_run = rules.moves().has("wall_run");
        let arc = |leap| match leap {
            Leap::WallRun => {
                let turn = DQuat::from_rotation_y(crate::geometry::yaw_of(direction));
                let ideal = Self::follow(
                    &boxes([floor(-FAR, FAR), side_wall(rules)]),
                    rules,
                    DVec3::ZERO,
                    DVec3::Z,
                    leap,
                );
                Self {
                    leap,
                    points: ideal.points.into_iter().map(|point| feet + turn * point.with_x(0.0)).collect(),
                }
            }
            _ => Self::follow(world, rules, feet, direction, leap),
        };
        Leap::ALL.into_iter().filter(|leap| has_wall_run || *leap != Leap::WallRun).map(arc).collect()
    }

    fn follow(world: &World, rules: &Rules, feet: DVec3, direction: DVec3, leap: Leap) -> Self {
        let (movement, sprint) = (&rules.tuning().movement, leap != Leap::Walk);
        let speed = movement.full_speed(sprint);
        let (mut trial, mut points) = (Trial::new(world, rules, feet, direction * speed), vec![feet]);
        for tick in 0..(LONGEST / DT) as usize {
            let now = trial.tick(Intent { direction, sprint, jump: leap != Leap::Hop || tick == 0, ..IDLE });
            points.push(now.position());
            if now.is_grounded() || now.position().y < feet.y - DEEPEST * rules.profile().height {
                break;
            }
        }
        Self { leap, points }
    }
}

/// Seconds and m/s, as the stick is held from rest for `seconds` and then let go for half as long.
pub fn speed_curve(rules: &Rules, sprint: bool, seconds: f64) -> Vec<(f64, f64)> {
    let world = boxes([floor(-FAR, FAR)]);
    let mut trial = Trial::new(&world, rules, DVec3::ZERO, DVec3::ZERO);
    let times = (0..(1.5 * seconds / DT).round() as u32).map(|tick| f64::from(tick + 1) * DT);
    let speed_at = |time: f64| {
        let direction = if time <= seconds { DVec3::Z } else { DVec3::ZERO };
        (time, trial.tick(Intent { direction, sprint, ..IDLE }).travelled_velocity().length())
    };
    [(0.0, 0.0)].into_iter().chain(times.map(speed_at)).collect()
}
