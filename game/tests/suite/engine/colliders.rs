//! Characters collide with what Fyrox's own physics does.

use super::*;
use fyrox::{
    core::algebra::{Matrix4, UnitQuaternion, Vector2, Vector3},
    scene::{
        collider::{
            BitMask, Collider, ConvexPolyhedronShape, GeometrySource, InteractionGroups, SegmentShape,
        },
        graph::physics::RayCastOptions,
        mesh::{
            MeshBuilder,
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
        },
        terrain::{Terrain, TerrainBuilder},
    },
};
use fyrox_parkour::world::{Axis, BodyKind, Filter, Nearby};

fn add_mesh(graph: &mut Graph, data: SurfaceData) -> Handle<Node> {
    let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(data)).build();
    MeshBuilder::new(BaseBuilder::new()).with_surfaces(vec![surface]).build(graph).to_base()
}

fn add_cube(graph: &mut Graph) -> Handle<Node> {
    add_mesh(graph, SurfaceData::make_cube(Matrix4::identity()))
}

/// Drops a grid of rays from y = 20 through both worlds, and returns how many hit above the floor.
fn compare_with_fyrox(game: &mut Game, half_width: f64) -> usize {
    game.put(game.player, v(50, 0, 50));
    game.hold(IDLE, 4.0 * DT);
    let mut solids = Nearby::new(Filter::of(&[BodyKind::Solid]));
    let places =
        (0..30u8).flat_map(|x| (0..30u8).map(move |z| v(f64::from(x) - 14.37, 0, f64::from(z) - 14.61)));
    let heights = places.map(|place| (place * (half_width / 15.0)).with_y(20.0)).map(|top| {
        let ours =
            solids.sweep(game.scene_world().world(), Axis::point(top), 1e-5, v(0, -30, 0)).unwrap().contact;
        let mut hits = Vec::new();
        let ray = RayCastOptions {
            ray_origin: to_engine(top).into(),
            ray_direction: -Vector3::y(),
            max_len: 30.0,
            groups: Default::default(),
            sort_results: true,
        };
        game.graph().physics.cast_ray(ray, &mut hits);
        // Fyrox's iteration stops early along a grazing ray, so measure its hit across the surface.
        let theirs = top.with_y(hits[0].position.y.into());
        let is_on_our_surface = solids.overlaps(game.scene_world().world(), Axis::point(theirs), 0.005);
        assert!(
            is_on_our_surface && ours.point.y < theirs.y + 0.005,
            "at {top}: {} against {}",
            ours.point.y,
            hits[0].position.y
        );
        ours.point.y
    });
    heights.filter(|height| *height > 0.1).count()
}

#[test]
fn every_shape_is_where_fyrox_has_it() {
    /// Gives a shape and the mesh node that it is made from, if any.
    type Make = fn(&mut Graph) -> (ColliderShape, Handle<Node>);
    let shapes: [Make; 8] = [
        |_| (ColliderShape::ball(1.0), Handle::NONE),
        |_| (ColliderShape::cuboid(1.0, 0.4, 0.7), Handle::NONE),
        |_| (ColliderShape::cylinder(1.0, 0.6), Handle::NONE),
        |_| (ColliderShape::cone(1.0, 0.9), Handle::NONE),
        |_| {
            (
                ColliderShape::capsule(Vector3::new(-1.0, 0.2, 0.0), Vector3::new(0.5, 0.0, 1.0), 0.5),
                Handle::NONE,
            )
        },
        |_| {
            (
                ColliderShape::triangle(
                    Vector3::x() * 2.0,
                    Vector3::z() * 2.0,
                    Vector3::new(-1.0, 0.5, -1.0),
                ),
                Handle::NONE,
            )
        },
        |graph| {
            let mesh = add_cube(graph);
            graph[mesh]
                .local_transform_mut()
                .set_scale(Vector3::new(2.0, 0.5, -1.5))
                .set_position(Vector3::x() * 0.4);
            (ColliderShape::trimesh(vec![GeometrySource(mesh)]), mesh)
        },
        |graph| {
            let mesh = add_mesh(graph, SurfaceData::make_cone(7, 1.2, 1.5, &Matrix4::identity()));
            (ColliderShape::Polyhedron(ConvexPolyhedronShape { geometry_source: GeometrySource(mesh) }), mesh)
        },
    ];
    for make in shapes {
        let mut game = Game::new(Settings::classic());
        let graph = game.graph();
        let (shape, mesh) = make(graph);
        println!("{shape:?}");
        let [body, collider] = add_body(graph, RigidBodyType::Static, shape, v(0.2, 4, -0.1));
        if mesh.is_some() {
            graph.link_nodes(mesh, body);
        }
        graph[body].local_transform_mut().set_rotation(UnitQuaternion::from_euler_angles(0.4, 0.7, -0.2));
        graph[collider]
            .local_transform_mut()
            .set_position(Vector3::new(0.3, 0.1, 0.0))
            .set_rotation(UnitQuaternion::from_euler_angles(0.1, -0.3, 0.2));
        assert!(compare_with_fyrox(&mut game, 2.5) > 30);

        game.graph()[body]
            .local_transform_mut()
            .set_position(Vector3::new(-0.4, 5.0, 0.3))
            .set_rotation(UnitQuaternion::from_euler_angles(-0.3, 0.2, 0.1));
        assert!(compare_with_fyrox(&mut game, 2.5) > 30);
    }
}

#[test]
fn terrain_has_fyroxs_heights_and_holes() {
    let mut game = Game::new(Settings::classic());
    let graph = game.graph();
    let builder = TerrainBuilder::new(BaseBuilder::new())
        .with_chunk_size(Vector2::new(8.0, 6.0))
        .with_width_chunks(-1..1)
        .with_length_chunks(-1..2);
    let node =
        builder.with_height_map_size(Vector2::new(19, 11)).with_block_size(Vector2::new(9, 9)).build_node();
    let node = graph.add_node(node);
    graph[node].local_transform_mut().set_scale(Vector3::new(1.2, 2.0, 0.9));
    let terrain = graph[node].cast_mut::<Terrain>().unwrap();
    terrain.set_holes_enabled(true);
    terrain.for_each_height_map_pixel(|height, place| *height = 0.5 * (0.6 * place.x).sin() + 0.04 * place.y);
    let mask = terrain.chunks_ref()[1].hole_mask().unwrap().clone();
    mask.data_ref().modify().data_mut()[20..40].fill(0);
    add_body(graph, RigidBodyType::Static, ColliderShape::heightfield(GeometrySource(node)), v(0, 4, 0));
    let hits = compare_with_fyrox(&mut game, 8.0);
    assert!((800..895).contains(&hits), "{hits}");
}

#[test]
fn a_segment_blocks() {
    let mut game = Game::new(Settings::classic());
    let rail = ColliderShape::Segment(SegmentShape { begin: Vector3::x() * -5.0, end: Vector3::x() * 5.0 });
    add_body(game.graph(), RigidBodyType::Static, rail, v(0, 1, 1));
    assert_near(game.hold(walk(DVec3::Z), 1.0).z, 0.72, MILLIMETRE);
}

#[test]
fn a_scaled_mesh_collider_follows_and_a_scaled_primitive_gets_one_warning() {
    for (is_mesh, stop, warnings) in [(true, 2.28, 0), (false, 0.78, 1)] {
        let mut game = Game::new(Settings::classic());
        let graph = game.graph();
        let mesh = add_cube(graph);
        let shape = if is_mesh {
            ColliderShape::trimesh(vec![GeometrySource(mesh)])
        } else {
            ColliderShape::cuboid(0.5, 0.5, 0.5)
        };
        let [body, _] = add_body(graph, RigidBodyType::Static, shape, v(0, 0.5, 4));
        graph.link_nodes(mesh, body);
        graph[body].local_transform_mut().set_scale(Vector3::new(4.0, 2.0, 4.0));
        assert_near(game.hold(walk(DVec3::Z), 3.0).z, 4.0 - stop, MILLIMETRE);
        let found = game.scene_world().warnings();
        assert!(
            found.len() == warnings && found.iter().all(|warning| warning.contains("`Shape` of `Thing`")),
            "{found:?}"
        );
    }
}

#[test]
fn colliders_that_change_in_play_count_from_the_next_tick() {
    type Change = fn(&mut Graph, [Handle<Node>; 2]);
    fn collider(graph: &mut Graph, node: Handle<Node>) -> &mut Collider {
        graph[node].cast_mut().unwrap()
    }
    let openings: [Change; 8] = [
        |graph, [body, _]| graph.remove_node(body),
        |graph, [_, shape]| graph.remove_node(shape),
        |graph, [body, _]| _ = graph[body].set_enabled(false),
        |graph, [_, shape]| graph.link_nodes(shape, graph.root()),
        |graph, [body, _]| _ = graph[body].local_transform_mut().set_position(Vector3::y() * 30.0),
        |graph, [_, shape]| _ = collider(graph, shape).set_is_sensor(true),
        |graph, [_, shape]| _ = collider(graph, shape).set_shape(ColliderShape::ball(0.1)),
        |graph, [_, shape]| {
            _ = collider(graph, shape).set_collision_groups(InteractionGroups::new(BitMask(1), BitMask(0)))
        },
    ];
    for (number, open) in openings.into_iter().enumerate() {
        let mut game = Game::new(Settings::classic());
        game.hold(IDLE, 0.1);
        let wall =
            add_body(game.graph(), RigidBodyType::Static, ColliderShape::cuboid(5.0, 2.0, 0.5), v(3, 0, 1.5));
        assert_near(game.hold(walk(DVec3::Z), 1.0).z, 0.72, MILLIMETRE);
        open(game.graph(), wall);
        let end = game.hold(walk(DVec3::Z), 1.0);
        assert!(end.z > 2.68, "change {number} left it at {end}");
    }
}
