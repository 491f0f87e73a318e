//! One frame of numbers in the spool. It is read a band at a time, so its bytes are never all in memory beside them.

use std::ops::Range;

use super::{Element, Field};
use crate::input::spool::Spool;
use crate::model::Result;

/// About the numbers that are converted at a time, which then stay in the cache.
pub const BAND: usize = 1 << 14;

pub struct Stored<'a> {
    spool: &'a Spool,
    pub element: Element,
    pub width: usize,
    pub height: usize,
    start: u64,
}

impl<'a> Stored<'a> {
    /// What [`Stored::of`] needs to find a frame whose bytes are in a spool from `start` on.
    pub fn record(element: Element, (width, height): (usize, usize), start: u64) -> Vec<u8> {
        [width as u64, height as u64, element.to_word(), start].map(u64::to_le_bytes).concat()
    }

    pub fn of(spool: &'a Spool, record: &[u8]) -> Self {
        let word = |at: usize| u64::from_le_bytes(record.as_chunks().0[at]);
        let (width, height) = (word(0) as usize, word(1) as usize);
        Self { spool, element: Element::from_word(word(2)), width, height, start: word(3) }
    }

    pub fn bytes(&self) -> Result<Vec<u8>> {
        self.bytes_of(0..self.height)
    }

    fn bytes_of(&self, rows: Range<usize>) -> Result<Vec<u8>> {
        let row_bytes = self.width * self.element.size();
        let mut bytes = vec![0; rows.len() * row_bytes];
        self.spool.read_at(self.start + rows.start as u64 * row_bytes as u64, &mut bytes)?;
        Ok(bytes)
    }

    pub fn rows(&self, rows: Range<usize>) -> Result<Field> {
        let height = rows.len();
        Ok(Field { width: self.width, height, numbers: self.element.decode(&self.bytes_of(rows)?) })
    }

    /// Gives `visit` all the rows, a few at a time.
    pub fn each_band(&self, mut visit: impl FnMut(&Field)) -> Result<()> {
        let rows = (BAND / self.width.max(1)).max(1);
        for first in (0..self.height).step_by(rows) {
            visit(&self.rows(first..self.height.min(first + rows))?);
        }
        Ok(())
    }

    pub fn field(&self) -> Result<Field> {
        let mut numbers = Vec::with_capacity(self.width * self.height);
        self.each_band(|band| numbers.extend_from_slice(&band.numbers))?;
        Ok(Field { width: self.width, height: self.height, numbers })
    }
}
