//! A route that is laid out in a scene, as nodes that can be dragged in the editor.

use crate::{
    engine::{global_matrix, to_sim},
    nav::Waypoint,
};
use fyrox::{core::math::Matrix4Ext, scene::graph::Graph};

/// The name of the node whose children are the waypoints.
const ROUTE: &str = "Autoplay";

/// The children of the node named `Autoplay`, in order. Each one's name is its
/// [`Cue`](crate::nav::Cue). An error says what is wrong with them.
pub fn autoplay_route(graph: &Graph) -> Result<Vec<Waypoint>, String> {
    let route = graph.linear_iter().find(|node| node.name().trim().eq_ignore_ascii_case(ROUTE));
    let points = route.map(|route| route.children()).filter(|points| !points.is_empty());
    let points =
        points.ok_or(format!("has no route: a node named `{ROUTE}` with waypoints as its children"))?;
    (points.iter().zip(1..))
        .map(|(point, number)| {
            let cue = graph[*point].name().parse().map_err(|why| format!("waypoint {number}: {why}"))?;
            Ok(Waypoint { place: to_sim(global_matrix(graph, *point).position()), cue })
        })
        .collect()
}
