//! What a person can say about a model that cannot be worked out from it.

use super::model::Model;
use crate::{
    files::{FileError, TextFile, parse_ron, suggestion},
    pose::Joint,
};
use serde::{Deserialize, Deserializer, de};
use std::{
    collections::BTreeMap,
    fmt,
    path::{Path, PathBuf},
};

/// A `.rig` file: `(joints: {"head": "Bone.007"}, hide: ["Sword"], clips: {"idle": "Idle_Loop"})`.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RigFile {
    /// The model's bone for a joint, where its name does not show it.
    #[serde(deserialize_with = "each_key_once")]
    pub joints: BTreeMap<String, String>,
    /// Meshes to leave out, by the names of their nodes.
    pub hide: Vec<String>,
    /// The model's clip for a state, in place of the built-in motion.
    #[serde(deserialize_with = "each_key_once")]
    pub clips: BTreeMap<String, String>,
}

impl TextFile for RigFile {
    fn from_text(path: &Path, text: &str) -> Result<Self, FileError> {
        parse_ron(path, text).map_err(|error| FileError {
            message: format!(r#"{}; a rig file looks like (joints: {{"head": "Bone"}}, hide: ["Sword"], clips: {{"idle": "Idle"}})"#, error.message),
            ..error
        })
    }
}

impl RigFile {
    /// The rig file that applies to a model unless another is named: `hero.rig` for `hero.glb`.
    pub fn beside(model: &Path) -> PathBuf {
        model.with_extension("rig")
    }

    /// Checks that everything which it names exists.
    pub(super) fn check(&self, model: &Model) -> Result<(), String> {
        fn require<'a>(
            name: &str,
            what: &str,
            known: impl Iterator<Item = &'a str> + Clone,
        ) -> Result<(), String> {
            if known.clone().any(|known| known == name) {
                return Ok(());
            }
            let (hint, listed) = (suggestion(name, known.clone()), known.collect::<Vec<_>>().join(", "));
            Err(format!("there is no {what} `{name:.60}`{hint}; there are: {listed:.1500}"))
        }
        let joints: Vec<_> = Joint::all().map(|joint| joint.to_string()).collect();
        let nodes = model.nodes.iter().map(|node| node.name.as_str());
        let meshes = model.meshes.iter().map(|mesh| model.nodes[mesh.node].name.as_str());
        for (joint, bone) in &self.joints {
            require(joint, "joint", joints.iter().map(String::as_str))?;
            require(bone, "bone", nodes.clone())?;
        }
        self.hide.iter().try_for_each(|mesh| require(mesh, "mesh", meshes.clone()))?;
        self.clips
            .values()
            .try_for_each(|clip| require(clip, "clip", model.clip_names.iter().map(String::as_str)))
    }
}

/// Serde would keep the last of two entries with one key, and say nothing.
fn each_key_once<'de, D: Deserializer<'de>>(from: D) -> Result<BTreeMap<String, String>, D::Error> {
    struct Entries;
    impl<'de> de::Visitor<'de> for Entries {
        type Value = BTreeMap<String, String>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("pairs of quoted names in braces")
        }

        fn visit_map<A: de::MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
            let mut map = BTreeMap::new();
            while let Some((key, value)) = entries.next_entry::<String, String>()? {
                if map.insert(key.clone(), value).is_some() {
                    return Err(de::Error::custom(format!("`{key}` is given twice")));
                }
            }
            Ok(map)
        }
    }
    from.deserialize_map(Entries)
}
