//! The nodes that show a level and its cube.

use super::{
    Cube, CubeLevel, Paint, Side,
    tumble::{LEVEL, ground},
};
use crate::{
    course::looks::{add_block, paint},
    engine::{to_engine, to_engine_rotation},
    math::{DQuat, DVec3},
    world::Bounds,
};
use fyrox::{
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{base::BaseBuilder, graph::Graph, node::Node, pivot::PivotBuilder},
};

const NAME: &str = "Board";
const DARK: Color = Color::opaque(44, 50, 64);
const COLUMN: Color = Color::opaque(104, 114, 134);
const GOAL: Color = Color::opaque(150, 70, 220);
/// The quarter view, in degrees: turned so little that the arrow keys still mean what they show.
const VIEW: (f64, f64) = (28.0, 42.0);

fn colour_of(paint: Paint) -> Color {
    let [red, green, blue] =
        [[206, 202, 194], [214, 38, 38], [36, 96, 224], [240, 204, 24], [240, 120, 16], [36, 164, 64]]
            [paint as usize];
    Color::opaque(red, green, blue)
}

#[derive(Clone, Debug)]
pub(super) struct Board {
    /// Scaled along world up, with the turning body under it.
    foot: Handle<Node>,
    body: Handle<Node>,
    /// By side.
    faces: [Handle<Node>; 6],
    painted: Option<Cube>,
    bounds: Bounds,
}

impl Board {
    /// Builds it under `parent`, in place of any other.
    pub fn new(graph: &mut Graph, parent: Handle<Node>, level: &CubeLevel) -> Self {
        let old: Vec<_> =
            graph[parent].children().iter().copied().filter(|child| graph[*child].tag() == NAME).collect();
        old.into_iter().for_each(|old| graph.remove_node(old));
        let mut pivot = |name: &str, parent: Handle<Node>| {
            let node = PivotBuilder::new(BaseBuilder::new().with_name(name).with_tag(name.to_owned()))
                .build(graph)
                .to_base();
            graph.link_nodes(node, parent);
            node
        };
        let root = pivot(NAME, parent);
        let foot = pivot("Foot", root);
        let body = pivot("Cube", foot);
        graph[body].local_transform_mut().set_position(to_engine(DVec3::Y * 0.45));
        add_block(graph, body, DVec3::ZERO, DVec3::splat(0.88), DARK);
        let faces = Side::ALL.map(|side| {
            let normal = ground(side.step(), 0)
                + DVec3::Y * (f64::from(side == Side::Top) - f64::from(side == Side::Bottom));
            add_block(graph, body, normal * 0.44, DVec3::splat(0.76) - normal.abs() * 0.74, Color::WHITE)
        });

        let mut bounds = Bounds::around(ground(level.start, 0), DVec3::ZERO);
        for (place, cell) in level.cells() {
            let (top, depth) = (ground(place, cell.level), f64::from(cell.level + 1) * LEVEL);
            bounds = bounds.union(Bounds::around(top, DVec3::splat(0.5)));
            add_block(
                graph,
                root,
                top - DVec3::Y * 0.06,
                DVec3::new(0.94, 0.12, 0.94),
                colour_of(cell.paint),
            );
            add_block(graph, root, top - DVec3::Y * (0.1 + 0.5 * depth), DVec3::new(0.9, depth, 0.9), COLUMN);
            if place == level.goal {
                for (width, colour, lift) in
                    [(0.76, GOAL, 0.01), (0.52, Color::WHITE, 0.02), (0.28, GOAL, 0.03)]
                {
                    add_block(graph, root, top, DVec3::new(width, lift, width), colour);
                }
            }
        }
        Self { foot, body, faces, painted: None, bounds }
    }

    /// Whether nothing has removed the cube.
    pub fn is_there(&self, graph: &Graph) -> bool {
        graph.is_valid_handle(self.body) && graph.is_valid_handle(self.foot)
    }

    /// Puts `camera`, which is a child of the same parent, where it sees the whole level.
    pub fn frame(&self, graph: &mut Graph, camera: Handle<Node>, field_of_view: f64) {
        let rotation =
            DQuat::from_rotation_y(VIEW.0.to_radians()) * DQuat::from_rotation_x(VIEW.1.to_radians());
        let distance = (0.33 * self.bounds.size().length() + 0.9) / (0.5 * field_of_view).tan();
        let place = self.bounds.centre() - rotation * DVec3::Z * distance;
        graph[camera]
            .local_transform_mut()
            .set_position(to_engine(place))
            .set_rotation(to_engine_rotation(rotation));
    }

    pub fn show(&mut self, graph: &mut Graph, cube: Cube, (place, turn, height): (DVec3, DQuat, f64)) {
        if self.painted.replace(cube) != Some(cube) {
            self.faces
                .into_iter()
                .zip(Side::ALL)
                .for_each(|(face, side)| paint(graph, face, colour_of(cube.face(side).1)));
        }
        let width = 1.0 + 0.4 * (1.0 - height);
        graph[self.foot]
            .local_transform_mut()
            .set_position(to_engine(place))
            .set_scale(to_engine(DVec3::new(width, height, width)));
        graph[self.body].local_transform_mut().set_rotation(to_engine_rotation(turn));
    }
}
