//! The built-in moves, one to a file. They use only the public API, and never each other.

mod crouch;
mod fall;
mod hang;
mod jump;
mod mantle;
mod roll;
mod slide;
mod stagger;
mod vault;
mod walk;
mod wall_climb;
mod wall_jump;
mod wall_run;

pub use crouch::Crouch;
pub use fall::Fall;
pub use hang::Hang;
pub use jump::Jump;
pub use mantle::Mantle;
pub use roll::Roll;
pub use slide::Slide;
pub use stagger::Stagger;
pub use vault::Vault;
pub use walk::Walk;
pub use wall_climb::WallClimb;
pub use wall_jump::WallJump;
pub use wall_run::WallRun;
