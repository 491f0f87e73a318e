//! What all six mazes have in common: cells, the links between them, and the questions that each can answer.

use crate::model::{Job, Region, Result, Window};

/// A cell's x and y, or those of a coarser site.
pub type Cell = (i128, i128);

/// The side, in cells, of the aligned blocks in which a plane is carved.
pub const TILE: usize = 256;

/// A cell's link to the right. Links to the left and upward belong to those neighbours.
pub const EAST: u8 = 1;
/// A cell's link downward.
pub const SOUTH: u8 = 2;

/// An endless maze. Every answer depends on the seed and the place alone.
pub trait Plane: Send + Sync {
    /// The [`EAST`] and [`SOUTH`] links of each cell of `window`, whose sides are at most [`TILE`].
    fn links(&self, window: Window) -> Sheet<u8>;

    /// The way between any two cells, if this plane can find it without walking it.
    fn route(&self, ends: [Cell; 2]) -> Option<Box<dyn Route>>;

    /// A number from about -1 to 1 at each crossing of the rising `columns` and `rows`, row after row, that is level
    /// within each part of the hierarchy.
    fn relief(&self, columns: &[i128], rows: &[i128], lens: Lens, out: &mut [f32]);
}

/// A way through a plane, which may be far too long to list.
pub trait Route: Send + Sync {
    /// Visits, in order, every stride that touches `area`, and maybe others. Parts of the hierarchy that are no wider
    /// than `grain` are crossed in one stride, so with a grain of 1 each stride is one step.
    fn walk(&self, area: Region, grain: i128, visit: &mut dyn FnMut(Cell, Cell));
}

/// How closely the hierarchy is looked at.
#[derive(Clone, Copy)]
pub struct Lens {
    /// The cells across one pixel, which decides the sizes that stand out.
    pub cells_per_pixel: f64,
    /// Borders need no detail finer than this many cells.
    pub grain: f64,
}

impl Lens {
    /// How much parts of each of these rising sizes, in cells, add to the relief. A size fades in once it is a few
    /// pixels wide and out as it outgrows a screen, so nothing changes suddenly in a zoom.
    pub fn weights(self, sizes: impl Iterator<Item = f64>) -> Vec<f32> {
        const FAINTEST: f64 = 3.0;
        const BOLDEST: f64 = 7.5;
        const WIDEST: f64 = 11.0;
        let weight =
            |octave| ease((octave - FAINTEST) / (BOLDEST - FAINTEST)).min(ease((WIDEST - octave) / (WIDEST - BOLDEST)));
        let octaves = sizes.map(|size| (size / self.cells_per_pixel).log2());
        let weights: Vec<f64> = octaves.take_while(|&octave| octave < WIDEST).map(weight).collect();
        let norm = weights.iter().map(|weight| weight * weight).sum::<f64>().sqrt().max(f64::MIN_POSITIVE);
        weights.iter().map(|weight| (weight / norm) as f32).collect()
    }
}

/// Rises smoothly from 0 at 0 to 1 at 1.
pub fn ease(share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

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

    /// [`EAST`] or [`SOUTH`]: the link that a step this way uses.
    pub fn link(self) -> u8 {
        1 << (self as u8 & 1)
    }

    /// The cell that holds the link on this side of `cell`.
    pub fn keeper(self, cell: Cell) -> Cell {
        if matches!(self, Side::East | Side::South) { cell } else { self.step(cell, 1) }
    }

    /// What a step each way adds to an index into rows of `width`, with wrapping.
    pub fn strides(width: usize) -> [usize; 4] {
        [1, width, 1usize.wrapping_neg(), width.wrapping_neg()]
    }
}

/// The window of a region that is known to fit in memory.
pub fn window_of(region: Region) -> Window {
    Window { x: region.x(), y: region.y(), width: region.width() as usize, height: region.height() as usize }
}

/// The smallest region that holds both cells and `margin` more all round.
pub fn spanning(a: Cell, b: Cell, margin: i128) -> Region {
    let (right, bottom) = (a.0.max(b.0) + 1, a.1.max(b.1) + 1);
    Region::between(a.0.min(b.0) - margin, a.1.min(b.1) - margin, right + margin, bottom + margin)
}

/// Whether the square of `side` cells at `corner` comes within `margin` cells of `area`.
pub fn is_near(area: Region, corner: Cell, side: i128, margin: i128) -> bool {
    let along = |start: i128, from: i128, to: i128| start - margin < to && from < start + side + margin;
    along(corner.0, area.x(), area.right()) && along(corner.1, area.y(), area.bottom())
}

/// A value for each cell of a window, row after row.
#[derive(Clone)]
pub struct Sheet<T> {
    pub window: Window,
    pub values: Vec<T>,
}

impl<T: Copy + Default> Sheet<T> {
    pub fn blank(window: Window) -> Self {
        Self { window, values: vec![T::default(); window.area()] }
    }

    pub fn index(&self, (x, y): Cell) -> Option<usize> {
        let along = |offset: i128, length: usize| usize::try_from(offset).ok().filter(|&offset| offset < length);
        let Window { x: left, y: top, width, height } = self.window;
        Some(along(y - top, height)? * width + along(x - left, width)?)
    }

    pub fn cell(&self, index: usize) -> Cell {
        (self.window.x + (index % self.window.width) as i128, self.window.y + (index / self.window.width) as i128)
    }

    /// The default outside the window.
    pub fn get(&self, cell: Cell) -> T {
        self.index(cell).map_or(T::default(), |index| self.values[index])
    }

    /// A copy of `window`, with the default wherever it leaves this sheet.
    pub fn part(&self, window: Window) -> Self {
        let mut part = Self::blank(window);
        part.paste(self);
        part
    }

    fn paste(&mut self, other: &Self) {
        let Some(Window { x, y: top, width, height }) = self.window.clipped(other.window.region()) else { return };
        for y in top..top + height as i128 {
            let row = &other.values[other.window.offset(x, y)..][..width];
            self.values[self.window.offset(x, y)..][..width].copy_from_slice(row);
        }
    }
}

impl Sheet<u8> {
    /// The links of a window of any size.
    pub fn carve(plane: &dyn Plane, window: Window, job: &Job) -> Result<Self> {
        const SIDE: i128 = TILE as i128;
        let (left, top) = (window.x.div_euclid(SIDE) * SIDE, window.y.div_euclid(SIDE) * SIDE);
        let across = ((window.x - left) as usize + window.width).div_ceil(TILE);
        let count = across * ((window.y - top) as usize + window.height).div_ceil(TILE);
        let stage = job.stage("carving", Some(count as u64));
        let carve = |index: usize| {
            let (x, y) = (left + (index % across) as i128 * SIDE, top + (index / across) as i128 * SIDE);
            Ok(window.clipped(Region::between(x, y, x + SIDE, y + SIDE)).map(|part| plane.links(part)))
        };
        let mut links = Self::blank(window);
        job.map_ordered(count, carve, |part| {
            part.iter().for_each(|part| links.paste(part));
            stage.advance(1)
        })?;
        Ok(links)
    }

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
