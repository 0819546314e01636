//! Our mover alone, our whole tick, and that with a posed figure.

use crate::{
    race::{BareController, Controller, DT, Displaced},
    scene::{Platform, Scene},
};
use fyrox_parkour::{
    internals::{
        figure::Figure,
        mover::Mover,
        pose::{Animator, PoseBook},
    },
    math::{DPose3, DVec3},
    settings::{AnimationTuning, Settings},
    sim::{Character, Intent, Profile, Rules, Stage},
    world::{Body, BodyId, BodyKind, Groups, Shape, World},
};

struct LiveWorld {
    world: World,
    platforms: Vec<(BodyId, Platform)>,
}

impl LiveWorld {
    fn new(scene: &Scene) -> Self {
        let mut world = scene.fixed_world();
        let add = |platform: &Platform| {
            (world.add(Body::new(Shape::cuboid(platform.block.size), platform.block.pose)), *platform)
        };
        let platforms = scene.platforms.iter().map(add).collect();
        Self { world, platforms }
    }

    fn move_platforms(&mut self, seconds: f64) {
        self.world.begin_tick(DT);
        for (body, platform) in &self.platforms {
            self.world.move_body(*body, platform.pose_at(seconds));
        }
    }
}

pub struct BareMover {
    live: LiveWorld,
    profile: Profile,
    movers: Vec<(Mover, Option<BodyId>)>,
}

impl BareMover {
    pub fn new(scene: &Scene) -> Self {
        let (mut live, profile) = (LiveWorld::new(scene), *Settings::default().rules().profile());
        let spawn = |feet: &DVec3| {
            let capsule = Body::new(
                Shape::standing_capsule(profile.radius, profile.height),
                DPose3::from_translation(*feet),
            );
            let body = scene.is_crowd.then(|| live.world.add(capsule.with_kind(BodyKind::Character)));
            let mut mover = Mover::new(*feet);
            mover.set_identity(Groups::default(), body);
            (mover, body)
        };
        let movers = scene.spawns.iter().map(spawn).collect();
        Self { live, profile, movers }
    }
}

impl BareController for BareMover {
    fn move_platforms(&mut self, seconds: f64) {
        self.live.move_platforms(seconds);
    }

    fn displace(&mut self, runner: usize, velocity: DVec3) -> Displaced {
        let (mover, body) = &mut self.movers[runner];
        let stage = Stage { world: &self.live.world, profile: &self.profile };
        mover.follow_world(stage);
        if velocity.y == 0.0 && mover.ground().is_some() {
            mover.walk(stage, velocity * DT);
        } else {
            mover.fly(stage, velocity * DT, velocity);
        }
        if let Some(body) = body {
            self.live.world.move_body(*body, DPose3::from_translation(mover.position()));
        }
        Displaced { feet: mover.position(), is_grounded: mover.ground().is_some() }
    }

    fn teleport(&mut self, runner: usize, feet: DVec3) {
        self.movers[runner].0.teleport(Stage { world: &self.live.world, profile: &self.profile }, feet);
    }
}

pub struct WholeTick {
    live: LiveWorld,
    rules: Rules,
    characters: Vec<Character>,
    /// One for each character, or none.
    animators: Vec<Animator>,
    is_crowd: bool,
}

impl WholeTick {
    pub fn new(scene: &Scene) -> Self {
        let (mut live, rules) = (LiveWorld::new(scene), Settings::default().rules());
        let mut characters: Vec<_> =
            scene.spawns.iter().map(|feet| Character::new(&live.world, &rules, *feet, 0.0)).collect();
        for character in characters.iter_mut().filter(|_| scene.is_crowd) {
            character.occupy(&mut live.world, &rules);
        }
        Self { live, rules, characters, animators: Vec::new(), is_crowd: scene.is_crowd }
    }

    pub fn posed(self) -> Self {
        Self {
            animators: vec![
                Animator::new(Figure::mannequin().rig, PoseBook::default());
                self.characters.len()
            ],
            ..self
        }
    }
}

impl Controller for WholeTick {
    fn move_platforms(&mut self, seconds: f64) {
        self.live.move_platforms(seconds);
    }

    fn step(&mut self, runner: usize, intent: &Intent) -> DVec3 {
        let character = &mut self.characters[runner];
        character.tick(&self.live.world, &self.rules, intent, DT);
        if self.is_crowd {
            character.occupy(&mut self.live.world, &self.rules);
        }
        if let Some(animator) = self.animators.get_mut(runner) {
            animator.tick(&self.live.world, character, &self.rules, &AnimationTuning::default(), DT);
        }
        character.position()
    }

    fn teleport(&mut self, runner: usize, feet: DVec3) {
        self.characters[runner].teleport(&self.live.world, &self.rules, feet, 0.0);
    }
}
