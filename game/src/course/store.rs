//! The part of the plugin that scripts reach into.

use super::{BestBook, Contestant, CoursePlugin, nodes::Figure};
use crate::{
    nav::{BakeError, NavMap},
    settings::Settings,
};
use fyrox::{
    core::pool::Handle,
    scene::{Scene, node::Node},
    script::ScriptContext,
};
use std::sync::{Arc, OnceLock};

/// The map of one scene for characters with these settings.
#[derive(Debug)]
pub(super) struct KeptMap {
    pub scene: Handle<Scene>,
    pub settings: Settings,
    /// Empty while it is being baked.
    pub map: Arc<OnceLock<Result<Arc<NavMap>, BakeError>>>,
    /// Updates since a runner last asked for it.
    pub unused_for: u32,
}

#[derive(Debug, Default)]
pub(super) struct Store {
    pub bests: BestBook,
    pub maps: Vec<KeptMap>,
    /// Each adds itself, so that no part has to search its scene.
    pub contestants: Vec<(Handle<Scene>, Handle<Node>)>,
}

impl Store {
    pub fn find<'a>(ctx: &'a mut ScriptContext) -> Option<&'a mut Self> {
        Some(&mut ctx.plugins.of_type_mut::<CoursePlugin>()?.store)
    }
}

/// The contestants in a script's scene.
pub(super) fn contestants(ctx: &ScriptContext) -> Vec<Figure> {
    let (graph, plugin) = (&ctx.scene.graph, ctx.plugins.of_type_ref::<CoursePlugin>());
    let all = plugin.into_iter().flat_map(|plugin| &plugin.store.contestants);
    all.filter(|(scene, _)| *scene == ctx.scene_handle)
        .filter_map(|(_, node)| Figure::of(graph, *node).filter(|_| graph[*node].has_script::<Contestant>()))
        .collect()
}
