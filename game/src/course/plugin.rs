//! The plugin that a game adds for the course parts.

use super::{
    BestBook, Contestant, MovingPlatform,
    ball::Ball,
    bricks::Brick,
    cube::{CubeLevels, TumblingCube},
    nets::SafetyNet,
    path::{PathFollower, Repeat},
    pickups::{Item, Pickup},
    runners::{Commander, Runner},
    store::Store,
    trial::{Checkpoint, TimeTrial},
    waves::{DroneWaves, WaveList},
};
use crate::engine::assets;
use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    gui::inspector::editors::PropertyEditorDefinitionContainer,
    plugin::{Plugin, PluginContext, PluginRegistrationContext, error::GameResult},
};
use std::{path::PathBuf, sync::Arc};

/// Registers the course parts, and keeps what they share: best times and the runners' maps.
#[derive(Debug, Default, Reflect, Visit)]
#[reflect(non_cloneable, hide_all)]
pub struct CoursePlugin {
    #[visit(skip)]
    pub(super) store: Store,
}

impl CoursePlugin {
    /// Keeps best times and scores in `folder`, instead of in `fyrox-parkour` in the user's data folder.
    /// A game that ships should name its own.
    pub fn with_best_folder(mut self, folder: PathBuf) -> Self {
        self.store.bests = BestBook::in_folder(folder);
        self
    }

    /// Makes the runners map their levels again. Call it after changing a level.
    pub fn forget_maps(&mut self) {
        self.store.maps.clear();
    }
}

impl Plugin for CoursePlugin {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        let scripts = &context.serialization_context.script_constructors;
        scripts.add::<MovingPlatform>("Moving Platform");
        scripts.add::<PathFollower>("Path Follower");
        scripts.add::<TimeTrial>("Time Trial");
        scripts.add::<Checkpoint>("Checkpoint");
        scripts.add::<Contestant>("Contestant");
        scripts.add::<DroneWaves>("Drone Waves");
        scripts.add::<Ball>("Ball");
        scripts.add::<Brick>("Brick");
        scripts.add::<Pickup>("Pickup");
        scripts.add::<SafetyNet>("Safety Net");
        scripts.add::<Runner>("Runner");
        scripts.add::<Commander>("Commander");
        scripts.add::<TumblingCube>("Tumbling Cube");
        assets::register::<WaveList>(context.resource_manager, &["waves"]);
        assets::register::<CubeLevels>(context.resource_manager, &["cubes"]);
        Ok(())
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        editors.register_inheritable_enum::<Repeat, _>();
        editors.register_inheritable_enum::<Item, _>();
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        let Store { maps, contestants, .. } = &mut self.store;
        maps.retain(|map| context.scenes.is_valid_handle(map.scene));
        maps.iter_mut().for_each(|map| map.unused_for = map.unused_for.saturating_add(1));
        contestants.retain(|(scene, node)| {
            context.scenes.try_get(*scene).is_ok_and(|scene| scene.graph.is_valid_handle(*node))
        });
        Ok(())
    }
}
