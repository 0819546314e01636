//! Finds what would stop a scene from playing properly.

use crate::{
    course::{bricks::Brick, cube::TumblingCube, path::PathFollower, pickups::Item, waves::DroneWaves},
    engine::{
        CharacterAnimator, CharacterController, OrbitCamera, PlayerInput, SceneWorld, global_matrix,
        to_groups, to_pose,
    },
    figure::Figure,
    level::is_shut_in,
    math::DVec3,
    mover::Stage,
    probe::{Probe, ProbeCache},
    world::World,
};
use fyrox::{
    asset::manager::ResourceManager,
    core::pool::Handle,
    graph::SceneGraph,
    scene::{camera::Camera, collider::Collider, graph::Graph, node::Node, rigidbody::RigidBody},
};
use std::{collections::HashMap, path::PathBuf};

/// A spawn may be this many metres inside its floor, which the character is simply lifted out of.
const SUNKEN: f64 = 0.1;
/// How far down a floor is sought, in metres.
const DEEPEST: f64 = 2000.0;

/// One line for each problem in the nodes under `root`, naming the node.
pub fn check_scene(graph: &Graph, root: Handle<Node>, resources: &ResourceManager) -> Vec<String> {
    let scene = SceneWorld::inspect(graph);
    let nodes = || graph.traverse_iter(root).filter(|(_, node)| node.is_globally_enabled());
    let (mut problems, mut models) = (Vec::new(), HashMap::new());
    if !nodes().any(|(_, node)| node.has_script::<PlayerInput>() || node.has_script::<TumblingCube>()) {
        problems.push("The scene has no player. Use Parkour > Add Player.".to_owned());
    }
    for (handle, node) in nodes() {
        let of_node = script_problems(graph, node)
            .into_iter()
            .chain(model_problem(node, resources, &mut models))
            .chain(spawn_problem(graph, handle, scene.world()).map(Into::into))
            .chain(
                node.try_get_script::<PathFollower>()
                    .and_then(|follower| follower.curve(graph, handle).err())
                    .map(|why| why + "."),
            );
        problems.extend(of_node.map(|problem| format!("`{}` {problem}", node.name())));
    }
    problems.extend(scene.warnings().iter().cloned());
    problems
}

/// `known` has what was found for each model so far, since a crowd shares a few.
fn model_problem(
    node: &Node,
    resources: &ResourceManager,
    known: &mut HashMap<PathBuf, Option<String>>,
) -> Option<String> {
    let path = node.try_get_script::<CharacterAnimator>()?.outfit().model_path(resources)?;
    let check = |path: &PathBuf| {
        Figure::load(path, None).err().map(|error| format!("has a model that cannot be used: {error}"))
    };
    known.entry(path).or_insert_with_key(check).clone()
}

fn script_problems(graph: &Graph, node: &Node) -> Vec<String> {
    let (controller, animator) =
        (node.try_get_script::<CharacterController>(), node.try_get_script::<CharacterAnimator>());
    let is = |handle: Handle<Node>, test: fn(&Node) -> bool| graph.try_get_node(handle).is_ok_and(test);
    let settings = controller.map(|controller| &*controller.settings);
    let input = node.try_get_script::<PlayerInput>();
    let checks = [
        (settings.is_some_and(Option::is_none), "has no settings file, so it cannot be tuned."),
        (
            settings.into_iter().flatten().any(|file| file.is_failed_to_load()),
            "has a settings file that is missing or does not load.",
        ),
        (controller.is_none() && (input.is_some() || animator.is_some()), "needs a Character Controller."),
        (
            input.is_some_and(|input| !is(*input.camera, |node| node.cast::<Camera>().is_some())),
            "has no camera in its Player Input.",
        ),
        (
            node.try_get_script::<OrbitCamera>()
                .is_some_and(|orbit| !is(*orbit.target, |node| node.has_script::<CharacterController>())),
            "has an Orbit Camera whose target is not a character.",
        ),
        (
            node.cast::<Collider>().is_some()
                && !is(node.parent(), |node| node.cast::<RigidBody>().is_some()),
            "is a collider that is not directly under a rigid body, so nothing collides with it.",
        ),
        (
            node.try_get_script::<DroneWaves>()
                .is_some_and(|script| script.waves.is_none() || script.drone.is_none()),
            "needs both a Waves file and a Drone prefab.",
        ),
        (
            node.try_get_script::<Brick>()
                .is_some_and(|brick| *brick.item != Item::Nothing && brick.pickup.is_none()),
            "has an Item, but no Pickup prefab to drop it as.",
        ),
        (
            node.try_get_script::<TumblingCube>().is_some_and(|cube| cube.levels.is_none()),
            "has no Levels file.",
        ),
    ];

    checks.into_iter().filter(|(fails, _)| *fails).map(|(_, problem)| problem.to_owned()).collect()
}

fn spawn_problem(graph: &Graph, node: Handle<Node>, world: &World) -> Option<&'static str> {
    let controller = graph[node].try_get_script::<CharacterController>()?;
    let (rules, mut cache) = (controller.current_settings().rules(), ProbeCache::default());
    cache.set_identity(to_groups(*controller.collision_groups), None);
    let (profile, feet) = (rules.profile(), to_pose(&global_matrix(graph, node)).0.translation);
    let probe = Probe::new(Stage { world, profile }, &mut cache);
    let lift = SUNKEN + 0.42 * profile.radius;
    if !probe.fits(feet + DVec3::Y * lift, (profile.height - lift).max(2.0 * profile.radius))
        || is_shut_in(world, feet + DVec3::Y * lift, 1.0)
    {
        return Some("starts inside a wall.");
    }
    probe.cast_capsule(feet + DVec3::Y * lift, profile.height, DVec3::NEG_Y * DEEPEST).is_none().then_some(
        "starts with nothing solid under it. Select the floor, and use Parkour > Make Selected Meshes Solid.",
    )
}
