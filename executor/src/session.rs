//! One character in any kind of level, stepped by hand without a window.

use crate::{
    Outcome,
    args::Setup,
    stage::{self, Still},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{Scene, base::BaseBuilder, node::Node, pivot::PivotBuilder, transform::TransformBuilder},
};
use fyrox_parkour::{
    engine::{CharacterController, Headless, SettingsResource, to_engine},
    files::FileError,
    internals::{course::autoplay_route, pilot::RoutePilot},
    nav::Waypoint,
    replay::Recorder,
    settings::Settings,
    sim::{Character, Intent, Rules},
    world::World,
};
use std::path::Path;

const LOST: &str = "a script in the level removed the character";

pub struct Session {
    place: Place,
    dt: f64,
}

enum Place {
    Still(Box<Bare>),
    /// A scene runs in the engine, so its platforms move and its props can be pushed.
    Scene(Box<Headless>, Handle<Scene>, Handle<Node>),
}

struct Bare {
    world: World,
    settings: Settings,
    rules: Rules,
    character: Character,
    recorder: Option<Recorder>,
}

impl Session {
    pub fn open(level: &Path, setup: &Setup, settings: Settings, hz: f64, records: bool) -> Outcome<Self> {
        let place = if stage::is_scene(level) {
            Self::in_scene(level, setup, settings, hz, records)?
        } else {
            let Still { world, marked_start } = Still::open(level, setup)?;
            let start = stage::choose_start(level, setup, marked_start, &world, &settings)?;
            let rules = settings.rules();
            let character = Character::new(&world, &rules, start, 0.0);
            let recorder = records.then(|| Recorder::new(&world, &settings, &character, 1));
            Place::Still(Box::new(Bare { world, settings, rules, character, recorder }))
        };
        Ok(Self { place, dt: hz.recip() })
    }

    fn in_scene(level: &Path, setup: &Setup, settings: Settings, hz: f64, records: bool) -> Outcome<Place> {
        let mut headless = stage::headless(hz)?;
        let mut scene = stage::open_scene(&headless.engine, level, setup)?;
        let marked_start = stage::marked_start(&scene.graph);
        let start = stage::choose_start_in_scene(level, setup, marked_start, &scene, &settings)?;
        while let Some(player) = stage::find_player(&scene.graph) {
            scene.graph.remove_node(player);
        }
        let mut controller = CharacterController::default();
        (*controller.settings, *controller.respawn) = (Some(SettingsResource::new_embedded(settings)), false);
        if records {
            controller.record(1.0);
        }
        let place = TransformBuilder::new().with_local_position(to_engine(start)).build();
        let base = BaseBuilder::new().with_local_transform(place).with_script(controller);
        let node = PivotBuilder::new(base).build(&mut scene.graph).to_base();
        let scene = headless.add_scene(scene);

        // Scripts start, without a tick, in the first update after their resources have loaded.
        while headless
            .script::<CharacterController>(scene, node)
            .is_some_and(|script| script.character().is_none())
        {
            headless.update(0.0);
        }
        Ok(Place::Scene(Box::new(headless), scene, node))
    }

    /// The autoplay route of the level at `path`.
    pub fn route(&self, path: &Path) -> Result<Vec<Waypoint>, FileError> {
        match &self.place {
            Place::Still(_) => Err("has no route; only a .rgs scene can hold one".to_owned()),
            Place::Scene(headless, scene, _) => autoplay_route(&headless.engine.scenes[*scene].graph),
        }
        .map_err(|why| FileError::new(path, why))
    }

    /// What `pilot` wants next, or why it has lost its way in the level at `path`.
    pub fn intent_of(&self, pilot: &mut RoutePilot, path: &Path) -> Outcome<Intent> {
        let intent = pilot.next_intent(self.character()?, self.dt);
        Ok(pilot.check().map(|()| intent).map_err(|why| FileError::new(path, why))?)
    }

    pub fn world(&self) -> Outcome<&World> {
        Ok(match &self.place {
            Place::Still(still) => &still.world,
            Place::Scene(headless, scene, _) => {
                headless.plugin().and_then(|plugin| plugin.scene_world(*scene)).ok_or(LOST)?.world()
            }
        })
    }

    pub fn character(&self) -> Outcome<&Character> {
        Ok(match &self.place {
            Place::Still(still) => &still.character,
            Place::Scene(..) => self.controller().and_then(CharacterController::character).ok_or(LOST)?,
        })
    }

    pub fn recorder(&self) -> Option<&Recorder> {
        match &self.place {
            Place::Still(still) => still.recorder.as_ref(),
            Place::Scene(..) => self.controller()?.recorder(),
        }
    }

    fn controller(&self) -> Option<&CharacterController> {
        let Place::Scene(headless, scene, node) = &self.place else { return None };
        headless.engine.scenes[*scene].graph.try_get_node(*node).ok()?.try_get_script()
    }

    pub fn tick(&mut self, intent: Intent) -> Outcome<&Character> {
        match &mut self.place {
            Place::Still(still) => {
                let Bare { world, settings, rules, character, recorder } = &mut **still;
                character.tick(world, rules, &intent, self.dt);
                recorder
                    .iter_mut()
                    .for_each(|recorder| recorder.add_tick(world, settings, intent, character));
            }
            Place::Scene(headless, scene, node) => {
                headless.script::<CharacterController>(*scene, *node).ok_or(LOST)?.set_intent(intent);
                headless.update(self.dt);
            }
        }
        self.character()
    }
}
