//! Moves that follow each other.

use super::*;
use fyrox_parkour::{internals::pilot::Wander, sim::Character};
use std::collections::BTreeSet;

#[test]
fn a_press_in_the_last_quarter_second_of_a_move_starts_the_next_and_an_earlier_one_does_not() {
    type Start = fn(&mut Run);
    let over: Start = |run| {
        run.approach(sprint(AHEAD), 1.0);
        run.tick(jumping(sprint(AHEAD)));
    };
    let drop: Start = |run| {
        run.character.teleport(&run.yard.world, &run.rules, run.yard.origin + v(0, 4, 20), 0.0);
        run.until_move(crouching(sprint(AHEAD)), "roll");
    };
    let pull_up: Start = |run| {
        run.catch_ledge();
        run.tick(JUMP);
    };
    let firsts = [
        ("vault", 1.2, 0.5, over),
        ("mantle", 2.0, 9.0, over),
        ("roll", 1.0, 1.0, drop),
        ("hang", 2.5, 9.0, pull_up),
    ];
    for (first, height, depth, start) in firsts {
        for (early, expected) in [(0.05, "jump"), (0.22, "jump"), (0.32, "walk")] {
            for (mut run, mut rehearsal) in runs(barrier(height, depth)).zip(runs(barrier(height, depth))) {
                start(&mut rehearsal);
                start(&mut run);
                assert_eq!(run.character.move_name(), first);
                let end = rehearsal.finish_move(sprint(AHEAD)).time - run.dt;
                run.until(sprint(AHEAD), |sample| sample.time >= end - early - 0.5 / 30.0);
                run.tick(jumping(sprint(AHEAD)));
                assert_eq!(
                    run.finish_move(sprint(AHEAD)).name,
                    expected,
                    "{early} s before the end of a {first}"
                );
            }
        }
    }
}

#[test]
fn speed_carries_through_two_vaults_a_slide_a_jump_a_wall_run_a_kick_and_a_roll() {
    let line = |yard: Yard| {
        (yard.block(v(-20, -1, -9), v(20, 0, 21)).block(v(-20, -4, 0), v(20, -3, 90)))
            .block(v(-5, 0, 0), v(5, 1, 0.3))
            .block(v(-5, 0, 3.6), v(5, 0.8, 4))
            .block(v(-5, 1, 9), v(5, 4, 10))
            .block(v(0.7, 0, 13), v(2, 9, 22))
    };
    for mut run in runs_from(v(0, 0, -8), line) {
        run.approach(sprint(AHEAD), 1.1);
        let mut samples = Vec::new();
        let legs = [
            (JUMP, 1.0),
            (IDLE, 1.7),
            (JUMP, 4.0),
            (IDLE, 5.5),
            (crouching(IDLE), 10.5),
            (JUMP, 18.0),
            (IDLE, 18.5),
            (JUMP, 21.0),
            (crouching(IDLE), 33.0),
        ];
        for (buttons, until) in legs {
            while run.feet().z < until && run.time < 20.0 {
                samples.push(run.tick(Intent { direction: AHEAD, sprint: true, ..buttons }));
            }
        }
        let story = story(&samples).replace(" walk", "").replace(" fall", "");
        assert_eq!(story, "vault slide jump wall_run wall_jump roll slide");
        assert_eq!(samples.iter().find(|sample| sample.speed < 4.0), None);
    }
}

/// Something for every move, close together, in a pen.
pub fn playground(yard: Yard) -> Yard {
    let pen = [
        (v(-9, 0, -9), v(9, 30, -8)),
        (v(-9, 0, 9), v(9, 30, 8)),
        (v(-9, 0, -9), v(-8, 30, 9)),
        (v(9, 0, -9), v(8, 30, 9)),
    ];
    let furniture = [
        (v(-8, 0, -4), v(2, 1, -3.7)),
        (v(-8, 0, -1.5), v(0, 0.8, -1.3)),
        (v(-8, 0, 1), v(-3, 1.8, 8)),
        (v(-8, 0, 5), v(0, 3.2, 8)),
        (v(-8, 2.9, 2), v(-6, 3.2, 5)),
        (v(0, 0, 6), v(8, 6.5, 8)),
        (v(0, 1.1, 0), v(4, 2.6, 3)),
        (v(5.5, 0, -6), v(6, 3.8, 3)),
        (v(2, 6.5, 6), v(8, 7.4, 6.2)),
        (v(-8, 0, -8), v(0, 0.6, -5.8)),
        (v(-8, 0.6, -6.9), v(-2, 1.4, -6.8)),
    ];
    pen.into_iter().chain(furniture).fold(yard.floor(), |yard, (from, to)| yard.block(from, to))
}

/// Changes the controls as a restless player would in `dt` seconds.
pub fn random_intent(intent: &mut Intent, rng: &mut fastrand::Rng, dt: f64) {
    let mut happens = |per_second: f64| rng.f64() < per_second * dt;
    intent.jump ^= happens(if intent.jump { 8.0 } else { 2.5 });
    intent.crouch ^= happens(if intent.crouch { 2.0 } else { 0.7 });
    intent.sprint ^= happens(if intent.sprint { 0.3 } else { 1.0 });
    if happens(1.2) {
        intent.direction = towards(rng.f64() * 360.0);
    }
}

/// Each move, and those that must be seen to follow it.
const SUCCESSORS: [(&str, &str); 13] = [
    ("walk", "jump fall vault mantle slide crouch"),
    ("jump", "fall vault mantle hang wall_run wall_climb wall_jump"),
    ("fall", "walk jump vault mantle hang wall_run wall_climb wall_jump slide crouch roll stagger"),
    ("vault", "walk jump fall vault mantle slide crouch"),
    ("mantle", "walk jump vault mantle slide crouch"),
    ("hang", "walk jump fall wall_jump crouch"),
    ("wall_run", "fall mantle wall_jump"),
    ("wall_climb", "fall mantle hang wall_jump"),
    ("wall_jump", "fall mantle hang wall_run wall_climb wall_jump"),
    ("slide", "walk jump fall vault mantle crouch"),
    ("crouch", "walk jump mantle hang"),
    ("roll", "walk jump fall vault mantle slide crouch"),
    ("stagger", "walk jump roll"),
];

#[test]
fn in_random_play_every_pair_occurs_and_none_overlaps_jumps_or_sticks() {
    for hz in [30, 60, 144] {
        let (mut pairs, mut rng) = (BTreeSet::new(), fastrand::Rng::with_seed(hz.into()));
        for yard in yards().skip(1).take(2) {
            let mut run = playground(yard).start(Settings::default(), DVec3::ZERO, hz);
            let (mut intent, mut last, mut since) = (IDLE, "", 0.0);
            for tick in 0..hz * 4000 {
                if tick % (hz * 6) == 0 {
                    let place = v(rng.f64() * 15.0 - 7.5, 8, rng.f64() * 15.0 - 7.5);
                    run.character.teleport(&run.yard.world, &run.rules, run.yard.origin + place, 0.0);
                    (last, since) = ("", run.time);
                }
                let dt = run.dt;
                random_intent(&mut intent, &mut rng, dt);
                let (before, sample) = (run.feet(), run.tick(intent));
                assert!(sample.feet.distance(before) < 0.36 + 17.0 * dt, "from {before} to {sample:?}");
                for event in &sample.events {
                    if let Event::MoveStarted(name) = *event {
                        pairs.insert((std::mem::replace(&mut last, name), name));
                        since = run.time;
                    }
                }
                let is_open_ended = ["walk", "crouch", "hang"].contains(&sample.name);
                assert!(is_open_ended || run.time - since < 2.5, "stuck: {sample:?}");
            }
        }
        let wanted =
            SUCCESSORS.iter().flat_map(|(first, rest)| rest.split(' ').map(move |next| (*first, next)));
        assert_eq!(
            wanted.filter(|pair| !pairs.contains(pair)).collect::<Vec<_>>(),
            [],
            "never seen at {hz} Hz"
        );
    }
}

#[test]
fn a_copy_made_in_any_move_goes_on_bit_for_bit() {
    let (yard, rules) = (playground(Yard::at(DVec3::ZERO)), Settings::default().rules());
    let (mut original, mut wander) = (Character::new(&yard.world, &rules, DVec3::ZERO, 0.0), Wander::new(4));
    let mut copy = original.clone();
    for tick in 0..60_000 {
        if tick % 7 == 0 {
            copy = original.clone();
        }
        let intent = wander.next_intent(1.0 / 60.0);
        for character in [&mut original, &mut copy] {
            character.tick(&yard.world, &rules, &intent, 1.0 / 60.0);
        }
        assert_eq!((copy.position(), copy.gesture()), (original.position(), original.gesture()));
    }
}

#[test]
fn each_move_can_be_switched_off_and_all_are_off_in_classic() {
    let all: Vec<_> = Settings::default().rules().moves().names().collect();
    for name in all.iter().filter(|name| !["walk", "jump", "fall"].contains(name)) {
        let text = format!("({name}: (enabled: false))");
        let rules = Settings::from_bytes("test.ron".as_ref(), text.as_bytes()).unwrap().rules();
        assert!(rules.moves().names().eq(all.iter().copied().filter(|other| other != name)));
    }
    assert!(Settings::classic().rules().moves().names().eq(["jump", "walk", "fall"]));
}
