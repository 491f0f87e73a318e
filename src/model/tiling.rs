//! The shapes in which cells can cover a page: each cell's outline, and its neighbours.
//!
//! Every tiling numbers its cells by column and row, so a rectangle of numbers is a rectangle on
//! the page, however far out it lies.
//!
//! ```text
//!  / \ / \ / \          /\    /\           Hexagons: odd rows lie half a cell further right.
//! |0,0|1,0|2,0|        /0,\1,/2,\          Triangles: a cell points up if its column and its row
//!  \ / \ / \ / \      /__0_\/__0_\         add up to an even number.
//!   |0,1|1,1|2,1|     \0,1 /\2,1 /         Rings: row 0 is the outermost, and column 0 is at its
//!    \ / \ / \ /       \  /1,\  /          top. Columns run clockwise.
//! ```
//!
//! Lengths are in *pitches*. A pitch is the distance between the opposite sides of a square or a
//! hexagon, the height of a triangle, and the width of a ring. Y points down.

use std::f64::consts::TAU;

use arrayvec::ArrayVec;

use super::{Place, Stretch};

const ROOT_3: f64 = 1.732_050_807_568_877_2;
/// A ring has twice the cells of the one inside it, once they would be wider than this.
const WIDEST_RING_CELL: f64 = 1.6;
/// The width of the innermost ring's cells.
const FIRST_RING_CELL: f64 = 1.1;

/// A cell's column and row. Squares, hexagons and triangles repeat every two cells, so a far cell
/// is counted from any nearby one whose column and row are even.
pub type Tile = [i64; 2];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Tiling {
    #[default]
    Squares,
    Hexagons,
    Triangles,
    Rings(Rings),
}

/// One side of a cell.
#[derive(Debug, Clone, Copy)]
pub struct Edge {
    /// The cell on its other side.
    pub beyond: Tile,
    /// It runs clockwise round its own cell.
    pub line: Stretch,
}

impl Tiling {
    /// From one column to the next, and from one row to the next. Rings lie in a square of unit
    /// squares, which have nothing to do with their cells.
    pub fn unit(self) -> [f64; 2] {
        match self {
            Self::Squares | Self::Rings(_) => [1.0, 1.0],
            Self::Hexagons => [1.0, ROOT_3 / 2.0],
            Self::Triangles => [1.0 / ROOT_3, 1.0],
        }
    }

    /// How far cells reach out of the rectangle of their units: at each side, and at the top and the
    /// bottom.
    pub fn overhang(self) -> [f64; 2] {
        match self {
            Self::Squares | Self::Rings(_) => [0.0, 0.0],
            Self::Hexagons => [0.25, 0.25 / ROOT_3],
            Self::Triangles => [0.5 / ROOT_3, 0.0],
        }
    }

    /// From the middle of a cell to that of a neighbour.
    pub fn stride(self) -> f64 {
        match self {
            Self::Triangles => 2.0 / 3.0,
            _ => 1.0,
        }
    }

    /// The width of the narrowest place on the way from the middle of one cell to that of the next.
    pub fn narrowest(self) -> f64 {
        match self {
            Self::Squares => 1.0,
            Self::Hexagons => 1.0 / ROOT_3,
            Self::Triangles => 2.0 / 3.0,
            Self::Rings(_) => WIDEST_RING_CELL / 2.0,
        }
    }

    /// The middle of a cell, from the top left of unit 0, 0.
    #[inline]
    pub fn center(self, [x, y]: Tile) -> Place {
        let [width, height] = self.unit();
        let [across, down] = match self {
            Self::Squares => [0.5, 0.5],
            Self::Hexagons if y & 1 == 0 => [0.25, 0.5],
            Self::Hexagons => [0.75, 0.5],
            Self::Triangles if points_up([x, y]) => [0.5, 2.0 / 3.0],
            Self::Triangles => [0.5, 1.0 / 3.0],
            Self::Rings(rings) => return rings.place(y, x as f64 + 0.5, 0.5),
        };
        [(x as f64 + across) * width, (y as f64 + down) * height]
    }

    /// The cells that share a side with this one, clockwise from the next in its row.
    #[inline]
    pub fn neighbours(self, [x, y]: Tile) -> ArrayVec<Tile, 6> {
        let east = [x + 1, y];
        let south = [x, y + 1];
        let west = [x - 1, y];
        let north = [x, y - 1];
        match self {
            Self::Squares => listed([east, south, west, north]),
            Self::Triangles if points_up([x, y]) => listed([east, south, west]),
            Self::Triangles => listed([east, west, north]),
            Self::Hexagons => {
                let right = x + (y & 1);
                let left = right - 1;
                let below = y + 1;
                let above = y - 1;
                ArrayVec::from([
                    east,
                    [right, below],
                    [left, below],
                    west,
                    [left, above],
                    [right, above],
                ])
            }
            Self::Rings(rings) => rings.neighbours([x, y]),
        }
    }

    /// The sides of a cell, in the order of its [neighbours](Self::neighbours).
    #[inline]
    pub fn edges(self, cell: Tile) -> ArrayVec<Edge, 6> {
        const THIRD: f64 = 1.0 / 3.0;
        /// The corners of each shape, in units from its middle. Each is where a side starts.
        const SQUARE: [Place; 4] = [[0.5, -0.5], [0.5, 0.5], [-0.5, 0.5], [-0.5, -0.5]];
        const UP: [Place; 3] = [[0.0, -2.0 * THIRD], [1.0, THIRD], [-1.0, THIRD]];
        const DOWN: [Place; 3] = [[1.0, -THIRD], [0.0, 2.0 * THIRD], [-1.0, -THIRD]];
        const HEXAGON: [Place; 6] = [
            [0.5, -THIRD],
            [0.5, THIRD],
            [0.0, 2.0 * THIRD],
            [-0.5, THIRD],
            [-0.5, -THIRD],
            [0.0, -2.0 * THIRD],
        ];
        let offsets: &[Place] = match self {
            Self::Squares => &SQUARE,
            Self::Hexagons => &HEXAGON,
            Self::Triangles if points_up(cell) => &UP,
            Self::Triangles => &DOWN,
            Self::Rings(rings) => return rings.edges(cell),
        };
        let [x, y] = self.center(cell);
        let [width, height] = self.unit();
        let corner = |[across, down]: Place| [x + across * width, y + down * height];
        let mut edges = ArrayVec::new();
        for (index, &beyond) in self.neighbours(cell).iter().enumerate() {
            let end = offsets.get(index + 1).unwrap_or(&offsets[0]);
            let line = Stretch::straight(corner(offsets[index]), corner(*end));
            edges.push(Edge { beyond, line });
        }
        edges
    }
}

#[inline]
fn listed<const COUNT: usize>(tiles: [Tile; COUNT]) -> ArrayVec<Tile, 6> {
    let mut list = ArrayVec::from(std::array::from_fn(|index| tiles[index % COUNT]));
    list.truncate(COUNT);
    list
}

fn points_up([x, y]: Tile) -> bool {
    (x + y) & 1 == 0
}

/// Rings round a hole. They fill a square whose side is twice their radius.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rings {
    pub count: u32,
    /// The radius of the hole.
    pub hole: u32,
}

impl Rings {
    pub fn radius(self) -> u32 {
        self.count + self.hole
    }

    /// The cells in a row. The rows outside the rings count as the nearest ring does.
    pub fn cells_in(self, row: i64) -> i64 {
        let row = row.clamp(0, i64::from(self.count) - 1);
        let length = |radius: f64| TAU * (radius - 0.5);
        let innermost = length(f64::from(self.hole + 1)) / FIRST_RING_CELL;
        let mut cells = 2 * (innermost / 2.0).round() as i64;
        while length(self.outer_radius(row)) > WIDEST_RING_CELL * cells as f64 {
            cells *= 2;
        }
        cells
    }

    pub fn outer_radius(self, row: i64) -> f64 {
        f64::from(self.radius()) - row as f64
    }

    /// The column, with its fraction, that lies this share of a turn clockwise from the top.
    pub fn column_at(self, row: i64, turn: f64) -> f64 {
        (turn + 0.5 / self.cells_in(0) as f64) * self.cells_in(row) as f64
    }

    /// The place that lies `column` cells along a row, and `depth` in from its outer side.
    fn place(self, row: i64, column: f64, depth: f64) -> Place {
        let turn = (column - self.column_at(row, 0.0)) / self.cells_in(row) as f64;
        let (sine, cosine) = (TAU * turn).sin_cos();
        let middle = f64::from(self.radius());
        let radius = self.outer_radius(row) - depth;
        [middle + radius * sine, middle - radius * cosine]
    }

    fn neighbours(self, [x, y]: Tile) -> ArrayVec<Tile, 6> {
        let own = self.cells_in(y);
        let outer_to_each = self.cells_in(y - 1) / own;
        let mut neighbours = ArrayVec::new();
        neighbours.push([(x + 1) % own, y]);
        neighbours.push([x * self.cells_in(y + 1) / own, y + 1]);
        neighbours.push([(x + own - 1) % own, y]);
        neighbours.extend((0..outer_to_each).map(|part| [x * outer_to_each + part, y - 1]));
        neighbours
    }

    fn edges(self, [x, y]: Tile) -> ArrayVec<Edge, 6> {
        let neighbours = self.neighbours([x, y]);
        let at = |along: f64, depth: f64| self.place(y, x as f64 + along, depth);
        let outer = self.outer_radius(y);
        let mut lines = ArrayVec::<Stretch, 6>::new();
        lines.push(Stretch::straight(at(1.0, 0.0), at(1.0, 1.0)));
        lines.push(Stretch::arc(lines[0].to, at(0.0, 1.0), 1.0 - outer));
        lines.push(Stretch::straight(lines[1].to, at(0.0, 0.0)));
        let parts = neighbours.len() - lines.len();
        for part in 1..=parts {
            let from = lines[lines.len() - 1].to;
            let to = at(part as f64 / parts as f64, 0.0);
            lines.push(Stretch::arc(from, to, outer));
        }
        let sides = neighbours.into_iter().zip(lines);
        sides.map(|(beyond, line)| Edge { beyond, line }).collect()
    }
}

/// The room that a plan's units take on the page.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Spacing {
    /// The width and the height of a unit.
    pub unit: [f64; 2],
    /// More room at each side of the units, and at their top and their bottom.
    pub border: [f64; 2],
}

impl Spacing {
    /// Square units with nothing round them.
    pub const PLAIN: Self = Self {
        unit: [1.0; 2],
        border: [0.0; 2],
    };

    /// The length of so many units with their border: across for `axis` 0, and down for 1.
    pub fn length(self, axis: usize, units: f64) -> f64 {
        units * self.unit[axis] + 2.0 * self.border[axis]
    }
}
