//! The plugin that a game adds.

use super::{
    Bindings, CharacterAnimator, CharacterController, OrbitCamera, PlayerInput, SceneWorld, SettingsResource,
    assets, puppet::Puppet, shared::Shared,
};
use crate::{
    camera::CameraTuning,
    files::FileError,
    moves::{Crouch, Hang, Jump, Mantle, Roll, Slide, Stagger, Vault, WallClimb, WallJump, WallRun},
    pose::{AnimationTuning, PoseBook},
    settings::Settings,
    sim::{Air, Capsule, Gravity, GroundCheck, Movement, Traversal},
};
use fyrox::{
    core::{algebra::Vector2, pool::Handle, reflect::prelude::*, visitor::prelude::*},
    engine::GraphicsContext,
    gui::inspector::editors::PropertyEditorDefinitionContainer,
    plugin::{Plugin, PluginContext, PluginRegistrationContext, error::GameResult},
    scene::{Scene, SceneContainer},
};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

/// Registers the scripts and resources, and runs what the scripts share. It loads no scene.
#[derive(Debug, Default, Reflect, Visit)]
#[reflect(non_cloneable, hide_all)]
pub struct ParkourPlugin {
    #[visit(skip)]
    claims_ron: bool,
    #[visit(skip)]
    pub(super) shared: Shared,
    /// The seconds of game time that have been updated, and those that the last frame showed.
    #[visit(skip)]
    seconds: (f64, f64),
    /// None at full speed.
    #[visit(skip)]
    time_scale: Option<f64>,
    #[visit(skip)]
    must_step: bool,
    /// Whether it has been switching physics on and off.
    #[visit(skip)]
    holds_physics: bool,
}

impl ParkourPlugin {
    /// Also reads settings from `.ron` files, not only `.parkour` ones. Fyrox allows one type for
    /// an extension, so ask for this only if the game has no other `.ron` resources.
    pub fn with_ron_settings(self) -> Self {
        Self { claims_ron: true, ..self }
    }

    /// Steps characters `hz` times a second instead of 60.
    pub fn with_tick_rate(mut self, hz: f64) -> Self {
        self.shared.hz = hz;
        self
    }

    /// Keeps `settings` up to date with a file anywhere on disk. Resources under `data` that
    /// scripts point at are kept up to date without this.
    pub fn watch_file(&mut self, settings: &SettingsResource, path: PathBuf) {
        self.shared.reloader.watch_at(settings, Some(path));
    }

    /// The file that `settings` is kept up to date with.
    pub fn file_of(&self, settings: &SettingsResource) -> Option<&Path> {
        self.shared.reloader.file_of(settings.key())
    }

    /// Slows characters, physics and moving platforms to this share of full speed, from 0, which pauses
    /// them, to 1. Ticks keep their length and only come less often, so the same things happen.
    pub fn set_time_scale(&mut self, scale: f64) {
        self.time_scale = Some(scale.max(0.0)).filter(|scale| *scale < 1.0);
    }

    /// What [`Self::set_time_scale`] last set.
    pub fn time_scale(&self) -> f64 {
        self.time_scale.unwrap_or(1.0)
    }

    /// Runs one tick in the next update, whatever the time scale.
    pub fn step_once(&mut self) {
        self.must_step = true;
    }

    /// What is wrong with the settings, bindings, poses and models in use. The game goes on with their last
    /// good values; show these to whoever is editing them.
    pub fn problems(&self) -> impl Iterator<Item = &FileError> {
        self.shared.reloader.problems().chain(self.shared.wardrobe.problems())
    }

    /// The collision world of a scene that has a character in it.
    pub fn scene_world(&self, scene: Handle<Scene>) -> Option<&SceneWorld> {
        self.shared.scenes.get(&scene)
    }

    /// The work of [`Plugin::update`].
    pub(super) fn advance(&mut self, scenes: &mut SceneContainer, seconds: f64) {
        self.seconds.0 += seconds;
        let shared = &mut self.shared;
        shared.updates += 1;
        shared.reloader.advance(seconds);
        shared.gamepads.poll();
        shared.rulebooks.forget_unused();
        shared.scenes.retain(|handle, _| scenes.is_valid_handle(*handle));
        let is_step = std::mem::take(&mut self.must_step);
        let held_physics = std::mem::replace(&mut self.holds_physics, self.time_scale.is_some());
        for (handle, scene_world) in &mut shared.scenes {
            let scene = &mut scenes[*handle];
            if *scene.enabled {
                let seconds = if is_step {
                    scene_world.clock.tick_seconds()
                } else {
                    seconds * self.time_scale.unwrap_or(1.0)
                };
                scene_world.advance(&mut scene.graph, seconds);
            }
            if self.holds_physics || held_physics {
                scene.graph.physics.enabled.set_value_silent(!self.holds_physics || scene_world.due > 0);
            }
        }
    }

    /// The work of [`Plugin::before_rendering`], `lag` seconds after the last update and
    /// `frame_seconds` after the last frame. Nothing flows from here into the simulation.
    pub(super) fn present(
        &self,
        scenes: &mut SceneContainer,
        lag: f64,
        frame_seconds: f64,
        frame_size: Vector2<f32>,
    ) {
        for (handle, scene_world) in &self.shared.scenes {
            let Some(scene) = scenes.try_get_mut(*handle).ok().filter(|scene| *scene.enabled) else {
                continue;
            };
            let scale = self.time_scale.unwrap_or(1.0);
            let blend = if scale == 0.0 { 1.0 } else { scene_world.clock.blend(lag * scale) };
            scene_world.present_platforms(&mut scene.graph, blend);
            for character in scene_world.members.keys() {
                CharacterAnimator::present(&mut scene.graph, *character, blend);
                CharacterController::present(&mut scene.graph, *character, blend);
            }
            for camera in &scene_world.cameras {
                OrbitCamera::present(
                    &mut scene.graph,
                    *camera,
                    &scene_world.world,
                    frame_seconds,
                    frame_size,
                );
            }
        }
    }
}

impl Plugin for ParkourPlugin {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        let scripts = &context.serialization_context.script_constructors;
        scripts.add::<PlayerInput>("Player Input");
        scripts.add::<CharacterController>("Character Controller");
        scripts.add::<CharacterAnimator>("Character Animator");
        scripts.add::<OrbitCamera>("Orbit Camera");
        context.serialization_context.node_constructors.add::<Puppet>();
        let extensions: &[&str] = if self.claims_ron { &["ron", "parkour"] } else { &["parkour"] };
        assets::register::<Settings>(context.resource_manager, extensions);
        assets::register::<Bindings>(context.resource_manager, &["bindings"]);
        assets::register::<PoseBook>(context.resource_manager, &["poses"]);
        Ok(())
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        editors.register_inheritable_inspectable::<Movement>();
        editors.register_inheritable_inspectable::<Jump>();
        editors.register_inheritable_inspectable::<Air>();
        editors.register_inheritable_inspectable::<Gravity>();
        editors.register_inheritable_inspectable::<Capsule>();
        editors.register_inheritable_inspectable::<GroundCheck>();
        editors.register_inheritable_inspectable::<Traversal>();
        editors.register_inheritable_inspectable::<Vault>();
        editors.register_inheritable_inspectable::<Mantle>();
        editors.register_inheritable_inspectable::<Hang>();
        editors.register_inheritable_inspectable::<WallRun>();
        editors.register_inheritable_inspectable::<WallClimb>();
        editors.register_inheritable_inspectable::<WallJump>();
        editors.register_inheritable_inspectable::<Slide>();
        editors.register_inheritable_inspectable::<Crouch>();
        editors.register_inheritable_inspectable::<Roll>();
        editors.register_inheritable_inspectable::<Stagger>();
        editors.register_inheritable_inspectable::<CameraTuning>();
        editors.register_inheritable_inspectable::<AnimationTuning>();
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        self.advance(context.scenes, context.dt.into());
        Ok(())
    }

    fn before_rendering(&mut self, context: PluginContext) -> GameResult {
        if let GraphicsContext::Initialized(graphics) = context.graphics_context {
            // Game time, not the wall's, so that the camera keeps pace with a game that is slowed or stepped.
            let now = self.seconds.0 + f64::from(*context.lag);
            let frame_seconds = (now - std::mem::replace(&mut self.seconds.1, now)).max(0.0);
            self.present(
                context.scenes,
                (*context.lag).into(),
                frame_seconds,
                graphics.renderer.get_frame_bounds(),
            );
        }
        Ok(())
    }
}
