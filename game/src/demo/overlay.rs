//! The debug overlay: figures as text, and the ground sphere as lines.

use crate::{engine::to_engine, math::DVec3, settings::Settings, sim::Character};
use fyrox::{
    core::color::Color,
    scene::debug::{Line, SceneDrawingContext},
};

pub(super) fn text(character: &Character, frame_seconds: Option<f32>) -> String {
    let ground = match character.ground() {
        Some(ground) => format!("{:.0}° slope", ground.normal.y.min(1.0).acos().to_degrees()),
        None => "none".to_owned(),
    };
    let DVec3 { x, y, z } = character.position();
    format!(
        "speed  {:.2} m/s\nvertical  {:.2} m/s\nmove  {}\nground  {ground}\nfeet  {x:.2}, {y:.2}, {z:.2}\nframe  {:.1} ms",
        character.travelled_velocity().length(),
        character.vertical_speed(),
        character.move_name(),
        frame_seconds.unwrap_or_default() * 1000.0,
    )
}

/// The ground sphere, green while it finds ground, and that ground's normal.
pub(super) fn draw(lines: &mut SceneDrawingContext, character: &Character, settings: &Settings) {
    let colour = if character.is_grounded() { Color::opaque(0, 200, 70) } else { Color::opaque(255, 30, 30) };
    let radius = settings.ground.radius.min(settings.capsule.radius);
    let centre = character.position() - DVec3::Y * settings.ground.offset;
    lines.draw_sphere(to_engine(centre), 12, 12, radius as f32, colour);
    if let Some(ground) = character.ground() {
        lines.add_line(Line {
            begin: to_engine(ground.point),
            end: to_engine(ground.point + ground.normal),
            color: colour,
        });
    }
}
