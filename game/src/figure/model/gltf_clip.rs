//! Samples a glTF animation.

use super::{ModelClip, ModelNode};
use crate::{
    files::FileError,
    geometry::hermite,
    gltf_file::{FLOATS, GltfFile, Placed, holds},
    math::{Mat4, Quat, Vec3, Vec4},
};
use gltf::{
    Animation,
    accessor::{DataType, Dimensions},
    animation::{Channel, Interpolation, Property, util::ReadOutputs},
};
use std::{collections::HashMap, path::Path};

struct Track {
    times: Vec<f32>,
    /// A spline has three for each time: the slope in, the value and the slope out.
    values: Vec<Vec4>,
    interpolation: Interpolation,
    is_rotation: bool,
}

impl Track {
    fn read(file: &GltfFile, channel: &Channel) -> Option<Self> {
        const SIGNED_SHARES: &[DataType] =
            &[DataType::F32, DataType::I8, DataType::U8, DataType::I16, DataType::U16];
        let (sampler, is_rotation) = (channel.sampler(), channel.target().property() == Property::Rotation);
        let (types, dimensions) =
            if is_rotation { (SIGNED_SHARES, Dimensions::Vec4) } else { (FLOATS, Dimensions::Vec3) };
        if !holds(&sampler.input(), FLOATS, Dimensions::Scalar)
            || !holds(&sampler.output(), types, dimensions)
        {
            return None;
        }
        let reader = channel.reader(|buffer| file.buffer(buffer));
        let values: Vec<Vec4> = match reader.read_outputs()? {
            ReadOutputs::Translations(values) | ReadOutputs::Scales(values) => {
                values.map(|value| Vec3::from(value).extend(0.0)).collect()
            }
            ReadOutputs::Rotations(values) => values.into_f32().map(Vec4::from).collect(),
            ReadOutputs::MorphTargetWeights(_) => return None,
        };
        let (times, interpolation) = (reader.read_inputs()?.collect::<Vec<_>>(), sampler.interpolation());
        let per_time = if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
        let is_sound = values.len() == times.len() * per_time
            && times.is_sorted()
            && times.iter().all(|time| time.is_finite());
        (is_sound && values.iter().all(|value| value.is_finite())).then_some(Self {
            times,
            values,
            interpolation,
            is_rotation,
        })
    }

    fn at(&self, time: f32) -> Vec4 {
        let next = self.times.partition_point(|key| *key <= time);
        let (from, to) = (next.max(1) - 1, next.min(self.times.len() - 1));
        let span = self.times[to] - self.times[from];
        let share = if span > 0.0 { (time - self.times[from]) / span } else { 0.0 };
        let value = |index: usize| self.values[index];
        match self.interpolation {
            Interpolation::Step => value(from),
            Interpolation::Linear if self.is_rotation => {
                rotation(value(from)).slerp(rotation(value(to)), share).into()
            }
            Interpolation::Linear => value(from).lerp(value(to), share),
            Interpolation::CubicSpline => {
                let slopes = [3 * from + 2, 3 * to].map(|index| (value(index) * span).as_dvec4());
                hermite([from, to].map(|key| value(3 * key + 1).as_dvec4()), slopes, share.into()).as_vec4()
            }
        }
    }
}

fn rotation(value: Vec4) -> Quat {
    Quat::from_vec4(value.normalize_or(Vec4::W))
}

pub(super) fn read(
    (path, name): (&Path, &str),
    file: &GltfFile,
    animation: &Animation,
    placed: &[Placed],
    (nodes, kept): (&[ModelNode], &[usize]),
) -> Result<ModelClip, FileError> {
    let damaged = || FileError::new(path, format!("its clip `{name}` is damaged or cut off"));
    // The crate checks neither of these before it unwraps them.
    let written = &file.document.as_json().animations[animation.index()].channels;
    let has_target = |channel: &gltf::json::animation::Channel| {
        channel.target.node.value() < file.document.nodes().len()
            && matches!(channel.target.path, gltf::json::validation::Checked::Valid(_))
    };
    if !written.iter().all(has_target) {
        return Err(damaged());
    }
    let mut tracks = HashMap::new();
    for channel in
        animation.channels().filter(|channel| channel.target().property() != Property::MorphTargetWeights)
    {
        let target = (channel.target().node().index(), channel.target().property() as u8);
        tracks.insert(target, Track::read(file, &channel).ok_or_else(damaged)?);
    }
    let times = tracks.values().flat_map(|track| &track.times).map(|time| f64::from(*time));
    let span = times.fold(None, |span: Option<[f64; 2]>, time| {
        Some(span.map_or([time; 2], |[start, end]| [start.min(time), end.max(time)]))
    });
    ModelClip::sample((path, name), (nodes, kept), span.unwrap_or_default(), |index, time| {
        let node = &placed[index].node;
        let at = |property: Property| {
            tracks.get(&(node.index(), property as u8)).map(|track| track.at(time as f32))
        };
        let (translation, turn, scale) = node.transform().decomposed();
        Mat4::from_scale_rotation_translation(
            at(Property::Scale).map_or(scale.into(), Vec4::truncate),
            rotation(at(Property::Rotation).unwrap_or(turn.into())),
            at(Property::Translation).map_or(translation.into(), Vec4::truncate),
        )
        .as_dmat4()
    })
}
