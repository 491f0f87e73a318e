//! Keeps fields of numbers in the bytes that they came in, until their scale is known.

use std::fs::File;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::census::Tally;
use super::coded::Coded;
use super::lattice::{EXACT, Lattice, Places};
use super::{Element, Field};
use crate::input::align::Align;
use crate::input::coloring::{Numbering, of_numbers, options_for};
use crate::input::legend::Legend;
use crate::input::options::ReadOptions;
use crate::input::packed::Packed;
use crate::input::recording::Recording;
use crate::input::reel::Recorded;
use crate::input::spool::Spool;
use crate::model::{Error, Job, Result, rounded};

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
            Ok(match lattice {
                Some(lattice) => Tally::of(&lattice.numbers_on_scale(&stored.field(None)), index, frames),
                None if stored.element.size() == 1 => {
                    Tally::of_codes(&Coded::new(stored.element, stored.bytes), index, frames)
                }
                None => Tally::of(&stored.field(None).numbers, index, frames),
            })
        };
        job.map_ordered(frames, of_frame, |more| {
            tally.add(more);
            stage.advance(1)
        })?;
        drop(stage);
        let (counts, census) = tally.finish();
        // Among many numbers the rounding cannot be seen, but among a few each is a kind of cell.
        if census.is_none() && counts.iter().any(|(number, _)| number.is_finite() && number.abs() >= EXACT) {
            self.check_integers_stay_apart(job)?;
        }
        // Lists of places may differ in length, but all fill one lattice.
        let options = if lattice.is_some() { options } else { &options_for(&self.recording, options) };
        of_numbers(&counts, census, options, job)
    }

    /// Fails if two different integers become the same float.
    fn check_integers_stay_apart(&self, job: &Job) -> Result<()> {
        let mut integer_of: FxHashMap<u64, (Element, [u8; 8])> = FxHashMap::default();
        for index in 0..self.len() {
            job.check()?;
            let Stored { element, bytes, .. } = Stored::load(&self.bytes, &self.recording.record(index)?)?;
            if !element.is_wide_integer() {
                continue;
            }
            for (number, &integer) in element.decode(&bytes).into_iter().zip(bytes.as_chunks().0) {
                let (known_element, known) = *integer_of.entry(number.to_bits()).or_insert((element, integer));
                if known_element == element && known != integer {
                    return Err(Error::input(format!(
                        "different integers near {} cannot be told apart, since they are past 2^53; subtract the least \
                         of them before you save",
                        rounded(number, 4)
                    )));
                }
            }
        }
        Ok(())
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
        let lattice = options.are_points.then(|| self.places(job)?.lattice(options.view, job)).transpose()?;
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
