//! The script that moves a node along a path.

use super::{Curve, Journey, Repeat, Schedule};
use crate::{
    course::nodes::{make_kinematic, pose_of, put},
    engine::move_body,
    math::{DPose3, DVec3},
};
use fyrox::{
    core::{
        log::Log, pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptTrait},
};

/// Moves its node along a Bezier path. On a rigid body it makes a platform that carries and pushes.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6d1f0c52-7a0e-4c55-9b52-3f1f4f6a8c22")]
#[visit(optional)]
pub struct PathFollower {
    /// The node whose children are the control points: 2 for a line, 3 for a quadratic curve, 4 for a
    /// cubic one, and 3 more for each further cubic.
    pub path: InheritableVariable<Handle<Node>>,
    /// Whether it takes the copy that is mirrored along the path node's X axis.
    pub mirrored: InheritableVariable<bool>,
    /// What happens at the end.
    pub repeat: InheritableVariable<Repeat>,
    /// How long one pass takes (s).
    #[reflect(min_value = 0.1, max_value = 600.0, step = 0.5, precision = 2)]
    pub travel_time: InheritableVariable<f32>,
    /// How long it waits before each pass (s).
    #[reflect(min_value = 0.0, max_value = 600.0, step = 0.5, precision = 2)]
    pub wait_time: InheritableVariable<f32>,
    /// On, it covers equal lengths in equal times. Off, it goes by the curve's parameter, and so is slower
    /// where control points are close.
    pub constant_speed: InheritableVariable<bool>,
    /// Whether each pass starts and ends gently.
    pub eases: InheritableVariable<bool>,
    #[reflect(hidden)]
    journey: Journey,
    /// The control points when last seen, and their curve.
    #[visit(skip)]
    #[reflect(hidden)]
    known: Option<(Vec<DVec3>, Option<Curve>)>,
}

impl Default for PathFollower {
    fn default() -> Self {
        Self {
            path: Default::default(),
            mirrored: false.into(),
            repeat: Default::default(),
            travel_time: 6.0.into(),
            wait_time: 0.0.into(),
            constant_speed: true.into(),
            eases: false.into(),
            journey: Journey::default(),
            known: None,
        }
    }
}

impl PathFollower {
    /// The curve that it follows from `node`, in world space. An error names the field and says what is
    /// wrong.
    pub fn curve(&self, graph: &Graph, node: Handle<Node>) -> Result<Curve, String> {
        let path =
            graph.try_get_node(*self.path).map_err(|_| "has no Path in its Path Follower".to_owned())?;
        if graph.traverse_iter(node).any(|(under, _)| under == *self.path) {
            return Err("has a Path that is under it, and so would run away from it".to_owned());
        }
        if graph[node].parent() == *self.path {
            return Err("is under its own Path, and so would be one of its control points".to_owned());
        }
        Curve::new(self.control_points(graph))
            .map_err(|why| format!("has a Path, `{}`, that {why}", path.name()))
    }

    fn control_points(&self, graph: &Graph) -> Vec<DVec3> {
        let DPose3 { translation: origin, rotation, .. } = pose_of(graph, *self.path);
        let mirror = if *self.mirrored { rotation * DVec3::X } else { DVec3::ZERO };
        let children = graph.try_get_node(*self.path).map_or(&[][..], |path| path.children());
        let points = children.iter().map(|point| pose_of(graph, *point).translation);
        points.map(|point| point - mirror * (2.0 * mirror.dot(point - origin))).collect()
    }
}

impl ScriptTrait for PathFollower {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        make_kinematic(&mut ctx.scene.graph, ctx.handle);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let (Some((home, seconds)), graph) = (self.journey.advance(ctx), &mut ctx.scene.graph) else {
            return Ok(());
        };
        let points = self.control_points(graph);
        if self.known.as_ref().is_none_or(|(known, _)| *known != points) {
            let curve = self
                .curve(graph, ctx.handle)
                .map_err(|why| Log::err(format!("`{}` {why}.", graph[ctx.handle].name())));
            self.known = Some((points, curve.ok()));
        }
        let Some((_, Some(curve))) = &self.known else { return Ok(()) };
        let schedule = Schedule {
            repeat: *self.repeat,
            travel_time: (*self.travel_time).into(),
            wait_time: (*self.wait_time).into(),
            eases: *self.eases,
        };
        let place = curve.along(schedule.share_at(seconds), *self.constant_speed);
        if !move_body(graph, ctx.handle, DPose3::from_parts(place, home.rotation)) {
            put(graph, ctx.handle, place);
        }
        Ok(())
    }
}
