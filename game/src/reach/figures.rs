//! The numbers that a level is built from.

use super::trial::{DT, FAR, IDLE, LEAP, SPRINT, Trial, boxes, floor, side_wall};
use crate::{
    math::DVec3,
    sim::{Intent, Rules},
};

/// No gap or ledge is sought beyond this many metres.
const FURTHEST: f64 = 1024.0;
/// Runs begin at this many points within one tick's travel, and a gap must be cleared from each.
const PHASES: u8 = 24;

/// What a character can do, in metres and seconds. The figure of a move that is switched off is zero, and
/// one that has no end, such as a gap without gravity, is infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figures {
    /// How high the feet go in a jump with the button held.
    pub jump_height: f64,
    /// The widest level gap that a sprinting jump clears on its feet, pressed as late as can be.
    pub jump_gap: f64,
    /// The same, pressed right at the edge.
    pub jump_gap_from_edge: f64,
    /// The widest that it gets across at all, catching the far edge with its hands.
    pub catch_gap: f64,
    /// The widest that a run along a wall clears on its feet.
    pub wall_run_gap: f64,
    /// The highest top that a sprint and one jump get onto.
    pub highest_ledge: f64,
    /// How far a held slide goes on level ground.
    pub slide_length: f64,
    /// From rest to a sprint.
    pub time_to_full_speed: f64,
    /// From a sprint to rest.
    pub stopping_distance: f64,
}

impl Figures {
    /// Finds them all, which takes a fraction of a second.
    pub fn of(rules: &Rules) -> Self {
        let flat = boxes([floor(-FAR, FAR)]);
        let at_rest = || Trial::new(&flat, rules, DVec3::ZERO, DVec3::ZERO);
        let sprint_speed = rules.tuning().movement.sprint_speed;
        let distance_until = |intent: Intent, is_over: &dyn Fn(&crate::sim::Character) -> bool| {
            let (mut trial, mut before) = (Trial::sprinting(&flat, rules, 0.0), 0.0);
            let ticks = trial.until(intent, |now| is_over(now) || (before = now.position().z, false).1);
            ticks.map_or(f64::INFINITY, |_| before)
        };
        let mut jump = at_rest();
        let apex = jump.until(Intent { jump: true, ..IDLE }, |now| now.vertical_speed() <= 0.0);
        let has = |name: &str| rules.moves().has(name);

        // Without gravity it floats over any gap, and a trial only finds how far it gets in its time.
        let gap = |trial: &dyn Fn() -> f64| {
            if rules.tuning().gravity.acceleration > 0.0 { trial() } else { f64::INFINITY }
        };

        Self {
            jump_height: apex.map_or(f64::INFINITY, |_| jump.character.position().y),
            jump_gap: gap(&|| widest(|gap| crosses(rules, gap, Press::Latest, false, &on_feet))),
            jump_gap_from_edge: gap(&|| jump_gap_from_edge(rules)),
            catch_gap: gap(&|| widest(|gap| crosses(rules, gap, Press::Latest, false, &|_| true))),
            wall_run_gap: if has("wall_run") {
                gap(&|| widest(|gap| crosses(rules, gap, Press::Latest, true, &on_feet)))
            } else {
                0.0
            },
            highest_ledge: highest_ledge(rules),
            slide_length: distance_until(Intent { crouch: true, ..SPRINT }, &|now| {
                now.move_name() != "slide"
            }),
            time_to_full_speed: (at_rest()
                .until(SPRINT, |now| now.travelled_velocity().z >= sprint_speed - 1e-6))
            .map_or(f64::INFINITY, |ticks| ticks as f64 * DT),
            stopping_distance: distance_until(IDLE, &|now| now.travelled_velocity() == DVec3::ZERO),
        }
    }

    /// Each figure with its name.
    pub fn named(&self) -> [(&'static str, f64); 9] {
        [
            ("jump_height", self.jump_height),
            ("jump_gap", self.jump_gap),
            ("jump_gap_from_edge", self.jump_gap_from_edge),
            ("catch_gap", self.catch_gap),
            ("wall_run_gap", self.wall_run_gap),
            ("highest_ledge", self.highest_ledge),
            ("slide_length", self.slide_length),
            ("time_to_full_speed", self.time_to_full_speed),
            ("stopping_distance", self.stopping_distance),
        ]
    }
}

fn on_feet(name: &str) -> bool {
    ["walk", "jump", "fall", "wall_run", "stagger"].contains(&name)
}

pub(crate) fn jump_gap_from_edge(rules: &Rules) -> f64 {
    widest(|gap| crosses(rules, gap, Press::AtEdge, false, &on_feet))
}

pub(crate) fn highest_ledge(rules: &Rules) -> f64 {
    widest(|height| gets_onto(rules, height))
}

/// The largest whole number of centimetres for which `works`, if it does for all smaller ones.
fn widest(works: impl Fn(f64) -> bool) -> f64 {
    let mut fails = 50u32;
    while works(f64::from(fails) / 100.0) {
        fails *= 2;
        if f64::from(fails) > FURTHEST * 100.0 {
            return f64::INFINITY;
        }
    }
    let mut holds = if fails == 50 { 0 } else { fails / 2 };
    while fails - holds > 1 {
        let middle = holds.midpoint(fails);
        *(if works(f64::from(middle) / 100.0) { &mut holds } else { &mut fails }) = middle;
    }
    f64::from(holds) / 100.0
}

#[derive(Clone, Copy, PartialEq)]
enum Press {
    AtEdge,
    Latest,
}

/// Whether a sprinting jump gets over a gap from z = 0, by the `allowed` moves alone.
fn crosses(rules: &Rules, gap: f64, press: Press, has_wall: bool, allowed: &dyn Fn(&str) -> bool) -> bool {
    let world =
        boxes([floor(-FAR, 0.0), floor(gap, FAR)].into_iter().chain(has_wall.then(|| side_wall(rules))));
    let (stride, lowest) = (rules.tuning().movement.sprint_speed * DT, -2.0 * rules.profile().height);
    let gets_over = |mut trial: Trial| {
        trial.until(LEAP, |now| {
            !allowed(now.move_name())
                || now.position().y < lowest
                || (now.is_grounded() && now.position().z > gap)
        });
        let end = &trial.character;
        allowed(end.move_name()) && end.is_grounded() && end.position().z > gap
    };
    (0..PHASES).all(|phase| {
        let mut run = Trial::sprinting(&world, rules, -stride * (2.0 + f64::from(phase) / f64::from(PHASES)));
        // A late press is tried in every tick that a second of coyote time could reach.
        (0..65).any(|_| {
            let is_past_edge = run.character.position().z > 0.0;
            let is_worth_trying =
                run.character.position().y > lowest && (press == Press::Latest || !is_past_edge);
            let works = is_worth_trying && gets_over(run.clone());
            run.tick(SPRINT);
            works
        })
    })
}

fn gets_onto(rules: &Rules, height: f64) -> bool {
    let world = boxes([floor(-FAR, FAR), [[-FAR, 0.0, 0.0], [FAR, height, FAR]]]);
    let (profile, speed) = (rules.profile(), rules.tuning().movement.sprint_speed);
    [profile.size(), 0.3 * speed, 0.6 * speed].into_iter().any(|gap| {
        let mut trial = Trial::sprinting(&world, rules, -profile.radius - gap);
        trial.until(LEAP, |now| now.is_grounded());
        trial.character.is_grounded()
            && trial.character.position().y > height - 0.3 * profile.radius.min(height)
    })
}
