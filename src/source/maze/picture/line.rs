//! A trail as a line down the middle of its passages. It takes the middle of each spot of the
//! trail, and reaches out towards each neighbour that the trail goes on to.

use std::sync::Arc;

use super::{MazeScene, TRAIL};
use crate::model::{CellArt, Source};

/// Holds the maze without its trail.
pub struct TrailLine(pub Arc<MazeScene>);

impl CellArt for TrailLine {
    /// Sevenths of whole pixels never end at a pixel's centre, so the middle strip stays in the
    /// middle.
    fn strips(&self) -> [u32; 3] {
        [2, 3, 2]
    }

    fn least_pixels(&self) -> f64 {
        4.5
    }

    fn ground(&self) -> Arc<dyn Source> {
        self.0.clone()
    }

    fn draws(&self, value: u8) -> bool {
        value == TRAIL
    }

    fn drawing(&self, around: [[u8; 3]; 3]) -> [[Option<u8>; 3]; 3] {
        [0, 1, 2].map(|y| {
            [0, 1, 2].map(|x| ((x == 1 || y == 1) && around[y][x] == TRAIL).then_some(TRAIL))
        })
    }
}
