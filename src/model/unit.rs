//! Cells of uneven widths, such as thin walls between wide passages.
//!
//! A view is measured in *units*. Usually a unit is one cell, but it may be cut into [`Parts`] of
//! stated widths, which repeat along each axis. A [`Ruling`] cuts each unit into a line and a
//! space.

use super::options::Setting;
use super::{Position, Region};

/// Lines around every unit, which are cells of the source too. Unit (x, y) is the source's cell
/// (2x+1, 2y+1), with the lines above it and to its left at the even places. A view also shows the
/// lines that close it.
#[derive(Debug)]
pub struct Ruling {
    pub line: Width,
    pub space: Width,
}

/// One part of a ruled unit: what users call it and size it by, and how wide it is unless they do.
#[derive(Debug)]
pub struct Width {
    /// In the plural.
    pub name: &'static str,
    pub setting: Setting,
    pub pixels: u32,
    pub millimeters_on_paper: f64,
}

impl Ruling {
    /// The source's cells that `region` shows.
    pub fn cells(region: Region) -> Region {
        Region::between(
            2 * region.x(),
            2 * region.y(),
            2 * region.right() + 1,
            2 * region.bottom() + 1,
        )
    }
}

/// How a unit is cut into the source's cells along one axis. Unit `n` of `k` parts holds the cells
/// from `k·n` on.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Parts {
    /// Where each part begins, in 2^-64ths of the unit.
    starts: [u64; Self::MOST],
    count: usize,
}

impl Parts {
    pub const MOST: usize = 4;
    pub const WHOLE: Self = Self {
        starts: [0; Self::MOST],
        count: 1,
    };

    /// A unit that is cut at each of these rising shares of it.
    pub fn cut_at(shares: impl IntoIterator<Item = f64>) -> Self {
        shares.into_iter().fold(Self::WHOLE, |mut parts, share| {
            parts.starts[parts.count] = Position::from_f64(share).fraction;
            Self {
                count: parts.count + 1,
                ..parts
            }
        })
    }

    pub fn count(self) -> usize {
        self.count
    }

    /// Whether all parts are exactly as wide as each other.
    pub(super) fn are_even(self) -> bool {
        (0..self.count)
            .all(|part| u128::from(self.starts[part]) * self.count as u128 == (part as u128) << 64)
    }

    #[inline]
    pub(super) fn cell_at(&self, Position { cell, fraction }: Position) -> i128 {
        match self.count {
            1 => cell,
            count => {
                let passed = self.starts[1..count]
                    .iter()
                    .filter(|&&start| fraction >= start)
                    .count();
                cell * count as i128 + passed as i128
            }
        }
    }

    #[inline]
    pub(super) fn start_of(&self, cell: i128) -> Position {
        let (cell, part) = self.place_of(cell);
        Position {
            cell,
            fraction: self.starts[part],
        }
    }

    /// The unit that `cell` lies in, and which of its parts it is.
    #[inline]
    pub fn place_of(&self, cell: i128) -> (i128, usize) {
        // Dividing 128 bits is slow.
        let unit = match self.count.is_power_of_two() {
            true => cell >> self.count.ilog2(),
            false => cell.div_euclid(self.count as i128),
        };
        (unit, (cell - unit * self.count as i128) as usize)
    }
}
