//! Keeps fields of numbers in the bytes that they came in, until their scale is known.

use std::fs::File;
use std::sync::Arc;

use super::census::Tally;
use super::coded::Coded;
use super::lattice::{Lattice, Places};
use super::{Element, Field};
use crate::input::align::Align;
use crate::input::coloring::{Numbering, of_numbers, options_for};
use crate::input::legend::Legend;
use crate::input::options::ReadOptions;
use crate::input::packed::Packed;
use crate::input::recording::Recording;
use crate::input::reel::Recorded;
use crate::input::spool::Spool;
use crate::model::{Job, Result};

/// The bytes that a cell takes while its frame is worked on: as it came, as a number, and as a value.
pub const CELL_BYTES: u128 = 20;

#[derive(Default)]
pub struct Store {
    bytes: Spool,
    /// A frame's record is its width, its height, its element and where its bytes start.
    recording: Recording,
}

impl Store {
    /// For numbers that are already in `file`, and stay there.
    pub fn over(file: File, length: u64) -> Self {
        Self { bytes: Spool::over(file, length), ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.recording.len()
    }

    pub fn spooled(&self) -> u64 {
        self.bytes.len() + self.recording.spooled()
    }

    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// Refuses a frame that is too large to work on.
    pub fn afford((width, height): (u128, u128), remedy: &str, job: &Job) -> Result<()> {
        let bytes = width.saturating_mul(height).saturating_mul(CELL_BYTES);
        job.afford(bytes, format_args!("a frame of {width}x{height} numbers"), remedy)
    }

    pub fn push(&mut self, element: Element, size: (usize, usize), bytes: &[u8], caption: &str) -> Result<()> {
        let start = self.bytes.len();
        self.bytes.append(bytes)?;
        self.point_to(element, size, start, caption)
    }

    pub fn push_field(&mut self, field: &Field, caption: &str) -> Result<()> {
        let bytes: Vec<_> = field.numbers.iter().map(|number| number.to_le_bytes()).collect();
        self.push(Element::F64, (field.width, field.height), bytes.as_flattened(), caption)
    }

    /// Adds the frame whose bytes are already here, from `start` on.
    pub fn point_to(&mut self, element: Element, size: (usize, usize), start: u64, caption: &str) -> Result<()> {
        let record = [size.0 as u64, size.1 as u64, element.to_word(), start].map(u64::to_le_bytes);
        self.recording.push(&Packed { size, bytes: record.as_flattened().into() }, caption)
    }

    pub fn field(&self, index: usize) -> Result<Field> {
        Ok(Stored::load(&self.bytes, &self.recording.record(index)?)?.field(None))
    }

    /// For fields that are lists of places.
    pub fn places(&self, job: &Job) -> Result<Places> {
        let mut places = Places::default();
        (0..self.len()).try_for_each(|index| job.check().and_then(|()| places.see(&self.field(index)?)))?;
        Ok(places)
    }

    /// The colours of the whole run. With a `lattice`, the fields are lists of places on it.
    pub fn measure(&self, lattice: Option<&Lattice>, options: &ReadOptions, job: &Job) -> Result<(Legend, Numbering)> {
        let (mut tally, frames) = (Tally::default(), self.len());
        let stage = job.stage("measuring numbers", Some(frames as u64));
        let of_frame = |index| {
            let stored = Stored::load(&self.bytes, &self.recording.record(index)?)?;
            Ok(match stored.element.size() == 1 && lattice.is_none() {
                true => Tally::of_codes(&Coded::new(stored.element, stored.bytes), index, frames),
                false => Tally::of(&stored.field(lattice).numbers, index, frames),
            })
        };
        job.map_ordered(frames, of_frame, |more| {
            tally.add(more);
            stage.advance(1)
        })?;
        drop(stage);
        let (counts, census) = tally.finish();
        // Lists of places may differ in length, but all fill one lattice.
        let options = if lattice.is_some() { options } else { &options_for(&self.recording, options) };
        of_numbers(&counts, census, options, job)
    }

    /// The frames, each of which becomes a raster as it is asked for.
    pub fn numbered(self, lattice: Option<Arc<Lattice>>, numbering: Numbering) -> Recording {
        let Self { bytes, mut recording } = self;
        if let Some(lattice) = &lattice {
            recording.resize(lattice.size());
            recording.origin = lattice.origin;
        }
        let is_listed = matches!(numbering, Numbering::Listed(_));
        recording.unpacker = Some(Box::new(move |record| {
            let stored = Stored::load(&bytes, record)?;
            if is_listed && stored.element.size() == 1 && lattice.is_none() {
                return Ok((Coded::new(stored.element, stored.bytes).raster(stored.size, &numbering), Vec::new()));
            }
            let Field { width, height, numbers } = stored.field(lattice.as_deref());
            Ok((numbering.raster(width, height, &numbers), if is_listed { Vec::new() } else { numbers }))
        }));
        recording
    }

    /// There must be a frame.
    pub fn finish(self, options: &ReadOptions, align: Align, job: &Job) -> Result<Recorded> {
        let lattice = options.are_points.then(|| self.places(job)?.lattice(job)).transpose()?;
        let (legend, numbering) = self.measure(lattice.as_ref(), options, job)?;
        let mut reel = Recorded::new(self.numbered(lattice.map(Arc::new), numbering), legend, align, job)?;
        reel.plan.sizing.even_cells = align != Align::Fill;
        Ok(reel)
    }
}

/// A frame as it came.
struct Stored {
    element: Element,
    size: (usize, usize),
    bytes: Vec<u8>,
}

impl Stored {
    fn load(spool: &Spool, record: &[u8]) -> Result<Self> {
        let word = |at: usize| u64::from_le_bytes(record.as_chunks().0[at]);
        let (size, element) = ((word(0) as usize, word(1) as usize), Element::from_word(word(2)));
        let mut bytes = vec![0; size.0 * size.1 * element.size()];
        spool.read_at(word(3), &mut bytes)?;
        Ok(Self { element, size, bytes })
    }

    fn field(self, lattice: Option<&Lattice>) -> Field {
        let field = Field { width: self.size.0, height: self.size.1, numbers: self.element.decode(&self.bytes) };
        lattice.map(|lattice| lattice.draw(&field)).unwrap_or(field)
    }
}
