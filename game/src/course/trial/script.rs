//! The script that times a run through its gates.

use super::{Checkpoint, ghost};
use crate::{
    course::{
        CourseEvent,
        looks::{burst, paint},
        nodes::{Figure, pose_of, script, seconds_due},
        store::Store,
    },
    engine::{CharacterController, PlayerInput, global_matrix, scene_world, to_pose},
    math::{DVec3, yaw_of},
    replay::Label,
    sim::Moment,
    world::LONGEST_TRAVEL,
};
use fyrox::{
    core::{
        color::Color, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::node::Node,
    script::{ScriptContext, ScriptTrait},
};
use std::sync::Arc;

/// A ghost shows only this many seconds of a run.
const LONGEST_GHOST: f64 = 1200.0;
const NEXT: Color = Color::opaque(20, 200, 110);
const OTHER: Color = Color::opaque(70, 90, 130);
const CONFETTI: [Color; 4] =
    [Color::opaque(255, 200, 30), Color::opaque(255, 60, 120), Color::opaque(40, 190, 255), NEXT];

/// Times the player through the Checkpoints among its children, in order. The first is the start and the
/// last is the finish.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6d1f0c52-7a0e-4c55-9b52-3f1f4f6a8c23")]
#[visit(optional)]
pub struct TimeTrial {
    /// What the best time is saved under. With no name it is not saved.
    pub name: InheritableVariable<String>,
    /// The character that is timed. With none, it is the one with a Player Input.
    pub runner: InheritableVariable<Handle<Node>>,
    /// Whether a ghost of the best run sets off with each run.
    pub shows_ghost: InheritableVariable<bool>,
    #[visit(skip)]
    #[reflect(hidden)]
    live: Box<Live>,
}

impl Default for TimeTrial {
    fn default() -> Self {
        Self {
            name: Default::default(),
            runner: Default::default(),
            shows_ghost: true.into(),
            live: Box::default(),
        }
    }
}

#[derive(Clone, Debug, Default)]
struct Live {
    gates: Vec<Handle<Node>>,
    is_set_up: bool,
    /// The middle of the player in the last update.
    last: Option<DVec3>,
    /// Its own respawn point, which it gets back at the finish.
    home: Option<(DVec3, f64)>,
    run: Option<Run>,
    best: Vec<f64>,
    best_moments: Option<Arc<[Moment]>>,
    ghost: Option<Handle<Node>>,
}

#[derive(Clone, Debug, Default)]
struct Run {
    seconds: f64,
    splits: Vec<f64>,
    moments: Vec<Moment>,
    /// Autoplay and replays are timed, but set no best.
    was_piloted: bool,
}

impl TimeTrial {
    /// The seconds and the splits so far of the run that is under way.
    pub fn run(&self) -> Option<(f64, &[f64])> {
        self.live.run.as_ref().map(|run| (run.seconds, &run.splits[..]))
    }

    /// The best run's seconds at each gate after the start. Empty if there has been none.
    pub fn best_splits(&self) -> &[f64] {
        &self.live.best
    }

    /// The ghost's node, while it is running.
    pub fn ghost(&self) -> Option<Handle<Node>> {
        self.live.ghost
    }

    fn read_best(&mut self, ctx: &mut ScriptContext) -> Option<()> {
        let dt = scene_world(ctx)?.0.tick_seconds();
        let book = &Store::find(ctx).filter(|_| !self.name.is_empty())?.bests;
        let read = book.read(&self.name).and_then(|best| {
            // A best over another number of gates is of another course.
            if best.splits.len() + 1 == self.live.gates.len() {
                self.live.best = best.splits;
                self.live.best_moments = book.ghost(&self.name)?.map(|ghost| ghost::resampled(&ghost, dt));
            }
            Ok(())
        });
        read.map_err(|error| CourseEvent::Problem(error.to_string()).send(ctx)).ok()
    }

    fn show_next_gate(&self, ctx: &mut ScriptContext) {
        let next = self.live.run.as_ref().map_or(0, |run| run.splits.len() + 1);
        for (index, gate) in self.live.gates.iter().enumerate() {
            paint(&mut ctx.scene.graph, *gate, if index == next { NEXT } else { OTHER });
        }
    }

    /// `player` went through the gate with this `index`, `ago` seconds before now.
    fn pass(&mut self, ctx: &mut ScriptContext, player: Figure, index: usize, ago: f64) -> Option<()> {
        let (live, graph) = (&mut *self.live, &mut ctx.scene.graph);
        let gate = pose_of(graph, live.gates[index]);
        let event = if index == 0 {
            live.run = Some(Run { seconds: ago, ..Run::default() });
            live.ghost.take().map(|ghost| ghost::keep(graph, ghost, true));
            live.ghost = live
                .best_moments
                .clone()
                .filter(|_| *self.shows_ghost)
                .and_then(|moments| ghost::add(graph, player.node, moments));
            CourseEvent::Started
        } else {
            let run = live.run.as_mut().filter(|run| index > run.splits.len())?;
            if index > run.splits.len() + 1 {
                CourseEvent::Missed(run.splits.len() + 1).send(ctx);
                return None;
            }
            let seconds = run.seconds - ago;
            run.splits.push(seconds);
            let behind = live.best.get(index - 1).map(|best| seconds - best);
            match index + 1 == live.gates.len() {
                true => CourseEvent::Finished {
                    seconds,
                    behind,
                    is_best: !run.was_piloted && behind.is_none_or(|behind| behind < 0.0),
                },
                false => CourseEvent::Split { checkpoint: index, seconds, behind },
            }
        };
        let controller = script::<CharacterController>(graph, player.node)?;
        let home = *live.home.get_or_insert(controller.respawn_point()?);
        let onward = gate.rotation * DVec3::Z;
        let mut respawn = (gate.translation, yaw_of(onward * onward.dot(player.velocity).signum()));
        if let CourseEvent::Finished { is_best, .. } = event {
            respawn = home;
            live.run.take().filter(|_| is_best).map(|run| self.keep_best(ctx, run, player));
        }
        script::<CharacterController>(&mut ctx.scene.graph, player.node)?
            .set_respawn_point(respawn.0, respawn.1);
        self.show_next_gate(ctx);
        event.send(ctx);
        Some(())
    }

    fn keep_best(&mut self, ctx: &mut ScriptContext, run: Run, player: Figure) -> Option<()> {
        let (scene, graph) = scene_world(ctx)?;
        let ahead = player.axis.top() + player.velocity.with_y(0.0) * 0.6;
        CONFETTI
            .into_iter()
            .zip([4.0, 5.0, 6.0, 7.0])
            .for_each(|(colour, speed)| burst(graph, ahead, colour, 90, speed));
        let label = Label::new(String::new(), 1.0, scene.tick_seconds().recip());
        let book = Store::find(ctx).filter(|_| !self.name.is_empty());
        let saved =
            book.map_or(Ok(()), |store| store.bests.offer_run(&self.name, &run.splits, &label, &run.moments));
        (self.live.best, self.live.best_moments) = (run.splits, Some(run.moments.into()));
        saved.map_err(|error| CourseEvent::Problem(error.to_string()).send(ctx)).ok()
    }

    fn time(&mut self, ctx: &mut ScriptContext) -> Option<()> {
        let seconds = seconds_due(ctx)?;
        let (live, (scene, graph)) = (&mut *self.live, scene_world(ctx)?);
        live.ghost.take_if(|ghost| !ghost::keep(graph, *ghost, false));
        let is_player = |node: &Handle<Node>| {
            graph.try_get_node(*node).is_ok_and(|node| node.has_script::<PlayerInput>())
        };
        let first_player = || scene.characters().filter(is_player).min_by_key(|node| node.index());
        let player =
            Figure::of(graph, Some(*self.runner).filter(|runner| runner.is_some()).or_else(first_player)?)?;
        if let Some(run) = &mut live.run {
            let controller = script::<CharacterController>(graph, player.node)?;
            run.seconds += seconds;
            run.was_piloted |= controller.is_piloted();
            run.moments.resize(
                (run.seconds.min(LONGEST_GHOST) / scene.tick_seconds()) as usize,
                controller.character()?.moment(),
            );
        }
        let middle = player.axis.bottom.midpoint(player.axis.top());
        let last = live
            .last
            .replace(middle)
            .filter(|last| last.distance(middle) < LONGEST_TRAVEL && live.gates.len() > 1)?;
        let crossing = |gate: Handle<Node>| {
            let place = to_pose(&global_matrix(graph, gate));
            script::<Checkpoint>(graph, gate)?.crossing(place, [last, middle])
        };
        let crossed: Vec<_> = live
            .gates
            .iter()
            .copied()
            .map(crossing)
            .enumerate()
            .filter_map(|(index, share)| Some((index, share?)))
            .collect();
        // A lap's finish is also its start, and comes first.
        for (index, share) in crossed.into_iter().rev() {
            self.pass(ctx, player, index, (1.0 - share) * seconds);
        }
        Some(())
    }

    /// Other gates make another course, which ends any run.
    fn follow_gates(&mut self, ctx: &mut ScriptContext) {
        let graph = &ctx.scene.graph;
        let gates = graph[ctx.handle]
            .children()
            .iter()
            .copied()
            .filter(|child| graph[*child].has_script::<Checkpoint>());
        if self.live.is_set_up && gates.clone().eq(self.live.gates.iter().copied()) {
            return;
        }
        let Live { home, ghost, .. } = *self.live;
        *self.live = Live { gates: gates.collect(), is_set_up: true, home, ghost, ..Live::default() };
        if self.live.gates.len() < 2 {
            CourseEvent::Problem(format!(
                "The Time Trial `{}` needs at least two Checkpoints as its children.",
                graph[ctx.handle].name()
            ))
            .send(ctx);
        }
        self.read_best(ctx);
        self.show_next_gate(ctx);
    }
}

impl ScriptTrait for TimeTrial {
    fn on_start(&mut self, _: &mut ScriptContext) -> GameResult {
        *self.live = Live::default();
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.follow_gates(ctx);
        self.time(ctx);
        Ok(())
    }
}
