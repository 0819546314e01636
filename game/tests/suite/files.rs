//! Settings files: reading them as people type them, refusing bad ones, and saving in place.

use fyrox_parkour::{
    files::{Document, TextFile},
    internals::files::{Value, declarations},
    settings::Settings,
};
use std::{fs, path::Path};

const DEFAULT: &str = include_str!("../../../data/settings/default.ron");
const CLASSIC: &str = include_str!("../../../data/settings/classic.ron");

fn read(bytes: impl AsRef<[u8]>) -> Result<Settings, String> {
    Settings::from_bytes(Path::new("mine.ron"), bytes.as_ref()).map_err(|error| error.to_string())
}

fn with_jump(mut settings: Settings, height: f64) -> Settings {
    settings.jump.height = height;
    settings
}

/// The text of a file that held `before`, once `settings` are stored in it.
fn stored(before: impl AsRef<[u8]>, settings: Settings) -> (Result<(), String>, Vec<u8>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.ron");
    fs::write(&path, before).unwrap();
    let outcome = settings.store(&path).map_err(|error| error.to_string());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    (outcome, fs::read(path).unwrap())
}

#[test]
fn the_shipped_files_hold_the_built_in_values_under_their_meanings() {
    for (text, settings) in [(DEFAULT, Settings::default()), (CLASSIC, Settings::classic())] {
        assert_eq!(read(text), Ok(settings));
        let expected = settings.to_commented_ron();
        assert_eq!(expected.lines().find(|line| !text.contains(line)), None);
    }
}

#[test]
fn classic_has_the_stated_numbers() {
    let Settings { movement, jump, gravity, capsule, ground, camera, .. } = Settings::classic();
    assert_eq!(
        [
            movement.walk_speed,
            movement.sprint_speed,
            movement.rotation_smooth_time,
            movement.speed_change_rate
        ],
        [2.0, 5.335, 0.12, 10.0]
    );
    assert_eq!([jump.height, gravity.acceleration, gravity.terminal_speed], [1.2, 15.0, 53.0]);
    assert_eq!(
        [capsule.height, capsule.radius, capsule.step_height, capsule.slope_limit],
        [1.8, 0.28, 0.25, 45.0]
    );
    assert_eq!([ground.radius, ground.offset, ground.stick_speed], [0.2, 0.1, 2.0]);
    assert_eq!(
        [camera.distance, camera.look_threshold, camera.bottom_clamp, camera.top_clamp],
        [4.0, 0.01, -30.0, 70.0]
    );
}

#[test]
fn every_number_declares_a_unit_and_a_range_that_holds_it() {
    for setting in declarations(&Settings::default()) {
        assert!(setting.meaning.ends_with('.'), "{setting:?}");
        if let Value::Number(number) = setting.value {
            assert!(setting.meaning.ends_with(")."), "{setting:?}");
            assert!(
                -1e6 < setting.range.0
                    && (setting.range.0..=setting.range.1).contains(&number)
                    && setting.range.1 < 1e6,
                "{setting:?}"
            );
        }
    }
}

#[test]
fn what_is_left_out_comes_from_the_base() {
    assert_eq!(read("()"), Ok(Settings::default()));
    assert_eq!(read("(jump: (height: 2.0), air: ())"), Ok(with_jump(Settings::default(), 2.0)));
    assert_eq!(read("(base: Classic, jump: (height: 2.0))"), Ok(with_jump(Settings::classic(), 2.0)));
    assert_eq!(read("(jump: (height: 2.0), base: Classic)"), Ok(with_jump(Settings::classic(), 2.0)));
}

#[test]
fn files_as_people_save_them_read_like_clean_ones() {
    let text = "// höhe\n(\n\tjump: ( /* why */ height: 2, // metres\n ),\n)\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    let forms = [
        text.into(),
        format!("\u{feff}{text}").into(),
        text.replace('\n', "\r\n").into(),
        format!("{text}// no newline after this").into(),
        text.replace(" 2,", " +2.,").into(),
        text.replace(" 2,", " 0.2e1,").into(),
        text.chars().map(|letter| letter as u8).collect(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for form in forms {
        assert_eq!(
            read(&form),
            Ok(with_jump(Settings::default(), 2.0)),
            "{}",
            String::from_utf8_lossy(&form)
        );
    }
}

#[test]
fn a_fault_gives_the_file_line_field_and_what_is_allowed() {
    let range = "a number from 0 to 50";
    let faults: &[(&str, &[&str])] = &[
        ("jump: (\nhieght: 2.0)", &["mine.ron:3: jump.hieght", "did you mean `height`", "coyote_time"]),
        ("jmup: (\nheight: 2.0)", &["mine.ron:2: jmup", "did you mean `jump`", "camera"]),
        ("walk_speed: 2.0", &["mine.ron:2: walk_speed", "one in `movement`"]),
        ("jump: (\nheight: -1)", &["mine.ron:3: jump.height", "`-1`", range]),
        ("jump: (\nheight: 50.01)", &["mine.ron:3: jump.height", range]),
        ("jump: (\nheight: NaN)", &["mine.ron:3: jump.height", "`NaN`", range]),
        ("jump: (\nheight: inf)", &["mine.ron:3: jump.height", range]),
        ("jump: (\nheight: \"2\")", &["mine.ron:3: jump.height", range]),
        (
            "jump: (\nheight: 1,5)",
            &["mine.ron:3: broken syntax", "jump.height", range, "decimals take a point"],
        ),
        ("jump.height: 2", &["mine.ron:2", "write `jump: (height: ...)`"]),
        ("jump: (\nheight: 2m)", &["mine.ron:3: broken syntax", "jump.height", range]),
        ("jump: (\nheight: )", &["mine.ron:3: broken syntax", "jump.height", range]),
        ("jump: (\nheight = 2)", &["mine.ron:3: broken syntax", "jump.height"]),
        ("jump: (height: 2.0\nbuffer_time: 0.1)", &["mine.ron:3: broken syntax", "jump.height", "comma"]),
        ("jump: (\nheight: 2.0", &["mine.ron:4: broken syntax"]),
        ("jump: Jump(height: 2)", &["mine.ron:2", "no word before"]),
        ("jump: 2.0", &["mine.ron:2", "jump", "in brackets"]),
        ("camera: (\ninvert_y: 1)", &["mine.ron:3: camera.invert_y", "true or false"]),
        ("jump: (height: 1,\nheight: 2)", &["mine.ron:3: jump.height", "twice"]),
        ("base: Clasic", &["mine.ron:2: base", "Default or Classic"]),
        ("capsule: (\nheight: 0.5)", &["mine.ron:3: capsule.height", "capsule.radius (0.28)", "half"]),
        ("camera: (\ntop_clamp: -40)", &["mine.ron:3: camera.top_clamp", "bottom_clamp (-30)"]),
    ];
    for (fields, expected) in faults {
        let message = read(format!("(\n{fields}\n)")).unwrap_err();
        assert!(expected.iter().all(|part| message.contains(part)), "{fields}: {message}");
    }
    for empty in ["", "// nothing\n", "[1, 2]", "jump: (height: 2)"] {
        assert!(read(empty).unwrap_err().starts_with("mine.ron:"), "{empty}");
    }
}

#[test]
fn huge_and_deep_files_are_refused() {
    assert!(read(" ".repeat(2 << 20)).unwrap_err().contains("limit of 1 MB"));
    for bracket in ["(", "[", "(a:"] {
        assert!(
            read(format!("(jump: (height: {}", bracket.repeat(100_000))).unwrap_err().contains("mine.ron:1")
        );
    }
}

#[test]
fn no_cut_or_dropped_byte_panics() {
    let text = b"// \xc3\xa9\n(base: Classic, jump: (height: 2.0, /* c */ buffer_time: 0.1), camera: (invert_y: true))";
    let whole = read(text).unwrap();
    for end in 0..text.len() {
        assert!(read(&text[..end]).is_err());
        assert!(
            read([&text[..end], &text[end + 1..]].concat())
                .map_or(true, |settings| settings.camera == whole.camera)
        );
    }
}

#[test]
fn saving_changes_only_the_value() {
    let (outcome, text) = stored(DEFAULT, with_jump(Settings::default(), 1.2 + 0.1 + 0.1 + 0.1));
    assert_eq!((outcome, text), (Ok(()), DEFAULT.replacen("height: 1.2,", "height: 1.5,", 1).into()));
}

#[test]
fn saving_adds_what_was_left_out_and_keeps_comments() {
    let cases = [
        ("()", "(jump: (height: 2.0), )"),
        ("(jump: ())", "(jump: (height: 2.0, ))"),
        ("(jump: (height: /* a */ 1 /* b */)) // c", "(jump: (height: /* a */ 2.0 /* b */)) // c"),
        (
            "// (top)\r\n(\r\n    air: () // end\r\n)",
            "// (top)\r\n(\r\n    jump: (height: 2.0),\r\n    air: () // end\r\n)",
        ),
        ("(\n    jump: ( // hops\n    ),\n)", "(\n    jump: ( // hops\n        height: 2.0,\n    ),\n)"),
    ];
    for (before, after) in cases {
        let (outcome, text) = stored(before, with_jump(Settings::default(), 2.0));
        assert_eq!((outcome, String::from_utf8(text).unwrap()), (Ok(()), after.to_owned()));
    }
    assert_eq!(read(stored("(base: Classic)", Settings::default()).1), Ok(Settings::default()));
}

#[test]
fn saving_never_damages_a_file() {
    let mut too_wide = Settings::default();
    too_wide.capsule.radius = 2.0;
    let higher = with_jump(Settings::default(), 2.0);
    for (before, settings) in
        [(&b"(jump: (height: oops"[..], higher), (b"// h\xf6he\n()", higher), (b"()", too_wide)]
    {
        let (outcome, text) = stored(before, settings);
        assert!(outcome.is_err());
        assert_eq!(text, before);
    }
}
