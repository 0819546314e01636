//! Nets that, once raised, bounce one fall back up.

use super::{
    Timed,
    looks::paint,
    nodes::{pose_of, put, seconds_due},
    store::contestants,
};
use crate::{
    engine::CharacterController,
    math::{DPose3, DVec3},
    sim::launch_speed,
};
use fyrox::{
    core::{
        color::Color, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};

const DOWN: Color = Color::opaque(70, 76, 90);
const UP: Color = Color::opaque(30, 220, 210);

/// A level net round its node's origin. It lies down, catching nothing, until it is raised. Then it
/// bounces one Contestant's fall back up, and sinks again.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6d1f0c52-7a0e-4c55-9b52-3f1f4f6a8c2a")]
#[visit(optional)]
pub struct SafetyNet {
    /// The length of each side (m).
    #[reflect(min_value = 0.1, max_value = 1000.0, step = 0.5, precision = 2)]
    pub width: InheritableVariable<f32>,
    /// How far it rises (m).
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5, precision = 2)]
    pub rise: InheritableVariable<f32>,
    /// How long it takes to rise, and to sink (s).
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1, precision = 2)]
    pub rise_time: InheritableVariable<f32>,
    /// How far above itself it throws the feet (m).
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5, precision = 2)]
    pub bounce_height: InheritableVariable<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    live: Live,
}

impl Default for SafetyNet {
    fn default() -> Self {
        Self {
            width: 4.0.into(),
            rise: 2.0.into(),
            rise_time: 0.5.into(),
            bounce_height: 6.0.into(),
            live: Live::default(),
        }
    }
}

#[derive(Clone, Debug, Default)]
struct Live {
    home: DPose3,
    raised: Timed,
    shown: Option<f64>,
}

impl SafetyNet {
    /// Whether it would bounce a fall.
    pub fn is_raised(&self) -> bool {
        self.live.raised.seconds_left() == f64::INFINITY
    }

    /// Raises it if it is down, and otherwise does nothing.
    pub fn raise(&mut self) {
        if self.live.raised.is_over() {
            self.live.raised = Timed::new((*self.rise_time).into(), f64::INFINITY, (*self.rise_time).into());
        }
    }
}

impl ScriptTrait for SafetyNet {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.live.home = pose_of(&ctx.scene.graph, ctx.handle);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let Some(seconds) = seconds_due(ctx) else { return Ok(()) };
        let (figures, graph) = (contestants(ctx), &mut ctx.scene.graph);
        self.live.raised.advance(seconds);
        let strength = self.live.raised.strength();
        let place = self.live.home.translation + DVec3::Y * (f64::from(*self.rise) * strength);
        if self.live.shown.replace(strength) != Some(strength) {
            put(graph, ctx.handle, place);
            paint(graph, ctx.handle, DOWN.lerp(UP, strength as f32));
        }
        for figure in figures {
            let across = self.live.home.inverse_transform_point(figure.feet).with_y(0.0).abs().max_element();
            // The coming tick's fall counts, so that the feet are never seen under it.
            let (fall, above) = (-figure.velocity.y * seconds, figure.feet.y - place.y);
            let is_caught =
                !figure.is_grounded && fall > 0.0 && (-fall - figure.radius..fall).contains(&above);
            if self.is_raised() && is_caught && across <= 0.5 * f64::from(*self.width) {
                let rules = graph[figure.node].try_get_script().and_then(CharacterController::rules);
                let gravity = rules.map_or(0.0, |rules| rules.tuning().gravity.acceleration);
                figure.launch(
                    graph,
                    launch_speed(gravity, (f64::from(*self.bounce_height) - above).max(0.0)),
                    DVec3::ZERO,
                );
                self.live.raised.release();
            }
        }
        Ok(())
    }
}
