//! What the plugin needs to know of the scene that is open in the editor.

use crate::{
    engine::{CharacterController, CharacterFiles, PlayerInput, SettingsResource, to_pose},
    files::Document,
    math::DVec3,
    settings::Settings,
};
use fyrox::{
    asset::{Resource, TypedResourceData, manager::ResourceManager},
    core::{futures::executor::block_on, log::Log, pool::Handle},
    graph::SceneGraph,
    scene::{Scene, graph::Graph, node::Node},
};
use fyroxed_base::{Editor, scene::GameScene};
use std::path::Path;

/// Made for a new player when the project has no settings file.
const NEW_SETTINGS: &str = "data/player.parkour";

pub(super) struct OpenScene {
    pub scene: Handle<Scene>,
    /// The parent of the user's nodes.
    pub root: Handle<Node>,
    /// The parent of the editor's own, which are not saved.
    pub editor_root: Handle<Node>,
    pub selected: Vec<Handle<Node>>,
    /// The editor camera's place, and the unit direction of its view.
    pub view: (DVec3, DVec3),
}

impl OpenScene {
    pub fn of(editor: &Editor) -> Option<Self> {
        let entry = editor.scenes.current_scene_entry_ref();
        let open =
            entry.controller.downcast_ref::<GameScene>().filter(|_| editor.scenes.has_active_scene())?;
        let camera = to_pose(
            &editor.engine.scenes[open.scene].graph[open.camera_controller.camera].global_transform(),
        )
        .0;
        Some(Self {
            scene: open.scene,
            root: open.scene_content_root,
            editor_root: open.editor_objects_root.to_base(),
            selected: entry
                .selection
                .as_graph()
                .map(|selection| selection.nodes().to_vec())
                .unwrap_or_default(),
            view: (camera.translation, camera.rotation * DVec3::Z),
        })
    }

    /// The selected character, or else the player.
    pub fn character<'a>(&self, graph: &'a Graph) -> Option<&'a CharacterController> {
        let selected = self.selected.iter().filter_map(|node| graph.try_get_node(*node).ok());
        let players = graph
            .traverse_iter(self.root)
            .map(|(_, node)| node)
            .filter(|node| node.has_script::<PlayerInput>());
        selected.chain(players).find_map(|node| node.try_get_script())
    }

    pub fn settings(&self, graph: &Graph) -> Settings {
        self.character(graph).map(CharacterController::current_settings).unwrap_or_default()
    }
}

/// This project's own files where there are any, and otherwise a settings file that is made for it.
pub(super) fn files_for_new_player(resources: &ResourceManager) -> CharacterFiles {
    fn existing<T: TypedResourceData>(resources: &ResourceManager, path: &str) -> Option<Resource<T>> {
        block_on(Path::new(path).exists().then(|| resources.try_request(path))??).ok()
    }
    let make = || -> Option<SettingsResource> {
        if !Path::new(NEW_SETTINGS).exists() {
            Settings::default()
                .store(NEW_SETTINGS.as_ref())
                .map_err(|error| Log::err(error.to_string()))
                .ok()?;
            resources.update_or_load_registry();
        }
        existing(resources, NEW_SETTINGS)
    };
    CharacterFiles {
        settings: existing(resources, CharacterFiles::SETTINGS).or_else(make),
        poses: existing(resources, CharacterFiles::POSES),
        bindings: existing(resources, CharacterFiles::BINDINGS),
    }
}
