//! Builds a player, or a character that the game drives, out of the scripts.

use super::{
    BindingsResource, CharacterAnimator, CharacterController, OrbitCamera, PlayerInput, PosesResource,
    SettingsResource,
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        camera::{CameraBuilder, PerspectiveProjection, Projection},
        graph::Graph,
        node::Node,
        pivot::PivotBuilder,
        sound::listener::ListenerBuilder,
        transform::TransformBuilder,
    },
};

const LENS: PerspectiveProjection =
    PerspectiveProjection { fov: 60f32.to_radians(), z_near: 0.1, z_far: 600.0 };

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

impl CharacterFiles {
    /// Where a project keeps the settings for its player, if it is laid out as the demo is.
    pub const SETTINGS: &str = "data/settings/default.ron";
    /// The same for its poses.
    pub const POSES: &str = "data/animation/default.poses";
    /// The same for its controls.
    pub const BINDINGS: &str = "data/settings/controls.bindings";
}

/// Adds an animated character that nothing drives yet, at the origin.
pub fn add_character(graph: &mut Graph, name: &str, files: CharacterFiles) -> Handle<Node> {
    let root = PivotBuilder::new(BaseBuilder::new().with_name(name)).build(graph).to_base();
    add_body(&mut graph[root], files);
    root
}

/// Adds an animated character with input and a camera, at the origin.
pub fn add_player(graph: &mut Graph, files: CharacterFiles) -> Handle<Node> {
    let root = PivotBuilder::new(BaseBuilder::new().with_name("Player")).build(graph).to_base();
    let mut orbit = OrbitCamera::default();
    *orbit.target = root;
    let listener = ListenerBuilder::new(BaseBuilder::new().with_name("Listener")).build(graph);
    let place = TransformBuilder::new().with_local_position(Vector3::new(0.0, 2.0, -4.0)).build();
    let base = BaseBuilder::new().with_name("Camera").with_local_transform(place).with_child(listener);
    let camera = CameraBuilder::new(base.with_script(orbit))
        .with_projection(Projection::Perspective(LENS))
        .build(graph);
    graph.link_nodes(camera, root);

    let mut input = PlayerInput::default();
    (*input.bindings, *input.camera, *input.grab_cursor) = (files.bindings.clone(), camera.to_base(), true);
    // Scripts run in this order, so a tick takes the freshest input.
    graph[root].add_script(input);
    add_body(&mut graph[root], files);
    root
}

fn add_body(node: &mut Node, files: CharacterFiles) {
    let (mut controller, mut animator) = (CharacterController::default(), CharacterAnimator::default());
    (*controller.settings, *animator.poses) = (files.settings, files.poses);
    node.add_script(controller);
    node.add_script(animator);
}
