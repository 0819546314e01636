//! Writes the demo's scenes, their prefabs, materials and sky into `data`.
//!
//! What it writes are ordinary Fyrox assets, to be edited in the editor from then on. Run it from
//! the project's top folder: `cargo run -p executor --example make_course -- --overwrite`.

mod area;
mod arena;
mod kit;
mod layout;
mod parts;
mod run;
mod shapes;
mod sky;
mod yard;

use area::{Area, Fill};
use fyrox::{
    asset::{Resource, TypedResourceData, manager::ResourceManager},
    core::{futures::executor::block_on, log::Log, pool::Handle, visitor::Visitor},
    graph::SceneGraph,
    resource::model::ModelResource,
    scene::{Scene, graph::Graph, node::Node},
};
use fyrox_parkour::{
    course::CoursePlugin,
    engine::{Headless, ParkourPlugin},
    internals::demo::{DemoPlugin, add_daylight},
};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn main() -> Outcome {
    if !std::env::args().any(|arg| arg == "--overwrite") {
        return Err("this replaces the scenes and prefabs in data; pass --overwrite if you mean that".into());
    }
    Log::set_log_info(false);
    let mut engine = Headless::new(ParkourPlugin::default().with_ron_settings())?.engine;
    engine.add_plugin(CoursePlugin::default());
    engine.add_plugin(DemoPlugin::default());
    engine.resource_manager.update_or_load_registry();

    let (sky, kit) = (sky::make(&engine.resource_manager)?, kit::Kit::make(&engine.resource_manager)?);
    let parts = parts::Parts::make(&engine.resource_manager, &kit)?;
    let cube: Fill = |area| _ = area.put(&area.parts.cube, "Tumbling Cube", [0.0; 3], 0.0);
    for (name, build) in
        [("scene", layout::build as Fill), ("arena", arena::build), ("runners", yard::build), ("cube", cube)]
    {
        let mut scene = Scene::new();
        scene.set_skybox(Some(sky.clone()));
        add_daylight(&mut scene);
        build(&mut Area {
            group: scene.graph.root(),
            route: Handle::NONE,
            scene: &mut scene,
            kit: &kit,
            parts: &parts,
        });
        save(scene, &format!("data/{name}.rgs"))?;
    }
    engine.resource_manager.update_or_load_registry();
    Ok(())
}

fn save(mut scene: Scene, path: &str) -> Outcome {
    let mut visitor = Visitor::new();
    scene.save("Scene", &mut visitor)?;
    Ok(visitor.save_ascii_to_file(path)?)
}

fn prefab(
    resources: &ResourceManager,
    name: &str,
    build: &dyn Fn(&mut Graph) -> Handle<Node>,
) -> Outcome<ModelResource> {
    let mut scene = Scene::new();
    let root = build(&mut scene.graph);
    // The thing itself is the prefab's root, so an instance is one node to move and scale.
    scene.graph = scene.graph.clone_ex(root, false, &mut |_, _| true, &mut |_, _| {}, &mut |_, _, _| {}).0;
    let path = format!("data/prefabs/{name}.rgs");
    save(scene, &path)?;
    load(resources, &path)
}

/// Reads back a file that was just written, so that scenes refer to it and do not embed it.
fn load<T: TypedResourceData>(resources: &ResourceManager, path: &str) -> Outcome<Resource<T>> {
    resources.update_or_load_registry();
    block_on(resources.request(path)).map_err(|error| format!("{path}: {error:?}").into())
}
