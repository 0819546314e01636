//! The script that moves a character.

use super::{
    SceneWorld, SettingsResource, assets,
    convert::{global_matrix, set_world_pose, to_groups, to_pose},
    proxy::{Proxy, Push},
    scene_world::Member,
    shared::Shared,
};
use crate::{
    camera::Subject,
    geometry::{wrap_angle, yaw_of},
    math::{DPose3, DQuat, DVec3},
    settings::Settings,
    sim::{Character, Event, Intent, IntentLatch, Rules},
};
use fyrox::{
    core::{
        algebra::Vector3, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{
        collider::{Collider, InteractionGroups},
        graph::Graph,
        node::Node,
    },
    script::{RoutingStrategy, ScriptContext, ScriptMessagePayload, ScriptMessageSender, ScriptTrait},
};

/// Something that happened to a character, as a script message. Every script on the character's
/// node gets it. So do subscribers on that node's ancestors, and on the collider concerned or its
/// rigid body.
#[derive(Clone, Copy, Debug)]
pub struct CharacterEvent {
    /// The node with the [`CharacterController`].
    pub character: Handle<Node>,
    /// What happened.
    pub event: Event,
    /// The collider that it landed on, entered, left or pushed, if that still exists.
    pub other: Option<Handle<Node>>,
}

impl ScriptMessagePayload for CharacterEvent {}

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
            live: None,
        }
    }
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
    must_respawn: bool,
}

impl CharacterController {
    /// Sets the controls for the coming ticks. Call it as often as they change; no press is lost.
    pub fn set_intent(&mut self, intent: Intent) {
        self.latch.set(intent);
    }

    /// Puts the character back where it started, at its next update.
    pub fn return_to_start(&mut self) {
        if let Some(live) = &mut self.live {
            live.must_respawn = true;
        }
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

    /// The character as drawn, its facing in radians, and how often it has been teleported.
    pub(super) fn subject(&self) -> Option<(Subject, f64, u32)> {
        let live = self.live.as_ref()?;
        let subject = Subject {
            feet: live.drawn.feet,
            height: live.character.height(),
            radius: live.rules.profile().radius,
            groups: to_groups(*self.collision_groups),
        };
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
        let rules = settings.rules();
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
            must_respawn: false,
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
        if let Some(settings) = assets::current(&self.settings).filter(|settings| *settings != live.settings)
        {
            (live.settings, live.rules) = (settings, settings.rules());
        }
        live.character.set_groups(to_groups(*self.collision_groups));
        if **graph[node].local_transform().position() != live.written {
            live.teleport(scene, Stance::of_node(graph, node));
        }

        for tick in 0..scene.due {
            live.previous = Stance::of(&live.character);
            // A platform moves once in an update of several ticks, and is drawn along all of that move.
            if let Some(support) = live.character.ground().and_then(|ground| scene.world.body(ground.body))
                && tick > 0
            {
                live.previous.feet -= scene.world.travel_at(support, live.previous.feet);
            }
            live.character.tick(&scene.world, &live.rules, &self.latch.take(), scene.clock.tick_seconds());
            live.report(scene, graph, ctx.message_sender);
        }
        let depth_limit = live.character.position().y + f64::from(*self.respawn_depth);
        let has_fallen_off =
            *self.respawn && depth_limit < live.spawn.feet.y && depth_limit < scene.lowest_solid();
        if std::mem::take(&mut live.must_respawn) || has_fallen_off {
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
        member.proxy.follow(graph, live.drawn.feet, live.rules.profile(), *self.collision_groups);
        self.live = Some(live);
        Ok(())
    }
}
