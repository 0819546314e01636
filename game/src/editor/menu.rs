//! The Parkour menu.

use fyrox::{
    core::{Uuid, pool::Handle},
    graph::SceneGraph,
    gui::{
        UserInterface,
        menu::{MenuItem, MenuItemMessage, MenuItemPlacement},
        message::UiMessage,
        widget::WidgetMessage,
    },
};
use fyroxed_base::menu::{create_menu_item, create_root_menu_item};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Choice {
    AddPlayer,
    MakeSolid,
    AddMarker,
    CheckScene,
    PlayFromHere,
    Settings,
    ToggleEdges,
}

const ITEMS: [(Choice, &str); 7] = [
    (Choice::AddPlayer, "Add Player"),
    (Choice::MakeSolid, "Make Selected Meshes Solid"),
    (Choice::AddMarker, "Add Jump Marker"),
    (Choice::CheckScene, "Check Scene"),
    (Choice::PlayFromHere, "Play From Here"),
    (Choice::Settings, "Settings..."),
    (Choice::ToggleEdges, "Show or Hide Edges"),
];

#[derive(Default)]
pub(super) struct Menu(Vec<(Choice, Handle<MenuItem>)>);

impl Menu {
    /// Adds it to the bar that `neighbour` is in.
    pub fn new(ui: &mut UserInterface, neighbour: Handle<MenuItem>) -> Self {
        let ctx = &mut ui.build_ctx();
        let items =
            ITEMS.map(|(choice, text)| (choice, create_menu_item(text, Uuid::new_v4(), Vec::new(), ctx)));
        let root = create_root_menu_item("Parkour", Uuid::new_v4(), items.map(|item| item.1).into(), ctx);
        // Fyrox has no message for adding to the bar itself.
        if let Ok(root) = ui.try_get_mut(root) {
            *root.placement = MenuItemPlacement::Bottom;
        }
        ui.send(root, WidgetMessage::LinkWith(ui[neighbour].parent()));
        Self(items.into())
    }

    pub fn chosen(&self, message: &UiMessage) -> Option<Choice> {
        let is_click = matches!(message.data(), Some(MenuItemMessage::Click));
        self.0.iter().find(|(_, item)| is_click && message.destination() == *item).map(|item| item.0)
    }
}
