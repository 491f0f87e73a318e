//! A value for each cell in a window of a maze, such as which of its walls are open.

use super::{Carver, Cell, Passages, Side, TILE};
use crate::model::{Job, Region, Result, Window};

/// A value for each cell of a window, row after row.
#[derive(Clone)]
pub struct CellMap<T> {
    pub window: Window,
    pub values: Vec<T>,
}

impl<T: Copy + Default> CellMap<T> {
    pub fn blank(window: Window) -> Self {
        Self {
            window,
            values: vec![T::default(); window.area()],
        }
    }

    pub fn index(&self, (x, y): Cell) -> Option<usize> {
        let along = |offset: i128, length: usize| {
            usize::try_from(offset)
                .ok()
                .filter(|&offset| offset < length)
        };
        let Window {
            x: left,
            y: top,
            width,
            height,
        } = self.window;
        Some(along(y - top, height)? * width + along(x - left, width)?)
    }

    pub fn cell(&self, index: usize) -> Cell {
        (
            self.window.x + (index % self.window.width) as i128,
            self.window.y + (index / self.window.width) as i128,
        )
    }

    /// The default outside the window.
    pub fn get(&self, cell: Cell) -> T {
        self.index(cell)
            .map_or(T::default(), |index| self.values[index])
    }

    /// The value of the nearest cell of the window.
    pub fn nearest(&self, (x, y): Cell) -> T {
        let within = |offset: i128, length: usize| offset.clamp(0, length as i128 - 1) as usize;
        let column = within(x - self.window.x, self.window.width);
        let row = within(y - self.window.y, self.window.height);
        self.values[row * self.window.width + column]
    }

    /// A copy of `window`, with the default wherever it leaves this sheet.
    pub fn part(&self, window: Window) -> Self {
        let mut part = Self::blank(window);
        part.paste(self);
        part
    }

    fn paste(&mut self, other: &Self) {
        let Some(Window {
            x,
            y: top,
            width,
            height,
        }) = self.window.clipped(other.window.region())
        else {
            return;
        };
        for y in top..top + height as i128 {
            let row = &other.values[other.window.offset(x, y)..][..width];
            self.values[self.window.offset(x, y)..][..width].copy_from_slice(row);
        }
    }
}

impl Passages {
    /// The passages of a window of any size.
    pub fn carve(plane: &dyn Carver, window: Window, job: &Job) -> Result<Self> {
        const SIDE: i128 = TILE as i128;
        let left = window.x.div_euclid(SIDE) * SIDE;
        let top = window.y.div_euclid(SIDE) * SIDE;
        let across = ((window.x - left) as usize + window.width).div_ceil(TILE);
        let count = across * ((window.y - top) as usize + window.height).div_ceil(TILE);
        let stage = job.stage("carving", Some(count as u64));
        let carve = |index: usize| {
            let x = left + (index % across) as i128 * SIDE;
            let y = top + (index / across) as i128 * SIDE;
            Ok(window
                .clipped(Region::between(x, y, x + SIDE, y + SIDE))
                .map(|part| plane.links(part)))
        };
        let mut links = CellMap::blank(window);
        job.map_ordered(count, carve, |part| {
            for part in part.iter() {
                links.paste(part);
            }
            stage.advance(1)
        })?;
        let tiling = plane.tiling();
        Ok(Self { tiling, links })
    }
}

impl CellMap<u8> {
    /// Opens the wall on `side` of `cell`, if this sheet keeps its link.
    pub fn open(&mut self, cell: Cell, side: Side) {
        if let Some(index) = self.index(side.keeper(cell)) {
            self.values[index] |= side.link();
        }
    }

    pub fn is_open(&self, cell: Cell, side: Side) -> bool {
        self.get(side.keeper(cell)) & side.link() != 0
    }
}
