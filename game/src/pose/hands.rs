//! Puts the hands on a ledge, and moves them along it in turn.

use super::{
    Joint, Rig, Side, Skeleton,
    carriage::Surroundings,
    limb::frame,
    place::Spot,
    smoothstep,
    steps::{Pace, Stepper},
};
use crate::{
    geometry::horizontal,
    math::{DQuat, DVec3},
    probe::Ledge,
};
use std::f64::consts::PI;

/// The least seconds in which a hand takes hold, and in which it lets go.
const CLASP_TIME: [f64; 2] = [0.05, 0.09];
/// How far the body goes in one cycle of a shimmy, in arm lengths.
const SHIMMY_STRIDE: f64 = 1.25;
// These are in metres at standard size.
/// How far onto the top the palm goes.
const INSET: f64 = 0.035;
/// How far above or below the lip a hand's own place may be.
const UNEVEN: f64 = 0.2;
/// A hand this near to its place has arrived. Until then its hold is no firmer than this share.
const ARRIVED: f64 = 0.05;
const ALMOST: f64 = 0.99;

/// A hand's hold, in figure space.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hold {
    pub wrist: DVec3,
    /// The hand's frame.
    pub laid: DQuat,
    /// From 0, free, to 1, exactly there.
    pub share: f64,
    /// Whether the body must stay within reach of it.
    pub bears: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Hands {
    pub stepper: Stepper,
    clasps: [f64; 2],
    /// Whether each has only now taken a full hold.
    pub have_just_gripped: [bool; 2],
}

impl Hands {
    /// The spot that a hand is firmly on.
    pub fn gripping(&self, side: Side) -> Option<&Spot> {
        let step = &self.stepper.steps[side as usize];
        (self.clasps[side as usize] == 1.0 && step.progress().is_none() && step.spot.on.is_some())
            .then_some(&step.spot)
    }

    /// The holds for this tick. `last` is the last tick's pose, and `grips` is how firmly the posture
    /// wants each.
    pub fn tick(
        &mut self,
        around: &Surroundings,
        (rig, last): (&Rig, &Skeleton),
        grips: [f64; 2],
        shimmies: bool,
    ) -> [Option<Hold>; 2] {
        let before = Side::BOTH.map(|side| self.gripping(side).is_some());
        let (ledge, length) = (around.gesture.ledge, rig.arms[0].length() * around.size);
        self.stepper.steps.iter_mut().for_each(|step| step.spot.ride(around.world));
        let mut wanted = [0.0; 2];
        if let Some(ledge) = ledge {
            let pace = pace(around, rig, &ledge, length);
            let find = |_, point: DVec3| find_spot(around, &ledge, point);
            for (index, step) in self.stepper.steps.iter_mut().enumerate() {
                if self.clasps[index] == 0.0 && grips[index] > 0.0 {
                    step.place(find(Side::Left, pace.homes[index]), pace.homes[index]);
                }
                // A ledge that is still out of reach, or is left behind, is not held whatever the key says.
                let away = horizontal(step.spot.point - around.placement.origin).length() - around.radius;
                let is_old_hold = step.spot.point.distance(pace.homes[index]) > 1.2 * length;
                let near = if shimmies { 1.0 } else { smoothstep(1.35 * length, 0.55 * length, away) };
                wanted[index] = if is_old_hold { 0.0 } else { (grips[index] * near * 1.001).min(1.0) };
            }
            if shimmies && self.clasps == [1.0; 2] {
                self.stepper.tick(around.world, &pace, find, |_, _| false);
            }
        }
        Side::BOTH.map(|side| {
            let index = side as usize;
            let [closing, opening] = CLASP_TIME.map(|seconds| around.dt / seconds);
            // A hold is firm only once the hand has got there.
            let was = around.placement.world_point(last.palm(rig, side)) - around.velocity * around.dt;
            let way = was.distance(self.stepper.steps[index].spot.point);
            let most = if self.clasps[index] < 1.0 && way > ARRIVED * around.size { ALMOST } else { 1.0 };
            wanted[index] = wanted[index].min(most);
            self.clasps[index] =
                wanted[index].clamp(self.clasps[index] - opening, self.clasps[index] + closing);
            self.have_just_gripped[index] = !before[index] && self.gripping(side).is_some();
            let step = &self.stepper.steps[index];
            (self.clasps[index] > 0.0).then(|| {
                let mut spot = if step.progress().is_some() { step.now } else { step.spot };
                let arc = step.progress().map_or(0.0, |t| (PI * t).sin());
                spot.point += (spot.up * 0.1 - spot.forward * 0.12) * (length * arc);
                let [up, forward] =
                    [spot.up, spot.forward].map(|direction| around.placement.figure_direction(direction));
                let laid = frame(forward.reject_from_normalized(up).normalize_or(forward), up * side.sign());
                // A hand that has let go comes away with the body, not from a place that is being left behind.
                let wrist = match wanted[index] > 0.0 {
                    true => around.placement.figure_point(spot.point) - laid * rig.palms[index],
                    false => last[Joint::Hand(side)].position,
                };
                Hold {
                    wrist,
                    laid,
                    share: smoothstep(0.0, 1.0, self.clasps[index]),
                    bears: wanted[index] > 0.0,
                }
            })
        })
    }
}

fn pace(around: &Surroundings, rig: &Rig, ledge: &Ledge, length: f64) -> Pace {
    let velocity = horizontal(around.velocity);
    let homes = Side::BOTH.map(|side| {
        let width = rig.rest(Joint::UpperArm(side)).x * around.size * 1.15;
        ledge.lip + ledge.left() * width - ledge.outward * (INSET * around.size)
    });
    let cadence = (velocity.length() / (SHIMMY_STRIDE * length)).clamp(1.8, 3.5);
    Pace {
        root: ledge.lip,
        velocity,
        cadence,
        duty: 0.55,
        length,
        homes,
        forward: -ledge.outward,
        dt: around.dt,
    }
}

/// The top at `wanted`, or as near to it as there is one: at a corner or an end, the hands close up.
fn find_spot(around: &Surroundings, ledge: &Ledge, wanted: DVec3) -> Spot {
    let (uneven, inside) = (UNEVEN * around.size, ledge.lip - ledge.outward * (0.5 * INSET * around.size));
    let top_at = |point: DVec3| {
        let is_open = around.probe.ray(inside + DVec3::Y * uneven, point - inside).is_none();
        // On a thin rail the top is at the lip itself.
        let on_lip = point - ledge.outward * ledge.distance_to(point) * 0.9;
        [point, on_lip]
            .into_iter()
            .filter(|_| is_open)
            .find_map(|point| around.probe.floor_under(point + DVec3::Y * uneven, 2.0 * uneven))
    };
    match [0.0, 0.4, 0.75, 1.0].into_iter().find_map(|share| top_at(wanted.lerp(inside, share))) {
        Some(top) => Spot::at(around.world, &top, -ledge.outward),
        None => Spot {
            point: wanted - ledge.outward * ledge.distance_to(wanted),
            up: DVec3::Y,
            forward: -ledge.outward,
            on: around.world.body(ledge.body).map(|body| (ledge.body, body.pose())),
        },
    }
}
