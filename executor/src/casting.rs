//! Makes a level ready to play: finds or adds its player, and gives it what the command line asked for.

use crate::{Outcome, args::Setup, dressing, project, stage};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{Scene, base::BaseBuilder, node::Node, pivot::PivotBuilder},
};
use fyrox_parkour::{
    Level,
    course::cube::TumblingCube,
    engine::{
        CharacterAnimator, CharacterController, CharacterFiles, SettingsResource, add_player, to_engine,
    },
    internals::{
        demo::{self, DemoMenu, DemoScoreboard},
        engine::{Costume, SceneSource},
    },
};
use std::{path::Path, sync::Arc};

/// The demo's scenes: file, and description.
pub const SCENES: [(&str, &str); 4] = [
    (project::COURSE, "Rooftops: learn the moves, and race your ghost"),
    ("data/arena.rgs", "Arena: drones, bricks and pickups"),
    ("data/runners.rgs", "Runners: send a crowd over walls and gaps"),
    ("data/cube.rgs", "Tumbling cube: a puzzle of mixed colours"),
];

/// What stays the same from one scene to the next.
pub struct Casting {
    pub source: SceneSource,
    /// For a player that is added, and for any if `overrides_settings`.
    pub settings: SettingsResource,
    pub overrides_settings: bool,
    pub costume: Option<Arc<Costume>>,
}

/// A scene that is ready to play. The tumbling cube has no player.
pub struct Cast {
    pub scene: Scene,
    pub player: Handle<Node>,
    pub menu: Handle<Node>,
}

impl Casting {
    pub fn prepare(&self, level: Option<&Path>, setup: &Setup) -> Outcome<Cast> {
        let (mut scene, marked_start) = if let Some(level) = level.filter(|level| stage::is_scene(level)) {
            let scene = stage::open_scene(self.source.clone(), level, setup)?;
            let marked_start = stage::marked_start(&scene.graph);
            (scene, marked_start)
        } else {
            let triangles =
                level.map(|level| Level::load(level, setup.scale)).transpose()?.unwrap_or_default();
            project::enter(None)?;
            self.source.resource_manager.update_or_load_registry();
            (dressing::scene_of(&triangles)?, triangles.spawn)
        };

        let own_player = stage::find_player(&scene.graph);
        let is_puzzle = scene.graph.linear_iter().any(|node| node.has_script::<TumblingCube>());
        let player = own_player.or_else(|| (!is_puzzle).then(|| add_player(&mut scene.graph, self.files())));
        if let Some(player) = player {
            if own_player.is_none() || setup.at.is_some() {
                let settings = self.settings.data_ref().as_loaded_ref().copied().unwrap_or_default();
                let start = stage::choose_start_in_scene(
                    level.unwrap_or(Path::new("")),
                    setup,
                    marked_start,
                    &scene,
                    &settings,
                )?;
                let root = scene.graph.root();
                scene.graph.link_nodes(player, root);
                scene.graph[player].local_transform_mut().set_position(to_engine(start));
            }
            self.dress(&mut scene.graph[player]);
        }
        let player = player.unwrap_or_default();
        let menu = DemoMenu::new(SCENES.map(|scene| scene.1.to_owned()).into(), player);
        let base =
            BaseBuilder::new().with_name("Menu").with_script(DemoScoreboard::default()).with_script(menu);
        let menu = PivotBuilder::new(base).build(&mut scene.graph).to_base();
        Ok(Cast { scene, player, menu })
    }

    fn files(&self) -> CharacterFiles {
        let resources = &self.source.resource_manager;
        CharacterFiles {
            settings: Some(self.settings.clone()),
            poses: Path::new(CharacterFiles::POSES)
                .exists()
                .then(|| resources.request(CharacterFiles::POSES)),
            bindings: Path::new(CharacterFiles::BINDINGS)
                .exists()
                .then(|| resources.request(CharacterFiles::BINDINGS)),
        }
    }

    fn dress(&self, player: &mut Node) {
        if let Some(controller) =
            player.try_get_script_mut::<CharacterController>().filter(|_| self.overrides_settings)
        {
            *controller.settings = Some(self.settings.clone());
        }
        if let Some(costume) = &self.costume {
            if !player.has_script::<CharacterAnimator>() {
                player.add_script(CharacterAnimator::default());
            }
            player
                .try_get_script_mut::<CharacterAnimator>()
                .into_iter()
                .for_each(|animator| animator.wear(costume.clone()));
        }
        demo::add_demo_scripts(player);
    }
}
