//! The demo's player and other characters.

use super::{DemoHud, DemoSounds};
use crate::engine::{
    BindingsResource, CharacterAnimator, CharacterController, OrbitCamera, PlayerInput, PosesResource,
    SettingsResource,
};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        color::Color,
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        camera::{CameraBuilder, PerspectiveProjection, Projection},
        graph::Graph,
        node::Node,
        pivot::PivotBuilder,
        sound::listener::ListenerBuilder,
        transform::{Transform, TransformBuilder},
    },
};

const LENS: PerspectiveProjection =
    PerspectiveProjection { fov: 60f32.to_radians(), z_near: 0.1, z_far: 600.0 };

/// A transform at `position`, turned by `yaw` degrees and stretched to `size`.
pub fn transform_at(position: [f32; 3], yaw: f32, size: [f32; 3]) -> Transform {
    TransformBuilder::new()
        .with_local_position(position.into())
        .with_local_rotation(UnitQuaternion::from_axis_angle(&Vector3::y_axis(), yaw.to_radians()))
        .with_local_scale(size.into())
        .build()
}

/// The files that a character's scripts point at. Each has a built-in stand-in.
#[derive(Clone, Debug, Default)]
pub struct CharacterFiles {
    /// How it moves.
    pub settings: Option<SettingsResource>,
    /// How it is animated.
    pub poses: Option<PosesResource>,
    /// A player's controls.
    pub bindings: Option<BindingsResource>,
}

/// Adds an animated character that nothing drives yet, with a top of this `tint`.
pub fn add_character(graph: &mut Graph, name: &str, tint: Color, files: CharacterFiles) -> Handle<Node> {
    let root = PivotBuilder::new(BaseBuilder::new().with_name(name)).build(graph).to_base();
    add_body(&mut graph[root], tint, files);
    root
}

/// Adds an animated character with input, a camera and the demo's HUD.
pub fn add_player(graph: &mut Graph, files: CharacterFiles) -> Handle<Node> {
    let root = PivotBuilder::new(BaseBuilder::new().with_name("Player")).build(graph).to_base();
    let mut orbit = OrbitCamera::default();
    *orbit.target = root;
    let listener = ListenerBuilder::new(BaseBuilder::new().with_name("Listener")).build(graph);
    let place = transform_at([0.0, 2.0, -4.0], 0.0, [1.0; 3]);
    let base = BaseBuilder::new().with_name("Camera").with_local_transform(place).with_child(listener);
    let camera = CameraBuilder::new(base.with_script(orbit))
        .with_projection(Projection::Perspective(LENS))
        .build(graph);
    graph.link_nodes(camera, root);

    let mut input = PlayerInput::default();
    (*input.bindings, *input.camera, *input.grab_cursor) = (files.bindings.clone(), camera.to_base(), true);
    // Scripts run in this order, so a tick takes the freshest input.
    graph[root].add_script(input);
    add_body(&mut graph[root], *CharacterAnimator::default().tint, files);
    graph[root].add_script(DemoHud::default());
    root
}

fn add_body(node: &mut Node, tint: Color, files: CharacterFiles) {
    let (mut controller, mut animator) = (CharacterController::default(), CharacterAnimator::default());
    (*controller.settings, *animator.poses, *animator.tint) = (files.settings, files.poses, tint);
    node.add_script(controller);
    node.add_script(animator);
    node.add_script(DemoSounds);
}
