//! Switches off the cameras that would be drawn over or under a new player's.

use crate::engine::OrbitCamera;
use fyrox::{
    core::{math::Rect, pool::Handle},
    graph::SceneGraph,
    scene::{camera::Camera, graph::Graph, node::Node},
};
use fyroxed_base::{
    command::{CommandContext, CommandTrait},
    scene::commands::GameSceneContext,
};

#[derive(Debug)]
pub(super) struct SwitchOffCameras(Vec<Handle<Node>>);

impl SwitchOffCameras {
    /// Those under `root` that fill the window and belong to no player.
    pub fn under(graph: &Graph, root: Handle<Node>) -> Self {
        let fills_window = |camera: &Camera| {
            camera.is_enabled()
                && camera.render_target().is_none()
                && camera.viewport() == Rect::new(0.0, 0.0, 1.0, 1.0)
        };
        let rivals = graph
            .traverse_iter(root)
            .filter(|(_, node)| node.cast().is_some_and(fills_window) && !node.has_script::<OrbitCamera>());
        Self(rivals.map(|(handle, _)| handle).collect())
    }

    fn set_enabled(&self, context: &mut dyn CommandContext, is_enabled: bool) {
        let graph = &mut context.get_mut::<GameSceneContext>().scene.graph;
        for node in &self.0 {
            graph[*node].cast_mut::<Camera>().map(|camera| camera.set_enabled(is_enabled));
        }
    }
}

impl CommandTrait for SwitchOffCameras {
    fn name(&mut self, _context: &dyn CommandContext) -> String {
        "Switch Off Cameras".to_owned()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        self.set_enabled(context, false);
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.set_enabled(context, true);
    }
}
