//! What the characters of one scene share: a clock and a collision world.

use super::{colliders::Colliders, proxy::Proxy};
use crate::{
    geometry::Bounds,
    sim::Clock,
    world::{BodyId, World},
};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};
use rustc_hash::FxHashMap;
use std::cell::OnceCell;

/// What a character has put into the scene, to be taken out when it goes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Member {
    pub proxy: Option<Proxy>,
    body: Option<BodyId>,
    /// Set by its script in each update. A script that is disabled or removed cannot say so.
    is_present: bool,
}

/// The clock and collision world of one scene.
#[derive(Debug)]
pub struct SceneWorld {
    pub(super) world: World,
    pub(super) clock: Clock,
    /// Ticks that scripts must run in this update.
    pub(super) due: u32,
    pub(super) members: FxHashMap<Handle<Node>, Member>,
    member_of: FxHashMap<BodyId, Handle<Node>>,
    pub(super) cameras: Vec<Handle<Node>>,
    colliders: Colliders,
    seconds_since_sync: f64,
    solid_bounds: OnceCell<Bounds>,
}

impl SceneWorld {
    /// The colliders of `graph` as they are now, with a clock that ticks `hz` times a second.
    pub fn new(graph: &Graph, hz: f64) -> Self {
        Self::import(graph, hz, false)
    }

    /// [`Self::new`] for a tool that looks again and again: its warnings are not logged.
    pub fn inspect(graph: &Graph) -> Self {
        Self::import(graph, Clock::HZ, true)
    }

    fn import(graph: &Graph, hz: f64, is_quiet: bool) -> Self {
        let mut scene = Self {
            world: World::default(),
            clock: Clock::new(hz),
            due: 0,
            members: FxHashMap::default(),
            member_of: FxHashMap::default(),
            cameras: Vec::new(),
            colliders: Colliders::default(),
            seconds_since_sync: 0.0,
            solid_bounds: OnceCell::new(),
        };
        scene.colliders.is_quiet = is_quiet;
        scene.colliders.sync(graph, &mut scene.world);
        scene
    }

    /// The collision world.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The seconds that characters are stepped by in this update: whole ticks, and none in a pause.
    pub fn seconds_due(&self) -> f64 {
        f64::from(self.due) * self.tick_seconds()
    }

    /// The length of a tick, in seconds.
    pub fn tick_seconds(&self) -> f64 {
        self.clock.tick_seconds()
    }

    /// The collision world, to keep as it is now.
    pub fn into_world(self) -> World {
        self.world
    }

    /// The collider or character node behind a body.
    pub fn node_of(&self, body: BodyId) -> Option<Handle<Node>> {
        self.colliders.node_of(body).or_else(|| self.member_of.get(&body).copied())
    }

    /// What is amiss with the scene's colliders. Each is also logged, once.
    pub fn warnings(&self) -> &[String] {
        &self.colliders.warnings
    }

    /// [`World::solid_bounds`], worked out at most once a tick.
    pub fn solid_bounds(&self) -> Bounds {
        *self.solid_bounds.get_or_init(|| self.world.solid_bounds())
    }

    /// The nodes of the characters that are running, in no order.
    pub fn characters(&self) -> impl Iterator<Item = Handle<Node>> {
        self.members.keys().copied()
    }

    /// Notes that the character on `node` has run in this update, and has this `body` in the world.
    pub(super) fn attend(&mut self, node: Handle<Node>, body: Option<BodyId>) -> &mut Member {
        let member = self.members.entry(node).or_default();
        if member.body != body {
            member.body.into_iter().for_each(|old| _ = self.member_of.remove(&old));
            self.member_of.extend(body.map(|body| (body, node)));
        }
        (member.body, member.is_present) = (body, true);
        member
    }

    /// Draws platforms a share `blend` of the way through their last tick.
    pub(super) fn present_platforms(&self, graph: &mut Graph, blend: f64) {
        self.colliders.platform_moves.iter().for_each(|platform| platform.present(graph, blend));
    }

    /// Lets `seconds` pass and, if a tick is then due, catches up with the scene.
    pub fn advance(&mut self, graph: &mut Graph, seconds: f64) {
        self.cameras.clear();
        self.members.retain(|_, member| {
            let stays = std::mem::take(&mut member.is_present);
            if !stays {
                if let Some(body) = member.body {
                    self.world.remove(body);
                    self.member_of.remove(&body);
                }
                member.proxy.into_iter().for_each(|proxy| proxy.remove(graph));
            }
            stays
        });
        self.due = self.clock.advance(seconds);
        self.seconds_since_sync += seconds;
        if self.due > 0 {
            self.world.begin_tick(std::mem::take(&mut self.seconds_since_sync).max(f64::EPSILON));
            self.colliders.sync(graph, &mut self.world);
            self.solid_bounds.take();
        }
    }
}
