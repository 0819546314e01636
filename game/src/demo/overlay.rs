//! The debug overlay: figures as text, and what the character senses as lines.

use crate::{
    engine::to_engine,
    math::DVec3,
    settings::Settings,
    sim::{Character, Note},
};
use fyrox::{
    core::color::Color,
    scene::debug::{Line, SceneDrawingContext},
};

/// How many ticks a note stays on show: long enough to read.
const NOTE_TICKS: u32 = 240;
const FOUND: Color = Color::opaque(0, 90, 255);

pub(super) fn text(character: &Character, frame_seconds: Option<f32>) -> String {
    let ground = match character.ground() {
        Some(ground) => format!("{:.0}° slope", ground.normal.y.min(1.0).acos().to_degrees()),
        None => "none".to_owned(),
    };
    let DVec3 { x, y, z } = character.position();
    let notes: String = character.notes(NOTE_TICKS).map(|note| format!("\n{note}")).collect();
    format!(
        "speed  {:.2} m/s\nvertical  {:.2} m/s\nmove  {}\nground  {ground}\nfeet  {x:.2}, {y:.2}, {z:.2}\nframe  {:.1} ms{notes}",
        character.travelled_velocity().length(),
        character.vertical_speed(),
        character.move_name(),
        frame_seconds.unwrap_or_default() * 1000.0,
    )
}

/// The ground sphere, green while it finds ground, that ground's normal, and the ledge and wall that
/// the probes found.
pub(super) fn draw(lines: &mut SceneDrawingContext, character: &Character, settings: &Settings) {
    let colour = if character.is_grounded() { Color::opaque(0, 200, 70) } else { Color::opaque(255, 30, 30) };
    let radius = settings.ground.radius.min(settings.capsule.radius);
    let centre = character.position() - DVec3::Y * settings.ground.offset;
    lines.draw_sphere(to_engine(centre), 12, 12, radius as f32, colour);
    let mut line = |from: DVec3, span: DVec3, color: Color| {
        lines.add_line(Line { begin: to_engine(from), end: to_engine(from + span), color });
    };
    if let Some(ground) = character.ground() {
        line(ground.point, ground.normal, colour);
    }
    for note in character.notes(NOTE_TICKS) {
        let (point, normal, drop) = match note {
            Note::Ledge { ledge, height, .. } => (ledge.lip, ledge.outward, height),
            Note::Wall { wall, .. } => (wall.point, wall.normal, 0.0),
            _ => continue,
        };
        let (point, along) = (point + normal * 0.02, normal.cross(DVec3::Y));
        line(point - along * 0.5, along, FOUND);
        line(point, normal * 0.5, FOUND);
        line(point, DVec3::NEG_Y * drop, FOUND);
    }
}
