//! A short path that is planned in a ledge's frame, checked, and then followed through the mover.

use super::{Actor, Refusal, Situation};
use crate::{
    geometry::horizontal,
    math::{DPose3, DVec3},
    plain,
    probe::Ledge,
    world::World,
};
use serde::{Deserialize, Serialize};

use std::f64::consts::FRAC_PI_2;

// Lengths are in metres at standard size.
/// A character held this far off its path is blocked.
const BLOCKED: f64 = 0.12;
/// A hold that has gone this much further than its body's travel explains was teleported away.
const TORN_AWAY: f64 = 0.6;
/// A curved leg is checked as this many straight ones.
const CHECKED_PIECES: u8 = 6;

/// A ledge, and the pose that its body had when it was measured, so that it can be found again
/// after the body has moved.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Grip {
    ledge: Ledge,
    #[serde(with = "plain::pose")]
    pose: DPose3,
}

impl Grip {
    /// A grip on a ledge that was measured in this tick.
    pub fn new(world: &World, ledge: Ledge) -> Self {
        Self { ledge, pose: world.body(ledge.body).map_or(DPose3::IDENTITY, |body| body.pose()) }
    }

    /// Where a `point` of that time is now; none if the body is gone.
    pub fn carry(&self, world: &World, point: DVec3) -> Option<DVec3> {
        let body = world.body(self.ledge.body)?;
        Some(body.carry(point, self.pose, body.pose()))
    }

    /// The ledge as it is now.
    pub fn ledge(&self, world: &World) -> Option<Ledge> {
        let lip = self.carry(world, self.ledge.lip)?;
        let outward =
            horizontal(self.carry(world, self.ledge.lip + self.ledge.outward)? - lip).try_normalize()?;
        Some(Ledge { lip, outward, ..self.ledge })
    }
}

/// How a leg of a [`Passage`] gets to its end.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Curve {
    /// In a straight line at one speed.
    Even,
    /// In a straight line that starts and ends at rest.
    Eased,
    /// Upwards quickly at first. The level part starts at this many times its mean speed, 1 or more.
    Rise(f64),
    /// Like something thrown, passing this far from the straight line's middle, in metres.
    Arc(#[serde(with = "plain::vector")] DVec3),
}

impl Curve {
    fn at(self, span: DVec3, share: f64) -> DVec3 {
        match self {
            Self::Even => span * share,
            Self::Eased => span * crate::geometry::ease(share),
            Self::Arc(bulge) => span * share + bulge * (4.0 * share * (1.0 - share)),
            Self::Rise(haste) => {
                let hurried = (share * (haste * 0.5).max(1.0)).min(1.0);
                let level = hurried + (haste - 1.0).min(1.0) * hurried * (1.0 - hurried);
                (span * level).with_y(span.y * libm::sin(share * FRAC_PI_2))
            }
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Leg {
    #[serde(with = "plain::vector")]
    to: DVec3,
    seconds: f64,
    curve: Curve,
}

/// How a tick along a [`Passage`] went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// There is further to go.
    Going,
    /// It has reached the end.
    Arrived,
    /// Something is in the way or the ledge is gone, so the move should end in a fall.
    Lost,
}

/// A path for the feet of one or two legs, which moves with the ledge that it leads to or over.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Passage {
    grip: Grip,
    #[serde(with = "plain::vector")]
    from: DVec3,
    first: Leg,
    second: Option<Leg>,
    seconds: f64,
}

impl Passage {
    /// A way over a top passes this far above it, in metres at standard size.
    pub const CLEARANCE: f64 = 0.02;

    /// A path from where the character is now, `to` a place, in `seconds`.
    pub fn new(now: &Situation, ledge: Ledge, to: DVec3, seconds: f64, curve: Curve) -> Self {
        let first = Leg { to, seconds: seconds.max(1e-6), curve };
        Self { grip: Grip::new(now.world, ledge), from: now.position(), first, second: None, seconds: 0.0 }
    }

    /// Sets the second leg.
    pub fn then(self, to: DVec3, seconds: f64, curve: Curve) -> Self {
        Self { second: Some(Leg { to, seconds: seconds.max(1e-6), curve }), ..self }
    }

    /// Gives the hands another place on the same body.
    pub fn holding(self, now: &Situation, ledge: Ledge) -> Self {
        Self { grip: Grip::new(now.world, ledge), ..self }
    }

    /// Refuses unless a capsule `height` metres tall can go all the way.
    pub fn checked(self, now: &Situation, height: f64) -> Result<Self, Refusal> {
        let mut start = self.from;
        for leg in self.legs() {
            let pieces = if matches!(leg.curve, Curve::Even | Curve::Eased) { 1 } else { CHECKED_PIECES };
            let at = |piece: u8| start + leg.curve.at(leg.to - start, f64::from(piece) / f64::from(pieces));
            let is_clear = (0..pieces).all(|piece| now.probe.is_clear(at(piece), at(piece + 1), height));
            Refusal::unless(is_clear, "something is in the way")?;
            start = leg.to;
        }
        Ok(self)
    }

    /// The ledge that it belongs to.
    pub fn grip(&self) -> Grip {
        self.grip
    }

    /// How far along it is, from 0 to 1, with an equal share for each leg.
    pub fn phase(&self) -> f64 {
        let (before, _, share) = self.place();
        (f64::from(before.is_some()) + share) / self.legs().count() as f64
    }

    /// Seconds until the end.
    pub fn seconds_left(&self) -> f64 {
        self.legs().map(|leg| leg.seconds).sum::<f64>() - self.seconds
    }

    fn legs(&self) -> impl Iterator<Item = Leg> + use<> {
        [self.first].into_iter().chain(self.second)
    }

    /// The leg before the present one, the present one, and the share of it that is done.
    fn place(&self) -> (Option<Leg>, Leg, f64) {
        match self.second.filter(|_| self.seconds > self.first.seconds) {
            Some(second) => {
                (Some(self.first), second, ((self.seconds - self.first.seconds) / second.seconds).min(1.0))
            }
            None => (None, self.first, (self.seconds / self.first.seconds).min(1.0)),
        }
    }

    fn point(&self, world: &World) -> Option<DVec3> {
        let (before, leg, share) = self.place();
        let start = before.map_or(self.from, |before| before.to);
        self.grip.carry(world, start + leg.curve.at(leg.to - start, share))
    }
}

impl Actor<'_> {
    /// Goes one tick further along `passage`.
    pub fn follow(&mut self, passage: &mut Passage) -> Progress {
        let here = passage.point(self.world);
        passage.seconds += self.dt;
        if !self.hold_on(&passage.grip, here.zip(passage.point(self.world))) {
            Progress::Lost
        } else if passage.seconds_left() < 1e-9 {
            Progress::Arrived
        } else {
            Progress::Going
        }
    }

    /// [`Self::cling`] from where `grip` should have kept its feet to where they should go next.
    /// Returns false, and lets it fall, if there is no such pair or it cannot keep to them.
    pub fn hold_on(&mut self, grip: &Grip, from_and_to: Option<(DVec3, DVec3)>) -> bool {
        let body = grip.ledge.body;
        let is_near = |(from, _): &(DVec3, DVec3)| {
            let travel = self.world.velocity_at(body, *from).length() * self.dt;
            from.distance(self.position()) <= TORN_AWAY * self.size() + travel
        };
        let Some((_, to)) = from_and_to.filter(is_near) else {
            self.set_vertical_speed(self.vertical_speed().min(0.0));
            self.fall(1.0);
            return false;
        };
        let is_held = self.cling(to, body) <= BLOCKED * self.size();
        if !is_held {
            self.set_vertical_speed(self.vertical_speed().min(0.0));
        }
        is_held
    }
}
