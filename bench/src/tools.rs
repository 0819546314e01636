//! Times what the designer's tools work out from a level.

use crate::scene::Scene;
use fyrox_parkour::{
    internals::reach::{Arc, EdgeSurvey},
    math::DVec3,
    settings::Settings,
};
use std::time::Instant;

pub const HEADER: &str = "scene,triangles,world_ms,arcs_ms,edges,edges_ms";

/// A line under [`HEADER`]: the worst of five views.
pub fn measure(scene: &Scene) -> String {
    fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
        let (start, result) = (Instant::now(), work());
        (start.elapsed().as_secs_f64() * 1e3, result)
    }
    let ((world_ms, world), rules) = (timed(|| scene.fixed_world()), Settings::default().rules());
    let views = || scene.spawns.iter().copied().take(5);
    let arcs_ms =
        views().map(|feet| timed(|| Arc::in_level(&world, &rules, feet, DVec3::Z)).0).fold(0.0, f64::max);
    let survey = |centre| {
        let mut survey = EdgeSurvey::new(&world, &rules, centre, EdgeSurvey::RADIUS);
        std::iter::from_fn(|| (!survey.is_done()).then(|| survey.step(&world, &rules))).flatten().count()
    };
    let (edges_ms, edges) =
        views().map(|centre| timed(|| survey(centre))).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
    format!(
        "{},{},{world_ms:.1},{arcs_ms:.1},{edges},{edges_ms:.0}",
        scene.name,
        scene.triangles.len() + 12 * scene.blocks.len()
    )
}
