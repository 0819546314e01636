//! The vector types of the API, which are glam's as parry uses them, and a few sums on level directions.

pub use crate::geometry::{degrees_between, direction_of, ease, horizontal, yaw_of};
#[doc(no_inline)]
pub use parry3d::glamx::*;
