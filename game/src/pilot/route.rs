//! Follows a list of waypoints with the stick and buttons that a player has.

use crate::{
    files::suggestion,
    geometry::horizontal,
    math::DVec3,
    sim::{Character, Event, Intent},
};

/// A waypoint is passed only within this many metres of its height, so that one on a roof is not
/// passed at the foot of the wall.
const HEIGHT_LEEWAY: f64 = 0.5;
/// A leg that takes longer than this many seconds has failed.
const LONGEST_LEG: f64 = 10.0;
/// The stick aims at the leg's line this many metres ahead.
const LOOK_AHEAD: f64 = 4.0;
const WORDS: [&str; 6] = ["walk", "sprint", "jump", "crouch", "rest", "until"];

/// What to do on the way to a waypoint. It is written as words, such as `sprint jump until hang`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cue {
    /// Whether to hold sprint.
    pub sprint: bool,
    /// Whether to press jump as the leg begins, and hold it.
    pub jump: bool,
    /// Whether to press crouch as the leg begins, and hold it.
    pub crouch: bool,
    /// Whether to leave the stick alone.
    pub rest: bool,
    /// The move or motion on whose start the leg ends, wherever the character then is.
    pub until: Option<String>,
}

impl std::str::FromStr for Cue {
    type Err = String;

    /// Anything from a `#` on is a remark. Letter case does not matter.
    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.split('#').next().unwrap_or_default().to_lowercase();
        let (mut cue, mut words) = (Self::default(), text.split_whitespace());
        while let Some(word) = words.next() {
            match word {
                "walk" => {}
                "sprint" => cue.sprint = true,
                "jump" => cue.jump = true,
                "crouch" => cue.crouch = true,
                "rest" => cue.rest = true,
                "until" => {
                    cue.until = Some(words.next().ok_or("`until` needs a move's name after it")?.to_owned())
                }
                _ => {
                    let (hint, words) = (suggestion(word, WORDS), WORDS.join(", "));
                    return Err(format!("`{word:.40}` is not a cue{hint}; allowed: {words}"));
                }
            }
        }
        Ok(cue)
    }
}

/// The end of one leg of a route.
#[derive(Clone, Debug, PartialEq)]
pub struct Waypoint {
    /// Where the feet are bound, in metres.
    pub place: DVec3,
    /// What to do on the way there.
    pub cue: Cue,
}

/// Steers one character along a route.
#[derive(Clone, Debug)]
pub struct RoutePilot {
    route: Vec<Waypoint>,
    leg: usize,
    /// Where the present leg began.
    from: Option<DVec3>,
    seconds_on_leg: f64,
    last: Intent,
    last_motion: &'static str,
}

impl RoutePilot {
    /// A pilot at the start of `route`.
    pub fn new(route: Vec<Waypoint>) -> Self {
        Self { route, leg: 0, from: None, seconds_on_leg: 0.0, last: Intent::default(), last_motion: "" }
    }

    /// Whether it has passed the last waypoint.
    pub fn has_finished(&self) -> bool {
        self.leg == self.route.len()
    }

    /// Fails, saying where, once it has been on one leg for too long.
    pub fn check(&self) -> Result<(), String> {
        match self.route.get(self.leg).filter(|_| self.seconds_on_leg > LONGEST_LEG) {
            Some(Waypoint { place, .. }) => Err(format!(
                "waypoint {} of the route, at {place:.1}, was not reached in {LONGEST_LEG} s",
                self.leg + 1
            )),
            None => Ok(()),
        }
    }

    /// The intent for the next tick of `dt` seconds.
    pub fn next_intent(&mut self, character: &Character, dt: f64) -> Intent {
        let feet = character.position();
        let mut from = *self.from.get_or_insert(feet);
        let motion = character.gesture().name;
        let started = (std::mem::replace(&mut self.last_motion, motion) != motion).then_some(motion);
        if self.route.get(self.leg).is_some_and(|to| to.is_passed(character, from, started)) {
            let has_arrived = self.route[self.leg].cue.until.is_none();
            from = if has_arrived { self.route[self.leg].place } else { feet };
            (self.leg, self.from, self.seconds_on_leg) = (self.leg + 1, Some(from), 0.0);
        }
        let Some(Waypoint { place, cue }) = self.route.get(self.leg) else { return Intent::default() };
        let line = horizontal(*place - from).normalize_or_zero();

        // A button that the last leg held is let go for a tick, which makes this leg's a new press.
        let is_first = self.seconds_on_leg == 0.0;
        self.last = Intent {
            direction: if cue.rest { DVec3::ZERO } else { along_line(from, line, feet, LOOK_AHEAD) },
            sprint: cue.sprint,
            jump: cue.jump && !(is_first && self.last.jump),
            crouch: cue.crouch && !(is_first && self.last.crouch),
            action: false,
        };
        self.seconds_on_leg += dt;
        self.last
    }
}

/// The stick that takes `feet` along the level unit `line` through `from`, aiming `ahead` metres down it.
pub(crate) fn along_line(from: DVec3, line: DVec3, feet: DVec3, ahead: f64) -> DVec3 {
    (line * ahead + horizontal(from - feet).reject_from_normalized(line)).normalize_or_zero()
}

impl Waypoint {
    fn is_passed(&self, character: &Character, from: DVec3, started: Option<&str>) -> bool {
        let beyond = character.position() - self.place;
        match &self.cue.until {
            Some(name) => {
                started == Some(name)
                    || character
                        .events()
                        .iter()
                        .any(|event| matches!(event, Event::MoveStarted(own) if own == name))
            }
            None => {
                horizontal(beyond).dot(self.place - from) >= 0.0
                    && (beyond.y.abs() <= HEIGHT_LEEWAY || !character.is_grounded() && beyond.y > 0.0)
            }
        }
    }
}
