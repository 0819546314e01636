//! A whole-body pose as plain numbers, which blend, mirror and fit any rig.

use super::Side;
use crate::math::{DQuat, DVec3, EulerRot};
use std::{
    array,
    ops::{Index, IndexMut},
};

/// The first number of each part. Angles are in degrees.
pub(super) mod part {
    /// Left, up and forward, in heights of the pelvis at rest.
    pub const HIPS: usize = 0;
    /// Pitch forward, turn left and roll left: of the pelvis, the chest on it, and the head on that.
    pub const TILT: usize = 3;
    pub const SPINE: usize = 6;
    pub const HEAD: usize = 9;
    /// Swing forward, spread outward, bend, and swivel outward, for each side.
    pub const ARM: [usize; 2] = [12, 16];
    /// The same, and then how far the toes point down.
    pub const LEG: [usize; 2] = [20, 25];
    /// From 0 to 1, how firmly each hand is on the ledge.
    pub const GRIP: usize = 30;
    pub const COUNT: usize = 32;
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Posture(pub [f64; part::COUNT]);

impl Index<usize> for Posture {
    type Output = f64;

    #[inline]
    fn index(&self, index: usize) -> &f64 {
        &self.0[index]
    }
}

impl IndexMut<usize> for Posture {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut f64 {
        &mut self.0[index]
    }
}

impl Posture {
    /// Upright, with everything hanging.
    pub fn standing() -> Self {
        let mut posture = Self::default();
        posture[part::HIPS + 1] = 1.0;
        posture
    }

    pub fn set(&mut self, first: usize, values: &[f64]) {
        self.0[first..first + values.len()].copy_from_slice(values);
    }

    #[inline]
    pub fn lerp(&self, other: &Self, share: f64) -> Self {
        Self(array::from_fn(|index| self[index] + (other[index] - self[index]) * share))
    }

    /// With left and right swapped.
    #[inline]
    pub fn mirrored(&self) -> Self {
        use part::*;
        let mut mirrored = *self;
        for index in [HIPS, TILT + 1, TILT + 2, SPINE + 1, SPINE + 2, HEAD + 1, HEAD + 2] {
            mirrored[index] = -self[index];
        }
        for [left, right] in [ARM, LEG, [GRIP, GRIP + 1]] {
            mirrored.0[left..2 * right - left].rotate_left(right - left);
        }
        mirrored
    }

    #[inline]
    pub fn vector(&self, first: usize) -> DVec3 {
        DVec3::from_slice(&self.0[first..])
    }

    /// A part of the trunk's rotation on the part below it.
    #[inline]
    pub fn turn(&self, first: usize) -> DQuat {
        let [pitch, yaw, roll] = self.vector(first).to_array().map(f64::to_radians);
        DQuat::from_euler(EulerRot::YXZ, yaw, pitch, -roll)
    }

    /// The inverse of [`Self::turn`], taking the angles nearest to those that it has.
    pub fn set_turn(&mut self, first: usize, rotation: DQuat) {
        let (yaw, pitch, roll) = rotation.to_euler(EulerRot::YXZ);
        let [pitch, yaw, roll] = [pitch, yaw, -roll].map(f64::to_degrees);
        self.set_nearest(
            [first, first + 1, first + 2],
            [[pitch, yaw, roll], [180.0 - pitch, yaw + 180.0, roll + 180.0]],
        );
    }

    /// The frame of the line from a limb's root to its end, on the trunk. `flex` is the limb's.
    #[inline]
    pub fn aim(&self, first: usize, side: Side, flex: f64) -> DQuat {
        let [swing, spread, swivel] = [0, 1, 3].map(|offset| self[first + offset].to_radians());
        DQuat::from_euler(EulerRot::XZY, -swing, spread * side.sign(), swivel * side.sign() * flex)
    }

    /// The inverse of [`Self::aim`], taking the angles nearest to those that it has.
    pub fn set_aim(&mut self, first: usize, side: Side, flex: f64, frame: DQuat) {
        let (x, z, y) = frame.to_euler(EulerRot::XZY);
        let [swing, spread, swivel] = [-x, z * side.sign(), y * side.sign() * flex].map(f64::to_degrees);
        self.set_nearest(
            [first, first + 1, first + 3],
            [[swing, spread, swivel], [swing + 180.0, 180.0 - spread, swivel + 180.0]],
        );
    }

    fn set_nearest(&mut self, indices: [usize; 3], same_rotations: [[f64; 3]; 2]) {
        let changes = same_rotations.map(|angles| {
            DVec3::from_array(array::from_fn(|axis| wrap_degrees(angles[axis] - self[indices[axis]])))
        });
        let change = if changes[0].length() <= changes[1].length() { changes[0] } else { changes[1] };
        (0..3).for_each(|axis| self[indices[axis]] += change[axis]);
    }
}

#[inline]
pub(super) fn wrap_degrees(degrees: f64) -> f64 {
    degrees - 360.0 * (degrees / 360.0).round()
}
