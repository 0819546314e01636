//! The built-in figure: a runner in a hooded top, lofted from rings.

use super::{Figure, Look, Part, Vertex};
use crate::{
    geometry::hermite,
    math::{DVec3, Vec2, Vec3},
    pose::{Joint, Rig, Side},
};
use Joint::*;
use std::f64::consts::TAU;

const SIDES: usize = 14;
/// Rings made for each span between two that are listed.
const SMOOTHING: usize = 3;
const L: Side = Side::Left;

#[derive(Clone, Copy)]
enum Cloth {
    Top,
    Trousers,
    Skin,
    Accent,
    Pale,
}

/// A cross-section: its centre; its half-width along X and its half-thickness; and the joint that it
/// follows, with a second and that one's share.
type Ring = ([f64; 3], [f64; 2], Joint, Joint, f64);

/// The left half is listed; what is off the middle is mirrored.
#[rustfmt::skip]
const LOFTS: &[(Cloth, &[Ring])] = &[
    (Cloth::Top, &[
        ([0.0, 0.955, -0.004], [0.150, 0.098], Hips, Hips, 0.0),
        ([0.0, 0.965, -0.004], [0.168, 0.118], Hips, Hips, 0.0),
        ([0.0, 1.030, 0.000], [0.160, 0.114], Hips, Spine, 0.45),
        ([0.0, 1.130, 0.006], [0.152, 0.110], Spine, Chest, 0.15),
        ([0.0, 1.250, 0.010], [0.166, 0.120], Spine, Chest, 0.7),
        ([0.0, 1.360, 0.008], [0.182, 0.126], Chest, Chest, 0.0),
        ([0.0, 1.440, -0.004], [0.186, 0.106], Chest, Chest, 0.0),
        ([0.0, 1.495, -0.014], [0.130, 0.078], Chest, Chest, 0.0),
        ([0.0, 1.525, -0.016], [0.060, 0.056], Chest, Neck, 0.3),
    ]),
    // The hood, down.
    (Cloth::Accent, &[
        ([0.0, 1.370, -0.112], [0.030, 0.012], Chest, Chest, 0.0),
        ([0.0, 1.420, -0.100], [0.092, 0.046], Chest, Chest, 0.0),
        ([0.0, 1.490, -0.052], [0.118, 0.092], Chest, Chest, 0.0),
        ([0.0, 1.535, -0.034], [0.094, 0.088], Chest, Neck, 0.3),
        ([0.0, 1.545, -0.026], [0.050, 0.050], Chest, Neck, 0.4),
    ]),
    (Cloth::Skin, &[
        ([0.0, 1.500, -0.016], [0.050, 0.052], Neck, Chest, 0.4),
        ([0.0, 1.560, -0.008], [0.047, 0.050], Neck, Head, 0.4),
        ([0.0, 1.620, 0.000], [0.048, 0.052], Head, Head, 0.0),
    ]),
    (Cloth::Skin, &[
        ([0.0, 1.562, 0.058], [0.016, 0.016], Head, Head, 0.0),
        ([0.0, 1.580, 0.040], [0.050, 0.056], Head, Head, 0.0),
        ([0.0, 1.630, 0.018], [0.072, 0.088], Head, Head, 0.0),
        ([0.0, 1.690, 0.010], [0.079, 0.098], Head, Head, 0.0),
        ([0.0, 1.740, 0.008], [0.070, 0.086], Head, Head, 0.0),
    ]),
    // Glasses and a knitted cap.
    (Cloth::Trousers, &[
        ([0.0, 1.658, 0.040], [0.056, 0.064], Head, Head, 0.0),
        ([0.0, 1.664, 0.040], [0.075, 0.078], Head, Head, 0.0),
        ([0.0, 1.694, 0.039], [0.078, 0.080], Head, Head, 0.0),
        ([0.0, 1.700, 0.038], [0.056, 0.064], Head, Head, 0.0),
    ]),
    (Cloth::Trousers, &[
        ([0.0, 1.660, -0.030], [0.066, 0.064], Head, Head, 0.0),
        ([0.0, 1.712, 0.006], [0.086, 0.106], Head, Head, 0.0),
        ([0.0, 1.752, 0.004], [0.079, 0.097], Head, Head, 0.0),
        ([0.0, 1.786, -0.002], [0.052, 0.066], Head, Head, 0.0),
        ([0.0, 1.800, -0.006], [0.012, 0.016], Head, Head, 0.0),
    ]),
    (Cloth::Trousers, &[
        ([0.0, 0.835, -0.004], [0.040, 0.050], Hips, Hips, 0.0),
        ([0.0, 0.880, -0.012], [0.136, 0.100], Hips, Hips, 0.0),
        ([0.0, 0.940, -0.010], [0.162, 0.112], Hips, Hips, 0.0),
        ([0.0, 1.010, -0.002], [0.146, 0.100], Hips, Spine, 0.2),
    ]),
    (Cloth::Trousers, &[
        ([0.092, 0.125, -0.012], [0.036, 0.038], LowerLeg(L), LowerLeg(L), 0.0),
        ([0.092, 0.170, -0.012], [0.044, 0.047], LowerLeg(L), LowerLeg(L), 0.0),
        ([0.092, 0.270, -0.014], [0.054, 0.058], LowerLeg(L), LowerLeg(L), 0.0),
        ([0.092, 0.390, -0.014], [0.062, 0.070], LowerLeg(L), LowerLeg(L), 0.0),
        ([0.092, 0.460, -0.002], [0.061, 0.066], LowerLeg(L), UpperLeg(L), 0.12),
        ([0.092, 0.510, 0.006], [0.063, 0.069], LowerLeg(L), UpperLeg(L), 0.5),
        ([0.092, 0.570, 0.008], [0.069, 0.075], LowerLeg(L), UpperLeg(L), 0.92),
        ([0.092, 0.720, 0.008], [0.082, 0.092], UpperLeg(L), UpperLeg(L), 0.0),
        ([0.088, 0.850, -0.002], [0.087, 0.100], UpperLeg(L), Hips, 0.1),
        ([0.082, 0.930, -0.008], [0.084, 0.098], UpperLeg(L), Hips, 0.45),
        ([0.070, 0.990, -0.006], [0.056, 0.068], UpperLeg(L), Hips, 0.85),
    ]),
    (Cloth::Pale, &[
        ([0.092, 0.070, -0.012], [0.034, 0.038], Foot(L), LowerLeg(L), 0.3),
        ([0.092, 0.150, -0.012], [0.032, 0.034], LowerLeg(L), LowerLeg(L), 0.0),
    ]),
    (Cloth::Accent, &[
        ([0.092, 0.052, -0.078], [0.018, 0.026], Foot(L), Foot(L), 0.0),
        ([0.092, 0.058, -0.056], [0.040, 0.048], Foot(L), Foot(L), 0.0),
        ([0.092, 0.062, 0.010], [0.044, 0.052], Foot(L), Foot(L), 0.0),
        ([0.094, 0.046, 0.080], [0.048, 0.036], Foot(L), Toes(L), 0.1),
        ([0.095, 0.038, 0.130], [0.049, 0.028], Foot(L), Toes(L), 0.6),
        ([0.093, 0.034, 0.180], [0.038, 0.022], Toes(L), Toes(L), 0.0),
        ([0.091, 0.030, 0.200], [0.014, 0.010], Toes(L), Toes(L), 0.0),
    ]),
    (Cloth::Pale, &[
        ([0.092, 0.017, -0.084], [0.020, 0.012], Foot(L), Foot(L), 0.0),
        ([0.092, 0.017, -0.058], [0.046, 0.017], Foot(L), Foot(L), 0.0),
        ([0.094, 0.016, 0.080], [0.053, 0.016], Foot(L), Toes(L), 0.1),
        ([0.095, 0.015, 0.130], [0.055, 0.015], Foot(L), Toes(L), 0.6),
        ([0.093, 0.017, 0.184], [0.043, 0.015], Toes(L), Toes(L), 0.0),
        ([0.091, 0.020, 0.206], [0.016, 0.010], Toes(L), Toes(L), 0.0),
    ]),
    (Cloth::Top, &[
        ([0.366, 0.940, -0.012], [0.029, 0.031], LowerArm(L), LowerArm(L), 0.0),
        ([0.354, 0.975, -0.012], [0.037, 0.039], LowerArm(L), LowerArm(L), 0.0),
        ([0.314, 1.090, -0.012], [0.046, 0.048], LowerArm(L), UpperArm(L), 0.04),
        ([0.288, 1.166, -0.014], [0.046, 0.048], LowerArm(L), UpperArm(L), 0.5),
        ([0.264, 1.235, -0.012], [0.051, 0.054], LowerArm(L), UpperArm(L), 0.96),
        ([0.222, 1.360, -0.012], [0.058, 0.063], UpperArm(L), UpperArm(L), 0.0),
        ([0.192, 1.432, -0.012], [0.061, 0.066], UpperArm(L), Shoulder(L), 0.25),
        ([0.150, 1.470, -0.012], [0.040, 0.056], UpperArm(L), Shoulder(L), 0.8),
        ([0.100, 1.480, -0.012], [0.016, 0.030], Shoulder(L), Shoulder(L), 0.0),
    ]),
    (Cloth::Skin, &[
        ([0.404, 0.758, -0.004], [0.007, 0.020], Hand(L), Hand(L), 0.0),
        ([0.408, 0.782, -0.006], [0.014, 0.038], Hand(L), Hand(L), 0.0),
        ([0.400, 0.835, -0.010], [0.020, 0.045], Hand(L), Hand(L), 0.0),
        ([0.384, 0.885, -0.012], [0.022, 0.036], Hand(L), Hand(L), 0.0),
        ([0.374, 0.916, -0.012], [0.021, 0.026], Hand(L), LowerArm(L), 0.5),
        ([0.360, 0.958, -0.012], [0.023, 0.026], LowerArm(L), LowerArm(L), 0.0),
    ]),
    // The thumb.
    (Cloth::Skin, &[
        ([0.384, 0.815, 0.056], [0.007, 0.007], Hand(L), Hand(L), 0.0),
        ([0.382, 0.842, 0.046], [0.012, 0.012], Hand(L), Hand(L), 0.0),
        ([0.380, 0.890, 0.006], [0.016, 0.018], Hand(L), Hand(L), 0.0),
    ]),
];

fn rest(joint: Joint) -> DVec3 {
    let [x, y, z] = match joint {
        Hips => [0.0, 0.98, 0.0],
        Spine => [0.0, 1.07, -0.01],
        Chest => [0.0, 1.24, -0.01],
        Neck => [0.0, 1.5, -0.02],
        Head => [0.0, 1.59, 0.0],
        Shoulder(_) => [0.04, 1.45, -0.01],
        UpperArm(_) => [0.19, 1.44, -0.012],
        LowerArm(_) => [0.288, 1.166, -0.012],
        Hand(_) => [0.376, 0.912, -0.012],
        UpperLeg(_) => [0.092, 0.935, 0.0],
        LowerLeg(_) => [0.092, 0.51, 0.0],
        Foot(_) => [0.092, 0.09, -0.01],
        Toes(_) => [0.092, 0.025, 0.125],
    };
    DVec3::new(x * joint.side().map_or(1.0, Side::sign), y, z)
}

impl Figure {
    /// The built-in figure. Its first part is its top, for tinting.
    pub fn mannequin() -> Self {
        let colours = [
            [0.02, 0.32, 0.4],
            [0.022, 0.026, 0.04],
            [0.55, 0.31, 0.19],
            [0.95, 0.2, 0.02],
            [0.85, 0.85, 0.82],
        ];
        let look = |colour| Look { colour, image: None, is_two_sided: false };
        let mut parts =
            colours.map(|colour| Part { vertices: Vec::new(), triangles: Vec::new(), look: look(colour) });
        for (cloth, rings) in LOFTS {
            let sides = if rings[0].0[0] == 0.0 { &Side::BOTH[..1] } else { &Side::BOTH };
            sides.iter().for_each(|side| add_loft(&mut parts[*cloth as usize], rings, *side));
        }
        let mut places = Joint::all().map(rest);
        Self {
            rig: Rig::new(std::array::from_fn(|_| places.next().unwrap_or_default()))
                .expect("its limbs have length"),
            parts: parts.into(),
            bones: Joint::all().map(|joint| (joint, joint.to_string())).collect(),
            clip_names: Vec::new(),
            warnings: Vec::new(),
            clips: Vec::new(),
            rig_path: Default::default(),
        }
    }
}

/// Adds a closed tube through `rings`, which run upwards or, for a foot, forwards.
fn add_loft(part: &mut Part, rings: &[Ring], side: Side) {
    let (first, first_triangle) = (part.vertices.len(), part.triangles.len());
    let centre = |ring: &Ring| DVec3::from(ring.0);
    let course = centre(&rings[rings.len() - 1]) - centre(&rings[0]);
    let along = if course.z > course.y { DVec3::Z } else { course.with_z(0.0).normalize() };
    let across = DVec3::X.reject_from_normalized(along).normalize();
    let count = (rings.len() - 1) * SMOOTHING + 1;
    for step in 0..count {
        let span = (step / SMOOTHING).min(rings.len() - 2);
        let t = (step - span * SMOOTHING) as f64 / SMOOTHING as f64;
        let curve = |pick: fn(&Ring) -> DVec3| {
            let at = |index: usize| pick(&rings[index.min(rings.len() - 1)]);
            // Slopes no longer than the span keep a tight hem from looping.
            let most = at(span).distance(at(span + 1));
            let slope =
                |index: usize| ((at(index + 1) - at(index.max(1) - 1)) * 0.5).clamp_length_max(most * 1.5);
            hermite([at(span), at(span + 1)], [slope(span), slope(span + 1)], t)
        };
        let (middle, radii) =
            (curve(|ring| ring.0.into()), curve(|ring| DVec3::new(ring.1[0], ring.1[1], 0.0)));
        let pulls =
            [(rings[span], 1.0 - t), (rings[span + 1], t)].map(|((.., joint, second, share), weight)| {
                [(joint, weight * (1.0 - share)), (second, weight * share)]
            });
        let pulls = pulls.as_flattened();
        for corner in 0..SIDES {
            let (sin, cos) = (TAU * corner as f64 / SIDES as f64).sin_cos();
            let point = middle + across * (radii.x * cos) + along.cross(across) * (radii.y * sin);
            part.vertices.push(Vertex {
                position: point.with_x(point.x * side.sign()).as_vec3(),
                normal: Vec3::ZERO,
                uv: Vec2::ZERO,
                // A joint's mirror comes next after it.
                joints: [0, 1, 2, 3].map(|slot| {
                    (pulls[slot].0.index() + pulls[slot].0.side().map_or(0, |_| side as usize)) as u8
                }),
                weights: [0, 1, 2, 3].map(|slot| pulls[slot].1 as f32),
            });
        }
    }
    let at = |ring: usize, corner: usize| (first + ring * SIDES + corner % SIDES) as u32;
    for (ring, corner) in (0..count - 1).flat_map(|ring| (0..SIDES).map(move |corner| (ring, corner))) {
        let quad = [at(ring, corner), at(ring, corner + 1), at(ring + 1, corner + 1), at(ring + 1, corner)];
        part.triangles.extend([[quad[0], quad[1], quad[2]], [quad[0], quad[2], quad[3]]]);
    }
    for corner in 1..SIDES - 1 {
        let last = count - 1;
        part.triangles.extend([
            [at(0, 0), at(0, corner + 1), at(0, corner)],
            [at(last, 0), at(last, corner), at(last, corner + 1)],
        ]);
    }
    for corners in &mut part.triangles[first_triangle..] {
        if side == Side::Right {
            corners.swap(1, 2);
        }
        let [a, b, c] = corners.map(|corner| part.vertices[corner as usize].position);
        corners.iter().for_each(|corner| part.vertices[*corner as usize].normal += (b - a).cross(c - a));
    }
    part.vertices[first..].iter_mut().for_each(|vertex| vertex.normal = vertex.normal.normalize_or(Vec3::Y));
}
