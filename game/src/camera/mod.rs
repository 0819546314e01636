//! An orbit camera: look input and a character in, a view out. Only its yaw reaches the simulation.

mod effects;
mod subject;
mod tuning;

pub use subject::Subject;
pub use tuning::CameraTuning;

use crate::{
    geometry::{Axis, direction_of, smooth_damp, wrap_angle},
    math::{DQuat, DVec2, DVec3},
    world::{BodyKind, Filter, Nearby, World},
};
use effects::{EasedEffects, Effects};

/// Metres kept between the camera's sphere and what stopped it, so that the next sweep starts clear.
const CLEARANCE: f64 = 0.005;
/// The pivot never trails the character by more metres than this, however fast it falls.
const LONGEST_LAG: f64 = 1.0;
/// About how many seconds a swing behind the character takes.
const SWING_TIME: f64 = 0.6;
/// A ducked camera is this far above the feet, as a share of the standing height.
const DUCKED_HEIGHT: f64 = 0.36;
/// A low subject's roof is sought this many seconds ahead, so that the camera is down in time.
const DUCK_FORESIGHT: f64 = 0.35;

/// Where a camera is and which way it looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// In metres.
    pub position: DVec3,
    /// Turns +Z to the direction of view.
    pub rotation: DQuat,
    /// The point that it orbits, in metres. The line to it is clear.
    pub pivot: DVec3,
    /// Degrees to add to the vertical field of view.
    pub widening: f64,
}

/// The state of an orbit camera.
#[derive(Clone, Debug)]
pub struct Orbit {
    yaw: f64,
    pitch: f64,
    /// Metres added to the tuned distance by the wheel.
    zoom: f64,
    /// The smoothed pivot and boom length; none until the first frame after a reset.
    smoothed: Option<(DVec3, f64)>,
    pivot_rate: DVec3,
    boom_rate: f64,
    effects: EasedEffects,
    is_ducking: bool,
    nearby: Nearby,
}

impl Orbit {
    /// A camera at this yaw and pitch, in degrees.
    pub fn new(yaw: f64, pitch: f64) -> Self {
        Self {
            yaw,
            pitch,
            zoom: 0.0,
            smoothed: None,
            pivot_rate: DVec3::ZERO,
            boom_rate: 0.0,
            effects: EasedEffects::default(),
            is_ducking: false,
            nearby: Nearby::new(Filter::of(&[BodyKind::Solid, BodyKind::Prop])),
        }
    }

    /// Degrees between -360 and 360; forward is (sin, 0, cos).
    pub fn yaw(&self) -> f64 {
        self.yaw
    }

    /// Degrees; positive looks down.
    pub fn pitch(&self) -> f64 {
        self.pitch
    }

    /// Turns by a mouse movement (right, down) in the device's own counts.
    pub fn look_by_mouse(&mut self, tuning: &CameraTuning, counts: DVec2) {
        self.turn(tuning, counts, tuning.mouse_sensitivity);
    }

    /// Turns by a stick (right, down) that was held for `dt` seconds.
    pub fn look_by_stick(&mut self, tuning: &CameraTuning, stick: DVec2, dt: f64) {
        self.turn(tuning, stick, tuning.stick_sensitivity * dt);
    }

    fn turn(&mut self, tuning: &CameraTuning, input: DVec2, degrees_per_unit: f64) {
        if input.length_squared() >= tuning.look_threshold && input.is_finite() {
            let down = if tuning.invert_y { -input.y } else { input.y };
            self.yaw = (self.yaw - input.x * degrees_per_unit) % 360.0;
            self.pitch = tuning.clamp_pitch(self.pitch + down * degrees_per_unit);
        }
    }

    /// Swings round behind something that faces `yaw` degrees, as a player would over `dt` seconds.
    pub fn swing_behind(&mut self, yaw: f64, dt: f64) {
        let turn = wrap_angle((yaw - self.yaw).to_radians()).to_degrees();
        self.yaw = (self.yaw + turn * (1.0 - libm::exp(-dt / SWING_TIME))) % 360.0;
    }

    /// Comes closer by this many notches of the wheel.
    pub fn zoom_in(&mut self, tuning: &CameraTuning, notches: f64) {
        let distance = tuning.zoomed_distance(self.zoom) - notches * tuning.zoom_step;
        self.zoom = tuning.zoomed_distance(distance - tuning.distance) - tuning.distance;
    }

    /// Jumps to the subject at the next frame and looks along `yaw` degrees. Call it on a teleport.
    pub fn reset(&mut self, yaw: f64) {
        self.yaw = yaw;
        self.smoothed = None;
        (self.pivot_rate, self.boom_rate) = (DVec3::ZERO, 0.0);
        (self.effects, self.is_ducking) = Default::default();
    }

    /// The view for a frame that comes `dt` seconds after the last. `lens_radius` is the distance
    /// from the camera to a corner of its near plane, in metres.
    pub fn follow(
        &mut self,
        world: &World,
        tuning: &CameraTuning,
        subject: &Subject,
        lens_radius: f64,
        dt: f64,
    ) -> View {
        self.nearby.set_identity(subject.groups, None);
        self.pitch = tuning.clamp_pitch(self.pitch);
        let radius = tuning.collision_radius.max(lens_radius);
        let distance = tuning.zoomed_distance(self.zoom);

        let wants_duck = tuning.ducks && self.must_duck(world, tuning, subject, radius, distance);
        let Effects { widening, lean, duck } = self.effects.advance(tuning, subject, wants_duck, dt);
        let stature = if subject.is_low { subject.height } else { subject.standing_height };
        let mut wanted = subject.feet + DVec3::Y * (stature * tuning.pivot_height);
        if let Some(lip) = subject.ledge_height.filter(|_| tuning.ledge_rise > 0.0) {
            wanted.y = wanted.y.max(lip + tuning.ledge_rise);
        }
        let (last_pivot, last_boom) = self.smoothed.unwrap_or((wanted, distance));
        let times = [tuning.follow_time, tuning.vertical_follow_time, tuning.follow_time];
        let eased = DVec3::from_array(std::array::from_fn(|axis| {
            smooth_damp(last_pivot[axis], wanted[axis], &mut self.pivot_rate[axis], times[axis], dt)
        }));
        let eased = wanted + (eased - wanted).clamp_length_max(LONGEST_LAG);

        let ducked = eased.with_y(eased.y.min(subject.feet.y + subject.standing_height * DUCKED_HEIGHT));
        // Inside the capsule is the one place known to be free, so both sweeps start from there.
        let pivot = self.free_towards(world, subject.inside(wanted.y), eased.lerp(ducked, duck), radius);
        let pitch = self.pitch * (1.0 - duck);
        let back = self.back(pitch);
        let eased_boom = smooth_damp(last_boom, distance, &mut self.boom_rate, tuning.ease_out_time, dt);
        let position = self.free_towards(world, pivot, pivot + back * eased_boom, radius);
        let boom = position.distance(pivot);
        if boom < eased_boom - 1e-6 {
            self.boom_rate = 0.0;
        }
        self.smoothed = Some((eased, boom));

        let rotation = DQuat::from_rotation_y(self.yaw.to_radians())
            * DQuat::from_rotation_x(pitch.to_radians())
            * DQuat::from_rotation_z(-lean.to_radians());
        View { position, rotation, pivot, widening }
    }

    /// The unit direction from the pivot to the camera at `pitch` degrees.
    fn back(&self, pitch: f64) -> DVec3 {
        let (sin, cos) = libm::sincos(pitch.to_radians());
        (direction_of(self.yaw.to_radians()) * -cos).with_y(sin)
    }

    /// It ducks when a low subject is, or is about to be, under a roof, and then stays down for as long
    /// as that leaves it more room behind.
    fn must_duck(
        &mut self,
        world: &World,
        tuning: &CameraTuning,
        subject: &Subject,
        radius: f64,
        distance: f64,
    ) -> bool {
        if !subject.is_low && !self.is_ducking {
            return false;
        }
        let low = subject.inside(subject.feet.y + subject.standing_height * DUCKED_HEIGHT);
        let rise = (subject.standing_height * tuning.pivot_height - (low.y - subject.feet.y)).max(0.0);
        let head = Axis { bottom: low, length: rise };
        let roof_is_near = subject.is_low && {
            let ahead = subject.velocity * DUCK_FORESIGHT;
            self.nearby.sweep(world, Axis::point(low), radius, DVec3::Y * rise).is_some()
                || (self.nearby.sweep(world, head, radius, ahead).is_some()
                    && self.nearby.sweep(world, Axis::point(low), radius, ahead).is_none())
        };
        let upright = self.free_towards(world, low, head.top(), radius);
        let [level_room, usual_room] = [(low, 0.0), (upright, self.pitch)].map(|(pivot, pitch)| {
            self.free_towards(world, pivot, pivot + self.back(pitch) * distance, radius).distance(pivot)
        });
        self.is_ducking = roof_is_near || (self.is_ducking && level_room > usual_room + radius);
        self.is_ducking
    }

    fn free_towards(&mut self, world: &World, from: DVec3, to: DVec3, radius: f64) -> DVec3 {
        match self.nearby.sweep(world, Axis::point(from), radius, to - from) {
            Some(hit) => from.lerp(to, hit.share).move_towards(from, CLEARANCE),
            None => to,
        }
    }
}
