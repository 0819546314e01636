//! Two limbs that take turns to hold still and to swing ahead: feet on a floor or a wall, or hands
//! on a ledge.
//!
//! A planted limb stays on its spot whatever the body does, and lifts early rather than slip. A
//! swing is a curve relative to the body, which ends on a spot that is aimed at again as plans change.

use super::{Side, place::Spot};
use crate::{geometry::hermite, math::DVec3, world::World};

/// The shortest swing, in seconds.
const QUICKEST_SWING: f64 = 0.1;
/// Slower than this many m/s, the limbs step only to get back under the body.
const AT_REST: f64 = 0.12;
/// A limb at rest steps if it points further off than this cosine.
const TWISTED: f64 = 0.85;
/// A limb lands this share of its time on the ground ahead of the body.
const LEAD: f64 = 0.38;

/// How the body is travelling in one tick. Lengths are in world metres.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pace {
    /// The point that swings are relative to.
    pub root: DVec3,
    /// Over the surface, in m/s.
    pub velocity: DVec3,
    /// Cycles a second.
    pub cadence: f64,
    /// The share of a cycle for which a limb is planted.
    pub duty: f64,
    /// The limb's length.
    pub length: f64,
    /// Where each limb would be if the body stood still.
    pub homes: [DVec3; 2],
    pub forward: DVec3,
    pub dt: f64,
}

#[derive(Clone, Copy, Debug)]
struct Swing {
    from: Spot,
    /// Its ends, relative to the root.
    ends: [DVec3; 2],
    cycles: f64,
    cycles_left: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Step {
    /// Where it is planted, or is bound.
    pub spot: Spot,
    /// Where that spot was sought, relative to what was found.
    sought: DVec3,
    swing: Option<Swing>,
    /// Where it is now, before any lift.
    pub now: Spot,
    pub has_just_landed: bool,
    /// Set when the limb could not reach its spot. It is then off it, and swings from the next tick.
    pub is_torn: bool,
}

impl Step {
    /// From 0 to 1 through a swing; none while it is planted.
    #[inline]
    pub fn progress(&self) -> Option<f64> {
        self.swing.map(|swing| 1.0 - swing.cycles_left / swing.cycles)
    }

    /// How long its swing takes in all, in seconds.
    pub fn seconds(&self, pace: &Pace) -> f64 {
        self.swing.map_or(0.0, |swing| swing.cycles / pace.cadence)
    }

    /// Puts it on a spot at once.
    pub fn place(&mut self, spot: Spot, sought: DVec3) {
        *self = Self {
            spot,
            sought: sought - spot.point,
            swing: None,
            now: spot,
            has_just_landed: false,
            is_torn: false,
        };
    }

    fn lift(&mut self, root: DVec3, cycles: f64) {
        let from = self.now.point - root;
        self.swing = Some(Swing { from: self.now, ends: [from; 2], cycles, cycles_left: cycles });
        self.sought = DVec3::INFINITY;
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stepper {
    /// From 0 to 1 through a cycle, which begins as the left limb lands.
    pub phase: f64,
    pub steps: [Step; 2],
    is_stepping: bool,
}

impl Stepper {
    /// From 0 to 1 through one limb's own cycle.
    #[inline]
    pub fn phase_of(&self, side: Side) -> f64 {
        (self.phase + 0.5 * side as usize as f64).fract()
    }

    /// Brings limbs that are in the air, at `now`, down in `seconds`: at a run, only the leading one.
    pub fn arrive(&mut self, pace: &Pace, now: [Spot; 2], seconds: f64) {
        let lead = usize::from(
            (now[1].point - now[0].point).dot(pace.velocity + DVec3::NEG_Y * pace.velocity.length()) > 0.0,
        );
        let cycles = seconds * pace.cadence;
        self.phase = (0.5 * lead as f64 - cycles).rem_euclid(1.0);
        self.is_stepping = true;
        for (index, step) in self.steps.iter_mut().enumerate() {
            step.place(now[index], now[index].point);
            step.lift(pace.root, cycles + if index != lead && pace.duty < 0.5 { 0.5 } else { 0.0 });
        }
    }

    /// Runs one tick. `find` gives the real spot for a limb that would like to be at a point, and
    /// `is_strained` says whether a limb can no longer keep to its spot.
    pub fn tick(
        &mut self,
        world: &World,
        pace: &Pace,
        find: impl Fn(Side, DVec3) -> Spot,
        is_strained: impl Fn(Side, &Spot) -> bool,
    ) {
        self.steps.iter_mut().for_each(|step| step.spot.ride(world));
        let is_moving = pace.velocity.length_squared() > AT_REST * AT_REST;
        let strays = Side::BOTH.map(|side| {
            let (step, home) = (&self.steps[side as usize], pace.homes[side as usize]);
            let off = (home + pace.velocity * 0.1 - step.spot.point - step.sought)
                .reject_from_normalized(step.spot.up);
            let is_twisted = step.spot.forward.dot(pace.forward) < TWISTED;
            off.length() / (0.13 * pace.length) + f64::from(is_twisted)
        });
        let was_stepping = self.is_stepping;
        self.is_stepping =
            is_moving || strays[0].max(strays[1]) > 1.0 || self.steps.iter().any(|step| step.swing.is_some());
        if self.is_stepping && !was_stepping {
            // Going sideways, the limb on that side must lead, or the two would cross.
            let leftwards = pace.velocity.normalize_or_zero().dot(DVec3::Y.cross(pace.forward));
            self.phase = (pace.duty + if strays[0] + leftwards >= strays[1] { 0.0 } else { 0.5 }).fract();
        }
        let cycles = if self.is_stepping { pace.cadence * pace.dt } else { 0.0 };
        self.phase = (self.phase + cycles).fract();

        for side in Side::BOTH {
            let (phase, step) = (self.phase_of(side), &mut self.steps[side as usize]);
            step.has_just_landed = false;
            if step.swing.is_none() {
                let quickest = QUICKEST_SWING * pace.cadence;
                let is_due = phase >= pace.duty
                    && 1.0 - phase >= quickest
                    && (is_moving || strays[side as usize] > 1.0);
                step.now = step.spot;
                if !std::mem::take(&mut step.is_torn) && !is_due && !is_strained(side, &step.spot) {
                    continue;
                }
                step.lift(pace.root - pace.velocity * pace.dt, (1.0 - phase).max(quickest) + cycles);
            }
            step.swing_on(pace, side, &find);
        }
    }
}

impl Step {
    fn swing_on(&mut self, pace: &Pace, side: Side, find: impl Fn(Side, DVec3) -> Spot) {
        let Some(swing) = &mut self.swing else { return };
        let is_first = swing.cycles_left == swing.cycles;
        swing.cycles_left = (swing.cycles_left - pace.cadence * pace.dt).max(0.0);
        let seconds_left = swing.cycles_left / pace.cadence;
        let wanted =
            pace.homes[side as usize] + pace.velocity * (seconds_left + LEAD * pace.duty / pace.cadence);
        // Keeping a spot that is near enough spares a probe, and stops a foot from dithering on a stair.
        let off = (wanted - self.spot.point - self.sought).reject_from_normalized(self.spot.up).length();
        if is_first || off > 0.07 * pace.length {
            self.spot = find(side, wanted);
            self.sought = wanted - self.spot.point;
        }
        self.spot.forward = pace.forward;
        if swing.cycles_left == 0.0 {
            (self.swing, self.now, self.has_just_landed) = (None, self.spot, true);
            return;
        }
        let end = self.spot.point - pace.root - pace.velocity * seconds_left;
        swing.ends[1] =
            if is_first { end } else { swing.ends[1].lerp(end, (2.0 * pace.dt / seconds_left).min(1.0)) };
        let t = 1.0 - swing.cycles_left / swing.cycles;
        // At each end the limb is all but still on the surface, so it moves backwards past the body.
        let backwards = (-pace.velocity * (swing.cycles / pace.cadence)).clamp_length_max(2.5 * pace.length);
        let turned = |pick: fn(&Spot) -> DVec3| {
            pick(&swing.from).lerp(pick(&self.spot), t).normalize_or(pick(&self.spot))
        };
        self.now = Spot {
            point: pace.root + hermite(swing.ends, [backwards, backwards * 0.75], t),
            up: turned(|spot| spot.up),
            forward: turned(|spot| spot.forward),
            on: None,
        };
    }
}
