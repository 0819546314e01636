//! Shows each character's figure in the editor, where scripts do not run.
//!
//! The nodes go under the editor's own root, so they are never saved into the scene.

use super::open_scene::OpenScene;
use crate::{
    engine::{
        CharacterAnimator, CharacterController,
        animator::{Outfit, book_for},
        costume::Wardrobe,
        puppet::Puppet,
        set_world_pose, to_pose,
    },
    pose::{Animator, PoseBook},
    settings::Settings,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{Scene, node::Node},
};
use fyroxed_base::Editor;
use rustc_hash::FxHashMap;

struct Shown {
    made_from: (Outfit, PoseBook, Settings),
    puppet: Handle<Puppet>,
}

#[derive(Default)]
pub(super) struct Figures {
    wardrobe: Wardrobe,
    scenes: FxHashMap<Handle<Scene>, FxHashMap<Handle<Node>, Shown>>,
}

impl Figures {
    pub fn update(&mut self, editor: &mut Editor, open: &OpenScene) {
        self.scenes.retain(|scene, _| editor.engine.scenes.is_valid_handle(*scene));

        let (graph, shown) =
            (&mut editor.engine.scenes[open.scene].graph, self.scenes.entry(open.scene).or_default());
        let wanted: FxHashMap<_, _> = (graph.traverse_iter(open.root))
            .filter(|(_, node)| node.is_globally_enabled() && node.global_visibility())
            .filter_map(|(handle, node)| {
                let script = node.try_get_script::<CharacterAnimator>()?;
                let settings =
                    node.try_get_script().map(CharacterController::current_settings).unwrap_or_default();
                Some((handle, (script.outfit(), script.current_poses(), settings)))
            })
            .collect();
        shown.retain(|node, Shown { made_from: made, puppet }| {
            let is_current = wanted
                .get(node)
                .is_some_and(|now| now.0 == made.0 && now.1.is_same(&made.1) && now.2 == made.2);
            if !is_current && graph.is_valid_handle(*puppet) {
                graph.remove_node(*puppet);
            }
            is_current
        });
        for (node, made_from) in wanted {
            let figure = shown.entry(node).or_insert_with(|| {
                let (outfit, poses, settings) = &made_from;
                let costume =
                    self.wardrobe.get(outfit.model_path(&editor.engine.resource_manager).as_deref());
                let puppet = Puppet::add(graph, open.editor_root);
                let animator = Animator::standing(
                    costume.figure.rig.clone(),
                    book_for(&costume, poses),
                    &settings.rules(),
                );
                graph[puppet].dress(costume, outfit.tint, &animator);
                Puppet::present(graph, puppet, 1.0);
                Shown { made_from, puppet }
            });
            let pose = to_pose(&graph[node].global_transform()).0;
            set_world_pose(graph, figure.puppet.to_base(), pose);
            graph.update_hierarchical_data_for_descendants(figure.puppet);
        }
    }
}
