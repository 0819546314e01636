//! Puts the feet on the floor or on a wall, at a cadence that suits the speed and the legs.

use super::{
    Joint, Rig, Side, Skeleton,
    carriage::Surroundings,
    fading,
    limb::frame,
    motion::{Footing, Gait},
    place::Spot,
    skeleton::Goal,
    smoothstep,
    steps::{Pace, Stepper},
};
use crate::{
    geometry::horizontal,
    math::{DQuat, DVec3},
    probe::Wall,
    world::Contact,
};
use std::f64::consts::PI;

/// Legs swing as pendulums under real gravity, in m/s², whatever the game's is.
const GRAVITY: f64 = 9.81;
/// Cycles a second: for shuffling on the spot, and the most that reads as running.
const CADENCE: [f64; 2] = [1.25, 3.2];
/// The most of a cycle for which a foot is down.
const MOST_DUTY: f64 = 0.6;
// These are in leg lengths.
/// The furthest that the body goes over a planted foot, upright and on a wall or crouched.
const STANCE: [f64; 2] = [1.05, 0.72];
/// The longest that a leg with a planted foot gets.
const STRETCH: f64 = 0.99;
/// About how far from its hip a foot lands.
const LANDING_REACH: f64 = 0.4;
/// A foot lifts rather than pull the pelvis down further than this.
const DEEPEST_DIP: f64 = 0.3;
/// A planted foot may be this many metres out of reach before it is lifted.
const TEAR: f64 = 0.01;
/// The highest that the heel rises before the foot leaves, in radians.
const HEEL_RISE: f64 = 0.85;
/// Seconds in which a foot comes down after a flight, and in which it loses a past motion's offset.
const SETTLING: f64 = 0.06;

/// A foot's goal in figure space.
#[derive(Clone, Copy, Debug)]
pub(super) struct Foot {
    pub goal: Goal,
    /// How the foot and its toes are turned.
    pub turns: [DQuat; 2],
    /// From 0 to 1, how far the pelvis must stay within reach of it.
    pub weight: f64,
}

impl Foot {
    /// How far the hip must come down to reach it.
    #[inline]
    pub fn dip(&self, hip: DVec3, leg_length: f64) -> f64 {
        let (span, longest) = (hip - self.goal.end, STRETCH * leg_length);
        // A swinging foot overshoots its spot, and the pelvis need not follow it out there.
        let across = horizontal(span).length().min(if self.weight < 1.0 {
            LANDING_REACH * leg_length
        } else {
            longest
        });
        let highest = (longest * longest - across * across).sqrt();
        ((span.y - highest) * self.weight).min(DEEPEST_DIP * leg_length * 1.2)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Feet {
    pub stepper: Stepper,
    /// None until the first tick after a reset.
    pub footing: Option<Footing>,
    /// How far each heel was raised when its foot was last down, in radians.
    heels: [f64; 2],
    /// What is left of the difference from the last motion's feet.
    offsets: [(DVec3, DQuat); 2],
}

impl Feet {
    /// The spot that a foot is planted on.
    pub fn planted(&self, side: Side) -> Option<&Spot> {
        let step = &self.stepper.steps[side as usize];
        let is_stepping = self.footing.is_some_and(|footing| footing != Footing::Free);
        (is_stepping && step.progress().is_none() && !step.is_torn && step.spot.on.is_some())
            .then_some(&step.spot)
    }

    /// Lifts a planted foot whose leg fell short of it by `metres`, which would otherwise be dragged.
    pub fn fell_short(&mut self, side: Side, metres: f64) {
        if metres > TEAR && self.planted(side).is_some() {
            self.stepper.steps[side as usize].is_torn = true;
        }
    }

    /// The goals for this tick. `free` is where the key pose has the feet, `body` has this
    /// tick's trunk, and `last` is the last tick's pose.
    pub fn tick(
        &mut self,
        around: &Surroundings,
        rig: &Rig,
        [body, last]: [&Skeleton; 2],
        (footing, gait): (Footing, Gait),
        free: [(Goal, DQuat); 2],
    ) -> [Foot; 2] {
        let wall = around.gesture.wall.filter(|_| footing == Footing::Wall);
        let footing = if footing == Footing::Wall && wall.is_none() { Footing::Free } else { footing };
        let before = self.footing.replace(footing);
        let mut feet = free.map(|(goal, turn)| Foot { goal, turns: [turn; 2], weight: 0.0 });
        if footing != Footing::Free {
            let pace = pace(around, rig, &gait, wall);
            let find = |side: Side, wanted: DVec3| {
                find_spot(around, &pace, rig.instep(side).z * around.size, wall, wanted)
            };
            if before.is_none() {
                Side::BOTH
                    .into_iter()
                    .zip(pace.homes)
                    .for_each(|(side, home)| self.stepper.steps[side as usize].place(find(side, home), home));
            } else if before != Some(footing) {
                let soles = Side::BOTH.map(|side| around.placement.world_point(last.sole(rig, side)));
                let up = wall.map_or(DVec3::Y, |wall| wall.normal);
                self.stepper.arrive(
                    &pace,
                    soles.map(|point| Spot { point, up, forward: pace.forward, on: None }),
                    SETTLING,
                );
                self.heels = [0.0; 2];
            }
            let heels = Side::BOTH.map(|side| self.heel(side, &pace));
            let is_strained = |side: Side, spot: &Spot| {
                let foot =
                    lay_foot(around, rig, side, spot, heels[side as usize], feet[side as usize].goal.posed);
                let (hip, length) = (body[Joint::UpperLeg(side)].position, rig.leg_length());
                foot.dip(hip, length) > DEEPEST_DIP * length
                    || horizontal(hip - foot.goal.end).length() > 0.68 * length
                    || hip.distance(foot.goal.end) < 0.24 * length
                    || spot.forward.dot(pace.forward) < 0.1
            };
            self.stepper.tick(around.world, &pace, find, is_strained);
            feet = Side::BOTH
                .map(|side| self.stepping_foot(around, rig, side, (&pace, &gait), feet[side as usize]));
        }
        let is_changed = before.is_some_and(|before| before != footing);
        for (side, foot) in Side::BOTH.into_iter().zip(&mut feet) {
            let (offset, last) = (&mut self.offsets[side as usize], last[Joint::Foot(side)]);
            if is_changed {
                *offset = (last.position - foot.goal.end, last.rotation * foot.turns[0].inverse());
            }
            let progress = self.stepper.steps[side as usize].progress();
            let share = if footing == Footing::Free {
                1.0
            } else {
                progress.map_or(0.0, |progress| 1.0 - progress * progress)
            };
            let left = share * fading(SETTLING, around.dt);
            *offset = (offset.0 * left, DQuat::IDENTITY.lerp(offset.1, left));
            foot.goal.end += offset.0;
            foot.turns = foot.turns.map(|turn| offset.1 * turn);
        }
        feet
    }

    /// How far a planted foot's heel is up, in radians: late in its stance, and only at some speed.
    fn heel(&self, side: Side, pace: &Pace) -> f64 {
        let haste = smoothstep(0.2, 1.4, pace.velocity.length() / pace.length);
        let wanted = HEEL_RISE * haste * smoothstep(0.35, 1.05, self.stepper.phase_of(side) / pace.duty);
        let (last, most) = (self.heels[side as usize], 14.0 * pace.dt);
        wanted.clamp(last - most, last + most)
    }

    fn stepping_foot(
        &mut self,
        around: &Surroundings,
        rig: &Rig,
        side: Side,
        (pace, gait): (&Pace, &Gait),
        free: Foot,
    ) -> Foot {
        let step = &self.stepper.steps[side as usize];
        let Some(t) = step.progress() else {
            self.heels[side as usize] = if step.has_just_landed { 0.0 } else { self.heel(side, pace) };
            return lay_foot(around, rig, side, &step.spot, self.heels[side as usize], free.goal.posed);
        };
        // A foot that is only coming down from a flight has no lift to make.
        let lift = gait.lift * smoothstep(0.1, 0.25, step.seconds(pace)) * (1.0 - gait.own);
        // The heel kicks up early, and the foot comes in low.
        let arc = (PI * t.powf(0.88)).sin().powf(1.3);
        let mut spot = step.now;
        spot.point += (DVec3::Y + spot.up).normalize_or(spot.up) * (lift * pace.length * arc);
        let heel = self.heels[side as usize] * (1.0 - smoothstep(0.15, 0.8, t));
        let pitch =
            heel + 2.3 * lift * (PI * (t / 0.72).min(1.0)).sin() - 0.2 * (PI * smoothstep(0.6, 1.0, t)).sin();
        let mut foot = lay_foot(around, rig, side, &spot, pitch, free.goal.posed);
        foot.turns[1] = foot.turns[1].lerp(foot.turns[0], smoothstep(0.0, 0.2, t.min(1.0 - t)));
        foot.weight = smoothstep(0.7, 1.0, t);
        let own = gait.own * smoothstep(0.0, 0.35, t.min(1.0 - t));
        foot.goal.end = foot.goal.end.lerp(free.goal.end, own);
        foot.turns = foot.turns.map(|turn| turn.lerp(free.turns[0], own));
        foot
    }
}

/// A foot with its ball on `spot` and its heel raised by `pitch` radians.
#[inline]
fn lay_foot(around: &Surroundings, rig: &Rig, side: Side, spot: &Spot, pitch: f64, posed: DQuat) -> Foot {
    let [up, forward] = [spot.up, spot.forward].map(|direction| around.placement.figure_direction(direction));
    let flat = frame(-up, up.cross(forward));
    let turn = flat * DQuat::from_rotation_x(pitch);
    let ball = around.placement.figure_point(spot.point) - flat * rig.sole(side);
    Foot { goal: Goal { end: ball + turn * rig.instep(side), posed }, turns: [turn, flat], weight: 1.0 }
}

fn pace(around: &Surroundings, rig: &Rig, gait: &Gait, wall: Option<Wall>) -> Pace {
    let (length, placement) = (rig.leg_length() * around.size, &around.placement);
    let velocity = wall.map_or(around.velocity, |wall| around.velocity.reject_from_normalized(wall.normal));
    let speed = velocity.length().max(1e-6);
    let natural = 0.19 * (GRAVITY / length).sqrt() + 0.17 * speed / length;
    let own = speed / (gait.stride * length).max(1e-6) * gait.own * gait.own;
    let cadence = (natural * (1.0 - gait.own) + own.min(CADENCE[1]))
        .clamp(CADENCE[0] - 0.4 * smoothstep(0.3, 1.0, speed), CADENCE[1]);
    let longest = STANCE[usize::from(wall.is_some() || around.gesture.is_low)] * length * cadence / speed;
    let duty = (MOST_DUTY * (1.0 - gait.own) + gait.duty).min(longest);

    let mut forward = placement.facing * DVec3::Z;
    let mut homes = Side::BOTH.map(|side| {
        let hip = rig.rest(Joint::UpperLeg(side));
        let stance = DVec3::new(gait.width, 0.0, gait.stagger) * (side.sign() * rig.leg_length());
        placement.world_point(hip.with_y(0.0) + stance - DVec3::Z * rig.instep(side).z * 0.7)
    });
    if let Some(wall) = wall {
        let head_on = forward.dot(wall.normal).powi(2);
        for home in &mut homes {
            // Along a wall, the foot that is further from it lands lower.
            let rise = length * (0.22 + 0.2 * head_on)
                - (wall.distance_to(*home) - wall.distance_to(placement.origin));
            *home += DVec3::Y * rise - wall.normal * wall.distance_to(*home);
        }
        forward = (forward.reject_from_normalized(wall.normal) + DVec3::Y * (head_on + 0.01)).normalize();
    }
    Pace { root: around.root, velocity, cadence, duty, length, homes, forward, dt: around.dt }
}

/// The surface for a foot that would like its ball at `wanted`. `heel` is how far behind that its ankle is.
fn find_spot(around: &Surroundings, pace: &Pace, heel: f64, wall: Option<Wall>, wanted: DVec3) -> Spot {
    let (probe, reach) = (&around.probe, pace.length.max(0.8 * around.size) * 0.75);
    let in_air = Spot { point: wanted, up: DVec3::Y, forward: pace.forward, on: None };
    if let Some(wall) = wall {
        let hit = probe.ray(wanted + wall.normal * (reach * 0.5), -wall.normal * reach);
        let spot = hit.map_or(in_air, |hit| Spot::at(around.world, &hit, pace.forward));
        // An ankle cannot lay its sole flat on a wall, so the ball or the edge of the foot takes it.
        return Spot { up: (wall.normal + DVec3::Y * 0.7).normalize(), ..spot };
    }
    // Far ahead, a flight of stairs may have risen or fallen by more than the leg's reach.
    let reach = reach + 0.5 * horizontal(wanted - pace.root).length();
    let floor_at = |point: DVec3| {
        let from = point + DVec3::Y * reach.min(around.headroom);
        probe.floor_under(from, from.y - point.y + reach)
    };
    // Beside a wall or an edge, the foot comes in towards the body until it has something under it.
    let is_in_sight = |point: &DVec3| {
        let knee = DVec3::Y * (reach * 0.7).min(around.headroom);
        probe.ray(pace.root + knee, *point - pace.root).is_none()
    };
    let step = around.step_height + 0.05 + 0.4 * horizontal(wanted - pace.root).length();
    let nearer = if pace.duty < 0.5 { [0.0, 0.12, 0.25] } else { [0.0, 0.5, 0.95] };
    let support = around.ground.map_or(pace.root, |ground| ground.point);
    let candidates = nearer.into_iter().map(|share| wanted.lerp(support, share)).filter(is_in_sight);
    let Some(ball) = candidates.filter_map(floor_at).find(|floor| (floor.point.y - wanted.y).abs() <= step)
    else {
        return in_air;
    };
    // On stairs, a toe or a heel that would be inside the next tread takes the foot onto that one.
    let is_higher = |other: &Contact| (0.03..step).contains(&ball.normal.dot(other.point - ball.point));
    let higher = [-0.7, 1.3]
        .into_iter()
        .filter_map(|times| floor_at(ball.point + pace.forward * (heel * times)))
        .find(is_higher);
    Spot::at(around.world, &higher.unwrap_or(ball), pace.forward)
}
