//! The file that lists the cube's levels.

use super::Paint;
use crate::{
    document_resource,
    engine::assets::create_with,
    files::{FileError, TextFile, parse_ron},
    math::IVec2,
};
use fyrox::core::{reflect::prelude::*, visitor::prelude::*};
use serde::Deserialize;
use std::{path::Path, sync::Arc};

/// Cells along each side, and levels in a file.
const MOST_CELLS: usize = 64;
const MOST_LEVELS: usize = 1000;
const NEW_FILE: &str = "[\n    (name: \"First\", rows: [\"0@ 0 0r . 0*\"]),\n]\n";
const CELL_FORM: &str = "write `.` for no cell, or a height from 0 to 9, then any one of r, b, y, o and g for a colour, then `@` for the start or `*` for the goal";

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Level")]
struct Written {
    name: String,
    #[serde(default)]
    hint: String,
    rows: Vec<String>,
}

/// One cell of the floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    /// Its height, in levels.
    pub level: i32,
    /// Its colour.
    pub paint: Paint,
}

/// One puzzle. Places are (column, row), counted from the first cell that is written.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CubeLevel {
    /// Its name.
    pub name: String,
    /// A line for the player.
    pub hint: String,
    /// Where the cube starts, with blank faces.
    pub start: IVec2,
    /// Where it must get to.
    pub goal: IVec2,
    rows: Vec<Vec<Option<Cell>>>,
}

impl CubeLevel {
    /// The cell at a place, if there is one.
    pub fn cell(&self, place: IVec2) -> Option<Cell> {
        *self.rows.get(usize::try_from(place.y).ok()?)?.get(usize::try_from(place.x).ok()?)?
    }

    /// Every cell, with its place.
    pub fn cells(&self) -> impl Iterator<Item = (IVec2, Cell)> {
        let rows = self.rows.iter().zip(0..);
        rows.flat_map(|(row, y)| {
            row.iter().zip(0..).filter_map(move |(cell, x)| Some((IVec2::new(x, y), (*cell)?)))
        })
    }

    fn read(Written { name, hint, rows: written }: Written) -> Result<Self, String> {
        if written.len() > MOST_CELLS || written.iter().any(|row| row.split_whitespace().count() > MOST_CELLS)
        {
            return Err(format!("rows: there are more than {MOST_CELLS} cells across or down"));
        }
        let (mut rows, mut marks) = (Vec::new(), Vec::new());
        for (row, y) in written.iter().zip(0..) {
            let cells = row.split_whitespace().zip(0..).map(|(word, x)| {
                let bare = word.strip_suffix(['@', '*']).unwrap_or(word);
                marks.extend(word[bare.len()..].chars().map(|mark| (mark, IVec2::new(x, y))));
                let cell = match bare.chars().collect::<Vec<_>>()[..] {
                    ['.'] if bare == word => return Ok(None),
                    [height] => height.to_digit(10).zip(Some(Paint::Blank)),
                    [height, letter] => height.to_digit(10).zip(Paint::from_letter(letter)),
                    _ => None,
                };
                let (level, paint) =
                    cell.ok_or_else(|| format!("rows[{y}]: `{word:.20}` is not a cell; {CELL_FORM}"))?;
                Ok(Some(Cell { level: level as i32, paint }))
            });
            rows.push(cells.collect::<Result<_, String>>()?);
        }
        let only = |wanted: char, what: &str| match marks
            .iter()
            .filter(|(mark, _)| *mark == wanted)
            .collect::<Vec<_>>()[..]
        {
            [(_, place)] => Ok(*place),
            ref found => {
                Err(format!("rows: one cell must end in `{wanted}`, for the {what}, but {} do", found.len()))
            }
        };
        Ok(Self { name, hint, start: only('@', "start")?, goal: only('*', "goal")?, rows })
    }
}

/// The contents of a `.cubes` file. Clones share them.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Visit)]
#[reflect(hide_all)]
pub struct CubeLevels {
    /// In order.
    #[visit(skip)]
    pub levels: Arc<[CubeLevel]>,
}

document_resource!(CubeLevels, "6d1f0c52-7a0e-4c55-9b52-3f1f4f6a8c05", |_, path| create_with(NEW_FILE, path));

impl TextFile for CubeLevels {
    fn from_text(path: &Path, text: &str) -> Result<Self, FileError> {
        let written: Vec<Written> = parse_ron(path, text)?;
        if !(1..=MOST_LEVELS).contains(&written.len()) {
            return Err(FileError::new(
                path,
                format!("has {} levels, but needs from 1 to {MOST_LEVELS}", written.len()),
            ));
        }
        let levels = written.into_iter().enumerate().map(|(index, level)| {
            let name = level.name.clone();
            CubeLevel::read(level)
                .map_err(|why| FileError::new(path, format!("[{index}].{why} (in the level `{name:.60}`)")))
        });
        Ok(Self { levels: levels.collect::<Result<_, _>>()? })
    }
}
