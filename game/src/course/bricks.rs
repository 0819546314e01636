//! Bricks that a ball, a slide or a roll breaks.

use super::{
    Contestant,
    looks::{burst, paint},
    nodes::{Figure, pose_of, script, seconds_due, spawn},
    pickups::{Item, Pickup},
    store::contestants,
};
use crate::{
    engine::{SceneWorld, scene_world},
    math::{DPose3, DVec3, horizontal},
    world::{Body, BodyId, BodyKind, Bounds, Filter, Nearby},
};
use fyrox::{
    core::{
        color::Color, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    plugin::error::GameResult,
    resource::model::ModelResource,
    scene::{collider::Collider, node::Node},
    script::{ScriptContext, ScriptTrait},
};

/// A slide or roll breaks it this many ticks before reaching it, so that no speed is lost.
const TICKS_AHEAD: f64 = 3.0;
/// A contestant within this many metres of it keeps it from growing back.
const NEAR: f64 = 3.0;

/// Makes its rigid body a brick, which a Ball breaks, and so does a Contestant's slide or roll.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6d1f0c52-7a0e-4c55-9b52-3f1f4f6a8c28")]
#[visit(optional)]
pub struct Brick {
    /// Its colour, and that of what it drops.
    pub colour: InheritableVariable<Color>,
    /// What it drops.
    pub item: InheritableVariable<Item>,
    /// The prefab, with a Pickup script, that it drops it as.
    pub pickup: InheritableVariable<Option<ModelResource>>,
    /// The score for breaking it. After a Ball, the nearest Contestant gets it.
    pub points: InheritableVariable<u32>,
    /// How long it takes to grow back; 0 is never (s).
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 5.0, precision = 1)]
    pub regrow_time: InheritableVariable<f32>,
    /// Since it was broken; negative while it stands.
    #[reflect(hidden)]
    broken_for: f64,
    #[visit(skip)]
    #[reflect(hidden)]
    is_hit: bool,
    /// Where it stood.
    #[visit(skip)]
    #[reflect(hidden)]
    bounds: Bounds,
}

impl Default for Brick {
    fn default() -> Self {
        Self {
            colour: Color::opaque(190, 130, 96).into(),
            item: Default::default(),
            pickup: Default::default(),
            points: 10.into(),
            regrow_time: 0.0.into(),
            broken_for: -1.0,
            is_hit: false,
            bounds: Bounds::EMPTY,
        }
    }
}

impl Brick {
    /// Breaks it at its next update.
    pub fn hit(&mut self) {
        self.is_hit = !self.is_broken();
    }

    /// Whether it is gone.
    pub fn is_broken(&self) -> bool {
        self.broken_for >= 0.0
    }

    fn set_standing(&mut self, ctx: &mut ScriptContext, is_standing: bool) {
        self.broken_for = if is_standing { -1.0 } else { 0.0 };
        for child in ctx.scene.graph[ctx.handle].children().to_vec() {
            ctx.scene.graph[child].set_enabled(is_standing);
        }
    }

    fn shatter(&mut self, ctx: &mut ScriptContext, scorer: Option<&Figure>) {
        self.bounds = bounds_of(ctx).unwrap_or(self.bounds);
        self.set_standing(ctx, false);
        let graph = &mut ctx.scene.graph;
        let collider = graph[ctx.handle]
            .children()
            .iter()
            .copied()
            .find(|child| graph[*child].cast::<Collider>().is_some());
        let middle = pose_of(graph, collider.unwrap_or(ctx.handle)).translation;
        burst(graph, middle, *self.colour, 40, 3.0);
        if let Some(contestant) = scorer.and_then(|figure| script::<Contestant>(graph, figure.node)) {
            contestant.add_points(*self.points)
        }
        let dropped = (*self.item != Item::Nothing)
            .then(|| spawn(ctx, "Pickup", &self.pickup, DPose3::from_translation(middle)));
        if let Some(pickup) = dropped.flatten().and_then(|node| script::<Pickup>(&mut ctx.scene.graph, node))
        {
            (*pickup.item, *pickup.colour) = (*self.item, *self.colour);
        }
    }
}

fn is_part_of(brick: &Node, scene: &SceneWorld, body: BodyId) -> bool {
    scene.node_of(body).is_some_and(|collider| brick.children().contains(&collider))
}

fn bounds_of(ctx: &mut ScriptContext) -> Option<Bounds> {
    let brick = ctx.handle;
    let (scene, graph) = scene_world(ctx)?;
    let is_own = |body: &&Body| is_part_of(&graph[brick], scene, body.id());
    let solids = scene.world().bodies().filter(|body| body.kind() != BodyKind::Character);
    solids.filter(is_own).map(Body::bounds).reduce(Bounds::union)
}

fn is_barged(ctx: &mut ScriptContext, figure: &Figure) -> Option<bool> {
    let brick = ctx.handle;
    let (scene, graph) = scene_world(ctx).filter(|_| ["slide", "roll"].contains(&figure.move_name))?;
    let motion = horizontal(figure.velocity) * (TICKS_AHEAD * scene.seconds_due());
    let mut is_met = false;
    // Every brick that it is about to meet counts, and none that it only slides along or over.
    Nearby::new(Filter::of(&[BodyKind::Solid, BodyKind::Prop])).for_contacts(
        scene.world(),
        figure.axis,
        figure.radius + motion.length(),
        |contact| {
            let is_ahead = contact.normal.y.abs() < 0.7
                && contact.distance + contact.normal.dot(motion) < figure.radius - 1e-3;
            is_met |= is_ahead && is_part_of(&graph[brick], scene, contact.body);
        },
    );
    Some(is_met)
}

impl ScriptTrait for Brick {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        paint(&mut ctx.scene.graph, ctx.handle, *self.colour);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let Some(seconds) = seconds_due(ctx) else { return Ok(()) };
        let (figures, place) = (contestants(ctx), pose_of(&ctx.scene.graph, ctx.handle).translation);
        if self.is_broken() {
            self.broken_for += seconds;
            let near = self.bounds.union(Bounds::around(place, DVec3::ZERO)).grown(NEAR);
            if *self.regrow_time > 0.0
                && self.broken_for >= f64::from(*self.regrow_time)
                && !figures.iter().any(|figure| near.meets(&Bounds::around(figure.feet, DVec3::ZERO)))
            {
                self.set_standing(ctx, true);
            }
        } else if let Some(barger) = figures.iter().find(|figure| is_barged(ctx, figure) == Some(true)) {
            self.shatter(ctx, Some(barger));
        } else if self.is_hit {
            let gap = |figure: &&Figure| figure.feet.distance(place);
            self.shatter(ctx, figures.iter().min_by(|a, b| gap(a).total_cmp(&gap(b))));
        }
        self.is_hit = false;
        Ok(())
    }
}
