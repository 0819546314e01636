//! Plays the demo, and runs the same simulation without a window.

mod args;
mod casting;
mod decimals;
mod director;
mod dressing;
mod explain;
mod inputs;
mod installed;
mod log;
mod play;
mod plot;
mod progress;
mod project;
mod reach;
mod recording;
mod replay;
mod rescale;
mod rig;
mod roam;
mod session;
mod simulate;
mod stage;
mod trace;
mod tracer;

use args::{Args, Command};
use clap::Parser;
use std::{error::Error, io, process::ExitCode};

/// Every failure ends as one line for the user.
type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    let args = Args::parse();
    let relay = log::Relay::start();
    // A game goes on through a fault in a file, which may be mended as it runs.
    let is_strict = args.command.is_some();
    let outcome = match args.command {
        None => play::run(args.play),
        Some(Command::Simulate(args)) => simulate::run(args),
        Some(Command::Reach(args)) => reach::run(args),
        Some(Command::Settings) => project::print_settings_path(),
        Some(Command::Rig(args)) => rig::run(args),
        Some(Command::Roam(args)) => roam::run(args),
    };
    let has_error = relay.finish();
    match outcome {
        Ok(()) if is_strict && has_error => ExitCode::FAILURE,
        Ok(()) => ExitCode::SUCCESS,
        // Whoever reads the output has seen enough, as `head` does.
        Err(error)
            if error
                .downcast_ref::<io::Error>()
                .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
