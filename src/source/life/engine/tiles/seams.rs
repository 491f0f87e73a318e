//! The edges of a bounded grid that join with a twist or a slip, so that tiles cannot just be
//! linked across them.
//!
//! *Ghost* tiles lie outside such a grid, and are never stepped. They hold a copy of each cell that
//! shows across the edge, and the tiles inside read them as any other neighbour. Where each cell is
//! copied to is worked out once, when a change in its tile first reaches the edge.

use super::{LiveTile, TileEngine};
use crate::model::Result;
use crate::source::life::engine::Meter;
use crate::source::life::engine::kernel::reach;
use crate::source::life::engine::rows::SIDE;

/// The cells that one tile copies to one ghost.
pub struct Seam {
    ghost: u32,
    copies: Vec<CellCopy>,
}

struct CellCopy {
    from: InTile,
    to: InTile,
    /// The tiles around the ghost that see this cell.
    seen_by: u16,
}

/// A cell's place in its tile.
#[derive(Clone, Copy)]
struct InTile {
    column: u8,
    row: u8,
}

impl TileEngine {
    /// Brings the copies of the cells of `tile` up to date, and wakes the tiles that see a change.
    pub(super) fn copy_across_seams(&mut self, tile: u32, meter: &Meter) -> Result<()> {
        let seams = match self.seams.remove(&tile) {
            Some(seams) => seams,
            None => self.seams_of(tile, meter)?,
        };
        let source = self.cells[0][tile as usize];
        for Seam { ghost, copies } in &seams {
            // Like any tile, the ghost holds what it had two steps ago.
            let rows = &mut self.cells[0][*ghost as usize];
            let mut directions = 0;
            for CellCopy { from, to, seen_by } in copies {
                let row = &mut rows[usize::from(to.row) % SIDE];
                let cell = source[usize::from(from.row) % SIDE] >> from.column;
                let differs = (cell ^ (*row >> to.column)) & 1;
                *row ^= differs << to.column;
                directions |= seen_by * differs as u16;
            }
            self.wake(*ghost, directions, meter)?;
        }
        self.seams.insert(tile, seams);
        Ok(())
    }

    /// Works out where the cells of `tile` show, and makes the ghosts there.
    #[cold]
    fn seams_of(&mut self, tile: u32, meter: &Meter) -> Result<Vec<Seam>> {
        let LiveTile { place, last, .. } = self.tiles[tile as usize];
        let mut seams: Vec<Seam> = Vec::new();
        for from in cells_around_rim(last) {
            let x = place[0] * SIDE as i64 + i64::from(from.column);
            let y = place[1] * SIDE as i64 + i64::from(from.row);
            let [width, height] = self.grid.sides;
            if x > 0 && y > 0 && x < width - 1 && y < height - 1 {
                continue;
            }
            for image in self.grid.images([x.into(), y.into()]) {
                let (ghost_place, to) = self.in_ghost(image.map(|at| at as i64));
                let ghost = self.find_or_create(ghost_place, meter)?;
                let seen_by = self.tiles[ghost as usize].tiles_that_see(to);
                let copy = CellCopy { from, to, seen_by };
                match seams.iter_mut().find(|seam| seam.ghost == ghost) {
                    Some(seam) => seam.copies.push(copy),
                    None => seams.push(Seam {
                        ghost,
                        copies: vec![copy],
                    }),
                }
            }
        }
        Ok(seams)
    }

    /// The place of the ghost that holds a `cell` just outside the grid, and the cell's place in it.
    fn in_ghost(&self, cell: [i64; 2]) -> ([i64; 2], InTile) {
        // The grid may end within its last tile, and the cell after that starts the next.
        let [x, y] = [0, 1].map(|axis| match cell[axis] == self.grid.sides[axis] {
            true => self.tiles_along(axis) * SIDE as i64,
            false => cell[axis],
        });
        let place = [x, y].map(|at| at.div_euclid(SIDE as i64));
        let [column, row] = [x, y].map(|at| at.rem_euclid(SIDE as i64) as u8);
        (place, InTile { column, row })
    }
}

impl LiveTile {
    /// A bit for each of the tiles around this one that lies in the grid and touches `cell`.
    fn tiles_that_see(&self, cell: InTile) -> u16 {
        let [right, bottom] = self.last;
        let bit = 1 << cell.column;
        let in_row = |row: u8| if cell.row == row { bit } else { 0 };
        reach([in_row(0), bit, in_row(bottom)], right.into()) & !self.outside
    }
}

/// The outermost cells of a tile with this last column and row.
fn cells_around_rim([right, bottom]: [u8; 2]) -> Vec<InTile> {
    let mut cells = Vec::new();
    for row in 0..=bottom {
        let is_whole_row = row == 0 || row == bottom;
        let stride = if is_whole_row { 1 } else { right.max(1) };
        let columns = (0..=right).step_by(stride.into());
        cells.extend(columns.map(|column| InTile { column, row }));
    }
    cells
}
