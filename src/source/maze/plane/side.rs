//! The four sides of a maze's cell, and the steps through them.

use super::Cell;

/// One side of a cell or a square, and the direction that leads out through it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    East,
    South,
    West,
    North,
}

impl Side {
    pub const ALL: [Side; 4] = [Side::East, Side::South, Side::West, Side::North];

    pub fn opposite(self) -> Side {
        Self::ALL[self as usize ^ 2]
    }

    pub fn step(self, (x, y): Cell, length: i128) -> Cell {
        match self {
            Side::East => (x + length, y),
            Side::South => (x, y + length),
            Side::West => (x - length, y),
            Side::North => (x, y - length),
        }
    }

    /// `EAST` or `SOUTH`: the link that a step this way uses.
    pub fn link(self) -> u8 {
        1 << (self as u8 & 1)
    }

    /// The cell that holds the link on this side of `cell`.
    pub fn keeper(self, cell: Cell) -> Cell {
        if matches!(self, Side::East | Side::South) {
            cell
        } else {
            self.step(cell, 1)
        }
    }
}
