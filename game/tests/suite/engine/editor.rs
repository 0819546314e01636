//! The Parkour menu's actions on the editor's own undo stack, and the overlays.

use super::*;
use fyrox::{
    core::algebra::{Matrix4, Vector3},
    scene::mesh::{
        MeshBuilder,
        surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
    },
};
use fyrox_parkour::{
    engine::{CharacterFiles, PlayerInput},
    internals::{
        editor::{Overlays, actions, check_scene},
        reach::Leap,
    },
    math::DPose3,
};
use fyroxed_base::{
    command::{Command, CommandStack},
    scene::{Selection, clipboard::Clipboard, commands::GameSceneContext},
};

struct Desk {
    headless: Headless,
    scene: Scene,
    root: Handle<Node>,
    stack: CommandStack,
}

impl Desk {
    /// A scene with only a floor mesh, whose top is at y = 0.
    fn new() -> (Self, Handle<Node>) {
        let mut scene = Scene::new();
        let root = PivotBuilder::new(BaseBuilder::new()).build(&mut scene.graph).to_base();
        let headless = Headless::new(ParkourPlugin::default()).unwrap();
        let mut desk = Self { headless, scene, root, stack: CommandStack::new(false, 99) };
        let floor = desk.add_cube("Floor", v(0, -0.5, 0), v(40, 1, 40));
        (desk, floor)
    }

    fn add_cube(&mut self, name: &str, place: DVec3, size: DVec3) -> Handle<Node> {
        let cube = SurfaceResource::new_embedded(SurfaceData::make_cube(Matrix4::identity()));
        let graph = &mut self.scene.graph;
        let mesh = MeshBuilder::new(base_at(name, place))
            .with_surfaces(vec![SurfaceBuilder::new(cube).build()])
            .build(graph);
        graph[mesh].local_transform_mut().set_scale(to_engine(size));
        graph.link_nodes(mesh, self.root);
        graph.update_hierarchical_data();
        mesh.to_base()
    }

    fn on_stack(&mut self, act: impl FnOnce(&mut CommandStack, &mut GameSceneContext)) {
        let (engine, (sender, _messages)) = (&self.headless.engine, std::sync::mpsc::channel());
        GameSceneContext::exec(
            &mut Selection::default(),
            &mut self.scene,
            &mut self.root,
            &mut Clipboard::default(),
            fyroxed_base::message::MessageSender(sender),
            engine.resource_manager.clone(),
            engine.serialization_context.clone(),
            |context| act(&mut self.stack, context),
        );
        self.scene.graph.update_hierarchical_data();
    }

    fn names(&self) -> Vec<String> {
        self.scene.graph.traverse_iter(self.root).map(|(_, node)| node.name_owned()).collect()
    }

    /// Does a command, and checks that one undo takes it back and one redo brings it again.
    fn act(&mut self, action: impl FnOnce(&mut Graph, Handle<Node>) -> Command) {
        let before = self.names();
        let command = action(&mut self.scene.graph, self.root);
        assert_eq!(self.names(), before);
        self.on_stack(|stack, context| stack.do_command(command, context));
        let after = self.names();
        self.on_stack(|stack, context| stack.undo(context));
        assert!(self.names() == before && after != before);
        self.on_stack(|stack, context| stack.redo(context));
        assert_eq!(self.names(), after);
    }

    fn make_solid(&mut self) {
        self.act(|graph, root| actions::make_solid(graph, root, &[root]).unwrap());
    }

    fn add_player(&mut self, feet: DVec3, settings: Option<Settings>) {
        let files =
            CharacterFiles { settings: settings.map(SettingsResource::new_embedded), ..Default::default() };
        self.act(|graph, root| actions::add_player(graph, root, DPose3::from_translation(feet), files));
    }

    fn problems(&self) -> String {
        check_scene(&self.scene.graph, self.root, &self.headless.engine.resource_manager).join("\n")
    }
}

impl Drop for Desk {
    fn drop(&mut self) {
        self.on_stack(|stack, context| stack.clear(context));
    }
}

#[test]
fn an_empty_scene_becomes_playable_in_two_undoable_steps() {
    let (mut desk, floor) = Desk::new();
    assert!(desk.problems().contains("no player"));
    desk.add_player(v(1, 0, 2), Some(Settings::default()));
    assert!(desk.problems().contains("`Player` starts with nothing solid under it"));
    desk.make_solid();
    assert_eq!(desk.problems(), "");
    assert!(actions::make_solid(&mut desk.scene.graph, desk.root, &[floor]).is_none());

    let player = desk.scene.graph.find_from_root(&mut |node| node.has_script::<PlayerInput>()).unwrap().0;
    let scene = desk.headless.add_scene(std::mem::take(&mut desk.scene));
    (0..60).for_each(|_| desk.headless.update(DT));
    let character = desk.headless.script::<CharacterController>(scene, player).unwrap().character().unwrap();
    assert!(character.is_grounded());
    assert_at(character.position(), v(1, 0, 2), MILLIMETRE);
}

#[test]
fn a_new_player_switches_off_the_scenes_own_camera_until_it_is_undone() {
    let (mut desk, _) = Desk::new();
    let camera = CameraBuilder::new(BaseBuilder::new()).build(&mut desk.scene.graph);
    desk.scene.graph.link_nodes(camera, desk.root);
    desk.add_player(DVec3::ZERO, None);
    assert!(!desk.scene.graph[camera].is_enabled());
    desk.on_stack(|stack, context| stack.undo(context));
    assert!(desk.scene.graph[camera].is_enabled());
}

#[test]
fn a_path_is_drawn_through_its_control_points_wherever_they_are_dragged() {
    let (mut desk, floor) = Desk::new();
    let (graph, mut follower) = (&mut desk.scene.graph, fyrox_parkour::course::path::PathFollower::default());
    let points = [v(0, 0, 0), v(0, 4, 4), v(0, 0, 8)]
        .map(|place| PivotBuilder::new(base_at("Point", place)).build(graph));
    *follower.path = PivotBuilder::new(points.into_iter().fold(BaseBuilder::new(), BaseBuilder::with_child))
        .build(graph)
        .to_base();
    graph[floor].add_script(follower);
    for height in [4.0, 10.0] {
        graph[points[1]].local_transform_mut().set_position(Vector3::new(0.0, height, 4.0));
        let mut drawing = fyrox::scene::debug::SceneDrawingContext::default();
        fyrox_parkour::internals::editor::draw_paths(graph, &mut drawing);
        assert!(drawing.lines.iter().any(|line| line.end == Vector3::new(0.0, 0.5 * height, 4.0)));
    }
    graph.remove_node(points[0]);
    graph.remove_node(points[1]);
    assert!(desk.problems().contains("`Floor` has a Path, ``, that needs 2, 3, 4"));
}

#[test]
fn the_check_names_each_node_with_a_problem() {
    let (mut desk, _) = Desk::new();
    desk.add_cube("Wall", v(0, 2, 0), v(4, 4, 4));
    desk.make_solid();
    desk.add_player(DVec3::ZERO, None);
    let graph = &mut desk.scene.graph;
    let [body, _] = add_body(graph, RigidBodyType::Static, ColliderShape::cuboid(1.0, 1.0, 1.0), v(9, 0, 0));
    graph[body].local_transform_mut().set_scale(Vector3::new(2.0, 1.0, 1.0));
    let loose = ColliderBuilder::new(BaseBuilder::new().with_name("Loose")).build(graph).to_base();
    [body, loose].into_iter().for_each(|node| graph.link_nodes(node, desk.root));
    graph.update_hierarchical_data();
    let problems = desk.problems();
    for part in [
        "`Player` has no settings",
        "`Player` starts inside a wall",
        "`Loose` is a collider",
        "Shape",
        "scale",
    ] {
        assert!(problems.contains(part), "{part}: {problems}");
    }
}

#[test]
fn play_from_here_stands_on_the_floor_in_view_or_before_the_wall() {
    let (yard, rules) = (Yard::flat().block(v(-5, 0, 10), v(5, 9, 11)), Settings::default().rules());
    let place = |direction: DVec3| {
        actions::place_in_view(&yard.world, rules.profile(), v(0, 5, 0), direction.normalize())
    };
    let floor = place(v(1, -1, 0)).unwrap();
    assert_at(floor.translation, v(5, 0, 0), MILLIMETRE);
    assert_at(floor.rotation * DVec3::Z, DVec3::X, 1e-9);
    assert_at(place(DVec3::Z).unwrap().translation, v(0, 0, 9.7), 0.02);
    let under_the_sky = place(v(0, 1, -1)).unwrap().translation;
    assert!(under_the_sky.y.abs() < MILLIMETRE && under_the_sky.z < -5.0, "{under_the_sky}");
    assert_eq!(actions::place_in_view(&yard.world, rules.profile(), v(0, -5, 0), DVec3::X), None);
}

#[test]
fn arcs_and_edges_follow_the_marker_the_settings_and_the_geometry() {
    let (mut desk, _) = Desk::new();
    let block = desk.add_cube("Block", v(10, 0.9, 0), v(3, 1.8, 3));
    desk.make_solid();
    desk.act(|graph, root| actions::add_marker(graph, root, DPose3::IDENTITY));
    let (graph, mut settings) = (&mut desk.scene.graph, Settings::default());
    let mut overlays = Overlays::new(graph);
    let look = |overlays: &mut Overlays, graph: &mut Graph, settings: &Settings| {
        graph.update_hierarchical_data();
        while (overlays.update(graph, settings, Some((v(0, 5, 0), DVec3::X))), overlays.is_busy()).1 {}
        let arc = overlays.arcs()[0].1.iter().find(|arc| arc.leap == Leap::Sprint).unwrap();
        let top = arc.points.iter().copied().max_by(|a, b| a.y.total_cmp(&b.y)).unwrap();
        let mut moves: Vec<_> =
            overlays.edges().iter().filter(|edge| edge.ends[0].y > 1.0).map(|edge| edge.allows).collect();
        moves.dedup();
        (top, moves)
    };
    let (top, moves) = look(&mut overlays, graph, &settings);
    assert!((top.y - 1.2).abs() < 0.01 && moves == [Some("mantle")], "{top} {moves:?}");

    let marker = graph.find_by_name_from_root("Jump Marker").unwrap().0;
    graph[marker].local_transform_mut().set_position(Vector3::new(-3.0, 0.0, 0.0));
    assert_at(look(&mut overlays, graph, &settings).0, top - 3.0 * DVec3::X, MILLIMETRE);

    graph[block].local_transform_mut().set_position(Vector3::new(10.0, 5.0, 0.0));
    graph.update_hierarchical_data();
    overlays.expect_change();
    assert_eq!(look(&mut overlays, graph, &settings).1, [None]);
    settings.jump.height = 4.5;
    let (top, moves) = look(&mut overlays, graph, &settings);
    assert!((top.y - 4.5).abs() < 0.01 && moves == [Some("hang")], "{top} {moves:?}");
}
