//! Draws the curves that nodes follow. Control points are nodes, so the editor's own tools drag them.

use super::overlays::path;
use crate::{course::path::PathFollower, engine::to_engine};
use fyrox::{
    core::color::Color,
    scene::{debug::SceneDrawingContext, graph::Graph},
};

const CURVE: Color = Color::opaque(255, 0, 140);
const HANDLES: Color = Color::opaque(70, 70, 90);
/// Lines for each control point.
const STRETCHES: usize = 12;

/// Draws the curve of each Path Follower, with its control points unless it is a mirrored copy.
pub fn draw_paths(graph: &Graph, lines: &mut SceneDrawingContext) {
    for (handle, node) in fyrox::graph::SceneGraph::pair_iter(graph) {
        let Some(follower) = node.try_get_script::<PathFollower>() else { continue };
        let Ok(curve) = follower.curve(graph, handle) else { continue };
        let stretches = STRETCHES * curve.points().len();
        path(lines, (0..=stretches).map(|stretch| curve.at(stretch as f64 / stretches as f64)), CURVE);
        if !*follower.mirrored {
            path(lines, curve.points().iter().copied(), HANDLES);
            curve.points().iter().for_each(|point| lines.draw_wire_sphere(to_engine(*point), 0.4, 12, CURVE));
        }
    }
}
