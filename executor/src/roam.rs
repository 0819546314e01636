//! `roam`: finds the holes and traps in a level, and checks the mover on the way.

use crate::{
    Outcome,
    args::RoamArgs,
    decimals::Decimals,
    progress, project,
    stage::{self, Still},
};
use fyrox_parkour::{
    internals::{level::scattered_places, pilot::Wander, sim::Clock},
    math::{DVec3, direction_of, horizontal},
    sim::{Character, Event, Intent, Rules},
    world::{Axis, BodyKind, Filter, Nearby, World},
};
use std::{collections::BTreeMap, f64::consts::TAU, io::Write};

const PROGRESS_TICKS: u64 = 100;
const DT: f64 = 1.0 / Clock::HZ;
/// A character this many metres below everything has fallen out.
const FALL_DEPTH: f64 = 2.0;
/// A character that stays within `TRAP_RADIUS` metres for this long may be trapped.
const TRAP_SECONDS: f64 = 10.0;
const TRAP_RADIUS: f64 = 1.0;
/// A move that lasts this many seconds is checked for a way out.
const LONG_MOVE_SECONDS: f64 = 3.0;
const ESCAPE_DIRECTIONS: u32 = 24;
const ESCAPE_TICKS: u32 = 240;
/// The most metres that a tick may end inside a solid.
const MOST_OVERLAP: f64 = 0.001;
/// Findings of one kind within a cube this many metres wide are listed as one.
const CLUSTER: f64 = 2.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Finding {
    Crossing,
    Overlap,
    Stuck,
    Trapped,
    Fell,
}

impl Finding {
    const ALL: [Self; 5] = [Self::Fell, Self::Trapped, Self::Stuck, Self::Overlap, Self::Crossing];

    fn name(self) -> &'static str {
        match self {
            Self::Crossing => "crossing",
            Self::Overlap => "overlap",
            Self::Stuck => "stuck",
            Self::Trapped => "trapped",
            Self::Fell => "fell",
        }
    }
}

/// The first place and the count of each cluster.
#[derive(Default)]
struct Findings(BTreeMap<(Finding, [i64; 3]), (DVec3, u64)>);

impl Findings {
    fn add(&mut self, finding: Finding, place: DVec3) {
        self.0.entry((finding, (place / CLUSTER).floor().as_i64vec3().to_array())).or_insert((place, 0)).1 +=
            1;
    }

    fn count(&self, finding: Finding) -> u64 {
        self.0.iter().filter(|((kind, _), _)| *kind == finding).map(|(_, (_, count))| count).sum()
    }
}

pub fn run(args: RoamArgs) -> Outcome {
    let settings = project::settings(&args.setup)?;
    let (rules, level) = (settings.rules(), project::level(args.level.as_deref())?);
    let Still { world, marked_start } = Still::open(&level, &args.setup)?;
    let characters = u64::from(args.characters);
    let mut starts = if args.scatter {
        scattered_places(&world, rules.profile(), characters as usize)
    } else {
        Vec::new()
    };
    if starts.is_empty() {
        starts.push(stage::choose_start(&level, &args.setup, marked_start, &world, &settings)?);
    }

    let mut roam = Roam {
        lowest: world.solid_bounds().min.y - FALL_DEPTH,
        world,
        rules,
        solids: Nearby::new(Filter::of(&[BodyKind::Solid])),
        findings: Findings::default(),
        progress: progress::bar(args.ticks),
    };
    for (number, start) in (0..characters).zip(starts.iter().cycle()) {
        let ticks = args.ticks / characters + u64::from(number < args.ticks % characters);
        roam.one_character(
            *start,
            Wander::new(args.seed.wrapping_mul(1_000_003).wrapping_add(number)),
            ticks,
        );
    }

    roam.progress.finish_and_clear();
    let findings = roam.findings;
    let mut out = std::io::BufWriter::new(std::io::stdout().lock());
    writeln!(out, "finding,x,y,z,count")?;
    for ((finding, _), (place, count)) in &findings.0 {
        let [x, y, z] = place.to_array().map(Decimals::<4>);
        writeln!(out, "{},{x},{y},{z},{count}", finding.name())?;
    }
    out.flush()?;
    let totals = Finding::ALL.map(|finding| format!("{}: {}", finding.name(), findings.count(finding)));
    let seconds = args.ticks as f64 * DT / characters as f64;
    if seconds < TRAP_SECONDS {
        eprintln!("warning: each character had only {seconds:.1} s; give more --ticks or fewer --characters");
    }
    eprintln!("ticks: {}, characters: {characters}, {}", args.ticks, totals.join(", "));
    if findings.count(Finding::Overlap) + findings.count(Finding::Crossing) > 0 {
        return Err("a character was inside or went through a solid; unless it started there, that is a bug in the mover".into());
    }
    if findings.count(Finding::Stuck) > 0 {
        return Err("a character could not get out of a move, which is a bug in that move".into());
    }
    Ok(())
}

struct Roam {
    world: World,
    rules: Rules,
    lowest: f64,
    solids: Nearby,
    findings: Findings,
    progress: indicatif::ProgressBar,
}

impl Roam {
    fn one_character(&mut self, start: DVec3, mut wander: Wander, ticks: u64) {
        let mut character = Character::new(&self.world, &self.rules, start, 0.0);
        let (mut last_ground, mut anchor, mut seconds_at_anchor) = (start, start, 0.0);
        let mut seconds_in_move = 0.0;
        for tick in 1..=ticks {
            if tick % PROGRESS_TICKS == 0 {
                self.progress.inc(PROGRESS_TICKS);
            }
            let before = (character.position(), character.height());
            character.tick(&self.world, &self.rules, &wander.next_intent(DT), DT);
            let feet = character.position();
            if character.is_grounded() {
                last_ground = feet;
            }
            seconds_at_anchor += DT;
            if feet.distance(anchor) > TRAP_RADIUS && character.is_grounded() {
                (anchor, seconds_at_anchor) = (feet, 0.0);
            }

            let is_trapped = seconds_at_anchor > TRAP_SECONDS && {
                seconds_at_anchor = 0.0;
                !self.can_leave(&character)
            };
            let has_new_move = character.events().iter().any(|event| matches!(event, Event::MoveStarted(_)));
            seconds_in_move = if has_new_move { 0.0 } else { seconds_in_move + DT };
            let is_stuck = seconds_in_move > LONG_MOVE_SECONDS && {
                seconds_in_move = 0.0;
                !self.can_end_move(&character)
            };
            let finding = (self
                .mover_fault(before, &character)
                .or(is_stuck.then_some(Finding::Stuck))
                .map(|fault| (fault, feet)))
            .or((feet.y < self.lowest).then_some((Finding::Fell, last_ground)))
            .or(is_trapped.then_some((Finding::Trapped, feet)));
            if let Some((finding, place)) = finding {
                self.findings.add(finding, place);
                character.teleport(&self.world, &self.rules, start, 0.0);
                (last_ground, anchor, seconds_at_anchor) = (start, start, 0.0);
            }
        }
    }

    /// Whether a copy that lets go of everything, and taps crouch to drop, comes to be on its feet or
    /// in a free fall.
    fn can_end_move(&self, stuck: &Character) -> bool {
        let mut character = stuck.clone();
        (0..2 * ESCAPE_TICKS).any(|tick| {
            let is_free = ["walk", "crouch"].contains(&character.move_name())
                || (character.move_name() == "fall" && character.position().y < stuck.position().y);
            character.tick(
                &self.world,
                &self.rules,
                &Intent { crouch: tick % 60 == 1, ..Intent::default() },
                DT,
            );
            is_free
        })
    }

    /// Random input may just be unlucky, so a copy tries every direction in earnest.
    fn can_leave(&self, stuck: &Character) -> bool {
        (0..4 * ESCAPE_DIRECTIONS).any(|attempt| {
            let direction = direction_of(f64::from(attempt) / f64::from(ESCAPE_DIRECTIONS) * TAU);
            let mut character = stuck.clone();
            (0..ESCAPE_TICKS).any(|tick| {
                let manner = attempt / ESCAPE_DIRECTIONS;
                let (jump, sprint, crouch) =
                    ((manner == 1 || manner == 2) && tick % 90 < 80, manner == 2, manner == 3);
                character.tick(
                    &self.world,
                    &self.rules,
                    &Intent { direction, jump, sprint, crouch, ..Intent::default() },
                    DT,
                );
                let moved = character.position() - stuck.position();
                horizontal(moved).length() > 2.0 * TRAP_RADIUS || moved.y < -2.0 * TRAP_RADIUS
            })
        })
    }

    fn mover_fault(&mut self, (before, height): (DVec3, f64), character: &Character) -> Option<Finding> {
        let (after, profile) = (character.position(), character.profile(&self.rules));
        // Any lower and the line would cut through a kerb that was stepped over within the tick.
        let head = Axis::point(before + DVec3::Y * (height.min(profile.height) - profile.radius));
        if !after.is_finite() || self.solids.sweep(&self.world, head, MOST_OVERLAP, after - before).is_some()
        {
            return Some(Finding::Crossing);
        }
        self.solids
            .overlaps(&self.world, profile.axis(after), profile.radius - MOST_OVERLAP)
            .then_some(Finding::Overlap)
    }
}
