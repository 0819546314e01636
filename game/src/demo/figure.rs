//! A simple figure whose facing shows, and the player made from it.

use super::DemoHud;
use crate::engine::{BindingsResource, CharacterController, OrbitCamera, PlayerInput, SettingsResource};
use fyrox::{
    core::{
        algebra::{Matrix4, UnitQuaternion, Vector3},
        color::Color,
        pool::Handle,
    },
    graph::SceneGraph,
    material::{Material, MaterialResource},
    scene::{
        base::BaseBuilder,
        camera::{CameraBuilder, PerspectiveProjection, Projection},
        graph::Graph,
        mesh::{
            MeshBuilder,
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
        },
        node::Node,
        pivot::PivotBuilder,
        transform::{Transform, TransformBuilder},
    },
};

const LENS: PerspectiveProjection =
    PerspectiveProjection { fov: 60f32.to_radians(), z_near: 0.1, z_far: 600.0 };
const SUIT: Color = Color::opaque(38, 62, 112);
const TRIM: Color = Color::opaque(245, 245, 240);
const VISOR: Color = Color::opaque(20, 22, 28);
const PACK: Color = Color::opaque(255, 96, 32);

/// A transform at `position`, turned by `yaw` degrees and stretched to `size`.
pub fn transform_at(position: [f32; 3], yaw: f32, size: [f32; 3]) -> Transform {
    TransformBuilder::new()
        .with_local_position(position.into())
        .with_local_rotation(UnitQuaternion::from_axis_angle(&Vector3::y_axis(), yaw.to_radians()))
        .with_local_scale(size.into())
        .build()
}

/// Adds a 1.8 m figure with a Character Controller, and returns its root.
pub fn add_character(
    graph: &mut Graph,
    name: &str,
    suit: Color,
    settings: Option<SettingsResource>,
) -> Handle<Node> {
    let root = add_figure(graph, name, suit);
    graph[root].add_script(controller(settings));
    root
}

/// Adds a figure with the three scripts, a camera and the demo's HUD, and returns its root.
pub fn add_player(
    graph: &mut Graph,
    settings: Option<SettingsResource>,
    bindings: Option<BindingsResource>,
) -> Handle<Node> {
    let root = add_figure(graph, "Player", SUIT);
    let mut orbit = OrbitCamera::default();
    *orbit.target = root;
    let camera_base = BaseBuilder::new().with_name("Camera").with_local_transform(transform_at(
        [0.0, 2.0, -4.0],
        0.0,
        [1.0; 3],
    ));
    let camera = CameraBuilder::new(camera_base.with_script(orbit))
        .with_projection(Projection::Perspective(LENS))
        .build(graph);
    graph.link_nodes(camera, root);

    let mut input = PlayerInput::default();
    (*input.bindings, *input.camera, *input.grab_cursor) = (bindings, camera.to_base(), true);
    // Scripts run in this order, so a tick takes the freshest input.
    graph[root].add_script(input);
    graph[root].add_script(controller(settings));
    graph[root].add_script(DemoHud::default());
    root
}

fn controller(settings: Option<SettingsResource>) -> CharacterController {
    let mut controller = CharacterController::default();
    *controller.settings = settings;
    controller
}

/// Every part is one stretched ball: (name, centre, size, colour). Those off centre are mirrored.
fn add_figure(graph: &mut Graph, name: &str, suit: Color) -> Handle<Node> {
    let parts = [
        ("Head", [0.0, 1.64, 0.0], [0.29, 0.32, 0.31], TRIM),
        ("Visor", [0.0, 1.655, 0.07], [0.25, 0.14, 0.22], VISOR),
        ("Chest", [0.0, 1.25, 0.0], [0.44, 0.5, 0.29], suit),
        ("Hips", [0.0, 0.98, 0.0], [0.36, 0.36, 0.26], suit),
        ("Pack", [0.0, 1.26, -0.15], [0.29, 0.36, 0.18], PACK),
        ("Shoulder", [0.21, 1.37, 0.0], [0.17, 0.17, 0.18], TRIM),
        ("Arm", [0.245, 1.12, 0.0], [0.11, 0.56, 0.13], suit),
        ("Hand", [0.25, 0.83, 0.02], [0.09, 0.13, 0.11], TRIM),
        ("Thigh", [0.095, 0.72, 0.0], [0.18, 0.58, 0.2], suit),
        ("Shin", [0.1, 0.32, -0.005], [0.135, 0.54, 0.15], suit),
        ("Shoe", [0.1, 0.06, 0.045], [0.135, 0.13, 0.3], PACK),
    ];
    // Fyrox leaves a hole in a sphere unless it has as many slices as stacks.
    let ball = SurfaceResource::new_embedded(SurfaceData::make_sphere(18, 18, 0.5, &Matrix4::identity()));
    let figure = PivotBuilder::new(BaseBuilder::new().with_name("Figure")).build(graph);
    for (part, [x, y, z], size, colour) in parts {
        let mut material = Material::standard();
        material.set_property("diffuseColor", colour);
        let surface =
            SurfaceBuilder::new(ball.clone()).with_material(MaterialResource::new_embedded(material)).build();
        let sides: &[(&str, f32)] = if x == 0.0 { &[("", 0.0)] } else { &[("Left ", x), ("Right ", -x)] };
        for (side, x) in sides {
            let base = BaseBuilder::new()
                .with_name(format!("{side}{part}"))
                .with_local_transform(transform_at([*x, y, z], 0.0, size));
            let mesh = MeshBuilder::new(base).with_surfaces(vec![surface.clone()]).build(graph);
            graph.link_nodes(mesh, figure);
        }
    }
    PivotBuilder::new(BaseBuilder::new().with_name(name).with_child(figure)).build(graph).to_base()
}
