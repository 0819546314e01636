//! The script that gives a character a body.

use super::{
    CharacterController, Costume, PosesResource, assets, costume::UNWASHED, events::TouchEvent,
    puppet::Puppet, shared::Shared,
};
use crate::{
    pose::{Animator, Joint, PoseBook},
    sim::Event,
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{
        color::Color, log::Log, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    resource::model::ModelResource,
    scene::{graph::Graph, node::Node},
    script::{RoutingStrategy, ScriptContext, ScriptDeinitContext, ScriptTrait},
};
use std::{path::PathBuf, sync::Arc};

/// The most ticks between the poses of a distant figure.
const LONGEST_PERIOD: u32 = 4;

/// Shows and animates a humanoid for the Character Controller that comes before it on its node.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6d1f0c52-7a0e-4c55-9b52-3f1f4f6a8c14")]
#[visit(optional)]
pub struct CharacterAnimator {
    /// A skinned glTF or FBX humanoid. With none, the built-in mannequin is shown.
    pub model: InheritableVariable<Option<ModelResource>>,
    /// The file of key poses. With none, the built-in ones apply.
    pub poses: InheritableVariable<Option<PosesResource>>,
    /// The colour of the mannequin's top.
    pub tint: InheritableVariable<Color>,
    /// A figure that is too far from every camera to fill this share of its view's height is posed only every
    /// second to fourth tick, and drawn in between; 0 poses it in every tick.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01, precision = 2)]
    pub full_rate_size: InheritableVariable<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    given: Option<Arc<Costume>>,
    #[visit(skip)]
    #[reflect(hidden)]
    wash: (Color, f32),
    #[visit(skip)]
    #[reflect(hidden)]
    live: Option<Box<Live>>,
}

impl Default for CharacterAnimator {
    fn default() -> Self {
        let tint = Color::opaque(36, 156, 172).into();
        Self {
            model: Default::default(),
            poses: Default::default(),
            tint,
            full_rate_size: 0.1.into(),
            given: None,
            wash: UNWASHED,
            live: None,
        }
    }
}

/// What a figure was made from. When this changes, it is made again.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Outfit {
    model: Option<ModelResource>,
    /// The address of a costume that was given in its place.
    given: Option<usize>,
    /// Only the mannequin has one.
    pub tint: Option<Color>,
}

impl Outfit {
    pub fn model_path(&self, resources: &ResourceManager) -> Option<PathBuf> {
        let uuid = self.model.as_ref()?.resource_uuid();
        Some(resources.uuid_to_resource_path(uuid).unwrap_or_else(|| format!("the model {uuid}").into()))
    }
}

#[derive(Clone, Debug)]
struct Live {
    /// A copy of a running node finds another handle here, and starts afresh.
    node: Handle<Node>,
    outfit: Outfit,
    costume: Arc<Costume>,
    /// As read, before the model's own clips were put in.
    poses: PoseBook,
    puppet: Handle<Puppet>,
    animator: Animator,
    ticks_since_pose: u32,
    /// From the last pose to the next; 0 until there has been one.
    ticks_to_pose: u32,
    teleports: u32,
    wash: (Color, f32),
}

impl Live {
    fn is_on(&self, graph: &Graph, node: Handle<Node>) -> bool {
        self.node == node && graph.is_valid_handle(self.puppet)
    }
}

impl CharacterAnimator {
    /// Shows this in place of the model field, which can only name a file under `data`.
    #[doc(hidden)]
    pub fn wear(&mut self, costume: Arc<Costume>) {
        self.given = Some(costume);
    }

    /// Takes the whole figure a `share`, from 0 to 1, of the way to `colour`, as for a flash or a ghost.
    pub fn set_wash(&mut self, colour: Color, share: f32) {
        self.wash = if share > 0.0 { (colour, share.min(1.0)) } else { UNWASHED };
    }

    /// What [`Self::set_wash`] last set.
    pub fn wash(&self) -> (Color, f32) {
        self.wash
    }

    /// The animation, from the character's first tick on.
    #[doc(hidden)]
    pub fn animator(&self) -> Option<&Animator> {
        Some(&self.live.as_ref()?.animator)
    }

    /// A node that follows a joint of the figure on `character`, for attaching things to. Its axes are the
    /// character's in the rest pose. None before the animator's first update.
    pub fn joint_node(graph: &mut Graph, character: Handle<Node>, joint: Joint) -> Option<Handle<Node>> {
        let live = graph.try_get_script_of::<Self>(character).ok()?.live.as_ref();
        let puppet = live.filter(|live| live.is_on(graph, character))?.puppet;
        Puppet::socket(graph, puppet, joint)
    }

    pub(crate) fn outfit(&self) -> Outfit {
        let is_mannequin = self.model.is_none() && self.given.is_none();
        let given = self.given.as_ref().map(|costume| Arc::as_ptr(costume).addr());
        Outfit { model: (*self.model).clone(), given, tint: is_mannequin.then_some(*self.tint) }
    }

    pub(crate) fn current_poses(&self) -> PoseBook {
        assets::current(&self.poses).unwrap_or_default()
    }

    /// Poses the figure on `node` a share `blend` of the way through its last tick.
    pub(super) fn present(graph: &mut Graph, node: Handle<Node>, blend: f64) -> Option<()> {
        let live = graph.try_get_node(node).ok()?.try_get_script::<Self>()?.live.as_ref()?;
        let share = (f64::from(live.ticks_since_pose) + blend) / f64::from(live.ticks_to_pose.max(1));
        Puppet::present(graph, live.puppet, share.min(1.0))
    }

    /// Makes the figure on `node` anew. The one that it `has` keeps what is attached to it.
    fn start(
        &self,
        costume: Arc<Costume>,
        graph: &mut Graph,
        node: Handle<Node>,
        has: Option<Handle<Puppet>>,
    ) -> Box<Live> {
        let puppet = has.unwrap_or_else(|| {
            // A scene that was saved or copied while it ran brings a figure along.
            while let Some(old) =
                graph[node].children().iter().copied().find(|child| graph[*child].cast::<Puppet>().is_some())
            {
                graph.remove_node(old);
            }
            Puppet::add(graph, node)
        });
        let (outfit, poses) = (self.outfit(), self.current_poses());
        let animator = Animator::new(costume.rig.clone(), book_for(&costume, &poses));
        graph[puppet].dress(costume.clone(), outfit.tint, &animator);
        Box::new(Live {
            node,
            outfit,
            costume,
            poses,
            puppet,
            animator,
            ticks_since_pose: 0,
            ticks_to_pose: 0,
            teleports: 0,
            wash: UNWASHED,
        })
    }

    /// How many ticks apart a figure of this [size](Puppet::size_in_view) is posed.
    fn period(&self, size_in_view: Option<f32>) -> u32 {
        size_in_view.map_or(1, |size| ((*self.full_rate_size / size).ceil() as u32).clamp(1, LONGEST_PERIOD))
    }
}

pub(crate) fn book_for(costume: &Costume, poses: &PoseBook) -> PoseBook {
    costume.figure.book(poses).map_err(|error| Log::err(error.to_string())).unwrap_or_else(|()| poses.clone())
}

impl ScriptTrait for CharacterAnimator {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.live = None;
        // This also stops Fyrox from warning, at each step, that nobody listens.
        ctx.message_dispatcher.subscribe_to::<TouchEvent>(ctx.handle);
        Ok(())
    }

    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        let graph = &mut ctx.scene.graph;
        if let Some(live) = self.live.take().filter(|live| live.is_on(graph, ctx.node_handle)) {
            graph.remove_node(live.puppet);
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let Some(shared) = Shared::find(&mut ctx.plugins) else { return Ok(()) };
        shared.reloader.watch(&self.poses, ctx.resource_manager);
        let (graph, node, outfit) = (&mut ctx.scene.graph, ctx.handle, self.outfit());
        let mut live = match self.live.take().filter(|live| live.is_on(graph, node)) {
            Some(live) if live.outfit == outfit => live,
            other => {
                let from_file = || shared.wardrobe.get(outfit.model_path(ctx.resource_manager).as_deref());
                self.start(
                    self.given.clone().unwrap_or_else(from_file),
                    graph,
                    node,
                    other.map(|live| live.puppet),
                )
            }
        };
        let poses = self.current_poses();
        if !poses.is_same(&live.poses) {
            live.animator.set_book(book_for(&live.costume, &poses));
            live.poses = poses;
        }
        if std::mem::replace(&mut live.wash, self.wash) != self.wash {
            graph[live.puppet].dye(outfit.tint, self.wash);
        }

        let scene = shared.scene_world(ctx.scene_handle, graph);
        let period = self.period(graph[live.puppet].size_in_view());
        let live = self.live.insert(live);
        let controller = graph[node].try_get_script::<CharacterController>();
        let Some(state) = controller.and_then(|controller| controller.running.as_deref()) else {
            return Ok(());
        };
        if std::mem::replace(&mut live.teleports, state.teleports) != state.teleports {
            live.animator.reset();
            (live.ticks_since_pose, live.ticks_to_pose) = (0, 0);
        }
        live.ticks_since_pose += scene.due;
        // A landing is told only in its own tick, so it cannot wait.
        let has_landed = scene.due > 0
            && state.character.events().iter().any(|event| matches!(event, Event::Landed { .. }));
        if live.ticks_since_pose < live.ticks_to_pose && !has_landed {
            return Ok(());
        }
        let (is_first, ticks) = (live.ticks_to_pose == 0, std::mem::take(&mut live.ticks_since_pose).max(1));
        // The figures of a crowd take turns, so that no update poses them all.
        live.ticks_to_pose = period - ((state.ticks + u64::from(node.index())) % u64::from(period)) as u32;
        if !state.character.is_frozen() || is_first {
            let seconds = f64::from(ticks) * scene.clock.tick_seconds();
            live.animator.tick(
                &scene.world,
                &state.character,
                &state.in_force.rules,
                &state.in_force.settings.animation,
                seconds,
            );
            for &touch in live.animator.touches() {
                let event = TouchEvent { character: node, touch, collider: scene.node_of(touch.body) };
                ctx.message_sender.send_hierarchical(node, RoutingStrategy::Up, event);
            }
        }
        graph[live.puppet].head_for(&live.animator, is_first);
        Ok(())
    }
}
