//! Reads a scene from anywhere on disk, without changing its project.

use crate::files::{FileError, read_bytes};
use fyrox::{
    asset::{
        manager::ResourceManager,
        registry::{RegistryContainer, RegistryContainerExt},
    },
    core::{dyntype::DynTypeConstructorContainer, futures::executor::block_on, visitor::Visitor},
    engine::{Engine, SerializationContext},
    scene::{Scene, SceneLoader},
};
use std::{path::Path, sync::Arc};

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
