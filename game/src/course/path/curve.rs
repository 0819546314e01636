//! A line, a quadratic Bezier curve, or a chain of cubic ones.

use crate::math::DVec3;

const MOST_POINTS: usize = 301;
/// A piece's length is measured over this many straight stretches.
const STRETCHES: usize = 256;

/// A line, a quadratic Bezier curve, or a chain of cubic ones. Lengths are in metres.
#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    points: Vec<DVec3>,
    /// From the start to the end of each stretch.
    lengths: Vec<f64>,
}

impl Curve {
    /// Two control points make a line, three a quadratic curve, and four a cubic one, to which each further
    /// three add another. An error says what is wrong with them.
    pub fn new(points: Vec<DVec3>) -> Result<Self, String> {
        let count = points.len();
        if !(2..=MOST_POINTS).contains(&count) || (count > 3 && count % 3 != 1) {
            return Err(format!(
                "needs 2, 3, 4, 7, 10 and so on control points, up to {MOST_POINTS}, but has {count}"
            ));
        }
        if !points.iter().all(|point| point.abs().cmple(DVec3::splat(crate::world::FURTHEST)).all()) {
            return Err(format!("has a control point that is not within {} m", crate::world::FURTHEST));
        }
        let mut curve = Self { points, lengths: Vec::new() };
        let stretches = STRETCHES * (count - 1).div_ceil(3);
        let place = |stretch: usize| curve.at(stretch as f64 / stretches as f64);
        let sums = (0..stretches).scan(0.0, |sum, stretch| {
            *sum += place(stretch).distance(place(stretch + 1));
            Some(*sum)
        });
        curve.lengths = sums.collect();
        Ok(curve)
    }

    /// Its control points.
    pub fn points(&self) -> &[DVec3] {
        &self.points
    }

    /// From end to end.
    pub fn length(&self) -> f64 {
        self.lengths[self.lengths.len() - 1]
    }

    /// Its copy on the other side of x = 0.
    pub fn mirrored(&self) -> Self {
        Self {
            points: self.points.iter().map(|point| point.with_x(-point.x)).collect(),
            lengths: self.lengths.clone(),
        }
    }

    /// The point at a curve parameter from 0 to 1, which the pieces of a chain share equally.
    pub fn at(&self, parameter: f64) -> DVec3 {
        let degree = (self.points.len() - 1).min(3);
        let pieces = (self.points.len() - 1) / degree;
        let along = parameter.clamp(0.0, 1.0) * pieces as f64;
        let piece = (along as usize).min(pieces - 1);
        let mut points = [DVec3::ZERO; 4];
        points[..=degree].copy_from_slice(&self.points[piece * degree..][..=degree]);
        for left in (0..degree).rev() {
            (0..=left).for_each(|index| {
                points[index] = points[index].lerp(points[index + 1], along - piece as f64)
            });
        }
        points[0]
    }

    /// The point a `share`, from 0 to 1, of the way: of its length for `constant_speed`, or else of its
    /// parameter.
    pub fn along(&self, share: f64, constant_speed: bool) -> DVec3 {
        if !constant_speed || self.length() == 0.0 {
            return self.at(share);
        }
        let length = share.clamp(0.0, 1.0) * self.length();
        let stretch = self.lengths.partition_point(|sum| *sum < length).min(self.lengths.len() - 1);
        let before = stretch.checked_sub(1).map_or(0.0, |last| self.lengths[last]);
        let within = (length - before) / (self.lengths[stretch] - before).max(f64::MIN_POSITIVE);
        self.at((stretch as f64 + within) / self.lengths.len() as f64)
    }
}
