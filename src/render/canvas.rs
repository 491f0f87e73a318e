//! One strip of a page, while its parts are drawn over each other.

use std::ops::Range;

use super::{Band, ColorTable};
use crate::model::Rect;

/// A band to draw on in the page's coordinates. Rows that repeat the one above are not stored, and
/// drawing on them does nothing.
pub struct Canvas {
    rect: Rect,
    pub band: Band,
    /// For each row of `rect` that is stored, its index among those in `band`.
    stored_rows: Vec<Option<usize>>,
}

impl Canvas {
    /// A canvas of background. `is_new` says which rows to store.
    pub fn new(rect: Rect, is_new: &[bool], table: &ColorTable) -> Self {
        let mut band = Band::empty(rect.width, table.depth());
        let mut stored_rows = Vec::with_capacity(rect.height);
        for &is_new in is_new {
            stored_rows.push(is_new.then_some(band.repeats.len()));
            match band.repeats.last_mut() {
                Some(repeats) if !is_new => *repeats += 1,
                _ => band.repeats.push(1),
            }
        }
        band.data = table.blank_row(rect.width).repeat(band.repeats.len());
        Self {
            rect,
            band,
            stored_rows,
        }
    }

    /// The bytes of row `y` of `part`. They are empty if that row is not stored.
    #[inline]
    pub fn row_mut(&mut self, part: Rect, y: usize) -> &mut [u8] {
        let Some(row) = self.stored_rows[y - self.rect.y] else {
            return &mut [];
        };
        let first = row * self.rect.width + part.x - self.rect.x;
        let depth = self.band.depth;
        &mut self.band.data[first * depth..][..part.width * depth]
    }

    /// The pixels of `columns` in row `y` of a canvas in full colour.
    #[inline]
    pub fn rgba_mut(&mut self, columns: Range<usize>, y: usize) -> &mut [[u8; 4]] {
        let part = Rect::sized(columns.len(), 1).moved((columns.start, y));
        self.row_mut(part, y).as_chunks_mut().0
    }

    pub fn copy_row(&mut self, part: Rect, y: usize, pixels: &[u8]) {
        let target = self.row_mut(part, y);
        if !target.is_empty() {
            target.copy_from_slice(pixels);
        }
    }
}
