//! The script that makes a camera orbit a character.

use super::{CharacterController, SettingsResource, assets, convert::set_world_pose, shared::Shared};
use crate::{
    camera::{CameraTuning, Orbit},
    math::{DPose3, DVec2},
    world::World,
};
use fyrox::{
    core::{
        algebra::Vector2, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{
        camera::{Camera, Projection},
        graph::Graph,
        node::Node,
    },
    script::{ScriptContext, ScriptTrait},
};

/// Makes its camera node orbit a character and stay out of walls.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6d1f0c52-7a0e-4c55-9b52-3f1f4f6a8c12")]
#[visit(optional)]
pub struct OrbitCamera {
    /// The node with the Character Controller to follow.
    pub target: InheritableVariable<Handle<Node>>,
    /// The settings file whose camera section applies. With none, the target's does.
    pub settings: InheritableVariable<Option<SettingsResource>>,
    /// The pitch at the start; positive looks down (degrees).
    #[reflect(min_value = -89.0, max_value = 89.0, step = 1.0, precision = 1)]
    pub start_pitch: InheritableVariable<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    live: Option<Box<Live>>,
}

impl Default for OrbitCamera {
    fn default() -> Self {
        Self {
            target: Default::default(),
            settings: Default::default(),
            start_pitch: 15.0.into(),
            live: None,
        }
    }
}

#[derive(Clone, Debug)]
struct Live {
    orbit: Orbit,
    tuning: CameraTuning,
    stick: DVec2,
    /// The target's count of teleports when last seen.
    teleports: u32,
    /// Radians that it has added to the camera's own field of view.
    widening: f32,
}

impl OrbitCamera {
    /// The yaw, pitch and zoom, once the target has started.
    #[doc(hidden)]
    pub fn orbit(&self) -> Option<&Orbit> {
        Some(&self.live.as_ref()?.orbit)
    }

    /// Turns by a mouse movement (right, down) in the device's own counts.
    pub fn look_by_mouse(&mut self, counts: DVec2) {
        if let Some(live) = &mut self.live {
            live.orbit.look_by_mouse(&live.tuning, counts);
        }
    }

    /// Turns by a stick (right, down) in every frame until the next call.
    pub fn hold_look_stick(&mut self, stick: DVec2) {
        if let Some(live) = &mut self.live {
            live.stick = stick;
        }
    }

    /// Comes closer by this many notches of the wheel.
    pub fn zoom_in(&mut self, notches: f64) {
        if let Some(live) = &mut self.live {
            live.orbit.zoom_in(&live.tuning, notches);
        }
    }

    /// Places the camera on `node` for a frame that comes `seconds` after the last.
    pub(super) fn present(
        graph: &mut Graph,
        node: Handle<Node>,
        world: &World,
        seconds: f64,
        frame_size: Vector2<f32>,
    ) -> Option<()> {
        let camera = graph.try_get_node(node).ok()?;
        let target = controller_on(graph, *camera.try_get_script::<Self>()?.target)?;
        let (subject, ..) = target.subject()?;
        let lens_radius = camera.cast().map_or(0.0, |camera| lens_radius(camera, frame_size));

        let live = graph[node].try_get_script_mut::<Self>()?.live.as_mut()?;
        live.orbit.look_by_stick(&live.tuning, live.stick, seconds);
        let view = live.orbit.follow(world, &live.tuning, &subject, lens_radius, seconds);
        let widening = view.widening.to_radians() as f32;
        let change = widening - std::mem::replace(&mut live.widening, widening);
        set_world_pose(graph, node, DPose3::from_parts(view.position, view.rotation));
        // The renderer uses matrices that Fyrox worked out during the update.
        graph.update_hierarchical_data_for_descendants(node);
        let camera = graph[node].cast_mut::<Camera>()?;
        // Only the change is applied, so the game can go on setting the field of view itself.
        if change != 0.0
            && let Projection::Perspective(lens) = camera.projection_mut()
        {
            lens.fov += change;
        }
        camera.calculate_matrices(frame_size);
        Some(())
    }
}

fn controller_on(graph: &Graph, node: Handle<Node>) -> Option<&CharacterController> {
    graph.try_get_node(node).ok()?.try_get_script()
}

/// Metres from a camera to a corner of its near plane.
fn lens_radius(camera: &Camera, frame_size: Vector2<f32>) -> f64 {
    let Projection::Perspective(lens) = camera.projection() else { return 0.0 };
    let viewport = camera.viewport_pixels(frame_size).size.cast::<f32>();
    let half_height = (lens.fov * 0.5).tan();
    (lens.z_near * 1.0f32.hypot(half_height).hypot(half_height * viewport.x / viewport.y)).into()
}

impl ScriptTrait for OrbitCamera {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let Some(shared) = Shared::find(&mut ctx.plugins) else { return Ok(()) };
        shared.reloader.watch(&self.settings, ctx.resource_manager);
        let Some(target) = controller_on(&ctx.scene.graph, *self.target) else { return Ok(()) };
        let Some((_, yaw, teleports)) = target.subject() else { return Ok(()) };

        let size = target.running.as_ref().map_or(1.0, |running| running.size_and_pace.0);
        let tuning = assets::current(&self.settings)
            .unwrap_or_else(|| target.current_settings())
            .adjusted(size, 1.0)
            .camera;
        let live = self.live.get_or_insert_with(|| {
            let orbit = Orbit::new(yaw.to_degrees(), (*self.start_pitch).into());
            Box::new(Live { orbit, tuning, stick: DVec2::ZERO, teleports, widening: 0.0 })
        });
        live.tuning = tuning;
        if target.is_piloted() {
            live.orbit.swing_behind(yaw.to_degrees(), ctx.dt.into());
        }
        if std::mem::replace(&mut live.teleports, teleports) != teleports {
            live.orbit.reset(yaw.to_degrees());
        }
        shared.scene_world(ctx.scene_handle, &mut ctx.scene.graph).cameras.push(ctx.handle);
        Ok(())
    }
}
