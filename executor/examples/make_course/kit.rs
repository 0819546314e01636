//! The materials and prefabs that the course is built from.

use crate::{Outcome, load, prefab, shapes};
use fyrox::{
    asset::{ResourceData, manager::ResourceManager},
    core::{algebra::Vector3, color::Color, pool::Handle},
    material::{Material, MaterialResource},
    resource::model::ModelResource,
    scene::{
        collider::{Collider, ColliderShape},
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use fyrox_parkour::{
    course::{MovingPlatform, path::PathFollower},
    engine::{CharacterAnimator, CharacterFiles, add_character, add_player},
    internals::demo::{DemoSounds, add_demo_scripts, add_solid},
};

/// Metres from the roofs down to where the haze is solid.
pub const DEPTH: f32 = 16.0;
const CONCRETE: Color = Color::opaque(216, 210, 198);
const SLATE: Color = Color::opaque(96, 106, 122);
const ACCENT: Color = Color::opaque(246, 92, 30);
const CRATE_SIZE: f32 = 0.8;

pub struct Kit {
    pub files: CharacterFiles,
    pub path_platform: ModelResource,
    pub block: ModelResource,
    pub roof: ModelResource,
    pub accent_block: ModelResource,
    pub slate_block: ModelResource,
    pub ramp: ModelResource,
    pub slate_ramp: ModelResource,
    pub stairs: ModelResource,
    pub pillar: ModelResource,
    pub platform: ModelResource,
    pub turntable: ModelResource,
    pub crate_box: ModelResource,
    pub player: ModelResource,
    pub bystander: ModelResource,
}

impl Kit {
    pub fn make(resources: &ResourceManager) -> Outcome<Self> {
        let material =
            |name: &str, colour: Color, rim: Option<(Color, f32, usize)>| -> Outcome<MaterialResource> {
                let mut material = Material::from_shader(load(resources, "data/materials/grid.shader")?);
                material.set_property("colour", colour);
                material.set_property("hazeDepth", DEPTH);
                if let Some((colour, width, steps)) = rim {
                    material.set_property("steps", steps as f32);
                    material.set_property("rimColour", colour);
                    material.set_property("rimWidth", width);
                }
                let path = format!("data/materials/{name}.material");
                material.save(path.as_ref())?;
                load(resources, &path)
            };
        let concrete = material("concrete", CONCRETE, None)?;
        let roof = material("roof", CONCRETE, Some((ACCENT, 0.2, 0)))?;
        let treads = material("stairs", CONCRETE, Some((SLATE, 0.05, shapes::STEPS)))?;
        let accent = material("accent", ACCENT, None)?;
        let slate = material("slate", SLATE, None)?;
        let timber =
            material("crate", Color::opaque(226, 178, 92), Some((Color::opaque(150, 108, 52), 0.07, 0)))?;

        let prefab = |name: &str, build: &dyn Fn(&mut Graph) -> Handle<Node>| prefab(resources, name, build);
        let solid = |file: &str,
                     name: &str,
                     shape: shapes::Triangles,
                     material: &MaterialResource,
                     finish: fn(&mut Graph, Handle<Node>)| {
            prefab(file, &|graph| {
                let body = add_solid(graph, name, &shape, material.clone());
                finish(graph, body);
                body
            })
        };
        let fixed = |_: &mut Graph, _| {};
        let metal = |graph: &mut Graph, body: Handle<Node>| drop(graph[body].set_tag("metal".to_owned()));
        let files = CharacterFiles {
            settings: Some(load(resources, CharacterFiles::SETTINGS)?),
            poses: Some(load(resources, CharacterFiles::POSES)?),
            bindings: Some(load(resources, CharacterFiles::BINDINGS)?),
        };
        Ok(Self {
            block: solid("block", "Block", shapes::block(), &concrete, fixed)?,
            roof: solid("roof", "Roof", shapes::block(), &roof, fixed)?,
            accent_block: solid("accent_block", "Accent Block", shapes::block(), &accent, metal)?,
            slate_block: solid("slate_block", "Slate Block", shapes::block(), &slate, fixed)?,
            ramp: solid("ramp", "Ramp", shapes::ramp(), &accent, metal)?,
            slate_ramp: solid("slate_ramp", "Slate Ramp", shapes::ramp(), &slate, fixed)?,
            stairs: solid("stairs", "Stairs", shapes::stairs(), &treads, fixed)?,
            pillar: solid("pillar", "Pillar", shapes::pillar(), &concrete, fixed)?,
            platform: solid("platform", "Platform", shapes::block(), &accent, make_moving)?,
            turntable: solid("turntable", "Turntable", shapes::pillar(), &accent, make_moving)?,
            crate_box: solid("crate", "Crate", shapes::block(), &timber, make_loose)?,
            player: prefab("player", &|graph| {
                let player = add_player(graph, files.clone());
                add_demo_scripts(&mut graph[player]);
                player
            })?,
            bystander: prefab("bystander", &|graph| {
                let bystander = add_character(graph, "Bystander", files.clone());
                if let Some(animator) = graph[bystander].try_get_script_mut::<CharacterAnimator>() {
                    *animator.tint = Color::opaque(236, 196, 70);
                }
                graph[bystander].add_script(DemoSounds);
                bystander
            })?,
            path_platform: solid("path_platform", "Path Platform", shapes::block(), &accent, make_following)?,
            files,
        })
    }
}

fn make_moving(graph: &mut Graph, body: Handle<Node>) {
    make_kinematic(graph, body);
    graph[body].add_script(MovingPlatform::default());
}

fn make_following(graph: &mut Graph, body: Handle<Node>) {
    make_kinematic(graph, body);
    graph[body].add_script(PathFollower::default());
}

fn make_kinematic(graph: &mut Graph, body: Handle<Node>) {
    graph[body].cast_mut::<RigidBody>().map(|body| body.set_body_type(RigidBodyType::KinematicPositionBased));
    graph[body].set_tag("metal".to_owned());
}

/// Fyrox's dynamic bodies need a primitive shape, so a crate is sized and never scaled.
fn make_loose(graph: &mut Graph, body: Handle<Node>) {
    let (mesh, collider) = (graph[body].children()[0], graph[body].children()[1]);
    graph[body].set_tag("wood".to_owned());
    let half = CRATE_SIZE * 0.5;
    *graph[mesh].local_transform_mut() = shapes::transform_at([0.0; 3], 0.0, [CRATE_SIZE; 3]);
    graph[collider].local_transform_mut().set_position(Vector3::y() * half);
    if let Some(collider) = graph[collider].cast_mut::<Collider>() {
        collider.set_shape(ColliderShape::cuboid(half, half, half));
        collider.set_friction(0.4);
        collider.set_density(Some(50.0));
    }
    if let Some(body) = graph[body].cast_mut::<RigidBody>() {
        body.set_body_type(RigidBodyType::Dynamic);
        body.set_mass(0.0);
    }
}
