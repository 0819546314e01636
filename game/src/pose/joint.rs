//! The joints that every humanoid is reduced to.

use std::fmt::{self, Display};

/// One side of the body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    /// At +X.
    Left,
    /// At -X.
    Right,
}

impl Side {
    /// Both, in the order of their discriminants.
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// The sign of its X.
    #[inline]
    pub fn sign(self) -> f64 {
        if self == Self::Left { 1.0 } else { -1.0 }
    }
}

/// A joint that is animated. It displays as its name in a rig file, such as `left_upper_arm`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs, reason = "the names are the anatomy")]
pub enum Joint {
    Hips,
    Spine,
    Chest,
    Neck,
    Head,
    Shoulder(Side),
    UpperArm(Side),
    LowerArm(Side),
    Hand(Side),
    UpperLeg(Side),
    LowerLeg(Side),
    Foot(Side),
    Toes(Side),
}

impl Joint {
    /// How many there are.
    pub const COUNT: usize = 21;
    const SIDED: [fn(Side) -> Self; 8] = [
        Self::Shoulder,
        Self::UpperArm,
        Self::LowerArm,
        Self::Hand,
        Self::UpperLeg,
        Self::LowerLeg,
        Self::Foot,
        Self::Toes,
    ];

    /// Every joint, in the order of [`Self::index`]. Parents come first.
    pub fn all() -> impl Iterator<Item = Self> {
        let sided = Self::SIDED.into_iter().flat_map(|joint| Side::BOTH.map(joint));
        [Self::Hips, Self::Spine, Self::Chest, Self::Neck, Self::Head].into_iter().chain(sided)
    }

    /// Its place in a list of all joints.
    #[inline]
    pub fn index(self) -> usize {
        let (first, _, side) = self.parts();
        first + side.map_or(0, |side| side as usize)
    }

    /// The side that it is on, unless it is in the middle.
    pub fn side(self) -> Option<Side> {
        self.parts().2
    }

    /// The joint that it hangs from.
    pub fn parent(self) -> Option<Self> {
        Some(match self {
            Self::Hips => return None,
            Self::Spine | Self::UpperLeg(_) => Self::Hips,
            Self::Chest => Self::Spine,
            Self::Neck | Self::Shoulder(_) => Self::Chest,
            Self::Head => Self::Neck,
            Self::UpperArm(side) => Self::Shoulder(side),
            Self::LowerArm(side) => Self::UpperArm(side),
            Self::Hand(side) => Self::LowerArm(side),
            Self::LowerLeg(side) => Self::UpperLeg(side),
            Self::Foot(side) => Self::LowerLeg(side),
            Self::Toes(side) => Self::Foot(side),
        })
    }

    /// Whether a model can do without it.
    pub fn is_optional(self) -> bool {
        matches!(self, Self::Spine | Self::Chest | Self::Neck | Self::Shoulder(_) | Self::Toes(_))
    }

    #[inline(always)]
    fn parts(self) -> (usize, &'static str, Option<Side>) {
        match self {
            Self::Hips => (0, "hips", None),
            Self::Spine => (1, "spine", None),
            Self::Chest => (2, "chest", None),
            Self::Neck => (3, "neck", None),
            Self::Head => (4, "head", None),
            Self::Shoulder(side) => (5, "shoulder", Some(side)),
            Self::UpperArm(side) => (7, "upper_arm", Some(side)),
            Self::LowerArm(side) => (9, "lower_arm", Some(side)),
            Self::Hand(side) => (11, "hand", Some(side)),
            Self::UpperLeg(side) => (13, "upper_leg", Some(side)),
            Self::LowerLeg(side) => (15, "lower_leg", Some(side)),
            Self::Foot(side) => (17, "foot", Some(side)),
            Self::Toes(side) => (19, "toes", Some(side)),
        }
    }
}

impl Display for Joint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (_, name, side) = self.parts();
        write!(f, "{}{name}", side.map_or("", |side| ["left_", "right_"][side as usize]))
    }
}
