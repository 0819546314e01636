//! A level's floors and links as a graph, and the search for a route through it.

use super::{
    BakeError, Link, bake,
    floors::{Floors, Place},
    islands::Islands,
    links,
};
use crate::{
    geometry::{Bounds, direction_of, horizontal},
    math::DVec3,
    sim::Rules,
    world::World,
};
use pathfinding::directed::astar::astar;

// Lengths are in metres at standard size.
/// Between the points at which a route may pass from one polygon to the next.
const SPACING: f64 = 3.0;
/// How far those points keep from a corner.
const CORNER_BERTH: f64 = 0.08;
/// How far from the floors a goal may be, and a character that is to set out.
const GOAL_REACH: f64 = 0.8;
const START_REACH: f64 = 1.5;
/// A link counts as this much longer, so that one is not taken to save a step.
const LINK_TOLL: f64 = 1.5;
/// The angle that spreads a spiral's points most evenly, in radians.
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;

/// One part of a route.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Leg {
    /// A straight walk to this point, in metres.
    Walk(DVec3),
    /// A link, from whose start the last leg ended.
    Cross(Link),
}

impl Leg {
    /// Where it ends, in metres.
    pub fn end(&self) -> DVec3 {
        match self {
            Self::Walk(end) | Self::Cross(Link { end, .. }) => *end,
        }
    }
}

/// Why a character cannot get somewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoRoute {
    /// It is not near any floor of the map.
    #[error("it is not on any floor of the map")]
    OffTheMap,
    /// There is no floor with room at the point.
    #[error("there is no floor with room there")]
    NoFloorThere,
    /// No walk, vault, climb, drop or jump leads there.
    #[error("no way leads there")]
    Unreachable,
    /// The map has a route, but something keeps it from following that.
    #[error("the way is blocked")]
    Blocked,
}

/// A point of the graph. From it one can walk to any other in its polygons.
#[derive(Clone, Copy, Debug)]
struct Spot {
    place: Place,
    /// The polygon on its other side, if it is between two.
    beyond: Option<u32>,
    /// The link that starts here, and ends at the next spot.
    link: Option<u32>,
}

/// Where one kind of character can go in a level.
#[derive(Clone, Debug)]
pub struct NavMap {
    floors: Floors,
    islands: Islands,
    links: Vec<Link>,
    spots: Vec<Spot>,
    spots_of_polygon: Vec<Vec<u32>>,
    size: f64,
    walk_speed: f64,
}

impl NavMap {
    /// Maps all of a world's solids, as they now stand.
    pub fn bake(world: &World, rules: &Rules) -> Result<Self, BakeError> {
        Self::bake_within(world, rules, world.solid_bounds())
    }

    /// Maps the solids in a `region`, which may be up to about 4,000 capsule radii across.
    pub fn bake_within(world: &World, rules: &Rules, region: Bounds) -> Result<Self, BakeError> {
        let (floors, size) = (bake::bake(world, rules.profile(), region)?, rules.profile().size());
        let mut spots = Vec::new();
        for polygon in 0..floors.polygons.len() as u32 {
            for side in
                floors.sides(polygon).iter().filter(|side| side.beyond.is_some_and(|other| other > polygon))
            {
                let length = side.ends[0].distance(side.ends[1]) / size;
                let (gaps, berth) = ((length / SPACING).ceil(), (CORNER_BERTH / length).min(0.4));
                spots.extend((0..=gaps as u32).map(|index| {
                    let point =
                        side.ends[0].lerp(side.ends[1], (f64::from(index) / gaps).clamp(berth, 1.0 - berth));
                    Spot { place: Place { point, polygon }, beyond: side.beyond, link: None }
                }));
            }
        }
        let found = links::find(world, rules, &floors);
        for ((_, [start, end]), index) in found.iter().zip(0..) {
            spots.extend([(*start, Some(index)), (*end, None)].map(|(place, link)| Spot {
                place,
                beyond: None,
                link,
            }));
        }
        let mut spots_of_polygon = vec![Vec::new(); floors.polygons.len()];
        // The end of a link is only ever come to by the link.
        for (spot, index) in spots.iter().zip(0..).filter(|(spot, _)| spot.beyond.or(spot.link).is_some()) {
            spot.beyond
                .into_iter()
                .chain([spot.place.polygon])
                .for_each(|polygon| spots_of_polygon[polygon as usize].push(index));
        }
        let islands = Islands::new(&floors, found.iter().map(|(_, ends)| ends.map(|end| end.polygon)));
        let links = found.into_iter().map(|(link, _)| link).collect();
        Ok(Self {
            floors,
            islands,
            links,
            spots,
            spots_of_polygon,
            size,
            walk_speed: rules.tuning().movement.walk_speed,
        })
    }

    /// Every link.
    pub fn links(&self) -> &[Link] {
        &self.links
    }

    /// A short route between two places of the feet, in metres. Where `to` is too near a wall or an edge,
    /// it ends as near as it can.
    pub fn route(&self, from: DVec3, to: DVec3) -> Result<Vec<Leg>, NoRoute> {
        self.route_avoiding(from, to, &[])
    }

    pub(super) fn route_avoiding(
        &self,
        from: DVec3,
        to: DVec3,
        avoided: &[Link],
    ) -> Result<Vec<Leg>, NoRoute> {
        let start = self.floors.place_near(from, START_REACH * self.size).ok_or(NoRoute::OffTheMap)?;
        let goal = self.floors.place_near(to, GOAL_REACH * self.size).ok_or(NoRoute::NoFloorThere)?;
        if self.floors.is_straight(start, goal) {
            return Ok(vec![Leg::Walk(goal.point)]);
        }
        if !self.islands.lead(start.polygon, goal.polygon) {
            return Err(NoRoute::Unreachable);
        }
        let ends = [start, goal].map(|place| Spot { place, beyond: None, link: None });
        let (first, last) = (self.spots.len() as u32, self.spots.len() as u32 + 1);
        let spot =
            |index: u32| self.spots.get(index as usize).unwrap_or_else(|| &ends[(index - first) as usize]);
        let millimetres =
            |from: u32, to: u32| (spot(from).place.point.distance(spot(to).place.point) * 1e3) as u64;
        let link_from = |index: u32| spot(index).link.map(|link| self.links[link as usize]);
        let onward = |&index: &u32| {
            let polygons = spot(index).beyond.into_iter().chain([spot(index).place.polygon]);
            let walks = polygons.flat_map(|polygon| {
                self.spots_of_polygon[polygon as usize]
                    .iter()
                    .copied()
                    .chain((polygon == goal.polygon).then_some(last))
            });
            let crossing = link_from(index).filter(|link| !avoided.contains(link)).map(|link| {
                let metres =
                    link.start.distance(link.end).max(link.seconds * self.walk_speed) + LINK_TOLL * self.size;
                (index + 1, (metres * 1e3) as u64)
            });
            walks.map(move |next| (next, millimetres(index, next) + 1)).chain(crossing)
        };
        let (path, _) = astar(&first, onward, |index| millimetres(*index, last), |index| *index == last)
            .ok_or(NoRoute::Unreachable)?;

        let (mut legs, mut at) = (Vec::new(), 0);
        let crossing_at =
            |step: usize| link_from(path[step]).filter(|_| path.get(step + 1) == Some(&(path[step] + 1)));
        while at + 1 < path.len() {
            if let Some(link) = crossing_at(at) {
                legs.push(Leg::Cross(link));
                at += 1;
                continue;
            }
            // Goes straight to the furthest point in sight before the next link.
            let stop =
                (at + 1..path.len()).find(|step| crossing_at(*step).is_some()).unwrap_or(path.len() - 1);
            let from = spot(path[at]).place;
            at = (at + 2..=stop)
                .rev()
                .find(|step| self.floors.is_straight(from, spot(path[*step]).place))
                .unwrap_or(at + 1);
            legs.push(Leg::Walk(spot(path[at]).place.point));
        }
        Ok(legs)
    }

    /// A place round `point` for each of a group that is now at `feet`, about `spacing` metres apart and
    /// on the same floor. Those who lead get the far places, so that few have to get past another.
    pub fn spread(&self, point: DVec3, feet: &[DVec3], spacing: f64) -> Result<Vec<DVec3>, NoRoute> {
        let centre = self.floors.place_near(point, GOAL_REACH * self.size).ok_or(NoRoute::NoFloorThere)?;
        let starts = feet.iter().map(|feet| self.floors.place_near(*feet, START_REACH * self.size));
        // One that is in the air may land anywhere.
        if !{ starts }.any(|start| start.is_none_or(|start| self.islands.lead(start.polygon, centre.polygon)))
        {
            return Err(NoRoute::Unreachable);
        }
        let spiral = (1..20 * feet.len() as u32)
            .map(f64::from)
            .map(|turn| direction_of(turn * GOLDEN_ANGLE) * (0.6 * spacing * (turn + 2.0).sqrt()));
        let open = spiral.filter_map(|offset| {
            let place = self.floors.place_near(centre.point + offset, offset.length())?;
            (horizontal(place.point - centre.point - offset).length() < 0.1 * spacing
                && self.floors.is_straight(centre, place))
            .then_some(place.point)
        });
        let mut places: Vec<_> = [centre.point]
            .into_iter()
            .chain(open)
            .chain(std::iter::repeat(centre.point))
            .take(feet.len())
            .collect();
        let way = horizontal(centre.point * feet.len() as f64 - feet.iter().sum::<DVec3>());
        places.sort_by(|a, b| a.dot(way).total_cmp(&b.dot(way)));
        let mut order: Vec<_> = (0..feet.len()).collect();
        order.sort_by(|a, b| feet[*a].dot(way).total_cmp(&feet[*b].dot(way)));
        let mut given = vec![centre.point; feet.len()];
        order.into_iter().zip(places).for_each(|(runner, place)| given[runner] = place);
        Ok(given)
    }
}
