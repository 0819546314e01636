//! The prefabs of the course parts.

use crate::{Outcome, kit::Kit, load, prefab, shapes};
use fyrox::{
    asset::manager::ResourceManager,
    core::{
        algebra::{Matrix4, Vector3},
        color::Color,
        pool::Handle,
    },
    graph::SceneGraph,
    resource::model::ModelResource,
    scene::{
        base::BaseBuilder,
        camera::{CameraBuilder, PerspectiveProjection, Projection},
        collider::{ColliderBuilder, ColliderShape},
        graph::Graph,
        mesh::surface::SurfaceData,
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
    script::ScriptTrait,
};
use fyrox_parkour::{
    course::{
        ball::Ball,
        bricks::Brick,
        cube::TumblingCube,
        nets::SafetyNet,
        pickups::{Item, Pickup},
        runners::{Commander, Runner},
        trial::{Checkpoint, TimeTrial},
        waves::DroneWaves,
    },
    engine::{CharacterAnimator, CharacterController},
    internals::course::{add_block, add_shape},
    math::DVec3,
};

const WHITE: Color = Color::opaque(225, 225, 225);
const DARK: Color = Color::opaque(30, 34, 44);
/// A brick's width, height and depth, in metres.
pub const BRICK: [f32; 3] = [1.4, 1.2, 0.6];

pub struct Parts {
    pub path: ModelResource,

    pub time_trial: ModelResource,
    pub checkpoint: ModelResource,
    pub drone_waves: ModelResource,
    pub ball: ModelResource,
    pub brick: ModelResource,
    pub net: ModelResource,
    pub runner: ModelResource,
    pub commander: ModelResource,
    pub cube: ModelResource,
}

pub fn pivot(graph: &mut Graph, name: &str, parent: Handle<Node>, place: [f32; 3]) -> Handle<Node> {
    let base =
        BaseBuilder::new().with_name(name).with_local_transform(shapes::transform_at(place, 0.0, [1.0; 3]));
    let node = PivotBuilder::new(base).build(graph).to_base();
    if parent.is_some() {
        graph.link_nodes(node, parent);
    }
    node
}

fn scripted(graph: &mut Graph, name: &str, script: impl ScriptTrait) -> Handle<Node> {
    PivotBuilder::new(BaseBuilder::new().with_name(name).with_script(script)).build(graph).to_base()
}

fn stretch(scale: [f32; 3]) -> Matrix4<f32> {
    Matrix4::new_nonuniform_scaling(&scale.into())
}

fn sphere(
    graph: &mut Graph,
    parent: Handle<Node>,
    place: [f32; 3],
    radii: [f32; 3],
    colour: Color,
) -> Handle<Node> {
    add_shape(
        graph,
        parent,
        place.map(f64::from).into(),
        // Fyrox mixes up the two counts, and leaves a hole unless they are equal.
        SurfaceData::make_sphere(14, 14, 1.0, &stretch(radii)),
        colour,
    )
}

fn ring(
    graph: &mut Graph,
    parent: Handle<Node>,
    place: [f32; 3],
    [radius, thickness]: [f32; 2],
    colour: Color,
) -> Handle<Node> {
    add_shape(
        graph,
        parent,
        place.map(f64::from).into(),
        SurfaceData::make_torus(radius, thickness, 8, 24, &Matrix4::identity()),
        colour,
    )
}

fn block(graph: &mut Graph, parent: Handle<Node>, centre: [f64; 3], size: [f64; 3]) -> Handle<Node> {
    add_block(graph, parent, centre.into(), size.into(), WHITE)
}

fn camera(graph: &mut Graph, name: &str, degrees: f32) -> Handle<Node> {
    let lens = PerspectiveProjection { fov: degrees.to_radians(), z_near: 0.5, z_far: 400.0 };
    CameraBuilder::new(BaseBuilder::new().with_name(name))
        .with_projection(Projection::Perspective(lens))
        .build(graph)
        .to_base()
}

fn drone(graph: &mut Graph) -> Handle<Node> {
    let drone = pivot(graph, "Drone", Handle::NONE, [0.0; 3]);
    sphere(graph, drone, [0.0; 3], [0.4, 0.3, 0.42], WHITE);
    let mut dark = vec![sphere(graph, drone, [0.0, 0.03, 0.27], [0.25, 0.11, 0.19], DARK)];
    for [x, z] in [[-0.34, -0.34], [-0.34, 0.34], [0.34, -0.34], [0.34, 0.34]] {
        dark.push(ring(graph, drone, [x, 0.2, z], [0.17, 0.03], DARK));
    }
    for z in [-0.3, 0.3] {
        dark.push(add_block(graph, drone, [0.0, 0.17, z].into(), [0.72, 0.04, 0.05].into(), DARK));
    }
    dark.into_iter().for_each(|part| drop(graph[part].set_tag("unpainted".to_owned())));
    drone
}

fn pickup(graph: &mut Graph, ball: &ModelResource) -> Handle<Node> {
    let mut script = Pickup::default();
    *script.ball = Some(ball.clone());
    let root = scripted(graph, "Pickup", script);
    let [ball, heart, bomb, plus, minus, net] =
        [Item::Ball, Item::Heart, Item::Bomb, Item::Plus, Item::Minus, Item::SafetyNet].map(|item| {
            let icon = pivot(graph, item.as_ref(), root, [0.0; 3]);
            graph[icon].set_visibility(item == Item::Heart);
            icon
        });
    sphere(graph, ball, [0.0; 3], [0.17; 3], WHITE);
    ring(graph, ball, [0.0; 3], [0.3, 0.03], WHITE);
    [-0.13, 0.13]
        .into_iter()
        .for_each(|x| _ = sphere(graph, heart, [x, 0.1, 0.0], [0.17, 0.17, 0.09], WHITE));
    let point = Matrix4::new_rotation(Vector3::z() * std::f32::consts::FRAC_PI_4);
    add_shape(graph, heart, DVec3::ZERO, SurfaceData::make_cube(point * stretch([0.36, 0.36, 0.13])), WHITE);
    sphere(graph, bomb, [0.0, -0.04, 0.0], [0.25; 3], WHITE);
    block(graph, bomb, [0.0, 0.26, 0.0], [0.08, 0.2, 0.08]);
    [plus, minus].into_iter().for_each(|icon| _ = block(graph, icon, [0.0; 3], [0.6, 0.18, 0.18]));
    block(graph, plus, [0.0; 3], [0.18, 0.6, 0.17]);
    for offset in [-0.2, 0.0, 0.2] {
        block(graph, net, [offset, 0.0, 0.0], [0.05, 0.6, 0.05]);
        block(graph, net, [0.0, offset, 0.0], [0.6, 0.05, 0.04]);
    }
    root
}

fn brick(graph: &mut Graph, pickup: &ModelResource) -> Handle<Node> {
    let mut script = Brick::default();
    *script.pickup = Some(pickup.clone());
    let ([x, y, z], colour) = (BRICK.map(|side| 0.5 * side), *script.colour);
    let place = BaseBuilder::new().with_name("Collider").with_local_transform(shapes::transform_at(
        [0.0, y, 0.0],
        0.0,
        [1.0; 3],
    ));
    let collider = ColliderBuilder::new(place).with_shape(ColliderShape::cuboid(x, y, z)).build(graph);
    let base = BaseBuilder::new().with_name("Brick").with_child(collider).with_script(script);
    let brick = RigidBodyBuilder::new(base).with_body_type(RigidBodyType::Static).build(graph).to_base();
    add_block(graph, brick, DVec3::Y * f64::from(y), BRICK.map(f64::from).into(), colour);
    brick
}

fn runner(graph: &mut Graph, kit: &Kit) -> Handle<Node> {
    let node = pivot(graph, "Runner", Handle::NONE, [0.0; 3]);
    let (mut runner, mut controller, mut animator) =
        (Runner::default(), CharacterController::default(), CharacterAnimator::default());
    *runner.marker = ring(graph, node, [0.0, 0.05, 0.0], [0.5, 0.07], Color::opaque(10, 210, 90));
    graph[*runner.marker].set_visibility(false);
    (*controller.settings, *animator.poses, *animator.tint) =
        (kit.files.settings.clone(), kit.files.poses.clone(), Color::opaque(226, 50, 90));
    graph[node].add_script(runner);
    graph[node].add_script(controller);
    graph[node].add_script(animator);
    node
}

impl Parts {
    pub fn make(resources: &ResourceManager, kit: &Kit) -> Outcome<Self> {
        let prefab = |name: &str, build: &dyn Fn(&mut Graph) -> Handle<Node>| prefab(resources, name, build);
        let ball = prefab("ball", &|graph| {
            let ball = scripted(graph, "Ball", Ball::default());
            sphere(graph, ball, [0.0; 3], [0.25; 3], Color::opaque(255, 214, 20));
            ball
        })?;
        let (drone, pickup) = (prefab("drone", &drone)?, prefab("pickup", &|graph| pickup(graph, &ball))?);
        let (waves, levels) =
            (load(resources, "data/course/arena.waves")?, load(resources, "data/course/puzzles.cubes")?);
        Ok(Self {
            path: prefab("path", &|graph| {
                let path = pivot(graph, "Path", Handle::NONE, [0.0; 3]);
                for (number, place) in
                    (1..).zip([[0.0; 3], [0.0, 3.0, 4.0], [0.0, 3.0, 8.0], [0.0, 0.0, 12.0]])
                {
                    pivot(graph, &format!("Point {number}"), path, place);
                }
                path
            })?,

            time_trial: prefab("time_trial", &|graph| scripted(graph, "Time Trial", TimeTrial::default()))?,
            checkpoint: prefab("checkpoint", &|graph| {
                let gate = scripted(graph, "Checkpoint", Checkpoint::default());
                [-3.9, 3.9]
                    .into_iter()
                    .for_each(|x| _ = block(graph, gate, [x, 2.5, 0.0], [0.16, 5.0, 0.16]));
                block(graph, gate, [0.0, 4.75, 0.0], [8.0, 0.5, 0.18]);
                block(graph, gate, [0.0; 3], [7.8, 0.02, 0.3]);
                gate
            })?,
            drone_waves: prefab("drone_waves", &|graph| {
                let mut script = DroneWaves::default();
                (*script.waves, *script.drone) = (Some(waves.clone()), Some(drone.clone()));
                scripted(graph, "Drone Waves", script)
            })?,
            brick: prefab("brick", &|graph| brick(graph, &pickup))?,
            net: prefab("safety_net", &|graph| {
                let net = scripted(graph, "Safety Net", SafetyNet::default());
                for offset in (-3..=3).map(|line| f64::from(line) * 0.64) {
                    let width = if offset.abs() > 1.9 { 0.14 } else { 0.06 };
                    block(graph, net, [offset, 0.0, 0.0], [width, width, 3.9]);
                    block(graph, net, [0.0, 0.0, offset], [3.9, width, width]);
                }
                net
            })?,
            runner: prefab("runner", &|graph| runner(graph, kit))?,
            commander: prefab("commander", &|graph| {
                let camera = camera(graph, "Commander", 38.0);
                graph[camera].add_script(Commander::default());
                camera
            })?,
            cube: prefab("tumbling_cube", &|graph| {
                let mut script = TumblingCube::default();
                *script.levels = Some(levels.clone());
                let (cube, camera) =
                    (scripted(graph, "Tumbling Cube", script), camera(graph, "Camera", 30.0));
                graph.link_nodes(camera, cube);
                cube
            })?,
            ball,
        })
    }
}
