//! Any humanoid, however it was made, comes out the same.

use super::{maker::*, *};
use fyrox_parkour::math::DMat4;

/// Every joint's place in each tick of an idle, a run, a hang and a climb.
fn performance(figure: &Figure) -> Vec<DVec3> {
    let mut show = Show::new(figure, Yard::flat().block(v(-9, 0, 8), v(9, 2.5, 40)), DVec3::ZERO, 60);
    let mut places = Vec::new();
    for (intent, seconds) in [
        (IDLE, 2.0),
        (walk(DVec3::Z), 2.5),
        (Intent { jump: true, ..walk(DVec3::Z) }, 0.3),
        (IDLE, 2.0),
        (JUMP, 1.5),
    ] {
        for _ in 0..(seconds * 60.0) as usize {
            show.tick(intent);
            places.extend(Joint::all().filter(|joint| !joint.is_optional()).map(|joint| show.place(joint)));
        }
    }
    assert!(
        show.measure.grips() >= 2
            && show.measure.grip_error().worst < 0.03
            && show.measure.sole_error().worst < 0.02
    );
    places
}

#[track_caller]
fn assert_performs_as(figure: &Figure, expected: &[DVec3]) {
    performance(figure).iter().zip(expected).for_each(|(found, expected)| assert_at(*found, *expected, 0.01));
}

#[test]
fn every_common_naming_is_mapped_among_twist_and_control_bones() {
    let schemes = [
        (MIXAMO, ""),
        (MIXAMO, "mixamorig:"),
        (MIXAMO, "mixamorig1_"),
        (MIXAMO, "mixamorig"),
        (MIXAMO, "Character1_"),
    ];
    for (names, prefix) in
        schemes.into_iter().chain([UNREAL, RIGIFY, VRM, VRM_PLAIN, SPARSE].map(|names| (names, "")))
    {
        for is_cluttered in [false, true] {
            let maker = Maker { names, prefix, is_cluttered, ..Maker::default() };
            let expected: Vec<_> =
                Joint::all().filter_map(|joint| Some((joint, maker.name(joint)?))).collect();
            assert_eq!(maker.load().unwrap().bones, expected);
        }
    }
}

#[test]
fn rest_pose_units_axes_and_bone_rolls_make_no_difference() {
    let expected = performance(&Maker::default().load().unwrap());
    let z_up = DMat4::from_rotation_x(std::f64::consts::FRAC_PI_2);
    let turned = DMat4::from_rotation_translation(DQuat::from_rotation_y(std::f64::consts::PI), v(3, 0, -2));
    let makers = [
        Maker { droop: 45.0, ..Maker::default() },
        Maker { droop: 88.0, is_cluttered: true, ..Maker::default() },
        Maker { units: 100.0, root: DMat4::from_scale(DVec3::splat(0.01)), ..Maker::default() },
        Maker { units: 100.0, root: z_up, is_cluttered: true, names: UNREAL, ..Maker::default() },
        Maker { root: turned, names: VRM, ..Maker::default() },
    ];
    makers.iter().for_each(|maker| assert_performs_as(&maker.load().unwrap(), &expected));
}

#[cfg(feature = "fbx")]
#[test]
fn an_fbx_file_gives_the_same_figure_as_gltf_and_a_cut_one_is_refused() {
    let maker =
        Maker { units: 100.0, prefix: "mixamorig:", is_cluttered: true, droop: 30.0, ..Maker::default() };
    let (folder, text) = (tempfile::tempdir().unwrap(), maker.fbx());
    let path = folder.path().join("BODY.FBX");
    std::fs::write(&path, &text).unwrap();
    let [fbx, gltf] = [Figure::load(&path, None).unwrap(), maker.load().unwrap()];
    assert_performs_as(&fbx, &performance(&gltf));
    for (found, expected) in fbx.parts[0].vertices.iter().zip(&gltf.parts[0].vertices) {
        assert!(found.position.distance(expected.position) < 1e-4 && found.joints[0] == expected.joints[0]);
    }
    for end in (0..text.len() - 20).step_by(397) {
        std::fs::write(&path, &text[..end]).unwrap();
        assert!(Figure::load(&path, None).is_err_and(|error| error.path == path));
    }
}

#[test]
fn a_model_is_fitted_to_the_capsule_and_unmapped_bones_follow_their_parents() {
    let figure = Maker { units: 37.0, is_cluttered: true, ..Maker::default() }.load().unwrap();
    let vertices = &figure.parts[0].vertices;
    assert_near(spread(vertices.iter().map(|vertex| vertex.position.y.into())), 1.8, 1e-5);
    let twist =
        figure.rig.rest(Joint::Hand(Side::Left)).midpoint(figure.rig.rest(Joint::LowerArm(Side::Left)));
    let on_twist = vertices.iter().find(|vertex| vertex.position.as_dvec3().distance(twist) < 0.02).unwrap();
    let heaviest = on_twist.weights.iter().position(|weight| *weight == 1.0).unwrap();
    assert_eq!(usize::from(on_twist.joints[heaviest]), Joint::LowerArm(Side::Left).index());

    let mut settings = Settings::default();
    settings.capsule.height = 2.7;
    let standing = Animator::standing(figure.rig.clone(), PoseBook::default(), &settings.rules());
    assert_near(standing.world_point(standing.skeleton()[Joint::Head].position).y, 1.59 * 1.5, 0.04);
}

#[test]
fn missing_joints_are_named_with_the_override_that_mends_them() {
    let names = ("Hips Spine Spine2 Neck Head *Shoulder *Arm *ForeArm *Hand A* B* C* D*", ["Left", "Right"]);
    let maker = Maker { names, ..Maker::default() };
    let error = maker.load().unwrap_err().to_string();
    assert!(
        error
            .contains("body.gltf: cannot find these joints: left_upper_leg, right_upper_leg, left_lower_leg"),
        "{error}"
    );
    assert!(error.contains("body.rig") && error.contains("ALeft"), "{error}");

    let mut mend = error[error.find("(\n").unwrap()..error.rfind("\n)").unwrap() + 2].to_owned();
    for bone in ["ALeft", "ARight", "BLeft", "BRight", "CLeft", "CRight"] {
        mend = mend.replacen("NAME OF ITS BONE", bone, 1);
    }
    assert!(
        maker.load_with_rig(&mend).unwrap().bones.contains(&(Joint::Foot(Side::Right), "CRight".to_owned()))
    );
}

#[test]
fn a_lone_odd_name_is_found_from_its_neighbours() {
    let names = (
        "Hips Spine Spine2 Neck Skull *Shoulder *Arm *ForeArm *Paw *UpLeg *Hock *Foot *ToeBase",
        ["Left", "Right"],
    );
    assert_eq!(Maker { names, ..Maker::default() }.load().unwrap().bones.len(), Joint::COUNT);
}

#[test]
fn a_fault_in_a_rig_file_names_that_file_and_the_cause() {
    let cases = [
        (r#"(joints: {"haed": "Head"})"#, "did you mean `head`"),
        (r#"(joints: {"head": "Haed"})"#, "did you mean `Head`"),
        (r#"(joints: {"head": "Head", "head": "Neck"})"#, "given twice"),
        (r#"(hide: ["Sword"])"#, "no mesh `Sword`"),
        (r#"(clips: {"idle": "Idle"})"#, "no clip `Idle`"),
        (r#"(clips: {"idel": "Own"})"#, "did you mean `idle`"),
        (r#"(clips: {"jog": "Own"})"#, "has no steps in it"),
        ("(joint: {})", "joints"),
        ("", "a rig file looks like"),
    ];
    let still = vec![fyrox_parkour::internals::pose::Skeleton::at_rest(&Figure::mannequin().rig); 9];
    for (text, cause) in cases {
        let error = Maker { clip: still.clone(), ..Maker::default() }.load_with_rig(text).unwrap_err();
        assert!(error.path.ends_with("body.rig") && error.message.contains(cause), "{text}: {error}");
    }
    assert!(
        Maker::default()
            .load_with_rig("\u{feff}// Mine\r\n(hide: [\"Head\",],)\r\n")
            .unwrap()
            .parts
            .is_empty()
    );
}

#[test]
fn a_damaged_model_is_refused_or_loaded_but_never_panics() {
    let maker = Maker { clip: jog_cycle().0, ..Maker::default() };
    let folder = tempfile::tempdir().unwrap();
    let (path, text, mut rng) = (maker.write(folder.path()), maker.gltf().0, fastrand::Rng::with_seed(3));
    std::fs::write(folder.path().join("body.rig"), r#"(clips: {"jog": "Own"})"#).unwrap();
    let digits: Vec<_> =
        text.match_indices(|letter: char| letter.is_ascii_digit()).map(|(at, _)| at).collect();
    let mut refused = 0;
    for _ in 0..600 {
        let at = digits[rng.usize(..digits.len())];
        std::fs::write(
            &path,
            format!("{}{}{}", &text[..at], ["0", "7", "99999", "1e39"][rng.usize(..4)], &text[at + 1..]),
        )
        .unwrap();
        match Figure::load(&path, None) {
            Ok(figure) => Show::new(&figure, Yard::flat(), DVec3::ZERO, 60).hold(walk(DVec3::Z), 0.1),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 100);
    std::fs::write(&path, text.replace(r#"{"bufferView":2,"#, r#"{"bufferView":2,"byteOffset":16,"#))
        .unwrap();
    assert!(Figure::load(&path, None).unwrap_err().message.contains("damaged"));
    std::fs::write(&path, text.replace("skins", "unused").replace(r#","skin":0"#, "")).unwrap();
    let error = Figure::load(&path, None).unwrap_err();
    assert!(error.message.contains("has no skin"), "{error}");
}

/// One cycle of a figure's jog with its arms held out, to be its own clip, and that figure.
fn jog_cycle() -> (Vec<fyrox_parkour::internals::pose::Skeleton>, Figure) {
    use fyrox_parkour::{files::TextFile, internals::pose::TouchKind};
    let figure = Maker::default().load().unwrap();
    let text = "[(name: \"jog\", shows: \"walk\", speed: 3.4, feet: Floor, clock: Steps, lift: 0.45, keys: \
                [(at: 0, hips: (0, 0.93, 0), tilt: (20, 0, 0), left_arm: (20, 80, 10, 0), right_arm: (20, 80, 10, 0))])]";
    let mut show = Show::new(&figure, Yard::flat(), DVec3::ZERO, 60);
    show.animator.set_book(PoseBook::from_text("own.poses".as_ref(), text).unwrap());
    show.hold(walk(DVec3::Z * (3.4 / 3.5)), 2.0);
    let (mut frames, mut landings) = (Vec::new(), 0);
    while landings < 2 {
        show.tick(walk(DVec3::Z * (3.4 / 3.5)));
        landings += show
            .animator
            .touches()
            .iter()
            .filter(|touch| touch.kind == TouchKind::Footstep(Side::Right))
            .count();
        frames.extend((landings > 0).then(|| show.animator.skeleton().clone()));
    }
    (frames, figure)
}

#[test]
fn a_models_own_clip_replaces_one_state_at_any_speed_with_its_feet_still_pinned() {
    let (clip, plain) = jog_cycle();
    let seconds = (clip.len() - 1) as f64 / 60.0;
    let figure = Maker { clip, ..Maker::default() }
        .load_with_rig(r#"(clips: {"walk": "Own", "jog": "Own"})"#)
        .unwrap();
    for share in [3.4 / 3.5, 0.7] {
        let mut show = Show::new(&figure, Yard::flat(), DVec3::ZERO, 60);
        show.hold(walk(DVec3::Z * share), 10.0);
        assert!(show.measure.foot_slip().worst < 0.02 && show.measure.sole_error().worst < 0.02);
        // The clip's stride is kept, so the cadence goes with the speed.
        let expected = 20.0 / seconds * share * 3.5 / 3.4;
        assert_near(show.measure.steps() as f64, expected, expected * 0.15);
        assert_near(show.place(Joint::Hand(Side::Left)).x, 0.73, 0.03);

        let mut built_in = Show::new(&plain, Yard::flat(), DVec3::ZERO, 60);
        [&mut show, &mut built_in].into_iter().for_each(|show| show.hold(IDLE, 2.0));
        assert_near(show.place(Joint::Hand(Side::Left)).x, built_in.place(Joint::Hand(Side::Left)).x, 0.03);
    }
}
