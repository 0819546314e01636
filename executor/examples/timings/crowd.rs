//! Scenes of many animated characters among static boxes, and the time that a frame of each takes.

use crate::{DT, Outcome, fastest, report};
use fyrox::{
    core::{
        algebra::UnitQuaternion,
        math::curve::{CurveKey, CurveKeyKind},
        pool::Handle,
        reflect::prelude::*,
        type_traits::prelude::*,
        visitor::prelude::*,
    },
    engine::executor::Executor,
    event_loop::EventLoop,
    generic_animation::track::TrackBinding,
    graph::SceneGraph,
    plugin::{Plugin, PluginContext, error::GameResult},
    scene::{
        Scene,
        animation::prelude::*,
        base::BaseBuilder,
        camera::CameraBuilder,
        collider::{ColliderBuilder, ColliderShape},
        graph::Graph,
        light::{BaseLightBuilder, directional::DirectionalLightBuilder},
        mesh::{
            MeshBuilder,
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
        },
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        transform::TransformBuilder,
    },
    script::{ScriptContext, ScriptTrait},
};
use fyrox_parkour::{
    engine::{
        CharacterAnimator, CharacterController, CharacterFiles, Headless, ParkourPlugin, add_character,
    },
    internals::{figure::Figure, pilot::Wander, pose::Joint},
};

const FRAMES: u32 = 120;

/// What the characters are.
#[derive(Clone, Copy, Debug)]
enum Cast {
    Kit,
    /// The kit's, posed in every tick however far away they are.
    FullRate,
    /// Fyrox's own: a capsule, and a skinned mesh whose bones play one clip.
    Clip,
}

/// Steers the Character Controller on its node, or else drifts the node along.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6d1f0c52-7a0e-4c55-9b52-3f1f4f6a8cf8")]
#[reflect(hide_all)]
struct Wanderer(#[visit(skip)] Option<Wander>);

impl ScriptTrait for Wanderer {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let wander = self.0.get_or_insert_with(|| Wander::new(ctx.handle.index().into()));
        let (intent, node) = (wander.next_intent(ctx.dt.into()), &mut ctx.scene.graph[ctx.handle]);
        match node.try_get_script_mut::<CharacterController>() {
            Some(controller) => controller.set_intent(intent),
            None => {
                _ = node.local_transform_mut().offset((intent.direction * 0.07).as_vec3().to_array().into())
            }
        }
        Ok(())
    }
}

fn base_at(place: [f32; 3]) -> BaseBuilder {
    BaseBuilder::new().with_local_transform(TransformBuilder::new().with_local_position(place.into()).build())
}

fn add_body(graph: &mut Graph, place: [f32; 3], kind: RigidBodyType, shape: ColliderShape) -> Handle<Node> {
    let collider = ColliderBuilder::new(BaseBuilder::new()).with_shape(shape).build(graph);
    RigidBodyBuilder::new(base_at(place).with_child(collider)).with_body_type(kind).build(graph).to_base()
}

/// It has as many joints as the mannequin, and as many `parts`.
fn add_clip_player(graph: &mut Graph, parts: &[SurfaceResource]) -> Handle<Node> {
    let capsule = ColliderShape::capsule_y(0.6, 0.28);
    let body = add_body(graph, [0.0; 3], RigidBodyType::KinematicPositionBased, capsule);
    let (mut bones, mut clip) = (Vec::new(), Animation::default());
    for joint in Joint::all() {
        let bone = PivotBuilder::new(base_at([0.0, 0.2, 0.0])).build(graph).to_base();
        graph.link_nodes(bone, joint.parent().map_or(body, |parent| bones[parent.index()]));
        bones.push(bone);
        let mut track = Track::new_rotation();
        for curve in track.data_container_mut().curves_mut() {
            let keys = [(0.0, -0.3), (0.5, 0.3), (1.0, -0.3)];
            keys.into_iter()
                .for_each(|(at, angle)| curve.add_key(CurveKey::new(at, angle, CurveKeyKind::Linear)));
        }
        clip.add_track_with_binding(TrackBinding::new(bone), track);
    }
    clip.fit_length_to_content();
    let mut clips = AnimationContainer::new();
    clips.add(clip);
    let player = AnimationPlayerBuilder::new(BaseBuilder::new()).with_animations(clips).build(graph);
    let surfaces =
        parts.iter().map(|part| SurfaceBuilder::new(part.clone()).with_bones(bones.clone()).build());
    let skin = MeshBuilder::new(BaseBuilder::new()).with_surfaces(surfaces.collect()).build(graph);
    graph.link_nodes(player, body);
    graph.link_nodes(skin, body);
    body
}

/// They start 4 m apart, round a camera at head height.
fn scene_of(cast: Cast, characters: u16, boxes: u16) -> Scene {
    let mut scene = Scene::new();
    let graph = &mut scene.graph;
    add_body(graph, [0.0, -0.5, 0.0], RigidBodyType::Static, ColliderShape::cuboid(500.0, 0.5, 500.0));
    let spots = |count: u16, shift: f32| {
        let across = count.isqrt();
        let along = move |cell: u16| 4.0 * (f32::from(cell) - f32::from(across / 2)) + shift;
        (0..count).map(move |index| [along(index % across), 0.0, along(index / across)])
    };
    for spot in spots(boxes, 2.0) {
        add_body(graph, spot, RigidBodyType::Static, ColliderShape::cuboid(0.5, 1.0, 0.5));
    }
    let part = || SurfaceResource::new_embedded(SurfaceData::make_cube(Default::default()));
    let parts: Vec<_> = Figure::mannequin().parts.iter().map(|_| part()).collect();
    for spot in spots(characters, 0.0) {
        let node = match cast {
            Cast::Clip => add_clip_player(graph, &parts),
            _ => add_character(graph, "Character", CharacterFiles::default()),
        };
        if let (Cast::FullRate, Some(animator)) =
            (cast, graph[node].try_get_script_mut::<CharacterAnimator>())
        {
            *animator.full_rate_size = 0.0;
        }
        graph[node].local_transform_mut().set_position(spot.into());
        graph[node].add_script(Wanderer::default());
    }
    CameraBuilder::new(base_at([0.0, 2.0, -4.0])).build(graph);
    let sun = DirectionalLightBuilder::new(BaseLightBuilder::new(BaseBuilder::new())).build(graph);
    graph[sun].local_transform_mut().set_rotation(UnitQuaternion::from_euler_angles(0.6, 0.0, 0.4));
    scene
}

/// Reports an update, the placing of a frame and the gathering of its camera's pass, for each cast.
pub fn time(characters: u16, boxes: u16) -> Outcome {
    for (cast, what) in
        [(Cast::Kit, "frame"), (Cast::FullRate, "frame_full_rate"), (Cast::Clip, "frame_without_kit")]
    {
        let mut game = Headless::new(ParkourPlugin::default())?;
        let scene = game.add_scene(scene_of(cast, characters, boxes));
        let milliseconds = fastest(|| {
            for _ in 0..FRAMES {
                game.update(DT);
                game.present(0.5 * DT, DT);
                game.gather(scene);
            }
            Ok(())
        })?;
        report(what, &format!("{characters} characters {boxes} boxes"), milliseconds / f64::from(FRAMES));
    }
    Ok(())
}

#[derive(Debug, Reflect, Visit)]
#[reflect(non_cloneable)]
struct Show(u16);

impl Plugin for Show {
    fn init(&mut self, _: Option<&str>, context: PluginContext) -> GameResult {
        context.scenes.add(scene_of(Cast::Kit, self.0, 100));
        Ok(())
    }

    /// However slowly it draws, each frame holds one update, as at 60 frames a second.
    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        *context.lag = context.lag.min(context.dt);
        Ok(())
    }
}

/// Draws a crowd in a window, for a profiler to look at.
pub fn show(characters: u16) -> Outcome {
    // Fyrox would rescan the project, and drop the files that this program has no loader for.
    let folder = tempfile::tempdir()?;
    std::env::set_current_dir(&folder)?;
    let mut executor = Executor::new(Some(EventLoop::new()?));
    executor.set_throttle_threshold(f32::MAX);
    fyrox_parkour::install(&mut executor);
    executor.add_plugin(Show(characters));
    executor.run();
    Ok(())
}
