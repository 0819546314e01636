//! What the demo says about the course parts, in words.

use crate::course::{
    Contestant, CourseEvent,
    cube::{Paint, Side, TumblingCube},
    pickups::Item,
    runners::Commander,
    trial::TimeTrial,
    waves::DroneWaves,
};
use fyrox::scene::node::Node;

fn clock(seconds: f64) -> String {
    let hundredths = (seconds * 100.0).round() as u64;
    format!("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
}

fn margin(behind: Option<f64>) -> String {
    behind.map(|behind| format!("   {behind:+.2}")).unwrap_or_default()
}

/// The lines for the part on a node, if it has one that the player needs to hear of.
pub(super) fn of_part(node: &Node) -> Option<String> {
    let trial = node.try_get_script::<TimeTrial>().map(|trial| {
        let best = trial.best_splits();
        let mut lines =
            vec![trial.run().map_or("The green arch starts the clock".to_owned(), |run| clock(run.0))];
        let splits = trial.run().into_iter().flat_map(|run| run.1).enumerate();
        lines.extend(splits.map(|(index, split)| {
            format!("{}.  {}{}", index + 1, clock(*split), margin(best.get(index).map(|best| split - best)))
        }));
        lines.extend(best.last().map(|best| format!("Best  {}", clock(*best))));
        lines.join("\n")
    });
    let contestant = node.try_get_script::<Contestant>().map(|contestant| {
        format!(
            "Lives  {}\nScore  {}\nBest  {}",
            *contestant.lives,
            contestant.score(),
            contestant.best_score()
        )
    });
    let waves = node.try_get_script::<DroneWaves>().map(|waves| {
        waves.progress().map_or(String::new(), |(wave, left)| {
            format!("Wave {wave}:  {left} left\nLand on drones, or slide into them")
        })
    });
    let commander = node
        .try_get_script::<Commander>()
        .map(|_| "Click or drag  select\nRight-click  send\nF  the first selected chases you".to_owned());
    trial.or(contestant).or(waves).or(commander).or_else(|| node.try_get_script().map(of_cube))
}

fn of_cube(script: &TumblingCube) -> String {
    let Some((level, cube, moves)) = script.state() else { return String::new() };
    let (bottom, floor, mix) =
        (cube.face(Side::Bottom).1, level.cell(cube.place).unwrap_or_default().paint, cube.mix(level));
    let rule = match mix {
        Paint::Blank => "a plain hop",
        Paint::Red => "two cells",
        Paint::Blue => "may climb one level",
        Paint::Yellow => "controls turned right",
        Paint::Orange => "controls turned back",
        Paint::Green => "controls turned left",
    };
    format!(
        "{}. {}   (moves: {moves})\n{}\n \nBottom {bottom:?} + floor {floor:?} = {mix:?}: {rule}\n \nArrows  hop   ·   Space  stamp   ·   R  again   ·   Escape  menu",
        *script.level + 1,
        level.name,
        level.hint
    )
}

/// What to show for an event, and whether it is a triumph.
pub(super) fn of_event(event: &CourseEvent) -> (String, bool) {
    let plain = match event {
        CourseEvent::Finished { seconds, behind, is_best: true } => {
            return (format!("New best!   {}{}", clock(*seconds), margin(*behind)), true);
        }
        CourseEvent::BestScore => return ("New best score!".to_owned(), true),
        CourseEvent::WavesCleared => return ("All waves cleared!".to_owned(), true),
        CourseEvent::Solved(_) => return ("Solved!".to_owned(), true),
        CourseEvent::Started => "Go!".to_owned(),
        CourseEvent::Split { seconds, behind, .. } => clock(*seconds) + &margin(*behind),
        CourseEvent::Missed(checkpoint) => format!("You missed checkpoint {checkpoint}"),
        CourseEvent::Finished { seconds, behind, .. } => {
            format!("Finish   {}{}", clock(*seconds), margin(*behind))
        }
        CourseEvent::Wave(wave) => format!("Wave {wave}"),
        CourseEvent::LifeLost(0) => "Game over.  Escape, then R, plays again".to_owned(),
        CourseEvent::LifeLost(_) => "Ouch!".to_owned(),
        CourseEvent::Caught(item) => match item {
            Item::Nothing => "",
            Item::Ball => "One more ball",
            Item::Heart => "One more life",
            Item::Bomb => "Bomb!",
            Item::Plus => "Larger",
            Item::Minus => "Smaller",
            Item::SafetyNet => "The nets are up",
        }
        .to_owned(),
        CourseEvent::Unreachable(_, why) => format!("Cannot get there: {why}"),
        CourseEvent::Problem(why) => why.clone(),
    };
    (plain, false)
}
