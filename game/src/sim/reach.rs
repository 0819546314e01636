//! Picks the ledge that a character is going for.

use super::{Refusal, Situation, way_over::BERTHS};
use crate::{
    geometry::{degrees_between, horizontal},
    math::DVec3,
    probe::Ledge,
};
use arrayvec::ArrayVec;

// Lengths are in metres at standard size.
/// The search goes this much above a move's limit, from the ground and in the air, so that a
/// refusal can say how high the ledge was.
const SURVEY: [f64; 2] = [2.7, 0.2];
/// It goes this many times as far, too, which also covers a slanted approach.
const SURVEY_STRETCH: f64 = 1.6;
/// In the air, a lip no higher than this above the feet is simply landed on.
const UNDERFOOT: f64 = 0.05;
/// The search starts this share of the radius behind the body's middle, to see round a cornice.
const LEAN_BACK: f64 = 0.6;
/// In a run along a wall, the stick must be this many degrees or less from straight at the wall
/// to ask for its top.
const TURN_INTO_WALL: f64 = 30.0;

/// Where a move looks for a ledge, in metres as they are for this character.
#[derive(Clone, Copy, Debug)]
pub struct Reach {
    /// From the capsule to the face.
    pub distance: f64,
    /// Between the stick and straight at the face, in degrees.
    pub angle: f64,
    /// The lowest lip, above the feet.
    pub lowest: f64,
    /// The highest lip, above the feet.
    pub highest: f64,
}

/// What lies ahead. In the air several moves ask in every tick, and share one.
pub(super) struct Survey {
    has_face: bool,
    /// Metres to a face that leans back, whose lip is further off than the face itself.
    gap_to_slope: f64,
    ledges: ArrayVec<Ledge, 6>,
}

impl Situation<'_> {
    /// How far the hands get from the capsule in the air, counting this tick's travel.
    pub fn air_reach(&self) -> f64 {
        self.tuning.traversal.air_reach * self.size() + self.velocity().length() * self.dt
    }

    /// The reach from the ground for a lip above a step and up to `height`, within `distance`. Both
    /// are in metres at standard size.
    pub fn reach_from_ground(&self, distance: f64, angle: f64, height: f64) -> Reach {
        // The probe itself tells a step from a ledge; starting lower keeps the lowest lip off its rounded tip.
        let lowest = self.standing.step_height * 0.6;
        Reach { distance: distance * self.size(), angle, lowest, highest: height * self.size() }
    }

    /// The reach for a lip that is between the feet and the chest, in the air.
    pub fn reach_below_chest(&self, angle: f64) -> Reach {
        let (lowest, highest) = (UNDERFOOT * self.size(), self.tuning.traversal.chest_height * self.size());
        Reach { distance: self.air_reach(), angle, lowest, highest }
    }

    /// Gives `plan` each climbable ledge that the stick points at, lowest first, along with the
    /// stick's direction, until it takes one. In the air it sees no further than
    /// [`Self::air_reach`], and no higher than the hands.
    pub fn find_ledge<T>(
        &self,
        reach: Reach,
        mut plan: impl FnMut(Ledge, DVec3) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let (feet, push) = (self.position(), self.push().ok_or(Refusal::NotAsked)?);
        let from_ground;
        let (survey, nothing) = if self.is_grounded() {
            from_ground = self.survey(push, reach, SURVEY[0]);
            (&from_ground, Refusal::Because("nothing in reach"))
        } else {
            let highest = self.tuning.traversal.hand_height * self.size();
            let survey = || self.survey(push, Reach { highest, ..self.reach_below_chest(0.0) }, SURVEY[1]);
            (self.air_survey.get_or_init(survey), Refusal::NotAsked)
        };
        let mut refusal = if survey.has_face { Refusal::Because("no ledge in reach") } else { nothing };
        for ledge in survey.ledges.iter().filter(|ledge| ledge.lip.y - feet.y >= reach.lowest) {
            match self
                .require_in_reach(&reach, ledge, self.gap_to(ledge).min(survey.gap_to_slope), push)
                .and_then(|()| plan(*ledge, push))
            {
                Ok(planned) => return Ok(planned),
                Err(why) => refusal = why,
            }
            if ledge.lip.y - feet.y > reach.highest {
                break;
            }
        }
        Err(refusal)
    }

    fn survey(&self, push: DVec3, reach: Reach, extra_height: f64) -> Survey {
        let (radius, back) = (self.standing.radius, LEAN_BACK * self.standing.radius);
        let (feet, mut length) =
            (self.position() - push * back, (radius + reach.distance) * SURVEY_STRETCH + back);
        let mut survey = Survey { has_face: false, gap_to_slope: f64::INFINITY, ledges: ArrayVec::new() };
        if let Some(face) = self.probe.face_ahead(feet, push, length, reach.lowest..reach.highest) {
            survey.has_face = !self.standing.is_walkable(face.normal);
            if survey.has_face && face.normal.y > 0.02 {
                survey.gap_to_slope = horizontal(face.point - self.position()).length() - radius;
                length += (reach.highest * face.normal.y).min(BERTHS[1] * self.size());
            }
            for ledge in self.probe.ledges(
                feet,
                push,
                length,
                reach.lowest..reach.highest + extra_height * self.size(),
            ) {
                survey.ledges.push(ledge);
                if survey.ledges.is_full() || ledge.lip.y - feet.y > reach.highest {
                    break;
                }
            }
        }
        survey
    }

    fn require_in_reach(&self, reach: &Reach, ledge: &Ledge, gap: f64, push: DVec3) -> Result<(), Refusal> {
        Refusal::at_most(ledge.lip.y - self.position().y, reach.highest, "m", "too high")?;
        Refusal::at_most(gap, reach.distance, "m", "too far")?;
        let runs_along_it = self.velocity().reject_from_normalized(ledge.outward).length()
            > self.tuning.movement.walk_speed
            && self.recent_wall(0.0).is_some_and(|wall| wall.normal.dot(ledge.outward) > 0.9);
        let most = if runs_along_it { TURN_INTO_WALL } else { reach.angle };
        Refusal::at_most(degrees_between(push, -ledge.outward), most, "degrees", "too slanted")?;
        self.require_climbable(ledge.body)
    }

    /// Metres from the capsule's side to the face of `ledge`.
    pub(super) fn gap_to(&self, ledge: &Ledge) -> f64 {
        ledge.distance_to(self.position()) - self.standing.radius
    }

    /// Whether its present flight takes its feet over the lip without help.
    pub fn will_clear(&self, ledge: &Ledge) -> bool {
        let seconds = self.gap_to(ledge).max(0.0) / (-self.velocity().dot(ledge.outward)).max(1e-3);
        let rise = (self.vertical_speed() - 0.5 * self.tuning.gravity.acceleration * seconds) * seconds;
        self.position().y + rise >= ledge.lip.y - UNDERFOOT * self.size()
    }
}
