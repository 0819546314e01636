//! What happened to a character during a tick.

use crate::{math::DVec3, world::BodyId};

/// Something that happened to a character during a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// The move with this name began.
    MoveStarted(&'static str),
    /// The move with this name ended, or another took over.
    MoveEnded(&'static str),
    /// It jumped, from the ground, a wall or a ledge.
    Jumped,
    /// It came down on a body.
    Landed {
        /// Downward speed, in m/s.
        speed: f64,
        /// The surface that it landed on.
        body: BodyId,
    },
    /// A moving solid began to press it against something. It is squeezed out if there is a way.
    Crushed,
    /// It began to overlap a sensor.
    Entered(BodyId),
    /// It stopped overlapping a sensor, or the sensor was removed.
    Left(BodyId),
    /// It leaned on a prop, which whoever runs the physics should now push.
    Pushed {
        /// The prop.
        body: BodyId,
        /// Where, in metres.
        point: DVec3,
        /// The velocity, in m/s, that the character would have had into the prop.
        velocity: DVec3,
        /// The most impulse that the character can give in this tick, in N s.
        strength: f64,
    },
}

impl Event {
    /// The body that it concerns, if any.
    pub fn body(&self) -> Option<BodyId> {
        match *self {
            Self::Landed { body, .. }
            | Self::Entered(body)
            | Self::Left(body)
            | Self::Pushed { body, .. } => Some(body),
            Self::MoveStarted(_) | Self::MoveEnded(_) | Self::Jumped | Self::Crushed => None,
        }
    }
}
