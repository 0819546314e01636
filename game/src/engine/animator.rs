//! The script that gives a character a body.

use super::{
    CharacterController, PosesResource, assets,
    events::TouchEvent,
    puppet::{self, Costume, Puppet},
    shared::Shared,
};
use crate::{
    math::DVec3,
    pose::{Animator, Joint, PoseBook, Skeleton},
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

const UNWASHED: (Color, f32) = (Color::WHITE, 0.0);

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
    puppet: Puppet,
    animator: Animator,
    /// The pose and scale before the last tick; none until there has been one.
    previous: Option<(Skeleton, DVec3)>,
    teleports: u32,
    wash: (Color, f32),
}

impl CharacterAnimator {
    /// Shows this in place of the model field, which can only name a file under `data`.
    pub fn wear(&mut self, costume: Arc<Costume>) {
        (self.given, self.live) = (Some(costume), None);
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
    pub fn animator(&self) -> Option<&Animator> {
        Some(&self.live.as_ref()?.animator)
    }

    /// The node that follows a joint, for attaching things to. Its axes are the character's in the
    /// rest pose.
    pub fn joint_node(&self, joint: Joint) -> Option<Handle<Node>> {
        Some(self.live.as_ref()?.puppet.joints[joint.index()])
    }

    pub(crate) fn outfit(&self) -> Outfit {
        let is_mannequin = self.model.is_none() && self.given.is_none();
        Outfit { model: (*self.model).clone(), tint: is_mannequin.then_some(*self.tint) }
    }

    pub(crate) fn current_poses(&self) -> PoseBook {
        assets::current(&self.poses).unwrap_or_default()
    }

    /// Poses the figure on `node` a share `blend` of the way through its last tick.
    pub(super) fn present(graph: &mut Graph, node: Handle<Node>, blend: f64) -> Option<()> {
        let live = graph.try_get_node(node).ok()?.try_get_script::<Self>()?.live.as_ref()?;
        let (skeleton, scale) = live.previous.as_ref()?;
        let (skeleton, scale) =
            (skeleton.lerp(live.animator.skeleton(), blend), scale.lerp(live.animator.scale(), blend));
        { live.puppet }.pose(graph, &skeleton, scale);
        Some(())
    }

    fn start(
        &self,
        shared: &mut Shared,
        resources: &ResourceManager,
        graph: &mut Graph,
        node: Handle<Node>,
    ) -> Box<Live> {
        // This also finds the figure of a scene that was saved or copied while it ran.
        while let Some(old) =
            graph[node].children().iter().copied().find(|child| graph[*child].tag() == puppet::TAG)
        {
            graph.remove_node(old);
        }
        let (outfit, poses) = (self.outfit(), self.current_poses());
        let costume = self
            .given
            .clone()
            .unwrap_or_else(|| shared.wardrobe.get(outfit.model_path(resources).as_deref()));
        let puppet = Puppet::new(graph, node, &costume, outfit.tint);
        let animator = Animator::new(costume.figure.rig.clone(), book_for(&costume, &poses));
        puppet.pose(graph, animator.skeleton(), animator.scale());
        Box::new(Live {
            node,
            outfit,
            costume,
            poses,
            puppet,
            animator,
            previous: None,
            teleports: 0,
            wash: UNWASHED,
        })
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
        if let Some(live) = self.live.take().filter(|live| live.node == ctx.node_handle) {
            live.puppet.remove(&mut ctx.scene.graph);
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let Some(shared) = Shared::find(&mut ctx.plugins) else { return Ok(()) };
        shared.reloader.watch(&self.poses, ctx.resource_manager);
        let (graph, node) = (&mut ctx.scene.graph, ctx.handle);
        let running = self.live.take().filter(|live| live.node == node && live.outfit == self.outfit());
        let (poses, live) = (
            self.current_poses(),
            running.unwrap_or_else(|| self.start(shared, ctx.resource_manager, graph, node)),
        );
        let live = self.live.insert(live);
        if !poses.is_same(&live.poses) {
            live.animator.set_book(book_for(&live.costume, &poses));
            live.poses = poses;
        }

        if std::mem::replace(&mut live.wash, self.wash) != self.wash {
            live.puppet.wash(graph, &live.costume, live.outfit.tint, self.wash);
        }

        let scene = shared.scene_world(ctx.scene_handle, graph);
        let Some(state) = graph[node]
            .try_get_script()
            .and_then(|controller: &CharacterController| controller.running.as_deref())
        else {
            return Ok(());
        };
        if std::mem::replace(&mut live.teleports, state.teleports) != state.teleports {
            live.animator.reset();
            live.previous = None;
        }
        if scene.due == 0 && live.previous.is_some() {
            return Ok(());
        }
        let before =
            live.previous.is_some().then(|| (live.animator.skeleton().clone(), live.animator.scale()));
        if !state.character.is_frozen() || before.is_none() {
            let seconds = f64::from(scene.due.max(1)) * scene.clock.tick_seconds();
            live.animator.tick(
                &scene.world,
                &state.character,
                &state.rules,
                &state.settings.animation,
                seconds,
            );
            for &touch in live.animator.touches() {
                let event = TouchEvent { character: node, touch, collider: scene.node_of(touch.body) };
                ctx.message_sender.send_hierarchical(node, RoutingStrategy::Up, event);
            }
        }
        live.previous = before.or_else(|| Some((live.animator.skeleton().clone(), live.animator.scale())));
        Ok(())
    }
}
