//! The script that moves a character.

use super::{
    CharacterEvent, SceneWorld, SettingsResource, assets,
    convert::{set_world_pose, to_groups},
    driver::{Driver, Takeover},
    proxy::Proxy,
    rulebook::Rulebook,
    running::{Running, Stance},
    shared::Shared,
};
use crate::{
    camera::Subject,
    math::DVec3,
    pilot::{RoutePilot, Waypoint},
    replay::Recorder,
    settings::Settings,
    sim::{Call, Character, Intent, Moment, Move, MoveSet, Rules},
};
use fyrox::{
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{collider::InteractionGroups, graph::Graph, node::Node},
    script::{ScriptContext, ScriptTrait},
};
use std::sync::Arc;

/// The fastest that a character grows, in times its size a second.
const GROWTH_RATE: f64 = 2.0;

/// Moves its node as a character, from the intents that it is given. The node's origin is at the
/// feet and its +Z is the facing. Moving the node from another script teleports the character.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6d1f0c52-7a0e-4c55-9b52-3f1f4f6a8c11")]
#[visit(optional)]
pub struct CharacterController {
    /// The settings file. With none, the built-in defaults apply.
    pub settings: InheritableVariable<Option<SettingsResource>>,
    /// The collision groups that the character is in and collides with.
    pub collision_groups: InheritableVariable<InteractionGroups>,
    /// Whether other characters and props bump into it. A ghost is not solid.
    pub solid: InheritableVariable<bool>,
    /// Whether falling off the level puts the character back where it started.
    pub respawn: InheritableVariable<bool>,
    /// How far below the level's lowest point a fall ends in a respawn (m).
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0, precision = 1)]
    pub respawn_depth: InheritableVariable<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    asked: Asked,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(super) running: Option<Box<Running>>,
}

impl Default for CharacterController {
    fn default() -> Self {
        Self {
            settings: Default::default(),
            collision_groups: Default::default(),
            solid: true.into(),
            respawn: true.into(),
            respawn_depth: 5.0.into(),
            asked: Asked::default(),
            running: None,
        }
    }
}

/// What other scripts have asked for, which may be before the character has started.
#[derive(Clone, Debug, Default)]
struct Asked {
    driver: Driver,
    calls: Vec<Call>,
    own_moves: MoveSet,
    has_new_moves: bool,
    recorded_seconds: Option<f64>,
    size_and_pace: Option<(f64, f64)>,
}

impl Asked {
    /// `tuned` itself for a character that has nothing of its own, as most of a crowd have not.
    fn rulebook(&self, tuned: &Arc<Rulebook>, (size, pace): (f64, f64)) -> Arc<Rulebook> {
        if self.own_moves.is_untouched() && (size, pace) == (1.0, 1.0) {
            return tuned.clone();
        }
        Rulebook::new(tuned.settings.adjusted(size, pace), &self.own_moves)
    }
}

impl CharacterController {
    /// Sets the controls for the coming ticks. Call it as often as they change; no press is lost.
    pub fn set_intent(&mut self, intent: Intent) {
        self.asked.driver.latch.set(intent);
    }

    /// Puts the character at its respawn point, at its next update.
    pub fn return_to_start(&mut self) {
        self.asked.calls.extend(self.running.as_ref().map(|running| running.spawn.teleport()));
    }

    /// The feet, in metres, and the facing, in radians, that it respawns with: at first, where it started.
    pub fn respawn_point(&self) -> Option<(DVec3, f64)> {
        self.running.as_ref().map(|running| (running.spawn.feet, running.spawn.yaw))
    }

    /// Changes [`Self::respawn_point`], once it has started.
    pub fn set_respawn_point(&mut self, feet: DVec3, yaw: f64) {
        if let Some(running) = self.running.as_mut().filter(|_| feet.is_finite() && yaw.is_finite()) {
            running.spawn = Stance { feet, yaw };
        }
    }

    /// See [`Settings::adjusted`]; each is from 0.1 to 10. It grows only where there is room, and otherwise as
    /// soon as there is.
    pub fn adjust(&mut self, size: f64, pace: f64) {
        let (least, most) = Settings::ADJUSTMENTS.into_inner();
        if (size + pace).is_finite() {
            self.asked.size_and_pace = Some((size.clamp(least, most), pace.clamp(least, most)));
        }
    }

    /// Puts the character at rest with its feet at the world position `feet`, in metres, facing `yaw`
    /// radians, at its next update.
    pub fn teleport(&mut self, feet: DVec3, yaw: f64) {
        if feet.is_finite() && yaw.is_finite() {
            self.asked.calls.push(Call::Teleport(feet, yaw));
        }
    }

    /// See [`Character::add_impulse`].
    pub fn add_impulse(&mut self, change: DVec3) {
        self.asked.calls.push(Call::AddImpulse(change));
    }

    /// See [`Character::set_frozen`].
    pub fn set_frozen(&mut self, is_frozen: bool) {
        self.asked.calls.push(Call::SetFrozen(is_frozen));
    }

    /// Runs the character along `route`. Until it has finished or lost its way, intents are ignored.
    pub fn follow_route(&mut self, route: Vec<Waypoint>) {
        self.asked.driver.takeover = Some(Takeover::Route(RoutePilot::new(route)));
    }

    /// Shows a recording's moments, one in each tick. Until they are over, intents are ignored.
    pub fn act_out(&mut self, moments: Arc<[Moment]>) {
        self.asked.driver.takeover = Some(Takeover::Recording(moments, 0));
    }

    /// Whether it is following a route or a recording.
    pub fn is_piloted(&self) -> bool {
        self.asked.driver.takeover.is_some()
    }

    /// Gives the character a move of the game's own, which is offered before the built-in ones. Call it
    /// again to retune it. One with a built-in move's name takes that move's place.
    pub fn add_move(&mut self, own: impl Move) {
        self.asked.own_moves = std::mem::take(&mut self.asked.own_moves).with(own);
        self.asked.has_new_moves = true;
    }

    /// Keeps at least the last `seconds` of play in a [`Recorder`]. Call it before the scene starts.
    pub fn record(&mut self, seconds: f64) {
        self.asked.recorded_seconds = Some(seconds);
    }

    /// What [`Self::record`] has kept.
    pub fn recorder(&self) -> Option<&Recorder> {
        self.running.as_ref()?.recorder.as_deref()
    }

    /// The simulated character, from the script's first update on.
    pub fn character(&self) -> Option<&Character> {
        Some(&self.running.as_ref()?.character)
    }

    /// The rules that it ticks by, from the script's first update on.
    pub fn rules(&self) -> Option<&Rules> {
        Some(&self.running.as_ref()?.in_force.rules)
    }

    /// How often it has fallen off the level and been put back.
    pub fn falls(&self) -> u32 {
        self.running.as_ref().map_or(0, |running| running.falls)
    }

    /// How many ticks it has run.
    pub fn ticks(&self) -> u64 {
        self.running.as_ref().map_or(0, |running| running.ticks)
    }

    /// The settings in force: the file's last good values.
    pub fn current_settings(&self) -> Settings {
        self.running
            .as_ref()
            .map(|running| running.tuned.settings)
            .or_else(|| assets::current(&self.settings))
            .unwrap_or_default()
    }

    /// The character as drawn, its facing in radians, and how often it has been teleported.
    pub(super) fn subject(&self) -> Option<(Subject, f64, u32)> {
        let running = self.running.as_ref()?;
        let subject =
            Subject { feet: running.drawn.feet, ..Subject::of(&running.character, &running.in_force.rules) };
        Some((subject, running.character.yaw(), running.teleports))
    }

    /// Draws the character on `node` a share `blend` of the way through its last tick.
    pub(super) fn present(graph: &mut Graph, node: Handle<Node>, blend: f64) -> Option<()> {
        fn running_on(graph: &mut Graph, node: Handle<Node>) -> Option<&mut Running> {
            graph
                .try_get_node_mut(node)
                .ok()?
                .try_get_script_mut::<CharacterController>()?
                .running
                .as_deref_mut()
        }
        let position = **graph.try_get_node(node).ok()?.local_transform().position();
        // If another script has moved the node, leave it for the next update to find.
        let running = running_on(graph, node).filter(|running| running.written == position)?;
        running.drawn = running.previous.lerp(Stance::of(&running.character), blend);
        let pose = running.drawn.pose();
        let written = set_world_pose(graph, node, pose);
        running_on(graph, node)?.written = written;
        graph.update_hierarchical_data_for_descendants(node);
        Some(())
    }

    fn start(&self, tuned: Arc<Rulebook>, scene: &SceneWorld, graph: &Graph, node: Handle<Node>) -> Running {
        let (in_force, spawn) = (self.asked.rulebook(&tuned, (1.0, 1.0)), Stance::of_node(graph, node));
        let character = Character::in_groups(
            &scene.world,
            &in_force.rules,
            spawn.feet,
            spawn.yaw,
            to_groups(*self.collision_groups),
        );
        let recorded_ticks =
            self.asked.recorded_seconds.map(|seconds| (seconds / scene.clock.tick_seconds()) as usize);
        let recorder = recorded_ticks
            .map(|ticks| Box::new(Recorder::new(&scene.world, &tuned.settings, &character, ticks)));
        let (stance, written) = (Stance::of(&character), **graph[node].local_transform().position());
        Running {
            node,
            character,
            tuned,
            in_force,
            size_and_pace: (1.0, 1.0),
            spawn,
            previous: stance,
            drawn: stance,
            written,
            teleports: 0,
            falls: 0,
            ticks: 0,
            recorder,
        }
    }

    /// Follows its file, which is `tuned` now, and the size, pace and moves that were asked for.
    fn retune(&mut self, running: &mut Running, tuned: Option<Arc<Rulebook>>, scene: &SceneWorld) {
        let retuned = tuned.filter(|tuned| !Arc::ptr_eq(tuned, &running.tuned));
        let is_retuned = retuned.map(|tuned| running.tuned = tuned).is_some();
        let (mut size, pace) = self.asked.size_and_pace.unwrap_or((1.0, 1.0));
        let present = running.size_and_pace.0;
        if size > present {
            size = size.min(present * (1.0 + GROWTH_RATE * scene.seconds_due()));
            if !running.character.has_room_for(
                &scene.world,
                &running.in_force.rules,
                &running.tuned.settings.adjusted(size, pace).rules(),
            ) {
                size = present;
            }
        }
        let is_adjusted = std::mem::replace(&mut running.size_and_pace, (size, pace)) != (size, pace);
        if std::mem::take(&mut self.asked.has_new_moves) || is_retuned || is_adjusted {
            running.in_force = self.asked.rulebook(&running.tuned, (size, pace));
            running.recorder.iter_mut().for_each(|recorder| recorder.adjust(size, pace));
        }
    }

    /// Passes on whatever else has been changed or asked for since the last update.
    fn catch_up(&mut self, running: &mut Running, scene: &SceneWorld, graph: &Graph) {
        let groups = to_groups(*self.collision_groups);
        let depth_limit = running.character.position().y + f64::from(*self.respawn_depth);
        let is_recording = matches!(self.asked.driver.takeover, Some(Takeover::Recording(..)));
        let has_fallen_off = *self.respawn
            && !is_recording
            && depth_limit < running.spawn.feet.y
            && depth_limit < scene.solid_bounds().min.y;
        running.falls += u32::from(has_fallen_off);
        let is_moved = **graph[running.node].local_transform().position() != running.written;
        let calls = [
            (groups != running.character.groups()).then_some(Call::SetGroups(groups)),
            has_fallen_off.then(|| running.spawn.teleport()),
            is_moved.then(|| Stance::of_node(graph, running.node).teleport()),
        ];
        calls
            .into_iter()
            .flatten()
            .chain(self.asked.calls.drain(..))
            .for_each(|call| running.call(scene, call));
    }
}

impl ScriptTrait for CharacterController {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        // A copy of a running scene brings along state that belongs to another collision world.
        self.running = None;
        // This also stops Fyrox from warning, at each event, that nobody listens.
        ctx.message_dispatcher.subscribe_to::<CharacterEvent>(ctx.handle);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let Some(shared) = Shared::find(&mut ctx.plugins) else { return Ok(()) };
        shared.reloader.watch(&self.settings, ctx.resource_manager);
        let (graph, node) = (&mut ctx.scene.graph, ctx.handle);
        let tuned = shared.rulebooks.of(&self.settings);
        let running = self.running.take().filter(|running| running.node == node);
        let mut running = running.unwrap_or_else(|| {
            let tuned = tuned.clone().unwrap_or_else(|| shared.rulebooks.built_in());
            Box::new(self.start(tuned, shared.scene_world(ctx.scene_handle, graph), graph, node))
        });
        let scene = shared.scene_world(ctx.scene_handle, graph);
        self.retune(&mut running, tuned, scene);
        self.catch_up(&mut running, scene, graph);

        for tick in 0..scene.due {
            let order = self.asked.driver.next(&running.character, scene.clock.tick_seconds());
            running.tick(scene, order, tick == 0);
            running.report(scene, graph, ctx.message_sender);
        }

        running.drawn = Stance::of(&running.character);
        running.written = set_world_pose(graph, node, running.drawn.pose());
        if *self.solid {
            running.character.occupy(&mut scene.world, &running.in_force.rules);
        } else {
            running.character.vacate(&mut scene.world);
        }
        let member = scene.attend(node, running.character.body());
        if *self.solid {
            let proxy = member.proxy.get_or_insert_with(|| {
                let name = graph[node].name_owned();
                Proxy::new(graph, &name, running.drawn.feet)
            });
            proxy.follow(
                graph,
                running.drawn.feet,
                &running.character.profile(&running.in_force.rules),
                *self.collision_groups,
            );
        } else {
            member.proxy.take().into_iter().for_each(|proxy| proxy.remove(graph));
        }

        self.running = Some(running);
        Ok(())
    }
}
