//! A pale character that acts out a run.

use crate::{
    course::nodes::script,
    engine::{CharacterAnimator, CharacterController, CharacterFiles, add_character, set_world_pose},
    math::DPose3,
    replay::Recording,
    sim::Moment,
};
use fyrox::{
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use std::sync::Arc;

const PALE: (Color, f32) = (Color::opaque(120, 235, 255), 0.85);

/// A recording's moments, one for each tick of `dt` seconds.
pub(super) fn resampled(recording: &Recording, dt: f64) -> Arc<[Moment]> {
    let stride = recording.label.hz * dt;
    (0u32..)
        .map_while(|tick| recording.moments.get((f64::from(tick) * stride).round() as usize).copied())
        .collect()
}

/// Adds a likeness of `runner` that acts out `moments`.
pub(super) fn add(graph: &mut Graph, runner: Handle<Node>, moments: Arc<[Moment]>) -> Option<Handle<Node>> {
    let start = moments.first()?.position;
    let settings = (*script::<CharacterController>(graph, runner)?.settings).clone();
    let likeness = script::<CharacterAnimator>(graph, runner).map(|animator| animator.clone());
    let ghost = add_character(graph, "Ghost", CharacterFiles { settings, ..Default::default() });
    set_world_pose(graph, ghost, DPose3::from_translation(start));
    let controller = script::<CharacterController>(graph, ghost)?;
    *controller.solid = false;
    controller.act_out(moments);
    let animator = script::<CharacterAnimator>(graph, ghost)?;
    *animator = likeness.unwrap_or_default();
    animator.set_wash(PALE.0, PALE.1);
    Some(ghost)
}

/// Removes it if it has finished or `must_go`, and says whether it is still there.
pub(super) fn keep(graph: &mut Graph, ghost: Handle<Node>, must_go: bool) -> bool {
    let stays = !must_go
        && script::<CharacterController>(graph, ghost).is_some_and(|controller| controller.is_piloted());
    if !stays && graph.is_valid_handle(ghost) {
        graph.remove_node(ghost);
    }
    stays
}
