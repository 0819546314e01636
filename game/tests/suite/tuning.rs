//! The designer's tools that need no engine: drafts, sliders, presets, reach and the reference page.

use crate::yard::*;
use fyrox_parkour::{
    files::{Document, TextFile},
    internals::{
        files::{Declaration, Value, declarations},
        reach::{EdgeSurvey, Figures},
        tuner::{Draft, SaveError, Slider},
    },
    math::DVec3,
    settings::Settings,
    sim::Intent,
};
use std::{fs, path::Path};
use tempfile::NamedTempFile;

const MINE: &str = "// Mine.\n(\n    jump: (height: 1.5), // High.\n    movement: (walk_speed: 3.0),\n)\n";

fn setting(path: &str) -> Declaration {
    declarations(&Settings::default()).into_iter().find(|setting| setting.path == path).unwrap()
}

/// A draft of [`MINE`] in which the jump is 2 m.
fn draft() -> (NamedTempFile, Draft) {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, MINE).unwrap();
    let mut draft = Draft::new(Settings::load(file.path()).unwrap(), Some(file.path().to_owned()));
    draft.set(&setting("jump.height"), Value::Number(2.0)).unwrap();
    (file, draft)
}

#[test]
fn a_save_changes_one_value_and_keeps_comments_and_outside_edits() {
    let (file, mut draft) = draft();
    fs::write(&file, MINE.replace("3.0", "4.0")).unwrap();
    assert!(draft.is_changed());
    draft.save(false).unwrap();
    assert_eq!(fs::read_to_string(&file).unwrap(), MINE.replace("3.0", "4.0").replace("1.5", "2.0"));
    assert!(!draft.is_changed() && draft.current().movement.walk_speed == 4.0);
}

#[test]
fn a_newer_outside_value_is_overwritten_only_when_asked() {
    for overwrite in [false, true] {
        let (file, mut draft) = draft();
        fs::write(&file, MINE.replace("1.5", "0.7")).unwrap();
        draft.merge_file().unwrap();
        assert_eq!(draft.save(false), Err(SaveError::Conflict(vec!["jump.height".to_owned()])));
        assert_eq!(Settings::load(file.path()).unwrap().jump.height, 0.7);
        if !overwrite {
            draft.reset();
        }
        draft.save(overwrite).unwrap();
        assert_eq!(Settings::load(file.path()).unwrap().jump.height, if overwrite { 2.0 } else { 0.7 });
    }
}

#[test]
fn a_file_that_is_half_typed_is_left_alone_and_a_bad_value_is_refused() {
    let (file, mut draft) = draft();
    fs::write(&file, "(jump: (hei").unwrap();
    assert!(matches!(draft.save(true), Err(SaveError::File(_))));
    assert_eq!(fs::read_to_string(&file).unwrap(), "(jump: (hei");
    let before = *draft.current();
    assert!(draft.set(&setting("jump.height"), Value::Number(-1.0)).unwrap_err().contains("from 0 to 50"));
    assert!(draft.set(&setting("capsule.radius"), Value::Number(1.5)).is_err());
    assert_eq!(*draft.current(), before);
}

#[test]
fn every_slider_spans_its_range_in_order_and_finds_its_own_values() {
    for setting in declarations(&Settings::default()) {
        let Some(slider) = Slider::new(&setting) else { continue };
        let values: Vec<_> = (0..=100).map(|place| slider.value_at(f64::from(place) / 100.0)).collect();
        assert!(values.is_sorted() && values[100] == setting.range.1, "{}: {values:?}", setting.path);
        assert_near(values[0], setting.range.0, setting.step);
        assert!(
            values.iter().all(|value| slider.value_at(slider.place_of(*value)) == *value),
            "{}",
            setting.path
        );
    }
}

#[test]
fn the_shipped_presets_are_offered_and_feel_different() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../data/settings/default.ron");
    let presets = Draft::new(Settings::default(), Some(path)).presets();
    assert!(presets.iter().map(|preset| &preset.0).eq([
        "default",
        "arcade",
        "classic",
        "floaty",
        "realistic"
    ]));
    let figures: Vec<_> = presets.iter().map(|preset| Figures::of(&preset.1.rules()).named()).collect();
    for (index, one) in figures.iter().enumerate() {
        for other in &figures[..index] {
            let differing = one.iter().zip(other).filter(|(a, b)| a.1.max(b.1) > 1.2 * a.1.min(b.1));
            assert!(differing.count() >= 4, "{one:?}\n{other:?}");
        }
    }
}

#[test]
fn the_reference_page_is_current() {
    let page = include_str!("../../../docs/settings-reference.md");
    assert!(page.ends_with(&Settings::reference()), "run `cargo run --example write_settings`");
    assert!(page.contains("| `height` | 1.2 | 1.2 | 0 to 50 |"));
}

#[test]
fn the_classic_figures_are_those_of_the_formulas() {
    let settings = Settings::classic();
    let figures = Figures::of(&settings.rules());
    assert_near(figures.jump_height, 1.2, 0.01);
    let flight = 2.0 * (2.0 * 1.2 / settings.gravity.acceleration).sqrt() * settings.movement.sprint_speed;
    // The capsule's round foot lands on an edge that its middle has not reached.
    assert!((flight..flight + 2.0 * settings.capsule.radius).contains(&figures.jump_gap), "{figures:?}");
    assert_eq!([figures.wall_run_gap, figures.slide_length], [0.0; 2]);
}

#[test]
fn a_gap_of_the_printed_width_can_be_cleared_and_one_a_tenth_wider_cannot() {
    for text in ["()", "(jump: (height: 2.5))", "(base: Classic)", "(movement: (sprint_speed: 12))"] {
        let settings = Settings::from_bytes("test.ron".as_ref(), text.as_bytes()).unwrap();
        let clears = |gap: f64| {
            let yard =
                Yard::at(DVec3::ZERO).block(v(-5, -9, -20), v(5, 0, 0)).block(v(-5, -9, gap), v(5, 0, 99));
            let mut run = yard.start(settings, v(0, 0, -15), 60);
            run.until(sprint(DVec3::Z), |now| now.feet.z > -1.0);
            (0..30).any(|_| {
                run.tick(sprint(DVec3::Z));
                let (mut jumper, leap) = (run.character.clone(), Intent { jump: true, ..sprint(DVec3::Z) });
                let stays_on_foot = (0..120).all(|_| {
                    jumper.tick(&run.yard.world, &run.rules, &leap, run.dt);
                    ["walk", "jump", "fall"].contains(&jumper.move_name())
                });
                stays_on_foot && jumper.is_grounded() && jumper.position().z > gap
            })
        };
        let gap = Figures::of(&settings.rules()).jump_gap;
        // The figure holds however the ticks fall at the edge; a lucky run goes a little further.
        assert_eq!([gap, 1.1 * gap].map(clears), [true, false], "{text}: {gap}");
    }
}

#[test]
fn edges_are_named_by_the_move_that_takes_them() {
    let cases = [
        (1.0, 0.3, Some("vault")),
        (1.8, 3.0, Some("mantle")),
        (2.8, 3.0, Some("hang")),
        (3.9, 3.0, Some("wall_climb")),
        (6.0, 3.0, None),
    ];
    for (height, depth, allows) in cases {
        for yard in yards() {
            let (yard, rules) =
                (yard.floor().block(v(-2, 0, 0), v(2, height, depth)), Settings::default().rules());
            let (mut survey, mut front) =
                (EdgeSurvey::new(&yard.world, &rules, yard.origin, 20.0), Vec::new());
            while !survey.is_done() {
                let edge = survey.step(&yard.world, &rules);
                front.extend(
                    edge.filter(|edge| edge.ends.iter().all(|end| (end.z - yard.origin.z).abs() < 0.01)),
                );
            }
            assert!(
                front.len() == 4 && front.iter().all(|edge| edge.allows == allows),
                "{height} m: {front:?}"
            );
        }
    }
}

#[test]
fn a_top_that_is_mantled_from_a_jump_is_named_for_the_mantle() {
    let mut settings = Settings::default();
    settings.hang.enabled = false;
    let (yard, rules) = (Yard::flat().block(v(-2, 0, 0), v(2, 2.3, 3)), settings.rules());
    let mut survey = EdgeSurvey::new(&yard.world, &rules, DVec3::ZERO, 2.6);
    let edge = (0..9).find_map(|_| survey.step(&yard.world, &rules).filter(|edge| edge.ends[0].y > 2.0));
    assert_eq!(edge.unwrap().allows, Some("mantle"));
}

#[test]
fn the_same_change_on_both_sides_is_no_conflict() {
    let (file, mut draft) = draft();
    fs::write(&file, MINE.replace("1.5", "2.0")).unwrap();
    draft.merge_file().unwrap();
    draft.set(&setting("jump.height"), Value::Number(2.5)).unwrap();
    assert_eq!(draft.save(false), Ok(()));
}
