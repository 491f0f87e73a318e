//! Small squares of cells: starts, blocks and the two sides of a rule.

use std::fmt::{self, Display};

use crate::model::{Error, Result, excerpt};

/// The longest side of a start, or of the right side of a rule.
const LONGEST_SIDE: usize = 128;

/// A square of cells that are 0 or 1, row after row.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Motif {
    pub side: usize,
    pub cells: Vec<u8>,
}

impl Motif {
    pub fn from_fn(side: usize, cell: impl Fn(usize, usize) -> u8) -> Self {
        Self { side, cells: (0..side * side).map(|at| cell(at % side, at / side)).collect() }
    }

    /// The inverse of [`Motif::code_at`].
    pub fn from_code(side: usize, code: usize) -> Self {
        Self::from_fn(side, |x, y| (code >> (y * side + x) & 1) as u8)
    }

    /// Reads rows of `#` and `.`, with `/` or line ends between them.
    pub fn parse(text: &str) -> Result<Self> {
        let has_gap = |row: &str| row.trim().contains(' ') || (row.trim().is_empty() && row.len() > 1);
        if text.contains('#') && !text.contains(['.', '…']) && text.split(['/', '\n']).any(has_gap) {
            return Err(Error::input("the grid has spaces but no dots; write . for each unlit cell, and no spaces"));
        }
        let mut rows: Vec<Vec<u8>> = Vec::new();
        for row in text.split(['/', '\n']).map(str::trim).filter(|row| !row.is_empty()) {
            let mut cells = Vec::new();
            for symbol in row.chars().filter(|symbol| !symbol.is_whitespace()) {
                match symbol {
                    '#' => cells.push(1),
                    '.' => cells.push(0),
                    // Blogs and word processors turn three dots into one character.
                    '…' => cells.extend([0; 3]),
                    _ => {
                        let symbol = excerpt(&symbol.to_string());
                        return Err(Error::input(format!("{symbol} in {} is not a cell; use # and .", excerpt(row))));
                    }
                }
            }
            if rows.len().max(cells.len() - 1) >= LONGEST_SIDE {
                return Err(Error::limit(format!("the grid is past the limit of {LONGEST_SIDE} cells a side")));
            }
            rows.push(cells);
        }
        if rows.is_empty() {
            return Err(Error::input("a grid is missing; write its rows with / between them, as in .#./..#/###"));
        }
        if let Some(odd) = rows.iter().position(|row| row.len() != rows.len()) {
            return Err(Error::input(format!(
                "{} is not square: it has {} rows, but row {} is {} long",
                excerpt(&text.trim().replace('\n', "/")),
                rows.len(),
                odd + 1,
                rows[odd].len()
            )));
        }
        Ok(Self { side: rows.len(), cells: rows.concat() })
    }

    pub fn at(&self, x: usize, y: usize) -> u8 {
        self.cells[y * self.side + x]
    }

    pub fn row(&self, y: usize) -> &[u8] {
        &self.cells[y * self.side..][..self.side]
    }

    pub fn lit(&self) -> u64 {
        self.cells.iter().map(|&cell| u64::from(cell)).sum()
    }

    /// Block (`column`, `row`) of side `size`, as a number with a bit for each cell.
    pub fn code_at(&self, column: usize, row: usize, size: usize) -> usize {
        (0..size * size).map(|at| usize::from(self.at(column * size + at % size, row * size + at / size)) << at).sum()
    }

    /// The codes of all blocks of side `size`, row after row.
    pub fn codes(&self, size: usize) -> impl Iterator<Item = usize> {
        let blocks = self.side / size;
        (0..blocks * blocks).map(move |at| self.code_at(at % blocks, at / blocks, size))
    }

    /// `parts`, all of one size, laid out row after row, `across` to a row.
    pub fn join(across: usize, parts: &[&Motif]) -> Self {
        let size = parts[0].side;
        let mut cells = Vec::with_capacity(parts.len() * size * size);
        for row in parts.chunks_exact(across) {
            (0..size).for_each(|y| row.iter().for_each(|part| cells.extend_from_slice(part.row(y))));
        }
        Self { side: across * size, cells }
    }

    /// The square in all eight rotations and flips.
    pub fn orientations(&self) -> impl Iterator<Item = Motif> {
        let last = self.side - 1;
        (0..8).map(move |turn| {
            Self::from_fn(self.side, |x, y| {
                let (x, y) = if turn & 4 == 0 { (x, y) } else { (y, x) };
                self.at(if turn & 1 == 0 { x } else { last - x }, if turn & 2 == 0 { y } else { last - y })
            })
        })
    }
}

impl Display for Motif {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |y| self.row(y).iter().map(|&cell| if cell == 1 { '#' } else { '.' }).collect::<String>();
        f.write_str(&(0..self.side).map(row).collect::<Vec<_>>().join("/"))
    }
}
