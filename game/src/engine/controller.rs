//! The script that moves a character.

use super::{
    CharacterEvent, SceneWorld, SettingsResource, assets,
    convert::{global_matrix, set_world_pose, to_groups, to_pose},
    proxy::{Proxy, Push},
    scene_world::Member,
    shared::Shared,
};
use crate::{
    camera::Subject,
    geometry::{wrap_angle, yaw_of},
    math::{DPose3, DQuat, DVec3},
    pilot::{RoutePilot, Waypoint},
    settings::Settings,
    sim::{Character, Event, Intent, IntentLatch, Move, MoveSet, Rules},
};
use fyrox::{
    core::{
        algebra::Vector3, log::Log, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{
        collider::{Collider, InteractionGroups},
        graph::Graph,
        node::Node,
    },
    script::{RoutingStrategy, ScriptContext, ScriptMessageSender, ScriptTrait},
};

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
    /// Whether falling off the level puts the character back where it started.
    pub respawn: InheritableVariable<bool>,
    /// How far below the level's lowest point a fall ends in a respawn (m).
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0, precision = 1)]
    pub respawn_depth: InheritableVariable<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    latch: IntentLatch,
    #[visit(skip)]
    #[reflect(hidden)]
    orders: Orders,
    #[visit(skip)]
    #[reflect(hidden)]
    live: Option<Box<Live>>,
}

impl Default for CharacterController {
    fn default() -> Self {
        Self {
            settings: Default::default(),
            collision_groups: Default::default(),
            respawn: true.into(),
            respawn_depth: 5.0.into(),
            latch: IntentLatch::default(),
            orders: Orders::default(),
            live: None,
        }
    }
}

/// What other scripts have asked for, which may be before the character has started.
#[derive(Clone, Debug, Default)]
struct Orders {
    own_moves: MoveSet,
    has_new_moves: bool,
    teleport: Option<Stance>,
    /// In m/s.
    impulse: DVec3,
    is_frozen: bool,
    pilot: Option<RoutePilot>,
}

impl Orders {
    fn piloted_intent(&mut self, character: &Character, dt: f64) -> Option<Intent> {
        let pilot = self.pilot.as_mut()?;
        let intent = pilot.next_intent(character, dt);
        if pilot.has_finished() || pilot.check().map_err(Log::warn).is_err() {
            self.pilot = None;
        }
        Some(intent)
    }
}

/// A running character, as the other scripts of this crate see it.
pub(super) struct State<'a> {
    pub character: &'a Character,
    pub rules: &'a Rules,
    pub settings: &'a Settings,
    /// How often it has been teleported.
    pub teleports: u32,
}

/// Feet and facing.
#[derive(Clone, Copy, Debug)]
struct Stance {
    feet: DVec3,
    yaw: f64,
}

impl Stance {
    fn of(character: &Character) -> Self {
        Self { feet: character.position(), yaw: character.yaw() }
    }

    fn of_node(graph: &Graph, node: Handle<Node>) -> Self {
        let pose = to_pose(&global_matrix(graph, node)).0;
        Self { feet: pose.translation, yaw: yaw_of(pose.rotation * DVec3::Z) }
    }

    fn pose(self) -> DPose3 {
        DPose3::from_parts(self.feet, DQuat::from_rotation_y(self.yaw))
    }
}

/// The state of a running character.
#[derive(Clone, Debug)]
struct Live {
    /// A copy of a running node finds another handle here, and starts afresh.
    node: Handle<Node>,
    character: Character,
    settings: Settings,
    rules: Rules,
    spawn: Stance,
    /// Where the last tick began.
    previous: Stance,
    drawn: Stance,
    /// The node's local position as this script left it.
    written: Vector3<f32>,
    teleports: u32,
}

impl CharacterController {
    /// Sets the controls for the coming ticks. Call it as often as they change; no press is lost.
    pub fn set_intent(&mut self, intent: Intent) {
        self.latch.set(intent);
    }

    /// Puts the character back where it started, at its next update.
    pub fn return_to_start(&mut self) {
        self.orders.teleport = self.live.as_ref().map(|live| live.spawn);
    }

    /// Puts the character at rest with its feet at the world position `feet`, in metres, facing `yaw`
    /// radians, at its next update.
    pub fn teleport(&mut self, feet: DVec3, yaw: f64) {
        if feet.is_finite() && yaw.is_finite() {
            (self.orders.teleport, self.orders.impulse) = (Some(Stance { feet, yaw }), DVec3::ZERO);
        }
    }

    /// See [`Character::add_impulse`].
    pub fn add_impulse(&mut self, change: DVec3) {
        if change.is_finite() {
            self.orders.impulse += change;
        }
    }

    /// See [`Character::set_frozen`].
    pub fn set_frozen(&mut self, is_frozen: bool) {
        self.orders.is_frozen = is_frozen;
    }

    /// Runs the character along `route`. Until it has finished or lost its way, intents are ignored.
    pub fn follow_route(&mut self, route: Vec<Waypoint>) {
        self.orders.pilot = Some(RoutePilot::new(route));
    }

    /// Whether it is following a route.
    pub fn is_piloted(&self) -> bool {
        self.orders.pilot.is_some()
    }

    /// Gives the character a move of the game's own, which is offered before the built-in ones. Call it
    /// again to retune it. One with a built-in move's name takes that move's place.
    pub fn add_move(&mut self, own: impl Move) {
        self.orders.own_moves = std::mem::take(&mut self.orders.own_moves).with(own);
        self.orders.has_new_moves = true;
    }

    /// The simulated character, from the script's first update on.
    pub fn character(&self) -> Option<&Character> {
        Some(&self.live.as_ref()?.character)
    }

    /// The settings in force: the file's last good values.
    pub fn current_settings(&self) -> Settings {
        self.live
            .as_ref()
            .map(|live| live.settings)
            .or_else(|| assets::current(&self.settings))
            .unwrap_or_default()
    }

    pub(super) fn state(&self) -> Option<State<'_>> {
        let Live { character, rules, settings, teleports, .. } = self.live.as_deref()?;
        Some(State { character, rules, settings, teleports: *teleports })
    }

    /// The character as drawn, its facing in radians, and how often it has been teleported.
    pub(super) fn subject(&self) -> Option<(Subject, f64, u32)> {
        let live = self.live.as_ref()?;
        let subject = Subject { feet: live.drawn.feet, ..Subject::of(&live.character, &live.rules) };
        Some((subject, live.character.yaw(), live.teleports))
    }

    /// Draws the character on `node` a share `blend` of the way through its last tick.
    pub(super) fn present(graph: &mut Graph, node: Handle<Node>, blend: f64) -> Option<()> {
        fn live_on(graph: &mut Graph, node: Handle<Node>) -> Option<&mut Live> {
            graph
                .try_get_node_mut(node)
                .ok()?
                .try_get_script_mut::<CharacterController>()?
                .live
                .as_deref_mut()
        }
        let position = **graph.try_get_node(node).ok()?.local_transform().position();
        // If another script has moved the node, leave it for the next update to find.
        let live = live_on(graph, node).filter(|live| live.written == position)?;
        let (from, to) = (live.previous, Stance::of(&live.character));
        live.drawn = Stance {
            feet: from.feet.lerp(to.feet, blend),
            yaw: from.yaw + wrap_angle(to.yaw - from.yaw) * blend,
        };
        let pose = live.drawn.pose();
        let written = set_world_pose(graph, node, pose);
        live_on(graph, node)?.written = written;
        graph.update_hierarchical_data_for_descendants(node);
        Some(())
    }

    fn start(&self, scene: &SceneWorld, graph: &Graph, node: Handle<Node>) -> Live {
        let (settings, spawn) =
            (assets::current(&self.settings).unwrap_or_default(), Stance::of_node(graph, node));
        let rules = settings.rules().with_moves(&self.orders.own_moves);
        let character = Character::in_groups(
            &scene.world,
            &rules,
            spawn.feet,
            spawn.yaw,
            to_groups(*self.collision_groups),
        );
        let written = **graph[node].local_transform().position();
        let stance = Stance::of(&character);
        Live {
            node,
            character,
            settings,
            rules,
            spawn,
            previous: stance,
            drawn: stance,
            written,
            teleports: 0,
        }
    }
}

impl Live {
    fn teleport(&mut self, scene: &SceneWorld, to: Stance) {
        self.character.teleport(&scene.world, &self.rules, to.feet, to.yaw);
        self.previous = Stance::of(&self.character);
        self.teleports += 1;
    }

    /// Passes the last tick's events on to the game, and its pushes to the physics.
    fn report(&self, scene: &SceneWorld, graph: &mut Graph, sender: &ScriptMessageSender) {
        for &event in self.character.events() {
            let other = event.body().and_then(|body| scene.node_of(body));
            if let Event::Pushed { body, point, velocity, strength } = event
                && let Some((collider, prop)) = other.zip(scene.world.body(body))
            {
                // A ball fills half of its box, and few props fill less.
                let volume = prop.bounds().size().element_product() * 0.5;
                Push { point, velocity, strength, volume }.apply(graph, collider);
            }
            let message = CharacterEvent { character: self.node, event, other };
            sender.send_hierarchical(self.node, RoutingStrategy::Up, message);
            if let Some(collider) = other.and_then(|other| graph.try_get_node(other).ok()?.cast::<Collider>())
            {
                sender.send_to_target(collider.handle(), message);
                sender.send_to_target(collider.parent(), message);
            }
        }
    }
}

impl ScriptTrait for CharacterController {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        // A copy of a running scene brings along state that belongs to another collision world.
        self.live = None;
        // This also stops Fyrox from warning, at each event, that nobody listens.
        ctx.message_dispatcher.subscribe_to::<CharacterEvent>(ctx.handle);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let Some(shared) = Shared::find(&mut ctx.plugins) else { return Ok(()) };
        shared.reloader.watch(&self.settings, ctx.resource_manager);
        let (graph, node) = (&mut ctx.scene.graph, ctx.handle);
        let scene = shared.scene_world(ctx.scene_handle, graph);

        let running = self.live.take().filter(|live| live.node == node);
        let mut live = running.unwrap_or_else(|| Box::new(self.start(scene, graph, node)));
        let settings = assets::current(&self.settings).unwrap_or(live.settings);
        if std::mem::take(&mut self.orders.has_new_moves) || settings != live.settings {
            (live.settings, live.rules) = (settings, settings.rules().with_moves(&self.orders.own_moves));
        }
        live.character.set_groups(to_groups(*self.collision_groups));
        let is_moved = **graph[node].local_transform().position() != live.written;
        if let Some(to) =
            self.orders.teleport.take().or_else(|| is_moved.then(|| Stance::of_node(graph, node)))
        {
            live.teleport(scene, to);
        }
        live.character.add_impulse(std::mem::take(&mut self.orders.impulse));
        live.character.set_frozen(self.orders.is_frozen);

        for tick in 0..scene.due {
            live.previous = Stance::of(&live.character);
            // A platform moves once in an update of several ticks, and is drawn along all of that move.
            if let Some(support) = live.character.ground().and_then(|ground| scene.world.body(ground.body))
                && tick > 0
            {
                live.previous.feet -= scene.world.travel_at(support, live.previous.feet);
            }
            let (given, dt) = (self.latch.take(), scene.clock.tick_seconds());
            let intent = self.orders.piloted_intent(&live.character, dt).unwrap_or(given);
            live.character.tick(&scene.world, &live.rules, &intent, dt);
            live.report(scene, graph, ctx.message_sender);
        }
        let depth_limit = live.character.position().y + f64::from(*self.respawn_depth);
        let has_fallen_off =
            *self.respawn && depth_limit < live.spawn.feet.y && depth_limit < scene.lowest_solid();
        if has_fallen_off {
            live.teleport(scene, live.spawn);
        }

        live.character.occupy(&mut scene.world, &live.rules);
        live.drawn = Stance::of(&live.character);
        live.written = set_world_pose(graph, node, live.drawn.pose());
        let member = scene.members.entry(node).or_insert_with(|| {
            let name = graph[node].name_owned();
            Member { proxy: Proxy::new(graph, &name, live.drawn.feet), body: None, is_present: true }
        });
        (member.body, member.is_present) = (live.character.body(), true);
        let profile = live.character.profile(&live.rules);
        member.proxy.follow(graph, live.drawn.feet, &profile, *self.collision_groups);
        self.live = Some(live);
        Ok(())
    }
}
