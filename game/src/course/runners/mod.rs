//! Characters that find their own way, and the overhead view that sends them.

mod commander;
mod maps;
mod runner;

pub use commander::Commander;
pub use runner::Runner;
