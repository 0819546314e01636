//! `simulate`: inputs, a route or a recording in, a trace out.

use crate::{
    Outcome,
    args::SimulateArgs,
    explain::Explainer,
    inputs, progress, project,
    recording::{Tape, label},
    replay::Replay,
    session::Session,
    trace::Trace,
};
use fyrox_parkour::{internals::pilot::RoutePilot, sim::Intent};
use std::io::{self, BufWriter, IsTerminal, StdoutLock};

fn start_trace(hz: f64) -> io::Result<Trace<BufWriter<StdoutLock<'static>>>> {
    Trace::start(BufWriter::with_capacity(1 << 16, io::stdout().lock()), hz)
}

pub fn run(args: SimulateArgs) -> Outcome {
    if let Some(path) = &args.replay {
        let replay = Replay::open(path, args.level.as_deref())?;
        let (moments, mut trace) = (replay.moments(), start_trace(replay.recording.label.hz)?);
        moments.iter().try_for_each(|moment| trace.add_row(moment))?;
        return Ok(trace.flush()?);
    }
    let (hz, level) = (f64::from(args.hz), project::level(args.level.as_deref())?);
    let settings = project::settings(&args.setup)?;
    let held = args.inputs.as_deref().map(inputs::load).transpose()?.unwrap_or_default();
    let label = label(&level, args.setup.scale, hz);
    let mut session = Session::open(&level, &args.setup, settings, hz, args.record.is_some())?;
    let mut pilot = args.autoplay.then(|| session.route(&level).map(RoutePilot::new)).transpose()?;
    let mut tape = args.record.as_deref().map(|path| Tape::create(path, &label)).transpose()?;

    let mut trace = start_trace(hz)?;
    let ticks = held.iter().map(|held| held.ticks(hz)).sum();
    // Its rows and notes would be written over a bar.
    let progress = progress::bar(if args.explain || io::stdout().is_terminal() { 0 } else { ticks });
    let mut explainer = args.explain.then(|| Explainer::new(BufWriter::new(io::stderr())));
    let mut tick = |session: &mut Session, intent: Intent| -> Outcome {
        let character = session.tick(intent)?;
        progress.inc(1);
        trace.add_row(&character.moment())?;
        explainer.iter_mut().try_for_each(|explainer| explainer.add_tick(character, trace.seconds()))?;
        Ok(tape
            .as_mut()
            .zip(session.recorder())
            .map_or(Ok(()), |(tape, recorder)| tape.catch_up(recorder))?)
    };
    let mut play = || -> Outcome {
        for held in &held {
            (0..held.ticks(hz)).try_for_each(|_| tick(&mut session, held.intent()))?;
        }
        while let Some(pilot) = pilot.as_mut().filter(|pilot| !pilot.has_finished()) {
            let intent = session.intent_of(pilot, &level)?;
            tick(&mut session, intent)?;
        }
        Ok(())
    };
    // A run that fails is the one most worth having recorded.
    let outcome = play();
    tape.zip(session.recorder()).map_or(Ok(()), |(tape, recorder)| tape.finish(recorder))?;
    outcome?;
    Ok(trace.flush()?)
}
