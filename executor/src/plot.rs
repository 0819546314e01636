//! Draws jump arcs and speed curves as SVG.

use crate::Outcome;
use fyrox_parkour::{
    files::FileError,
    internals::{
        files::write_atomically,
        reach::{Arc, speed_curve},
    },
    sim::Rules,
};
use plotters::{coord::Shift, element::DashedPathElement, prelude::*};
use std::path::Path;

const SIZE: (u32, u32) = (900, 680);
const COLOURS: [RGBColor; 4] =
    [RGBColor(0, 150, 60), RGBColor(110, 110, 110), RGBColor(0, 70, 230), RGBColor(200, 0, 200)];
/// How long the stick is held for a speed curve, in seconds.
const HELD: f64 = 1.2;

struct Curve {
    label: String,
    colour: RGBColor,
    /// Those of a second settings file are dashed.
    is_dashed: bool,
    points: Vec<(f64, f64)>,
}

pub fn write(path: &Path, named: &[(String, Rules)]) -> Outcome {
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg")) {
        return Err(FileError::new(path, "is not an SVG file; end its name in .svg").into());
    }
    let (mut arcs, mut speeds) = (Vec::new(), Vec::new());
    for (index, (file, rules)) in named.iter().enumerate() {
        // XML has no way to write most control characters.
        let file = file.replace(char::is_control, "?");
        let curve = |what: &str, colour: usize, points| Curve {
            label: format!("{what}, {file}"),
            colour: COLOURS[colour],
            is_dashed: index > 0,
            points,
        };
        for Arc { leap, points } in Arc::on_the_flat(rules) {
            arcs.push(curve(
                leap.name(),
                leap as usize,
                points.iter().map(|point| (point.z, point.y)).collect(),
            ));
        }
        speeds.extend(
            [("walk", 0, false), ("sprint", 2, true)]
                .map(|(what, colour, sprint)| curve(what, colour, speed_curve(rules, sprint, HELD))),
        );
    }
    let mut svg = String::new();
    {
        let page = SVGBackend::with_string(&mut svg, SIZE).into_drawing_area();
        page.fill(&WHITE)?;
        let (top, bottom) = page.split_vertically(SIZE.1 * 11 / 20);
        chart(&top, ["Jumps, by the feet", "distance (m)", "height (m)"], &arcs)?;
        chart(&bottom, ["Starting and stopping", "time (s)", "speed (m/s)"], &speeds)?;
        page.present()?;
    }
    Ok(write_atomically(path, svg.as_bytes())?)
}

fn chart(area: &DrawingArea<SVGBackend, Shift>, [title, across, up]: [&str; 3], curves: &[Curve]) -> Outcome {
    let (right, top) = curves
        .iter()
        .flat_map(|curve| &curve.points)
        .fold((0.1f64, 0.1f64), |(right, top), (x, y)| (right.max(*x), top.max(*y)));
    let mut chart = ChartBuilder::on(area)
        .caption(title, ("sans-serif", 20))
        .margin(12)
        .x_label_area_size(40)
        .y_label_area_size(50)
        // The room on the right is for the key.
        .build_cartesian_2d(0.0..right * 1.4, 0.0..top * 1.1)?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .x_desc(across)
        .y_desc(up)
        .label_style(("sans-serif", 14))
        .draw()?;
    for curve in curves {
        let (points, style, is_dashed) =
            (curve.points.iter().copied(), curve.colour.stroke_width(2), curve.is_dashed);
        let series = if is_dashed {
            chart.draw_series(DashedLineSeries::new(points, 6, 5, style))
        } else {
            chart.draw_series(LineSeries::new(points, style))
        };
        series?.label(&curve.label).legend(move |(x, y)| {
            DashedPathElement::new([(x, y), (x + 20, y)], if is_dashed { 6 } else { 20 }, 4, style)
        });
    }
    let mut key = chart.configure_series_labels();
    Ok(key
        .position(SeriesLabelPosition::UpperRight)
        .background_style(WHITE)
        .label_font(("sans-serif", 14))
        .draw()?)
}
