//! A figure as nodes of a scene: one for each joint, and a skinned mesh.

use super::convert::{to_engine, to_engine_rotation};
use crate::{
    figure::{Figure, Look, Part},
    files::FileError,
    math::DVec3,
    pose::{Joint, Skeleton},
};
use fyrox::{
    asset::untyped::ResourceKind,
    core::{
        Uuid,
        algebra::{Matrix4, Vector4},
        color::Color,
        log::Log,
        math::TriangleDefinition,
        pool::Handle,
    },
    graph::SceneGraph,
    material::{Material, MaterialResource},
    resource::texture::{
        CompressionOptions, TextureImportOptions, TextureResource, TextureResourceExtension,
    },
    scene::{
        base::BaseBuilder,
        graph::Graph,
        mesh::{
            Mesh, MeshBuilder,
            buffer::{TriangleBuffer, VertexBuffer},
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
            vertex::AnimatedVertex,
        },
        node::Node,
        pivot::PivotBuilder,
    },
};
use rustc_hash::FxHashMap;
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

/// Marks the root of a figure's nodes, which are made afresh whenever a game starts.
pub(super) const TAG: &str = "ParkourFigure";

/// A figure with its meshes and materials, which any number of characters share.
#[derive(Debug)]
pub struct Costume {
    pub(crate) figure: Figure,
    surfaces: Vec<(SurfaceResource, MaterialResource)>,
}

impl Costume {
    /// Makes a figure ready to draw, and logs its warnings.
    pub fn new(figure: Figure) -> Arc<Self> {
        figure.warnings.iter().for_each(|warning| Log::warn(warning.to_string()));
        let surfaces = figure.parts.iter().map(|part| (surface_of(part), material_of(&part.look))).collect();
        Arc::new(Self { figure, surfaces })
    }
}

fn surface_of(part: &Part) -> SurfaceResource {
    let vertices: Vec<_> = (part.vertices.iter())
        .map(|vertex| AnimatedVertex {
            position: vertex.position.to_array().into(),
            tex_coord: vertex.uv.to_array().into(),
            normal: vertex.normal.to_array().into(),
            tangent: Vector4::from(vertex.normal.any_orthonormal_vector().extend(1.0).to_array()),
            bone_weights: vertex.weights,
            bone_indices: vertex.joints,
        })
        .collect();
    let vertices =
        VertexBuffer::new(vertices.len(), vertices).expect("the count and layout are the list's own");
    let triangles = TriangleBuffer::new(part.triangles.iter().copied().map(TriangleDefinition).collect());
    SurfaceResource::new_embedded(SurfaceData::new(vertices, triangles))
}

fn colour_of(look: &Look) -> Color {
    let [red, green, blue] =
        look.colour.map(|linear| (linear.clamp(0.0, 1.0).powf(1.0 / 2.2) * 255.0).round() as u8);
    Color::opaque(red, green, blue)
}

fn coloured(material: &MaterialResource, colour: Color) -> MaterialResource {
    let mut material = material.data_ref().clone();
    material.set_property("diffuseColor", colour);
    MaterialResource::new_embedded(material)
}

fn material_of(look: &Look) -> MaterialResource {
    let mut material = if look.is_two_sided { Material::standard_two_sides() } else { Material::standard() };
    material.set_property("diffuseColor", colour_of(look));
    let options = TextureImportOptions::default().with_compression(CompressionOptions::NoCompression);
    match look.image.as_ref().map(|bytes| {
        TextureResource::load_from_memory(Uuid::new_v4(), ResourceKind::Embedded, bytes, options)
    }) {
        Some(Ok(texture)) => material.bind("diffuseTexture", texture),
        Some(Err(cause)) => Log::warn(format!("A character is shown without one of its images: {cause}")),
        None => {}
    }
    MaterialResource::new_embedded(material)
}

/// The costumes in use, by the path of their model. The mannequin has none.
#[derive(Debug, Default)]
pub(crate) struct Wardrobe(FxHashMap<Option<PathBuf>, Result<Arc<Costume>, FileError>>);

impl Wardrobe {
    /// A model that cannot be used is reported once, and the mannequin stands in for it.
    pub fn get(&mut self, model: Option<&Path>) -> Arc<Costume> {
        let load = || match model {
            Some(path) => {
                Figure::load(path, None).map(Costume::new).inspect_err(|error| Log::err(error.to_string()))
            }
            None => Ok(Costume::new(Figure::mannequin())),
        };
        let costume = self.0.entry(model.map(Path::to_owned)).or_insert_with(load).clone();
        costume.unwrap_or_else(|_| self.get(None))
    }

    pub fn problems(&self) -> impl Iterator<Item = &FileError> {
        self.0.values().filter_map(|costume| costume.as_ref().err())
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Puppet {
    pub root: Handle<Node>,
    pub joints: [Handle<Node>; Joint::COUNT],
    skin: Handle<Mesh>,
}

impl Puppet {
    /// Adds the nodes under `parent`. A `tint` replaces the colour of the first part.
    pub fn new(graph: &mut Graph, parent: Handle<Node>, costume: &Costume, tint: Option<Color>) -> Self {
        let root = PivotBuilder::new(BaseBuilder::new().with_name("Figure").with_tag(TAG.to_owned()))
            .build(graph)
            .to_base();
        let mut joints = [Handle::NONE; Joint::COUNT];
        for joint in Joint::all() {
            let from_rest = Matrix4::new_translation(&to_engine(-costume.figure.rig.rest(joint)));
            let base =
                BaseBuilder::new().with_name(joint.to_string()).with_inv_bind_pose_transform(from_rest);
            joints[joint.index()] = PivotBuilder::new(base).build(graph).to_base();
            graph.link_nodes(joints[joint.index()], root);
        }
        let surfaces = costume.surfaces.iter().enumerate().map(|(index, (data, material))| {
            let tinted = tint.filter(|_| index == 0).map(|tint| coloured(material, tint));
            SurfaceBuilder::new(data.clone())
                .with_material(tinted.unwrap_or(material.clone()))
                .with_bones(joints.to_vec())
                .build()
        });
        let mesh = MeshBuilder::new(BaseBuilder::new().with_name("Skin"))
            .with_surfaces(surfaces.collect())
            .build(graph);
        graph.link_nodes(mesh, root);
        graph.link_nodes(root, parent);
        Self { root, joints, skin: mesh }
    }

    /// Puts the joints as `skeleton` has them, at this `scale`.
    pub fn pose(&self, graph: &mut Graph, skeleton: &Skeleton, scale: DVec3) {
        if let Ok(root) = graph.try_get_node_mut(self.root) {
            root.local_transform_mut().set_scale(to_engine(scale));
        }
        for (node, pose) in self.joints.iter().zip(&skeleton.0) {
            if let Ok(node) = graph.try_get_node_mut(*node) {
                node.local_transform_mut()
                    .set_position(to_engine(pose.position))
                    .set_rotation(to_engine_rotation(pose.rotation));
            }
        }
    }

    /// Takes every part's colour a `share` of the way to `colour`.
    pub fn wash(
        &self,
        graph: &mut Graph,
        costume: &Costume,
        tint: Option<Color>,
        (colour, share): (Color, f32),
    ) {
        let Ok(skin) = graph.try_get_mut(self.skin) else { return };
        let parts = costume.figure.parts.iter().zip(&costume.surfaces).enumerate();
        for (surface, (index, (part, (_, material)))) in skin.surfaces_mut().iter_mut().zip(parts) {
            let own = tint.filter(|_| index == 0).unwrap_or(colour_of(&part.look));
            surface.set_material(coloured(material, own.lerp(colour, share)));
        }
    }

    pub fn remove(&self, graph: &mut Graph) {
        if graph.is_valid_handle(self.root) {
            graph.remove_node(self.root);
        }
    }
}
