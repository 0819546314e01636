//! What the Fyrox editor needs beyond the game plugin: Inspector fields for the resources, and
//! saving them whenever an edit is undone, redone or pasted.

use crate::{engine::Bindings, files::Document, settings::Settings};
use fyrox::{
    asset::{Resource, TypedResourceData, manager::ResourceManager},
    core::{Uuid, log::Log},
    engine::ApplicationLoopController,
    gui::inspector::editors::inherit::InheritablePropertyEditorDefinition,
};
use fyroxed_base::{
    Editor, message::Message, plugin::EditorPlugin,
    plugins::inspector::editors::resource::ResourceFieldPropertyEditorDefinition,
};
use rustc_hash::FxHashMap;

/// Add this to the editor with `add_editor_plugin`, beside the game plugin.
#[derive(Default)]
pub struct ParkourEditorPlugin {
    settings: Saver<Settings>,
    bindings: Saver<Bindings>,
}

impl EditorPlugin for ParkourEditorPlugin {
    fn on_start(&mut self, editor: &mut Editor) {
        add_resource_field::<Settings>(editor);
        add_resource_field::<Bindings>(editor);
    }

    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        if matches!(
            message,
            Message::DoCommand(_) | Message::UndoCurrentSceneCommand | Message::RedoCurrentSceneCommand
        ) {
            self.settings.before_command(&editor.engine.resource_manager);
            self.bindings.before_command(&editor.engine.resource_manager);
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _loop: ApplicationLoopController) {
        self.settings.save_changes(&editor.engine.resource_manager);
        self.bindings.save_changes(&editor.engine.resource_manager);
    }
}

fn add_resource_field<T: TypedResourceData>(editor: &Editor) {
    editor
        .property_editors
        .insert(ResourceFieldPropertyEditorDefinition::<T>::new(editor.message_sender.clone()));
    editor.property_editors.insert(InheritablePropertyEditorDefinition::<Option<Resource<T>>>::new());
}

/// On undo the editor saves a resource before it restores the value, and on paste it does not
/// save at all. So whatever a command changed is saved again once the command has run.
#[derive(Default)]
struct Saver<T> {
    before: FxHashMap<Uuid, T>,
}

impl<T: Document + TypedResourceData> Saver<T> {
    fn before_command(&mut self, resources: &ResourceManager) {
        for (uuid, value) in loaded::<T>(resources) {
            self.before.entry(uuid).or_insert(value);
        }
    }

    fn save_changes(&mut self, resources: &ResourceManager) {
        if self.before.is_empty() {
            return;
        }
        for (uuid, value) in loaded::<T>(resources) {
            if self.before.get(&uuid).is_some_and(|before| *before != value)
                && let Some(path) = resources.uuid_to_resource_path(uuid)
                && let Err(error) = value.store(&path)
            {
                Log::err(error.to_string());
            }
        }
        self.before.clear();
    }
}

fn loaded<T: Clone + TypedResourceData>(resources: &ResourceManager) -> Vec<(Uuid, T)> {
    let all = resources.state().resources();
    (all.iter())
        .filter_map(|resource| {
            let header = resource.lock();
            Some((header.uuid, header.state.data_ref_of_type::<T>()?.clone()))
        })
        .collect()
}
