//! Finds the vaults, climbs, drops and jumps that join a level's floors.

use super::{
    crossing::{Crossing, Link},
    floors::{Floors, Place, Side},
};
use crate::{
    geometry::yaw_of,
    math::DVec3,
    mover::Stage,
    probe::{Probe, ProbeCache},
    reach,
    sim::{Character, Clock, Intent, Rules},
    world::World,
};

const DT: f64 = 1.0 / Clock::HZ;
// Lengths are in metres at standard size.
/// Between the places that are tried along a rim, and the shortest rim that is tried at all.
const SPACING: f64 = 2.0;
const SHORTEST_RIM: f64 = 0.4;
/// At a walk and at a sprint, where there is room.
const RUN_UPS: [f64; 2] = [1.0, 3.0];
/// From a rim to a face that is worth climbing, and from the take-off for it back to the rim.
const FACE_REACH: f64 = 1.0;
const BEFORE_FACE: f64 = 0.5;
const DEEPEST_DROP: f64 = 6.0;
/// No climb or jump is sought beyond these, whatever the settings.
const HIGHEST: f64 = 8.0;
const WIDEST: f64 = 30.0;
/// Between the rays that look for the far side of a gap.
const GAP_STEP: f64 = 0.75;
/// A landing counts if it comes to rest this near a floor.
const LANDING: f64 = 0.45;
/// How far short of the widest gap a jump is trusted, as a share.
const SAFE_SHARE: f64 = 0.9;

/// A link with the places of its two ends.
pub(super) type Found = (Link, [Place; 2]);

struct Scout<'a> {
    world: &'a World,
    rules: &'a Rules,
    floors: &'a Floors,
    probe: Probe<'a>,
    size: f64,
    highest_ledge: f64,
    widest_gap: f64,
    character: Character,
}

pub(super) fn find(world: &World, rules: &Rules, floors: &Floors) -> Vec<Found> {
    let (profile, mut cache) = (rules.profile(), ProbeCache::default());
    let mut scout = Scout {
        world,
        rules,
        floors,
        probe: Probe::new(Stage { world, profile }, &mut cache),
        size: profile.size(),
        highest_ledge: reach::highest_ledge(rules).min(HIGHEST * profile.size()),
        widest_gap: (SAFE_SHARE * reach::jump_gap_from_edge(rules)).min(WIDEST * profile.size()),
        character: Character::new(world, rules, DVec3::ZERO, 0.0),
    };
    let mut found = Vec::new();
    for polygon in 0..floors.polygons.len() as u32 {
        for &Side { ends: [from, to], outward, .. } in
            floors.sides(polygon).iter().filter(|side| side.beyond.is_none())
        {
            let length = from.distance(to) / scout.size;
            let count = if length < SHORTEST_RIM { 0 } else { (length / SPACING).ceil() as u32 };
            for index in 0..count {
                let point = from.lerp(to, (f64::from(index) + 0.5) / f64::from(count)) - outward * 1e-3;
                scout.look(Place { point, polygon }, outward, &mut found);
            }
        }
    }
    found
}

impl Scout<'_> {
    /// Tries whatever the probes say may lead on from `rim`.
    fn look(&mut self, rim: Place, outward: DVec3, found: &mut Vec<Found>) -> Option<()> {
        let (size, profile) = (self.size, self.rules.profile());
        let feet = self.stand_at(rim.point)?;
        let (rim, heights) = (Place { point: feet, ..rim }, profile.step_height..profile.height);
        if self.probe.face_ahead(feet, outward, FACE_REACH * size, heights.clone()).is_some() {
            let ledge = self
                .probe
                .ledges(feet, outward, 1.5 * FACE_REACH * size, heights.start..self.highest_ledge)
                .next()?;
            // A rim is a rough outline, and the ledge knows which way it really faces.
            let direction = if ledge.outward.dot(outward) < -0.7 { -ledge.outward } else { outward };
            found.extend(
                [false, true]
                    .into_iter()
                    .find_map(|sprint| self.attempt(rim, direction, BEFORE_FACE, sprint, true)),
            );
            return None;
        }
        let floor_at = |distance: f64, above: f64| {
            let over = feet + outward * distance + DVec3::Y * above;
            self.probe.floor_under(over, above + DEEPEST_DROP * size).map(|floor| floor.point.y - feet.y)
        };
        let below = floor_at(FACE_REACH * size, profile.step_height);
        // A jump is worth trying for a floor that a drop would not get to or above.
        let has_far_side = (2..=(self.widest_gap / (GAP_STEP * size)) as u32).any(|step| {
            let distance = GAP_STEP * f64::from(step) * size;
            let is_better =
                |height: &f64| *height > below.map_or(f64::MIN, |below| below + profile.step_height);
            floor_at(distance, profile.height).filter(is_better).is_some()
        });
        found.extend(below.and_then(|_| self.attempt(rim, outward, 0.0, false, false)));
        has_far_side.then_some(())?;
        let lowest = below.map_or(f64::MIN, |below| feet.y + below + profile.step_height);
        let jump =
            |sprint| self.attempt(rim, outward, 0.0, sprint, true).filter(|(link, _)| link.end.y > lowest);
        found.extend(
            [false, true].into_iter().filter_map(jump).min_by(|a, b| a.0.seconds.total_cmp(&b.0.seconds)),
        );
        None
    }

    /// The feet on the real floor at a point of the map, if there is room.
    fn stand_at(&self, point: DVec3) -> Option<DVec3> {
        let profile = self.rules.profile();
        let feet = self.probe.floor_under(point + DVec3::Y * (0.5 * profile.height), profile.height)?.point;
        self.probe
            .fits(feet + DVec3::Y * profile.step_height, profile.height - profile.step_height)
            .then_some(feet)
    }

    /// Runs at `rim` from rest, and takes off `short` metres before it.
    fn attempt(
        &mut self,
        rim: Place,
        direction: DVec3,
        short: f64,
        sprint: bool,
        jump: bool,
    ) -> Option<Found> {
        let (world, rules, size) = (self.world, self.rules, self.size);
        let back = -direction * ((short + RUN_UPS[usize::from(sprint)]) * size);
        let back = back * (0.98 * self.floors.walk(rim, back).0);
        let (_, polygon) = self.floors.walk(rim, back);
        let start = self.stand_at(rim.point + back)?;
        let take_off = start + direction * (back.length() - short * size).max(0.01);
        let mut crossing =
            Crossing::new(Link { start, take_off, end: start, sprint, jump, by: "walk", seconds: 0.0 });

        let runner = &mut self.character;
        runner.teleport(world, rules, start + DVec3::Y * (0.1 * size), yaw_of(direction));
        (0..30).find(|_| (runner.tick(world, rules, &Intent::default(), DT), runner.is_grounded()).1)?;
        let is_lost = |runner: &Character| runner.position().y < start.y - (DEEPEST_DROP + 1.0) * size;
        while let Some(intent) = crossing.next_intent(runner, DT).filter(|_| !is_lost(runner)) {
            runner.tick(world, rules, &intent, DT);
            let rank = |name: &str| {
                ["walk", "stagger", "fall", "jump"]
                    .iter()
                    .position(|plain| *plain == name)
                    .unwrap_or(usize::MAX)
            };
            crossing.link.by = std::cmp::max_by_key(runner.move_name(), crossing.link.by, |name| rank(name));
        }
        // It must be able to stop there.
        (0..30).find(|_| {
            (runner.tick(world, rules, &Intent::default(), DT), runner.travelled_velocity() == DVec3::ZERO).1
        });
        let end =
            self.floors.place_near(runner.position(), LANDING * size).filter(|_| runner.is_grounded())?;
        let places = [Place { point: start, polygon }, end];
        let is_new = (end.point - rim.point).dot(direction) > 0.0 && !self.floors.is_straight(rim, end);
        is_new.then_some((Link { end: end.point, seconds: crossing.seconds, ..crossing.link }, places))
    }
}
