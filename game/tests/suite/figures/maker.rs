//! Writes humanoids as glTF and FBX, in the many ways that real ones come.

use fyrox_parkour::{
    files::FileError,
    internals::{
        figure::Figure,
        pose::{Joint, Side, Skeleton},
    },
    math::{DMat4, DQuat, DVec3, EulerRot},
};
use std::{fmt::Write, path::Path};

/// Names for the five joints in the middle and the eight on each side, with `*` for the side; a
/// dash for one that is left out. Then the words for left and right.
pub type Names = (&'static str, [&'static str; 2]);

pub const MIXAMO: Names = (
    "Hips Spine Spine2 Neck Head *Shoulder *Arm *ForeArm *Hand *UpLeg *Leg *Foot *ToeBase",
    ["Left", "Right"],
);
pub const UNREAL: Names = (
    "pelvis spine_01 spine_03 neck_01 head clavicle_* upperarm_* lowerarm_* hand_* thigh_* calf_* foot_* ball_*",
    ["l", "r"],
);
pub const RIGIFY: Names = (
    "DEF-spine DEF-spine.001 DEF-spine.003 DEF-spine.004 DEF-spine.006 DEF-shoulder.* DEF-upper_arm.* DEF-forearm.* \
     DEF-hand.* DEF-thigh.* DEF-shin.* DEF-foot.* DEF-toe.*",
    ["L", "R"],
);
pub const VRM: Names = (
    "J_Bip_C_Hips J_Bip_C_Spine J_Bip_C_UpperChest J_Bip_C_Neck J_Bip_C_Head J_Bip_*_Shoulder J_Bip_*_UpperArm \
     J_Bip_*_LowerArm J_Bip_*_Hand J_Bip_*_UpperLeg J_Bip_*_LowerLeg J_Bip_*_Foot J_Bip_*_ToeBase",
    ["L", "R"],
);
pub const VRM_PLAIN: Names = (
    "hips spine chest neck head *Shoulder *UpperArm *LowerArm *Hand *UpperLeg *LowerLeg *Foot *Toes",
    ["left", "right"],
);
pub const SPARSE: Names = ("HIP - - - HEAD - SHOULDER_* ELBOW_* WRIST_* HIP_* KNEE_* ANKLE_* -", ["L", "R"]);

#[derive(Clone)]
pub struct Maker {
    pub names: Names,
    pub prefix: &'static str,
    /// Degrees that the arms are lowered from a T.
    pub droop: f64,
    /// The lengths of the legs and the arms, as shares of the mannequin's.
    pub legs: f64,
    pub arms: f64,
    /// File units to the metre, and what the root node does to them.
    pub units: f64,
    pub root: DMat4,
    /// Whether every bone has axes of its own, with twist and control bones among them.
    pub is_cluttered: bool,
    /// A clip's frames, 60 to the second, for a rig of the mannequin's build.
    pub clip: Vec<Skeleton>,
}

impl Default for Maker {
    fn default() -> Self {
        Self {
            names: MIXAMO,
            prefix: "",
            droop: 0.0,
            legs: 1.0,
            arms: 1.0,
            units: 1.0,
            root: DMat4::IDENTITY,
            is_cluttered: false,
            clip: Vec::new(),
        }
    }
}

struct Bone {
    name: String,
    parent: Option<usize>,
    joint: Option<Joint>,
    /// In file units, under the root.
    placed: DMat4,
}

impl Maker {
    pub fn name(&self, joint: Joint) -> Option<String> {
        let index = if joint.index() < 5 { joint.index() } else { 5 + (joint.index() - 5) / 2 };
        let side = self.names.1[joint.side().map_or(0, |side| side as usize)];
        let name = self.names.0.split_whitespace().nth(index).filter(|name| *name != "-")?;
        Some(format!("{}{}", self.prefix, name.replace('*', side)))
    }

    /// In metres, for a figure that is 1.8 m tall whatever the length of its legs.
    fn place(&self, joint: Joint) -> DVec3 {
        let rig = Figure::mannequin().rig;
        let (mut place, sign) = (rig.rest(joint), joint.side().map_or(1.0, Side::sign));
        if let Joint::LowerArm(side) | Joint::Hand(side) = joint {
            let shoulder = rig.rest(Joint::UpperArm(side));
            let (sin, cos) = self.droop.to_radians().sin_cos();
            return self.place(Joint::UpperArm(side))
                + DVec3::new(cos * sign, -sin, 0.0) * place.distance(shoulder) * self.arms;
        }
        let hips = 0.935 * self.legs;
        place.y = if place.y <= 0.935 {
            place.y * self.legs
        } else {
            hips + (place.y - 0.935)
                * 0.85f64.min((1.8 - hips) / 0.865).max(self.legs.min(1.0) * (1.8 - hips) / 0.865)
        };
        place
    }

    fn bones(&self) -> Vec<Bone> {
        let (mut bones, mut rng): (Vec<Bone>, _) = (Vec::new(), fastrand::Rng::with_seed(7));
        let mut add = |bones: &mut Vec<Bone>, name: String, parent, joint, place: DVec3| {
            let axes = DQuat::from_scaled_axis(
                DVec3::new(rng.f64(), rng.f64(), rng.f64()) * 3.0 * f64::from(self.is_cluttered),
            );
            bones.push(Bone {
                name,
                parent,
                joint,
                placed: DMat4::from_rotation_translation(axes, place * self.units),
            });
        };
        if self.is_cluttered {
            for name in ["ik_foot_l", "ik_hand_r", "handIK.l", "control-foot-roll.r", "LeftHandIKTarget"] {
                add(&mut bones, name.to_owned(), None, None, DVec3::ZERO);
            }
        }
        for joint in Joint::all() {
            let Some(name) = self.name(joint) else { continue };
            let above = std::iter::successors(joint.parent(), |joint| joint.parent());
            let mut parent =
                above.into_iter().find_map(|above| bones.iter().position(|bone| bone.joint == Some(above)));
            if self.is_cluttered && matches!(joint, Joint::LowerArm(_) | Joint::Hand(_) | Joint::LowerLeg(_))
            {
                let name = format!("{}_twist_01", bones[parent.unwrap()].name);
                add(
                    &mut bones,
                    name,
                    parent,
                    None,
                    self.place(joint).midpoint(self.place(joint.parent().unwrap())),
                );
                parent = Some(bones.len() - 1);
            }
            add(&mut bones, name, parent, Some(joint), self.place(joint));
        }
        bones
    }

    /// A sliver on each bone, in file units. The first reaches the floor and the top of the head.
    fn slivers(&self, bones: &[Bone]) -> Vec<[DVec3; 3]> {
        let sliver = |(index, bone): (usize, &Bone)| {
            let place = bone.placed.w_axis.truncate();
            let ends = if index == 0 {
                [DVec3::ZERO, DVec3::Y * 1.8]
            } else {
                [DVec3::X, DVec3::Z].map(|way| place / self.units + way * 0.01)
            };
            [place + DVec3::NEG_X * 0.01 * self.units, ends[0] * self.units, ends[1] * self.units]
        };
        bones.iter().enumerate().map(sliver).collect()
    }

    fn local(bones: &[Bone], index: usize, placed: impl Fn(&Bone) -> DMat4) -> DMat4 {
        bones[index].parent.map_or(DMat4::IDENTITY, |parent| placed(&bones[parent]).inverse())
            * placed(&bones[index])
    }

    /// The text of `body.gltf` and the bytes of `body.bin`.
    pub fn gltf(&self) -> (String, Vec<u8>) {
        let bones = self.bones();
        let (mut bytes, mut views, mut accessors) = (Vec::new(), Vec::new(), Vec::new());
        let mut add = |data: Vec<u8>, count: usize, kind: &str| {
            views.push(format!(r#"{{"buffer":0,"byteOffset":{},"byteLength":{}}}"#, bytes.len(), data.len()));
            accessors.push(format!(r#"{{"bufferView":{},"count":{count},{kind}}}"#, views.len() - 1));
            bytes.extend(data);
            accessors.len() - 1
        };
        let floats = |numbers: Vec<f64>| {
            numbers.into_iter().flat_map(|number| (number as f32).to_le_bytes()).collect::<Vec<u8>>()
        };
        let kind = |name: &str| format!(r#""componentType":5126,"type":"{name}""#);
        let (slivers, corners) = (self.slivers(&bones), 3 * bones.len());
        let positions = floats(slivers.as_flattened().iter().flat_map(|corner| corner.to_array()).collect());
        add(positions, corners, &format!(r#"{},"min":[-999,-999,-999],"max":[999,999,999]"#, kind("VEC3")));
        add(
            (0..corners).flat_map(|corner| [(corner / 3) as u8, 0, 0, 0]).collect(),
            corners,
            r#""componentType":5121,"type":"VEC4""#,
        );
        add(floats([1.0, 0.0, 0.0, 0.0].repeat(corners)), corners, &kind("VEC4"));
        add(
            floats(bones.iter().flat_map(|bone| bone.placed.inverse().to_cols_array()).collect()),
            bones.len(),
            &kind("MAT4"),
        );

        let mut animations = String::new();
        if !self.clip.is_empty() {
            let frames = self.clip.len();
            let times =
                add(floats((0..frames).map(|frame| frame as f64 / 60.0).collect()), frames, &kind("SCALAR"));
            let (mut samplers, mut channels) = (Vec::new(), Vec::new());
            for index in 0..bones.len() {
                let locals = self.clip.iter().map(|skeleton| {
                    let placed = |bone: &Bone| {
                        DMat4::from_rotation_translation(
                            skeleton[bone.joint.unwrap()].rotation,
                            skeleton[bone.joint.unwrap()].position,
                        )
                    };
                    Self::local(&bones, index, placed).to_scale_rotation_translation()
                });
                let rotations = add(
                    floats(locals.clone().flat_map(|local| local.1.to_array()).collect()),
                    frames,
                    &kind("VEC4"),
                );
                let translations =
                    add(floats(locals.flat_map(|local| local.2.to_array()).collect()), frames, &kind("VEC3"));
                for (output, path) in [(rotations, "rotation"), (translations, "translation")] {
                    channels.push(format!(
                        r#"{{"sampler":{},"target":{{"node":{index},"path":"{path}"}}}}"#,
                        samplers.len()
                    ));
                    samplers.push(format!(r#"{{"input":{times},"output":{output}}}"#));
                }
            }
            animations = format!(
                r#""animations":[{{"name":"Own","samplers":[{}],"channels":[{}]}}],"#,
                samplers.join(","),
                channels.join(",")
            );
        }

        let children = |parent: Option<usize>| {
            (0..bones.len()).filter(|child| bones[*child].parent == parent).collect::<Vec<_>>()
        };
        let mut nodes = String::new();
        for (index, bone) in bones.iter().enumerate() {
            let matrix = Self::local(&bones, index, |bone| bone.placed).to_cols_array();
            let _ = write!(
                nodes,
                r#"{{"name":"{}","matrix":{matrix:?},"children":{:?}}},"#,
                bone.name,
                children(Some(index))
            );
        }
        let (count, root, tops) = (bones.len(), self.root.to_cols_array(), children(None));
        let text = format!(
            r#"{{"asset":{{"version":"2.0"}},"scenes":[{{"nodes":[{count},{}]}}],{animations}
            "nodes":[{nodes}{{"name":"Armature","matrix":{root:?},"children":{tops:?}}},{{"name":"Head","mesh":0,"skin":0}}],
            "skins":[{{"joints":{:?},"inverseBindMatrices":3}}],
            "meshes":[{{"primitives":[{{"attributes":{{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2}}}}]}}],
            "buffers":[{{"uri":"body.bin","byteLength":{}}}],"bufferViews":[{}],"accessors":[{}]}}"#,
            count + 1,
            (0..count).collect::<Vec<_>>(),
            bytes.len(),
            views.join(","),
            accessors.join(","),
        );
        (text, bytes)
    }

    /// The same as text FBX, without the root or a clip.
    #[cfg_attr(not(feature = "fbx"), expect(dead_code))]
    pub fn fbx(&self) -> String {
        let bones = self.bones();
        let array = |numbers: Vec<f64>| {
            format!(
                "*{} {{\na: {}\n}}",
                numbers.len(),
                numbers.iter().map(f64::to_string).collect::<Vec<_>>().join(",")
            )
        };
        let corners =
            array(self.slivers(&bones).as_flattened().iter().flat_map(|corner| corner.to_array()).collect());
        let faces = array(
            (0..3 * bones.len() as i32)
                .map(|corner| if corner % 3 == 2 { !corner } else { corner })
                .map(f64::from)
                .collect(),
        );
        let mut objects = format!(
            "Model: 1, \"Model::Body\", \"Mesh\" {{\n}}\nDeformer: 3, \"Deformer::\", \"Skin\" {{\n}}\n\
             Geometry: 2, \"Geometry::\", \"Mesh\" {{\nVertices: {corners}\nPolygonVertexIndex: {faces}\n}}\n"
        );
        let mut links = "C: \"OO\",1,0\nC: \"OO\",2,1\nC: \"OO\",3,2\n".to_owned();
        for (index, bone) in bones.iter().enumerate() {
            let (_, rotation, DVec3 { x, y, z }) =
                Self::local(&bones, index, |bone| bone.placed).to_scale_rotation_translation();
            let [c, b, a] = <[f64; 3]>::from(rotation.to_euler(EulerRot::ZYX)).map(f64::to_degrees);
            let (node, cluster, first) = (100 + index, 500 + index, 3.0 * index as f64);
            let _ = write!(
                objects,
                "Model: {node}, \"Model::{}\", \"LimbNode\" {{\nProperties70: {{\nP: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A\",{x},{y},{z}\n\
                 P: \"Lcl Rotation\", \"Lcl Rotation\", \"\", \"A\",{a},{b},{c}\n}}\n}}\n\
                 Deformer: {cluster}, \"SubDeformer::\", \"Cluster\" {{\nIndexes: {}\nWeights: {}\nTransform: {}\nTransformLink: {}\n}}\n",
                bone.name,
                array(vec![first, first + 1.0, first + 2.0]),
                array(vec![1.0; 3]),
                array(bone.placed.inverse().to_cols_array().into()),
                array(bone.placed.to_cols_array().into()),
            );
            let parent = bone.parent.map_or(0, |parent| 100 + parent);
            let _ = write!(
                links,
                "C: \"OO\",{node},{parent}\nC: \"OO\",{cluster},3\nC: \"OO\",{node},{cluster}\n"
            );
        }
        format!(
            "; FBX 7.4.0 project file\nFBXHeaderExtension: {{\nFBXVersion: 7400\n}}\nObjects: {{\n{objects}}}\nConnections: {{\n{links}}}\n"
        )
    }

    /// Writes `body.gltf` and its buffer into `folder`.
    pub fn write(&self, folder: &Path) -> std::path::PathBuf {
        let (text, bytes) = self.gltf();
        std::fs::write(folder.join("body.bin"), bytes).unwrap();
        std::fs::write(folder.join("body.gltf"), text).unwrap();
        folder.join("body.gltf")
    }

    pub fn load(&self) -> Result<Figure, FileError> {
        self.load_with_rig("()")
    }

    pub fn load_with_rig(&self, rig: &str) -> Result<Figure, FileError> {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("body.rig"), rig).unwrap();
        Figure::load(&self.write(folder.path()), None)
    }
}
