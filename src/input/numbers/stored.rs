//! The numbers of all frames, in a spool or where their owner keeps them. A frame is read back a
//! band at a time, so its bytes are never all copied beside its numbers.

use std::borrow::Cow;
use std::ops::Range;
use std::panic::AssertUnwindSafe;
use std::slice::ChunksExact;
use std::sync::Arc;

use super::{Element, Field};
use crate::input::spool::Spool;
use crate::model::{Job, ReadSeek, Result};

/// About the numbers that are converted at a time, which then stay in the cache.
pub const BAND: usize = 1 << 13;
/// About the cells of a large frame that a thread takes at a time.
pub const PART_CELLS: usize = 1 << 17;

/// Bytes that their owner lets us keep, and so need no copy.
pub type SharedBytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// Where a frame's bytes are.
#[derive(Clone, Copy)]
pub enum Location {
    /// From this offset of the spool on.
    Spooled(u64),
    /// By their index among those that are shared.
    Shared(u64),
}

/// Holds the bytes of frames of numbers. The caller keeps each frame's size, type and
/// location, as `Shelf::record` packs them.
pub struct Shelf {
    spool: Spool,
    /// The latest frame, if it is floats. It is spooled only when another comes, so a lone frame
    /// never is.
    held: Option<Field>,
    /// They are only ever read, so a panic cannot leave them half changed.
    shared: AssertUnwindSafe<Vec<SharedBytes>>,
}

impl Shelf {
    pub fn new(job: &Job) -> Self {
        Self {
            spool: Spool::new(job),
            held: None,
            shared: AssertUnwindSafe::default(),
        }
    }

    /// Makes a shelf for numbers that are already in `file`, and are read from there without a
    /// copy.
    pub fn over(file: Box<dyn ReadSeek>, length: u64) -> Self {
        Self {
            spool: Spool::over(file, length),
            held: None,
            shared: AssertUnwindSafe::default(),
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

    pub fn share(&mut self, bytes: SharedBytes) -> Location {
        self.shared.push(bytes);
        Location::Shared(self.shared.len() as u64 - 1)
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

    /// What [`Shelf::get`] needs to find a frame.
    pub fn record(
        element: Element,
        (width, height): (usize, usize),
        location: Location,
    ) -> Vec<u8> {
        let [is_shared, place] = match location {
            Location::Spooled(start) => [0, start],
            Location::Shared(index) => [1, index],
        };
        [
            width as u64,
            height as u64,
            element.to_word(),
            is_shared,
            place,
        ]
        .map(u64::to_le_bytes)
        .concat()
    }

    pub fn get(&self, record: &[u8]) -> Stored<'_> {
        let word = |at: usize| u64::from_le_bytes(record.as_chunks().0[at]);
        let [width, height, element, is_shared, place] = std::array::from_fn(word);
        let keeper = match &self.held {
            _ if is_shared != 0 => Keeper::Memory((*self.shared[place as usize]).as_ref()),
            Some(field) if place == self.spool.len() && height > 0 => Keeper::Held(field),
            _ => Keeper::Spool {
                spool: &self.spool,
                start: place,
            },
        };
        Stored {
            keeper,
            element: Element::from_word(element),
            width: width as usize,
            height: height as usize,
        }
    }
}

/// A handle for reading one frame back from a `Shelf`.
pub struct Stored<'a> {
    keeper: Keeper<'a>,
    pub element: Element,
    pub width: usize,
    pub height: usize,
}

#[derive(Clone, Copy)]
enum Keeper<'a> {
    Spool { spool: &'a Spool, start: u64 },
    Memory(&'a [u8]),
    Held(&'a Field),
}

impl<'a> Stored<'a> {
    /// A frame that is not on a shelf.
    pub fn of(field: &'a Field) -> Self {
        Self {
            keeper: Keeper::Held(field),
            element: Element::F64,
            width: field.width,
            height: field.height,
        }
    }

    /// The same for numbers that are still bytes.
    pub fn in_memory(element: Element, bytes: &'a [u8], (width, height): (usize, usize)) -> Self {
        Self {
            keeper: Keeper::Memory(bytes),
            element,
            width,
            height,
        }
    }

    pub fn cell_count(&self) -> usize {
        self.width * self.height
    }

    /// The frame's undecoded bytes.
    pub fn bytes(&self) -> Result<Cow<'a, [u8]>> {
        self.bytes_of(0..self.cell_count())
    }

    pub fn bytes_of(&self, cells: Range<usize>) -> Result<Cow<'a, [u8]>> {
        let size = self.element.size();
        Ok(match self.keeper {
            Keeper::Spool { spool, start } => {
                let mut bytes = vec![0; cells.len() * size];
                spool.read_at(start + cells.start as u64 * size as u64, &mut bytes)?;
                bytes.into()
            }
            Keeper::Memory(bytes) => bytes[cells.start * size..cells.end * size].into(),
            Keeper::Held(field) => self.element.encode(&field.numbers[cells]).into(),
        })
    }

    /// Gives `visit` the numbers of these `cells`, which count row after row.
    pub fn with_numbers<T>(
        &self,
        cells: Range<usize>,
        visit: impl FnOnce(&[f64]) -> T,
    ) -> Result<T> {
        if let Keeper::Held(field) = self.keeper {
            return Ok(visit(&field.numbers[cells]));
        }
        Ok(visit(&self.element.view(&self.bytes_of(cells)?)))
    }

    /// Cuts `cells` into stretches whose numbers stay in the cache.
    pub fn stretches(cells: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let end = cells.end;
        cells
            .step_by(BAND)
            .map(move |first| first..end.min(first + BAND))
    }

    pub fn rows(&self, rows: Range<usize>) -> Result<Field> {
        let cells = rows.start * self.width..rows.end * self.width;
        let mut numbers = Vec::with_capacity(cells.len());
        for stretch in Self::stretches(cells) {
            self.with_numbers(stretch, |more| numbers.extend_from_slice(more))?;
        }
        Ok(Field {
            width: self.width,
            height: rows.len(),
            numbers,
        })
    }

    /// Gives `visit` all the rows, a few at a time.
    pub fn each_band(&self, mut visit: impl FnMut(ChunksExact<f64>)) -> Result<()> {
        let width = self.width.max(1);
        let band = (BAND / width).max(1) * width;
        for first in (0..self.cell_count()).step_by(band) {
            let cells = first..self.cell_count().min(first + band);
            self.with_numbers(cells, |numbers| visit(numbers.chunks_exact(width)))?;
        }
        Ok(())
    }

    pub fn field(&self) -> Result<Field> {
        self.rows(0..self.height)
    }
}
