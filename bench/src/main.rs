//! Races the mover against Rapier's and Jolt's character controllers. See docs/performance.md.

#[cfg(feature = "jolt")]
mod jolt;
mod ours;
mod race;
mod rapier;
mod routes;
mod scene;
mod scenes;
mod tools;

use clap::{Parser, ValueEnum, builder::PossibleValuesParser};
use race::{Controller, Race};
use scene::Scene;
use std::process::ExitCode;

/// Prints what a tick costs each controller on each scene, as CSV.
#[derive(Parser)]
struct Args {
    /// Levels to run after the built-in scenes: .gltf, .glb or .obj, each with an optional scale
    #[arg(value_name = "LEVEL[:SCALE]")]
    levels: Vec<String>,
    /// What to time
    #[arg(long, value_enum, default_value = "controllers")]
    of: Subject,
    /// Run only the scenes whose names contain this
    #[arg(long, value_name = "TEXT", default_value = "")]
    scene: String,
    /// Run only these controllers
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = PossibleValuesParser::new(CONTROLLERS.iter().map(|(name, _)| name)))]
    controllers: Vec<String>,
    /// Runs of each controller, taken in turns; the fastest is printed
    #[arg(long, value_name = "N", default_value = "5", value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
}

#[derive(Clone, Copy, ValueEnum)]
enum Subject {
    /// A tick of ours, of Jolt's and of Rapier's
    Controllers,
    /// Baking a map, finding routes, and 500 runners following them
    Routes,
    /// The editor's overlays
    Tools,
}

type Build = fn(&Scene) -> Box<dyn Controller>;

const CONTROLLERS: &[(&str, Build)] = &[
    ("mover", |scene| Box::new(race::Driven::new(ours::BareMover::new(scene), scene))),
    ("tick", |scene| Box::new(ours::WholeTick::new(scene))),
    ("posed", |scene| Box::new(ours::WholeTick::new(scene).posed())),
    ("rapier", |scene| Box::new(race::Driven::new(rapier::Rapier::new(scene), scene))),
    #[cfg(feature = "jolt")]
    ("jolt", |scene| Box::new(race::Driven::new(jolt::Jolt::new(scene), scene))),
];

fn main() -> ExitCode {
    let args = Args::parse();
    let files = match args.levels.iter().map(|level| Scene::from_file(level)).collect::<Result<Vec<_>, _>>() {
        Ok(files) => files,
        Err(error) => {
            eprintln!("error: {error}");
            return ExitCode::FAILURE;
        }
    };
    let scenes = scenes::built_in(&args.scene)
        .chain(files.into_iter().filter(|scene| scene.name.contains(&args.scene)));
    match args.of {
        Subject::Controllers => race_on(scenes, &args),
        Subject::Routes => {
            println!("{}", routes::HEADER);
            for scene in scenes {
                match routes::measure(&scene) {
                    Ok(line) => println!("{line}"),
                    Err(why) => eprintln!("{}: {why}", scene.name),
                }
            }
        }
        Subject::Tools => {
            println!("{}", tools::HEADER);
            scenes.for_each(|scene| println!("{}", tools::measure(&scene)));
        }
    }
    ExitCode::SUCCESS
}

fn race_on(scenes: impl Iterator<Item = Scene>, args: &Args) {
    let is_chosen =
        |name: &str| args.controllers.is_empty() || args.controllers.iter().any(|chosen| chosen == name);
    let controllers: Vec<_> = CONTROLLERS.iter().filter(|(name, _)| is_chosen(name)).collect();

    println!("scene,controller,us_per_tick,metres_per_second");
    for scene in scenes {
        let race = Race::new(&scene);
        let mut results = vec![Vec::new(); controllers.len()];
        for _ in 0..args.rounds {
            for ((_, build), results) in controllers.iter().zip(&mut results) {
                results.push(race.run(build(&scene).as_mut()));
            }
        }
        for ((name, _), results) in controllers.iter().zip(results) {
            // Every run does the same work, so whatever is slower is the machine's noise.
            if let Some(best) = results.iter().min_by(|a, b| a.us_per_tick.total_cmp(&b.us_per_tick)) {
                println!("{},{name},{:.3},{:.2}", scene.name, best.us_per_tick, best.metres_per_second);
            }
        }
    }
}
