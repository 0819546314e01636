//! Takes one character along a route, and finds another when that goes wrong.

use super::{Leg, Link, NavMap, NoRoute, arrival::stick_to_stop_at, crossing::Crossing};
use crate::{
    geometry::horizontal,
    math::DVec3,
    sim::{Character, Intent, Rules},
};

// Lengths are in metres, and times in seconds.
/// It lets go of the stick this near its goal, at a crawl.
const THERE: f64 = 0.02;
const CRAWL: f64 = 0.25;
/// It turns for the next leg this near a corner.
const CORNER: f64 = 0.15;
/// A link has worked if it ends this near where it should, across and up.
const ASTRAY: [f64; 2] = [2.5, 0.5];
/// It is held up if it gets no nearer by this much in this long. It then steps aside for as long.
const HEADWAY: (f64, f64) = (0.1, 0.35);
/// Held up this near a link's start, it crosses from where it is.
const QUEUE: f64 = 1.2;
/// It looks for another route after this many side steps, or this long in the air.
const MOST_SIDE_STEPS: u32 = 4;
const LONG_FALL: f64 = 0.35;
/// It gives up after planning this many routes in a row that are no shorter than its shortest.
const MOST_SETBACKS: u32 = 6;

/// How a [`Navigator`] is getting on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Progress {
    /// It has arrived, or has nowhere to go.
    #[default]
    Idle,
    /// It is on its way.
    Going,
    /// It has given up.
    Failed(NoRoute),
}

/// Steers one character to a goal.
#[derive(Clone, Debug, Default)]
pub struct Navigator {
    /// Whether it sprints between links.
    pub sprint: bool,
    goal: DVec3,
    progress: Progress,
    /// The next is last. Empty while it waits to be on the ground to plan.
    legs: Vec<Leg>,
    crossing: Option<Crossing>,
    avoided: Vec<Link>,
    /// The length of the shortest route so far, and how many have been planned since.
    shortest: Option<f64>,
    setbacks: u32,
    leg: LegState,
}

#[derive(Clone, Copy, Debug, Default)]
struct LegState {
    /// The least distance so far to the leg's end, if it has begun, and the seconds since.
    best: Option<f64>,
    stalled: f64,
    side_steps: u32,
    side_step_left: f64,
    airborne: f64,
}

impl Navigator {
    /// Sets out for the feet to be at `goal`, in metres. A link that it is on is finished first.
    pub fn go_to(&mut self, goal: DVec3) {
        let progress =
            if goal.is_finite() { Progress::Going } else { Progress::Failed(NoRoute::NoFloorThere) };
        *self = Self { sprint: self.sprint, crossing: self.crossing, goal, progress, ..Self::default() };
    }

    /// Goes idle, once off any link that it is on.
    pub fn stop(&mut self) {
        *self = Self { sprint: self.sprint, crossing: self.crossing, ..Self::default() };
    }

    /// How it is getting on.
    pub fn progress(&self) -> Progress {
        self.progress
    }

    /// The last goal that it was given, in metres.
    pub fn goal(&self) -> DVec3 {
        self.goal
    }

    /// The intent for the next `dt` seconds.
    pub fn next_intent(&mut self, map: &NavMap, character: &Character, rules: &Rules, dt: f64) -> Intent {
        let feet = character.position();
        if let Some(crossing) = &mut self.crossing {
            if let Some(intent) = crossing.next_intent(character, dt) {
                return intent;
            }
            let (link, size) = (crossing.link, rules.profile().size());
            // It never lands just where the trial did, so it plans again in any case.
            (self.crossing, self.legs) = (None, Vec::new());
            if horizontal(feet - link.end).length() > ASTRAY[0] * size
                || (feet.y - link.end.y).abs() > ASTRAY[1] * size
            {
                self.avoided.push(link);
            }
        }
        if self.progress == Progress::Going && self.legs.is_empty() && character.is_grounded() {
            self.plan(map, feet);
        }
        match self.legs.last().copied() {
            Some(Leg::Walk(to)) => self
                .walk(to, character, rules, dt)
                .unwrap_or_else(|| self.next_intent(map, character, rules, dt)),
            Some(Leg::Cross(link)) => {
                self.crossing.insert(Crossing::new(link)).next_intent(character, dt).unwrap_or_default()
            }
            // Whatever has it off the ground, such as a hang, it lets go of.
            None => Intent {
                crouch: self.progress == Progress::Going && character.move_name() == "hang",
                ..Intent::default()
            },
        }
    }

    /// None once this leg is over.
    fn walk(&mut self, to: DVec3, character: &Character, rules: &Rules, dt: f64) -> Option<Intent> {
        let (way, speed) = (horizontal(to - character.position()), character.travelled_velocity().length());
        let (distance, is_last, leg) = (way.length(), self.legs.len() == 1, &mut self.leg);
        let is_level = (to.y - character.position().y).abs() < 0.6 * rules.profile().height;
        if is_level
            && if is_last { distance < THERE && speed < CRAWL } else { distance < CORNER + speed * dt }
        {
            self.legs.pop();
            self.leg = LegState::default();
            if is_last {
                self.progress = Progress::Idle;
            }
            return None;
        }
        leg.airborne = if character.is_grounded() { 0.0 } else { leg.airborne + dt };
        leg.side_step_left -= dt;
        leg.stalled += dt;
        if leg.best.is_none_or(|best| distance < best - HEADWAY.0.min(0.2 * best)) {
            (leg.best, leg.stalled) = (Some(distance), 0.0);
        } else if leg.stalled > HEADWAY.1 {
            if let [.., Leg::Cross(link), _] = self.legs[..]
                && is_level
                && distance < QUEUE * rules.profile().size()
            {
                // Others are at the link's start. What it crosses usually goes on to either side.
                let line = horizontal(link.take_off - link.start).normalize_or_zero();
                let aside = (-way).reject_from_normalized(line);
                let [start, take_off, end] = [link.start, link.take_off, link.end].map(|point| point + aside);
                self.crossing = Some(Crossing::new(Link { start, take_off, end, ..link }));
                self.avoided.push(link);
                return None;
            }
            leg.side_steps += 1;
            (leg.side_step_left, leg.stalled) = (HEADWAY.1, -2.0 * HEADWAY.1);
        }
        if leg.side_steps > MOST_SIDE_STEPS || leg.airborne > LONG_FALL {
            self.legs.clear();
            return Some(Intent::default());
        }
        let mut direction = way.normalize_or_zero();
        if leg.side_step_left > 0.0 {
            // All step to their right first, so that two who meet head on pass each other.
            let side = if (leg.side_steps + self.setbacks) % 4 < 3 { 1.0 } else { -1.0 };
            direction = (direction.cross(DVec3::Y) * side + direction * 0.2).normalize_or_zero();
        } else if is_last {
            direction *= stick_to_stop_at(distance, speed, &rules.tuning().movement, self.sprint, dt);
        }
        let is_near_link = distance < speed * 0.4 && matches!(self.legs[..], [.., Leg::Cross(_), _]);
        Some(Intent { direction, sprint: self.sprint && !is_near_link, ..Intent::default() })
    }

    fn plan(&mut self, map: &NavMap, feet: DVec3) {
        let mut route = map.route_avoiding(feet, self.goal, &self.avoided);
        if route.is_err() && !self.avoided.is_empty() {
            route = map.route(feet, self.goal);
        }
        let route = route.and_then(|legs| {
            let ends = || legs.iter().map(Leg::end);
            let length: f64 =
                [feet].into_iter().chain(ends()).zip(ends()).map(|(from, to)| from.distance(to)).sum();
            self.setbacks += 1;
            if self.shortest.is_none_or(|shortest| length < shortest - 5.0 * HEADWAY.0) {
                (self.shortest, self.setbacks) = (Some(length), 0);
            }
            if self.setbacks > MOST_SETBACKS { Err(NoRoute::Blocked) } else { Ok(legs) }
        });
        match route {
            Ok(legs) => (self.legs, self.leg) = (legs.into_iter().rev().collect(), LegState::default()),
            Err(why) => self.progress = Progress::Failed(why),
        }
    }
}
