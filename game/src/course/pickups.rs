//! Things that fall, lie for a while, and change the game when they are caught.

use super::{
    Contestant, CourseEvent, Effect,
    looks::{burst, paint},
    nets::SafetyNet,
    nodes::{Figure, all_with, pose_of, script, seconds_due, spawn},
    store::contestants,
};
use crate::{
    engine::{CharacterController, scene_world, set_world_pose},
    math::{DPose3, DQuat, DVec3, direction_of},
    world::{Axis, BodyKind, Filter, Nearby},
};
use fyrox::{
    core::{
        color::Color, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    resource::model::ModelResource,
    script::{ScriptContext, ScriptTrait},
};
use strum_macros::{AsRefStr, EnumString, VariantNames};

// Lengths are in metres, and times in seconds.
/// It rests this far above the floor, and is caught within this distance.
const RADIUS: f64 = 0.4;
/// A new ball flies this far above the catcher's respawn point.
const WAIST: f64 = 1.0;
/// It blinks for this long before it goes.
const WARNING: f64 = 2.0;

/// What a pickup does.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Reflect,
    Visit,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "6d1f0c52-7a0e-4c55-9b52-3f1f4f6a8c42")]
pub enum Item {
    /// Nothing. A brick with this drops no pickup.
    #[default]
    Nothing,
    /// One more ball.
    Ball,
    /// One more life.
    Heart,
    /// Slows and darkens the character for a time.
    Bomb,
    /// Makes it larger for a time.
    Plus,
    /// Makes it smaller for a time.
    Minus,
    /// Raises the safety nets that are down.
    SafetyNet,
}

/// Falls, rests where it lands, and is gone when a Contestant catches it, its time is up, or it leaves the
/// level. Of its children that are named after an item, only its own item's is shown.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6d1f0c52-7a0e-4c55-9b52-3f1f4f6a8c29")]
#[visit(optional)]
pub struct Pickup {
    /// What it does.
    pub item: InheritableVariable<Item>,
    /// Its colour.
    pub colour: InheritableVariable<Color>,
    /// How fast it falls (m/s).
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5, precision = 1)]
    pub fall_speed: InheritableVariable<f32>,
    /// How long it rests where it lands (s).
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 1.0, precision = 1)]
    pub rest_time: InheritableVariable<f32>,
    /// How long a Bomb lasts, and a Plus or Minus holds (s).
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 1.0, precision = 1)]
    pub effect_time: InheritableVariable<f32>,
    /// How long a Plus or Minus takes to come on, and to wear off (s).
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1, precision = 2)]
    pub ease_time: InheritableVariable<f32>,
    /// What a Plus multiplies the size by, and a Minus divides it by (times).
    #[reflect(min_value = 1.0, max_value = 2.5, step = 0.1, precision = 2)]
    pub growth: InheritableVariable<f32>,
    /// What a Bomb multiplies the pace by (times).
    #[reflect(min_value = 0.35, max_value = 1.0, step = 0.05, precision = 2)]
    pub bomb_pace: InheritableVariable<f32>,
    /// The prefab that a Ball adds.
    pub ball: InheritableVariable<Option<ModelResource>>,
    #[reflect(hidden)]
    rested: f64,
}

impl Default for Pickup {
    fn default() -> Self {
        Self {
            item: Item::Heart.into(),
            colour: Color::opaque(240, 50, 70).into(),
            fall_speed: 8.0.into(),
            rest_time: 8.0.into(),
            effect_time: 8.0.into(),
            ease_time: 0.8.into(),
            growth: 1.6.into(),
            bomb_pace: 0.5.into(),
            ball: Default::default(),
            rested: 0.0,
        }
    }
}

impl Pickup {
    fn give(&self, ctx: &mut ScriptContext, catcher: &Figure) -> Option<()> {
        let [seconds, ease, growth, pace] =
            [*self.effect_time, *self.ease_time, *self.growth, *self.bomb_pace].map(f64::from);
        let graph = &mut ctx.scene.graph;
        let contestant = script::<Contestant>(graph, catcher.node)?;
        match *self.item {
            Item::Nothing => {}
            Item::Heart => {
                *contestant.lives = contestant.lives.saturating_add((*contestant.lives > 0).into())
            }
            Item::Bomb => contestant.add_effect(Effect::bomb(pace, seconds)),
            Item::Plus => contestant.add_effect(Effect::resize(growth, ease, seconds)),
            Item::Minus => contestant.add_effect(Effect::resize(growth.recip(), ease, seconds)),
            Item::SafetyNet => all_with::<SafetyNet>(graph)
                .into_iter()
                .for_each(|net| script(graph, net).into_iter().for_each(SafetyNet::raise)),
            Item::Ball => {
                let controller = script::<CharacterController>(graph, catcher.node)?;
                let (home, yaw) = (controller.respawn_point()?.0, controller.character()?.yaw());
                // There is sure to be no wall within the catcher, or else at their respawn point.
                let place =
                    [catcher.feet, home].map(|feet| feet.with_y(home.y + WAIST) + direction_of(yaw) * 0.01);
                let place = place[usize::from(!catcher.touches(place[0], 0.0))];
                spawn(ctx, "Ball", &self.ball, DPose3::from_parts(place, DQuat::from_rotation_y(yaw)));
            }
        }
        Some(())
    }

    /// Says whether it stays.
    fn fall(&mut self, ctx: &mut ScriptContext, seconds: f64) -> Option<bool> {
        let (node, figures) = (ctx.handle, contestants(ctx));
        let (scene, graph) = scene_world(ctx)?;
        let (pose, drop) = (pose_of(graph, node), DVec3::NEG_Y * (f64::from(*self.fall_speed) * seconds));
        let floor = Nearby::new(Filter::of(&[BodyKind::Solid])).sweep(
            scene.world(),
            Axis::point(pose.translation),
            0.01,
            drop + DVec3::NEG_Y * RADIUS,
        );
        let place = floor.map_or(pose.translation + drop, |floor| floor.contact.point + DVec3::Y * RADIUS);
        self.rested += if floor.is_some() || drop == DVec3::ZERO { seconds } else { 0.0 };
        set_world_pose(
            graph,
            node,
            DPose3::from_parts(place, DQuat::from_rotation_y(2.5 * seconds) * pose.rotation),
        );
        let left = f64::from(*self.rest_time) - self.rested;
        graph[node].set_visibility(left > WARNING || (left * 6.0).fract() > 0.35);

        let is_in_play = left > 1e-9 && place.y > scene.solid_bounds().min.y - RADIUS;
        let catcher = figures.into_iter().find(|figure| figure.touches(place, RADIUS));
        if let Some(catcher) = catcher {
            burst(graph, place, *self.colour, 30, 2.5);
            self.give(ctx, &catcher);
            CourseEvent::Caught(*self.item).send(ctx);
        }
        Some(is_in_play && catcher.is_none())
    }
}

impl ScriptTrait for Pickup {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &mut ctx.scene.graph;
        for child in graph[ctx.handle].children().to_vec() {
            if let Ok(item) = graph[child].name().parse::<Item>() {
                graph[child].set_visibility(item == *self.item);
            }
        }
        paint(graph, ctx.handle, *self.colour);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if seconds_due(ctx).and_then(|seconds| self.fall(ctx, seconds)) == Some(false) {
            ctx.scene.graph.remove_node(ctx.handle);
        }
        Ok(())
    }
}
