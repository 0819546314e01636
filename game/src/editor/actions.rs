//! What the Parkour menu does to a scene. Each action is one command, so one undo takes it back.

use super::cameras::SwitchOffCameras;
use crate::{
    engine::{self, CharacterFiles, set_world_pose},
    geometry::{horizontal, yaw_of},
    math::{DPose3, DQuat, DVec3},
    mover::{Profile, Stage},
    probe::{Probe, ProbeCache},
    world::World,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        collider::{Collider, ColliderBuilder, ColliderShape, GeometrySource},
        graph::Graph,
        mesh::Mesh,
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
};
use fyroxed_base::{
    command::{Command, CommandGroup},
    scene::{
        Selection,
        commands::{ChangeSelectionCommand, graph::AddModelCommand},
    },
    world::selection::GraphSelection,
};
use rustc_hash::FxHashSet;

/// The tag of a node that jump arcs are drawn from.
pub(super) const MARKER_TAG: &str = "ParkourMarker";
/// How far, in metres, the view is followed to find what it looks at.
const SIGHT: f64 = 2000.0;

/// Adds a player under `root`, at `place`, and switches off the cameras that its own takes the place of.
pub fn add_player(graph: &mut Graph, root: Handle<Node>, place: DPose3, files: CharacterFiles) -> Command {
    let (rivals, player) =
        (Command::new(SwitchOffCameras::under(graph, root)), engine::add_player(graph, files));
    Command::new(
        CommandGroup::from(vec![rivals, adding(graph, root, &[(player, place)], "Add"), selecting(player)])
            .with_custom_name("Add Player"),
    )
}

/// Adds a marker for jump arcs under `root`, at `place`.
pub fn add_marker(graph: &mut Graph, root: Handle<Node>, place: DPose3) -> Command {
    let marker =
        PivotBuilder::new(BaseBuilder::new().with_name("Jump Marker").with_tag(MARKER_TAG.to_owned()))
            .build(graph);
    let steps = vec![adding(graph, root, &[(marker.to_base(), place)], "Add"), selecting(marker.to_base())];
    Command::new(CommandGroup::from(steps).with_custom_name("Add Jump Marker"))
}

/// Gives a static collider to each mesh in or under `selected` that has none. None if there is no
/// such mesh.
///
/// The bodies go directly under `root`, at the origin, since Fyrox misplaces a collider under a scaled
/// parent. Each copies its mesh from wherever that is when the game starts.
pub fn make_solid(graph: &mut Graph, root: Handle<Node>, selected: &[Handle<Node>]) -> Option<Command> {
    let mut solid: FxHashSet<Handle<Node>> = FxHashSet::default();
    for collider in graph
        .linear_iter()
        .filter_map(|node| node.cast::<Collider>())
        .filter(|collider| !collider.is_sensor())
    {
        match collider.shape() {
            ColliderShape::Trimesh(mesh) => solid.extend(mesh.sources.iter().map(|source| source.0)),
            ColliderShape::Polyhedron(mesh) => solid.extend([mesh.geometry_source.0]),
            // A simple shape stands for the meshes on its body.
            _ => solid
                .extend(graph.try_get_node(collider.parent()).into_iter().flat_map(|body| body.children())),
        }
    }
    let selected = selected.iter().filter(|node| graph.is_valid_handle(**node));
    let under = selected
        .flat_map(|node| graph.traverse_iter(*node))
        .filter(|(handle, node)| node.cast::<Mesh>().is_some() && solid.insert(*handle));
    let meshes: Vec<_> = under.map(|(handle, node)| (handle, node.name_owned())).collect();
    let bodies: Vec<_> = (meshes.into_iter())
        .map(|(mesh, name)| {
            let shape = ColliderShape::trimesh(vec![GeometrySource(mesh)]);
            let collider =
                ColliderBuilder::new(BaseBuilder::new().with_name("Collider")).with_shape(shape).build(graph);
            let base = BaseBuilder::new().with_name(format!("{name} (solid)")).with_child(collider);
            (
                RigidBodyBuilder::new(base).with_body_type(RigidBodyType::Static).build(graph).to_base(),
                DPose3::IDENTITY,
            )
        })
        .collect();
    (!bodies.is_empty()).then(|| adding(graph, root, &bodies, "Make Solid"))
}

fn selecting(node: Handle<Node>) -> Command {
    Command::new(ChangeSelectionCommand::new(Selection::new(GraphSelection::single_or_empty(node))))
}

/// Takes nodes that were just built out of the graph again, into a command that puts them back.
fn adding(graph: &mut Graph, root: Handle<Node>, nodes: &[(Handle<Node>, DPose3)], name: &str) -> Command {
    let add = |&(node, place): &(Handle<Node>, DPose3)| {
        graph.link_nodes(node, root);
        set_world_pose(graph, node, place);
        Command::new(AddModelCommand::new(graph.take_reserve_sub_graph(node)))
    };
    Command::new(CommandGroup::from(nodes.iter().map(add).collect::<Vec<_>>()).with_custom_name(name))
}

/// Where a character can stand at what an `eye` looks at along the unit `direction`, facing the same
/// way. At a wall or a ceiling, that is the floor below, and at the sky or a gap, the first floor lower
/// in the view. None if there is no floor with room.
pub fn place_in_view(world: &World, profile: &Profile, eye: DVec3, direction: DVec3) -> Option<DPose3> {
    let lowered = |step| direction.rotate_towards(DVec3::NEG_Y, f64::from(step).to_radians());
    let feet = (0..180).step_by(2).find_map(|step| feet_in_line(world, profile, eye, lowered(step)))?;
    Some(DPose3::from_parts(feet, DQuat::from_rotation_y(yaw_of(horizontal(direction)))))
}

fn feet_in_line(world: &World, profile: &Profile, eye: DVec3, direction: DVec3) -> Option<DVec3> {
    let mut cache = ProbeCache::default();
    let probe = Probe::new(Stage { world, profile }, &mut cache);
    let seen = probe.ray(eye, direction * SIGHT)?;
    // Backing away along the line of sight stays in the open.
    let back = (0..6).map(|step| {
        seen.point + seen.normal * (1.1 * profile.radius) - direction * f64::from(step) * profile.radius
    });
    back.take_while(|point| direction.dot(*point - eye) > 0.0).find_map(|point| {
        let floor = probe.floor_under(point, SIGHT)?;
        let feet = floor.point + DVec3::Y * (profile.radius * (floor.normal.y.recip() - 1.0));
        probe.fits(feet, profile.height).then_some(feet)
    })
}
