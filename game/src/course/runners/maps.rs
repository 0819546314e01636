//! Bakes the runners' maps when they are first needed, and as seldom as can be.

use crate::{
    course::store::{KeptMap, Store},
    engine::{CharacterController, SceneWorld},
    nav::{BakeError, NavMap},
    settings::Settings,
    world::{Body, World},
};
use fyrox::{
    core::pool::Handle,
    engine::GraphicsContext,
    scene::{
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
    script::ScriptContext,
};
use std::sync::{Arc, OnceLock};

/// Maps that are kept besides those in use, for other settings or scenes.
const SPARE_MAPS: usize = 4;
/// A runner that is under way takes a new map when its settings have been the same for this many seconds.
const SETTLING: f64 = 1.0;

/// The settings of the character on `node`, without those that change no route.
pub(super) fn settings_of(graph: &Graph, node: Handle<Node>) -> Option<Settings> {
    let settings = graph[node].try_get_script::<CharacterController>()?.current_settings();
    Some(Settings { camera: Default::default(), animation: Default::default(), ..settings })
}

/// Settings that lag behind a slider while it is dragged.
#[derive(Clone, Debug, Default)]
pub(super) struct Settled {
    settled: Option<Settings>,
    /// Other ones, and for how many seconds they have been the same.
    latest: Option<(Settings, f64)>,
}

impl Settled {
    pub fn follow(&mut self, now: Settings, seconds: f64) -> &Settings {
        let settled = self.settled.get_or_insert(now);
        if *settled != now {
            let steady =
                self.latest.filter(|latest| latest.0 == now).map_or(0.0, |latest| latest.1 + seconds);
            self.latest = Some((now, steady));
            if steady >= SETTLING {
                *settled = now;
            }
        }
        settled
    }
}

/// The map of a script's scene for characters with these `settings`. With a window, it is none while it
/// bakes on another thread. Without one the update waits, so that a run can be repeated.
pub(super) fn map_for(
    ctx: &mut ScriptContext,
    settings: &Settings,
) -> Option<Result<Arc<NavMap>, BakeError>> {
    let scene = ctx.scene_handle;
    if let Some(kept) =
        Store::find(ctx)?.maps.iter_mut().find(|kept| kept.scene == scene && kept.settings == *settings)
    {
        kept.unused_for = 0;
        return kept.map.get().cloned();
    }
    let (level, settings, map) = (fixed_part(&ctx.scene.graph), *settings, Arc::new(OnceLock::new()));
    let baked = Arc::clone(&map);
    let bake = move || _ = baked.set(NavMap::bake(&level, &settings.rules()).map(Arc::new));
    match ctx.graphics_context {
        GraphicsContext::Initialized(_) => drop(std::thread::spawn(bake)),
        GraphicsContext::Uninitialized(_) => bake(),
    }
    let maps = &mut Store::find(ctx)?.maps;
    maps.sort_by_key(|kept| kept.unused_for);
    maps.truncate(maps.partition_point(|kept| kept.unused_for <= 1) + SPARE_MAPS);
    maps.push(KeptMap { scene, settings, map: map.clone(), unused_for: 0 });
    map.get().cloned()
}

/// The static bodies alone. Characters and props would be in the way of the trials, and a platform does not
/// stay where it is mapped.
fn fixed_part(graph: &Graph) -> World {
    let scene = SceneWorld::inspect(graph);
    let moves = |collider: Handle<Node>| {
        graph[graph[collider].parent()]
            .cast::<RigidBody>()
            .is_some_and(|body| body.body_type() != RigidBodyType::Static)
    };
    let moving: Vec<_> =
        scene.world().bodies().map(Body::id).filter(|body| scene.node_of(*body).is_some_and(moves)).collect();
    let mut world = scene.into_world();
    moving.into_iter().for_each(|body| world.remove(body));
    world
}
