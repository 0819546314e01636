//! The script messages that a character sends.

use crate::{pose::Touch, sim::Event};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::ScriptMessagePayload,
};

/// Something that happened to a character. Every script on the character's node gets it. So do
/// subscribers on that node's ancestors, and on the collider concerned or its rigid body.
#[derive(Clone, Copy, Debug)]
pub struct CharacterEvent {
    /// The node with the Character Controller.
    pub character: Handle<Node>,
    /// What happened.
    pub event: Event,
    /// The collider that it landed on, entered, left or pushed, if that still exists.
    pub other: Option<Handle<Node>>,
}

/// A footstep, landing, scrape or grip of an animated character. Every script on the character's
/// node gets it, and so do subscribers on that node's ancestors.
#[derive(Clone, Copy, Debug)]
pub struct TouchEvent {
    /// The node with the Character Animator.
    pub character: Handle<Node>,
    /// What touched where.
    pub touch: Touch,
    /// The collider that was touched.
    pub collider: Option<Handle<Node>>,
}

impl ScriptMessagePayload for CharacterEvent {}
impl ScriptMessagePayload for TouchEvent {}

impl CharacterEvent {
    /// The tag of the collider concerned, or else of its rigid body. Empty if neither has one.
    pub fn surface<'a>(&self, graph: &'a Graph) -> &'a str {
        surface_tag(graph, self.other)
    }
}

impl TouchEvent {
    /// The tag of the collider that was touched, or else of its rigid body. Empty if neither has one.
    pub fn surface<'a>(&self, graph: &'a Graph) -> &'a str {
        surface_tag(graph, self.collider)
    }
}

fn surface_tag(graph: &Graph, collider: Option<Handle<Node>>) -> &str {
    let collider = collider.and_then(|collider| graph.try_get_node(collider).ok());
    let body = collider.and_then(|collider| graph.try_get_node(collider.parent()).ok());
    collider.into_iter().chain(body).map(|node| node.tag()).find(|tag| !tag.is_empty()).unwrap_or_default()
}
