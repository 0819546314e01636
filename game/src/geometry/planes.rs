//! Finds the allowed displacement nearest to a target.
//!
//! Each contact forbids one side of a plane. When the answer so far breaks a further plane, the
//! new answer lies on that plane, so the search goes down from space to a face to a crease.

use crate::math::DVec3;

/// Metres by which a plane may be broken through rounding.
const ROUNDING: f64 = 1e-10;
/// The sine of an angle too small to give two planes a crease.
const PARALLEL: f64 = 1e-7;

/// Allows the displacements `d` with `normal . d + gap >= 0`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    /// Unit direction of the allowed side.
    pub normal: DVec3,
    /// Metres of free travel towards the plane; negative when it demands a push out.
    pub gap: f64,
}

impl Plane {
    /// The gap that is left after `displacement`.
    #[inline]
    pub fn gap_after(&self, displacement: DVec3) -> f64 {
        self.normal.dot(displacement) + self.gap
    }

    /// The height of this plane, which must not be vertical, over the level part of `displacement`.
    #[inline]
    pub fn height_at(&self, displacement: DVec3) -> f64 {
        -(self.normal.x * displacement.x + self.normal.z * displacement.z + self.gap) / self.normal.y
    }

    /// The vertical plane through the line where this one meets `floor`; none if they are parallel.
    #[inline]
    pub fn upright_on(&self, floor: &Plane) -> Option<Plane> {
        let share = self.normal.y / floor.normal.y;
        let normal = (self.normal - floor.normal * share).with_y(0.0);
        let length = normal.length();
        (length > 1e-4).then(|| {
            let scale = length.recip();
            Plane { normal: normal * scale, gap: (self.gap - floor.gap * share) * scale }
        })
    }
}

/// The displacement nearest to `target` that every plane allows, or none if they contradict.
#[inline]
pub fn nearest_allowed(planes: &[Plane], target: DVec3) -> Option<DVec3> {
    let mut answer = target;
    for (index, plane) in planes.iter().enumerate() {
        if plane.gap_after(answer) < -ROUNDING {
            answer = nearest_on_face(plane, &planes[..index], target)?;
        }
    }
    Some(answer)
}

#[inline]
fn nearest_on_face(face: &Plane, others: &[Plane], target: DVec3) -> Option<DVec3> {
    let projected = target - face.normal * face.gap_after(target);
    let mut answer = projected;
    for (index, plane) in others.iter().enumerate() {
        if plane.gap_after(answer) < -ROUNDING {
            answer = nearest_on_crease(face, plane, &others[..index], projected)?;
        }
    }
    Some(answer)
}

fn nearest_on_crease(face: &Plane, second: &Plane, others: &[Plane], on_face: DVec3) -> Option<DVec3> {
    let crease = face.normal.cross(second.normal);
    let sine = crease.length();
    if sine < PARALLEL {
        return None;
    }
    let along = crease / sine;
    let start = on_face - along.cross(face.normal) * (second.gap_after(on_face) / sine);
    let (mut least, mut most) = (f64::NEG_INFINITY, f64::INFINITY);
    for plane in others {
        let (rate, gap) = (plane.normal.dot(along), plane.gap_after(start) + ROUNDING * 0.5);
        if rate > PARALLEL {
            least = least.max(-gap / rate);
        } else if rate < -PARALLEL {
            most = most.min(-gap / rate);
        } else if gap < -ROUNDING {
            return None;
        }
    }
    (least <= most).then(|| start + along * 0.0f64.clamp(least, most))
}
