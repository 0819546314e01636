//! Poses a humanoid from what a character is doing. Nothing flows back into the simulation.
//!
//! A key pose says where the trunk is and which way each limb points and how far it bends, so it fits
//! any proportions. Each tick samples one, eases out the difference from the last, plants feet and
//! hands on the real geometry, brings the body within their reach, and solves the limbs.
//!
//! Figure space has the feet at its origin, +Y up, +Z forward and +X to the left, and is in metres
//! for a figure 1.8 m tall.

mod animator;
mod book;
mod capture;
mod carriage;
mod clearance;
mod feet;
mod hands;
mod joint;
mod limb;
mod measure;
mod motion;
mod place;
mod player;
mod posture;
mod restraint;
mod rig;
mod skeleton;
mod solver;
mod steps;
mod tuning;

pub use animator::{Animator, Touch, TouchKind};
pub use book::PoseBook;
pub use capture::Clip;
pub use joint::{Joint, Side};
pub use measure::{Measure, Spread};
pub use rig::Rig;
pub use skeleton::{JointPose, Skeleton};
pub use tuning::AnimationTuning;

/// From 0 at `from` to 1 at `to`, level at both ends. `to` may be the smaller.
fn smoothstep(from: f64, to: f64, value: f64) -> f64 {
    crate::geometry::ease(((value - from) / (to - from)).clamp(0.0, 1.0))
}

/// The share of something that is left after `dt` seconds, if it fades with this time constant.
fn fading(seconds: f64, dt: f64) -> f64 {
    libm::exp(-dt / seconds)
}
