//! `rig`: how a model's bones are mapped, and how well it keeps its feet and hands on the course.

use crate::{Outcome, args::RigArgs, decimals::Decimals, project, session::Session};
use fyrox_parkour::{
    files::TextFile,
    internals::{
        figure::Figure,
        pilot::RoutePilot,
        pose::{Animator, Joint, Measure, PoseBook},
        sim::Clock,
    },
};
use std::io::Write;

pub fn run(args: RigArgs) -> Outcome {
    if !args.measure && (args.setup.settings.is_some() || args.setup.at.is_some() || args.setup.scale != 1.0)
    {
        return Err("--settings, --scale and --at apply only with --measure".into());
    }
    let figure = match &args.file {
        Some(path) => Figure::load(path, args.rig.as_deref())?,
        None => Figure::mannequin(),
    };
    figure.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    let measure = args.measure.then(|| measure(&figure, &args)).transpose()?;

    let mut out = std::io::stdout().lock();
    for joint in Joint::all() {
        let bone = figure.bones.iter().find(|(mapped, _)| *mapped == joint);
        writeln!(
            out,
            "{joint}: {}",
            bone.map_or("(none)".to_owned(), |(_, bone)| bone.escape_debug().to_string())
        )?;
    }
    if !figure.clip_names.is_empty() {
        writeln!(out, "clips: {}", figure.clip_names.join(", ").escape_debug())?;
    }
    if let Some(measure) = measure {
        writeln!(out, "steps: {}\ngrips: {}", measure.steps(), measure.grips())?;
        let errors = [
            ("foot_slip", measure.foot_slip()),
            ("sole_error", measure.sole_error()),
            ("grip_error", measure.grip_error()),
        ];
        for (name, error) in errors {
            writeln!(out, "{name}: {} (worst {})", Decimals::<4>(error.usual), Decimals::<4>(error.worst))?;
        }
    }
    Ok(())
}

fn measure(figure: &Figure, args: &RigArgs) -> Outcome<Measure> {
    let (level, settings) = (project::level(args.level.as_deref())?, project::settings(&args.setup)?);
    let poses = project::poses_path().map(|path| PoseBook::load(&path)).transpose()?.unwrap_or_default();
    let mut animator = Animator::new(figure.rig.clone(), figure.book(&poses)?);
    let mut session = Session::open(&level, &args.setup, settings, Clock::HZ, false)?;
    let (mut pilot, rules, mut measure) =
        (RoutePilot::new(session.route(&level)?), settings.rules(), Measure::default());
    while !pilot.has_finished() {
        session.tick(session.intent_of(&mut pilot, &level)?)?;
        let (world, character) = (session.world()?, session.character()?);
        animator.tick(world, character, &rules, &settings.animation, Clock::HZ.recip());
        measure.add(world, character, &rules, &animator);
    }
    Ok(measure)
}
