//! `simulate` and `roam`.

use super::*;

const JUMP: &str = "[(seconds: 1.0, jump: true)]";

#[test]
fn the_trace_is_csv_with_a_row_after_each_tick() {
    let project = Project::new();
    project.write("in.ron", "[(seconds: 0.02, stick: (0, 1), camera_yaw: 90, sprint: true), (seconds: 0.004), (seconds: 0.01, jump: true)]");
    let output = project
        .run("simulate --level floor.obj --inputs in.ron --settings data/settings/classic.ron --at=1,0,-2");
    let expected = "time,x,y,z,yaw,speed,vertical_speed,grounded,height,move\n\
                    0.016667,1.0148,0.0000,-2.0000,2.8690,0.8890,-2.0000,true,1.8000,walk\n\
                    0.033333,1.0272,0.0979,-2.0000,2.8690,0.7410,5.7500,false,1.8000,jump\n";
    assert_eq!(String::from_utf8_lossy(&output.stdout), expected);
}

#[test]
fn the_settings_are_the_projects_default_file_unless_one_is_named() {
    let project = Project::new();
    project.write("data/settings/default.ron", "(jump: (height: 0.5))");
    assert_near(apex(&project.simulate("--level floor.obj", JUMP)), 0.5, 0.01);
    project.write("mine.parkour", "(jump: (height: 2.0))");
    let rows = project.simulate("--level floor.obj --settings mine.parkour --hz 144", JUMP);
    assert_eq!(rows.len(), 144);
    assert_near(apex(&rows), 2.0, 0.01);
}

#[test]
fn scale_multiplies_the_level_and_nothing_respawns() {
    let project = Project::new();
    project.write("raised.obj", FLOOR.replace(" 0 ", " 10 "));
    let rows = project.simulate("--level raised.obj --scale 0.1", "[(seconds: 9, stick: (0, 1))]");
    assert_eq!((rows[0].feet[1], rows[0].grounded), (1.0, true));
    assert_near(rows.iter().rfind(|row| row.grounded).unwrap().feet[2], 5.2, 0.06);
    assert!(rows[539].feet[1] < -200.0);
}

#[test]
fn paths_may_be_anywhere_and_nothing_is_left_behind() {
    let (project, elsewhere) = (Project::new(), tempfile::tempdir().unwrap());
    project.write("in.ron", JUMP);
    for level in ["floor.obj", "data/scene.rgs"] {
        let mut command = project.command("simulate --level");
        command
            .arg(project.path(level))
            .arg("--inputs")
            .arg(project.path("in.ron"))
            .current_dir(elsewhere.path());
        assert_near(apex(&rows(&String::from_utf8(command.output().unwrap().stdout).unwrap())), 1.2, 0.01);
    }
    assert_eq!(fs::read_dir(elsewhere.path()).unwrap().count(), 0);
}

#[test]
fn simulating_a_scene_does_not_touch_its_project() {
    let project = Project::new();
    project.write("data/enemy.ron", "(health: 3)");
    let registry = project.read("data/resources.registry").replacen(
        '{',
        "{\"6d1f0c52-7a0e-4c55-9b52-3f1f4f6a8cff\": \"data/a.quest\",",
        1,
    );
    project.write("data/resources.registry", &registry);
    project.simulate("--level data/scene.rgs", JUMP);
    assert!(
        project.read("data/resources.registry") == registry && !project.path("data/enemy.ron.meta").exists()
    );
}

#[test]
fn inputs_as_windows_saves_them_read_the_same() {
    let project = Project::new();
    let clean = project.simulate("--level floor.obj", JUMP);
    project.write(
        "in.ron",
        "\u{feff}[\r\n(seconds: 1, jump: true), // hop\r\n]"
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    );
    assert_eq!(
        rows(&String::from_utf8(project.run("simulate --level floor.obj --inputs in.ron").stdout).unwrap()),
        clean
    );
}

#[test]
fn bad_inputs_give_the_file_line_and_field() {
    let project = Project::new();
    let faults = [
        ("secnds: 1", "secnds"),
        ("jump: true", "seconds"),
        ("seconds: -1", "from 0 to"),
        ("seconds: NaN", "from 0 to"),
        ("seconds: 1e12", "from 0 to"),
        ("seconds: 1, stick: (NaN, 0)", "stick must"),
        ("seconds: 1, stick: [0, 1]", "stick must"),
        ("seconds: 1, camera_yaw: inf", "camera_yaw must"),
        ("seconds: 1, jump: yes", "true or false"),
    ];
    for (fields, part) in faults {
        project.write("in.ron", format!("[(seconds: 1),\n({fields})]"));
        project.assert_refused("simulate --level floor.obj --inputs in.ron", &["in.ron:2", part]);
    }
}

#[test]
fn bad_arguments_and_files_are_named() {
    let project = Project::new();
    project.write("in.ron", JUMP);
    project.write("bad.ron", "(\njump: (height: 99))");
    project.write("wall.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3");
    let faults: [(&str, &[&str]); 9] = [
        ("--level floor.obj --settings bad.ron", &["bad.ron:2: jump.height", "0 to 50"]),
        ("--level floor.obj --settings none.ron", &["none.ron", "cannot be read"]),
        ("--level none.rgs", &["none.rgs", "cannot be read"]),
        ("--level data", &["data", ".gltf"]),
        ("--level wall.obj", &["wall.obj", "--at"]),
        ("--level floor.obj --at=1,2", &["--at", "three numbers"]),
        ("--level floor.obj --at=1,NaN,2", &["--at", "three numbers"]),
        ("--level floor.obj --scale -1", &["--scale"]),
        ("--level floor.obj --hz 0", &["--hz"]),
    ];
    for (args, parts) in faults {
        project.assert_refused(&format!("simulate --inputs in.ron {args}"), parts);
    }
}

#[test]
fn a_damaged_scene_or_a_missing_prefab_is_named() {
    let project = Project::new();
    project.write("in.ron", JUMP);
    let scene = project.read("data/scene.rgs");
    for end in [0, 3, 40, 1000, scene.len() / 3, scene.len() / 2, scene.len() - 50] {
        project.write("cut.rgs", &scene.as_bytes()[..end]);
        project.assert_refused("simulate --inputs in.ron --level cut.rgs", &["cut.rgs", "cut off"]);
    }
    fs::remove_file(project.path("data/prefabs/stairs.rgs")).unwrap();
    project.assert_refused(
        "simulate --inputs in.ron --level data/scene.rgs",
        &["scene.rgs", "Stairs", "missing"],
    );
}

#[test]
fn playing_without_a_display_says_so() {
    if cfg!(target_os = "linux") {
        Project::new().assert_refused("", &["no display", "simulate"]);
    }
}

#[test]
fn roam_finds_a_hole_and_a_pit_in_a_closed_room() {
    // The last ground before a fall may be a whole jump from the hole.
    const JUMP_LENGTH: f64 = 5.335 * 0.8 + 0.7;
    let project = Project::new();
    let mut level = String::new();
    let mut quad = |corners: [[i32; 3]; 4]| {
        level.extend(corners.map(|[x, y, z]| format!("v {x} {y} {z}\n")));
        level += "f -4 -3 -2 -1\n";
    };
    let mut walls = |[x0, z0, x1, z1]: [i32; 4], [y0, y1]: [i32; 2]| {
        for ([ax, az], [bx, bz]) in
            [([x0, z0], [x1, z0]), ([x1, z0], [x1, z1]), ([x1, z1], [x0, z1]), ([x0, z1], [x0, z0])]
        {
            quad([[ax, y0, az], [bx, y0, bz], [bx, y1, bz], [ax, y1, az]]);
        }
    };
    walls([-5, -5, 5, 5], [0, 30]);
    walls([-4, -4, -3, -3], [-9, 0]);
    for (x, z) in (-5..5).flat_map(|x| (-5..5).map(move |z| (x, z))).filter(|tile| *tile != (3, 3)) {
        let y = if (x, z) == (-4, -4) { -9 } else { 0 };
        quad([[x, y, z], [x, y, z + 1], [x + 1, y, z + 1], [x + 1, y, z]]);
    }
    project.write("room.obj", level);

    let output = project
        .run("roam --level room.obj --ticks 300000 --characters 50 --settings data/settings/classic.ron");
    assert!(
        output.status.success()
            && String::from_utf8_lossy(&output.stderr).contains("overlap: 0, crossing: 0"),
        "{output:?}"
    );
    let report = String::from_utf8(output.stdout).unwrap();
    let places = |kind: &str| -> Vec<Vec<f64>> {
        let lines = report.lines().filter_map(|line| line.strip_prefix(kind));
        lines.map(|line| line.split(',').map(|cell| cell.parse().unwrap()).collect()).collect()
    };
    let (fell, trapped) = (places("fell,"), places("trapped,"));
    assert!(
        !trapped.is_empty() && trapped.iter().all(|place| (place[0] + 3.5).hypot(place[2] + 3.5) < 0.5),
        "{report}"
    );
    assert!(
        !fell.is_empty() && fell.iter().all(|place| (place[0] - 3.5).hypot(place[2] - 3.5) < JUMP_LENGTH),
        "{report}"
    );
}
