//! Hanging by the hands: the catch, the shimmy, and the ways off again.

mod leap;

use crate::{
    math::{DVec3, horizontal},
    plain,
    sim::{
        Actor, Button, Climb, Curve, Event, Flow, Gesture, Grip, Ledge, Move, Passage, Progress, Reach,
        Refusal, Situation, Wall,
    },
};
use fyrox_core::{reflect::prelude::*, visitor::prelude::*};
use serde::{Deserialize, Serialize};

/// How long the body takes to settle under a caught ledge, in seconds.
const CATCH_TIME: f64 = 0.14;
/// After a hang, it catches nothing for this many seconds, or a drop would catch the same ledge.
const REGRAB_TIME: f64 = 0.3;
/// A crouch that has gone on for this many seconds is meant, whatever it came out of.
const DELIBERATE_CROUCH: f64 = 1.0;
/// A sprinter who rises faster than this many m/s waits for a mantle, which keeps more speed.
const STILL_RISING: f64 = 0.9;
/// A stick that points at the wall or away from it by more than this cosine does not shimmy.
const STRAIGHT: f64 = 0.64;
/// While the stick stays within this cosine of where a shimmy began, it goes on round corners.
const SAME_PUSH: f64 = 0.8;
// Lengths are in metres at standard size.
/// The leading hand needs ledge this far ahead of the body.
const LEADING_HAND: f64 = 0.24;
/// Where a wall leans back from its foot, the body may hang this much further out.
const PUSH_OUT: f64 = 0.48;

/// Hanging from a ledge.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Visit)]
#[visit(optional)]
pub struct Hang {
    /// Whether this move is on.
    pub enabled: bool,
    /// How far below the ledge the feet hang (m).
    #[reflect(min_value = 0.5, max_value = 4.0, step = 0.05, precision = 3)]
    pub depth: f64,
    /// The most that the stick may slant from straight at the ledge in a catch (degrees).
    #[reflect(min_value = 0.0, max_value = 75.0, step = 5.0, precision = 1)]
    pub angle: f64,
    /// Speed along the ledge (m/s).
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1, precision = 3)]
    pub shimmy_speed: f64,
    /// How long forward is held before it climbs up (s).
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.05, precision = 3)]
    pub climb_delay: f64,
    /// The mean speed of the climb up or down (m/s).
    #[reflect(min_value = 0.5, max_value = 20.0, step = 0.1, precision = 3)]
    pub rise_speed: f64,
    /// The furthest leap to a ledge beside or behind; 0 turns those off (m).
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1, precision = 3)]
    pub leap_distance: f64,
    /// The highest leap to a ledge above; 0 turns it off (m).
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1, precision = 3)]
    pub leap_height: f64,
}

impl Default for Hang {
    fn default() -> Self {
        Self {
            enabled: true,
            depth: 1.9,
            angle: 55.0,
            shimmy_speed: 1.5,
            climb_delay: 0.25,
            rise_speed: 3.4,
            leap_distance: 3.0,
            leap_height: 1.6,
        }
    }
}

/// A hang under way.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hanging {
    stage: Stage,
    /// Seconds for which forward has been held.
    forward: f64,
    shimmy: Option<Shimmy>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Shimmy {
    /// The stick and the face's normal as it began.
    #[serde(with = "plain::vector")]
    push: DVec3,
    #[serde(with = "plain::vector")]
    outward: DVec3,
    /// 1 to the left, -1 to the right.
    way: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Stage {
    /// On the way to a hold, in the motion with this name.
    Arriving(Passage, #[serde(with = "plain::name")] plain::Name),
    /// With its feet at this place, as of the grip's time.
    Holding(Grip, #[serde(with = "plain::vector")] DVec3),
    Climbing(Climb),
}

const LOWER: &str = "lower";

impl Hang {
    /// Where the feet are in a hang from `ledge`.
    fn place_under(&self, now: &Situation, ledge: &Ledge) -> Result<DVec3, Refusal> {
        now.require_climbable(ledge.body)?;
        let (probe, profile) = (now.probe(), now.stage().profile);
        let place = ledge.lip + ledge.outward * profile.stand_off() - DVec3::Y * (self.depth * now.size());
        if probe.fits(place, profile.height) {
            return Ok(place);
        }
        let out = ledge.outward * (PUSH_OUT * now.size());
        Refusal::unless(probe.fits(place + out, profile.height), "no room to hang")?;
        Ok(place
            + out
                * (1.0 - probe.cast_capsule(place + out, profile.height, -out).map_or(1.0, |hit| hit.share)))
    }

    fn catch(&self, now: &Situation) -> Result<Stage, Refusal> {
        Refusal::unless_asked(now.seconds_since_ended() > REGRAB_TIME)?;
        Refusal::unless_asked(!now.intent().sprint || now.vertical_speed() <= STILL_RISING)?;
        let chest = now.reach_below_chest(self.angle);
        let hands = now.tuning().traversal.hand_height * now.size();
        // The band reaches down a little, so that no lip slips between it and a mantle's.
        now.find_ledge(Reach { lowest: chest.highest * 0.9, highest: hands, ..chest }, |ledge, _| {
            let passage = Passage::new(now, ledge, self.place_under(now, &ledge)?, CATCH_TIME, Curve::Eased);
            Ok(Stage::Arriving(passage.checked(now, now.low_height())?, "catch"))
        })
    }

    /// Back and down onto the edge that a crouching walk has just left.
    fn lower(&self, now: &Situation) -> Result<Stage, Refusal> {
        let (feet, stand_off) = (now.position(), now.stage().profile.stand_off());
        let ledge = now.probe().ledge_near(feet.with_y(now.footing().y), 2.0 * stand_off);
        let ledge = ledge.ok_or(Refusal::Because("no edge to lower onto"))?;
        let place = self.place_under(now, &ledge)?;
        let seconds = (feet.y - place.y) / (self.rise_speed * now.size());
        let passage = Passage::new(now, ledge, place.with_y(feet.y), CATCH_TIME, Curve::Even);
        Ok(Stage::Arriving(passage.then(place, seconds, Curve::Eased).checked(now, now.low_height())?, LOWER))
    }

    fn climb(&self, actor: &mut Actor, ledge: Ledge) -> Option<Stage> {
        let climb = actor.plan_climb(ledge, -ledge.outward, 0.0, self.rise_speed * actor.size());
        climb.map(Stage::Climbing).map_err(|refusal| actor.explain(refusal)).ok()
    }

    /// The hold after this tick's shimmy of `distance` to the left, if there is a way.
    fn shimmied(&self, now: &Situation, ledge: Ledge, distance: f64) -> Option<(Ledge, DVec3)> {
        let along = |from: Ledge, distance: f64| {
            let pieces = (distance.abs() / (now.stage().profile.radius * 0.45)).ceil();
            (0..pieces as u32).try_fold(from, |ledge, _| now.probe().ledge_along(&ledge, distance / pieces))
        };
        let next = along(ledge, distance)?;
        along(next, LEADING_HAND * now.size() * distance.signum())?;
        let place = self.place_under(now, &next).ok()?;
        Some((next, place))
    }

    /// What a press of jump, or forward held for long enough, leads to.
    fn way_off(&self, hang: &Hanging, actor: &mut Actor, ledge: Ledge) -> Option<Stage> {
        if !actor.was_pressed(Button::Jump, actor.tuning().traversal.chain_time) {
            return (hang.forward >= self.climb_delay - 1e-9 && hang.forward > 0.0)
                .then(|| self.climb(actor, ledge))?;
        }
        let next = match (actor.push(), hang.shimmy) {
            (Some(push), None) if push.dot(ledge.outward) > 0.0 => self.leap_back(actor, &ledge, push),
            (_, shimmy) => (shimmy.and_then(|Shimmy { outward, way, .. }| {
                // At the very end of a ledge, the hold has already begun to go round the corner.
                let unturned =
                    (0.2..0.999).contains(&outward.dot(ledge.outward)).then_some(Ledge { outward, ..ledge });
                unturned.into_iter().chain([ledge]).find_map(|from| self.leap_aside(actor, &from, way))
            }))
            .or_else(|| self.climb(actor, ledge))
            .or_else(|| self.leap_up(actor, &ledge)),
        }?;
        actor.consume_press(Button::Jump);
        if matches!(next, Stage::Arriving(..)) {
            actor.emit(Event::Jumped);
        }
        Some(next)
    }

    fn hold(&self, hang: &mut Hanging, actor: &mut Actor, grip: Grip, place: DVec3) -> Flow {
        let world = actor.stage().world;
        let held = grip.ledge(world).zip(grip.carry(world, place));
        let is_dropped = actor.was_pressed(Button::Crouch, actor.tuning().traversal.chain_time);
        let Some((ledge, place)) = held.filter(|_| !is_dropped) else {
            actor.consume_press(Button::Crouch);
            actor.hold_on(&grip, None);
            return Flow::Done;
        };
        hang.read_stick(actor, &ledge);
        // A ledge that moves may tilt until it is no longer one.
        let has_tilted = world.is_moving(ledge.body)
            && actor
                .probe()
                .ledge_near(ledge.lip + ledge.outward * actor.stage().profile.stand_off(), actor.size())
                .is_none();
        let distance = hang.shimmy.map(|Shimmy { way, .. }| {
            way * self.shimmy_speed * actor.dt() * horizontal(actor.intent().direction).length().min(1.0)
        });
        let shimmied = distance
            .filter(|distance| *distance != 0.0)
            .and_then(|distance| self.shimmied(actor, ledge, distance));
        let (next, next_place) = shimmied.unwrap_or((ledge, place));
        // At a joint the hold may jump a little up or out, and the body follows it without a jerk.
        let eased =
            actor.position().move_towards(next_place, (2.0 * self.shimmy_speed).max(1.0) * actor.dt());
        let to = if world.is_moving(ledge.body) { next_place } else { eased };
        if !actor.hold_on(&grip, (!has_tilted).then_some((place, to))) {
            return Flow::Done;
        }
        actor.face(-next.outward);
        let name = if shimmied.is_some() { "shimmy" } else { Self::NAME };
        actor.show(Gesture { ledge: Some(next), ..Gesture::new(name, 0.0) });
        hang.stage = Stage::Holding(Grip::new(world, next), next_place);

        if let Some(stage) = self.way_off(hang, actor, next) {
            (hang.stage, hang.forward, hang.shimmy) = (stage, 0.0, None);
            return Flow::Continue;
        }
        // With no ledge behind, a jump backwards is left for a wall jump to take.
        let backs_off =
            hang.shimmy.is_none() && actor.push().is_some_and(|push| push.dot(next.outward) > 0.0);
        let kicks_off = backs_off && actor.was_pressed(Button::Jump, actor.tuning().traversal.chain_time);
        if kicks_off {
            actor.tread_on(Wall { point: next.lip, normal: next.outward, body: next.body });
        }
        Flow::done_if(kicks_off)
    }
}

impl Hanging {
    fn read_stick(&mut self, now: &Situation, ledge: &Ledge) {
        let push = now.push();
        self.shimmy = push.and_then(|push| {
            let goes_on = self.shimmy.filter(|shimmy| shimmy.push.dot(push) > SAME_PUSH);
            goes_on.or((push.dot(ledge.outward).abs() <= STRAIGHT).then(|| Shimmy {
                push,
                outward: ledge.outward,
                way: push.dot(ledge.left()).signum(),
            }))
        });
        let is_forward = self.shimmy.is_none() && push.is_some_and(|push| push.dot(ledge.outward) < 0.0);
        self.forward = if is_forward { self.forward + now.dt() } else { 0.0 };
    }
}

impl Move for Hang {
    const NAME: &'static str = "hang";
    type State = Hanging;

    fn try_start(&self, now: &Situation) -> Result<Hanging, Refusal> {
        Refusal::unless_asked(!now.is_grounded())?;
        let (last_move, seconds) = now.last_move();
        // A slide or a roll uses up its press, and the crouch that it runs out into is not yet a choice.
        let is_meant =
            now.was_pressed(Button::Crouch, seconds + DELIBERATE_CROUCH) || seconds > DELIBERATE_CROUCH;
        let crept_off =
            last_move == "crouch" && now.intent().crouch && now.was_grounded(now.dt()) && is_meant;
        let stage = if crept_off { self.lower(now) } else { self.catch(now) }?;
        Ok(Hanging { stage, forward: 0.0, shimmy: None })
    }

    fn tick(&self, hang: &mut Hanging, actor: &mut Actor) -> Flow {
        if actor.just_started() {
            actor.consume_press(Button::Jump);
            actor.consume_press(Button::Crouch);
        }
        let (passage, name) = match &mut hang.stage {
            Stage::Climbing(climb) => return actor.climb(climb, "climb_up"),
            &mut Stage::Holding(grip, place) => return self.hold(hang, actor, grip, place),
            Stage::Arriving(passage, name) => (passage, *name),
        };
        if name == LOWER {
            actor.duck();
        }
        let (progress, world) = (actor.follow(passage), actor.stage().world);
        let Some(ledge) = passage.grip().ledge(world).filter(|_| progress != Progress::Lost) else {
            return Flow::Done;
        };
        actor.face(-ledge.outward);
        actor.show(Gesture { ledge: Some(ledge), ..Gesture::new(name, passage.phase()) });
        if progress == Progress::Arrived {
            hang.stage = Stage::Holding(Grip::new(world, ledge), actor.position());
        } else {
            hang.read_stick(actor, &ledge);
        }
        Flow::Continue
    }

    fn interruptible(&self, _hang: &Hanging) -> bool {
        false
    }

    fn is_enabled(&self) -> bool {
        self.enabled
    }
}
