//! A grid puzzle: a cube that tumbles from cell to cell, ruled by the mix of its bottom face and the floor.

mod board;
mod level;
mod paint;
mod rules;
mod script;
pub(crate) mod tumble;

pub use level::{Cell, CubeLevel, CubeLevels};
pub use paint::Paint;
pub use rules::{Cube, Key, Outcome, Side};
pub use script::TumblingCube;
use tumble::{Hop, Tumble};
