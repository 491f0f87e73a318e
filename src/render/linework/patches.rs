//! Fills a drawing's patches, one row of pixels at a time.
//!
//! A pixel takes the patch that its centre lies in. Two patches work out their shared side from the
//! same numbers, so no pixel falls between them.

use std::ops::Range;

use super::coverage::{between, snapped};
use crate::model::{Place, Rect};

/// The swatch at each pixel of a rectangle.
pub struct Ground {
    pub rect: Rect,
    pub swatches: Vec<u8>,
    /// The row and the column at which each side of a polygon crosses. It is kept to be used again.
    crossings: Vec<[u32; 2]>,
}

impl Ground {
    pub fn new(rect: Rect, swatches: Vec<u8>) -> Self {
        Self {
            rect,
            swatches,
            crossings: Vec::new(),
        }
    }

    /// Fills the polygon with these `corners`, which are in the page's pixels.
    pub fn fill(&mut self, corners: &[Place], swatch: u8) {
        let rect = self.rect;
        self.crossings.clear();
        for (index, &corner) in corners.iter().enumerate() {
            let mut ends = [corner, corners[(index + 1) % corners.len()]].map(|it| it.map(snapped));
            ends.sort_by(|one, other| one[1].total_cmp(&other[1]));
            let [top, bottom] = ends;
            let slope = (bottom[0] - top[0]) / (bottom[1] - top[1]);
            for row in between(top[1], bottom[1], rect.y, rect.height) {
                let x = top[0] + slope * ((rect.y + row) as f64 + 0.5 - top[1]);
                let Range { start, .. } = between(x, x, rect.x, rect.width);
                self.crossings.push([row as u32, start as u32]);
            }
        }
        self.crossings
            .sort_unstable_by_key(|&[row, column]| u64::from(row) << 32 | u64::from(column));
        for [[row, left], [_, right]] in self.crossings.as_chunks().0 {
            let start = *row as usize * rect.width;
            self.swatches[start..][*left as usize..*right as usize].fill(swatch);
        }
    }
}
