//! Runs scenes without a window, a sound device or a wall clock.

use super::ParkourPlugin;
use fyrox::{
    asset::{io::FsResourceIo, manager::ResourceManager},
    core::{algebra::Vector2, pool::Handle, task::TaskPool},
    engine::{ApplicationLoopController, Engine, EngineInitParams, SerializationContext},
    graph::SceneGraph,
    gui::constructor::new_widget_constructor_container,
    renderer::{bundle::RenderDataBundleStorage, observer::ObserverPosition},
    scene::{Scene, SceneContainer, camera::Camera, node::Node},
    script::ScriptTrait,
};
use std::{cell::Cell, sync::Arc};

/// A Fyrox engine that is stepped by hand, for tests, tools and servers. Scripts and physics run.
/// Of the plugins only [`ParkourPlugin`] is updated; others just register their scripts.
pub struct Headless {
    /// The engine.
    pub engine: Engine,
}

impl Headless {
    /// An engine with `plugin` and no scene.
    pub fn new(plugin: ParkourPlugin) -> Result<Self, Box<dyn std::error::Error>> {
        let task_pool = Arc::new(TaskPool::new());
        let mut engine = Engine::new(EngineInitParams {
            graphics_context_params: Default::default(),
            serialization_context: Arc::new(SerializationContext::new()),
            widget_constructors: Arc::new(new_widget_constructor_container()),
            dyn_type_constructors: Default::default(),
            resource_manager: ResourceManager::new(Arc::new(FsResourceIo), task_pool.clone()),
            task_pool,
        })
        .map_err(|error| error.to_string())?;
        engine.add_plugin(plugin);
        Ok(Self { engine })
    }

    /// Adds a scene, whose scripts start at the next update.
    pub fn add_scene(&mut self, scene: Scene) -> Handle<Scene> {
        let handle = self.engine.scenes.add(scene);
        self.engine.register_scripted_scene(handle);
        handle
    }

    /// The plugin.
    pub fn plugin(&self) -> Option<&ParkourPlugin> {
        self.engine.plugins().iter().find_map(|plugin| plugin.cast())
    }

    /// The script of this type on a node.
    pub fn script<S: ScriptTrait>(&mut self, scene: Handle<Scene>, node: Handle<Node>) -> Option<&mut S> {
        self.engine.scenes.try_get_mut(scene).ok()?.graph.try_get_node_mut(node).ok()?.try_get_script_mut()
    }

    /// Runs one engine update of `seconds`.
    pub fn update(&mut self, seconds: f64) {
        self.with_plugin(|plugin, scenes| plugin.advance(scenes, seconds));
        let running = Cell::new(true);
        self.engine.update(
            seconds as f32,
            ApplicationLoopController::Headless { running: &running },
            &mut 0.0,
            Default::default(),
        );
    }

    /// Places characters and cameras for a 1280 x 720 frame, drawn `lag` seconds after the last
    /// update and `frame_seconds` after the last frame.
    pub fn present(&mut self, lag: f64, frame_seconds: f64) {
        self.with_plugin(|plugin, scenes| {
            plugin.present(scenes, lag, frame_seconds, Vector2::new(1280.0, 720.0))
        });
    }

    /// What the renderer would draw for each of a scene's cameras. As a real frame does, this tells figures how
    /// large they are in view.
    pub fn gather(&self, scene: Handle<Scene>) -> Vec<RenderDataBundleStorage> {
        let graph = &self.engine.scenes[scene].graph;
        let cameras =
            graph.linear_iter().filter_map(|node| node.cast::<Camera>()).filter(|camera| camera.is_enabled());
        let gather = |camera: &Camera| {
            let (view, pass) = (ObserverPosition::from_camera(camera), "GBuffer".into());
            RenderDataBundleStorage::from_graph(
                graph,
                *camera.render_mask,
                0.0,
                &view,
                pass,
                Default::default(),
                &mut Default::default(),
            )
        };
        cameras.map(gather).collect()
    }

    /// The engine lends out its plugins and its scenes, but not both at once.
    fn with_plugin(&mut self, run: impl FnOnce(&mut ParkourPlugin, &mut SceneContainer)) {
        fn slot(engine: &mut Engine) -> Option<&mut ParkourPlugin> {
            engine.plugins_mut().iter_mut().find_map(|plugin| plugin.cast_mut())
        }
        let Some(mut plugin) = slot(&mut self.engine).map(std::mem::take) else { return };
        run(&mut plugin, &mut self.engine.scenes);
        if let Some(slot) = slot(&mut self.engine) {
            *slot = plugin;
        }
    }
}
