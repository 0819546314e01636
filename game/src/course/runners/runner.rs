//! The script that takes a character where it is sent.

use super::maps::{Settled, map_for, settings_of};
use crate::{
    course::{
        CourseEvent,
        nodes::{Figure, script, seconds_due},
    },
    engine::CharacterController,
    math::DVec3,
    nav::{Navigator, Progress},
    sim::Intent,
};
use fyrox::{
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::node::Node,
    script::{ScriptContext, ScriptTrait},
};

/// A chaser looks for a new route this many seconds after the last, if its quarry has gone this many metres.
const CHASE: (f64, f64) = (0.3, 0.5);
/// A chaser that has failed tries again after this many seconds.
const PATIENCE: f64 = 2.0;

/// Drives the Character Controller that comes after it on its node to where it is sent, over whatever is
/// in the way. The level is mapped when the first runner is sent.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6d1f0c52-7a0e-4c55-9b52-3f1f4f6a8c2b")]
#[visit(optional)]
pub struct Runner {
    /// Whether it sprints.
    pub sprint: InheritableVariable<bool>,
    /// A character to keep after, if any.
    pub chase: InheritableVariable<Handle<Node>>,
    /// How near a chase comes (m).
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1, precision = 2)]
    pub chase_distance: InheritableVariable<f32>,
    /// A node that is shown only while it is selected.
    pub marker: InheritableVariable<Handle<Node>>,
    #[visit(skip)]
    #[reflect(hidden)]
    live: Box<Live>,
}

impl Default for Runner {
    fn default() -> Self {
        Self {
            sprint: false.into(),
            chase: Default::default(),
            chase_distance: 1.3.into(),
            marker: Default::default(),
            live: Box::default(),
        }
    }
}

#[derive(Clone, Debug, Default)]
struct Live {
    navigator: Navigator,
    is_selected: bool,
    since_plan: f64,
    settings: Settled,
    /// Whether it gave an intent in the last update.
    is_steering: bool,
}

impl Runner {
    /// Sends it for its feet to be at the world position `goal`, in metres, and ends any chase. If it
    /// cannot get there, it says so with [`CourseEvent::Unreachable`].
    pub fn send_to(&mut self, goal: DVec3) {
        *self.chase = Handle::NONE;
        self.live.navigator.go_to(goal);
    }

    /// How it is getting on.
    pub fn progress(&self) -> Progress {
        self.live.navigator.progress()
    }

    /// Whether a Commander has it selected.
    pub fn is_selected(&self) -> bool {
        self.live.is_selected
    }

    /// Selects it, or not.
    pub fn set_selected(&mut self, is_selected: bool) {
        self.live.is_selected = is_selected;
    }

    fn keep_after(&mut self, own: &Figure, quarry: &Figure) {
        let live = &mut *self.live;
        let is_stale = live.navigator.progress() == Progress::Idle
            || (live.navigator.progress() != Progress::Going && live.since_plan > PATIENCE)
            || live.navigator.goal().distance(quarry.feet) > CHASE.1;
        if own.feet.distance(quarry.feet) < f64::from(*self.chase_distance) {
            live.navigator.stop();
        } else if quarry.is_grounded && is_stale && live.since_plan > CHASE.0 {
            live.navigator.go_to(quarry.feet);
            live.since_plan = 0.0;
        }
    }

    fn run(&mut self, ctx: &mut ScriptContext) -> Option<()> {
        let (seconds, graph) = (seconds_due(ctx)?, &ctx.scene.graph);
        self.live.since_plan += seconds;
        if let Some(quarry) = Figure::of(graph, *self.chase) {
            self.keep_after(&Figure::of(graph, ctx.handle)?, &quarry);
        }
        let was_going = self.progress() == Progress::Going;
        if !was_going && !self.live.is_steering {
            if self.chase.is_none() {
                self.live.settings = Settled::default();
            }
            return None;
        }
        let settings = self.live.settings.follow(settings_of(&ctx.scene.graph, ctx.handle)?, seconds);
        let (map, navigator) = (map_for(ctx, settings), &mut self.live.navigator);
        let controller = script::<CharacterController>(&mut ctx.scene.graph, ctx.handle)?;
        navigator.sprint = *self.sprint;
        let intent = match &map {
            Some(Ok(map)) => {
                navigator.next_intent(map, controller.character()?, controller.rules()?, seconds)
            }
            _ => Intent::default(),
        };
        controller.set_intent(intent);
        self.live.is_steering = intent != Intent::default();
        let why = match (map?, navigator.progress()) {
            (Err(why), _) => why.to_string(),
            // A chaser waits in silence for its quarry to come within reach.
            (_, Progress::Failed(why)) if was_going && self.chase.is_none() => why.to_string(),
            _ => return None,
        };
        CourseEvent::Unreachable(navigator.goal(), why).send(ctx);
        if navigator.progress() == Progress::Going {
            navigator.stop();
            *self.chase = Handle::NONE;
        }
        Some(())
    }
}

impl ScriptTrait for Runner {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if let Some(marker) = ctx
            .scene
            .graph
            .try_get_node_mut(*self.marker)
            .ok()
            .filter(|marker| marker.visibility() != self.live.is_selected)
        {
            marker.set_visibility(self.live.is_selected);
        }
        self.run(ctx);
        Ok(())
    }
}
