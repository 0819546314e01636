//! The colours of faces and floors, and how they mix.

/// The colour of a face or a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Paint {
    /// None.
    #[default]
    Blank,
    /// The next hop goes two cells.
    Red,
    /// The next hop may climb one level.
    Blue,
    /// The controls are turned right.
    Yellow,
    /// The controls are turned back.
    Orange,
    /// The controls are turned left.
    Green,
}

impl Paint {
    /// As paints mix. A pair that makes none of these does nothing, as blank does.
    pub fn mix(self, other: Self) -> Self {
        use Paint::*;
        match (self, other) {
            (Blank, one) | (one, Blank) => one,
            (Red, Yellow) | (Yellow, Red) => Orange,
            (Blue, Yellow) | (Yellow, Blue) => Green,
            _ if self == other => self,
            _ => Blank,
        }
    }

    /// The quarter turns to the right that it gives the controls.
    pub fn turns(self) -> usize {
        [Self::Yellow, Self::Orange, Self::Green]
            .iter()
            .position(|paint| *paint == self)
            .map_or(0, |index| index + 1)
    }

    /// The one that a level's letter stands for.
    pub(super) fn from_letter(letter: char) -> Option<Self> {
        "rbyog"
            .find(letter.to_ascii_lowercase())
            .map(|index| [Self::Red, Self::Blue, Self::Yellow, Self::Orange, Self::Green][index])
    }
}
