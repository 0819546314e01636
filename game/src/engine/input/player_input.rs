//! The script that turns devices into an intent.

use super::{Bindings, Control, Tool, bindings::Keymap, start::take_start};
use crate::{
    engine::{
        BindingsResource, CharacterController, OrbitCamera, assets, set_world_pose, shared::Shared, to_sim,
    },
    geometry::yaw_of,
    math::{DPose3, DQuat, DVec2},
    sim::Intent,
};
use fyrox::{
    core::{
        algebra::Vector2, math::Rect, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    engine::GraphicsContext,
    event::{DeviceEvent, Event, MouseButton, MouseScrollDelta, WindowEvent},
    graph::SceneGraph,
    keyboard::PhysicalKey,
    plugin::error::GameResult,
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptDeinitContext, ScriptTrait},
    utils::translate_key_to_ui,
    window::CursorGrabMode,
};

/// A touchpad scrolls in pixels; this many are one notch of a wheel.
const PIXELS_PER_NOTCH: f64 = 50.0;

/// Gives the Character Controller on the same node its intent, and an Orbit Camera its look input,
/// from the keyboard, mouse and gamepads.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6d1f0c52-7a0e-4c55-9b52-3f1f4f6a8c13")]
#[visit(optional)]
pub struct PlayerInput {
    /// The bindings file. With none, the built-in bindings apply.
    pub bindings: InheritableVariable<Option<BindingsResource>>,
    /// The camera that movement is relative to. If it has an Orbit Camera script, it is steered too.
    pub camera: InheritableVariable<Handle<Node>>,
    /// Whether a click grabs the cursor, and the mouse looks only while it is grabbed. Off, the
    /// cursor is left to the game and the mouse always looks.
    pub grab_cursor: InheritableVariable<bool>,
    /// Whether the mouse is read. Turn it off for a second local player.
    pub use_mouse: InheritableVariable<bool>,
    /// Whether gamepads are read.
    pub use_gamepad: InheritableVariable<bool>,
    /// Which gamepad, counted from 1 as they were connected. 0 is all of them.
    pub gamepad: InheritableVariable<u32>,
    #[visit(skip)]
    #[reflect(hidden)]
    live: Live,
}

impl Default for PlayerInput {
    fn default() -> Self {
        Self {
            bindings: Default::default(),
            camera: Default::default(),
            grab_cursor: false.into(),
            use_mouse: true.into(),
            use_gamepad: true.into(),
            gamepad: 0.into(),
            live: Live::default(),
        }
    }
}

#[derive(Clone, Debug, Default)]
struct Live {
    /// None before the first update.
    bindings: Option<Bindings>,
    keymap: Keymap,
    held: Vec<Control>,
    /// The last engine update that it ran in, and the gamepad that it read then.
    heard: Option<(u64, u32)>,
    move_stick: DVec2,
    is_cursor_grabbed: bool,
    /// In the order of [`Tool`].
    tool_presses: [u32; 6],
    /// Where the pointer is, and the part of the window that is the game's own, in pixels.
    pointer: Vector2<f32>,
    left_alone: Option<Rect<f32>>,
}

impl PlayerInput {
    /// The bindings in force, from the script's first update on.
    pub fn current_bindings(&self) -> Option<&Bindings> {
        self.live.bindings.as_ref()
    }

    /// Whether this script holds the cursor.
    pub fn is_cursor_grabbed(&self) -> bool {
        self.live.is_cursor_grabbed
    }

    /// How often a tool's key has been pressed.
    #[doc(hidden)]
    pub fn presses(&self, tool: Tool) -> u32 {
        self.live.tool_presses[tool as usize]
    }

    /// Whether a tool that its key switches is on.
    #[doc(hidden)]
    pub fn is_on(&self, tool: Tool) -> bool {
        self.presses(tool) % 2 == 1
    }

    /// Ignores clicks and the wheel while the free cursor is in this part of the window, in pixels.
    pub fn leave_alone(&mut self, area: Option<Rect<f32>>) {
        self.live.left_alone = area;
    }

    /// Takes a key or button going down or up, and returns the intent after it.
    pub fn set_control(&mut self, graph: &Graph, control: Control, is_down: bool) -> Intent {
        let live = &mut self.live;
        if is_down && !live.held.contains(&control) {
            live.held.push(control);
            for (presses, keys) in live.tool_presses.iter_mut().zip(&live.keymap.tools) {
                *presses += u32::from(keys.contains(&control));
            }
        } else if !is_down {
            live.held.retain(|held| *held != control);
        }
        self.intent(graph)
    }

    fn intent(&self, graph: &Graph) -> Intent {
        let Live { keymap, held, move_stick, .. } = &self.live;
        let holds = |controls: &[Control]| controls.iter().any(|control| held.contains(control));
        let axis = |plus, minus| f64::from(holds(plus)) - f64::from(holds(minus));
        let keys = DVec2::new(axis(&keymap.right, &keymap.left), axis(&keymap.forward, &keymap.back));
        let camera_yaw = graph.try_get_node(*self.camera).map_or(0.0, |camera| {
            match camera.try_get_script::<OrbitCamera>().and_then(OrbitCamera::orbit) {
                Some(orbit) => orbit.yaw().to_radians(),
                None => yaw_of(to_sim(camera.look_vector())),
            }
        });
        Intent {
            sprint: holds(&keymap.sprint),
            jump: holds(&keymap.jump),
            crouch: holds(&keymap.crouch),
            action: holds(&keymap.action),
            ..Intent::from_stick(keys + *move_stick, camera_yaw)
        }
    }

    /// Lets go of whatever may have been released unheard: everything if the script did not run in the update
    /// numbered `last`, as in a paused scene, and otherwise the buttons of a device that it no longer reads.
    fn let_go_of_unheard(&mut self, last: u64) {
        let Some((update, gamepad)) = self.live.heard.replace((last, *self.gamepad)) else { return };
        self.live.held.retain(|control| {
            update >= last
                && match control {
                    Control::Key(_) => true,
                    Control::Mouse(_) => *self.use_mouse,
                    Control::Pad(_) => *self.use_gamepad && gamepad == *self.gamepad,
                }
        });
    }

    /// Each change goes to the controller at once, so that it sees a tap between two updates.
    fn on_control(&mut self, ctx: &mut ScriptContext, control: Control, is_down: bool) {
        let Keymap { free_cursor, tools, .. } = &self.live.keymap;
        let opens_panel =
            tools[Tool::TuningPanel as usize].contains(&control) && !self.is_on(Tool::TuningPanel);
        if is_down && *self.grab_cursor && (opens_panel || free_cursor.contains(&control)) {
            self.set_cursor_grab(ctx.graphics_context, false);
        }
        let intent = self.set_control(&ctx.scene.graph, control, is_down);
        give(ctx, intent);
    }

    fn orbit_camera<'a>(&self, graph: &'a mut Graph) -> Option<&'a mut OrbitCamera> {
        graph.try_get_node_mut(*self.camera).ok()?.try_get_script_mut()
    }

    fn set_cursor_grab(&mut self, graphics: &GraphicsContext, wanted: bool) {
        let GraphicsContext::Initialized(graphics) = graphics else { return };
        // X11 cannot lock the cursor and macOS cannot confine it.
        let modes: &[_] = if wanted {
            &[CursorGrabMode::Locked, CursorGrabMode::Confined]
        } else {
            &[CursorGrabMode::None]
        };
        self.live.is_cursor_grabbed =
            modes.iter().any(|mode| graphics.window.set_cursor_grab(*mode).is_ok()) && wanted;
        graphics.window.set_cursor_visible(!self.live.is_cursor_grabbed);
    }

    fn on_window_event(&mut self, event: &WindowEvent, ctx: &mut ScriptContext) {
        let is_left_alone = !self.live.is_cursor_grabbed
            && self.live.left_alone.is_some_and(|area| area.contains(self.live.pointer));
        match event {
            WindowEvent::CursorMoved { position, .. } => {
                self.live.pointer = Vector2::new(position.x, position.y).cast()
            }
            WindowEvent::MouseInput { .. } | WindowEvent::MouseWheel { .. } if !*self.use_mouse => {}
            WindowEvent::MouseInput { state, .. } if is_left_alone && state.is_pressed() => {}
            WindowEvent::MouseWheel { .. } if is_left_alone => {}
            WindowEvent::KeyboardInput { event, .. } if !event.repeat => {
                if let PhysicalKey::Code(key) = event.physical_key {
                    self.on_control(ctx, Control::Key(translate_key_to_ui(key)), event.state.is_pressed());
                }
            }
            WindowEvent::MouseInput { state, button, .. } => {
                if state.is_pressed()
                    && *button == MouseButton::Left
                    && *self.grab_cursor
                    && !self.live.is_cursor_grabbed
                {
                    self.set_cursor_grab(ctx.graphics_context, true);
                } else {
                    self.on_control(ctx, Control::Mouse(*button), state.is_pressed());
                }
            }
            WindowEvent::MouseWheel { delta, .. } => {
                if let Some(camera) = self.orbit_camera(&mut ctx.scene.graph) {
                    camera.zoom_in(match delta {
                        MouseScrollDelta::LineDelta(_, notches) => f64::from(*notches),
                        MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_PER_NOTCH,
                    });
                }
            }
            // Keys that are let go in another window are never heard of again.
            WindowEvent::Focused(false) => {
                self.live.held.retain(|control| matches!(control, Control::Pad(_)));
                if self.live.is_cursor_grabbed {
                    self.set_cursor_grab(ctx.graphics_context, false);
                }
            }
            _ => {}
        }
    }
}

fn give(ctx: &mut ScriptContext, intent: Intent) {
    if let Some(controller) = ctx.scene.graph[ctx.handle].try_get_script_mut::<CharacterController>() {
        controller.set_intent(intent);
    }
}

impl ScriptTrait for PlayerInput {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if let Some((feet, yaw)) = take_start() {
            set_world_pose(
                &mut ctx.scene.graph,
                ctx.handle,
                DPose3::from_parts(feet, DQuat::from_rotation_y(yaw)),
            );
        }
        Ok(())
    }

    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        if self.live.is_cursor_grabbed {
            self.set_cursor_grab(ctx.graphics_context, false);
        }
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, ctx: &mut ScriptContext) -> GameResult {
        if let Some(shared) = Shared::find(&mut ctx.plugins) {
            self.let_go_of_unheard(shared.updates);
        }
        match event {
            Event::WindowEvent { event, .. } => self.on_window_event(event, ctx),
            Event::DeviceEvent { event: DeviceEvent::MouseMotion { delta }, .. }
                if *self.use_mouse && (self.live.is_cursor_grabbed || !*self.grab_cursor) =>
            {
                if let Some(camera) = self.orbit_camera(&mut ctx.scene.graph) {
                    camera.look_by_mouse(DVec2::from(*delta));
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let Some(shared) = Shared::find(&mut ctx.plugins) else { return Ok(()) };
        self.let_go_of_unheard(shared.updates.saturating_sub(1));
        self.live.heard = Some((shared.updates, *self.gamepad));
        shared.reloader.watch(&self.bindings, ctx.resource_manager);
        let bindings = assets::current(&self.bindings).unwrap_or_default();
        let (changes, sticks) = match *self.use_gamepad {
            true => (
                shared.gamepads.changes(*self.gamepad),
                bindings.sticks(shared.gamepads.sticks(*self.gamepad)),
            ),
            false => Default::default(),
        };
        if self.live.bindings.as_ref() != Some(&bindings) {
            self.live.keymap = Keymap::from(&bindings);
            self.live.bindings = Some(bindings);
        }

        self.live.move_stick = sticks[0];
        if let Some(camera) = self.orbit_camera(&mut ctx.scene.graph) {
            camera.hold_look_stick(DVec2::new(sticks[1].x, -sticks[1].y));
        }
        for (control, is_down) in changes {
            self.on_control(ctx, control, is_down);
        }
        give(ctx, self.intent(&ctx.scene.graph));
        Ok(())
    }
}
