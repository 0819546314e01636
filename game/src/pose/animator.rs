//! One figure's animation, a tick at a time.

use super::{
    AnimationTuning, PoseBook, Rig, Side, Skeleton,
    carriage::{Carriage, Surroundings},
    fading,
    motion::Footing,
    place::Placement,
    player::{Clocks, Played, Player, play},
    posture::{Posture, part},
    smoothstep,
    solver::Solver,
};
use crate::{
    geometry::horizontal,
    math::{DPose3, DQuat, DVec3},
    mover::Stage,
    probe::{Probe, ProbeCache},
    sim::{Character, Clock, Rules},
    world::{Body, BodyId, Shape, World},
};
use arrayvec::ArrayVec;
use std::sync::Arc;

/// The time constant, in seconds, with which it stoops and straightens.
const STOOP_TIME: f64 = 0.07;
/// Seconds between the events of a scrape that goes on.
const SCRAPE_PERIOD: f64 = 0.12;
/// The headroom, in metres at standard size, at which a stoop begins and at which it is deepest.
const STOOP: [f64; 2] = [1.3, 0.95];

/// What a part of the body did to a surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TouchKind {
    /// A foot came down, on a floor or a wall.
    Footstep(Side),
    /// The body came down from a flight.
    Landing,
    /// The body is dragging along the ground. It repeats for as long as that lasts.
    Scrape,
    /// A hand took hold.
    Grip(Side),
}

/// A moment for a sound or a puff of dust.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    /// What happened.
    pub kind: TouchKind,
    /// Where, in world metres.
    pub point: DVec3,
    /// The surface.
    pub body: BodyId,
    /// How fast the character was going, in m/s: downwards for a landing, otherwise along.
    pub speed: f64,
}

/// Poses one figure after each tick of its character.
#[derive(Clone, Debug)]
pub struct Animator {
    rig: Arc<Rig>,
    book: PoseBook,
    skeleton: Skeleton,
    placement: Placement,
    state: State,
    probes: ProbeCache,
    touches: ArrayVec<Touch, 6>,
}

/// All that a reset forgets.
#[derive(Clone, Debug, Default)]
struct State {
    seconds: f64,
    player: Player,
    carriage: Carriage,
    solver: Solver,
    stoop: f64,
    next_scrape: f64,
}

impl Animator {
    /// A figure in its rest pose.
    pub fn new(rig: impl Into<Arc<Rig>>, book: PoseBook) -> Self {
        let rig = rig.into();
        Self {
            skeleton: Skeleton::at_rest(&rig),
            rig,
            book,
            placement: Placement { origin: DVec3::ZERO, facing: DQuat::IDENTITY, scale: DVec3::ONE },
            state: State::default(),
            probes: ProbeCache::default(),
            touches: ArrayVec::new(),
        }
    }

    /// A figure that stands idle on level ground, for a preview.
    pub fn standing(rig: Rig, book: PoseBook, rules: &Rules) -> Self {
        let (mut animator, mut world) = (Self::new(rig, book), World::default());
        world.add(Body::new(
            Shape::cuboid(DVec3::splat(100.0)),
            DPose3::from_translation(DVec3::NEG_Y * 50.0),
        ));
        let character = Character::new(&world, rules, DVec3::ZERO, 0.0);
        animator.tick(&world, &character, rules, &AnimationTuning::default(), 1.0 / Clock::HZ);
        animator
    }

    /// Changes its motions, easing over to them.
    pub fn set_book(&mut self, book: PoseBook) {
        self.book = book;
        self.state.player.expect_change();
    }

    /// Makes the next tick start afresh. Call it on a teleport.
    pub fn reset(&mut self) {
        self.state = State::default();
    }

    /// Its proportions.
    pub fn rig(&self) -> &Rig {
        &self.rig
    }

    /// The joints after the last tick, in figure space.
    pub fn skeleton(&self) -> &Skeleton {
        &self.skeleton
    }

    /// The scale from figure space to the character's own frame: its size, with any squash.
    pub fn scale(&self) -> DVec3 {
        self.placement.scale
    }

    /// Where a point of figure space was in the world after the last tick.
    pub fn world_point(&self, point: DVec3) -> DVec3 {
        self.placement.world_point(point)
    }

    /// What it touched in the last tick.
    pub fn touches(&self) -> &[Touch] {
        &self.touches
    }

    /// The body that a foot is planted on, if that is a floor.
    pub fn floor_under(&self, side: Side) -> Option<BodyId> {
        let spot = self
            .state
            .solver
            .feet
            .planted(side)
            .filter(|_| self.state.solver.feet.footing == Some(Footing::Floor))?;
        Some(spot.on?.0)
    }

    /// The point in the world that a hand has a firm hold of.
    pub fn grip(&self, side: Side) -> Option<DVec3> {
        Some(self.state.solver.hands.gripping(side)?.point)
    }

    /// Poses the figure for `character`, which has moved on by `dt` seconds since the last call.
    pub fn tick(
        &mut self,
        world: &World,
        character: &Character,
        rules: &Rules,
        tuning: &AnimationTuning,
        dt: f64,
    ) {
        self.touches.clear();
        let (state, profile, feet) = (&mut self.state, rules.profile(), character.position());
        let size = profile.size();
        state.seconds += dt;
        state.carriage.tick(world, character, 0.4 * self.rig.leg_length() * size, dt);
        let facing = DQuat::from_rotation_y(character.yaw());
        self.placement = Placement { origin: feet, facing, scale: state.carriage.squash(tuning) * size };
        self.probes.set_identity(character.groups(), character.body());
        let upward = if character.is_grounded() { state.carriage.climb } else { character.vertical_speed() };
        let around = Surroundings {
            world,
            probe: Probe::new(Stage { world, profile }, &mut self.probes),
            gesture: character.gesture(),
            placement: self.placement,
            root: feet + DVec3::Y * state.carriage.ride,
            ground: character.ground(),
            velocity: character.travelled_velocity().with_y(upward),
            size,
            radius: profile.radius,
            step_height: profile.step_height,
            headroom: character.height() * 0.95,
            dt,
        };
        let played = state.play((&self.rig, &self.book), &around, character, tuning);
        state.solver.solve(&self.rig, &mut self.skeleton, &around, &played);
        state.list_touches(&around, character, &played, &mut self.touches);
    }
}

impl State {
    /// The posture for this tick: the gesture's motion, with a landing, a stoop and a lean over it.
    fn play(
        &mut self,
        (rig, book): (&Rig, &PoseBook),
        around: &Surroundings,
        character: &Character,
        tuning: &AnimationTuning,
    ) -> Played {
        let (steps, hands) = (self.solver.feet.stepper.phase, self.solver.hands.stepper.phase);
        let clocks = Clocks { seconds: self.seconds, steps, hands, speed: self.carriage.speed / around.size };
        let is_stepping = self.solver.feet.footing == Some(Footing::Floor) && clocks.speed > 0.5;
        let pushes_with_right = is_stepping.then_some((0.42..0.92).contains(&steps));
        let mut played =
            self.player.sample(book, around.gesture, character.is_grounded(), pushes_with_right, &clocks);
        let on_floor = played.feet == Footing::Floor;

        let mut lay_over = |name: &str, phase: f64, share: f64| {
            if let Some(layer) = play(book.showing(name), phase, &clocks, false).filter(|_| share > 0.001) {
                played.posture = played.posture.lerp(&layer.posture, share);
            }
        };
        if let Some((phase, strength)) =
            self.carriage.landing().filter(|_| on_floor && around.gesture.name == "walk")
        {
            lay_over("land", phase, strength * smoothstep(1.0, 0.35, phase));
        }
        let stoop = if on_floor && around.gesture.is_low { stoop(around) } else { 0.0 };
        self.stoop = stoop + (self.stoop - stoop) * fading(STOOP_TIME, around.dt);
        if on_floor && self.stoop > 0.001 {
            lay_over("stoop", 0.0, self.stoop);
        }
        if !on_floor && let Some(ground) = character.ground() {
            let normal = around.placement.figure_direction(ground.normal);
            tip(&mut played.posture, horizontal(normal) * 57.0, 1.0);
        }

        played.posture = self.player.ease(
            &played.posture,
            around.velocity.y * around.dt / (rig.pelvis.y * around.size),
            tuning.blend_time,
            around.dt,
        );
        tip(&mut played.posture, self.carriage.lean(around.placement.facing, tuning), 0.45);
        played
    }

    fn list_touches(
        &mut self,
        around: &Surroundings,
        character: &Character,
        played: &Played,
        touches: &mut ArrayVec<Touch, 6>,
    ) {
        let speed = around.velocity.length();
        for side in Side::BOTH {
            let footstep = self
                .solver
                .feet
                .planted(side)
                .filter(|_| self.solver.feet.stepper.steps[side as usize].has_just_landed);
            let grip = self
                .solver
                .hands
                .gripping(side)
                .filter(|_| self.solver.hands.have_just_gripped[side as usize]);
            for (kind, spot) in [(TouchKind::Footstep(side), footstep), (TouchKind::Grip(side), grip)] {
                touches.extend(
                    spot.and_then(|spot| Some(Touch { kind, point: spot.point, body: spot.on?.0, speed })),
                );
            }
        }
        let Some(ground) = character.ground() else { return };
        let on_ground = |kind, speed| Touch { kind, point: ground.point, body: ground.body, speed };
        if self.carriage.has_just_landed {
            touches.push(on_ground(TouchKind::Landing, self.carriage.landing_speed()));
        }
        if played.scrapes && speed > 0.5 && self.seconds >= self.next_scrape {
            self.next_scrape = self.seconds + SCRAPE_PERIOD;
            touches.push(on_ground(TouchKind::Scrape, speed));
        }
    }
}

/// Tips the body by `degrees` to the left (x) and forwards (z). The head follows by `head_share`.
fn tip(posture: &mut Posture, degrees: DVec3, head_share: f64) {
    let height = posture[part::HIPS + 1];
    posture[part::HIPS] += degrees.x.to_radians() * height * 0.55;
    posture[part::HIPS + 2] += degrees.z.to_radians() * height * 0.4;
    for (offset, angle) in [(0, degrees.z), (2, degrees.x)] {
        posture[part::TILT + offset] += angle;
        posture[part::HEAD + offset] -= angle * (1.0 - head_share);
    }
}

/// From 0 to 1, how much lower than a crouch the roof here or just ahead needs it to be.
fn stoop(around: &Surroundings) -> f64 {
    let (radius, size) = (0.2 * around.size, around.size);
    let ahead = around.placement.facing * DVec3::Z * (0.45 * size) + around.velocity * 0.15;
    let roofs = [DVec3::ZERO, ahead].into_iter().filter_map(|offset| {
        let from = around.placement.origin + offset + DVec3::Y * (0.55 * size);
        around
            .probe
            .cast_sphere(from, radius, DVec3::Y * (STOOP[0] - 0.75) * size)
            .filter(|roof| roof.normal.y < -0.3)
    });
    roofs
        .map(|roof| smoothstep(STOOP[0], STOOP[1], (roof.point.y - around.placement.origin.y) / size))
        .fold(0.0, f64::max)
}
