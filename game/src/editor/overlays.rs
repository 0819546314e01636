//! Lines in the scene view: a selected character's size and camera, jump arcs, and the edges that moves take.

use super::actions::MARKER_TAG;
use crate::{
    engine::{CharacterController, SceneWorld, to_engine, to_pose},
    geometry::{direction_of, horizontal},
    math::{DPose3, DVec3},
    reach::{Arc, Edge, EdgeSurvey},
    settings::Settings,
    world::World,
};
use fyrox::{
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{
        debug::{Line, SceneDrawingContext},
        graph::Graph,
        node::Node,
    },
};
use std::time::{Duration, Instant};

/// Edges are shown round a point this many metres ahead of the view.
const EDGES_AHEAD: f64 = 16.0;
/// The most of a frame that goes on finding edges.
const BUDGET: Duration = Duration::from_millis(40);

/// In the order of [`Leap`](crate::reach::Leap).
const ARCS: [Color; 4] = [
    Color::opaque(0, 170, 60),
    Color::opaque(130, 130, 130),
    Color::opaque(0, 70, 255),
    Color::opaque(220, 0, 220),
];
const CAPSULE: Color = Color::opaque(0, 220, 255);
const GROUND: Color = Color::opaque(0, 200, 70);
const CAMERA: Color = Color::opaque(255, 220, 0);

fn colour_of(edge: &Edge) -> Color {
    match edge.allows {
        Some("vault") => Color::opaque(0, 230, 60),
        Some("mantle") => Color::opaque(0, 110, 255),
        Some("hang") => Color::opaque(255, 240, 0),
        Some(_) => Color::opaque(230, 0, 230),
        None if edge.is_climbable => Color::opaque(40, 40, 40),
        None => Color::opaque(255, 0, 0),
    }
}

/// The overlays of one scene, which are worked out again whenever what they came from changes.
pub struct Overlays {
    scene: SceneWorld,
    is_stale: bool,
    /// The world's revision and the settings that all of this was found under.
    found_under: Option<(u64, Settings)>,
    arcs: Vec<(DPose3, Vec<Arc>)>,
    edges: Vec<Edge>,
    /// A survey round this centre, and what it has found so far.
    survey: Option<(DVec3, EdgeSurvey, Vec<Edge>)>,
}

impl Overlays {
    /// Overlays for the colliders of `graph` as they are now.
    pub fn new(graph: &Graph) -> Self {
        Self {
            scene: SceneWorld::inspect(graph),
            is_stale: false,
            found_under: None,
            arcs: Vec::new(),
            edges: Vec::new(),
            survey: None,
        }
    }

    /// Has every collider copied afresh when next needed. Moving a body is noticed without this; changing a mesh is not.
    pub fn expect_change(&mut self) {
        self.is_stale = true;
    }

    /// What characters collide with.
    pub fn world(&mut self, graph: &Graph) -> &World {
        if std::mem::take(&mut self.is_stale) {
            (self.scene, self.found_under) = (SceneWorld::inspect(graph), None);
        }
        self.scene.world()
    }

    /// The ledges near the view, as of the last [`Self::update`].
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// Each marker's place and arcs, as of the last [`Self::update`].
    pub fn arcs(&self) -> &[(DPose3, Vec<Arc>)] {
        &self.arcs
    }

    /// Whether edges are still being found, so that it needs more updates.
    pub fn is_busy(&self) -> bool {
        self.survey.as_ref().is_some_and(|(_, survey, _)| !survey.is_done())
    }

    /// Catches up with the scene. `view` is the eye and the direction of view, if edges are wanted.
    pub fn update(&mut self, graph: &mut Graph, settings: &Settings, view: Option<(DVec3, DVec3)>) {
        let is_marker = |node: &&Node| node.tag() == MARKER_TAG && node.global_visibility();
        if view.is_none() && graph.linear_iter().find(is_marker).is_none() {
            (self.arcs, self.edges, self.survey) = Default::default();
            return;
        }
        self.world(graph);
        self.scene.advance(graph, 1.0);
        let (world, rules) = (self.scene.world(), settings.rules());
        if self.found_under.replace((world.revision(), *settings)) != Some((world.revision(), *settings)) {
            (self.arcs, self.survey) = (Vec::new(), None);
        }

        let markers = graph.linear_iter().filter(is_marker);
        let known = std::mem::take(&mut self.arcs);
        self.arcs.extend(markers.map(|marker| to_pose(&marker.global_transform()).0).map(|place| {
            let direction = horizontal(place.rotation * DVec3::Z).normalize_or(DVec3::Z);
            let arcs = known.iter().find(|(known, _)| *known == place).map(|(_, arcs)| arcs.clone());
            (place, arcs.unwrap_or_else(|| Arc::in_level(world, &rules, place.translation, direction)))
        }));

        let Some(centre) = view.map(|(eye, direction)| eye + direction * EDGES_AHEAD) else {
            (self.edges, self.survey) = (Vec::new(), None);
            return;
        };
        self.survey.take_if(|(last, ..)| last.distance(centre) > 0.2 * EdgeSurvey::RADIUS);
        let is_new = self.survey.is_none();
        let (_, survey, found) = self.survey.get_or_insert_with(|| {
            (centre, EdgeSurvey::new(world, &rules, centre, EdgeSurvey::RADIUS), Vec::new())
        });
        let (start, has_work) = (Instant::now(), is_new || !survey.is_done());
        while !survey.is_done() && start.elapsed() < BUDGET {
            found.extend(survey.step(world, &rules));
        }
        if has_work {
            self.edges.clone_from(found);
        }
    }

    /// Draws the arcs and edges, and the size and camera of each `selected` character.
    pub fn draw(&self, graph: &Graph, selected: &[Handle<Node>], lines: &mut SceneDrawingContext) {
        for edge in &self.edges {
            // Lines are a pixel wide, so a few make a band.
            for rise in [0.02, 0.04, 0.06, 0.08] {
                path(lines, edge.ends.map(|end| end + DVec3::Y * rise), colour_of(edge));
            }
        }
        for (place, arcs) in &self.arcs {
            path(lines, [place.translation, place.translation + DVec3::Y * 1.8], CAPSULE);
            for arc in arcs {
                path(lines, arc.points.iter().copied(), ARCS[arc.leap as usize]);
                arc.points.last().into_iter().for_each(|end| {
                    lines.draw_wire_sphere(to_engine(*end), 0.15, 12, ARCS[arc.leap as usize])
                });
            }
        }
        for node in selected.iter().filter_map(|node| graph.try_get_node(*node).ok()) {
            if let Some(controller) = node.try_get_script::<CharacterController>() {
                draw_character(lines, to_pose(&node.global_transform()).0, &controller.current_settings());
            }
        }
    }
}

pub(super) fn path(
    lines: &mut SceneDrawingContext,
    points: impl IntoIterator<Item = DVec3, IntoIter: Clone>,
    color: Color,
) {
    let points = points.into_iter().map(to_engine);
    points.clone().zip(points.skip(1)).for_each(|(begin, end)| lines.add_line(Line { begin, end, color }));
}

fn draw_character(lines: &mut SceneDrawingContext, place: DPose3, settings: &Settings) {
    let (feet, rules, camera) = (place.translation, settings.rules(), &settings.camera);
    let (profile, axis) = (rules.profile(), rules.profile().axis(feet));
    for way in (0..8).map(|eighth| direction_of(f64::from(eighth) * std::f64::consts::FRAC_PI_4)) {
        let outline = (0..=17).map(|step| {
            let (end, degrees) =
                if step < 9 { (axis.bottom, step * 90 / 8 - 90) } else { (axis.top(), (step - 9) * 90 / 8) };
            let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
            end + (way * cos + DVec3::Y * sin) * profile.radius
        });
        path(lines, outline, CAPSULE);
    }
    lines.draw_wire_sphere(
        to_engine(feet - DVec3::Y * settings.ground.offset),
        profile.ground_radius as f32,
        20,
        GROUND,
    );

    let (pivot, back) = (
        feet + DVec3::Y * (profile.height * camera.pivot_height),
        horizontal(place.rotation * DVec3::NEG_Z).normalize_or(DVec3::NEG_Z),
    );
    let at = |share: f64, distance: f64| {
        let (sin, cos) =
            (camera.bottom_clamp + (camera.top_clamp - camera.bottom_clamp) * share).to_radians().sin_cos();
        pivot + (back * cos + DVec3::Y * sin) * distance
    };
    for distance in [camera.min_distance, camera.distance, camera.max_distance] {
        path(lines, (0..=24).map(|step| at(f64::from(step) / 24.0, distance)), CAMERA);
    }
    path(lines, [at(0.0, camera.max_distance), pivot, at(1.0, camera.max_distance)], CAMERA);
}
