//! Opens a recording, checks it against the simulation, and moves a scene's bodies as it says.

use crate::{Outcome, args::Setup, project, stage::Still};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
        transform::Transform,
    },
    script::Script,
};
use fyrox_parkour::{
    course::{MovingPlatform, path::PathFollower},
    engine::{CharacterController, SceneWorld, SettingsResource, global_matrix, move_body, to_pose},
    math::DPose3,
    replay::{Mismatch, Recording, Rerun},
    sim::{Moment, MoveSet},
    world::BodyId,
};
use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

pub struct Replay {
    path: PathBuf,
    pub recording: Recording,
    /// None if it cannot be found.
    pub level: Option<PathBuf>,
    pub setup: Setup,
}

impl Replay {
    /// The level is the one `named`, or else the recording's: in the project, or beside the recording.
    pub fn open(path: &Path, named: Option<&Path>) -> Outcome<Self> {
        let recording = Recording::load(path)?;
        let own = Path::new(&recording.label.level);
        let places = [
            Some(project::find().unwrap_or_default().join(own)),
            own.file_name().map(|name| path.with_file_name(name)),
        ];
        let level =
            named.map(Path::to_owned).or_else(|| places.into_iter().flatten().find(|place| place.is_file()));
        let setup = Setup {
            settings: None,
            at: recording.moments.first().map(|first| first.position),
            scale: recording.label.scale,
        };
        Ok(Self { path: path.to_owned(), recording, level, setup })
    }

    /// The moments from simulating it again. If that cannot be done or comes out differently, it says
    /// so on standard error and gives the ones that were recorded.
    pub fn moments(&self) -> Vec<Moment> {
        self.simulated().unwrap_or_else(|why| {
            eprintln!(
                "note: {} is played from its recorded poses, not simulated again, because {why}",
                self.path.display()
            );
            self.recording.moments.clone()
        })
    }

    fn simulated(&self) -> Outcome<Vec<Moment>> {
        let missing = || format!("its level, {}, is not there", self.recording.label.level.escape_debug());
        let level = Still::open(self.level.as_deref().ok_or_else(missing)?, &self.setup)?;
        let (mut rerun, mut moments) =
            (Rerun::new(&self.recording, level.world, &MoveSet::default())?, Vec::new());
        while rerun.tick()? {
            moments.push(rerun.character().moment());
        }
        Ok(moments)
    }
}

/// Gives a scene's bodies the poses, and its player the settings, that a recording has for each tick.
pub struct Stagehand {
    player: Handle<Node>,
    ticks: u64,
    rerun: Rerun,
    /// Each body, its rigid body's node, and that node's pose in the body's frame.
    bodies: Vec<(BodyId, Handle<Node>, DPose3)>,
    /// Those nodes and the player's settings, as they were loaded.
    loaded: (HashMap<Handle<Node>, Loaded>, Option<SettingsResource>),
}

/// What a replay takes away from a rigid body.
struct Loaded {
    kind: RigidBodyType,
    home: Transform,
    scripts: Vec<Script>,
}

impl Stagehand {
    pub fn new(recording: &Recording, graph: &mut Graph, player: Handle<Node>) -> Result<Self, Mismatch> {
        graph.update_hierarchical_data();
        let scene = SceneWorld::inspect(graph);
        let placed = scene.world().bodies().filter_map(|body| {
            let node = graph[scene.node_of(body.id())?].parent();
            let is_fixed = graph[node].cast::<RigidBody>()?.body_type() == RigidBodyType::Static
                && !graph[node].has_script::<MovingPlatform>()
                && !graph[node].has_script::<PathFollower>();
            (!is_fixed)
                .then(|| (body.id(), node, body.pose().inverse() * to_pose(&global_matrix(graph, node)).0))
        });
        let bodies: Vec<_> = placed.collect();
        let rerun = Rerun::new(recording, scene.into_world(), &MoveSet::default())?;
        let settings = graph[player]
            .try_get_script::<CharacterController>()
            .and_then(|script| (*script.settings).clone());
        let mut nodes = HashMap::new();
        for (_, node, _) in &bodies {
            let Some(body) = graph[*node].cast_mut::<RigidBody>() else { continue };
            nodes.entry(*node).or_insert_with(|| Loaded {
                kind: body.body_type(),
                home: body.local_transform().clone(),
                scripts: body.scripts().cloned().collect(),
            });
            body.remove_all_scripts();
            body.set_body_type(RigidBodyType::KinematicPositionBased);
        }
        Ok(Self { player, ticks: 0, rerun, bodies, loaded: (nodes, settings) })
    }

    /// Says whether the recording goes on.
    pub fn update(&mut self, graph: &mut Graph) -> bool {
        let (rerun, Some(controller)) = (
            &mut self.rerun,
            graph[self.player]
                .try_get_script_mut::<CharacterController>()
                .filter(|script| script.is_piloted()),
        ) else {
            return false;
        };
        // The character has yet to run this update's tick, and a pose that is set now is seen in the next.
        while self.ticks < controller.ticks() + 2 {
            self.ticks += 1;
            let _astray = rerun.tick();
        }
        if controller.current_settings() != *rerun.settings() {
            *controller.settings = Some(SettingsResource::new_embedded(*rerun.settings()));
        }
        for (body, node, offset) in &self.bodies {
            if let Some(body) = rerun.world().body(*body) {
                move_body(graph, *node, body.pose() * *offset);
            }
        }
        true
    }

    /// Gives the level its life back. Props stay where they lie, and scripted parts start again from home.
    pub fn leave(self, graph: &mut Graph) {
        let (nodes, settings) = self.loaded;
        if let Some(controller) = graph[self.player].try_get_script_mut::<CharacterController>() {
            *controller.settings = settings;
        }
        for (handle, Loaded { kind, home, scripts }) in nodes {
            let Ok(node) = graph.try_get_mut_of_type::<RigidBody>(handle) else { continue };
            node.set_body_type(kind);
            if !scripts.is_empty() {
                node.set_local_transform(home);
            }
            for script in &scripts {
                // Fyrox adds scripts only by their type, so each takes the place of one that is added for it.
                node.add_script(MovingPlatform::default());
                node.scripts_mut().last().into_iter().for_each(|added| *added = script.clone());
            }
        }
    }
}
