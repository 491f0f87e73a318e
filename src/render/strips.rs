//! Cell art as a finer source: each cell is cut into strips, which every format then draws as it
//! draws cells.
//!
//! ```text
//! ####      a ruling's line, which has one strip across
//! #...
//! #.oo      a drawing, over its ground
//! #.o.
//! ```

use std::sync::Arc;

use crate::model::{CellArt, Grid, Parts, Source, Window};

/// A `Source` that shows each cell of another as 3x3 smaller ones, in which a `CellArt` draws.
pub struct Strips {
    pub cells: Arc<dyn Source>,
    pub art: Arc<dyn CellArt>,
    pub is_ruled: bool,
}

impl Strips {
    /// How an axis must cut each unit, given the share of any line.
    pub fn parts(&self, line_share: Option<f64>) -> Parts {
        let [first, second, third] = self.art.strips().map(f64::from);
        let line = line_share.unwrap_or(0.0);
        let cuts = [first, first + second]
            .map(|passed| line + (1.0 - line) * passed / (first + second + third));
        Parts::cut_at(line_share.into_iter().chain(cuts))
    }

    /// The cell that each of `count` strips from `first` lies in, and which of that cell's strips
    /// it is.
    fn places(&self, first: i128, count: usize) -> Vec<(i128, usize)> {
        let parts = self.parts(self.is_ruled.then_some(0.0));
        let place = |strip| match (self.is_ruled, parts.place_of(strip)) {
            (false, place) => place,
            (true, (unit, 0)) => (2 * unit, 1),
            (true, (unit, part)) => (2 * unit + 1, part - 1),
        };
        (first..).take(count).map(place).collect()
    }
}

impl Source for Strips {
    fn fill(&self, strips: Window, out: &mut [u8]) {
        let columns = self.places(strips.x, strips.width);
        let rows = self.places(strips.y, strips.height);
        let with_neighbors = |places: &[(i128, usize)]| {
            (
                places[0].0 - 1,
                (places[places.len() - 1].0 - places[0].0 + 3) as usize,
            )
        };
        let (x, width) = with_neighbors(&columns);
        let (y, height) = with_neighbors(&rows);
        let window = Window {
            x,
            y,
            width,
            height,
        };
        let [cells, ground] =
            [&self.cells, &self.art.ground()].map(|source| Grid::capture(&**source, window).cells);
        let is_drawn: [bool; 256] = std::array::from_fn(|value| self.art.draws(value as u8));
        for (&(row, down), out) in rows.iter().zip(out.chunks_exact_mut(strips.width)) {
            let start = window.offset(x, row);
            for (&(column, across), value) in columns.iter().zip(out) {
                let at = start + (column - x) as usize;
                *value = cells[at];
                if is_drawn[usize::from(*value)] {
                    let around = [at - width, at, at + width]
                        .map(|at| [cells[at - 1], cells[at], cells[at + 1]]);
                    *value = self.art.drawing(around)[down][across].unwrap_or(ground[at]);
                }
            }
        }
    }

    /// Its cells are never smaller than a pixel.
    fn summarizes(&self) -> bool {
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Lit cells lose the corners that touch no lit neighbour.
    struct Rounded;

    impl CellArt for Rounded {
        fn strips(&self) -> [u32; 3] {
            [1; 3]
        }

        fn least_pixels(&self) -> f64 {
            3.0
        }

        fn ground(&self) -> Arc<dyn Source> {
            Arc::new(Grid::new(1, 1, vec![0]))
        }

        fn draws(&self, value: u8) -> bool {
            value == 1
        }

        fn drawing(&self, around: [[u8; 3]; 3]) -> [[Option<u8>; 3]; 3] {
            [0, 1, 2]
                .map(|y| [0, 1, 2].map(|x| (around[y][1] == 1 || around[1][x] == 1).then_some(1)))
        }
    }

    #[test]
    fn plain_cells_take_art_too_and_any_window_agrees() {
        let strips = Strips {
            cells: Arc::new(Grid::new(2, 1, vec![1, 1])),
            art: Arc::new(Rounded),
            is_ruled: false,
        };
        let cells = |x, y, width, height| {
            Grid::capture(
                &strips,
                Window {
                    x,
                    y,
                    width,
                    height,
                },
            )
            .cells
        };
        assert_eq!(
            cells(-1, 0, 7, 2),
            [0, 0, 1, 1, 1, 1, 0, 0, 1, 1, 1, 1, 1, 1]
        );
        assert_eq!(cells(4, 2, 2, 1), [1, 0]);
    }
}
