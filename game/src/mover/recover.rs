//! Gets the capsule out of whatever it overlaps.

use super::{Mover, SLOP, Stage};
use crate::{
    geometry::nearest_allowed,
    math::DVec3,
    world::{BodyKind, Contact},
};

/// Overlap up to this many metres is the mover's own slop, which the next slide removes.
const TOLERATED: f64 = SLOP * 1.1;
/// One push is at most this share of the radius, so that the axis cannot cross a face that was
/// too far away to be a contact.
const LONGEST_PUSH: f64 = 0.9;
const MOST_PUSHES: usize = 6;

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
            self.push_out(stage, is_fixed);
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
