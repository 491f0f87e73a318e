//! The cells of a window on a tiling, and the places where links between them are kept.
//!
//! Of two neighbours, the upper one keeps their link, or else the one that comes first in their row.
//! So on every tiling a cell keeps at most three: [`EAST`], [`SOUTH`] and [`SLANT`].

use arrayvec::ArrayVec;

use super::{Cell, CellMap, EAST, SLANT, SOUTH, Side};
use crate::model::stretch::{distance, moved};
use crate::model::{Edge, Place, Stretch, Tile, Tiling, Window};

/// The links that a cell may keep, in the order of [`Lattice::ahead`].
pub const LINKS: [u8; 3] = [EAST, SOUTH, SLANT];

/// Tiles and places are counted from the window's top left, and may lie outside it. Cells are also
/// numbered row after row.
#[derive(Debug, Clone, Copy)]
pub struct Lattice {
    pub tiling: Tiling,
    pub window: Window,
}

/// Where the link between two neighbours is kept.
#[derive(Debug, Clone, Copy)]
pub struct Joint {
    pub keeper: Tile,
    pub link: u8,
}

impl Lattice {
    pub fn tile(self, index: usize) -> Tile {
        let width = self.window.width;
        [(index % width) as i64, (index / width) as i64]
    }

    #[inline]
    pub fn index(self, [x, y]: Tile) -> Option<usize> {
        let Window { width, height, .. } = self.window;
        let is_inside = (x as usize) < width && (y as usize) < height;
        is_inside.then(|| y as usize * width + x as usize)
    }

    /// Whether `tile` is in the window, and among any cells that are `inside`.
    pub fn holds(self, inside: Option<&CellMap<bool>>, tile: Tile) -> bool {
        let index = self.index(tile);
        index.is_some_and(|index| inside.is_none_or(|inside| inside.values[index]))
    }

    /// The tile of a cell that lies in the window or near it.
    pub fn tile_of(self, (x, y): Cell) -> Tile {
        [(x - self.window.x) as i64, (y - self.window.y) as i64]
    }

    pub fn cell(self, [x, y]: Tile) -> Cell {
        (self.window.x + i128::from(x), self.window.y + i128::from(y))
    }

    /// Every tile of the window, row after row.
    pub fn tiles(self) -> impl Iterator<Item = Tile> {
        let Window { width, height, .. } = self.window;
        (0..height as i64).flat_map(move |y| (0..width as i64).map(move |x| [x, y]))
    }

    /// The tiles whose middles lie within `reach` of `place`. It does not serve rings.
    pub fn tiles_near(self, place: Place, reach: f64) -> impl Iterator<Item = Tile> {
        let unit = self.tiling.unit();
        let along = move |axis: usize| {
            let unit_at = |at: f64| (at / unit[axis]).floor() as i64;
            unit_at(place[axis] - reach)..=unit_at(place[axis] + reach)
        };
        let tiles = along(1).flat_map(move |y| along(0).map(move |x| [x, y]));
        tiles.filter(move |&tile| distance(self.center(tile), place) < reach)
    }

    /// The width and the height of the window's units.
    pub fn size(self) -> [f64; 2] {
        let [width, height] = self.tiling.unit();
        [
            width * self.window.width as f64,
            height * self.window.height as f64,
        ]
    }

    /// The tile as the tiling counts it, which is from an even column and row.
    #[inline]
    fn in_tiling(self, [x, y]: Tile) -> Tile {
        [
            x + (self.window.x & 1) as i64,
            y + (self.window.y & 1) as i64,
        ]
    }

    #[inline]
    fn in_window(self, [x, y]: Tile) -> Tile {
        let [left, top] = self.in_tiling([0, 0]);
        [x - left, y - top]
    }

    fn place_in_window(self, place: Place) -> Place {
        let [left, top] = self.in_tiling([0, 0]);
        let [width, height] = self.tiling.unit();
        moved(place, [left as f64 * width, top as f64 * height], -1.0)
    }

    pub fn center(self, tile: Tile) -> Place {
        self.place_in_window(self.tiling.center(self.in_tiling(tile)))
    }

    #[inline]
    pub fn neighbours(self, tile: Tile) -> ArrayVec<Tile, 6> {
        let mut neighbours = self.tiling.neighbours(self.in_tiling(tile));
        for neighbour in &mut neighbours {
            *neighbour = self.in_window(*neighbour);
        }
        neighbours
    }

    pub fn edges(self, tile: Tile) -> ArrayVec<Edge, 6> {
        let mut edges = self.tiling.edges(self.in_tiling(tile));
        for Edge { beyond, line } in &mut edges {
            *beyond = self.in_window(*beyond);
            *line = Stretch {
                from: self.place_in_window(line.from),
                to: self.place_in_window(line.to),
                ..*line
            };
        }
        edges
    }

    /// The edge that leads to the next or the last column or row, if the tile has one. In rings,
    /// north is outward.
    pub fn edge_toward(self, tile: Tile, side: Side) -> Option<Edge> {
        let edges = self.edges(tile);
        if let Tiling::Rings(_) = self.tiling {
            return Some(edges[side as usize]);
        }
        let beyond = self.tile_of(side.step(self.cell(tile), 1));
        edges.into_iter().find(|edge| edge.beyond == beyond)
    }

    /// The indices of the cells that each of a tile's [`LINKS`] would lead to, within the window.
    #[inline]
    pub fn ahead(self, [x, y]: Tile) -> [Option<usize>; 3] {
        let [column, row] = self.in_tiling([x, y]);
        let east = self.index([x + 1, y]);
        let south = self.index([x, y + 1]);
        match self.tiling {
            Tiling::Squares => [east, south, None],
            Tiling::Triangles => [east, south.filter(|_| (column + row) & 1 == 0), None],
            Tiling::Hexagons => [east, south, self.index([x - 1 + 2 * (row & 1), y + 1])],
            Tiling::Rings(rings) if x >= rings.cells_in(y) => [None; 3],
            Tiling::Rings(_) => {
                let neighbours = self.neighbours([x, y]);
                [self.index(neighbours[0]), self.index(neighbours[1]), None]
            }
        }
    }

    /// Visits each link that the cells of one `row` may keep within the window: by its cell's index,
    /// its place in [`LINKS`], and the index of the cell that it leads to.
    #[inline]
    pub fn for_each_link(self, row: usize, mut visit: impl FnMut(usize, usize, usize)) {
        let Window { width, height, .. } = self.window;
        let first = row * width;
        // Most mazes are of squares, for which this plain loop is twice as fast.
        if self.tiling == Tiling::Squares {
            for at in first..first + width {
                if at + 1 < first + width {
                    visit(at, 0, at + 1);
                }
                if row + 1 < height {
                    visit(at, 1, at + width);
                }
            }
            return;
        }
        for column in 0..width {
            for (side, next) in self
                .ahead([column as i64, row as i64])
                .into_iter()
                .enumerate()
            {
                if let Some(next) = next {
                    visit(first + column, side, next);
                }
            }
        }
    }

    /// Where the link between two neighbours is kept.
    #[inline]
    pub fn joint(self, one: Tile, other: Tile) -> Joint {
        if one[1] == other[1] {
            // The last cell of a ring comes before its first.
            let is_first = matches!(other[0] - one[0], 1 | ..=-2);
            let keeper = if is_first { one } else { other };
            return Joint { keeper, link: EAST };
        }
        let keeper = if one[1] < other[1] { one } else { other };
        let is_slanted = self.tiling == Tiling::Hexagons && one[0] != other[0];
        let link = if is_slanted { SLANT } else { SOUTH };
        Joint { keeper, link }
    }
}
