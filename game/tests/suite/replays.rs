//! Saving a character, and recording and replaying its play.

use crate::{moves::chains::playground, yard::*};
use fyrox_parkour::{
    files::TextFile,
    internals::pilot::Wander,
    math::{DQuat, DVec3},
    replay::{Label, Mismatch, Recorder, Recording, RecordingWriter, Rerun},
    settings::Settings,
    sim::{Call, Character, Moment, MoveSet, SnapshotError},
    world::{BodyId, World},
};
use std::{collections::BTreeSet, fs, path::Path};

const DT: f64 = 1.0 / 60.0;

#[test]
fn a_character_restored_at_any_tick_of_any_move_goes_on_bit_for_bit() {
    let (yard, rules) = (playground(Yard::at(DVec3::ZERO)), Settings::default().rules());
    let (mut original, mut wander) = (Character::new(&yard.world, &rules, DVec3::ZERO, 0.0), Wander::new(4));
    let mut seen = BTreeSet::new();
    for _ in 0..60_000 {
        let mut restored = Character::new(&World::default(), &rules, v(500, 9, 0), 1.0);
        restored.restore(&rules, &original.save().unwrap()).unwrap();
        let intent = wander.next_intent(DT);
        for character in [&mut original, &mut restored] {
            character.tick(&yard.world, &rules, &intent, DT);
        }
        assert_eq!((restored.moment(), restored.events()), (original.moment(), original.events()));
        assert_eq!(restored.save(), original.save());
        seen.insert(original.move_name());
    }
    assert_eq!(seen, rules.moves().names().collect());
}

#[test]
fn a_bad_snapshot_is_refused_and_changes_nothing() {
    let mut run = Yard::flat().start(Settings::default(), DVec3::ZERO, 60);
    run.hold(sprint(DVec3::Z), 1.0);
    run.hold(fyrox_parkour::sim::Intent { crouch: true, ..sprint(DVec3::Z) }, 0.2);
    let (saved, classic) = (run.character.save().unwrap(), Settings::classic().rules());
    let mut other = Character::new(&run.yard.world, &classic, DVec3::X, 0.0);
    let before = other.save();
    assert_eq!(other.restore(&classic, &saved), Err(SnapshotError::UnknownMove("slide")));
    for length in 0..saved.len() {
        assert!(other.restore(&run.rules, &saved[..length]).is_err());
    }
    assert_eq!(other.save(), before);
}

fn level() -> (Yard, BodyId) {
    let mut yard = playground(Yard::at(DVec3::ZERO));
    let platform = yard.add(v(0, 0.1, 0), DQuat::IDENTITY, v(6, 0.2, 6));
    (yard, platform)
}

/// Random play beside another character, on a turning platform, with live settings and outside calls.
fn record(ticks: u32, kept: usize) -> (Recorder, Vec<Moment>) {
    let ((mut yard, platform), mut settings) = (level(), Settings::default());
    let (mut rules, mut size) = (settings.rules(), 1.0);
    let [mut character, mut other] =
        [v(0, 0.2, 0), v(1, 0.2, 1)].map(|feet| Character::new(&yard.world, &rules, feet, 0.0));
    let (mut recorder, mut wander) =
        (Recorder::new(&yard.world, &settings, &character, kept), Wander::new(9));
    let tick = |tick: u32| {
        let time = f64::from(tick) * DT;
        yard.world.begin_tick(DT);
        yard.move_body(platform, v(time.sin(), 0.1, 0), DQuat::from_rotation_y(time));
        other.tick(&yard.world, &rules, &walk((character.position() - other.position()).with_y(0.0)), DT);
        other.occupy(&mut yard.world, &rules);
        if tick % 250 == 100 {
            settings.jump.height = 1.0 + time / 7.0;
            size = if size == 1.0 { 0.15 } else { 1.0 };
            rules = settings.adjusted(size, 1.0).rules();
            recorder.adjust(size, 1.0);
        }
        let calls = [(50, Call::AddImpulse(v(1, 4, 0))), (170, Call::Teleport(v(2, 1, 0), 2.0))];
        for (_, call) in calls.into_iter().filter(|(when, _)| tick % 200 == *when) {
            call.apply(&mut character, &yard.world, &rules);
            recorder.add_call(call);
        }
        let intent = wander.next_intent(DT);
        character.tick(&yard.world, &rules, &intent, DT);
        recorder.add_tick(&yard.world, &settings, intent, &character);
        character.occupy(&mut yard.world, &rules);
        character.moment()
    };
    let moments = (0..ticks).map(tick).collect();
    (recorder, moments)
}

fn write(recorder: &Recorder, label: &Label) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.replay");
    let mut writer = RecordingWriter::create(&path, label).unwrap();
    recorder.reels_from(0).for_each(|reel| writer.add(reel).unwrap());
    fs::read(path).unwrap()
}

fn read(bytes: &[u8]) -> Result<Recording, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.replay");
    fs::write(&path, bytes).unwrap();
    Recording::load(&path).map_err(|error| error.to_string())
}

fn label() -> Label {
    Label::new("yard".to_owned(), 1.0, 60.0)
}

fn rerun(recording: &Recording, level: Yard) -> Result<Vec<Moment>, Mismatch> {
    let (mut rerun, mut moments) = (Rerun::new(recording, level.world, &MoveSet::default())?, Vec::new());
    while rerun.tick()? {
        moments.push(rerun.character().moment());
    }
    Ok(moments)
}

#[test]
fn a_recording_is_simulated_again_bit_for_bit() {
    let (recorder, moments) = record(3000, 3000);
    let recording = read(&write(&recorder, &label())).unwrap();
    assert_eq!((&recording.label, &recording.moments), (&label(), &moments));
    assert_eq!(rerun(&recording, level().0), Ok(moments));
}

#[test]
fn the_last_seconds_of_a_long_run_replay_by_themselves() {
    for ticks in (700..2000).step_by(131) {
        let (recorder, moments) = record(ticks, 300);
        let again = rerun(&read(&write(&recorder, &label())).unwrap(), level().0).unwrap();
        assert!((300..=360).contains(&again.len()) && moments.ends_with(&again), "{} ticks", again.len());
    }
}

#[test]
fn on_another_version_or_level_only_the_poses_are_there() {
    let (recorder, moments) = record(200, 200);
    let older = read(&write(&recorder, &Label { version: "0.0.1".to_owned(), ..label() })).unwrap();
    assert_eq!(rerun(&older, level().0), Err(Mismatch::Version("0.0.1".to_owned())));
    assert_eq!(older.moments, moments);
    let recording = read(&write(&recorder, &label())).unwrap();
    assert_eq!(rerun(&recording, level().0.block(v(50, 0, 0), v(51, 1, 1))), Err(Mismatch::Level));
}

#[test]
fn a_cut_or_damaged_recording_is_named_as_such() {
    let bytes = write(&record(70, 70).0, &label());
    for length in (0..60).chain((60..bytes.len()).step_by(211)) {
        let message = read(&bytes[..length]).unwrap_err();
        assert!(message.contains("run.replay: is cut off"), "{message}");
    }
    for place in (24..bytes.len()).step_by(211) {
        let mut damaged = bytes.clone();
        damaged[place] ^= 0x10;
        assert!(read(&damaged).unwrap_err().contains("run.replay: is damaged"));
    }
    let mut newer = bytes;
    newer[12] += 1;
    assert!(read(&newer).unwrap_err().contains("needs a newer one"));
    assert!(read(b"time,x,y,z,yaw,speed\n").unwrap_err().contains("is not a recording"));
}

#[test]
fn a_recording_never_replaces_a_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(file.path(), "()").unwrap();
    assert!(RecordingWriter::create(file.path(), &label()).is_err());
    assert_eq!(Settings::load(Path::new(file.path())), Ok(Settings::default()));
}
