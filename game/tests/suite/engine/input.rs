//! Bindings, and the script that reads them.

use super::*;
use fyrox::gui::message::KeyCode;
use fyrox_parkour::{
    engine::{Bindings, Control, PlayerInput},
    files::TextFile,
    math::DVec2,
};
use std::path::Path;

fn read(text: &str) -> Result<Bindings, String> {
    Bindings::from_bytes(Path::new("mine.bindings"), text.as_bytes()).map_err(|error| error.to_string())
}

#[test]
fn the_shipped_bindings_are_the_built_in_ones() {
    assert_eq!(read(include_str!("../../../../data/settings/controls.bindings")), Ok(Bindings::default()));
}

#[test]
fn names_take_any_case_and_spacing() {
    let keys = [
        ("w", KeyCode::KeyW),
        ("KEYW", KeyCode::KeyW),
        ("sPaCe", KeyCode::Space),
        ("1", KeyCode::Digit1),
        ("up", KeyCode::ArrowUp),
        ("shift_left", KeyCode::ShiftLeft),
        ("f3", KeyCode::F3),
        ("ESC", KeyCode::Escape),
    ];
    for (name, key) in keys {
        assert_eq!(Control::named(name), Ok(vec![Control::Key(key)]));
    }
    assert_eq!(Control::named("ctrl").unwrap().len(), 2);
    assert_eq!(Control::named("pad south"), Control::named("PadSouth"));
}

#[test]
fn an_unknown_key_gives_its_line_and_a_hint() {
    let message = read("(\nsprint: [\"Shift\"],\njump: [\"Spcae\"])").unwrap_err();
    assert!(
        message.starts_with("mine.bindings:3: jump") && message.contains("did you mean `Space`"),
        "{message}"
    );
    assert!(read("(jump: [\"\"])").is_err());
    assert!(read("(jump: Space)").unwrap_err().contains("a list of quoted names"));
}

#[test]
fn sticks_have_a_round_dead_zone_and_can_be_swapped() {
    let bindings = Bindings { dead_zone: 0.2, swap_sticks: true, ..Bindings::default() };
    let [moving, looking] = bindings.sticks([DVec2::new(0.1, 0.15), DVec2::new(0.0, 0.6)]);
    assert!(moving.abs_diff_eq(DVec2::new(0.0, 0.5), 1e-12) && looking == DVec2::ZERO);
}

#[test]
fn keys_and_pad_buttons_move_the_character_relative_to_the_camera() {
    let mut game = Game::new(Settings::classic());
    let mut input = PlayerInput::default();
    *input.camera = game.camera;
    let player = game.player;
    game.graph()[player].add_script(input);
    game.headless.update(DT);
    game.headless
        .script::<OrbitCamera>(game.scene, game.camera)
        .unwrap()
        .look_by_mouse(DVec2::new(-750.0, 0.0));

    for (names, velocity) in [
        (["D", "Shift"], v(0, 0, 5.335)),
        (["PadUp", "PadRightTrigger"], v(5.335, 0, 0)),
        (["W", "S"], DVec3::ZERO),
    ] {
        for is_down in [true, false] {
            let mut input = game.headless.script::<PlayerInput>(game.scene, player).unwrap().clone();
            for name in names {
                input.set_control(game.graph(), Control::named(name).unwrap()[0], is_down);
            }
            *game.headless.script(game.scene, player).unwrap() = input;
            (0..60).for_each(|_| game.headless.update(DT));
            assert_at(
                game.character().travelled_velocity(),
                if is_down { velocity } else { DVec3::ZERO },
                1e-9,
            );
        }
    }
}

#[test]
fn a_control_whose_release_cannot_be_heard_is_let_go() {
    fn input(game: &mut Game) -> &mut PlayerInput {
        game.headless.script(game.scene, game.player).unwrap()
    }
    let pause = |game: &mut Game| {
        for is_enabled in [false, true] {
            *game.headless.engine.scenes[game.scene].enabled = is_enabled;
            game.headless.update(DT);
        }
    };
    let cases: [(_, fn(&mut Game), _); 5] = [
        ("W", pause, 0.0),
        ("PadUp", |game| *input(game).use_gamepad = false, 0.0),
        ("PadUp", |game| *input(game).gamepad = 2, 0.0),
        ("PadUp", |game| *input(game).use_mouse = false, 2.0),
        ("W", |game| *input(game).use_gamepad = false, 2.0),
    ];
    for (name, change, speed) in cases {
        let mut game = Game::new(Settings::classic());
        let player = game.player;
        game.graph()[player].add_script(PlayerInput::default());
        game.headless.update(DT);
        input(&mut game).set_control(&Graph::new(), Control::named(name).unwrap()[0], true);
        (0..30).for_each(|_| game.headless.update(DT));
        change(&mut game);
        (0..90).for_each(|_| game.headless.update(DT));
        assert_near(game.character().travelled_velocity().length(), speed, 1e-9);
    }
}
