//! Getting onto the top behind a ledge, which a mantle and a hang both end in.

use super::{Actor, Button, Flow, Gesture, Passage, Progress, Refusal, Situation, Traversal};
use crate::{
    math::DVec3,
    plain,
    probe::{Ledge, Top},
};
use serde::{Deserialize, Serialize};

// Lengths are in metres at standard size.
const KNEE_HIGH: f64 = 0.56;
/// A top that a run would cross in fewer seconds than this leaves no time to stop on it.
const RUNWAY_TIME: f64 = 0.25;
/// The least level speed of a climb, in m/s at standard size.
const LEAST_SPEED: f64 = 2.2;

/// A climb onto a top, planned and under way.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Climb {
    passage: Passage,
    #[serde(with = "plain::vector")]
    direction: DVec3,
    speed: f64,
    is_top_small: bool,
    /// Seconds for which it has stood on a small top.
    balanced: Option<f64>,
}

impl Situation<'_> {
    /// Plans a climb onto `ledge`, along `direction` if there is footing that way and straight in
    /// if not. It keeps a level `speed` and rises at a mean of `rise_speed`, both in m/s.
    pub fn plan_climb(
        &self,
        ledge: Ledge,
        direction: DVec3,
        speed: f64,
        rise_speed: f64,
    ) -> Result<Climb, Refusal> {
        let (size, stand_off) = (self.size(), self.standing.stand_off());
        let top = self.probe.top(&ledge, 2.0 * stand_off);
        let inset = match top {
            Top { ends_in_drop: true, .. } => top.depth * 0.5,
            Top { ends_in_wall: true, .. } => top.depth - stand_off,
            _ => stand_off,
        };
        if inset < 0.0 {
            Refusal::at_least(top.depth, stand_off, "m", "too shallow to stand on")?;
        }
        let speed = speed.max(LEAST_SPEED * size);
        let along = |through: DVec3, direction: DVec3| {
            let over = Self::crossing(&ledge, through, direction, -inset.min(stand_off), ledge.lip.y);
            let end = self.footing_on(over, top.highest)?;
            let height = end.y.max(ledge.lip.y) + Passage::CLEARANCE * size;
            Ok::<_, Refusal>((
                self.way_over(ledge, (end.with_y(height), direction), speed, rise_speed)?,
                end,
                direction,
            ))
        };
        let (passage, end, direction) =
            along(self.position(), direction).or_else(|_| along(ledge.lip, -ledge.outward))?;
        let (movement, is_sprint) = (&self.tuning.movement, self.intent().sprint);
        let runway = RUNWAY_TIME * movement.full_speed(is_sprint);
        // A knee-high crate in the way of a sprint is a stepping stone, not a place to stop.
        let is_in_stride = is_sprint
            && self.is_grounded()
            && speed > movement.walk_speed
            && end.y - self.position().y < KNEE_HIGH * size;
        let is_top_small = !is_in_stride
            && self.probe.top(&Ledge { lip: end, outward: -direction, ..ledge }, runway).ends_in_drop;
        Ok(Climb { passage, direction, speed, is_top_small, balanced: None })
    }

    /// Where a low capsule comes to stand near `place`, on a top that rises to `highest`.
    fn footing_on(&self, place: DVec3, highest: f64) -> Result<DVec3, Refusal> {
        let (low, clearance) = (self.low_height(), Passage::CLEARANCE * self.size());
        // On a slope the rounded foot rests above the point under it.
        let perch = self.standing.radius * (self.standing.least_ground_y.recip() - 1.0).min(1.0);
        let start = ([place.y, place.y + perch, highest + perch]
            .into_iter()
            .map(|height| place.with_y(height + clearance)))
        .find(|start| self.probe.fits(*start, low))
        .ok_or(Refusal::Because("no room on top"))?;
        let drop = DVec3::NEG_Y * (start.y - place.y + self.standing.radius);
        let hit = self
            .probe
            .cast_capsule(start, low, drop)
            .filter(|hit| self.standing.is_walkable(hit.contact.normal));
        Ok(start + drop * hit.ok_or(Refusal::Because("no footing on top"))?.share)
    }
}

impl Actor<'_> {
    /// Goes one tick further with `climb`, showing the motion `name`.
    pub fn climb(&mut self, climb: &mut Climb, name: &'static str) -> Flow {
        if let Some(seconds) = &mut climb.balanced {
            *seconds += self.dt;
            self.skid(DVec3::ZERO);
            let Traversal { balance_time, chain_time, .. } = self.tuning.traversal;
            self.show(Gesture::new("balance", (*seconds / balance_time).min(1.0)));
            let moves_on = self.was_pressed(Button::Jump, chain_time)
                || self.push().is_none_or(|push| push.dot(climb.direction) < 0.5);
            return Flow::done_if(*seconds >= balance_time || moves_on || !self.is_grounded());
        }
        self.duck();
        let progress = self.follow(&mut climb.passage);
        let ledge = climb.passage.grip().ledge(self.world);
        self.face(ledge.map_or(climb.direction, |ledge| {
            (climb.direction - ledge.outward).normalize_or(climb.direction)
        }));
        self.show(Gesture { ledge, ..Gesture::new(name, climb.passage.phase()) });
        if progress != Progress::Arrived {
            return Flow::done_if(progress == Progress::Lost);
        }
        self.step_down(self.standing.radius + Passage::CLEARANCE * self.size());
        // Speed is handed on only to someone who still asks for it and has room to use it.
        let asked = self.push().map_or(0.0, |push| push.dot(climb.direction).max(0.0));
        if !climb.is_top_small {
            self.set_velocity(climb.direction * (climb.speed * asked));
        } else if asked > 0.0 && self.is_grounded() && self.tuning.traversal.balance_time > 0.0 {
            climb.balanced = Some(0.0);

            return Flow::Continue;
        }
        Flow::Done
    }
}
