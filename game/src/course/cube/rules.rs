//! What each key does to the cube.

use super::{CubeLevel, Paint};
use crate::math::IVec2;
use pathfinding::directed::bfs::bfs;

/// A side of the cube as it now lies. The first four go round to the right, and north is up the rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Side {
    North,
    East,
    South,
    West,
    Top,
    Bottom,
}

impl Side {
    /// Every side, in the order of its discriminant.
    pub const ALL: [Self; 6] = [Self::North, Self::East, Self::South, Self::West, Self::Top, Self::Bottom];

    /// One cell that way; none for the top and bottom.
    pub fn step(self) -> IVec2 {
        [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::ZERO, IVec2::ZERO][self as usize]
    }

    fn turned(self, quarters: usize) -> Self {
        Self::ALL[(self as usize + quarters) % 4]
    }
}

/// What the player can press.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Key {
    Up,
    Right,
    Down,
    Left,
    /// Takes the floor's colour onto the bottom face.
    Stamp,
}

impl Key {
    /// Every key.
    pub const ALL: [Self; 5] = [Self::Up, Self::Right, Self::Down, Self::Left, Self::Stamp];
}

/// What came of a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It stamped.
    Stamped,
    /// It hopped this way onto a cell.
    Landed(Side),
    /// It hopped this way at a cell that is too high, and is back as it was.
    Bumped(Side),
    /// It hopped this way to where there is no cell.
    Fell(Side),
}

/// The cube, at rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cube {
    /// Its column and row.
    pub place: IVec2,
    /// By [`Side`]: the face that is there, named by the side that it started on, and its colour.
    faces: [(Side, Paint); 6],
}

impl Cube {
    /// At a level's start, with blank faces.
    pub fn new(level: &CubeLevel) -> Self {
        Self { place: level.start, faces: Side::ALL.map(|side| (side, Paint::Blank)) }
    }

    /// The face that is now on `side`, named by the side that it started on, and its colour.
    pub fn face(&self, side: Side) -> (Side, Paint) {
        self.faces[side as usize]
    }

    /// The mix of its bottom face and the floor, which rules its next hop.
    pub fn mix(&self, level: &CubeLevel) -> Paint {
        self.face(Side::Bottom).1.mix(level.cell(self.place).unwrap_or_default().paint)
    }

    /// Does what a key does. After a fall it is over no cell.
    pub fn press(&mut self, level: &CubeLevel, key: Key) -> Outcome {
        let (floor, mix) = (level.cell(self.place).unwrap_or_default(), self.mix(level));
        if key == Key::Stamp {
            self.faces[Side::Bottom as usize].1 = floor.paint;
            return Outcome::Stamped;
        }
        let way = Side::ALL[key as usize].turned(mix.turns());
        let (cells, highest) =
            (if mix == Paint::Red { 2 } else { 1 }, floor.level + i32::from(mix == Paint::Blue));
        if (1..=cells)
            .filter_map(|cell| level.cell(self.place + way.step() * cell))
            .any(|cell| cell.level > highest)
        {
            return Outcome::Bumped(way);
        }
        self.place += way.step() * cells;
        let (before, ring) = (self.faces, [Side::Top, way, Side::Bottom, way.turned(2)]);
        for (from, to) in ring.into_iter().zip(ring.into_iter().cycle().skip(1)) {
            self.faces[to as usize] = before[from as usize];
        }
        if level.cell(self.place).is_some() { Outcome::Landed(way) } else { Outcome::Fell(way) }
    }
}

impl CubeLevel {
    /// The fewest of these `keys` that take the cube from the start to the goal, if any do.
    pub fn solve(&self, keys: &[Key]) -> Option<Vec<Key>> {
        let after = |mut cube: Cube, key: Key| {
            let has_fallen = matches!(cube.press(self, key), Outcome::Fell(_));
            // Which face is which makes no difference, only their colours.
            cube.faces.iter_mut().zip(Side::ALL).for_each(|(face, side)| face.0 = side);
            (!has_fallen).then_some(cube)
        };
        let states = bfs(
            &Cube::new(self),
            |&cube| keys.iter().filter_map(move |key| after(cube, *key)),
            |cube| cube.place == self.goal,
        )?;
        states
            .windows(2)
            .map(|pair| keys.iter().copied().find(|key| after(pair[0], *key) == Some(pair[1])))
            .collect()
    }
}
