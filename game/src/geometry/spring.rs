//! Easing: critically damped springs that never overshoot, and a cubic.

use std::f64::consts::{PI, TAU};

/// Moves `current` towards `target` over about `smooth_time` seconds. `rate`, in units a second,
/// is the spring's memory and starts at zero.
#[inline]
pub fn smooth_damp(current: f64, target: f64, rate: &mut f64, smooth_time: f64, dt: f64) -> f64 {
    let omega = 2.0 / smooth_time.max(0.0001);
    let x = omega * dt;
    let decay = 1.0 / (1.0 + x + 0.48 * x * x + 0.235 * x * x * x);
    let offset = current - target;
    let push = (*rate + omega * offset) * dt;
    let next_offset = (offset + push) * decay;
    // The lower limit also keeps a settled spring out of slow subnormal numbers.
    if next_offset * offset.signum() < 1e-12 || offset == 0.0 {
        *rate = 0.0;
        return target;
    }
    *rate = (*rate - omega * push) * decay;
    target + next_offset
}

/// [`smooth_damp`] for angles in radians, the short way round. The result is wrapped.
#[inline]
pub fn smooth_damp_angle(current: f64, target: f64, rate: &mut f64, smooth_time: f64, dt: f64) -> f64 {
    let nearest_target = current + wrap_angle(target - current);
    wrap_angle(smooth_damp(current, nearest_target, rate, smooth_time, dt))
}

/// The same angle in radians, above -pi and up to pi.
#[inline]
pub fn wrap_angle(angle: f64) -> f64 {
    if -PI < angle && angle <= PI { angle } else { PI - (PI - angle).rem_euclid(TAU) }
}

/// From 0 to 1 as `share` goes from 0 to 1, and level at both ends.
#[inline]
pub fn ease(share: f64) -> f64 {
    share * share * (3.0 - 2.0 * share)
}

/// The cubic between two values with these slopes, at `t` from 0 to 1.
#[inline]
pub fn hermite<T>([from, to]: [T; 2], [leaving, arriving]: [T; 2], t: f64) -> T
where
    T: std::ops::Add<Output = T> + std::ops::Mul<f64, Output = T>,
{
    let (eased, rest) = (ease(t), 1.0 - t);
    from * (1.0 - eased) + to * eased + leaving * (t * rest * rest) + arriving * (-t * t * rest)
}
