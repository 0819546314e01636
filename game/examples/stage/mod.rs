//! The level that the examples run in, in place of a game's own.

use fyrox::scene::{
    Scene,
    base::BaseBuilder,
    collider::{ColliderBuilder, ColliderShape},
    rigidbody::{RigidBodyBuilder, RigidBodyType},
    transform::TransformBuilder,
};

/// A stone floor, with a wooden block 1.8 m high from z = 4 to z = 10.
pub fn floor_and_block() -> Scene {
    let mut scene = Scene::new();
    for (tag, centre, [x, y, z]) in
        [("stone", [0.0, -0.5, 0.0], [20.0, 0.5, 20.0]), ("wood", [0.0, 0.9, 7.0], [3.0, 0.9, 3.0])]
    {
        let collider = ColliderBuilder::new(BaseBuilder::new())
            .with_shape(ColliderShape::cuboid(x, y, z))
            .build(&mut scene.graph);
        let place = TransformBuilder::new().with_local_position(centre.into()).build();
        let base =
            BaseBuilder::new().with_tag(tag.to_owned()).with_local_transform(place).with_child(collider);
        RigidBodyBuilder::new(base).with_body_type(RigidBodyType::Static).build(&mut scene.graph);
    }
    scene
}
