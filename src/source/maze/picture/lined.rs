//! A trail as a line down the middle of its passages.
//!
//! Each passage is cut into three strips each way. The line takes the middle of each spot of the trail, and reaches out
//! towards each gap that the trail goes through:
//!
//! ```text
//! ####      wall
//! #...
//! #.oo      a turn from below to the right
//! #.o.
//! ```

use super::{MazeScene, TRAIL};
use crate::model::{Grid, Source, Window};

pub struct Lined(pub MazeScene);

/// The spot that a strip lies in, and which way from that spot's middle.
fn place(strip: i128) -> (i128, i128) {
    match strip & 3 {
        0 => (strip >> 1, 0),
        part => (strip >> 2 << 1 | 1, part - 2),
    }
}

impl Source for Lined {
    fn fill(&self, strips: Window, out: &mut [u8]) {
        let with_gaps = |first: i128, count: usize| {
            let start = place(first).0 - 1;
            (start, (place(first + count as i128 - 1).0 + 2 - start) as usize)
        };
        let ((x, width), (y, height)) = (with_gaps(strips.x, strips.width), with_gaps(strips.y, strips.height));
        let spots = Window { x, y, width, height };
        let (drawn, bare) = (Grid::capture(&self.0, spots), Grid::capture(&self.0.without_trail(), spots));
        let columns: Vec<(usize, isize)> = (strips.x..strips.region().right())
            .map(place)
            .map(|(spot, side)| ((spot - x) as usize, side as isize))
            .collect();
        for ((spot, down), row) in (strips.y..).map(place).zip(out.chunks_exact_mut(strips.width)) {
            let start = spots.offset(x, spot);
            for (&(column, across), value) in columns.iter().zip(row) {
                let at = start + column;
                let is_on_line = || {
                    let beyond = at.wrapping_add_signed(down as isize * width as isize + across);
                    (across == 0 || down == 0) && drawn.cells[beyond] == TRAIL
                };
                *value = if drawn.cells[at] != TRAIL || is_on_line() { drawn.cells[at] } else { bare.cells[at] };
            }
        }
    }

    /// Its cells are never smaller than a pixel.
    fn summarizes(&self) -> bool {
        true
    }
}
