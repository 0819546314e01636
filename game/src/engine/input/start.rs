//! Lets the editor start the player somewhere else, without changing the scene.

use crate::math::DVec3;

/// The environment variable that holds `x,y,z,yaw`, in metres and radians. The editor starts the game
/// as another process, whose arguments are the game's own to define.
pub const START_VARIABLE: &str = "FYROX_PARKOUR_START";

/// The variable's value for these feet and this yaw.
pub fn start_text(feet: DVec3, yaw: f64) -> String {
    format!("{},{},{},{yaw}", feet.x, feet.y, feet.z)
}

/// Where the variable says to start, the first time that this is called.
pub(super) fn take_start() -> Option<(DVec3, f64)> {
    static IS_TAKEN: std::sync::atomic::AtomicBool = std::sync::atomic::AtomicBool::new(false);
    let text = std::env::var(START_VARIABLE)
        .ok()
        .filter(|_| !IS_TAKEN.swap(true, std::sync::atomic::Ordering::Relaxed))?;
    let numbers: Vec<f64> = text
        .split(',')
        .map(|number| number.parse().ok().filter(|number: &f64| number.is_finite()))
        .collect::<Option<_>>()?;
    let &[x, y, z, yaw] = &numbers[..] else { return None };
    Some((DVec3::new(x, y, z), yaw))
}
