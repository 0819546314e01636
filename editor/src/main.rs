//! The Fyrox editor with the parkour scripts, opened on the course.

use fyrox::event_loop::EventLoop;
use fyrox_parkour::{
    course::CoursePlugin, editor::ParkourEditorPlugin, engine::ParkourPlugin, internals::demo::DemoPlugin,
};
use fyroxed_base::{Editor, StartupData};
use std::{path::Path, process::ExitCode};

fn main() -> ExitCode {
    // Fyrox finds assets from the working directory.
    if !Path::new("data/scene.rgs").exists() {
        eprintln!("error: start the editor in the project's top folder, the one that holds data/scene.rgs");
        return ExitCode::FAILURE;
    }
    let Ok(event_loop) = EventLoop::new() else {
        eprintln!("error: there is no display to open the editor on; set DISPLAY or WAYLAND_DISPLAY");
        return ExitCode::FAILURE;
    };
    let scenes = vec!["data/scene.rgs".into()];
    let mut editor = Editor::new(Some(StartupData {
        working_directory: Default::default(),
        scenes,
        named_objects: false,
    }));
    editor.add_game_plugin(ParkourPlugin::default().with_ron_settings());
    editor.add_game_plugin(CoursePlugin::default());
    editor.add_game_plugin(DemoPlugin::default());
    editor.add_editor_plugin(ParkourEditorPlugin::default());
    editor.run(event_loop);
    ExitCode::SUCCESS
}
