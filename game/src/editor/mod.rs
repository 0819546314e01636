//! What the Fyrox editor needs beyond the game plugin: the Parkour menu, the settings window, overlays,
//! figures, and Inspector fields.

pub(crate) mod actions;
mod cameras;
pub(crate) mod check;
mod figures;
mod files;
mod menu;
mod open_scene;
pub(crate) mod overlays;
pub(crate) mod paths;
mod windows;

use crate::{
    course::{CoursePlugin, cube::CubeLevels, waves::WaveList},
    engine::{Bindings, ParkourPlugin, START_VARIABLE, start_text},
    geometry::yaw_of,
    math::{DPose3, DVec3},
    pose::PoseBook,
    settings::Settings,
};
use check::check_scene;
use fyrox::{
    asset::{Resource, TypedResourceData},
    core::{log::Log, pool::Handle},
    engine::ApplicationLoopController,
    gui::{inspector::editors::inherit::InheritablePropertyEditorDefinition, message::UiMessage},
    scene::Scene,
};
use fyroxed_base::{
    Editor, Mode, message::Message, plugin::EditorPlugin,
    plugins::inspector::editors::resource::ResourceFieldPropertyEditorDefinition,
};
use menu::{Choice, Menu};
use open_scene::{OpenScene, files_for_new_player};
use overlays::Overlays;
use paths::draw_paths;
use windows::{Report, SettingsWindow};

/// Adds the controller, the course parts and the Parkour menu to a game's editor:
/// `fyrox_parkour::editor::install(&mut editor)`.
pub fn install(editor: &mut Editor) {
    editor.add_game_plugin(ParkourPlugin::default());
    editor.add_game_plugin(CoursePlugin::default());
    editor.add_editor_plugin(ParkourEditorPlugin::default());
}

/// The editor's side of the kit. [`install`] adds it, beside the game plugins.
#[derive(Default)]
pub struct ParkourEditorPlugin {
    files: files::Files,
    figures: figures::Figures,
    menu: Menu,
    report: Report,
    settings: Option<SettingsWindow>,
    overlays: Option<(Handle<Scene>, Overlays)>,
    shows_edges: bool,
}

impl ParkourEditorPlugin {
    fn overlays(&mut self, editor: &Editor, open: &OpenScene) -> &mut Overlays {
        let graph = &editor.engine.scenes[open.scene].graph;
        self.overlays.take_if(|(scene, _)| *scene != open.scene);
        &mut self.overlays.get_or_insert_with(|| (open.scene, Overlays::new(graph))).1
    }

    /// Does what was chosen, or says why not.
    fn act(&mut self, choice: Choice, editor: &mut Editor) -> Result<(), &'static str> {
        let open = OpenScene::of(editor).ok_or("Open a scene first.")?;
        let rules = open.settings(&editor.engine.scenes[open.scene].graph).rules();
        let place = actions::place_in_view(
            self.overlays(editor, &open).world(&editor.engine.scenes[open.scene].graph),
            rules.profile(),
            open.view.0,
            open.view.1,
        );
        let (resources, ui) =
            (editor.engine.resource_manager.clone(), editor.engine.user_interfaces.first_mut());
        let graph = &mut editor.engine.scenes[open.scene].graph;
        let message = match choice {
            Choice::AddPlayer => Message::DoCommand(actions::add_player(
                graph,
                open.root,
                place.unwrap_or(DPose3::IDENTITY),
                files_for_new_player(&resources),
            )),
            Choice::AddMarker => {
                Message::DoCommand(actions::add_marker(graph, open.root, place.unwrap_or(DPose3::IDENTITY)))
            }
            Choice::MakeSolid => {
                let command = actions::make_solid(graph, open.root, &open.selected);
                Message::DoCommand(
                    command.ok_or("Select meshes that are not solid yet, or a node above them.")?,
                )
            }
            Choice::CheckScene => {
                let problems = check_scene(graph, open.root, &resources);
                problems.iter().for_each(Log::warn);
                let text =
                    if problems.is_empty() { "No problems found.".to_owned() } else { problems.join("\n\n") };
                self.report.show(ui, "Check Scene", &text);
                return Ok(());
            }
            Choice::Settings => {
                let character = open.character(graph).ok_or("Add a player, or select a character.")?;
                let path = character
                    .settings
                    .as_ref()
                    .and_then(|file| resources.uuid_to_resource_path(file.resource_uuid()));
                let path = path.ok_or("Give the Character Controller a settings file in the Inspector.")?;
                self.settings.iter().for_each(|old| old.close(ui));
                self.settings = Some(SettingsWindow::new(ui, character.current_settings(), path));
                return Ok(());
            }
            Choice::ToggleEdges => {
                self.shows_edges = !self.shows_edges;
                return Ok(());
            }
            Choice::PlayFromHere => {
                let place = place.ok_or("Look at a solid floor that has room for the player.")?;
                if !editor.mode.is_edit() || editor.scenes.current_scene_entry_ref().path.is_none() {
                    return Err("Stop the game if it is running, and save the scene if it is new.");
                }
                set_start(editor, Some(start_text(place.translation, yaw_of(place.rotation * DVec3::Z))));
                Message::SwitchToBuildMode { play_after_build: true }
            }
        };
        editor.message_sender.send(message);
        Ok(())
    }
}

impl EditorPlugin for ParkourEditorPlugin {
    fn on_start(&mut self, editor: &mut Editor) {
        add_resource_field::<Settings>(editor);
        add_resource_field::<Bindings>(editor);
        add_resource_field::<PoseBook>(editor);
        add_resource_field::<WaveList>(editor);
        add_resource_field::<CubeLevels>(editor);
        self.menu = Menu::new(editor.engine.user_interfaces.first_mut(), editor.menu.utils_menu.menu);
        set_start(editor, None);
    }

    fn on_sync_to_model(&mut self, _editor: &mut Editor) {
        // Any command may have changed a mesh.
        self.overlays.iter_mut().for_each(|(_, overlays)| overlays.expect_change());
    }

    fn on_mode_changed(&mut self, editor: &mut Editor) {
        if !matches!(editor.mode, Mode::Build { .. }) {
            set_start(editor, None);
        }
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        self.settings.take_if(|window| !window.on_message(editor.engine.user_interfaces.first(), message));
        if let Some(Err(why)) = self.menu.chosen(message).map(|choice| self.act(choice, editor)) {
            self.report.show(editor.engine.user_interfaces.first_mut(), "Parkour", why);
        }
    }

    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        self.files.before_message(message, editor);
    }

    fn on_post_update(&mut self, editor: &mut Editor, _loop: ApplicationLoopController) {
        self.settings.iter_mut().for_each(|window| window.update(editor.engine.user_interfaces.first()));
        self.files.update(editor);
        let Some(open) = OpenScene::of(editor) else { return };
        self.figures.update(editor, &open);
        let view = self.shows_edges.then_some(open.view);
        let (overlays, scene) = (self.overlays(editor, &open), &mut editor.engine.scenes[open.scene]);
        let settings = open.settings(&scene.graph);
        overlays.update(&mut scene.graph, &settings, view);
        overlays.draw(&scene.graph, &open.selected, &mut scene.drawing_context);
        draw_paths(&scene.graph, &mut scene.drawing_context);
    }

    /// An idle editor stops updating unless a plugin says this.
    fn is_in_preview_mode(&self, _editor: &Editor) -> bool {
        self.overlays.as_ref().is_some_and(|(_, overlays)| overlays.is_busy())
    }
}

fn add_resource_field<T: TypedResourceData>(editor: &Editor) {
    editor
        .property_editors
        .insert(ResourceFieldPropertyEditorDefinition::<T>::new(editor.message_sender.clone()));
    editor.property_editors.insert(InheritablePropertyEditorDefinition::<Option<Resource<T>>>::new());
}

/// Sets or clears the variable that tells the next game which is started where to put its player.
fn set_start(editor: &mut Editor, start: Option<String>) {
    let is_set = editor
        .settings
        .build
        .profiles
        .iter()
        .flat_map(|profile| &profile.run_command.environment_variables)
        .any(|variable| variable.name == START_VARIABLE);
    // Merely borrowing the editor's settings for a change makes it save them.
    if !is_set && start.is_none() {
        return;
    }
    for variables in editor
        .settings
        .build
        .profiles
        .iter_mut()
        .map(|profile| &mut profile.run_command.environment_variables)
    {
        variables.retain(|variable| variable.name != START_VARIABLE);
        if let Some(start) = &start {
            let variable = variables.push_mut(Default::default());
            (variable.name, variable.value) = (START_VARIABLE.to_owned(), start.clone());
        }
    }
}
