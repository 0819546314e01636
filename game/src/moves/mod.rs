//! The built-in moves, one to a file. They use only the public API, and never each other.

mod fall;
mod jump;
mod walk;

pub use fall::Fall;
pub use jump::Jump;
pub use walk::Walk;
