//! What the Fyrox editor needs beyond the game plugin.

mod figures;
mod files;

use crate::{engine::Bindings, pose::PoseBook, settings::Settings};
use fyrox::{
    asset::{Resource, TypedResourceData},
    engine::ApplicationLoopController,
    gui::inspector::editors::inherit::InheritablePropertyEditorDefinition,
};
use fyroxed_base::{
    Editor, message::Message, plugin::EditorPlugin,
    plugins::inspector::editors::resource::ResourceFieldPropertyEditorDefinition,
};

/// Add this to the editor with `add_editor_plugin`, beside the game plugin.
#[derive(Default)]
pub struct ParkourEditorPlugin {
    files: files::Files,
    figures: figures::Figures,
}

impl EditorPlugin for ParkourEditorPlugin {
    fn on_start(&mut self, editor: &mut Editor) {
        add_resource_field::<Settings>(editor);
        add_resource_field::<Bindings>(editor);
        add_resource_field::<PoseBook>(editor);
    }

    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        self.files.before_message(message, editor);
    }

    fn on_post_update(&mut self, editor: &mut Editor, _loop: ApplicationLoopController) {
        self.files.update(editor);
        self.figures.update(editor);
    }
}

fn add_resource_field<T: TypedResourceData>(editor: &Editor) {
    editor
        .property_editors
        .insert(ResourceFieldPropertyEditorDefinition::<T>::new(editor.message_sender.clone()));
    editor.property_editors.insert(InheritablePropertyEditorDefinition::<Option<Resource<T>>>::new());
}
