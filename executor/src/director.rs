//! The plugin that runs one scene at a time, with whatever records or replays it, and acts on the menu.

use crate::{
    Outcome,
    args::Setup,
    casting::{Cast, Casting, SCENES},
    project,
    recording::{Archivist, KEPT_SECONDS, label},
    replay::Stagehand,
    tracer::Tracer,
};
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    plugin::{Plugin, PluginContext, error::GameResult},
    scene::{Scene, SceneContainer, node::Node},
};
use fyrox_parkour::{
    engine::CharacterController,
    internals::demo::{DemoHud, DemoMenu, MenuChoice},
};
use std::path::PathBuf;

/// One scene being played. `--record`, `--replay` and `--trace` belong to the first, and end with it.
pub struct Show {
    level: Option<PathBuf>,
    setup: Setup,
    pub scene: Handle<Scene>,
    pub player: Handle<Node>,
    menu: Handle<Node>,
    pub archivist: Archivist,
    pub tracer: Option<Tracer>,
    pub stagehand: Option<Stagehand>,
}

impl Show {
    pub fn open(
        casting: &Casting,
        scenes: &mut SceneContainer,
        level: Option<PathBuf>,
        setup: Setup,
        hz: f64,
    ) -> Outcome<Self> {
        let archivist = Archivist::new(label(&level.clone().unwrap_or_default(), setup.scale, hz));
        let Cast { mut scene, player, menu } = casting.prepare(level.as_deref(), &setup)?;
        let controller = scene
            .graph
            .try_get_node_mut(player)
            .ok()
            .and_then(|player| player.try_get_script_mut::<CharacterController>());
        controller.into_iter().for_each(|controller| controller.record(KEPT_SECONDS));
        Ok(Self {
            level,
            setup,
            scene: scenes.add(scene),
            player,
            menu,
            archivist,
            tracer: None,
            stagehand: None,
        })
    }

    fn player<'a>(&self, scenes: &'a mut SceneContainer) -> Option<&'a mut Node> {
        scenes.try_get_mut(self.scene).ok()?.graph.try_get_node_mut(self.player).ok()
    }

    fn end(&mut self, scenes: &mut SceneContainer) {
        if let Some(player) = self.player(scenes) {
            self.archivist.finish(player);
        }
    }
}

#[derive(Reflect, Visit)]
#[reflect(non_cloneable, hide_all)]
pub struct Director {
    #[visit(skip)]
    pub casting: Casting,
    #[visit(skip)]
    pub show: Show,
    pub hz: f64,
}

impl std::fmt::Debug for Director {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Director").field("level", &self.show.level).finish_non_exhaustive()
    }
}

impl Director {
    /// If the next scene does not load, the present one goes on.
    fn change_to(&mut self, context: &mut PluginContext, level: Option<PathBuf>, setup: Setup) {
        let scenes = &mut *context.scenes;
        match Show::open(&self.casting, scenes, level, setup, self.hz) {
            Ok(next) => {
                self.show.end(scenes);
                // Fyrox does not tell the scripts of a scene that is removed, so they cannot take theirs away.
                context.user_interfaces.clear();
                scenes.remove(std::mem::replace(&mut self.show, next).scene);
            }
            Err(error) => {
                eprintln!("error: {error}");
                let hud = self.show.player(scenes).and_then(|player| player.try_get_script_mut::<DemoHud>());
                hud.into_iter().for_each(|hud| hud.announce(&error.to_string()));
            }
        }
    }
}

impl Plugin for Director {
    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        let graph = &mut context.scenes.try_get_mut(self.show.scene)?.graph;
        self.show
            .stagehand
            .take_if(|stagehand| !stagehand.update(graph))
            .into_iter()
            .for_each(|over| over.leave(graph));
        match graph.try_get_node_mut(self.show.menu)?.try_get_script_mut().and_then(DemoMenu::take_choice) {
            None => {}
            Some(MenuChoice::Quit) => context.loop_controller.exit(),
            Some(MenuChoice::Restart) => {
                self.change_to(context, self.show.level.clone(), self.show.setup.clone())
            }
            Some(MenuChoice::Scene(index)) => {
                let level = project::find().map(|project| project.join(SCENES[index].0));
                self.change_to(context, level, Setup { settings: None, at: None, scale: 1.0 });
            }
        }
        Ok(())
    }

    fn post_update(&mut self, context: &mut PluginContext) -> GameResult {
        if let Some(player) = self.show.player(context.scenes) {
            self.show.archivist.update(player);
            self.show.tracer.take_if(|tracer| {
                tracer
                    .update(player)
                    .map_err(|cause| eprintln!("warning: the trace ends here: {cause}"))
                    .is_err()
            });
        }
        Ok(())
    }

    fn on_deinit(&mut self, context: PluginContext) -> GameResult {
        self.show.end(context.scenes);
        Ok(())
    }
}
