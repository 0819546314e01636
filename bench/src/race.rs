//! Runs one controller through a scene and times it.

use crate::scene::Scene;
use fyrox_parkour::{
    internals::{pilot::Wander, sim::Clock},
    math::{DVec3, horizontal},
    settings::Settings,
    sim::{Intent, launch_speed},
};
use std::time::Instant;

pub const DT: f64 = 1.0 / Clock::HZ;
/// Ticks of all characters together in one run, but no fewer than `LEAST_TICKS` for each.
const TICKS_IN_ALL: usize = 36_000;
const LEAST_TICKS: usize = 180;
/// A character that has fallen this many metres below its spawn goes back: falling is cheap.
const LONGEST_FALL: f64 = 12.0;

/// Everything that is timed.
pub trait Controller {
    /// Puts the platforms where they are at this time.
    fn move_platforms(&mut self, seconds: f64);
    /// Runs one character for a tick, and returns where its feet are.
    fn step(&mut self, runner: usize, intent: &Intent) -> DVec3;
    fn teleport(&mut self, runner: usize, feet: DVec3);
}

/// A controller that only displaces a capsule.
pub trait BareController {
    fn move_platforms(&mut self, seconds: f64);
    /// Moves at `velocity` for a tick. A downward part is zero while on the ground.
    fn displace(&mut self, runner: usize, velocity: DVec3) -> Displaced;
    fn teleport(&mut self, runner: usize, feet: DVec3);
}

pub struct Displaced {
    pub feet: DVec3,
    pub is_grounded: bool,
}

#[derive(Clone, Default)]
struct Fall {
    is_grounded: bool,
    was_jump_held: bool,
    vertical_speed: f64,
}

/// Gives every bare controller the same speeds, jump and gravity: the default settings'.
pub struct Driven<C> {
    bare: C,
    settings: Settings,
    falls: Vec<Fall>,
}

impl<C> Driven<C> {
    pub fn new(bare: C, scene: &Scene) -> Self {
        Self { bare, settings: Settings::default(), falls: vec![Fall::default(); scene.spawns.len()] }
    }
}

impl<C: BareController> Controller for Driven<C> {
    fn move_platforms(&mut self, seconds: f64) {
        self.bare.move_platforms(seconds);
    }

    fn step(&mut self, runner: usize, intent: &Intent) -> DVec3 {
        let Settings { movement, jump, gravity, .. } = &self.settings;
        let fall = &mut self.falls[runner];
        fall.vertical_speed = match fall.is_grounded {
            true if intent.jump && !fall.was_jump_held => launch_speed(gravity.acceleration, jump.height),
            true => 0.0,
            false => fall.vertical_speed - gravity.acceleration * DT,
        };
        let speed = movement.full_speed(intent.sprint);
        let displaced = self.bare.displace(runner, (intent.direction * speed).with_y(fall.vertical_speed));
        fall.is_grounded = displaced.is_grounded && fall.vertical_speed <= 0.0;
        fall.was_jump_held = intent.jump;
        displaced.feet
    }

    fn teleport(&mut self, runner: usize, feet: DVec3) {
        self.falls[runner] = Fall::default();
        self.bare.teleport(runner, feet);
    }
}

#[derive(Clone, Copy)]
pub struct Timing {
    pub us_per_tick: f64,
    pub metres_per_second: f64,
}

/// A scene's spawns and inputs, the same for every controller.
pub struct Race {
    spawns: Vec<DVec3>,
    /// Tick by tick, and within a tick runner by runner.
    intents: Vec<Intent>,
}

impl Race {
    pub fn new(scene: &Scene) -> Self {
        let runners = scene.spawns.len();
        let mut wanders: Vec<_> = (0..runners as u64).map(Wander::new).collect();
        let count = (TICKS_IN_ALL / runners).max(LEAST_TICKS) * runners;
        Self {
            spawns: scene.spawns.clone(),
            intents: (0..count).map(|index| wanders[index % runners].next_intent(DT)).collect(),
        }
    }

    pub fn run(&self, controller: &mut dyn Controller) -> Timing {
        let mut places = self.spawns.clone();
        let mut metres = 0.0;
        let start = Instant::now();
        for (tick, intents) in (1u32..).zip(self.intents.chunks(places.len())) {
            controller.move_platforms(f64::from(tick) * DT);
            for (runner, (intent, place)) in intents.iter().zip(&mut places).enumerate() {
                let feet = controller.step(runner, intent);
                metres += horizontal(feet - *place).length();
                *place = feet;
                if feet.y < self.spawns[runner].y - LONGEST_FALL {
                    *place = self.spawns[runner];
                    controller.teleport(runner, *place);
                }
            }
        }
        let ticks = self.intents.len() as f64;
        Timing {
            us_per_tick: start.elapsed().as_secs_f64() * 1e6 / ticks,
            metres_per_second: metres / (ticks * DT),
        }
    }
}
