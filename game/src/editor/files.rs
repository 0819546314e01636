//! Keeps the editor's settings resources and their files the same.
//!
//! Left alone, the editor misses files that are saved through a rename, saves before an undo has
//! restored the value, and does not save after a paste. Each would lose somebody's edit.

use crate::{
    engine::{
        Bindings,
        reload::{Reloader, SECONDS_BETWEEN_LOOKS},
    },
    files::Document,
    pose::PoseBook,
    settings::Settings,
};
use fyrox::{
    asset::{Resource, TypedResourceData, manager::ResourceManager},
    core::log::Log,
};
use fyroxed_base::{Editor, message::Message};
use std::time::Instant;

#[derive(Default)]
pub(super) struct Files {
    reloader: Reloader,
    last_look: Option<Instant>,
    settings: BeforeCommand<Settings>,
    bindings: BeforeCommand<Bindings>,
}

impl Files {
    /// Call it before the editor acts on the message.
    pub fn before_message(&mut self, message: &Message, editor: &Editor) {
        if matches!(
            message,
            Message::DoCommand(_) | Message::UndoCurrentSceneCommand | Message::RedoCurrentSceneCommand
        ) {
            let resources = &editor.engine.resource_manager;
            self.save_changes(resources);
            self.reload_changes(editor);
            self.settings = BeforeCommand(loaded(resources).collect());
            self.bindings = BeforeCommand(loaded(resources).collect());
        }
    }

    pub fn update(&mut self, editor: &Editor) {
        self.save_changes(&editor.engine.resource_manager);
        if self.last_look.is_none_or(|last| last.elapsed().as_secs_f64() > SECONDS_BETWEEN_LOOKS) {
            self.reload_changes(editor);
        }
    }

    fn save_changes(&mut self, resources: &ResourceManager) {
        self.settings.save_changes(resources);
        self.bindings.save_changes(resources);
    }

    fn reload_changes(&mut self, editor: &Editor) {
        let resources = &editor.engine.resource_manager;
        loaded::<Settings>(resources)
            .for_each(|(resource, _)| self.reloader.watch(&Some(resource), resources));
        loaded::<Bindings>(resources)
            .for_each(|(resource, _)| self.reloader.watch(&Some(resource), resources));
        loaded::<PoseBook>(resources)
            .for_each(|(resource, _)| self.reloader.watch(&Some(resource), resources));
        self.last_look = Some(Instant::now());
        if self.reloader.look() {
            editor.message_sender.send(Message::ForceSync);
        }
    }
}

/// Each resource with the value that it had before the last command.
#[derive(Default)]
struct BeforeCommand<T: TypedResourceData>(Vec<(Resource<T>, T)>);

impl<T: Document + TypedResourceData> BeforeCommand<T> {
    fn save_changes(&mut self, resources: &ResourceManager) {
        for (resource, before) in self.0.drain(..) {
            let now = resource.data_ref().as_loaded_ref().cloned();
            if let Some(now) = now.filter(|now| *now != before)
                && let Some(path) = resources.uuid_to_resource_path(resource.resource_uuid())
                && let Err(error) = now.store(&path)
            {
                Log::err(format!("Not saved: {error}"));
            }
        }
    }
}

fn loaded<T: Clone + TypedResourceData>(
    resources: &ResourceManager,
) -> impl Iterator<Item = (Resource<T>, T)> {
    let all = resources.state().resources();
    all.into_iter().filter_map(|resource| {
        let value = resource.lock().state.data_ref_of_type::<T>()?.clone();
        Some((resource.try_cast()?, value))
    })
}
