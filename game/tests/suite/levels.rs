//! Level files as tools export them, and damaged ones.

use crate::yard::*;
use fyrox_parkour::{
    Level,
    internals::{geometry::Triangle, level::main_floor},
    math::DVec3,
    settings::Settings,
};
use std::fs;

const SQUARE: &str = "v -5 0 -5\nv -5 0 5\nv 5 0 5\nv 5 0 -5\n";

fn load(files: &[(&str, &[u8])], scale: f64) -> Result<Level, String> {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    Level::load(&folder.path().join(files[0].0), scale).map_err(|error| error.to_string())
}

fn obj(text: &str) -> Result<Level, String> {
    load(&[("level.obj", text.as_bytes())], 1.0)
}

/// Upward-facing area less downward-facing area.
fn floor_area(level: &Level) -> f64 {
    level.triangles.iter().map(|corners| Triangle::area_vector(corners.map(DVec3::from)).y).sum()
}

#[track_caller]
fn assert_refused(outcome: Result<Level, String>, parts: &[&str]) {
    let message = outcome.map(|level| level.triangles.len()).unwrap_err();
    assert!(parts.iter().all(|part| message.contains(part)), "{message}");
}

/// A glTF document with one mesh: a 2 m square, as four corners and six indices.
fn document(nodes: &str, extra: &str) -> String {
    format!(
        r#"{{"asset":{{"version":"2.0"}},{extra}"scenes":[{{"nodes":[0]}}],"nodes":[{nodes}],
        "meshes":[{{"primitives":[{{"attributes":{{"POSITION":0}},"indices":1}}]}}],
        "accessors":[{{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3","min":[0,0,0],"max":[2,0,2]}},
                     {{"bufferView":1,"componentType":5123,"count":6,"type":"SCALAR"}}],
        "bufferViews":[{{"buffer":0,"byteLength":48}},{{"buffer":0,"byteOffset":48,"byteLength":12}}],
        "buffers":[{{"byteLength":60}}]}}"#
    )
}

fn buffer() -> Vec<u8> {
    let corners = [0., 0., 0., 0., 0., 2., 2., 0., 2., 2., 0., 0.].map(f32::to_le_bytes).concat();
    [corners, [0, 1, 2, 0, 2, 3].map(u16::to_le_bytes).concat()].concat()
}

fn glb(json: &str) -> Vec<u8> {
    let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
    gltf::Glb { header, json: json.as_bytes().into(), bin: Some(buffer().into()) }.to_vec().unwrap()
}

fn load_glb(json: &str) -> Result<Level, String> {
    load(&[("level.glb", &glb(json))], 1.0)
}

#[test]
fn obj_as_tools_write_it_loads_whole() {
    let forms = [
        format!("{SQUARE}f 1 2 3 4"),
        format!("{SQUARE}f 1 2 \\\n3 4 # floor"),
        format!(
            "mtllib missing.mtl\no Floor\nusemtl none\n{SQUARE}vt 0\nvn 0 1 0\ns off\nf 1/1/1 2/1/1 3/9/1 4//1 # floor\nl 1 3\n"
        ),
        format!("\u{feff}{SQUARE}f -4 -3 -2\ng other\nf -4 -2 -1\nf 1 1 2\nf 1 2 2 1").replace('\n', "\r\n"),
        format!("{SQUARE}f 1 2 \\\n 3 4\n").replace(" 5\n", " 5 0.5 0.5 0.5\n").replace(' ', "\t"),
    ];
    for text in forms {
        let level = obj(&text).unwrap();
        assert_eq!((level.triangles.len(), floor_area(&level)), (2, 100.0), "{text}");
    }
}

#[test]
fn a_concave_polygon_keeps_its_notch() {
    let corners = "v 0 0 0\nv 0 0 4\nv 1 0 4\nv 1 0 1\nv 4 0 1\nv 4 0 0\n";
    for face in ["1 2 3 4 5 6", "2 3 4 5 6 1", "3 4 5 6 1 2", "5 6 1 2 3 4"] {
        let level = obj(&format!("{corners}f {face}")).unwrap();
        let areas =
            level.triangles.iter().map(|corners| Triangle::area_vector(corners.map(DVec3::from)).length());
        assert_eq!((areas.sum::<f64>(), floor_area(&level)), (7.0, 7.0), "{face}");
    }
}

#[test]
fn bad_obj_names_the_cause() {
    assert_refused(obj(&format!("{SQUARE}f 1 2 3\nf 1 3")), &["level.obj:6", "cut off"]);
    assert_refused(obj(&format!("{SQUARE}f 1 2 3\nf /1 /2 /3")), &["level.obj:6", "three corners"]);
    assert_refused(obj("v 0 0 0\nv 1 0"), &["level.obj:2", "cut off"]);
    assert_refused(obj("v 0 0 0\nv 1,5 0 0\nv 0 0 1\nf 1 2 3"), &["level.obj:2"]);
    for face in ["1 2 5", "0 1 2", "1 2 -9"] {
        assert_refused(obj(&format!("{SQUARE}f {face}")), &["level.obj", "not valid"]);
    }
    assert_refused(obj("v 0 0 0\nv nan 0 0\nv 0 0 1\nf 1 2 3"), &["level.obj", "must be numbers"]);
    assert_refused(obj(SQUARE), &["level.obj", "no triangles"]);
    assert_refused(
        obj(&format!("{SQUARE}f{}", " 1 2 3".repeat(2_000_001))),
        &["6000001 triangles", "limit is 6000000"],
    );
    assert_refused(load(&[("level.fbx", b"")], 1.0), &["level.fbx", ".gltf"]);
}

#[test]
fn gltf_instances_mirrors_and_scale_all_apply() {
    let nodes = r#"{"children":[1,2,3],"translation":[0,1,0]},{"mesh":0},{"mesh":0,"scale":[-2,1,1]},{"name":"Spawn","translation":[1,0,1]}"#;
    let json = document(nodes, r#""extensionsRequired":["KHR_materials_unlit"],"#);
    let text =
        format!("\u{feff}{}", json.replace(r#""byteLength":60"#, r#""byteLength":60,"uri":"my%20data.bin""#));
    for files in [
        &[("level.GLB", &glb(&json)[..])][..],
        &[("level.gltf", text.as_bytes()), ("my data.bin", &buffer())],
    ] {
        let level = load(files, 10.0).unwrap();
        assert_eq!(
            (level.triangles.len(), floor_area(&level), level.spawn),
            (4, 1200.0, Some(v(10, 10, 10)))
        );
    }
    assert_refused(
        load(&[("level.gltf", text.as_bytes())], 1.0),
        &["level.gltf", "my%20data.bin", "missing"],
    );
}

#[test]
fn gltf_strips_and_fans_are_triangles_and_lines_are_not() {
    let with_mode = |mode| {
        load_glb(&document(r#"{"mesh":0}"#, "").replace(r#""indices":1"#, &format!(r#""mode":{mode}"#)))
    };
    assert_eq!(floor_area(&with_mode(6).unwrap()), 4.0);
    assert_eq!(with_mode(5).unwrap().triangles.len(), 2);
    assert_refused(with_mode(1), &["no triangles"]);
}

#[test]
fn bad_gltf_names_the_cause() {
    let good = document(r#"{"mesh":0}"#, "");
    for extension in [
        r#""extensionsRequired":["KHR_draco_mesh_compression"],"#,
        r#""extensionsUsed":["EXT_mesh_gpu_instancing"],"#,
    ] {
        assert_refused(
            load_glb(&document(r#"{"mesh":0}"#, extension)),
            &["level.glb", extension.split('"').nth(3).unwrap()],
        );
    }
    assert_refused(load_glb(&document(r#"{"children":[1]},{"children":[0]}"#, "")), &["own ancestor"]);
    assert_refused(load_glb(&good.replace(r#""count":6"#, r#""count":90000000"#)), &["limit is"]);
    let damage = [
        (r#""count":4"#, r#""count":3"#),
        (r#""count":4"#, r#""count":0"#),
        (r#""count":4"#, r#""count":5"#),
        ("VEC3", "VEC2"),
        ("5123", "5126"),
        (r#""byteLength":60"#, r#""byteLength":60,"uri":"caf%E9.bin""#),
        (r#""POSITION":0"#, r#""POSITION":7"#),
        (r#""mesh":0"#, r#""mesh":3"#),
        (r#""byteOffset":48"#, r#""byteOffset":58"#),
    ];
    for (from, to) in damage {
        assert_refused(load_glb(&good.replace(from, to)), &["level.glb"]);
    }
    let whole = glb(&good);
    for end in (0..whole.len()).step_by(7) {
        assert_refused(load(&[("level.glb", &whole[..end])], 1.0), &["level.glb", "cut off"]);
    }
}

#[test]
fn a_far_level_keeps_its_precision() {
    let level = obj("v 500000.001 0 0\nv 500000.001 0 1\nv 500001 0 0\nf 1 2 3").unwrap();
    assert_near(level.to_world().solid_bounds().min.x, 500_000.001, 1e-4);
    let stray = "v 0 900000 0\nv 0 900000 1\nv 1 900000 0\nf 1 2 3\n";
    let level = obj(&format!("{stray}{}f 4 5 6 7", SQUARE.replace(" 0 ", " 0.03 "))).unwrap();
    assert_near(level.to_world().solid_bounds().min.y, 0.03, 1e-6);
}

#[test]
fn the_main_floor_is_the_largest_with_room_to_stand() {
    let start = |yard: Yard| {
        main_floor(&yard.world, Settings::default().rules().profile()).map(|feet| feet - yard.origin)
    };
    for yard in yards() {
        let yard = yard
            .block(v(-10, 2, -10), v(10, 3, 10))
            .block(v(-2, 2.5, -2), v(2, 9, 2))
            .block(v(20, 0, 0), v(24, 1, 4));
        let feet = start(yard).unwrap();
        assert!((feet.y - 3.0).abs() < MILLIMETRE && feet.x.abs().max(feet.z.abs()) > 2.28, "{feet}");
    }
    let sheet = |half: f64, y: f64| {
        [
            [v(-half, y, -half), v(-half, y, half), v(half, y, half)],
            [v(-half, y, -half), v(half, y, half), v(half, y, -half)],
        ]
    };
    assert_at(
        start(Yard::at(DVec3::ZERO).mesh(sheet(20.0, 0.0)).mesh(sheet(9.0, 30.0))).unwrap(),
        DVec3::ZERO,
        MILLIMETRE,
    );
    assert!(start(Yard::at(DVec3::ZERO).ramp(DVec3::ZERO, 20.0, 30.0)).is_some());
    let wound_downwards = obj(&format!("{SQUARE}f 4 3 2 1")).unwrap();
    assert_at(start(Yard::with_world(wound_downwards.to_world())).unwrap(), DVec3::ZERO, MILLIMETRE);
    assert_eq!(start(Yard::at(DVec3::ZERO).mesh([[v(0, 0, 0), v(0, 1, 0), v(1, 0, 0)]])), None);
}

#[test]
fn a_primitive_takes_its_own_corners_from_a_shared_list() {
    let last_three = document(r#"{"mesh":0}"#, "").replace(r#""count":6"#, r#""byteOffset":6,"count":3"#);
    let corners =
        load_glb(&last_three).unwrap().triangles.concat().into_iter().map(DVec3::from).collect::<Vec<_>>();
    assert_eq!(corners, [v(0, 0, 0), v(2, 0, 2), v(2, 0, 0)]);
}
