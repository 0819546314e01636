//! Turns a model's own clip into a motion, which then blends and pins as the built-in ones do.

use super::{
    Joint, PoseBook, Rig, Side, Skeleton,
    limb::frame,
    motion::{Clock, Gait, Motion, SPANS},
    posture::{Posture, part, wrap_degrees},
};
use crate::{
    files::suggestion,
    geometry::horizontal,
    math::{DVec3, EulerRot},
};

/// A foot is down while it is within this many leg lengths of its lowest.
const DOWN: f64 = 0.06;
/// A move's clip whose hips end over this many metres from where they began has its travel taken out frame by
/// frame. Any other loses only its steady drift, and keeps its sway.
const ON_THE_SPOT: f64 = 0.3;

/// A model's own animation of one state.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    /// The name of the motion that it replaces.
    pub replaces: String,
    /// Its length, in seconds.
    pub seconds: f64,
    /// At even steps from its start to its end; at least two.
    pub frames: Vec<Skeleton>,
}

impl PoseBook {
    /// With a model's own clips in place of the motions that they name. An error says which could
    /// not be used, and why.
    pub fn with_clips(&self, rig: &Rig, clips: &[Clip]) -> Result<Self, String> {
        let mut motions = self.motions().to_vec();
        for clip in clips {
            let name = &clip.replaces;
            let Some(motion) = motions.iter_mut().find(|motion| motion.name == *name) else {
                let (hint, names) =
                    (suggestion(name, self.names()), self.names().collect::<Vec<_>>().join(", "));
                return Err(format!("there is no state `{name:.40}`{hint}; there are: {names}"));
            };
            *motion = clip.as_motion(rig, motion).map_err(|why| format!("the clip for `{name}` {why}"))?;
        }
        // One clip for a jump is meant for a jump at any speed.
        let has_clip = |name: &str| clips.iter().any(|clip| clip.replaces == name);
        motions.retain(|motion| {
            motion.clock != Clock::Move || has_clip(&motion.name) || !has_clip(&motion.shows)
        });
        Ok(Self::of(motions))
    }
}

impl Clip {
    fn as_motion(&self, rig: &Rig, built_in: &Motion) -> Result<Motion, &'static str> {
        let spans = self.frames.len().checked_sub(1).filter(|spans| *spans > 0).ok_or("has no length")?;
        // The simulation does the travelling, so any that the clip does is taken out.
        let hips = |frame: usize| self.frames[frame][Joint::Hips].position;
        let travel = horizontal(hips(spans) - hips(0)) / spans as f64;
        let mut posture = Posture::standing();
        let postures: Vec<_> = (self.frames.iter().zip(0..))
            .map(|(skeleton, frame)| {
                let is_uneven = built_in.clock == Clock::Move && travel.length() * spans as f64 > ON_THE_SPOT;
                let travelled = if is_uneven {
                    horizontal(skeleton[Joint::Hips].position - hips(0))
                } else {
                    travel * f64::from(frame)
                };
                read_posture(&mut posture, rig, skeleton, travelled);
                posture
            })
            .collect();

        let (mut motion, mut first, mut length) = (built_in.clone(), 0, spans);
        if built_in.clock == Clock::Steps && built_in.speed > 0.0 {
            (first, length, motion.gait) =
                self.find_cycle(rig, travel, built_in.gait).ok_or("has no steps in it")?;
        } else if built_in.clock != Clock::Move {
            motion.clock = if built_in.clock == Clock::Hands {
                Clock::Hands
            } else {
                Clock::Seconds(self.seconds.max(0.05))
            };
        }
        for (index, sample) in motion.samples.iter_mut().enumerate() {
            let place = first as f64 + (length * index) as f64 / SPANS as f64;
            let place = if place > spans as f64 { place - spans as f64 } else { place };
            let frame = (place as usize).min(spans - 1);
            let grips = [sample[part::GRIP], sample[part::GRIP + 1]];
            *sample = postures[frame].lerp(&postures[frame + 1], place - frame as f64);
            sample.set(part::GRIP, &grips);
        }
        Ok(motion)
    }

    /// The frame in which the left foot lands, the frames until it next does, and the gait of that.
    fn find_cycle(&self, rig: &Rig, travel: DVec3, gait: Gait) -> Option<(usize, usize, Gait)> {
        let spans = self.frames.len() - 1;
        let sole = |frame: usize| self.frames[frame].sole(rig, Side::Left) - travel * frame as f64;
        let lowest = (0..spans).map(|frame| sole(frame).y).fold(f64::MAX, f64::min);
        let backwards = |frame: usize| sole(frame % spans).z - sole(frame % spans + 1).z;
        let is_down =
            |frame: usize| sole(frame % spans).y < lowest + DOWN * rig.leg_length() && backwards(frame) > 0.0;
        let stances: Vec<(usize, usize)> = (0..spans)
            .filter(|frame| is_down(*frame) && !is_down(frame + spans - 1))
            .map(|start| (start, (start..start + spans).take_while(|frame| is_down(*frame)).count()))
            .collect();
        let longest = stances.iter().map(|(_, count)| *count).max()?;
        let mut real = stances.into_iter().filter(|(_, count)| count * 3 > longest * 2);
        let (first, down) = real.next()?;
        let length = real.next().map_or(spans, |(next, _)| next - first);
        let covered = (first..first + down).map(backwards).sum::<f64>() / rig.leg_length();
        let duty = down as f64 / length as f64;
        (covered > 0.1).then_some((
            first,
            length,
            Gait { own: 1.0, stride: covered / duty, duty: duty.clamp(0.15, 0.65), ..gait },
        ))
    }
}

/// The inverse of posing a skeleton. Of the angles that mean the same, it takes those nearest to
/// what `posture` has.
fn read_posture(posture: &mut Posture, rig: &Rig, skeleton: &Skeleton, travelled: DVec3) {
    let [hips, chest, head] = [Joint::Hips, Joint::Chest, Joint::Head].map(|joint| skeleton[joint].rotation);
    let [left, right] = Side::BOTH.map(|side| skeleton[Joint::UpperLeg(side)].position);
    let pelvis = left.midpoint(right) - travelled - rig.pelvis.with_y(0.0);
    posture.set(part::HIPS, &(pelvis / rig.pelvis.y).to_array());
    posture.set_turn(part::TILT, hips);
    posture.set_turn(part::SPINE, hips.inverse() * chest);
    posture.set_turn(part::HEAD, chest.inverse() * head);
    for side in Side::BOTH {
        let index = side as usize;
        let arm =
            (part::ARM[index], &rig.arms[index], chest, [Joint::UpperArm, Joint::LowerArm, Joint::Hand]);
        let leg = (part::LEG[index], &rig.legs[index], hips, [Joint::UpperLeg, Joint::LowerLeg, Joint::Foot]);
        for (first, limb, trunk, joints) in [arm, leg] {
            let [root, middle, end] = joints.map(|joint| skeleton[joint(side)]);
            let span = end.position - root.position;
            // The bend shows the hinge, unless the limb is all but straight.
            let bend = (middle.position - root.position).cross(end.position - middle.position) * limb.flex;
            let hinge = bend / (limb.lengths[0] * limb.lengths[1])
                + root.rotation * (limb.from_rest[0].inverse() * DVec3::X) * 0.15;
            let line = frame(span.normalize_or(DVec3::NEG_Y), hinge);
            posture.set_aim(first, side, limb.flex, trunk.inverse() * line);
            posture[first + 2] = limb.bend(span.length());
            if limb.flex > 0.0 {
                let pitch = (line.inverse() * end.rotation).to_euler(EulerRot::XZY).0.to_degrees();
                posture[first + 4] = wrap_degrees(pitch - posture[first + 2] * 0.5);
            }
        }
    }
}
