//! Writes the course, its prefabs, materials and sky into `data`.
//!
//! What it writes are ordinary Fyrox assets, to be edited in the editor from then on. Run it from
//! the project's top folder: `cargo run -p executor --example make_course -- --overwrite`.

mod area;
mod kit;
mod layout;
mod run;
mod shapes;
mod sky;

use fyrox::{
    asset::{Resource, TypedResourceData, manager::ResourceManager},
    core::{futures::executor::block_on, log::Log, visitor::Visitor},
    scene::Scene,
};
use fyrox_parkour::{
    course::CoursePlugin,
    demo::{DemoPlugin, add_daylight},
    engine::{Headless, ParkourPlugin},
};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn main() -> Outcome {
    if !std::env::args().any(|arg| arg == "--overwrite") {
        return Err("this replaces data/scene.rgs and its prefabs; pass --overwrite if you mean that".into());
    }
    Log::set_log_info(false);
    let mut engine = Headless::new(ParkourPlugin::default().with_ron_settings())?.engine;
    engine.add_plugin(CoursePlugin);
    engine.add_plugin(DemoPlugin::default());
    engine.resource_manager.update_or_load_registry();

    let mut scene = Scene::new();
    scene.set_skybox(Some(sky::make(&engine.resource_manager)?));
    add_daylight(&mut scene);
    layout::build(&mut scene, &kit::Kit::make(&engine.resource_manager)?);
    save(scene, "data/scene.rgs")?;
    engine.resource_manager.update_or_load_registry();
    Ok(())
}

fn save(mut scene: Scene, path: &str) -> Outcome {
    let mut visitor = Visitor::new();
    scene.save("Scene", &mut visitor)?;
    Ok(visitor.save_ascii_to_file(path)?)
}

/// Reads back a file that was just written, so that scenes refer to it and do not embed it.
fn load<T: TypedResourceData>(resources: &ResourceManager, path: &str) -> Outcome<Resource<T>> {
    resources.update_or_load_registry();
    block_on(resources.request(path)).map_err(|error| format!("{path}: {error:?}").into())
}
