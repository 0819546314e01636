//! The part of the plugin that scripts reach into.

use super::{
    ParkourPlugin, SceneWorld, assets, costume::Wardrobe, input::Gamepads, proxy, reload::Reloader,
    rulebook::Rulebooks,
};
use crate::{files::TextFile, sim::Clock};
use fyrox::{
    asset::{Resource, TypedResourceData},
    core::{log::Log, pool::Handle},
    scene::{Scene, graph::Graph},
    script::{PluginsRefMut, ScriptContext},
};
use rustc_hash::FxHashMap;
use std::sync::Once;

#[derive(Debug)]
pub(super) struct Shared {
    pub hz: f64,
    /// How many engine updates have begun.
    pub updates: u64,
    pub scenes: FxHashMap<Handle<Scene>, SceneWorld>,
    pub reloader: Reloader,
    pub gamepads: Gamepads,
    pub wardrobe: Wardrobe,
    pub rulebooks: Rulebooks,
}

impl Default for Shared {
    fn default() -> Self {
        Self {
            hz: Clock::HZ,
            updates: 0,
            scenes: FxHashMap::default(),
            reloader: Reloader::default(),
            gamepads: Gamepads::default(),
            wardrobe: Wardrobe::default(),
            rulebooks: Rulebooks::default(),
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

/// The clock and collision world of a script's scene, beside that scene's graph. None without the plugin.
pub fn scene_world<'a>(ctx: &'a mut ScriptContext) -> Option<(&'a SceneWorld, &'a mut Graph)> {
    let graph = &mut ctx.scene.graph;
    Some((Shared::find(&mut ctx.plugins)?.scene_world(ctx.scene_handle, graph), graph))
}

/// The last good contents of a script's file. From now on, saving the file changes them, and its faults are
/// among [`ParkourPlugin::problems`].
pub fn follow_file<T: Clone + TextFile + TypedResourceData>(
    ctx: &mut ScriptContext,
    file: &Option<Resource<T>>,
) -> Option<T> {
    Shared::find(&mut ctx.plugins)?.reloader.watch(file, ctx.resource_manager);
    assets::current(file)
}
