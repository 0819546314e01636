//! The part of the plugin that scripts reach into.

use super::{ParkourPlugin, SceneWorld, input::Gamepads, proxy, puppet::Wardrobe, reload::Reloader};
use fyrox::{
    core::{log::Log, pool::Handle},
    scene::{Scene, graph::Graph},
    script::PluginsRefMut,
};
use rustc_hash::FxHashMap;
use std::sync::Once;

#[derive(Debug)]
pub(super) struct Shared {
    pub hz: f64,
    pub scenes: FxHashMap<Handle<Scene>, SceneWorld>,
    pub reloader: Reloader,
    pub gamepads: Gamepads,
    pub wardrobe: Wardrobe,
}

impl Default for Shared {
    fn default() -> Self {
        Self {
            hz: 60.0,
            scenes: FxHashMap::default(),
            reloader: Reloader::default(),
            gamepads: Gamepads::default(),
            wardrobe: Wardrobe::default(),
        }
    }
}

impl Shared {
    /// Says so, once, if the game did not add the plugin.
    pub fn find<'a>(plugins: &'a mut PluginsRefMut) -> Option<&'a mut Self> {
        static COMPLAINT: Once = Once::new();
        let plugin = plugins.of_type_mut::<ParkourPlugin>();
        if plugin.is_none() {
            COMPLAINT.call_once(|| {
                Log::err("Parkour scripts need `executor.add_plugin(ParkourPlugin::default())`.")
            });
        }
        Some(&mut plugin?.shared)
    }

    /// A scene's colliders are imported when its first character or camera asks for them.
    pub fn scene_world(&mut self, scene: Handle<Scene>, graph: &mut Graph) -> &mut SceneWorld {
        self.scenes.entry(scene).or_insert_with(|| {
            proxy::remove_strays(graph);
            SceneWorld::new(graph, self.hz)
        })
    }
}
