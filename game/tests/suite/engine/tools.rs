//! The tuning panel, slow motion and single step.

use super::*;
use fyrox::{
    core::algebra::Vector2,
    gui::{
        UserInterface, button::ButtonMessage, check_box::CheckBoxMessage, message::MessageData,
        scroll_bar::ScrollBarMessage,
    },
};
use fyrox_parkour::{
    files::TextFile,
    internals::{
        files::declarations,
        tuner::{Draft, TuningPanel},
    },
};

#[test]
fn the_panel_has_every_setting_and_its_widgets_change_preset_reset_and_save() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "// Mine.\n()").unwrap();
    let mut ui = UserInterface::new(Vector2::new(800.0, 600.0));
    let mut panel = TuningPanel::new(&mut ui, Draft::new(Settings::default(), Some(file.path().to_owned())));
    for setting in declarations(&Settings::default()) {
        assert!(ui.find_by_name_from_root(&setting.path).is_some(), "{}", setting.path);
    }
    fn operate(
        ui: &mut UserInterface,
        panel: &mut TuningPanel,
        name: &str,
        data: impl MessageData,
    ) -> Settings {
        let widget = ui.find_by_name_from_root(name).unwrap().0;
        ui.post(widget, data);
        while let Some(message) = ui.poll_message() {
            panel.on_message(ui, &message);
        }
        *panel.draft().current()
    }
    let (ui, panel) = (&mut ui, &mut panel);
    assert_eq!(operate(ui, panel, "classic", ButtonMessage::Click), Settings::classic());
    assert_eq!(operate(ui, panel, "Reset", ButtonMessage::Click), Settings::default());
    assert!(operate(ui, panel, "jump.height", ScrollBarMessage::Value(0.6)).jump.height > 2.0);
    let changed = operate(ui, panel, "camera.invert_y", CheckBoxMessage::Check(Some(true)));
    assert!(changed.camera.invert_y && Settings::load(file.path()) == Ok(Settings::default()));
    operate(ui, panel, "Save", ButtonMessage::Click);
    assert_eq!(Settings::load(file.path()), Ok(changed));
    assert!(std::fs::read_to_string(&file).unwrap().starts_with("// Mine."));
}

#[test]
fn slow_motion_runs_the_same_ticks_later_and_a_pause_runs_one_for_each_step() {
    fn plugin(game: &mut Game) -> &mut ParkourPlugin {
        game.headless.engine.plugins_mut().iter_mut().find_map(|plugin| plugin.cast_mut()).unwrap()
    }
    let leap = Intent { jump: true, ..sprint(DVec3::Z) };
    let [mut full, mut slow] = [0; 2].map(|_| Game::new(Settings::default()));
    plugin(&mut slow).set_time_scale(0.25);
    assert_eq!(slow.hold(leap, 2.0), full.hold(leap, 0.5));

    plugin(&mut slow).set_time_scale(0.0);
    assert_eq!(slow.hold(leap, 1.0), full.feet());
    plugin(&mut slow).step_once();
    assert_eq!(slow.hold(leap, 1.0), full.hold(leap, DT));
}
