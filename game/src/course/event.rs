//! The script message that course parts send.

use super::pickups::Item;
use crate::math::DVec3;
use fyrox::script::{ScriptContext, ScriptMessagePayload};

/// Something that happened on a course. It goes to every script that subscribes. Times are in seconds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum CourseEvent {
    /// A time trial's clock started.
    Started,
    /// The next checkpoint was passed.
    Split {
        /// Which, counted from 1.
        checkpoint: usize,
        /// Since the start.
        seconds: f64,
        /// Less the best run's time there, if there is one.
        behind: Option<f64>,
    },
    /// A later gate was passed before this checkpoint, counted from 1.
    Missed(usize),
    /// The finish was passed.
    Finished {
        /// Since the start.
        seconds: f64,
        /// Less the best time before this run, if there was one.
        behind: Option<f64>,
        /// Whether it is the new best.
        is_best: bool,
    },
    /// This wave of drones, counted from 1, has come.
    Wave(usize),
    /// The last wave has been cleared.
    WavesCleared,
    /// A contestant lost a life, and has this many left.
    LifeLost(u32),
    /// A contestant's score has just passed the best.
    BestScore,
    /// A pickup was caught.
    Caught(Item),
    /// A runner cannot get to this point, for this reason.
    Unreachable(DVec3, String),
    /// The cube's level with this name was solved.
    Solved(String),
    /// A part is not set up, or a best time or score could not be read or saved.
    Problem(String),
}

impl ScriptMessagePayload for CourseEvent {}

impl CourseEvent {
    pub(super) fn send(self, ctx: &mut ScriptContext) {
        if let Self::Problem(why) = &self {
            fyrox::core::log::Log::err(why);
        }
        // Fyrox warns of a message that nobody listens to.
        ctx.message_dispatcher.subscribe_to::<Self>(ctx.handle);
        ctx.message_sender.send_global(self);
    }
}
