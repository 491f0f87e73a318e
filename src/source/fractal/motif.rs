//! A small square of the fractal's cells, such as a start, a block or one side of a rule. It can be
//! parsed, joined, rotated and flipped.

use super::symbols::Symbols;
use crate::model::symbol::{glyphs, without_presentation};
use crate::model::{BACKGROUND, Error, Result, excerpt};

/// The longest side of a start, or of the right side of a rule.
const LONGEST_SIDE: usize = 128;

/// A square of cells, row after row. In a book that replaces blocks they are 0 or 1.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Motif {
    pub side: usize,
    pub cells: Vec<u8>,
}

impl Motif {
    pub fn from_fn(side: usize, cell: impl Fn(usize, usize) -> u8) -> Self {
        Self {
            side,
            cells: (0..side * side)
                .map(|at| cell(at % side, at / side))
                .collect(),
        }
    }

    /// The inverse of [`Motif::code_at`].
    pub fn from_code(side: usize, code: usize) -> Self {
        Self::from_fn(side, |x, y| {
            if side == 1 {
                code as u8
            } else {
                (code >> (y * side + x) & 1) as u8
            }
        })
    }

    /// Reads rows of `symbols`, with `/` or line ends between them.
    pub fn parse(text: &str, symbols: &Symbols) -> Result<Self> {
        let has_gap =
            |row: &str| row.trim().contains(' ') || (row.trim().is_empty() && row.len() > 1);
        if symbols.is_plain()
            && text.contains('#')
            && !text.contains(['.', '…'])
            && text.split(['/', '\n']).any(has_gap)
        {
            return Err(Error::input("the grid has spaces but no dots")
                .remedy("write . for each unlit cell, and no spaces"));
        }
        let mut rows: Vec<Vec<u8>> = Vec::new();
        for row in text
            .split(['/', '\n'])
            .map(str::trim)
            .filter(|row| !row.is_empty())
        {
            let mut cells = Vec::new();
            for symbol in symbols_of(row) {
                cells.push(symbols.value_of(symbol).ok_or_else(|| {
                    let remedy = match symbols.is_plain() {
                        true => {
                            "use # and ., or give it a rule in a book that replaces single cells"
                        }
                        false => "the book needs a rule for it",
                    };
                    Error::input(format!(
                        "{} in {} is not a cell; {remedy}",
                        excerpt(symbol),
                        excerpt(row)
                    ))
                })?);
            }
            if rows.len().max(cells.len() - 1) >= LONGEST_SIDE {
                return Err(Error::limit(format!(
                    "the grid is past the limit of {LONGEST_SIDE} cells a side"
                )));
            }
            rows.push(cells);
        }
        if rows.is_empty() {
            return Err(Error::input("a grid is missing")
                .remedy("write its rows with / between them, as in .#./..#/###"));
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
        Ok(Self {
            side: rows.len(),
            cells: rows.concat(),
        })
    }

    pub fn at(&self, x: usize, y: usize) -> u8 {
        self.cells[y * self.side + x]
    }

    pub fn row(&self, y: usize) -> &[u8] {
        &self.cells[y * self.side..][..self.side]
    }

    pub fn lit(&self) -> u64 {
        self.cells
            .iter()
            .filter(|&&cell| cell != BACKGROUND)
            .count() as u64
    }

    /// Block (`column`, `row`) of side `size`, as a number with a bit for each cell; or a single
    /// cell's value.
    pub fn code_at(&self, column: usize, row: usize, size: usize) -> usize {
        (0..size * size)
            .map(|at| usize::from(self.at(column * size + at % size, row * size + at / size)) << at)
            .sum()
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
            for y in 0..size {
                row.iter()
                    .for_each(|part| cells.extend_from_slice(part.row(y)))
            }
        }
        Self {
            side: across * size,
            cells,
        }
    }

    /// The square in all eight rotations and flips.
    pub fn orientations(&self) -> impl Iterator<Item = Motif> {
        let last = self.side - 1;
        (0..8).map(move |turn| {
            Self::from_fn(self.side, |x, y| {
                let (x, y) = if turn & 4 == 0 { (x, y) } else { (y, x) };
                self.at(
                    if turn & 1 == 0 { x } else { last - x },
                    if turn & 2 == 0 { y } else { last - y },
                )
            })
        })
    }

    pub fn spelt(&self, symbols: &Symbols) -> String {
        let row = |y| {
            self.row(y)
                .iter()
                .map(|&cell| symbols.text_of(cell))
                .collect::<String>()
        };
        (0..self.side).map(row).collect::<Vec<_>>().join("/")
    }
}

/// The cells of a row. Blogs and word processors turn three dots into one character.
pub fn symbols_of(row: &str) -> impl Iterator<Item = &str> {
    let shown = glyphs(row)
        .map(without_presentation)
        .filter(|glyph| !glyph.trim().is_empty());
    shown.flat_map(|glyph| {
        if glyph == "…" {
            std::iter::repeat_n(".", 3)
        } else {
            std::iter::repeat_n(glyph, 1)
        }
    })
}
