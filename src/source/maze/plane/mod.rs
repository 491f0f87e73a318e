//! What all endless mazes have in common: cells, the links between them, and the questions that each
//! can answer.

mod cell_map;
mod lattice;
mod lens;
mod passages;
mod side;

pub use self::cell_map::CellMap;
pub use self::lattice::{LINKS, Lattice};
pub use self::lens::Lens;
pub use self::passages::{Passages, opposite};
pub use self::side::Side;
use crate::model::{Region, Tiling, Window};

/// A cell's x and y, or those of a coarser site.
pub type Cell = (i128, i128);

/// The side, in cells, of the aligned blocks in which a plane is carved.
pub const TILE: usize = 256;

/// A cell's link to the right. Links to the left and upward belong to those neighbours.
pub const EAST: u8 = 1;
/// A cell's link downward.
pub const SOUTH: u8 = 2;
/// A hexagon's other link downward, to the next or the last column.
pub const SLANT: u8 = 4;
/// A square that has a tunnel under it, from west to east or from north to south.
pub const TUNNEL_ACROSS: u8 = 4;
pub const TUNNEL_DOWN: u8 = 8;

/// An endless maze. Every answer depends on the seed and the place alone.
pub trait Carver: Send + Sync {
    fn tiling(&self) -> Tiling {
        Tiling::Squares
    }

    /// The links of each cell of `window`, whose sides are at most [`TILE`].
    fn links(&self, window: Window) -> CellMap<u8>;

    /// The way between any two cells, if this plane can find it without walking it.
    fn route(&self, ends: [Cell; 2]) -> Option<Box<dyn Route>>;

    /// A number from about -1 to 1 at each crossing of the rising `columns` and `rows`, row after
    /// row, that is level within each part of the hierarchy.
    fn relief(&self, columns: &[i128], rows: &[i128], lens: Lens, out: &mut [f32]);
}

/// A way through a plane, which may be far too long to list.
pub trait Route: Send + Sync {
    /// Visits, in order, every stride that touches `area`, and maybe others. Parts of the hierarchy
    /// that are no wider than `grain` are crossed in one stride, so with a grain of 1 each stride
    /// is one step.
    fn walk(&self, area: Region, grain: i128, visit: &mut dyn FnMut(Cell, Cell));
}

/// The smallest region that holds both cells and `margin` more all round.
pub fn spanning(a: Cell, b: Cell, margin: i128) -> Region {
    let (right, bottom) = (a.0.max(b.0) + 1, a.1.max(b.1) + 1);
    Region::between(
        a.0.min(b.0) - margin,
        a.1.min(b.1) - margin,
        right + margin,
        bottom + margin,
    )
}

/// Whether the square of `side` cells at `corner` comes within `margin` cells of `area`.
pub fn is_near(area: Region, corner: Cell, side: i128, margin: i128) -> bool {
    let along =
        |start: i128, from: i128, to: i128| start - margin < to && from < start + side + margin;
    along(corner.0, area.x(), area.right()) && along(corner.1, area.y(), area.bottom())
}
