//! Lets a press that comes a little too early still count.

use serde::{Deserialize, Serialize};

/// The last unused press of each of `N` inputs, by their numbers.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(bound(serialize = "[f64; N]: Serialize", deserialize = "[f64; N]: Deserialize<'de>"))]
pub struct InputBuffer<const N: usize> {
    /// In seconds; infinite where there is none.
    ages: [f64; N],
}

impl<const N: usize> Default for InputBuffer<N> {
    fn default() -> Self {
        Self { ages: [f64::INFINITY; N] }
    }
}

impl<const N: usize> InputBuffer<N> {
    /// Makes every press `seconds` older.
    #[inline]
    pub fn pass(&mut self, seconds: f64) {
        self.ages.iter_mut().for_each(|age| *age += seconds);
    }

    /// Notes a press that is made now.
    #[inline]
    pub fn press(&mut self, input: usize) {
        self.ages[input] = 0.0;
    }

    /// Whether `input` was pressed now or in the last `seconds`, and not yet used.
    #[inline]
    pub fn has(&self, input: usize, seconds: f64) -> bool {
        self.ages[input] <= seconds + 1e-9
    }

    /// Uses up the last press of `input`.
    #[inline]
    pub fn consume(&mut self, input: usize) {
        self.ages[input] = f64::INFINITY;
    }

    /// The input that was pressed last, if that was within `seconds`. Every press is used up.
    pub fn take_latest(&mut self, seconds: f64) -> Option<usize> {
        let taken = std::mem::take(self);
        (0..N)
            .filter(|input| taken.has(*input, seconds))
            .min_by(|a, b| taken.ages[*a].total_cmp(&taken.ages[*b]))
    }

    /// Makes the presses of the last `seconds` count as made `later` seconds from now.
    pub fn renew(&mut self, seconds: f64, later: f64) {
        self.ages =
            std::array::from_fn(|input| if self.has(input, seconds) { -later } else { self.ages[input] });
    }
}
