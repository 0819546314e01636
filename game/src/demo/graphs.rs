//! The last few seconds of a character's travel, as graphs and as a trail.

use crate::{engine::to_engine, math::DVec3, sim::Character};
use fyrox::{
    core::{algebra::Vector2, color::Color, pool::Handle},
    graph::SceneGraph,
    gui::{
        BuildContext, Thickness, UiNode, UserInterface,
        brush::Brush,
        stack_panel::StackPanelBuilder,
        text::{Text, TextBuilder, TextMessage},
        vector_image::{Primitive, VectorImage, VectorImageBuilder},
        widget::WidgetBuilder,
    },
    scene::debug::{Line, SceneDrawingContext},
};
use std::collections::VecDeque;

/// How many ticks are kept: five seconds.
const TICKS: usize = 300;
/// A graph's size, in pixels.
const SIZE: Vector2<f32> = Vector2::new(300.0, 56.0);
const SPEED: Color = Color::opaque(255, 140, 60);
const HEIGHT: Color = Color::opaque(90, 200, 255);
/// The trail on the ground and in the air.
const TRAIL: [Color; 2] = [Color::opaque(20, 60, 200), Color::opaque(230, 0, 120)];
/// A longer step in the trail, in metres, is a teleport.
const LONGEST_STEP: f64 = 3.0;

#[derive(Clone, Copy, Debug)]
struct Sample {
    feet: DVec3,
    speed: f64,
    is_grounded: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct History(VecDeque<Sample>);

impl History {
    pub fn add(&mut self, character: &Character) {
        let sample = Sample {
            feet: character.position(),
            speed: character.travelled_velocity().length(),
            is_grounded: character.is_grounded(),
        };
        if self.0.back().is_some_and(|last| last.feet.distance(sample.feet) > LONGEST_STEP) {
            self.0.clear();
        }
        if self.0.len() == TICKS {
            self.0.pop_front();
        }
        self.0.push_back(sample);
    }

    pub fn draw_trail(&self, lines: &mut SceneDrawingContext) {
        for (from, to) in self.0.iter().zip(self.0.iter().skip(1)) {
            let [begin, end] = [from, to].map(|sample| to_engine(sample.feet + DVec3::Y * 0.03));
            lines.add_line(Line { begin, end, color: TRAIL[usize::from(!to.is_grounded)] });
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Graphs {
    pub root: Handle<UiNode>,
    /// For speed and for height.
    plots: [(Handle<Text>, Handle<VectorImage>); 2],
}

impl Graphs {
    pub fn new(ctx: &mut BuildContext) -> Self {
        let plots = [SPEED, HEIGHT].map(|colour| {
            let widget = || {
                WidgetBuilder::new()
                    .with_margin(Thickness::uniform(4.0))
                    .with_foreground(Brush::Solid(colour).into())
            };
            (
                TextBuilder::new(widget().with_height(16.0)).build(ctx),
                VectorImageBuilder::new(widget().with_width(SIZE.x).with_height(SIZE.y)).build(ctx),
            )
        });
        let children = plots.into_iter().flat_map(|(title, plot)| [title.to_base(), plot.to_base()]);
        Self {
            root: StackPanelBuilder::new(
                WidgetBuilder::new().with_width(SIZE.x + 8.0).with_children(children),
            )
            .build(ctx)
            .to_base(),
            plots,
        }
    }

    pub fn show(&self, ui: &mut UserInterface, history: &History) {
        let lowest = history.0.iter().map(|sample| sample.feet.y).fold(f64::MAX, f64::min);
        type Reading<'a> = &'a dyn Fn(&Sample) -> f64;
        let series: [(_, _, _, Reading); 2] = [
            ("speed", "m/s", 7.0, &|sample| sample.speed),
            ("height", "m", 1.5, &|sample| sample.feet.y - lowest),
        ];
        for ((name, unit, least_top, value), (title, plot)) in series.into_iter().zip(self.plots) {
            let (now, peak) =
                (history.0.back().map_or(0.0, value), history.0.iter().map(value).fold(0.0, f64::max));
            ui.send(title, TextMessage::Text(format!("{name}  {now:.2} {unit}   (peak {peak:.2})")));
            let point = |(index, sample)| {
                Vector2::new(
                    index as f32 / TICKS as f32 * SIZE.x,
                    (1.0 - (value(sample) / peak.max(least_top)) as f32) * SIZE.y,
                )
            };
            let points = || history.0.iter().enumerate().map(point);
            let lines = points().zip(points().skip(1)).map(|(begin, end)| Primitive::Line {
                begin,
                end,
                thickness: 1.5,
            });
            if let Ok(plot) = ui.try_get_mut(plot) {
                plot.primitives.set_value_silent(lines.collect());
                plot.invalidate_visual();
            }
        }
    }
}
