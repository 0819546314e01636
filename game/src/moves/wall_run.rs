//! A long, shallow arc along a wall.

use crate::{
    math::{DVec3, degrees_between},
    sim::{Actor, Button, Flow, Gesture, Move, Refusal, Situation, Wall, launch_speed},
};
use fyrox_core::{reflect::prelude::*, visitor::prelude::*};
use serde::{Deserialize, Serialize};

// Lengths are in metres at standard size.
/// The gap that it keeps from the wall, which lets it pass small bumps.
const GAP: f64 = 0.12;
/// The wall must go on for this far ahead at the start, and turn by less than this cosine in that.
const LEAST_LENGTH: f64 = 0.7;
const FLAT: f64 = 0.95;
/// In a corridor the stick must point this many degrees into a wall, or every hop would be a run.
const CHOSEN_SIDE: f64 = 8.0;
/// The least rise of a run that is joined late, as a share of the arc's height.
const LEAST_RISE: f64 = 0.15;
/// The run ends this far below where the jump began.
const LOWEST: f64 = 0.6;
/// The fastest that it closes on the wall, in m/s.
const CLOSING_SPEED: f64 = 2.0;
/// How quickly its speed settles at a sprint, in m/s².
const SETTLING: f64 = 4.0;
/// The most that it may be heading away from the wall at the start, in degrees.
const MOST_AWAY: f64 = 12.0;
/// The stick lets go of the wall if this much of it points away or backwards.
const LETTING_GO: f64 = 0.8;

/// Running along a wall after a sprinting jump.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Visit)]
#[visit(optional)]
pub struct WallRun {
    /// Whether this move is on.
    pub enabled: bool,
    /// How far the arc goes before it is back down at the take-off height (m).
    #[reflect(min_value = 1.0, max_value = 50.0, step = 0.5, precision = 3)]
    pub length: f64,
    /// How high the arc rises (m).
    #[reflect(min_value = 0.1, max_value = 10.0, step = 0.1, precision = 3)]
    pub height: f64,
    /// How far from the body the wall may be (m).
    #[reflect(min_value = 0.15, max_value = 2.0, step = 0.05, precision = 3)]
    pub reach: f64,
    /// The most that the jump may head into the wall (degrees).
    #[reflect(min_value = 0.0, max_value = 75.0, step = 5.0, precision = 1)]
    pub angle: f64,
    /// The slowest run along the wall, as a share of the sprint speed (times).
    #[reflect(min_value = 0.1, max_value = 1.0, step = 0.05, precision = 3)]
    pub least_speed: f64,
    /// How long a gap in the wall or a slip of the stick is forgiven (s).
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01, precision = 3)]
    pub grace_time: f64,
}

impl Default for WallRun {
    fn default() -> Self {
        Self {
            enabled: true,
            length: 9.5,
            height: 1.2,
            reach: 0.6,
            angle: 45.0,
            least_speed: 0.55,
            grace_time: 0.1,
        }
    }
}

/// A wall run under way.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct WallRunning {
    wall: Wall,
    /// 1 with the wall on its right, -1 with it on its left.
    side: f64,
    speed: f64,
    /// The world height of the take-off, in metres.
    base: f64,
    /// Seconds for which the wall or the stick has been missing.
    lapse: f64,
}

impl WallRunning {
    fn direction(&self) -> DVec3 {
        self.wall.normal.cross(DVec3::Y) * self.side
    }
}

impl WallRun {
    /// The downward acceleration, in m/s², under which a sprint makes the tuned arc.
    fn gravity(&self, now: &Situation) -> f64 {
        let seconds = self.length * now.size() / now.tuning().movement.sprint_speed.max(0.1);
        8.0 * self.height * now.size() / (seconds * seconds)
    }
}

impl Move for WallRun {
    const NAME: &'static str = "wall_run";
    type State = WallRunning;

    fn try_start(&self, now: &Situation) -> Result<WallRunning, Refusal> {
        Refusal::unless_asked(now.has_leapt() && now.intent().sprint)?;
        let (feet, push) = (now.position(), now.push().ok_or(Refusal::NotAsked)?);
        Refusal::unless_asked(feet.y > now.footing().y - LOWEST * now.size() * 0.5)?;
        let wall = now.probe().wall_near(feet, self.reach * now.size()).ok_or(Refusal::NotAsked)?;
        now.require_fresh_wall(&wall)?;

        let (velocity, size) = (now.velocity(), now.size());
        let side = wall.normal.cross(DVec3::Y).dot(push).signum();
        // The nearest point of a post, or of the end of a wall, has a normal that no face has.
        let ahead = feet + wall.normal.cross(DVec3::Y) * (side * LEAST_LENGTH * size);
        let wall = now
            .probe()
            .wall_continued(ahead, &wall, (self.reach + GAP) * size)
            .filter(|next| next.normal.dot(wall.normal) > FLAT);
        let wall = wall.ok_or(Refusal::Because("the wall does not go on"))?;
        let mut run = WallRunning { wall, side, speed: 0.0, base: now.footing().y, lapse: 0.0 };
        let slant = |direction: DVec3| 90.0 - degrees_between(direction, -wall.normal);
        let heading = velocity.normalize_or(push);
        Refusal::at_most(
            slant(push).min(slant(heading).max(slant(push) - 15.0)),
            self.angle,
            "degrees",
            "too head-on",
        )?;
        Refusal::at_most(-slant(heading), MOST_AWAY, "degrees", "heading away")?;
        Refusal::unless_asked(push.dot(wall.normal) < LETTING_GO)?;
        let is_corridor = now.probe().wall_ahead(feet, wall.normal, self.reach * size).is_some();
        Refusal::unless(
            !is_corridor || slant(push) > CHOSEN_SIDE,
            "between two walls, the stick must choose one",
        )?;
        let (along, sprint) = (velocity.dot(run.direction()), now.tuning().movement.sprint_speed);
        Refusal::at_least(along, self.least_speed * sprint, "m/s", "too slow")?;
        run.speed = along.max(velocity.length().min(sprint));
        Ok(run)
    }

    fn tick(&self, run: &mut WallRunning, actor: &mut Actor) -> Flow {
        let (size, feet, dt) = (actor.size(), actor.position(), actor.dt());
        let (gravity, height) = (self.gravity(actor), self.height * size);
        if actor.just_started() {
            let rise = (run.base + height - feet.y).clamp(LEAST_RISE * height, height);
            actor.set_vertical_speed(launch_speed(gravity, rise));
        }
        let wall = actor.probe().wall_continued(feet, &run.wall, (self.reach + GAP) * size);
        let wall = wall.filter(|wall| actor.require_climbable(wall.body).is_ok());
        let mut closing = 0.0;
        if let Some(wall) = wall {
            run.wall = wall;
            actor.tread_on(wall);
            let excess = wall.distance_to(feet) - actor.stage().profile.radius - GAP * size;
            closing = (excess / dt.max(0.06)).clamp(-CLOSING_SPEED, CLOSING_SPEED);
        }
        let direction = run.direction();
        let holds_on = |push: DVec3| push.dot(run.wall.normal).max(-push.dot(direction)) < LETTING_GO;
        run.lapse = if wall.is_some() && actor.push().is_some_and(holds_on) { 0.0 } else { run.lapse + dt };

        let sprint = actor.tuning().movement.sprint_speed;
        run.speed += (sprint - run.speed).clamp(-SETTLING * dt, SETTLING * dt);
        actor.fly(direction * run.speed - run.wall.normal * closing, gravity);
        actor.face(direction);
        let phase = 0.5 - actor.vertical_speed() / (8.0 * gravity * height).sqrt();
        let gesture = Gesture::new(Self::NAME, phase.clamp(0.0, 1.0));
        actor.show(Gesture { lean: run.side, wall: Some(run.wall), ..gesture });

        // A bump turns the velocity aside for a tick; only something square across the way stops it.
        let is_blocked = actor.velocity().dot(direction) < run.speed * 0.1;
        if !is_blocked {
            actor.set_velocity(direction * run.speed);
        }
        let is_too_low = actor.position().y < run.base - LOWEST * size;
        let lets_go = run.lapse > self.grace_time + 1e-9 || actor.was_pressed(Button::Crouch, 0.0);
        Flow::done_if(actor.is_grounded() || is_blocked || is_too_low || lets_go)
    }

    fn is_enabled(&self) -> bool {
        self.enabled
    }
}
