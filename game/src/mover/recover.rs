//! Gets the capsule out of whatever it overlaps.

use super::{Mover, Profile, SLOP, Stage};
use crate::{
    geometry::{direction_of, nearest_allowed},
    math::DVec3,
    world::{BodyKind, Contact},
};
use std::f64::consts::FRAC_PI_4;

/// Overlap up to this many metres is the mover's own slop, which the next slide removes.
const TOLERATED: f64 = SLOP * 1.1;
/// One push is at most this share of the radius, so that the axis cannot cross a face that was
/// too far away to be a contact.
const LONGEST_PUSH: f64 = 0.9;
const MOST_PUSHES: usize = 6;
/// The search for a clear place goes out in this many shells, each this share of the height apart.
const SEARCH_SHELLS: u8 = 100;
const SHELL_SPACING: f64 = 0.08;

impl Mover {
    /// Pushes the capsule clear. If there is no way clear of everything, fixed geometry wins, and
    /// the result says whether a moving solid is crushing the capsule.
    #[inline]
    pub(super) fn recover(&mut self, stage: Stage) -> bool {
        self.touches.overlap() > TOLERATED && self.escape(stage)
    }

    #[cold]
    fn escape(&mut self, stage: Stage) -> bool {
        let start = self.position;
        let freed = self.push_out(stage, |_| true);
        if !freed {
            self.position = start;
            let is_fixed =
                |contact: &Contact| stage.world.body(contact.body).is_some_and(|body| !body.has_moved());
            if !self.push_out(stage, is_fixed)
                && let Some(clear) = self.clear_place_near(stage, start)
            {
                self.position = clear;
            }
        }
        self.find_touches(stage);
        !freed
            && self.touches.iter().any(|touch| {
                let contact = &touch.contact;
                touch.plane.gap < -TOLERATED
                    && contact.kind == BodyKind::Solid
                    && stage.world.body(contact.body).is_some_and(|body| body.has_moved())
            })
    }

    /// Where pushes contradict each other, as when spawned inside a heap, tries places further and
    /// further off: above first, and never below.
    fn clear_place_near(&mut self, stage: Stage, start: DVec3) -> Option<DVec3> {
        let Profile { radius, height, .. } = *stage.profile;
        let level = || (0..8u8).map(|eighth| direction_of(f64::from(eighth) * FRAC_PI_4));
        let ways =
            || [DVec3::Y].into_iter().chain(level().map(|way| (way + DVec3::Y).normalize())).chain(level());
        (1..=SEARCH_SHELLS)
            .flat_map(|shell| {
                ways().map(move |way| start + way * (f64::from(shell) * height * SHELL_SPACING))
            })
            .find(|feet| !self.nearby.overlaps(stage.world, stage.profile.axis(*feet), radius))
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
