//! Puts prefabs, signs and waypoints into one named group of the scene.

use crate::{
    kit::{DEPTH, Kit},
    parts::{Parts, pivot},
    shapes::transform_at,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    resource::model::{ModelResource, ModelResourceExtension},
    scene::{
        Scene,
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        node::Node,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
    script::ScriptTrait,
};
use fyrox_parkour::course::MovingPlatform;

/// Lays out one scene, or one group in it.
pub type Fill = fn(&mut Area);

pub struct Area<'a> {
    pub scene: &'a mut Scene,
    pub kit: &'a Kit,
    pub parts: &'a Parts,
    pub group: Handle<Node>,
    /// The parent of the autoplay waypoints.
    pub route: Handle<Node>,
}

impl Area<'_> {
    /// A prefab standing on `foot`.
    pub fn place(
        &mut self,
        prefab: &ModelResource,
        name: &str,
        foot: [f32; 3],
        yaw: f32,
        size: [f32; 3],
    ) -> Handle<Node> {
        let node = prefab.instantiate(self.scene);
        // Only a value that is set one by one counts as overriding the prefab's.
        let rotation = **transform_at(foot, yaw, size).rotation();
        self.scene.graph[node]
            .local_transform_mut()
            .set_position(foot.into())
            .set_rotation(rotation)
            .set_scale(size.into());
        self.scene.graph[node].set_name(name);
        self.scene.graph.link_nodes(node, self.group);
        node
    }

    /// [`Self::place`] at the prefab's own size.
    pub fn put(&mut self, prefab: &ModelResource, name: &str, foot: [f32; 3], yaw: f32) -> Handle<Node> {
        self.place(prefab, name, foot, yaw, [1.0; 3])
    }

    pub fn tune<S: ScriptTrait>(&mut self, node: Handle<Node>, change: impl FnOnce(&mut S)) {
        self.scene.graph[node].try_get_script_mut().map(change);
    }

    /// A building that rises out of the haze to `top`.
    pub fn building(
        &mut self,
        prefab: &ModelResource,
        name: &str,
        [x, top, z]: [f32; 3],
        [width, length]: [f32; 2],
    ) {
        self.place(prefab, name, [x, -DEPTH, z], 0.0, [width, top + DEPTH, length]);
    }

    pub fn machine(
        &mut self,
        prefab: &ModelResource,
        name: &str,
        foot: [f32; 3],
        size: [f32; 3],
        tune: impl FnOnce(&mut MovingPlatform),
    ) {
        let node = self.place(prefab, name, foot, 0.0, size);
        self.tune(node, tune);
    }

    pub fn shuttle(
        &mut self,
        name: &str,
        foot: [f32; 3],
        size: [f32; 3],
        travel: [f32; 3],
        [travel_time, wait_time]: [f32; 2],
    ) {
        self.machine(&self.kit.platform, name, foot, size, |platform| {
            (*platform.travel, *platform.travel_time, *platform.wait_time) =
                (travel.into(), travel_time, wait_time);
        });
    }

    /// An arch across the Z axis, turned by `yaw` degrees, with a [`Self::sign`] in it.
    pub fn gate(&mut self, name: &str, [x, y, z]: [f32; 3], yaw: f32) {
        let (sin, cos) = yaw.to_radians().sin_cos();
        for side in [-1.8, 1.8] {
            let foot = [x + side * cos, y, z - side * sin];
            self.place(&self.kit.accent_block, "Gate Post", foot, yaw, [0.25, 3.6, 0.25]);
        }
        self.place(&self.kit.accent_block, "Gate Beam", [x, y + 3.6, z], yaw, [3.85, 0.25, 0.25]);
        self.sign(name, [x, y, z], yaw);
    }

    /// A sensor across the lane, whose name the HUD shows.
    pub fn sign(&mut self, name: &str, [x, y, z]: [f32; 3], yaw: f32) {
        let graph = &mut self.scene.graph;
        let sensor = ColliderBuilder::new(BaseBuilder::new().with_name(name))
            .with_shape(ColliderShape::cuboid(if yaw == 0.0 { 4.0 } else { 2.0 }, 1.2, 0.9))
            .with_sensor(true)
            .build(graph);
        let place = transform_at([x, y + 1.2, z], yaw, [1.0; 3]);
        let base = BaseBuilder::new().with_name("Sign").with_local_transform(place).with_child(sensor);
        let body = RigidBodyBuilder::new(base).with_body_type(RigidBodyType::Static).build(graph);
        graph.link_nodes(body, self.group);
    }

    /// Adds waypoints to the autoplay route: what to do, and where that leads.
    pub fn legs(&mut self, legs: &[(&str, [f32; 3])]) {
        for (cue, place) in legs {
            pivot(&mut self.scene.graph, cue, self.route, *place);
        }
    }
}
