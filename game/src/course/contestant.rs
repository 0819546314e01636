//! A character's lives, score and timed effects.

use super::{
    CourseEvent, Effect, Timed, effects,
    nodes::{Figure, script, seconds_due},
    store::Store,
};
use crate::{
    engine::{CharacterAnimator, CharacterController},
    math::{DVec3, horizontal},
};
use fyrox::{
    core::{
        color::Color, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};

use std::mem::replace;

const FLASH: Color = Color::opaque(255, 30, 20);
/// The upward part of a knock-back, as a share of its level part.
const LIFT: f64 = 0.6;

/// Gives the character on its node lives and a score, and makes it the one that drones, bricks, pickups and
/// nets act on.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6d1f0c52-7a0e-4c55-9b52-3f1f4f6a8c25")]
#[visit(optional)]
pub struct Contestant {
    /// How many it has. With none left it is frozen.
    pub lives: InheritableVariable<u32>,
    /// What the best score is saved under. With no name it is not saved.
    pub name: InheritableVariable<String>,
    /// How long it flashes and cannot be hurt after losing a life (s).
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1, precision = 2)]
    pub safe_time: InheritableVariable<f32>,
    /// How fast a hit throws it back (m/s).
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5, precision = 1)]
    pub knock_back: InheritableVariable<f32>,
    /// How far below its respawn point a fall costs a life, as one off the level always does (m).
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0, precision = 1)]
    pub fatal_depth: InheritableVariable<f32>,
    #[reflect(hidden)]
    score: u64,
    #[visit(skip)]
    #[reflect(hidden)]
    live: Live,
}

impl Default for Contestant {
    fn default() -> Self {
        Self {
            lives: 3.into(),
            name: Default::default(),
            safe_time: 1.5.into(),
            knock_back: 6.0.into(),
            fatal_depth: 9.0.into(),
            score: 0,
            live: Live::default(),
        }
    }
}

#[derive(Clone, Debug, Default)]
struct Live {
    /// The best score when it started, and now.
    best: (u64, u64),
    effects: Vec<Effect>,
    flash: Timed,
    /// Where a hit came from, until the next update.
    hit_from: Option<DVec3>,
    is_too_low: bool,
    /// The controller's count, when last seen.
    falls: u32,
    has_frozen: bool,
    /// The size, pace, darkness and flash that it last gave. Between changes they are the game's to set.
    given: Option<[f64; 4]>,
}

impl Contestant {
    /// The score.
    pub fn score(&self) -> u64 {
        self.score
    }

    /// The best score, counting this game's.
    pub fn best_score(&self) -> u64 {
        self.live.best.1.max(self.score)
    }

    /// Adds to the score, unless the game is over.
    pub fn add_points(&mut self, points: u32) {
        self.score = self.score.saturating_add(if *self.lives > 0 { points.into() } else { 0 });
    }

    /// Starts an effect, beside any that are running.
    pub fn add_effect(&mut self, effect: Effect) {
        self.live.effects.push(effect);
    }

    /// The effects that are running.
    pub fn effects(&self) -> &[Effect] {
        &self.live.effects
    }

    /// Takes a life and knocks it away from the world position `from`, in metres, unless it is still safe
    /// from the last time.
    pub fn hurt(&mut self, from: DVec3) {
        if self.live.flash.is_over() && *self.lives > 0 {
            self.live.hit_from = Some(from);
        }
    }

    fn lose_life(&mut self, ctx: &mut ScriptContext) {
        *self.lives = self.lives.saturating_sub(1);
        self.live.flash = Timed::new(0.0, 0.0, (*self.safe_time).into());
        CourseEvent::LifeLost(*self.lives).send(ctx);
    }

    fn keep_score(&mut self, ctx: &mut ScriptContext) -> Option<()> {
        let (before, so_far) = Some(self.live.best).filter(|best| self.score > best.1)?;
        self.live.best.1 = self.score;
        if before == so_far && before > 0 {
            CourseEvent::BestScore.send(ctx);
        }
        let saved =
            Store::find(ctx).filter(|_| !self.name.is_empty())?.bests.offer_score(&self.name, self.score);
        saved.map_err(|error| CourseEvent::Problem(error.to_string()).send(ctx)).ok()
    }

    fn play(&mut self, ctx: &mut ScriptContext) -> Option<()> {
        let (seconds, figure) = (seconds_due(ctx)?, Figure::of(&ctx.scene.graph, ctx.handle)?);
        self.live.flash.advance(seconds);
        self.live.effects.retain_mut(|effect| {
            effect.timed.advance(seconds);
            !effect.timed.is_over()
        });
        if let Some(from) = self.live.hit_from.take() {
            let (speed, level) = (f64::from(*self.knock_back), horizontal(figure.velocity));
            let away = horizontal(figure.feet - from)
                .try_normalize()
                .or((-level).try_normalize())
                .unwrap_or(DVec3::X);
            figure.launch(&mut ctx.scene.graph, LIFT * speed, away * speed - level);
            self.lose_life(ctx);
        }
        let controller = script::<CharacterController>(&mut ctx.scene.graph, ctx.handle)?;
        let is_too_low = figure.feet.y < controller.respawn_point()?.0.y - f64::from(*self.fatal_depth);
        let was_put_back = replace(&mut self.live.falls, controller.falls()) < controller.falls();
        if !replace(&mut self.live.is_too_low, is_too_low) && (is_too_low || was_put_back) {
            controller.return_to_start();
            self.lose_life(ctx);
        }

        let ([size, pace, darkness], graph) = (effects::combined(&self.live.effects), &mut ctx.scene.graph);
        let controller = script::<CharacterController>(graph, ctx.handle)?;

        if *self.lives == 0
            && figure.is_grounded
            && self.live.flash.strength() < 0.9
            && !controller.character()?.is_frozen()
        {
            // It comes to rest first, or it would be frozen in mid-stride.
            controller.teleport(figure.feet, controller.character()?.yaw());
            controller.set_frozen(true);
            self.live.has_frozen = true;
        } else if *self.lives > 0 && replace(&mut self.live.has_frozen, false) {
            controller.set_frozen(false);
        }
        let flash = self.live.flash.strength();
        let before = self.live.given.replace([size, pace, darkness, flash]).unwrap_or([1.0, 1.0, 0.0, 0.0]);
        if before[..2] != [size, pace] {
            controller.adjust(size, pace);
        }
        let (colour, share) = if flash > darkness { (FLASH, flash) } else { (Color::BLACK, darkness) };
        script::<CharacterAnimator>(graph, ctx.handle)
            .filter(|_| before[2..] != [darkness, flash])
            .map(|animator| animator.set_wash(colour, share as f32))
    }
}

impl ScriptTrait for Contestant {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.live = Live::default();
        let entry = (ctx.scene_handle, ctx.handle);
        if let Some(store) = Store::find(ctx).filter(|store| !store.contestants.contains(&entry)) {
            store.contestants.push(entry);
        }
        match Store::find(ctx).filter(|_| !self.name.is_empty()).map(|store| store.bests.read(&self.name)) {
            Some(Ok(best)) => self.live.best = (best.score, best.score),
            Some(Err(error)) => CourseEvent::Problem(error.to_string()).send(ctx),
            None => {}
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.keep_score(ctx);
        self.play(ctx);
        Ok(())
    }
}
