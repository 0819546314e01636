//! Parts for levels, one script each.

mod platform;
mod route;

pub use platform::MovingPlatform;
pub use route::autoplay_route;

use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    plugin::{Plugin, PluginRegistrationContext, error::GameResult},
};

/// Registers the course parts' scripts.
#[derive(Clone, Copy, Debug, Default, Reflect, Visit)]
pub struct CoursePlugin;

impl Plugin for CoursePlugin {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        context.serialization_context.script_constructors.add::<MovingPlatform>("Moving Platform");
        Ok(())
    }
}
