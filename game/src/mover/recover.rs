//! Gets the capsule out of whatever it overlaps.

use super::{Mover, Profile, SLOP, Stage};
use crate::{
    geometry::{direction_of, nearest_allowed},
    math::DVec3,
    world::{BodyKind, Contact, World},
};
use std::f64::consts::FRAC_PI_4;

/// Overlap up to this many metres is the mover's own slop, which the next slide removes.
const TOLERATED: f64 = SLOP * 1.1;
/// One push is at most this share of the radius, so that the axis cannot cross a face that was
/// too far away to be a contact.
const LONGEST_PUSH: f64 = 0.9;
const MOST_PUSHES: usize = 6;
/// The search for a clear place goes out in shells that are this share of the height apart.
const SHELL_SPACING: f64 = 0.08;
/// How many shells are tried by a capsule that is buried, and by one that is being crushed.
const BURIED_SHELLS: u8 = 100;
const SQUEEZE_SHELLS: u8 = 25;

fn is_pressing(world: &World, contact: &Contact) -> bool {
    contact.kind == BodyKind::Solid && world.is_moving(contact.body)
}

impl Mover {
    /// Pushes the capsule clear, and says whether a moving solid was crushing it. A crushed capsule
    /// is squeezed out sideways if there is a way; if not, what stands still wins.
    #[inline]
    pub(super) fn recover(&mut self, stage: Stage) -> bool {
        self.touches.overlap() > TOLERATED && self.escape(stage)
    }

    #[cold]
    fn escape(&mut self, stage: Stage) -> bool {
        let start = self.position;
        let is_pressed = self
            .touches
            .iter()
            .any(|touch| touch.plane.gap < -TOLERATED && is_pressing(stage.world, &touch.contact));
        let is_freed = self.push_out(stage, |_| true);
        if !is_freed {
            let squeezed =
                is_pressed.then(|| self.clear_place_near(stage, start, SQUEEZE_SHELLS, true)).flatten();
            self.position = squeezed.unwrap_or(start);
            let stands_still =
                |contact: &Contact| contact.kind == BodyKind::Solid && !is_pressing(stage.world, contact);
            if !self.push_out(stage, stands_still)
                && let Some(clear) = self.clear_place_near(stage, start, BURIED_SHELLS, false)
            {
                self.position = clear;
            }
        }
        self.find_touches(stage);
        is_pressed && !is_freed
    }

    /// Where pushes contradict each other, tries places further and further off: above first, and
    /// never below. With `in_sight`, only those that the axis can reach without crossing a face.
    fn clear_place_near(&mut self, stage: Stage, start: DVec3, shells: u8, in_sight: bool) -> Option<DVec3> {
        let (world, profile) = (stage.world, stage.profile);
        let Profile { radius, height, .. } = *profile;
        let level = || (0..8u8).map(|eighth| direction_of(f64::from(eighth) * FRAC_PI_4));
        let ways =
            || [DVec3::Y].into_iter().chain(level().map(|way| (way + DVec3::Y).normalize())).chain(level());
        let mut offsets = (1..=shells)
            .flat_map(|shell| ways().map(move |way| way * (f64::from(shell) * height * SHELL_SPACING)));
        let is_clear = |offset: &DVec3| {
            !self.nearby.overlaps(world, profile.axis(start + *offset), radius - SLOP)
                && (!in_sight || self.nearby.sweep(world, profile.axis(start), SLOP, *offset).is_none())
        };
        Some(start + offsets.find(is_clear)?)
    }

    fn push_out(&mut self, stage: Stage, counts: impl Fn(&Contact) -> bool) -> bool {
        for _ in 0..MOST_PUSHES {
            self.find_touches_where(stage, &counts);
            if self.touches.overlap() <= TOLERATED {
                return true;
            }
            // With no way out of all at once, leave the deepest few: the rest may then be gone.
            let planes = self.touches.planes();
            let push =
                (1..=planes.len()).rev().find_map(|count| nearest_allowed(&planes[..count], DVec3::ZERO));
            self.position += push.unwrap_or_default().clamp_length_max(stage.profile.radius * LONGEST_PUSH);
        }
        self.find_touches_where(stage, &counts);
        self.touches.overlap() <= TOLERATED
    }
}
