//! What it takes to simulate a recording again.

use crate::{
    files::{Value, declarations},
    geometry::Primitive,
    math::DPose3,
    plain,
    settings::Settings,
    sim::{Call, Intent},
    world::{BodyId, BodyKind, Groups, Shape, World},
};
use serde::{Deserialize, Serialize};

/// Something that happened to the world between two ticks.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum Change {
    /// [`World::begin_tick`].
    TickBegan(f64),
    Moved(BodyId, #[serde(with = "plain::pose")] DPose3),
    Removed(BodyId),
    /// Another character's capsule came in: its radius and its height.
    Joined(BodyId, [f64; 2], Groups, #[serde(with = "plain::pose")] DPose3),
}

/// Where a recording starts from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Opening {
    pub level: u32,
    /// From the level as it was loaded.
    pub changes: Vec<Change>,
    pub settings: Tuned,
    pub character: Vec<u8>,
}

/// What went into one tick, in this order.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Cause {
    pub changes: Vec<Change>,
    pub settings: Option<Tuned>,
    pub calls: Vec<Call>,
    pub intent: Intent,
}

/// Settings, exactly, unlike a file, which rounds; and the size and pace that they are adjusted by.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Tuned(Vec<Value>, [f64; 2]);

impl Tuned {
    pub fn new((settings, adjustment): &(Settings, [f64; 2])) -> Self {
        Self(declarations(settings).into_iter().map(|setting| setting.value).collect(), *adjustment)
    }

    /// The settings in force. None unless the values are allowed in this version.
    pub fn settings(&self) -> Option<Settings> {
        let (Self(values, [size, pace]), mut settings) = (self, Settings::default());
        let declared = declarations(&settings);
        let all_fit = declared.len() == values.len()
            && [size, pace].into_iter().all(|factor| Settings::ADJUSTMENTS.contains(factor))
            && declared.iter().zip(values).all(|(setting, value)| setting.set(&mut settings, value.clone()));
        all_fit.then(|| settings.adjusted(*size, *pace))
    }
}

/// The radius and height of a character's capsule.
pub(super) fn capsule_of(shape: &Shape) -> Option<[f64; 2]> {
    let Shape::Convex(Primitive::Capsule { ends, radius }) = shape else { return None };
    Some([*radius, ends[1].y + radius])
}

/// A checksum of each body's bounds, kind, groups and any triangles.
pub(super) fn fingerprint(world: &World) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    for body in world.bodies().filter(|body| body.kind() != BodyKind::Character) {
        let corners = match body.shape() {
            Shape::Mesh(mesh) => mesh.triangles().as_flattened(),
            Shape::Convex(_) => &[],
        };
        let bounds = [body.bounds().min, body.bounds().max].map(|corner| corner.as_vec3());
        // Adding zero makes one of the two zeros.
        let bits =
            corners.iter().chain(&bounds).flat_map(|corner| (*corner + 0.0).to_array()).map(f32::to_bits);
        bits.chain([body.kind() as u32, body.groups().memberships, body.groups().filter])
            .for_each(|word| hasher.update(&word.to_le_bytes()));
    }
    hasher.finalize()
}
