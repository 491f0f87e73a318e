//! One line through every cell: the walk round a perfect maze with a hand on the wall.
//!
//! Each cell of the tree becomes a block of 2x2. The line runs along those sides of a block that
//! are walls, and leaves by two lanes through those that are open.

use super::Organic;
use crate::model::Window;
use crate::source::maze::plane::{Carver, Cell, CellMap, EAST, Lens, Route, SOUTH, spanning};

/// The `Carver` of an endless path with no branches, which follows the walls of the organic maze
/// `tree` at twice its scale.
pub struct Labyrinth {
    pub tree: Organic,
}

impl Carver for Labyrinth {
    fn links(&self, window: Window) -> CellMap<u8> {
        trace_round(&self.tree.links(with_rim(blocks_under(window))), window)
    }

    fn route(&self, _ends: [Cell; 2]) -> Option<Box<dyn Route>> {
        None
    }

    fn relief(&self, columns: &[i128], rows: &[i128], lens: Lens, out: &mut [f32]) {
        let halved = |cells: &[i128]| cells.iter().map(|cell| cell >> 1).collect::<Vec<_>>();
        let lens = Lens {
            cells_per_pixel: lens.cells_per_pixel / 2.0,
            grain: lens.grain / 2.0,
        };
        self.tree.relief(&halved(columns), &halved(rows), lens, out);
    }
}

/// The cells of the tree whose blocks meet `window`.
pub fn blocks_under(window: Window) -> Window {
    let last = (
        window.x + window.width as i128 - 1,
        window.y + window.height as i128 - 1,
    );
    Window::of(spanning(
        (window.x >> 1, window.y >> 1),
        (last.0 >> 1, last.1 >> 1),
        0,
    ))
}

/// Adds the row above and the column to the left, which keep two of the blocks' links.
fn with_rim(blocks: Window) -> Window {
    Window {
        x: blocks.x - 1,
        y: blocks.y - 1,
        width: blocks.width + 1,
        height: blocks.height + 1,
    }
}

/// The links, in `window`, of the line round `tree`. Everything outside `tree` is walled.
pub fn trace_round(tree: &CellMap<u8>, window: Window) -> CellMap<u8> {
    let blocks = blocks_under(window);
    let tree = tree.part(with_rim(blocks));
    let width = 2 * blocks.width;
    let mut line = CellMap::blank(Window {
        x: 2 * blocks.x,
        y: 2 * blocks.y,
        width,
        height: 2 * blocks.height,
    });
    let rows = tree.values.chunks_exact(tree.window.width);
    for ((above, row), out) in rows
        .clone()
        .zip(rows.skip(1))
        .zip(line.values.chunks_exact_mut(2 * width))
    {
        let (upper, lower) = out.split_at_mut(width);
        let quarters = upper
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip(lower.as_chunks_mut().0);
        for ((upper, lower), (pair, &north)) in quarters.zip(row.windows(2).zip(&above[1..])) {
            let west = pair[0];
            let own = pair[1];
            let along_floor = |links: u8| if links & SOUTH == 0 { EAST } else { 0 };
            let along_side = |links: u8| if links & EAST == 0 { SOUTH } else { 0 };
            *upper = [
                along_floor(north) | along_side(west),
                own & EAST | along_side(own),
            ];
            *lower = [along_floor(own) | own & SOUTH, own];
        }
    }
    if line.window == window {
        line
    } else {
        line.part(window)
    }
}
