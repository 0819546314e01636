//! A script that keeps the messages that reach its node.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use fyrox_parkour::{
    course::CourseEvent,
    engine::{CharacterEvent, TouchEvent},
};

#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6d1f0c52-7a0e-4c55-9b52-3f1f4f6a8cf0")]
#[reflect(hide_all)]
pub struct Listener {
    #[visit(skip)]
    pub events: Vec<CharacterEvent>,
    #[visit(skip)]
    pub touches: Vec<TouchEvent>,
    #[visit(skip)]
    pub course: Vec<CourseEvent>,
}

impl ScriptTrait for Listener {
    fn on_init(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<CharacterEvent>(ctx.handle);
        ctx.message_dispatcher.subscribe_to::<CourseEvent>(ctx.handle);
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        _: &mut ScriptMessageContext,
    ) -> GameResult {
        self.events.extend(message.downcast_ref::<CharacterEvent>());
        self.touches.extend(message.downcast_ref::<TouchEvent>());
        self.course.extend(message.downcast_ref::<CourseEvent>().cloned());
        Ok(())
    }
}
