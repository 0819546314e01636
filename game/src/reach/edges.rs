//! Which move each edge of a level allows.
//!
//! The rims of all the walkable faces are cut into short pieces. For each, the probes say whether it
//! is a ledge, and a character on the floor in front of it then runs at it and jumps.

use super::trial::{IDLE, Trial};
use crate::{
    geometry::{Bounds, Triangle, horizontal},
    math::DVec3,
    mover::Stage,
    probe::{Ledge, Probe, ProbeCache},
    sim::{Intent, Rules},
    world::{BodyKind, World},
};
use std::collections::HashMap;

// Lengths are in metres at standard size.
const PIECE: f64 = 1.0;
const SHORTEST: f64 = 0.1;
/// How far before a ledge the character's side may be as it jumps.
const RUN_UPS: [f64; 2] = [0.8, 0.1];
/// No floor is sought further below a ledge than this.
const DEEPEST: f64 = 12.0;

/// A piece of a ledge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    /// Its ends, in metres.
    pub ends: [DVec3; 2],
    /// The move that takes it from the floor in front: `vault`, `mantle` or `hang`, any of which may
    /// follow a jump, or `wall_climb`. None if it cannot be reached from there, though it may be from the air.
    pub allows: Option<&'static str>,
    /// Whether it may be climbed at all.
    pub is_climbable: bool,
}

/// Works through the edges near a place, nearest first, so that it can be spread over several frames.
#[derive(Debug)]
pub struct EdgeSurvey {
    /// Ends and outward direction; the nearest is last.
    waiting: Vec<([DVec3; 2], DVec3)>,
    probes: ProbeCache,
}

impl EdgeSurvey {
    /// The radius, in metres, that the editor surveys round its view.
    pub const RADIUS: f64 = 28.0;

    /// Lists the rims within `radius` metres of `centre`.
    pub fn new(world: &World, rules: &Rules, centre: DVec3, radius: f64) -> Self {
        let (region, profile) = (Bounds::around(centre, DVec3::splat(radius)), rules.profile());
        let mut waiting = Vec::new();
        for body in world.bodies().filter(|body| {
            matches!(body.kind(), BodyKind::Solid | BodyKind::Prop) && body.bounds().meets(&region)
        }) {
            // An edge between two walkable faces is no rim.
            let mut rims = HashMap::new();
            body.for_faces_meeting(&region, |[a, b, c]| {
                if profile.is_walkable(Triangle::area_vector([a, b, c]).normalize_or_zero().abs()) {
                    for (from, to, other) in [(a, b, c), (b, c, a), (c, a, b)] {
                        let mut key = [from, to].map(|end| (end * 1e3).round().as_i64vec3().to_array());
                        key.sort_unstable();
                        let outward =
                            horizontal(from - other).reject_from(horizontal(to - from)).normalize_or_zero();
                        if rims.remove(&key).is_none() {
                            rims.insert(key, (from, to, outward));
                        }
                    }
                }
            });
            for (from, to, outward) in
                rims.into_values().filter(|rim| rim.0.distance(rim.1) >= SHORTEST * profile.size())
            {
                let count = (from.distance(to) / (PIECE * profile.size())).ceil();
                // A long edge is cut only where it passes through the region.
                let (nearest, span) = (
                    (centre - from).dot(to - from) / from.distance_squared(to) * count,
                    radius / from.distance(to) * count,
                );
                let pieces =
                    (nearest - span).max(0.0) as u64..(nearest + span).ceil().clamp(0.0, count) as u64;
                let ends =
                    pieces.map(|piece| [piece, piece + 1].map(|end| from.lerp(to, end as f64 / count)));
                waiting.extend(
                    ends.filter(|ends| ends[0].distance(centre) <= radius).map(|ends| (ends, outward)),
                );
            }
        }
        waiting.sort_by(|a, b| b.0[0].distance_squared(centre).total_cmp(&a.0[0].distance_squared(centre)));
        Self { waiting, probes: ProbeCache::default() }
    }

    /// Whether every rim has been looked at.
    pub fn is_done(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Looks at the nearest rim that is left, and returns it if it is a ledge.
    pub fn step(&mut self, world: &World, rules: &Rules) -> Option<Edge> {
        let ((ends, outward), profile) = (self.waiting.pop()?, rules.profile());
        let (probe, middle) =
            (Probe::new(Stage { world, profile }, &mut self.probes), ends[0].midpoint(ends[1]));
        let outside = middle + outward * (0.5 * profile.radius);
        // A mesh is hollow, so the rim of a face that is buried in another block looks like any other.
        let is_open = probe
            .ray(outside + DVec3::Y * (0.2 * profile.size()), DVec3::NEG_Y * (0.25 * profile.size()))
            .is_none();
        let ledge = probe
            .ledge_near(outside, profile.radius)
            .filter(|ledge| is_open && ledge.lip.distance(middle) < 0.1 * profile.size())?;
        let is_climbable = rules.tuning().traversal.allows(world.body(ledge.body)?);
        let start = RUN_UPS.into_iter().find_map(|gap| {
            let over = ledge.lip + ledge.outward * (profile.radius + gap * profile.size());
            let feet = probe.floor_under(over, DEEPEST * profile.size())?.point;
            probe.fits(feet + DVec3::Y * (0.45 * profile.radius), profile.height * 0.85).then_some(feet)
        });
        let allows = start.filter(|_| is_climbable).and_then(|feet| move_for(world, rules, &ledge, feet));
        Some(Edge { ends, allows, is_climbable })
    }
}

/// The easiest way that a character at `feet` gets its hands on `ledge`.
fn move_for(world: &World, rules: &Rules, ledge: &Ledge, feet: DVec3) -> Option<&'static str> {
    let (direction, movement) = (-ledge.outward, &rules.tuning().movement);
    [false, true].into_iter().find_map(|sprint| {
        let (mut trial, mut has_climbed) =
            (Trial::new(world, rules, feet, direction * movement.full_speed(sprint)), false);
        trial.until(Intent { direction, sprint, jump: true, ..IDLE }, |now| {
            has_climbed |= now.move_name() == "wall_climb";
            now.gesture().ledge.is_some()
                || now.is_grounded()
                || (now.move_name() == "fall" && now.vertical_speed() < -1.0)
        });
        let is_it = trial
            .character
            .gesture()
            .ledge
            .is_some_and(|held| (held.lip.y - ledge.lip.y).abs() < 0.2 * rules.profile().size());
        is_it.then(|| if has_climbed { "wall_climb" } else { trial.character.move_name() })
    })
}
