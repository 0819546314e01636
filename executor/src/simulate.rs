//! `simulate`: inputs in, a trace out.

use crate::{
    Outcome, args::SimulateArgs, explain::Explainer, inputs, project, session::Session, trace::Trace,
};
use fyrox_parkour::{files::FileError, pilot::RoutePilot, sim::Intent};
use std::io::{self, BufWriter};

pub fn run(args: SimulateArgs) -> Outcome {
    let (hz, level) = (f64::from(args.hz), project::level(args.level.as_deref())?);
    let settings = project::settings(&args.setup)?;
    let held = args.inputs.as_deref().map(inputs::load).transpose()?.unwrap_or_default();
    let mut session = Session::open(&level, &args.setup, settings, hz)?;
    let mut pilot = args.autoplay.then(|| session.route(&level).map(RoutePilot::new)).transpose()?;

    let mut trace = Trace::start(BufWriter::with_capacity(1 << 16, io::stdout().lock()), hz)?;
    let mut explainer = args.explain.then(|| Explainer::new(BufWriter::new(io::stderr())));
    let mut tick = |session: &mut Session, intent: Intent| -> Outcome {
        let character = session.tick(intent)?;
        trace.add_row(character)?;
        Ok(explainer.as_mut().map_or(Ok(()), |explainer| explainer.add_tick(character, trace.seconds()))?)
    };
    for held in held {
        (0..held.ticks(hz)).try_for_each(|_| tick(&mut session, held.intent()))?;
    }
    while let Some(pilot) = pilot.as_mut().filter(|pilot| !pilot.has_finished()) {
        let intent = pilot.next_intent(session.character()?, hz.recip());
        pilot.check().map_err(|why| FileError::new(&level, why))?;
        tick(&mut session, intent)?;
    }
    Ok(trace.flush()?)
}
