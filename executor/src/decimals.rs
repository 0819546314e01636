//! Numbers as the commands print them.

use std::fmt::{self, Display};

/// A number with fixed decimals. Going through integers never prints `-0.0000`, and is several
/// times as fast as formatting a float.
pub struct Decimals<const PLACES: usize>(pub f64);

impl<const PLACES: usize> Display for Decimals<PLACES> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let unit = 10u64.pow(PLACES as u32);
        let scaled = (self.0 * unit as f64).round() as i64;
        let (sign, size) = (if scaled < 0 { "-" } else { "" }, scaled.unsigned_abs());
        write!(f, "{sign}{}.{:0PLACES$}", size / unit, size % unit)
    }
}
