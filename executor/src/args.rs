//! The command line.

use clap::{Parser, Subcommand, ValueEnum, value_parser};
use fyrox_parkour::{math::DVec3, world::FURTHEST};
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  executor --level town.glb --character hero.glb   Play your own level, as your own character
  executor reach --settings mine.ron               Print the gaps and ledges that those settings clear
  executor simulate --autoplay > run.csv           Trace the course's route
  executor settings                                Print where the editable settings are";

/// Plays the parkour demo; Escape opens its menu. With a command, runs the same simulation without a window.
#[derive(Parser)]
#[command(version, display_name = "fyrox-parkour executor", args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    pub play: PlayArgs,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run a list of inputs and print the character's state after each tick, as CSV
    Simulate(SimulateArgs),
    /// Let many characters play at random, and list where they fell out or were trapped
    Roam(RoamArgs),
    /// Print which of a character's bones are animated, or what is missing and how to mend it
    Rig(RigArgs),
    /// Print how high and how far the character can go, in metres and seconds
    Reach(ReachArgs),
    /// Print the path of the settings file that applies by default
    Settings,
}

/// What every way of running a level takes.
#[derive(Clone, clap::Args)]
pub struct Setup {
    /// Settings file [default: data/settings/default.ron]
    #[arg(long, value_name = "FILE", value_parser = absolute)]
    pub settings: Option<PathBuf>,
    /// Where the feet start, in metres after scaling [default: the level's spawn or main floor]
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true)]
    pub at: Option<DVec3>,
    /// Multiplies the level's size
    #[arg(long, value_name = "S", default_value = "1", value_parser = scale, allow_hyphen_values = true)]
    pub scale: f64,
}

#[derive(clap::Args)]
pub struct PlayArgs {
    /// Level to play in: .rgs, .gltf, .glb or .obj [default: data/scene.rgs]
    // The editor's Play button passes the alias.
    #[arg(long, alias = "override-scene", value_name = "FILE", value_parser = absolute)]
    pub level: Option<PathBuf>,
    #[command(flatten)]
    pub setup: Setup,
    /// A skinned humanoid to play as: .gltf, .glb, .vrm or .fbx
    #[arg(long, value_name = "FILE", value_parser = absolute)]
    pub character: Option<PathBuf>,
    /// Its rig file [default: the .rig file beside it, if there is one]
    #[arg(long, value_name = "FILE", value_parser = absolute, requires = "character")]
    pub rig: Option<PathBuf>,
    /// Watch the level's own route being run, then take over
    #[arg(long)]
    pub autoplay: bool,
    /// Record the game to a new file
    #[arg(long, value_name = "FILE", value_parser = absolute)]
    pub record: Option<PathBuf>,
    /// Watch a recording, then take over
    #[arg(long, value_name = "FILE", value_parser = absolute, conflicts_with_all = ["autoplay", "record", "settings", "at", "scale"])]
    pub replay: Option<PathBuf>,
    /// Picture quality
    #[arg(long, value_enum, default_value = "high")]
    pub quality: Quality,
    /// Window size in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = window_size)]
    pub window: (u16, u16),
    /// Also write the CSV that `simulate` prints to a new file
    #[arg(long, value_name = "FILE", value_parser = absolute)]
    pub trace: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Quality {
    /// Shadows, ambient occlusion and smooth edges
    High,
    /// None of those, for software rendering
    Low,
}

#[derive(clap::Args)]
pub struct SimulateArgs {
    /// Level: .rgs, .gltf, .glb or .obj [default: data/scene.rgs]
    #[arg(long, value_name = "FILE", value_parser = absolute)]
    pub level: Option<PathBuf>,
    /// RON list of held states, such as [(seconds: 1.0, stick: (0.0, 1.0), sprint: true)]
    #[arg(long, value_name = "FILE", required_unless_present_any = ["autoplay", "replay"])]
    pub inputs: Option<PathBuf>,
    /// Run the level's own route from start to finish, in place of --inputs
    #[arg(long, conflicts_with = "inputs")]
    pub autoplay: bool,
    /// Print the trace of a recording, in place of --inputs
    #[arg(long, value_name = "FILE", value_parser = absolute, conflicts_with_all = ["inputs", "autoplay", "record", "explain", "settings", "at", "scale", "hz"])]
    pub replay: Option<PathBuf>,
    /// Also record the run to a new file
    #[arg(long, value_name = "FILE", value_parser = absolute)]
    pub record: Option<PathBuf>,
    /// Print what the probes found and why each move was refused, on standard error
    #[arg(long)]
    pub explain: bool,
    #[command(flatten)]
    pub setup: Setup,
    /// Ticks a second
    #[arg(long, value_name = "N", default_value = "60", value_parser = value_parser!(u32).range(1..=10_000))]
    pub hz: u32,
}

#[derive(clap::Args)]
pub struct RoamArgs {
    /// Level: .rgs, .gltf, .glb or .obj [default: data/scene.rgs]
    #[arg(long, value_name = "FILE", value_parser = absolute)]
    pub level: Option<PathBuf>,
    #[command(flatten)]
    pub setup: Setup,
    /// How many characters roam
    #[arg(long, value_name = "N", default_value = "200", value_parser = value_parser!(u32).range(1..=100_000))]
    pub characters: u32,
    /// Ticks of all the characters together, at 60 a second
    #[arg(long, value_name = "N", default_value = "1000000")]
    pub ticks: u64,
    /// Chooses the random run; the same seed gives the same list
    #[arg(long, value_name = "N", default_value = "0")]
    pub seed: u64,
    /// Start on every floor, reachable or not, instead of at the spawn
    #[arg(long, conflicts_with = "at")]
    pub scatter: bool,
}

#[derive(clap::Args)]
pub struct RigArgs {
    /// A skinned humanoid: .gltf, .glb, .vrm or .fbx [default: the mannequin]
    pub file: Option<PathBuf>,
    /// Its rig file [default: the .rig file beside it, if there is one]
    #[arg(long, value_name = "FILE", requires = "file")]
    pub rig: Option<PathBuf>,
    /// Also run the autoplay route, and print how far feet and hands are from where they belong
    #[arg(long)]
    pub measure: bool,
    /// The level whose route is measured [default: data/scene.rgs]
    #[arg(long, value_name = "FILE", value_parser = absolute, requires = "measure")]
    pub level: Option<PathBuf>,
    #[command(flatten)]
    pub setup: Setup,
}

#[derive(clap::Args)]
pub struct ReachArgs {
    /// Settings file; give two to compare them [default: data/settings/default.ron]
    #[arg(long, value_name = "FILE", num_args = 1..=2)]
    pub settings: Vec<PathBuf>,
    /// Also draw the jump arcs and speed curves
    #[arg(long, value_name = "FILE.svg")]
    pub plot: Option<PathBuf>,
}

/// Fyrox needs the working directory changed, after which a relative path would mean another file.
fn absolute(text: &str) -> std::io::Result<PathBuf> {
    std::path::absolute(text)
}

fn point(text: &str) -> Result<DVec3, String> {
    let numbers: Option<Vec<f64>> = text.split(',').map(|part| part.trim().parse().ok()).collect();
    match numbers.as_deref() {
        Some(numbers @ &[x, y, z]) if numbers.iter().all(|number| number.abs() <= FURTHEST) => {
            Ok(DVec3::new(x, y, z))
        }
        _ => Err(format!("give three numbers within {FURTHEST}, such as 0,1.5,-2")),
    }
}

fn scale(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|scale| (1e-6..=1e6).contains(scale))
        .ok_or("give a number from 0.000001 to 1000000")
}

fn window_size(text: &str) -> Result<(u16, u16), &'static str> {
    let side = |text: &str| text.parse().ok().filter(|pixels| (64..=16_384).contains(pixels));
    (text.split_once('x').and_then(|(width, height)| side(width).zip(side(height))))
        .ok_or("give a width and height from 64 to 16384, such as 1280x720")
}
