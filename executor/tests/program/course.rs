//! The shipped course, played through `simulate`.

use super::*;

fn on_course(args: &str, inputs: &str) -> Vec<Row> {
    Project::new().simulate(&format!("--level data/scene.rgs {args}"), inputs)
}

fn last(rows: &[Row]) -> [f64; 3] {
    rows.last().unwrap().feet
}

#[test]
fn autoplay_runs_from_start_to_finish_with_every_move_at_any_rate() {
    for hz in [30, 60, 144] {
        let output = Project::new().run(&format!("simulate --autoplay --hz {hz}"));
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        let csv = String::from_utf8(output.stdout).unwrap();
        for name in
            "walk jump fall vault mantle hang wall_run wall_climb wall_jump slide crouch roll".split(' ')
        {
            assert!(csv.contains(&format!(",{name}\n")), "no {name} at {hz} Hz");
        }
        assert!(rows(&csv).iter().all(|row| row.yaw > -180.0 && row.yaw <= 180.0));
        let end = rows(&csv).pop().unwrap();
        assert!(end.grounded && end.feet[0] > 26.0 && end.feet[2] < 21.0 && end.time < 65.0, "{end:?}");
    }
}

#[test]
fn autoplay_says_where_a_route_fails_or_what_is_wrong_with_it() {
    let project = Project::new();
    let output = project.run("simulate --autoplay --settings data/settings/classic.ron");
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success() && message.contains("scene.rgs: waypoint"), "{message}");
    project.assert_refused("simulate --autoplay --level floor.obj", &["floor.obj", "no route"]);
    project.assert_refused(
        "simulate --autoplay --level data/prefabs/roof.rgs --at=0,1,0",
        &["roof.rgs", "Autoplay"],
    );
    project.write(
        "data/scene.rgs",
        project.read("data/scene.rgs").replace("crouch until hang", "cruoch until hang"),
    );
    project.assert_refused("simulate --autoplay", &["scene.rgs", "waypoint 26", "did you mean `crouch`"]);
}

#[test]
fn explain_prints_each_refusal_once_with_its_figures() {
    let project = Project::new();
    project.write("wall.obj", format!("{FLOOR}v -5 0 1\nv 5 0 1\nv 5 2.31 1\nv -5 2.31 1\nv 5 2.31 3\nv -5 2.31 3\nf 5 6 7 8\nf 8 7 9 10\n"));
    project.write("inputs.ron", "[(seconds: 1, stick: (0, 1), jump: true)]");
    let [plain, explained] = ["", "--explain"]
        .map(|flag| project.run(&format!("simulate --level wall.obj --at=0,0,0 --inputs inputs.ron {flag}")));
    let notes = String::from_utf8(explained.stderr).unwrap();
    assert_eq!(plain.stdout, explained.stdout);
    assert!(
        notes.contains("0.017 s  mantle: 2.31 m, limit 2.00") && notes.contains("started mantle"),
        "{notes}"
    );
    assert!(notes.lines().count() < 20, "{notes}");
}

#[test]
fn the_tower_can_be_climbed_at_a_jog() {
    let hops = [
        (0, 0.15, 0.55),
        (0, 0.3, 0.55),
        (0, 0.35, 0.58),
        (-90, 0.38, 0.58),
        (-90, 0.38, 0.58),
        (150, 0.02, 0.6),
    ]
    .map(|(yaw, run_up, flight)| {
        let push = format!("stick: (0, 1), camera_yaw: {yaw}");
        format!("(seconds: {run_up}, {push}), (seconds: {flight}, {push}, jump: true), (seconds: 0.5),")
    });
    assert_eq!(last(&on_course("--at=-1,0,45", &format!("[{}]", hops.concat())))[1], 6.0);
}

#[test]
fn scaled_prefabs_collide_as_they_look() {
    let forward = "[(seconds: 2, stick: (0, 1))]";
    for (start, height) in
        [("6.5,0,6", 1.6), ("11,0,5.5", 1.6), ("-5,0,8", 2.0), ("-7,0,8", 2.0), ("-9,0,8", 0.0)]
    {
        assert_near(last(&on_course(&format!("--at={start}"), forward))[1], height, 0.001);
    }
}

#[test]
fn scale_applies_to_a_scene_too() {
    let rows = on_course("--scale 0.5 --at=3.25,0,2", "[(seconds: 1.4, stick: (0, 1))]");
    assert_near(last(&rows)[1], 0.8, 0.001);
    assert_near(apex(&on_course("--scale 0.5 --at=-2.75,0.075,22.7", "[(seconds: 6)]")), 3.0, 0.001);
}

#[test]
fn the_lift_and_ferry_carry_and_the_turntable_turns() {
    assert_near(apex(&on_course("--at=-5.5,0.15,45.45", "[(seconds: 6)]")), 6.0, 0.001);
    assert_near(last(&on_course("--at=-9.6,6,50", "[(seconds: 6)]"))[0], -18.4, 0.001);
    let rows = on_course("--at=-23,6,44.5", "[(seconds: 2.25)]");
    assert_near(rows.last().unwrap().yaw, 90.0, 1.5);
    assert_near((last(&rows)[0] + 23.0).hypot(last(&rows)[2] - 42.5), 2.0, 0.001);
}

#[test]
fn a_piston_pushes_a_crate_gives_way_and_the_bystander_blocks() {
    assert_near(last(&on_course("--at=-23.5,6,33.5", "[(seconds: 3.5)]"))[0], -21.52, 0.001);
    let forward = "[(seconds: 1.5, stick: (0, 1))]";
    assert_near(last(&on_course("--at=-2.6,0,7", forward))[2], 9.0 - 0.56, 0.001);
    let [default, classic] = ["default", "classic"]
        .map(|name| last(&on_course(&format!("--at=3.45,0,4 --settings data/settings/{name}.ron"), forward)));
    assert!(classic[2] < 5.1 && default[2] > classic[2] + 0.3, "{default:?} against {classic:?}");
}

#[test]
fn the_press_squeezes_the_character_out_and_never_swallows_it() {
    let rows = on_course("--at=-23,6,22", "[(seconds: 6)]");
    assert!(
        rows.iter().all(|row| row.feet[1] < 6.001) && (last(&rows)[2] - 22.0).abs() > 1.5,
        "{:?}",
        rows.last()
    );
}

#[test]
fn over_the_autoplay_run_the_mannequin_keeps_its_feet_and_hands_in_place() {
    let output = Project::new().run("rig --measure");
    let report = String::from_utf8(output.stdout).unwrap();
    let figure = |name: &str| -> f64 {
        let line = report.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "));
        line.and_then(|line| line.split(' ').next()?.parse().ok())
            .unwrap_or_else(|| panic!("no {name} in {report}"))
    };
    assert!(
        report.contains("left_hand: left_hand\n") && figure("steps") > 100.0 && figure("grips") > 30.0,
        "{report}"
    );
    assert!(
        figure("foot_slip") < 0.02 && figure("sole_error") < 0.02 && figure("grip_error") < 0.03,
        "{report}"
    );
}

#[test]
fn a_character_that_cannot_be_used_is_refused_by_name() {
    let project = Project::new();
    project.write("bones.gltf", r#"{"asset":{"version":"2.0"},"nodes":[{"name":"Hips","children":[1]},{"name":"Tail"}],"skins":[{"joints":[0,1]}]}"#);
    project.assert_refused(
        "rig bones.gltf",
        &["bones.gltf", "head, left_upper_arm", "bones.rig", r#""head": "#, "Tail"],
    );
    project.assert_refused("--character bones.gltf", &["bones.gltf", "cannot find these joints"]);
    project.assert_refused("rig floor.obj", &["floor.obj", ".glb"]);
    project.assert_refused("rig gone.fbx", &["gone.fbx", "cannot be read"]);
}

#[test]
fn a_fault_in_a_file_that_the_scene_uses_is_said_once_and_fails_the_command() {
    for (file, good, bad, words) in [
        (
            "course/arena.waves",
            "count: 5",
            "count: 2.5",
            "waves[0].count: found 2.5, but it must be a whole number",
        ),
        ("course/arena.waves", "seconds: 12.0,", "", "waves[0]: `seconds` is missing"),
        ("settings/controls.bindings", "\"Space\"", "\"Spcae\"", "Spcae"),
    ] {
        let (project, file) = (Project::new(), format!("data/{file}"));
        project.write(&file, project.read(&file).replacen(good, bad, 1));
        project.write("wait.ron", "[(seconds: 0.5)]");
        let output = project.run("simulate --level data/arena.rgs --inputs wait.ron");
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && message.lines().count() == 1, "{message}");
        assert!(message.starts_with(&format!("error: {file}")) && message.contains(words), "{message}");
    }
}
