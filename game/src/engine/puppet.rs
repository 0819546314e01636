//! The scene node that draws a posed figure.
//!
//! Fyrox visits every node several times in each update and each render pass, so a node for each joint
//! would cost more than the character's tick and pose together. This one node hands the renderer its
//! bone matrices itself, and works them out only for a pass that sees it.

use super::{
    Costume,
    convert::{to_engine, to_engine_rotation},
    costume::UNWASHED,
};
use crate::{
    math::{DVec3, Mat4, Quat, Vec3},
    pose::{Animator, Joint, Rig},
};
use fyrox::{
    core::{
        algebra::Matrix4, color::Color, math::aabb::AxisAlignedBoundingBox, pool::Handle,
        reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*,
    },
    graph::{SceneGraph, constructor::ConstructorProvider},
    material::MaterialResource,
    renderer::{
        bundle::{RenderContext, SurfaceInstanceData},
        is_shadow_pass,
    },
    scene::{
        base::{Base, BaseBuilder},
        graph::Graph,
        mesh::{RenderPath, surface::SurfaceResource},
        node::{Node, NodeTrait, RdcControlFlow, constructor::NodeConstructor},
        pivot::PivotBuilder,
    },
};
use std::{
    cell::Cell,
    ops::{Deref, DerefMut},
    sync::Arc,
};

/// A figure at one moment, in single precision.
#[derive(Clone, Copy, Debug)]
struct Key {
    joints: [(Vec3, Quat); Joint::COUNT],
    scale: Vec3,
}

#[derive(Clone, Debug)]
struct Dressed {
    costume: Arc<Costume>,
    surfaces: Vec<(SurfaceResource, MaterialResource)>,
    /// It is drawn a share `blend` of the way from the first to the second.
    keys: [Key; 2],
    blend: f32,
}

impl Dressed {
    fn joint(&self, index: usize) -> (Vec3, Quat) {
        let [from, to] = [0, 1].map(|key| self.keys[key].joints[index]);
        (from.0.lerp(to.0, self.blend), from.1.lerp(to.1, self.blend))
    }

    fn scale(&self) -> Vec3 {
        self.keys[0].scale.lerp(self.keys[1].scale, self.blend)
    }
}

/// Only its base is saved: a figure is made afresh whenever a game starts.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6d1f0c52-7a0e-4c55-9b52-3f1f4f6a8c15")]
#[reflect(derived_type = "Node")]
pub(crate) struct Puppet {
    base: Base,
    #[visit(skip)]
    #[reflect(hidden)]
    dressed: Option<Dressed>,
    #[visit(skip)]
    #[reflect(hidden)]
    bounds: AxisAlignedBoundingBox,
    /// The nodes that follow its joints.
    #[visit(skip)]
    #[reflect(hidden)]
    sockets: Vec<(Joint, Handle<Node>)>,
    #[visit(skip)]
    #[reflect(hidden)]
    size_in_view: Cell<Option<f32>>,
}

impl Puppet {
    /// Adds one under `parent`, with nothing to draw yet.
    pub fn add(graph: &mut Graph, parent: Handle<Node>) -> Handle<Self> {
        let base = BaseBuilder::new().with_name("Figure").build_base();
        let puppet = graph.add_node(Node::new(Self { base, ..Self::default() }));
        graph.link_nodes(puppet, parent);
        puppet.to_variant()
    }

    /// Has it wear `costume`, in the pose that `animator` has now. See [`Costume::dyed`] for `tint`.
    pub fn dress(&mut self, costume: Arc<Costume>, tint: Option<Color>, animator: &Animator) {
        let surfaces = costume.dyed(tint, UNWASHED);
        self.dressed = Some(Dressed { costume, surfaces, keys: [key_of(animator); 2], blend: 1.0 });
        self.head_for(animator, true);
    }

    /// See [`Costume::dyed`].
    pub fn dye(&mut self, tint: Option<Color>, wash: (Color, f32)) {
        self.dressed.iter_mut().for_each(|dressed| dressed.surfaces = dressed.costume.dyed(tint, wash));
    }

    /// Makes the pose that `animator` has now the one to blend to: from the last, unless it `is_cut`.
    pub fn head_for(&mut self, animator: &Animator, is_cut: bool) {
        let Some(Dressed { keys, costume, .. }) = &mut self.dressed else { return };
        let next = key_of(animator);
        *keys = [if is_cut { next } else { keys[1] }, next];
        let joints = keys.iter().flat_map(|key| &key.joints).map(|joint| joint.0.to_vec3a());
        let (low, high) = joints
            .fold((Vec3::INFINITY.to_vec3a(), Vec3::NEG_INFINITY.to_vec3a()), |(low, high), at| {
                (low.min(at), high.max(at))
            });
        let [low, high] = [low - costume.girth, high + costume.girth].map(|corner| corner.to_array().into());
        self.bounds = AxisAlignedBoundingBox::from_min_max(low, high);
    }

    /// The largest share of a view's height that it stood in the last frame, were that view turned to it.
    /// None if nothing was drawn.
    pub fn size_in_view(&self) -> Option<f32> {
        self.size_in_view.get()
    }

    /// Readies it for a frame, a share `blend` of the way to its latest pose.
    pub fn present(graph: &mut Graph, handle: Handle<Self>, blend: f64) -> Option<()> {
        let puppet = graph.try_get_mut(handle).ok()?;
        puppet.size_in_view.set(None);
        puppet.dressed.as_mut()?.blend = blend as f32;
        Self::place(graph, handle)
    }

    /// Gives it its scale, and its sockets their places.
    fn place(graph: &mut Graph, handle: Handle<Self>) -> Option<()> {
        let puppet = &mut graph[handle];
        let dressed = puppet.dressed.as_ref()?;
        let scale = to_engine(dressed.scale().into());
        let placed: Vec<_> =
            puppet.sockets.iter().map(|(joint, node)| (*node, dressed.joint(joint.index()))).collect();
        if **puppet.local_transform().scale() != scale {
            puppet.local_transform_mut().set_scale(scale);
        }
        for (node, (position, rotation)) in placed {
            if let Ok(node) = graph.try_get_node_mut(node) {
                node.local_transform_mut()
                    .set_position(to_engine(DVec3::from(position)))
                    .set_rotation(to_engine_rotation(rotation.as_dquat()));
            }
        }
        Some(())
    }

    /// The node that follows `joint`, which is made when it is first asked for.
    pub fn socket(graph: &mut Graph, handle: Handle<Self>, joint: Joint) -> Option<Handle<Node>> {
        let sockets = &graph.try_get(handle).ok()?.sockets;
        if let Some((_, node)) =
            sockets.iter().find(|(own, node)| *own == joint && graph.is_valid_handle(*node))
        {
            return Some(*node);
        }
        let node = PivotBuilder::new(BaseBuilder::new().with_name(joint.to_string())).build(graph).to_base();
        graph.link_nodes(node, handle);
        graph[handle].sockets.retain(|(own, _)| *own != joint);
        graph[handle].sockets.push((joint, node));
        Self::place(graph, handle);
        graph.update_hierarchical_data_for_descendants(handle);
        Some(node)
    }

    fn note_size_in_view(&self, ctx: &RenderContext) {
        let (view, height) = (ctx.observer_position, Rig::HEIGHT as f32 * self.up_vector().norm());
        let distance = view.translation.metric_distance(&self.global_position());
        let [stretch, depth, flat] =
            [(1, 1), (3, 2), (3, 3)].map(|place| view.projection_matrix[place].abs());
        let size = 0.5 * height * stretch / (depth * distance + flat);
        self.size_in_view.set(Some(size.max(self.size_in_view.get().unwrap_or(0.0))));
    }
}

fn key_of(animator: &Animator) -> Key {
    let joints = animator.skeleton().0.map(|joint| (joint.position.as_vec3(), joint.rotation.as_quat()));
    Key { joints, scale: animator.scale().as_vec3() }
}

impl NodeTrait for Puppet {
    fn local_bounding_box(&self) -> AxisAlignedBoundingBox {
        self.bounds
    }

    fn world_bounding_box(&self) -> AxisAlignedBoundingBox {
        self.bounds.transform(&self.global_transform())
    }

    fn id(&self) -> Uuid {
        Self::type_uuid()
    }

    fn collect_render_data(&self, ctx: &mut RenderContext) -> RdcControlFlow {
        let is_shadow = is_shadow_pass(ctx.render_pass_name);
        if !is_shadow {
            self.note_size_in_view(ctx);
        }
        let is_drawn =
            (!is_shadow || self.cast_shadows()) && self.should_be_rendered(ctx.frustum, ctx.render_mask);
        let Some(dressed) = self.dressed.as_ref().filter(|_| is_drawn) else {
            return RdcControlFlow::Continue;
        };
        let to_world = Mat4::from_cols_slice(self.global_transform().as_slice());
        let bones = dressed.costume.rest.iter().enumerate().map(|(index, rest)| {
            let (position, rotation) = dressed.joint(index);
            let bone = to_world * Mat4::from_rotation_translation(rotation, position - rotation * *rest);
            Matrix4::from(bone.to_cols_array_2d())
        });
        let (bones, order) = (bones.collect::<Vec<_>>(), ctx.calculate_sorting_index(self.global_position()));
        for (surface, material) in &dressed.surfaces {
            let instance = SurfaceInstanceData {
                bone_matrices: bones.clone(),
                node_handle: self.handle(),
                ..Default::default()
            };
            ctx.storage.push(surface, material, RenderPath::Deferred, order, instance);
        }
        RdcControlFlow::Continue
    }
}

impl ConstructorProvider<Node, Graph> for Puppet {
    fn constructor() -> NodeConstructor {
        NodeConstructor::new::<Self>()
    }
}

impl Deref for Puppet {
    type Target = Base;

    fn deref(&self) -> &Base {
        &self.base
    }
}

impl DerefMut for Puppet {
    fn deref_mut(&mut self) -> &mut Base {
        &mut self.base
    }
}
