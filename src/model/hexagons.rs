//! Rows of cells that are drawn as hexagons.
//!
//! The cells keep their columns and rows. Each row is only moved sideways, by a whole number of half
//! cells, and lies half a cell to the left or the right of the row above.
//!
//! ```text
//!  a b c       a b c      a b c           a b c       a b
//!   d e f     d e f        d e f         d e f       c d e
//!  g h i       g h i        g h i       g h i         f g
//!
//!  OddRows    EvenRows    Rightward     Leftward     Listed
//! ```

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Position, Region, Span, names};

/// The shape of a grid's cells, and how its rows lie.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GridTiling {
    /// Squares in straight columns.
    Square,
    /// Hexagons, with odd rows half a cell further right.
    Hex,
    /// Hexagons, with each row half a cell further along than the one before.
    HexAxial,
}

names!(
    GridTiling,
    "a tiling",
    Square = "square",
    Hex = "hex",
    HexAxial = "hex-axial"
);

/// How far to the right each row lies.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Stagger {
    /// Odd rows lie further right, as in [`Tiling::Hexagons`](super::Tiling::Hexagons).
    OddRows,
    EvenRows,
    /// The usual axial coordinates, in which a cell touches those at its upper right and lower left.
    Rightward,
    /// Golly's hexagons, in which a cell touches those at its upper left and lower right.
    Leftward,
    /// The rows from row 0 on, as they were printed. The least shift is 0.
    Listed(Arc<[ListedRow]>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ListedRow {
    pub shift: u32,
    /// Any further columns only fill the row out, and are no hexagons.
    pub cells: usize,
}

impl Stagger {
    /// In half cells.
    pub fn shift(&self, row: i128) -> i128 {
        match self {
            Self::OddRows => row & 1,
            Self::EvenRows => 1 - (row & 1),
            Self::Rightward => row,
            Self::Leftward => -row,
            Self::Listed(rows) => {
                // Beyond the list, rows go to and fro so that they still fit together.
                let nearest = row.clamp(0, rows.len() as i128 - 1);
                i128::from(rows[nearest as usize].shift) + ((row - nearest) & 1)
            }
        }
    }

    /// The same in cells.
    pub fn offset(&self, row: i128) -> Position {
        Position::whole(self.shift(row)).halved()
    }

    /// The column at which a row's hexagons end, if the rows are listed.
    pub fn end_of(&self, row: i128) -> Option<i128> {
        let Self::Listed(rows) = self else {
            return None;
        };
        let listed = usize::try_from(row).ok().and_then(|row| rows.get(row));
        Some(listed.map_or(0, |row| row.cells as i128))
    }

    /// Whether the cells of a column lie over each other, to within half a cell.
    pub fn has_upright_columns(&self) -> bool {
        matches!(self, Self::OddRows | Self::EvenRows)
    }

    /// The cells by which a row lies further right than the one before, over many rows.
    pub fn slant(&self) -> f64 {
        match self {
            Self::Rightward => 0.5,
            Self::Leftward => -0.5,
            _ => 0.0,
        }
    }

    /// From the least offset of any of `rows` to the greatest. It changes smoothly as they move.
    pub fn offsets(&self, rows: Span) -> Span {
        let last_row = rows.end() - Position::whole(1);
        let none = Position::default();
        let slanted = (last_row - rows.start).max(none);
        let [start, length] = match self {
            Self::OddRows | Self::EvenRows => [none, Position::whole(1)],
            Self::Rightward => [rows.start, slanted],
            Self::Leftward => [none - last_row, slanted],
            Self::Listed(listed) => {
                let most = listed.iter().map(|row| row.shift).max().unwrap_or(0);
                [none, Position::whole(most.into())]
            }
        };
        Span {
            start: start.halved(),
            length: length.halved(),
        }
    }
}

/// How a plan's cells lie as hexagons.
#[derive(Debug, Clone)]
pub struct Hexagons {
    pub stagger: Stagger,
    /// If nobody asked for them, they give way to any option that needs squares.
    pub is_asked_for: bool,
    /// Whether the background's swatch stands only for places that have no cell, such as NaN.
    pub has_gaps: bool,
    pub occupied: Option<Occupied>,
}

impl Hexagons {
    pub fn new(stagger: Stagger, is_asked_for: bool) -> Self {
        Self {
            stagger,
            is_asked_for,
            has_gaps: false,
            occupied: None,
        }
    }
}

/// The part of a slanted canvas that has anything in it. The corners beside that need not be drawn.
#[derive(Debug, Clone)]
pub struct Occupied {
    /// It says nothing of any other canvas, such as a crop.
    pub canvas: Region,
    pub starts: Starts,
}

/// From where the leftmost of some cells starts to where the rightmost does. A cell starts at twice
/// its column and its row's shift, in half cells.
pub type Starts = RangeInclusive<i128>;

/// The least range that holds both.
pub fn spanning(one: Starts, other: Starts) -> Starts {
    *one.start().min(other.start())..=*one.end().max(other.end())
}
