//! Measures what lies behind a ledge's lip.

use super::{FINGER, Ledge, Probe};
use crate::math::DVec3;

/// A top ends where it rises or drops by more than this, in metres at standard size.
const BREAK: f64 = 0.25;

/// The top behind a ledge, straight in from its lip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Top {
    /// Metres from the lip to where it ends, or to where measuring stopped.
    pub depth: f64,
    /// The world height of its highest point, in metres.
    pub highest: f64,
    /// Whether it ends at an edge with a drop beyond.
    pub ends_in_drop: bool,
    /// Whether it ends against something.
    pub ends_in_wall: bool,
}

impl Probe<'_> {
    /// Feels along the top behind `ledge` for at least `most` metres, unless it ends sooner.
    pub fn top(&self, ledge: &Ledge, most: f64) -> Top {
        let (finger, leeway) = (FINGER * self.profile.size(), BREAK * self.profile.size());
        let stride = -ledge.outward * (2.0 * finger);
        let mut top = Top { depth: 0.0, highest: ledge.lip.y, ends_in_drop: false, ends_in_wall: false };
        let mut over = ledge.lip + DVec3::Y * leeway;
        let surface_under = |over: DVec3| self.feel(over, DVec3::NEG_Y * (2.0 * leeway));
        while -ledge.distance_to(over) <= most {
            if let Some(wall) = self.feel(over, stride) {
                return Top { depth: -ledge.distance_to(wall.point), ends_in_wall: true, ..top };
            }
            over += stride;
            let Some(surface) = surface_under(over) else {
                // Either this half stride or the last whole one touches the far edge itself.
                let edge =
                    surface_under(over - stride * 0.5).map_or(0.0, |edge| -ledge.distance_to(edge.point));
                return Top { depth: top.depth.max(edge), ends_in_drop: true, ..top };
            };
            top.depth = -ledge.distance_to(surface.point);
            top.highest = top.highest.max(surface.point.y);
            over.y = surface.point.y + leeway;
        }
        top
    }
}
