//! `simulate --record` and `--replay`.

use super::*;

/// Standard output and standard error of a run that must succeed.
#[track_caller]
pub fn printed(project: &Project, args: &str) -> [String; 2] {
    let output = project.run(args);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
}

#[test]
fn a_replay_prints_the_same_trace_on_every_kind_of_level() {
    let project = Project::new();
    project.write("run.ron", "[(seconds: 2, stick: (0.3, 1), sprint: true, jump: true), (seconds: 6)]");
    project.write("still.ron", "[(seconds: 9)]");
    let runs = [
        "--autoplay",
        "--inputs run.ron --level floor.obj --scale 2 --hz 144 --settings data/settings/floaty.ron",
        // On a turntable and on a lift, which move the character by themselves.
        "--inputs still.ron --at=-23,6,44.5",
        "--inputs still.ron --at=-5.5,0.15,45.45",
    ];
    for (number, run) in runs.into_iter().enumerate() {
        let first = printed(&project, &format!("simulate {run} --record {number}.replay"));
        let rows = rows(&first[0]);
        assert!(rows[rows.len() / 4].feet != rows[rows.len() / 2].feet, "{run}");
        assert_eq!(
            printed(&project, &format!("simulate --replay {number}.replay")),
            [first[0].clone(), String::new()]
        );
    }
}

#[test]
fn with_its_level_changed_or_gone_it_says_so_and_plays_the_poses() {
    let project = Project::new();
    project.write("run.ron", "[(seconds: 2, stick: (0, 1), jump: true)]");
    let [trace, _] = printed(&project, "simulate --inputs run.ron --level floor.obj --record a.replay");
    project.write("floor.obj", FLOOR.replace(" 0 ", " -1 "));
    let [again, note] = printed(&project, "simulate --replay a.replay");
    assert!(again == trace && note.contains("recorded poses") && note.contains("not as it was"), "{note}");
    fs::remove_file(project.path("floor.obj")).unwrap();
    let [again, note] = printed(&project, "simulate --replay a.replay");
    assert!(again == trace && note.contains("floor.obj, is not there"), "{note}");
}

#[test]
fn a_cut_off_file_is_refused_and_an_existing_one_is_kept() {
    let project = Project::new();
    project.simulate("--level floor.obj --record a.replay", "[(seconds: 2)]");
    let bytes = fs::read(project.path("a.replay")).unwrap();
    project.assert_refused("simulate --inputs inputs.ron --record a.replay", &["a.replay", "exists"]);
    assert_eq!(fs::read(project.path("a.replay")).unwrap(), bytes);
    project.write("cut.replay", &bytes[..bytes.len() / 2]);
    for command in ["simulate --replay cut.replay", "--replay cut.replay"] {
        project.assert_refused(command, &["cut.replay", "is cut off"]);
    }
}
