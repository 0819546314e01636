//! Finds the joints among a model's bones: by common names, and then by how the bones hang together.

use super::{RigFile, model::Model};
use crate::{
    files::FileError,
    math::DVec3,
    pose::{Joint, Side},
};
use std::path::Path;

/// A bone with one of these words in its name helps to animate the body, and is not part of it.
const HELPERS: [&str; 15] = [
    "ik", "fk", "twist", "roll", "pole", "target", "control", "ctrl", "mch", "tweak", "end", "leaf", "nub",
    "share", "socket",
];

/// The model's node for each joint, in the order of [`Joint::index`].
pub(super) struct JointMap([Option<usize>; Joint::COUNT]);

impl JointMap {
    pub fn node(&self, joint: Joint) -> Option<usize> {
        self.0[joint.index()]
    }

    fn offer(&mut self, joint: Joint, node: Option<usize>) {
        if self.node(joint).is_none() && !self.0.contains(&node) {
            self.0[joint.index()] = node;
        }
    }
}

/// The joints that a model must have and that were not found, and its bones that are still free.
pub(super) struct Missing {
    joints: Vec<Joint>,
    spare: Vec<String>,
}

impl Missing {
    pub fn explain(&self, model: &Path, rig_file: &Path) -> FileError {
        let list = |format: &dyn Fn(&Joint) -> String| self.joints.iter().map(format).collect::<Vec<_>>();
        let names = list(&Joint::to_string).join(", ");
        let lines = list(&|joint| format!("        \"{joint}\": \"NAME OF ITS BONE\",\n")).concat();
        let (file, spare) = (rig_file.display(), self.spare.join(", "));
        let mend = format!("Name their bones in {file}, like this:\n(\n    joints: {{\n{lines}    }},\n)");
        FileError::new(
            model,
            format!("cannot find these joints: {names}\n{mend}\nBones not yet used: {spare:.2000}"),
        )
    }
}

/// A bone's name, taken apart.
struct Name {
    /// In lower case, without its side or its numbers.
    words: Vec<String>,
    side: Option<Side>,
}

impl Name {
    /// `mixamorig:LeftForeArm`, `lowerarm_l`, `DEF-forearm.L` and `J_Bip_L_LowerArm` all come apart.
    fn parse(name: &str) -> Self {
        let letters: Vec<char> =
            name.rsplit([':', '|']).next().unwrap_or_default().chars().take(200).collect();
        let mut spaced = String::new();
        for (index, letter) in letters.iter().enumerate() {
            let is_lower = |index: usize| letters.get(index).is_some_and(|letter| letter.is_lowercase());
            if letter.is_uppercase() && (is_lower(index.wrapping_sub(1)) || is_lower(index + 1)) {
                spaced.push(' ');
            }
            spaced.push(if letter.is_alphabetic() { letter.to_ascii_lowercase() } else { ' ' });
        }
        let mut parsed = Self { words: Vec::new(), side: None };
        for word in spaced.replace("left", " l ").replace("right", " r ").split_whitespace() {
            match word {
                "l" => parsed.side = Some(Side::Left),
                "r" => parsed.side = Some(Side::Right),
                "jnt" | "joint" | "bone" | "def" | "bind" => {}
                _ => parsed.words.push(word.to_owned()),
            }
        }
        parsed
    }

    /// The longest of the known part names that it ends in, so that `ForeArm` is not an `Arm`.
    fn part(&self) -> Option<&'static str> {
        const PARTS: &str = "hips hip pelvis spine chest upperchest torso waist abdomen neck head shoulder clavicle collar \
                             upperarm uparm arm forearm lowerarm elbow hand wrist upperleg upleg thigh leg lowerleg \
                             calf shin knee foot ankle toebase toes toe ball";
        if self.words.iter().any(|word| HELPERS.contains(&word.as_str())) {
            return None;
        }
        (0..self.words.len())
            .find_map(|first| PARTS.split_whitespace().find(|part| *part == self.words[first..].concat()))
    }
}

struct Bones<'a> {
    model: &'a Model,
    /// Each node that is named as a part of the body. Those that the skin follows come first, and
    /// within that parents.
    named: Vec<(usize, &'static str, Option<Side>)>,
    is_skinned: Vec<bool>,
}

impl Bones<'_> {
    fn all(&self, parts: &str, side: Option<Side>) -> impl Iterator<Item = usize> {
        let is_wanted = move |part: &str| parts.split(' ').any(|wanted| wanted == part);
        self.named.iter().filter(move |bone| bone.2 == side && is_wanted(bone.1)).map(|bone| bone.0)
    }

    fn find(&self, parts: &str, side: Option<Side>) -> Option<usize> {
        self.all(parts, side).next()
    }

    fn place(&self, node: usize) -> DVec3 {
        self.model.nodes[node].world.w_axis.truncate()
    }

    fn ancestors(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.model.nodes[node].parent, |node| self.model.nodes[*node].parent)
    }

    fn common_ancestor(&self, [a, b]: [Option<usize>; 2]) -> Option<usize> {
        let of_b: std::collections::HashSet<_> = self.ancestors(b?).collect();
        self.ancestors(a?).find(|node| of_b.contains(node))
    }

    /// The one bone between two others, or next to one of them, if there is no doubt which.
    fn between(&self, above: Option<usize>, below: Option<usize>) -> Option<usize> {
        let parent = |node: usize| self.model.nodes[node].parent;
        let node = match below {
            Some(below) => parent(below).filter(|node| above.is_none() || parent(*node) == above)?,
            None => self.only_child(above?)?,
        };
        let is_unnamed = self.named.iter().all(|bone| bone.0 != node);
        let has_siblings = below.is_some() && self.only_child(node).is_none();
        (is_unnamed && !has_siblings && self.is_skinned[node]).then_some(node)
    }

    fn only_child(&self, node: usize) -> Option<usize> {
        let is_body = |child: &usize| {
            let words = Name::parse(&self.model.nodes[*child].name).words;
            self.is_skinned[*child] && !words.iter().any(|word| HELPERS.contains(&word.as_str()))
        };
        let mut children = (0..self.model.nodes.len())
            .filter(|child| self.model.nodes[*child].parent == Some(node))
            .filter(is_body);
        children.next().filter(|_| children.next().is_none())
    }

    fn map_limbs(&self, map: &mut JointMap, side: Side) {
        let find = |parts| self.find(parts, Some(side));
        map.offer(Joint::Hand(side), find("hand wrist"));
        map.offer(Joint::LowerArm(side), find("forearm lowerarm elbow"));
        map.offer(
            Joint::UpperArm(side),
            find("upperarm uparm").or(find("arm")).or(find("elbow").and(find("shoulder"))),
        );
        map.offer(Joint::Shoulder(side), find("clavicle collar").or(find("shoulder")));
        map.offer(Joint::Toes(side), find("toebase toes toe ball"));
        map.offer(Joint::Foot(side), find("foot ankle"));
        // A plain `leg` is whichever half has no other name.
        let upper = find("upperleg upleg thigh");
        map.offer(Joint::LowerLeg(side), find("lowerleg calf shin knee").or(find("leg")));
        map.offer(
            Joint::UpperLeg(side),
            upper.or(find("leg").filter(|leg| !map.0.contains(&Some(*leg)))).or(find("hip")),
        );

        for limb in
            [[Joint::UpperArm, Joint::LowerArm, Joint::Hand], [Joint::UpperLeg, Joint::LowerLeg, Joint::Foot]]
        {
            let [root, middle, end] = limb.map(|joint| joint(side));
            map.offer(
                middle,
                self.between(map.node(root), map.node(end)).filter(|_| map.node(root).is_some()),
            );
            map.offer(end, self.between(map.node(middle), None));
            map.offer(root, self.between(None, map.node(middle)).filter(|_| map.node(middle).is_some()));
        }
    }

    fn map_trunk(&self, map: &mut JointMap) {
        let pair = |joint: fn(Side) -> Joint| Side::BOTH.map(|side| map.node(joint(side)));
        let (legs, arms) = (pair(Joint::UpperLeg), pair(Joint::UpperArm));
        map.offer(Joint::Hips, self.find("hips hip pelvis", None));
        map.offer(Joint::Neck, self.find("neck", None));
        map.offer(Joint::Head, self.find("head", None));
        let middle = |[left, right]: [Option<usize>; 2]| Some(self.place(left?).midpoint(self.place(right?)));
        if let Some((bottom, top)) = middle(legs).zip(middle(arms)) {
            // Rigify calls everything from the hips to the head a spine, so heights must tell them apart.
            let height =
                |node: &usize| (self.place(*node) - bottom).dot(top - bottom) / top.distance_squared(bottom);
            let mut spine: Vec<_> = self.all("spine chest upperchest torso waist abdomen", None).collect();
            if spine.iter().any(|node| self.is_skinned[*node]) {
                spine.retain(|node| self.is_skinned[*node]);
            }
            spine.sort_by(|a, b| height(a).total_cmp(&height(b)));
            let (trunk, neck) = spine.split_at(spine.partition_point(|node| height(node) < 1.0));
            map.offer(Joint::Hips, trunk.first().copied().filter(|node| height(node) < 0.12));
            map.offer(
                Joint::Head,
                neck.last().copied().filter(|_| neck.len() > 1 && map.node(Joint::Neck).is_none()),
            );
            map.offer(Joint::Neck, neck.first().copied());
            map.offer(Joint::Chest, trunk.last().copied());
            map.offer(
                Joint::Spine,
                trunk.iter().copied().find(|node| height(node) > 0.1 && !map.0.contains(&Some(*node))),
            );
        }
        map.offer(Joint::Hips, self.common_ancestor(legs).filter(|node| self.is_skinned[*node]));
        map.offer(Joint::Chest, self.common_ancestor(arms).filter(|node| self.is_skinned[*node]));
        map.offer(Joint::Head, self.between(map.node(Joint::Neck), None));
    }
}

pub(super) fn map_joints(model: &Model, rig_file: &RigFile) -> Result<JointMap, Missing> {
    let mut has_mesh = vec![false; model.nodes.len()];
    model.meshes.iter().for_each(|mesh| has_mesh[mesh.node] = true);
    let is_skinned: Vec<_> = model.nodes.iter().map(|node| node.is_bone).collect();
    let is_candidate = |node: &usize| is_skinned[*node] || !has_mesh[*node];
    let name_of = |node: usize| {
        let name = Name::parse(&model.nodes[node].name);
        Some((node, name.part()?, name.side))
    };
    let mut named: Vec<_> = (0..model.nodes.len()).filter(is_candidate).filter_map(name_of).collect();
    named.sort_by_key(|bone| (!is_skinned[bone.0], model.nodes[bone.0].name.starts_with("ORG")));
    let bones = Bones { model, named, is_skinned };

    let mut map = JointMap([None; Joint::COUNT]);
    for joint in Joint::all() {
        let named = rig_file.joints.get(&joint.to_string());
        let nodes = || (0..model.nodes.len()).filter(|node| Some(&model.nodes[*node].name) == named);
        map.0[joint.index()] = nodes().find(|node| bones.is_skinned[*node]).or(nodes().next());
    }
    Side::BOTH.into_iter().for_each(|side| bones.map_limbs(&mut map, side));
    bones.map_trunk(&mut map);

    let joints: Vec<_> =
        Joint::all().filter(|joint| !joint.is_optional() && map.node(*joint).is_none()).collect();
    if joints.is_empty() {
        return Ok(map);
    }
    let spare =
        (0..model.nodes.len()).filter(|node| bones.is_skinned[*node] && !map.0.contains(&Some(*node)));
    Err(Missing { joints, spare: spare.map(|node| model.nodes[node].name.clone()).collect() })
}
