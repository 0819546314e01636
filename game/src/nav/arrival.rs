//! Eases off the stick so that a character stops on a point.

use crate::sim::Movement;

/// The share of the stick, from 0 to 1, with which a character that is going at `speed` m/s comes to rest
/// after `distance` metres, in ticks of `dt` seconds. It is full until the last moment.
pub(super) fn stick_to_stop_at(distance: f64, speed: f64, movement: &Movement, sprint: bool, dt: f64) -> f64 {
    // Each tick closes this share of the gap to the stick's speed, so a character that lets go at a
    // speed coasts for `dt / share` seconds' worth of it, counting this tick.
    let share = (dt * movement.speed_change_rate).min(1.0);
    let next_speed = distance * share / dt;
    let full_speed = movement.full_speed(sprint);
    ((speed + (next_speed - speed) / share) / full_speed.max(1e-9)).clamp(0.0, 1.0)
}
