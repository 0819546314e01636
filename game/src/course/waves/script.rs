//! The script that flies the waves.

use super::{Wave, WaveList};
use crate::{
    course::{
        Contestant, CourseEvent, Timed,
        looks::{burst, paint},
        nodes::{Figure, pose_of, script, seconds_due, spawn},
        store::contestants,
    },
    engine::{follow_file, set_world_pose},
    math::{DAffine3, DPose3, DQuat, DVec3, yaw_of},
};
use fyrox::{
    asset::Resource,
    core::{
        algebra::Vector3, color::Color, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    resource::model::ModelResource,
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptTrait},
};

/// Seconds for which a drone grows as it appears, and flashes when hit. It is harmless meanwhile.
const APPEARING: f64 = 0.6;
const REELING: f64 = 0.5;

/// Flies drones along paths, wave after wave. Landing on one or sliding into it hits it, and any other
/// touch costs a Contestant a life. Paths are measured from this node.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6d1f0c52-7a0e-4c55-9b52-3f1f4f6a8c26")]
#[visit(optional)]
pub struct DroneWaves {
    /// The `.waves` file. Saving it starts the present wave again.
    pub waves: InheritableVariable<Option<Resource<WaveList>>>,
    /// What a drone looks like.
    pub drone: InheritableVariable<Option<ModelResource>>,
    /// The radius of the ball that a drone counts as (m).
    #[reflect(min_value = 0.05, max_value = 10.0, step = 0.05, precision = 2)]
    pub radius: InheritableVariable<f32>,
    /// How fast landing on one throws the character back up (m/s).
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5, precision = 1)]
    pub bounce: InheritableVariable<f32>,
    /// What the paths' sizes are multiplied by (times).
    #[reflect(min_value = 0.01, max_value = 100.0, step = 0.1, precision = 2)]
    pub path_scale: InheritableVariable<f32>,
    /// Whether the first wave comes again after the last.
    pub repeats: InheritableVariable<bool>,
    #[visit(skip)]
    #[reflect(hidden)]
    live: Box<Live>,
}

impl Default for DroneWaves {
    fn default() -> Self {
        Self {
            waves: Default::default(),
            drone: Default::default(),
            radius: 0.45.into(),
            bounce: 6.5.into(),
            path_scale: 1.0.into(),
            repeats: false.into(),
            live: Box::default(),
        }
    }
}

/// A drone in flight. It has no script of its own, so nothing runs for one that is in the pool.
#[derive(Clone, Debug)]
pub struct Drone {
    /// Its node; none if there is no prefab.
    pub node: Handle<Node>,
    /// Its middle, in metres.
    pub place: DVec3,
    /// The hits that it can still take.
    pub hit_points: u32,
    index: u32,
    reeling: Timed,
    /// Those that have hit it and not yet come clear of it.
    attackers: Vec<Handle<Node>>,
}

#[derive(Clone, Debug, Default)]
struct Live {
    list: WaveList,

    /// Waves that have been cleared, counting every round.
    cleared: usize,
    /// Since the last was cleared.
    seconds: f64,
    launched: u32,
    flying: Vec<Drone>,
    /// Disabled nodes. A node is only ever moved between this and `flying`, so none can be here twice.
    pool: Vec<Handle<Node>>,
}

impl Live {
    fn retire(&mut self, graph: &mut Graph, must_go: impl Fn(&Drone) -> bool) {
        for drone in self.flying.extract_if(.., |drone| must_go(drone)) {
            if let Ok(node) = graph.try_get_node_mut(drone.node) {
                node.set_enabled(false);
                self.pool.push(drone.node);
            }
        }
    }
}

impl DroneWaves {
    /// The drones in flight.
    pub fn drones(&self) -> &[Drone] {
        &self.live.flying
    }

    /// The wave that is on or coming, counted from 1, and how many of its drones are left. None once all
    /// are cleared.
    pub fn progress(&self) -> Option<(usize, u32)> {
        let (live, wave) = (&self.live, self.wave()?);
        Some((live.cleared + 1, wave.count - live.launched + live.flying.len() as u32))
    }

    fn wave(&self) -> Option<&Wave> {
        let Live { list, cleared, .. } = &*self.live;
        list.waves.get(if *self.repeats { cleared % list.waves.len().max(1) } else { *cleared })
    }

    fn launch(&mut self, ctx: &mut ScriptContext, wave: &Wave) {
        let pooled = self.live.pool.pop().filter(|node| ctx.scene.graph.is_valid_handle(*node));
        let node = pooled.or_else(|| spawn(ctx, "Drone", &self.drone, DPose3::IDENTITY));
        if let Some(node) = node {
            let graph = &mut ctx.scene.graph;
            graph.link_nodes(node, ctx.handle);
            graph[node].set_enabled(true);
            paint(graph, node, wave.colour);
        }
        let (index, node) = (self.live.launched, node.unwrap_or_default());
        self.live.launched += 1;
        self.live.flying.push(Drone {
            node,
            place: DVec3::ZERO,
            hit_points: wave.hit_points,
            index,
            reeling: Timed::default(),
            attackers: Vec::new(),
        });
        if index == 0 {
            CourseEvent::Wave(self.live.cleared + 1).send(ctx);
        }
    }

    fn fly(&mut self, ctx: &mut ScriptContext) -> Option<()> {
        let list = follow_file(ctx, &self.waves)?;
        if !std::sync::Arc::ptr_eq(&list.waves, &self.live.list.waves) && list != self.live.list {
            self.live.retire(&mut ctx.scene.graph, |_| true);
            (self.live.seconds, self.live.launched) = (0.0, 0);
        }
        self.live.list = list.clone();
        let (seconds, wave) =
            (seconds_due(ctx)?, self.wave().map(|_| &list.waves[self.live.cleared % list.waves.len()])?);
        self.live.seconds += seconds;
        let into_wave = self.live.seconds - list.pause + 1e-9;
        while self.live.launched < wave.count && wave.start_of(self.live.launched) <= into_wave {
            self.launch(ctx, wave);
        }

        let (figures, live, graph) = (contestants(ctx), &mut *self.live, &mut ctx.scene.graph);
        let DPose3 { rotation, translation, .. } = pose_of(graph, ctx.handle);
        let origin = DAffine3::from_scale_rotation_translation(
            DVec3::splat((*self.path_scale).into()),
            rotation,
            translation,
        );
        for drone in &mut live.flying {
            let age = into_wave - wave.start_of(drone.index);
            drone.fly(graph, wave, origin, age, seconds);
            for figure in figures.iter().filter(|_| age >= APPEARING) {
                drone.meet(graph, figure, wave, [*self.radius, *self.bounce].map(f64::from), seconds);
            }
        }
        live.retire(graph, |drone| drone.hit_points == 0);
        if live.launched == wave.count && live.flying.is_empty() {
            (live.cleared, live.seconds, live.launched) = (live.cleared + 1, 0.0, 0);
            if live.cleared.is_multiple_of(list.waves.len()) {
                CourseEvent::WavesCleared.send(ctx);
            }
        }
        Some(())
    }
}

impl Drone {
    fn fly(&mut self, graph: &mut Graph, wave: &Wave, origin: DAffine3, age: f64, seconds: f64) {
        let [place, soon] =
            [age, age + 0.05].map(|age| origin.transform_point3(wave.place_of(self.index, age)));
        let was_reeling = !self.reeling.is_over();
        self.reeling.advance(seconds);
        self.place = place;
        if graph.is_valid_handle(self.node) {
            set_world_pose(
                graph,
                self.node,
                DPose3::from_parts(place, DQuat::from_rotation_y(yaw_of(soon - place))),
            );
            let (size, squash) =
                ((age / APPEARING).clamp(0.01, 1.0) as f32, 0.4 * self.reeling.strength() as f32);
            graph[self.node]
                .local_transform_mut()
                .set_scale(Vector3::new(1.0 + squash, 1.0 - squash, 1.0 + squash) * size);
            if was_reeling {
                let worn = 0.5 * (1.0 - self.hit_points as f32 / wave.hit_points as f32);
                paint(
                    graph,
                    self.node,
                    wave.colour.lerp(Color::BLACK, worn).lerp(Color::WHITE, self.reeling.strength() as f32),
                );
            }
        }
    }

    fn meet(
        &mut self,
        graph: &mut Graph,
        figure: &Figure,
        wave: &Wave,
        [radius, bounce]: [f64; 2],
        seconds: f64,
    ) {
        // A fast fall can go through a drone between two ticks.
        let fallen = if figure.is_grounded { 0.0 } else { -figure.velocity.y * seconds };
        let is_touching = [0.0, 0.5]
            .into_iter()
            .any(|back| figure.touches(self.place - DVec3::Y * (back * fallen), radius));
        if !is_touching {
            self.attackers.retain(|node| *node != figure.node);
            return;
        }
        let lands_on_it = fallen > 0.0 && figure.axis.bottom.y + fallen > self.place.y;
        let is_spent = self.attackers.contains(&figure.node) || self.hit_points == 0;
        if is_spent || !(lands_on_it || figure.move_name == "slide") {
            if !is_spent
                && self.reeling.is_over()
                && let Some(contestant) = script::<Contestant>(graph, figure.node)
            {
                contestant.hurt(self.place)
            }
            return;
        }
        self.attackers.push(figure.node);
        (self.hit_points, self.reeling) = (self.hit_points - 1, Timed::new(0.0, 0.0, REELING));
        if let Some(contestant) = script::<Contestant>(graph, figure.node) {
            contestant.add_points(wave.points)
        }
        burst(graph, self.place, wave.colour, if self.hit_points == 0 { 70 } else { 16 }, 3.5);
        if lands_on_it && figure.move_name != "slide" {
            figure.launch(graph, bounce, DVec3::ZERO);
        }
    }
}

impl ScriptTrait for DroneWaves {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.fly(ctx);
        Ok(())
    }
}
