//! The one line that a game's executor needs.

use crate::{course::CoursePlugin, engine::ParkourPlugin};
use fyrox::engine::Engine;

/// Adds the controller and the course parts to a game: `fyrox_parkour::install(&mut executor)`.
///
/// It loads no scene and takes no input. To change the tick rate or where best times are kept, add
/// [`ParkourPlugin`] and [`CoursePlugin`] yourself instead.
pub fn install(engine: &mut Engine) {
    engine.add_plugin(ParkourPlugin::default());
    engine.add_plugin(CoursePlugin::default());
}
