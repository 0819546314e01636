//! Finding routes, and following them.

use crate::yard::*;
use fyrox_parkour::{
    math::{DVec3, horizontal},
    nav::{BakeError, Leg, NavMap, Navigator, NoRoute, Progress},
    settings::Settings,
    sim::Character,
    world::World,
};

fn pen(yard: Yard) -> Yard {
    yard.block(v(-12, -1, -12), v(12, 0, 12))
}

/// Sends the character to `goal`, and returns its ticks up to a second after it has gone idle.
fn go(run: &mut Run, map: &NavMap, goal: DVec3) -> Result<Vec<Sample>, NoRoute> {
    let (mut navigator, mut samples) = (Navigator::default(), Vec::new());
    navigator.go_to(run.yard.origin + goal);
    while navigator.progress() == Progress::Going {
        samples.push(run.tick(navigator.next_intent(map, &run.character, &run.rules, run.dt)));
        assert!(samples.len() < (40.0 / run.dt) as usize, "still going at {}", run.feet());
    }
    if let Progress::Failed(why) = navigator.progress() {
        return Err(why);
    }
    samples.extend(run.hold(IDLE, 1.0));
    assert_at(run.feet(), goal, 0.05);
    Ok(samples)
}

#[test]
fn on_open_ground_it_goes_straight_at_one_speed_and_stops_without_hunting() {
    for (settings, hz) in [(Settings::default(), 60), (Settings::default(), 30), (Settings::classic(), 144)] {
        let map = NavMap::bake(&pen(Yard::at(DVec3::ZERO)).world, &settings.rules()).unwrap();
        for (degrees, distance) in
            (0..360).step_by(15).map(f64::from).zip([9.0, 0.1, 7.3, 0.8].into_iter().cycle())
        {
            let (mut run, way) =
                (pen(Yard::at(DVec3::ZERO)).start(settings, DVec3::ZERO, hz), towards(degrees));
            let samples = go(&mut run, &map, way * distance).unwrap();
            assert!(samples.iter().all(|now| now.feet.reject_from(way).length() < MILLIMETRE));
            assert!(samples.iter().map(|now| now.feet.dot(way)).is_sorted(), "it went back");
            let (top, full) =
                (samples.iter().map(|now| now.speed).fold(0.0, f64::max), settings.movement.walk_speed);
            assert!(top < full + 1e-6 && (distance < 2.0 || top > full - 1e-6), "{top}");
            assert!(samples[samples.len() - 1].time < 1.0 + distance / full + 0.8);
        }
    }
}

#[test]
fn it_walks_round_what_it_cannot_climb() {
    for yard in yards() {
        let mut run = pen(yard).block(v(-6, 0, 0), v(6, 9, 1)).start(Settings::default(), v(1, 0, -4), 60);
        let map = NavMap::bake(&run.yard.world, &run.rules).unwrap();
        let samples = go(&mut run, &map, v(1, 0, 5)).unwrap();
        assert_grounded(&samples);
        let walked: f64 = samples.windows(2).map(|pair| pair[0].feet.distance(pair[1].feet)).sum();
        assert!(walked < 15.3, "{walked} m, where the shortest is 14.5");
    }
}

#[test]
fn it_vaults_climbs_drops_and_jumps_where_it_must() {
    type Build = fn(Yard) -> Yard;
    let cases: [(&str, Build, DVec3); 6] = [
        ("vault", |yard| pen(yard).block(v(-12, 0, 0), v(12, 1, 0.2)), v(3, 0, 6)),
        ("mantle", |yard| pen(yard).block(v(-4, 0, 0), v(4, 1.8, 8)), v(3, 1.8, 6)),
        ("hang", |yard| pen(yard).block(v(-4, 0, 0), v(4, 2.8, 8)), v(3, 2.8, 6)),
        ("wall_climb", |yard| pen(yard).block(v(-4, 0, 0), v(4, 3.8, 8)), v(3, 3.8, 6)),
        ("fall", |yard| yard.block(v(-9, -1, -9), v(9, 0, 0)).block(v(-9, -6, -9), v(9, -5, 9)), v(3, -5, 6)),
        ("jump", |yard| yard.block(v(-9, -1, -9), v(9, 0, 0)).block(v(-9, -1, 4), v(9, 0, 12)), v(3, 0, 9)),
    ];
    for (name, build, goal) in cases {
        for (yard, hz) in yards().zip([60, 30, 144, 60]) {
            let mut run = build(yard).start(Settings::default(), v(-2, 0, -6), hz);
            let map = NavMap::bake(&run.yard.world, &run.rules).unwrap();
            let legs = map.route(run.character.position(), run.yard.origin + goal).expect(name);
            assert!(
                matches!(legs[..], [.., Leg::Cross(link), Leg::Walk(_)] if link.by == name),
                "{name}: {legs:?}"
            );
            assert!(go(&mut run, &map, goal).unwrap().iter().any(|now| now.name == name), "{name}");
        }
    }
}

#[test]
fn a_ring_of_wall_tops_and_kerbs_round_the_step_height_are_mapped_rightly() {
    let ring = [(-6, -6, 6, -5), (-6, 5, 6, 6), (-6, -6, -5, 6), (5, -6, 6, 6)];
    for height in (30..=44).step_by(2).map(|centimetres| f64::from(centimetres) / 100.0).chain([1.8]) {
        let yard = ring.iter().fold(pen(Yard::at(DVec3::ZERO)), |yard, &(x, z, to_x, to_z)| {
            yard.block(v(x, 0, z), v(to_x, height, to_z))
        });
        let mut run = yard.start(Settings::default(), DVec3::ZERO, 60);
        let map = NavMap::bake(&run.yard.world, &run.rules).unwrap();
        for goal in [v(5.5, height, 2), v(-5.5, height, -1), v(0, 0, 9)] {
            assert_eq!(go(&mut run, &map, goal).err(), None, "{goal}");
        }
    }
}

#[test]
fn what_cannot_be_reached_is_reported() {
    let yard = || pen(Yard::at(DVec3::ZERO)).block(v(4, 0, 4), v(8, 7, 8)).block(v(-8, 0, 4), v(-4, 1.8, 8));
    let mut run = yard().start(Settings::default(), DVec3::ZERO, 60);
    let map = NavMap::bake(&run.yard.world, &run.rules).unwrap();
    for (goal, why) in [
        (v(6, 7, 6), NoRoute::Unreachable),
        (v(30, 0, 0), NoRoute::NoFloorThere),
        (DVec3::NAN, NoRoute::NoFloorThere),
    ] {
        assert_eq!(go(&mut run, &map, goal), Err(why));
    }
    // Without the moves there are no links for them.
    let mut classic = yard().classic(DVec3::ZERO);
    let map = NavMap::bake(&classic.yard.world, &classic.rules).unwrap();
    assert_eq!(go(&mut classic, &map, v(-6, 1.8, 6)), Err(NoRoute::Unreachable));

    classic.yard = yard().block(v(-12, 0, -4), v(12, 9, -3));
    classic.character = Character::new(&classic.yard.world, &classic.rules, DVec3::ZERO, 0.0);
    assert_eq!(go(&mut classic, &map, v(0, 0, -8)), Err(NoRoute::Blocked));

    assert_eq!(NavMap::bake(&World::default(), &run.rules).err(), Some(BakeError::NoFloor));
    let vast = Yard::at(DVec3::ZERO).block(v(-5000, -1, -5000), v(5000, 0, 5000));
    assert!(matches!(NavMap::bake(&vast.world, &run.rules), Err(BakeError::TooLarge(_))));
}

#[test]
fn a_group_crosses_a_rail_and_spreads_round_the_point() {
    let (mut world, rules) =
        (pen(Yard::at(DVec3::ZERO)).block(v(-12, 0, 0), v(12, 1, 0.2)).world, Settings::default().rules());
    let (map, point) = (NavMap::bake(&world, &rules).unwrap(), v(2, 0, 7));
    let starts: Vec<_> = (0..16).map(|index| v(index % 4 - 6, 0, index / 4 - 9)).collect();
    let places = map.spread(point, &starts, 1.4).unwrap();
    let mut runners: Vec<_> = starts
        .iter()
        .map(|feet| (Character::new(&world, &rules, *feet, 0.0), Navigator::default()))
        .collect();
    runners.iter_mut().zip(&places).for_each(|((_, navigator), place)| navigator.go_to(*place));
    for _ in 0..20 * 60 {
        world.begin_tick(1.0 / 60.0);
        for (character, navigator) in &mut runners {
            let intent = navigator.next_intent(&map, character, &rules, 1.0 / 60.0);
            character.tick(&world, &rules, &intent, 1.0 / 60.0);
            character.occupy(&mut world, &rules);
        }
    }
    for ((character, navigator), place) in runners.iter().zip(&places) {
        assert_eq!(navigator.progress(), Progress::Idle, "at {}", character.position());
        assert_at(character.position(), *place, 0.05);
        assert!(horizontal(*place - point).length() < 3.6);
    }
}
