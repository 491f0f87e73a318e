//! How far a pattern reaches to the left and the right, when it is drawn on Golly's hexagons.
//!
//! There the cell at x and y starts at `2x - y` half cells. The box of a round pattern is then a
//! parallelogram with two empty corners, which a picture can leave out.

use crate::model::{Starts, spanning};
use crate::source::life::tree::leaf::{Bits, LEAF_LEVEL, occupied};
use crate::source::life::tree::{Tree, corner_of};
use crate::source::life::world::World;

/// A square of a tree, measured from its own corner.
struct Square {
    level: u32,
    starts: Option<Starts>,
}

/// `None` if no cell is alive.
pub fn starts(world: &World) -> Option<Starts> {
    match world {
        World::Tree(tree) => starts_in_tree(tree),
        World::Planes(planes) => {
            let cells = planes.copies().flat_map(|(plane, _)| plane.cells());
            let each = cells.map(|(x, y)| moved(0..=0, [x.into(), y.into()]));
            each.reduce(spanning)
        }
    }
}

/// The starts of the same cells, so many columns and rows further on.
pub fn moved(starts: Starts, [x, y]: [i128; 2]) -> Starts {
    let by = 2 * x - y;
    starts.start() + by..=starts.end() + by
}

fn starts_in_tree(tree: &Tree) -> Option<Starts> {
    let squares = tree.arena.summary(measure_leaf, join);
    let starts = squares.of(tree.root.id).starts.clone()?;
    Some(moved(starts, tree.root.corner()))
}

fn measure_leaf(leaf: &[Bits]) -> Square {
    let cells = occupied(leaf);
    let of_row = |y: usize| {
        let last = cells.row(y).checked_ilog2()?;
        let first = cells.row(y).trailing_zeros();
        let starts = 2 * i128::from(first)..=2 * i128::from(last);
        Some(moved(starts, [0, y as i128]))
    };
    Square {
        level: LEAF_LEVEL,
        starts: (0..1 << LEAF_LEVEL).filter_map(of_row).reduce(spanning),
    }
}

fn join(quarters: [&Square; 4]) -> Square {
    // An empty square of any size is stored as a leaf, so only the others show the level.
    let level = 1 + quarters.iter().map(|it| it.level).max().unwrap_or(0);
    let placed = |(quarter, square): (usize, &&Square)| {
        let corner = corner_of([0, 0], level, quarter);
        Some(moved(square.starts.clone()?, corner))
    };
    let each = quarters.iter().enumerate().filter_map(placed);
    Square {
        level,
        starts: each.reduce(spanning),
    }
}
