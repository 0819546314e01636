//! Runs scenes without a window, a sound device or a wall clock.

use super::ParkourPlugin;
use crate::files::{FileError, read_bytes};
use fyrox::{
    asset::{
        io::FsResourceIo,
        manager::ResourceManager,
        registry::{RegistryContainer, RegistryContainerExt},
    },
    core::dyntype::DynTypeConstructorContainer,
    core::{algebra::Vector2, futures::executor::block_on, pool::Handle, task::TaskPool, visitor::Visitor},
    engine::{ApplicationLoopController, Engine, EngineInitParams, SerializationContext},
    graph::SceneGraph,
    gui::constructor::new_widget_constructor_container,
    renderer::{bundle::RenderDataBundleStorage, observer::ObserverPosition},
    scene::{Scene, SceneContainer, SceneLoader, camera::Camera, node::Node},
    script::ScriptTrait,
};
use std::{cell::Cell, path::Path, sync::Arc};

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

/// Fyrox's own start-up rescans `data` and writes to it, dropping the entries of any asset type
/// that this program does not know. Looking at a level must not change its project.
fn read_registry(resources: &ResourceManager) -> Result<(), FileError> {
    let shared = resources.state().resource_registry.clone();
    let mut registry = shared.lock();
    let path = registry.path().to_owned();
    let entries = block_on(RegistryContainer::load_from_file(&path, &*resources.resource_io()));
    let mut editing = registry.modify();
    editing
        .set_container(entries.map_err(|cause| FileError::new(&path, format!("cannot be read: {cause}")))?);
    // Dropping this would save the file.
    std::mem::forget(editing);
    registry.status_flag().mark_as_loaded();
    Ok(())
}

/// The parts of an engine that scenes are loaded with, which a plugin can keep for later.
#[derive(Clone)]
pub struct SceneSource {
    serialization_context: Arc<SerializationContext>,
    dyn_type_constructors: Arc<DynTypeConstructorContainer>,
    /// The resources.
    pub resource_manager: ResourceManager,
}

impl From<&Engine> for SceneSource {
    fn from(engine: &Engine) -> Self {
        Self {
            serialization_context: engine.serialization_context.clone(),
            dyn_type_constructors: engine.dyn_type_constructors.clone(),
            resource_manager: engine.resource_manager.clone(),
        }
    }
}

/// Reads a `.rgs` scene from anywhere on disk. The assets that it uses are looked up in
/// `data/resources.registry` under the working directory.
pub fn load_scene(source: impl Into<SceneSource>, path: &Path) -> Result<Scene, FileError> {
    let source = source.into();
    let damaged = |cause| FileError::new(path, format!("is not a Fyrox scene, or is cut off: {cause:.200}"));
    let bytes = read_bytes(path, crate::level::MOST_MEGABYTES)?;
    let mut visitor = Visitor::load_from_memory(&bytes).map_err(|error| damaged(error.to_string()))?;
    read_registry(&source.resource_manager)?;
    let loader = SceneLoader::load(
        "Scene",
        source.serialization_context,
        source.dyn_type_constructors,
        source.resource_manager,
        &mut visitor,
        Some(path.to_owned()),
    );
    let mut scene = block_on(loader.map_err(|error| damaged(error.to_string()))?.finish());
    if let Some(orphan) =
        scene.graph.linear_iter().find(|node| node.resource().is_some_and(|prefab| !prefab.is_ok()))
    {
        let why = format!(
            "the prefab or model of the node `{}` is missing from the project's data folder, or damaged",
            orphan.name()
        );
        return Err(FileError::new(path, why));
    }
    scene.graph.update_hierarchical_data();
    Ok(scene)
}
