//! The numbers of all frames, in a spool. A frame is read back a band at a time, so its bytes are
//! never all in memory beside its numbers.

use std::borrow::Cow;
use std::ops::Range;

use super::{Element, Field};
use crate::input::spool::Spool;
use crate::model::{Job, ReadSeek, Result};

/// About the numbers that are converted at a time, which then stay in the cache.
const BAND: usize = 1 << 14;

/// Holds the bytes of frames of numbers end to end. The caller keeps each frame's size, type and
/// offset, as `Shelf::record` packs them.
pub struct Shelf {
    spool: Spool,
    /// The latest frame, if it is floats. It is spooled only when another comes, so a lone frame
    /// never is.
    held: Option<Field>,
}

impl Shelf {
    pub fn new(job: &Job) -> Self {
        Self {
            spool: Spool::new(job),
            held: None,
        }
    }

    /// Makes a shelf for numbers that are already in `file`, and are read from there without a
    /// copy.
    pub fn over(file: Box<dyn ReadSeek>, length: u64) -> Self {
        Self {
            spool: Spool::over(file, length),
            held: None,
        }
    }

    pub fn spooled(&self) -> u64 {
        self.spool.len()
    }

    /// Appends `bytes`, and gives the offset at which they start.
    pub fn push(&mut self, bytes: &[u8]) -> Result<u64> {
        self.spool_held()?;
        let start = self.spool.len();
        self.spool.append(bytes).map(|()| start)
    }

    /// Appends a frame, and gives the type that its numbers are kept as and where they start.
    pub fn push_field(&mut self, field: Field) -> Result<(Element, u64)> {
        self.spool_held()?;
        let element = Element::holding(&field.numbers);
        let start = self.spool.len();
        if element == Element::F64 {
            self.held = Some(field);
        } else {
            self.append(element, &field.numbers)?;
        }
        Ok((element, start))
    }

    fn spool_held(&mut self) -> Result<()> {
        self.held
            .take()
            .map_or(Ok(()), |field| self.append(Element::F64, &field.numbers))
    }

    fn append(&mut self, element: Element, numbers: &[f64]) -> Result<()> {
        numbers
            .chunks(BAND)
            .try_for_each(|band| self.spool.append(&element.encode(band)))
    }

    /// What [`Shelf::get`] needs to find a frame whose bytes are here from `start` on.
    pub fn record(element: Element, (width, height): (usize, usize), start: u64) -> Vec<u8> {
        [width as u64, height as u64, element.to_word(), start]
            .map(u64::to_le_bytes)
            .concat()
    }

    pub fn get(&self, record: &[u8]) -> Stored<'_> {
        let word = |at: usize| u64::from_le_bytes(record.as_chunks().0[at]);
        let width = word(0) as usize;
        let height = word(1) as usize;
        let start = word(3);
        let held = self
            .held
            .as_ref()
            .filter(|_| start == self.spool.len() && height > 0);
        Stored {
            spool: &self.spool,
            held,
            element: Element::from_word(word(2)),
            width,
            height,
            start,
        }
    }
}

/// A handle for reading one frame back from a `Shelf`.
pub struct Stored<'a> {
    spool: &'a Spool,
    held: Option<&'a Field>,
    pub element: Element,
    pub width: usize,
    pub height: usize,
    start: u64,
}

impl<'a> Stored<'a> {
    /// The frame's undecoded bytes. It must be a frame of integers, since floats may not be
    /// spooled.
    pub fn bytes(&self) -> Result<Vec<u8>> {
        self.bytes_of(0..self.height)
    }

    fn bytes_of(&self, rows: Range<usize>) -> Result<Vec<u8>> {
        let mut bytes = vec![0; rows.len() * self.width * self.element.size()];
        self.read_from(rows.start, &mut bytes)?;
        Ok(bytes)
    }

    fn read_from(&self, first_row: usize, bytes: &mut [u8]) -> Result<()> {
        let row_bytes = (self.width * self.element.size()) as u64;
        let start = self.start + first_row as u64 * row_bytes;
        Ok(self.spool.read_at(start, bytes)?)
    }

    pub fn rows(&self, rows: Range<usize>) -> Result<Field> {
        let height = rows.len();
        let numbers = match self.held {
            Some(field) => field.numbers[rows.start * self.width..rows.end * self.width].to_vec(),
            // These need no decoding, so they are spared a copy.
            None if self.element == Element::F64 && cfg!(target_endian = "little") => {
                let mut numbers = vec![0.0; height * self.width];
                self.read_from(rows.start, bytemuck::cast_slice_mut(&mut numbers))?;
                numbers
            }
            None => self.element.decode(&self.bytes_of(rows)?),
        };
        Ok(Field {
            width: self.width,
            height,
            numbers,
        })
    }

    /// Gives `visit` all the rows, a few at a time.
    pub fn each_band(&self, mut visit: impl FnMut(&Field)) -> Result<()> {
        let rows = (BAND / self.width.max(1)).max(1);
        for first in (0..self.height).step_by(rows) {
            visit(&self.rows(first..self.height.min(first + rows))?);
        }
        Ok(())
    }

    pub fn field(&self) -> Result<Cow<'a, Field>> {
        if let Some(field) = self.held {
            return Ok(Cow::Borrowed(field));
        }
        let mut numbers = Vec::with_capacity(self.width * self.height);
        self.each_band(|band| numbers.extend_from_slice(&band.numbers))?;
        Ok(Cow::Owned(Field {
            width: self.width,
            height: self.height,
            numbers,
        }))
    }
}
