//! Gives a player what the demo adds to it.

use super::{DemoHud, DemoSounds, DemoTuner};
use fyrox::{scene::node::Node, script::ScriptTrait};

/// Adds the HUD, the tuning panel and the sounds to a player's node, unless it has them.
pub fn add_demo_scripts(player: &mut Node) {
    fn add<S: ScriptTrait + Default>(node: &mut Node) {
        if !node.has_script::<S>() {
            node.add_script(S::default());
        }
    }
    add::<DemoSounds>(player);
    add::<DemoHud>(player);
    add::<DemoTuner>(player);
}
