//! The part of the plugin that scripts reach into.

use super::{BestBook, CoursePlugin};
use crate::{
    nav::{BakeError, NavMap},
    settings::Settings,
};
use fyrox::{core::pool::Handle, scene::Scene, script::ScriptContext};
use std::sync::Arc;

/// The map of one scene for characters with these settings.
#[derive(Debug)]
pub(super) struct KeptMap {
    pub scene: Handle<Scene>,
    pub settings: Settings,
    pub map: Result<Arc<NavMap>, BakeError>,
}

#[derive(Debug, Default)]
pub(super) struct Store {
    pub bests: BestBook,
    pub maps: Vec<KeptMap>,
}

impl Store {
    pub fn find<'a>(ctx: &'a mut ScriptContext) -> Option<&'a mut Self> {
        Some(&mut ctx.plugins.of_type_mut::<CoursePlugin>()?.store)
    }
}
