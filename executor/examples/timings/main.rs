//! Times the kit through the engine and through its commands, as CSV. See docs/performance.md.
mod crowd;

use clap::Parser;
use fyrox_parkour::{
    files::{Document, TextFile},
    internals::{figure::Figure, sim::Clock},
    settings::Settings,
};
use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
    time::{Duration, Instant},
};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

const DT: f64 = 1.0 / Clock::HZ;

const ROUNDS: usize = 3;

/// Prints how long frames and commands take, as CSV. Build the executor first.
#[derive(Parser)]
struct Args {
    /// Files to time the commands on, after the course
    #[arg(value_name = "LEVEL[:SCALE] | CHARACTER")]
    inputs: Vec<String>,
    /// Only time the frames of this scene
    #[arg(long, num_args = 2, value_names = ["CHARACTERS", "BOXES"])]
    crowd: Vec<u16>,
    /// Only show this many characters in a window, for a profiler to look at
    #[arg(long, value_name = "CHARACTERS")]
    window: Option<u16>,
}

/// The milliseconds of the fastest of a few runs.
fn fastest(mut work: impl FnMut() -> Outcome) -> Outcome<f64> {
    (0..ROUNDS).try_fold(f64::MAX, |best, _| {
        let start = Instant::now();
        work().map(|()| best.min(start.elapsed().as_secs_f64() * 1e3))
    })
}

fn report(what: &str, input: &str, milliseconds: f64) {
    println!("{what},{},{milliseconds:.3}", input.replace(|letter: char| !letter.is_alphanumeric(), "_"));
}

fn executor(args: &[&str]) -> Outcome<Command> {
    let mut command =
        Command::new(std::env::current_exe()?.parent().ok_or("no folder")?.with_file_name("executor"));
    command.args(args).stdout(Stdio::null()).stderr(Stdio::null());
    Ok(command)
}

fn command(args: &[&str]) -> Outcome<f64> {
    fastest(|| {
        executor(args)?.status()?.success().then_some(()).ok_or_else(|| format!("{args:?} failed").into())
    })
}

/// Until the game has run for half a second, less that, by when it has drawn its first frame.
fn start_up(level: &[&str], trace: &Path) -> Outcome<f64> {
    let played = fastest(|| {
        let mut game = executor(level)?.args(["--quality", "low", "--trace"]).arg(trace).spawn()?;
        while !fs::read_to_string(trace).is_ok_and(|rows| rows.contains("\n0.5"))
            && game.try_wait()?.is_none()
        {
            std::thread::sleep(Duration::from_millis(5));
        }
        game.kill().and_then(|()| game.wait())?;
        Ok(fs::remove_file(trace)?)
    });
    Ok(played? - 500.0)
}

fn main() -> Outcome {
    fyrox::core::log::Log::set_log_info(false);
    let args = Args::parse();
    if let Some(characters) = args.window {
        return crowd::show(characters);
    }
    println!("what,input,milliseconds");
    if let [characters, boxes] = args.crowd[..] {
        return crowd::time(characters, boxes);
    }
    for (characters, boxes) in
        [(1, 100), (100, 100), (1000, 100), (4000, 100), (1, 1000), (1, 10_000), (1, 40_000)]
    {
        crowd::time(characters, boxes)?;
    }
    let text = Settings::default().to_commented_ron();
    report(
        "settings_reload",
        "every setting",
        fastest(|| Ok(Settings::from_text("".as_ref(), &text).map(|settings| drop(settings.rules()))?))?,
    );
    report("reach", "default", command(&["reach"])?);

    let folder = tempfile::tempdir()?;
    let inputs = |seconds: f64| -> Outcome<String> {
        let path = folder.path().join(format!("{seconds}.ron"));
        let lap: String = (0..4)
            .map(|side| format!("(seconds: {}, stick: (0, 1), camera_yaw: {}),", seconds / 400.0, 90 * side))
            .collect();
        fs::write(&path, format!("[(seconds: {DT}), {}]", lap.repeat(100)))?;
        Ok(path.to_string_lossy().into_owned())
    };
    for argument in ["data/scene.rgs".to_owned()].into_iter().chain(args.inputs) {
        let (path, scale) = argument.rsplit_once(':').unwrap_or((&argument, "1"));
        let (name, level) = (
            Path::new(path).file_stem().unwrap_or_default().to_string_lossy(),
            ["--level", path, "--scale", scale],
        );
        if Figure::load(path.as_ref(), None).is_ok() {
            report("rig", &name, command(&["rig", path])?);
            continue;
        }
        for (what, seconds) in [("import", 0.0), ("simulate_10_minutes", 600.0)] {
            report(
                what,
                &name,
                command(&[&["simulate", "--inputs", &inputs(seconds)?], &level[..]].concat())?,
            );
        }
        report("roam", &name, command(&[&["roam"], &level[..]].concat())?);
        if std::env::var_os("DISPLAY").is_some() {
            report("first_frame", &name, start_up(&level, &folder.path().join("trace.csv"))?);
        }
    }
    Ok(())
}
