//! Draws cells that are at least as large as pixels, by repeating each cell's value.
//!
//! A row of cells is drawn once, however tall it is, since a [`Band`] stores only how many times a
//! row repeats.

use super::Band;
use crate::model::{Axis, Position, Source, Span, Window};

/// How many pixels each of some consecutive cells takes along one axis.
pub struct CellSizes {
    first_cell: i128,
    sizes: Vec<u32>,
    total: usize,
    largest: usize,
}

impl CellSizes {
    pub fn of(axis: &Axis) -> Self {
        let first_cell = axis.cells().next().unwrap_or(0);
        let mut sizes = Vec::new();
        if axis.unscaled_start().is_some() {
            sizes.resize(axis.len(), 1);
        } else {
            for cell in axis.cells() {
                let offset = (cell - first_cell) as usize;
                if offset >= sizes.len() {
                    sizes.resize(offset + 1, 0);
                }
                sizes[offset] += 1;
            }
        }
        Self {
            first_cell,
            total: axis.len(),
            largest: sizes.iter().copied().max().unwrap_or(0) as usize,
            sizes,
        }
    }

    pub fn sizes(&self) -> &[u32] {
        &self.sizes
    }

    /// An axis with one pixel for each of these cells.
    pub fn unscaled_axis(&self) -> Axis {
        let span = Span {
            start: Position::whole(self.first_cell),
            length: Position::whole(self.sizes.len() as i128),
        };
        Axis::new(span, self.sizes.len())
    }

    /// The size of every cell, if all have the same.
    fn even_size(&self) -> Option<usize> {
        (self.largest * self.sizes.len() == self.total).then_some(self.largest)
    }
}

/// The value of the cell under each pixel.
pub fn enlarge(source: &dyn Source, columns: &CellSizes, rows: &CellSizes) -> Band {
    let window = Window {
        x: columns.first_cell,
        y: rows.first_cell,
        width: columns.sizes.len(),
        height: rows.sizes.len(),
    };
    let mut cells = vec![0; window.area()];
    source.fill(window, &mut cells);

    let mut repeats = rows.sizes.clone();
    repeats.retain(|&size| size > 0);
    let shows_every_row = repeats.len() == window.height;
    // These scales are the commonest, and the compiler makes each a shuffle of many cells at once.
    let data = match columns.even_size() {
        Some(1) if shows_every_row => cells,
        Some(2) if shows_every_row => widen_evenly::<2>(&cells),
        Some(4) if shows_every_row => widen_evenly::<4>(&cells),
        _ => widen(&cells, columns, rows),
    };
    Band {
        width: columns.total,
        depth: 1,
        data,
        repeats,
    }
}

fn widen_evenly<const TIMES: usize>(cells: &[u8]) -> Vec<u8> {
    let runs: Vec<[u8; TIMES]> = cells.iter().map(|&cell| [cell; TIMES]).collect();
    runs.into_flattened()
}

/// A row of pixels for each row of `cells` that shows.
fn widen(cells: &[u8], columns: &CellSizes, rows: &CellSizes) -> Vec<u8> {
    /// A cell up to this wide is written as one store of a fixed size, which is far quicker. The
    /// next cell overwrites what is too much.
    const STORE: usize = 16;
    let shown_rows = rows.sizes.iter().filter(|&&height| height > 0).count();
    let mut data = vec![0; columns.total * shown_rows + STORE];
    let mut at = 0;
    for (row, &height) in cells.chunks_exact(columns.sizes.len()).zip(&rows.sizes) {
        if height == 0 {
            continue;
        }
        for (&cell, &width) in row.iter().zip(&columns.sizes) {
            if columns.largest <= STORE {
                data[at..at + STORE].copy_from_slice(&[cell; STORE]);
            } else {
                data[at..at + width as usize].fill(cell);
            }
            at += width as usize;
        }
    }
    data.truncate(at);
    data
}
