//! Turns Recast's regions into polygons, minding two things that its Rust port leaves to the caller.

use rerecast::{BuildContoursFlags, CompactHeightfield, Contour, ContourSet, PolygonNavmesh, RegionId};
use std::collections::BTreeMap;

// These are in cells, and near Recast's own defaults.
const OUTLINE_ERROR: f32 = 1.1;
const LONGEST_RIM: u16 = 60;
pub(super) const MOST_CORNERS: u16 = 6;
/// Each round halves the holes in a region.
const MOST_CUTS: usize = 12;

pub(super) fn polygons_of(
    open: &mut CompactHeightfield,
) -> Result<PolygonNavmesh, impl std::error::Error + use<>> {
    let trace = |open: &CompactHeightfield| {
        open.build_contours(OUTLINE_ERROR, LONGEST_RIM, BuildContoursFlags::default())
    };
    let mut outlines = trace(open);
    // It cannot triangulate a region with a hole, such as the top of a wall round a yard.
    for _ in 0..MOST_CUTS {
        if !cut_through_holes(open, &outlines.contours) {
            break;
        }
        outlines = trace(open);
    }
    // And it gives up on the level for one outline that crosses itself, where the original goes on.
    let contours = std::mem::take(&mut outlines.contours);
    let is_sound = |contour: &Contour| {
        ContourSet { contours: vec![contour.clone()], ..outlines.clone() }
            .into_polygon_mesh(MOST_CORNERS)
            .is_ok()
    };
    outlines.contours = contours.into_iter().filter(is_sound).collect();
    outlines.into_polygon_mesh(MOST_CORNERS)
}

/// Splits each region that has holes along x, through the middle one, and says whether there was any.
fn cut_through_holes(open: &mut CompactHeightfield, contours: &[Contour]) -> bool {
    let mut holes: BTreeMap<u16, Vec<u16>> = BTreeMap::new();
    for contour in contours {
        let corners = || contour.raw_vertices.iter().map(|(corner, _)| corner);
        let sides = corners().zip(corners().cycle().skip(1));
        let area: i64 =
            sides.map(|(a, b)| i64::from(b.x) * i64::from(a.z) - i64::from(a.x) * i64::from(b.z)).sum();
        let span = corners().map(|corner| corner.x).min().zip(corners().map(|corner| corner.x).max());
        if let Some((least, most)) = span.filter(|_| area < 0) {
            holes.entry(contour.region.bits()).or_default().push(least.midpoint(most));
        }
    }
    let mut cuts = BTreeMap::new();
    for (region, mut places) in holes {
        places.sort_unstable();
        open.max_region = RegionId::from(open.max_region.bits() + 1);
        cuts.insert(region, (places[places.len() / 2], open.max_region));
    }
    for (cell, x) in open.cells.iter().zip((0..open.width).cycle()).filter(|_| !cuts.is_empty()) {
        for span in &mut open.spans[cell.index_range()] {
            if let Some((_, new)) = cuts.get(&span.region.bits()).filter(|(cut, _)| x >= *cut) {
                span.region = *new;
            }
        }
    }
    !cuts.is_empty()
}
