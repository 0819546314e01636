//! Brings a model into figure space: upright, facing +Z, 1.8 m tall, and skinned to the joints.

use super::{
    Figure, Part, RigFile, Vertex,
    model::{Model, ModelMesh},
    naming::JointMap,
};
use crate::{
    math::{DMat3, DMat4, DVec3},
    pose::{Clip, Joint, JointPose, Rig, Side, Skeleton},
};
use std::{array, collections::BTreeMap};

/// A direction within this cosine of one of the model's axes is that axis.
const ALONG_AXIS: f64 = 0.9;

pub(super) fn fit(model: &Model, map: &JointMap, rig_file: &RigFile) -> Result<Figure, String> {
    let shown: Vec<_> =
        model.meshes.iter().filter(|mesh| !rig_file.hide.contains(&model.nodes[mesh.node].name)).collect();
    let to_figure =
        find_space(model, map, &shown).ok_or("has joints that do not make an upright body with two sides")?;
    let rest = rest_places(|joint| Some((to_figure * model.nodes[map.node(joint)?].world).w_axis.truncate()));
    let rig = Rig::new(rest).map_err(|joint| {
        let bone = map.node(joint).map_or("", |node| &model.nodes[node].name);
        format!("its {joint}, `{bone}`, is in the same place as the joint above it")
    })?;

    let owners = owners(model, map, &rig, &to_figure);
    let mut parts: Vec<Part> = Vec::new();
    for mesh in shown {
        let index = parts.iter().position(|part| part.look == mesh.look).unwrap_or_else(|| {
            parts.push(Part { vertices: Vec::new(), triangles: Vec::new(), look: mesh.look.clone() });
            parts.len() - 1
        });
        add_mesh(&mut parts[index], mesh, &owners, &to_figure);
    }
    let clips = rig_file.clips.iter().filter_map(|(state, name)| {
        let clip = model.clips.iter().find(|clip| clip.name == *name)?;
        let frames =
            clip.frames.iter().map(|worlds| skeleton_at(model, map, &rig, &to_figure, worlds)).collect();
        Some(Clip { replaces: state.clone(), seconds: clip.seconds, frames })
    });
    Ok(Figure {
        clips: clips.collect(),
        rig,
        parts,
        bones: Joint::all()
            .filter_map(|joint| Some((joint, model.nodes[map.node(joint)?].name.clone())))
            .collect(),
        clip_names: model.clip_names.clone(),
        warnings: model.warnings.clone(),
        rig_path: Default::default(),
    })
}

/// From the model's space to figure space.
fn find_space(model: &Model, map: &JointMap, meshes: &[&ModelMesh]) -> Option<DMat4> {
    let place = |joint: Joint| Some(model.nodes[map.node(joint)?].world.w_axis.truncate());
    let pair = |joint: fn(Side) -> Joint| Some([place(joint(Side::Left))?, place(joint(Side::Right))?]);
    let ([left, right], feet, head) = (pair(Joint::UpperLeg)?, pair(Joint::Foot)?, place(Joint::Head)?);
    let snapped = |direction: DVec3| {
        let unit = direction.try_normalize()?;
        Some(
            DVec3::AXES
                .into_iter()
                .flat_map(|axis| [axis, -axis])
                .find(|axis| axis.dot(unit) > ALONG_AXIS)
                .unwrap_or(unit),
        )
    };
    let up = snapped(head - feet[0].midpoint(feet[1]))?;
    let across = snapped(left - right)?.reject_from_normalized(up).try_normalize()?;
    let turn = DMat3::from_cols(across, up, across.cross(up)).transpose();

    // Props such as a sword or a hat have no say in the height.
    let heights = meshes
        .iter()
        .filter(|mesh| mesh.is_skinned)
        .flat_map(|mesh| &mesh.vertices)
        .map(|vertex| vertex.position.dot(up));
    let (low, high) =
        heights.fold((f64::MAX, f64::MIN), |(low, high), height| (low.min(height), high.max(height)));
    // Where the skin is missing or is not round the bones, usual proportions stand in for it.
    let ankle = feet[0].dot(up).min(feet[1].dot(up));
    let span = head.dot(up) - ankle;
    let is_floor = |height: &f64| (ankle - 0.25 * span..=ankle).contains(height);
    let floor = [low, 0.0].into_iter().find(is_floor).unwrap_or(ankle - 0.055 * span);
    let top = Some(high)
        .filter(|high| (0.05..3.0).contains(&((high - head.dot(up)) / span)))
        .unwrap_or(head.dot(up) + 0.15 * span);
    let scale = Rig::HEIGHT / (top - floor);
    let origin = (turn * left.midpoint(right)).with_y(floor);
    let space =
        DMat4::from_scale(DVec3::splat(scale)) * DMat4::from_translation(-origin) * DMat4::from_mat3(turn);
    (space.is_finite() && left.dot(up) > ankle).then_some(space)
}

/// Each joint's place, with a likely one for any that the model lacks.
fn rest_places(place: impl Fn(Joint) -> Option<DVec3>) -> [DVec3; Joint::COUNT] {
    let at = |joint| place(joint).unwrap_or_default();
    let (hips, head) = (at(Joint::Hips), at(Joint::Head));
    let likely = |joint| match joint {
        Joint::Spine => hips.lerp(head, 0.2),
        Joint::Chest => hips.lerp(head, 0.5),
        Joint::Shoulder(side) => at(Joint::UpperArm(side)),
        Joint::Toes(side) => (at(Joint::Foot(side)) + DVec3::Z * (0.15 * hips.y)).with_y(0.0),
        _ => head,
    };
    let mut joints = Joint::all();
    array::from_fn(|_| {
        joints.next().map_or(DVec3::ZERO, |joint| place(joint).unwrap_or_else(|| likely(joint)))
    })
}

/// The joint that each node moves with: its own, or its nearest ancestor's, or else the one whose
/// bone it is nearest to.
fn owners(model: &Model, map: &JointMap, rig: &Rig, to_figure: &DMat4) -> Vec<u8> {
    let nearest = |point: DVec3| {
        let bones = Joint::all().filter_map(|end| Some((end.parent()?, end)));
        let distance = |(start, end): &(Joint, Joint)| {
            let (start, span) = (rig.rest(*start), rig.rest(*end) - rig.rest(*start));
            point.distance(
                start + span * ((point - start).dot(span) / span.length_squared().max(1e-9)).clamp(0.0, 1.0),
            )
        };
        bones.min_by(|a, b| distance(a).total_cmp(&distance(b))).map_or(Joint::Hips, |(start, _)| start)
    };
    let mut inherited: Vec<Option<Joint>> = Vec::new();
    for (index, node) in model.nodes.iter().enumerate() {
        let own = Joint::all().find(|joint| map.node(*joint) == Some(index));
        inherited.push(own.or_else(|| inherited[node.parent?]));
    }
    let place = |index: usize| (*to_figure * model.nodes[index].world).w_axis.truncate();
    (inherited.into_iter().enumerate())
        .map(|(index, joint)| joint.unwrap_or_else(|| nearest(place(index))).index() as u8)
        .collect()
}

fn add_mesh(part: &mut Part, mesh: &ModelMesh, owners: &[u8], to_figure: &DMat4) {
    let first = part.vertices.len() as u32;
    part.triangles.extend(mesh.triangles.iter().map(|corners| corners.map(|corner| first + corner)));
    part.vertices.extend(mesh.vertices.iter().map(|vertex| {
        let mut shares: [(u8, f32); Joint::COUNT] = array::from_fn(|joint| (joint as u8, 0.0));
        vertex.pulls.iter().for_each(|(node, weight)| shares[owners[*node] as usize].1 += weight);
        shares.select_nth_unstable_by(4, |a, b| b.1.total_cmp(&a.1));
        let total: f32 = shares[..4].iter().map(|share| share.1).sum();
        Vertex {
            position: to_figure.transform_point3(vertex.position).as_vec3(),
            normal: to_figure.transform_vector3(vertex.normal).normalize_or(DVec3::Y).as_vec3(),
            uv: vertex.uv,
            joints: array::from_fn(|slot| shares[slot].0),
            weights: array::from_fn(|slot| shares[slot].1 / total),
        }
    }));
}

/// The joints when the nodes that they are mapped to have these world matrices.
fn skeleton_at(
    model: &Model,
    map: &JointMap,
    rig: &Rig,
    to_figure: &DMat4,
    worlds: &BTreeMap<usize, DMat4>,
) -> Skeleton {
    let mut skeleton = Skeleton::at_rest(rig);
    for joint in Joint::all() {
        // A joint that the model lacks moves with the one above it.
        let node =
            std::iter::successors(Some(joint), |joint| joint.parent()).find_map(|joint| map.node(joint));
        let moved =
            node.map(|node| *to_figure * worlds[&node] * (*to_figure * model.nodes[node].world).inverse());
        if let Some(moved) = moved.filter(|moved| moved.determinant().is_normal()) {
            let rotation = moved.to_scale_rotation_translation().1.normalize();
            skeleton[joint] = JointPose { position: moved.transform_point3(rig.rest(joint)), rotation };
        }
    }
    skeleton
}
