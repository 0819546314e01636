//! The tumbling cube.

use super::*;
use fyrox::asset::Resource;
use fyrox_parkour::{
    course::cube::{
        Cube, CubeLevel, CubeLevels,
        Key::{self, *},
        Outcome, Paint, Side, TumblingCube,
    },
    internals::course::{Hop, Tumble},
    math::{DQuat, IVec2},
};

fn shipped() -> CubeLevels {
    CubeLevels::from_bytes("test.cubes".as_ref(), include_bytes!("../../../../../data/course/puzzles.cubes"))
        .unwrap()
}

fn level(rows: &[&str]) -> CubeLevel {
    let text = format!("[(name: \"\", rows: {:?})]", [rows, &[".", ".", "0*"]].concat());
    CubeLevels::from_bytes("test.cubes".as_ref(), text.as_bytes()).unwrap().levels[0].clone()
}

fn play(level: &CubeLevel, keys: &[Key]) -> (Cube, Outcome) {
    let mut cube = Cube::new(level);
    let outcomes: Vec<_> = keys.iter().map(|key| cube.press(level, *key)).collect();
    (cube, outcomes[keys.len() - 1])
}

#[test]
fn paints_mix_as_paints_do() {
    use Paint::*;
    let all = [Blank, Red, Blue, Yellow, Orange, Green];
    for (a, b) in all.into_iter().flat_map(|a| all.map(|b| (a, b))) {
        let has = |paint| a == paint || b == paint;
        let expected = match () {
            _ if a == Blank => b,
            _ if b == Blank || a == b => a,
            _ if has(Red) && has(Yellow) => Orange,
            _ if has(Blue) && has(Yellow) => Green,
            _ => Blank,
        };
        assert_eq!(a.mix(b), expected);
    }
}

#[test]
fn heights_gaps_and_colours_rule_a_hop() {
    let (landed, bumped, fell) =
        (Outcome::Landed(Side::East), Outcome::Bumped(Side::East), Outcome::Fell(Side::East));
    let cases = [
        ("0@ 0", landed, 1),
        ("3@ 0", landed, 1),
        ("0@ .", fell, 1),
        ("0@ 1", bumped, 0),
        ("0b@ 1", landed, 1),
        ("0b@ 2", bumped, 0),
        ("0r@ . 0", landed, 2),
        ("1r@ 0 0", landed, 2),
        ("0r@ 0 .", fell, 2),
        ("0r@ 1 0", bumped, 0),
        ("0r@ 0 1", bumped, 0),
        ("0r@ 1 .", bumped, 0),
    ];
    for (row, outcome, column) in cases {
        let (cube, found) = play(&level(&[row]), &[Right]);
        assert_eq!((found, cube.place.x), (outcome, column), "{row}");
    }
    for (row, way) in [("0y@", Side::East), ("0o@", Side::South), ("0g@", Side::West), ("0@", Side::North)] {
        assert_eq!(play(&level(&[row]), &[Up]).1, Outcome::Fell(way));
    }
}

#[test]
fn it_knows_which_face_is_where_and_a_stamp_comes_round_in_four_hops() {
    let level = level(&["0@ 0b 0 0 0 0y", "0 0"]);
    let (cube, _) = play(&level, &[Right]);
    assert_eq!(
        [Side::Bottom, Side::East, Side::North].map(|side| cube.face(side).0),
        [Side::East, Side::Top, Side::North]
    );
    assert_eq!(play(&level, &[Right, Down, Up, Left]).0, Cube::new(&level));
    let (cube, _) = play(&level, &[Right, Stamp, Right, Right, Right, Right]);
    assert_eq!((cube.face(Side::Bottom), cube.mix(&level)), ((Side::East, Paint::Blue), Paint::Green));
}

#[test]
fn a_hop_squashes_arcs_turns_and_lands_exactly_and_only_a_late_key_is_buffered() {
    let (level, hop) = (level(&["0@ 0 0 0"]), Hop::default());
    for (second_key_at, column) in [(0.1, 1), (0.25, 2)] {
        let mut tumble = Tumble::new(&level);
        tumble.press(Right);
        for step in 1..=20 {
            let seconds = f64::from(step) * 0.05;
            tumble.advance(&level, &hop, 0.05);
            let (place, turn, height) = tumble.pose(&level, &hop);
            match step {
                2 => assert!((height - 0.7).abs() < 1e-9 && place.length() < 1e-9),
                5 => assert!(
                    place.distance(v(-0.5, 0.6, 0)) < 1e-9
                        && (turn * DVec3::Y).distance(v(-1, 1, 0).normalize()) < 1e-9
                ),
                8 => assert_eq!((place, turn, height), (v(-1, 0, 0), DQuat::IDENTITY, 1.0)),
                _ => {}
            }
            if (seconds - second_key_at).abs() < 1e-9 {
                tumble.press(Right);
            }
        }
        assert_eq!(tumble.cube.place, IVec2::new(column, 0));
    }
}

#[test]
fn of_two_keys_in_one_update_the_later_is_played() {
    let level = level(&["0 0@ 0"]);
    for (keys, column) in [([Left, Right], 2), ([Right, Left], 0)] {
        let mut tumble = Tumble::new(&level);
        keys.into_iter().for_each(|key| tumble.press(key));
        (0..20).for_each(|_| _ = tumble.advance(&level, &Hop::default(), 0.05));
        assert_eq!((tumble.cube.place, tumble.moves), (IVec2::new(column, 0), 1));
    }
}

#[test]
fn every_shipped_level_is_solved_through_the_script_and_the_later_ones_need_a_stamp() {
    let (mut game, mut script, list) = (Game::contest(), TumblingCube::default(), shipped());
    *script.levels = Some(Resource::new_embedded(list.clone()));
    let node = game.add(script, v(50, 0, 0));
    for (index, level) in list.levels.iter().enumerate() {
        assert_eq!(level.solve(&Key::ALL[..4]).is_none(), index >= 3, "{}", level.name);
        game.hold(IDLE, 1.5);
        let keys = level.solve(&Key::ALL).expect(&level.name);
        println!("{}: {keys:?}", level.name);
        // A fall first, which starts the level again.
        for key in (index == 0).then_some(Down).into_iter().chain(keys) {
            game.script::<TumblingCube>(node).press(key);
            game.hold(IDLE, if key == Down { 1.1 } else { 0.4 });
        }
        assert_eq!(game.heard(), [CourseEvent::Solved(level.name.clone())]);
    }
}

#[test]
fn a_bad_level_is_named_by_its_file_and_field() {
    let cases = [
        (r#"[(name: "a", rows: ["0@", "0x 0*"])]"#, "[0].rows[1]: `0x` is not a cell"),
        (
            r#"[(name: "a", rows: ["0@ 0@ 0*"])]"#,
            "[0].rows: one cell must end in `@`, for the start, but 2 do",
        ),
        (r#"[(name: "a", rows: ["0@ .*"])]"#, "`.*` is not a cell"),
        (r#"[(name: "a", rows: ["0@ é"])]"#, "`é` is not a cell"),
        (r#"[(name: "a", rows: "0@ 0*")]"#, ":1: [0].rows"),
        (r#"[(rows: ["0@ 0*"])]"#, "name"),
        ("[]", "has 0 levels"),
        ("\n", "is empty"),
    ];
    for (text, part) in cases {
        let message = fault::<CubeLevels>(text);
        assert!(message.starts_with("mine.x") && message.contains(part), "{message}");
    }
}

#[test]
fn a_board_that_is_removed_is_built_again() {
    let (mut game, mut script) = (Game::contest(), TumblingCube::default());
    *script.levels = Some(Resource::new_embedded(shipped()));
    let node = game.add(script, v(50, 0, 0));
    for _ in 0..2 {
        game.hold(IDLE, DT);
        let [board] = game.graph()[node].children()[..] else { panic!("there is no board") };
        game.graph().remove_node(board);
    }
}
