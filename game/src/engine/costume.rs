//! A figure's meshes and materials, made once for all the characters that wear them.

use crate::{
    figure::{Figure, Look, Part},
    files::FileError,
    math::Vec3,
    pose::{Joint, Rig},
};
use fyrox::{
    asset::untyped::ResourceKind,
    core::{Uuid, algebra::Vector4, color::Color, log::Log, math::TriangleDefinition},
    material::{Material, MaterialResource},
    resource::texture::{
        CompressionOptions, TextureImportOptions, TextureResource, TextureResourceExtension,
    },
    scene::mesh::{
        buffer::{TriangleBuffer, VertexBuffer},
        surface::{SurfaceData, SurfaceResource},
        vertex::AnimatedVertex,
    },
};
use rustc_hash::FxHashMap;
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

/// The wash that leaves a figure its own colours.
pub(super) const UNWASHED: (Color, f32) = (Color::WHITE, 0.0);

/// A figure with its meshes and materials, which any number of characters share.
#[derive(Debug)]
pub struct Costume {
    pub(crate) figure: Figure,
    surfaces: Vec<(SurfaceResource, MaterialResource)>,
    /// Its figure's, for animators to share.
    pub(super) rig: Arc<Rig>,
    /// Each joint's place at rest, in the order of [`Joint::index`].
    pub(super) rest: Vec<Vec3>,
    /// The furthest that the skin is from a joint that moves it, in metres of figure space.
    pub(super) girth: f32,
}

impl Costume {
    /// Makes a figure ready to draw, and logs its warnings.
    pub fn new(figure: Figure) -> Arc<Self> {
        figure.warnings.iter().for_each(|warning| Log::warn(warning.to_string()));
        let surfaces = figure.parts.iter().map(|part| (surface_of(part), material_of(&part.look))).collect();
        let rest: Vec<_> = Joint::all().map(|joint| figure.rig.rest(joint).as_vec3()).collect();
        let girth = (figure.parts.iter().flat_map(|part| &part.vertices))
            .map(|vertex| {
                let distances = vertex.joints.map(|joint| vertex.position.distance(rest[usize::from(joint)]));
                distances.iter().zip(vertex.weights).map(|(distance, weight)| distance * weight).sum()
            })
            .fold(0.0, f32::max);
        Arc::new(Self { rig: Arc::new(figure.rig.clone()), figure, surfaces, rest, girth })
    }

    /// Its surfaces, with any `tint` in place of the first one's colour, and then every colour taken a
    /// `share` of the way to `colour`.
    pub(super) fn dyed(
        &self,
        tint: Option<Color>,
        (colour, share): (Color, f32),
    ) -> Vec<(SurfaceResource, MaterialResource)> {
        let mut surfaces = self.surfaces.clone();
        for (index, (part, (_, material))) in self.figure.parts.iter().zip(&mut surfaces).enumerate() {
            let own = colour_of(&part.look);
            let dyed = tint.filter(|_| index == 0).unwrap_or(own).lerp(colour, share);
            if dyed != own {
                *material = coloured(material, dyed);
            }
        }
        surfaces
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
