//! Keeps fields of numbers in the bytes that they came in, until their scale is known.

use std::fs::File;

use super::census::Tally;
use super::lattice::Places;
use super::{Element, Field};
use crate::input::align::Align;
use crate::input::coloring::of_numbers;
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
        load(&self.bytes, &self.recording.record(index)?)
    }

    /// There must be a frame.
    pub fn finish(mut self, options: &ReadOptions, align: Align, job: &Job) -> Result<Recorded> {
        let mut lattice = None;
        if options.are_points {
            let mut places = Places::default();
            (0..self.len()).try_for_each(|index| job.check().and_then(|()| places.see(&self.field(index)?)))?;
            self.recording.resize(lattice.insert(places.lattice(job)?).size());
        }
        let Self { bytes, mut recording } = self;
        let field = move |record: &[u8]| {
            let stored = load(&bytes, record)?;
            Result::<Field>::Ok(lattice.as_ref().map(|lattice| lattice.draw(&stored)).unwrap_or(stored))
        };
        let (mut tally, frames) = (Tally::default(), recording.len());
        let stage = job.stage("measuring numbers", Some(frames as u64));
        let of_frame = |index| Ok(Tally::of(&field(&recording.record(index)?)?.numbers, index, frames));
        job.map_ordered(frames, of_frame, |more| {
            tally.add(more);
            stage.advance(1)
        })?;
        drop(stage);
        let (counts, census) = tally.finish();
        let (legend, numbering) = of_numbers(&counts, census, options, job)?;
        recording.unpacker = Some(Box::new(move |record| {
            field(record).map(|field| (numbering.raster(field.width, field.height, &field.numbers), field.numbers))
        }));
        let mut reel = Recorded::new(recording, legend, align, job)?;
        reel.plan.sizing.even_cells = align != Align::Fill;
        Ok(reel)
    }
}

fn load(spool: &Spool, record: &[u8]) -> Result<Field> {
    let word = |at: usize| u64::from_le_bytes(record.as_chunks().0[at]);
    let (width, height, element) = (word(0) as usize, word(1) as usize, Element::from_word(word(2)));
    let mut bytes = vec![0; width * height * element.size()];
    spool.read_at(word(3), &mut bytes)?;
    Ok(Field { width, height, numbers: element.decode(&bytes) })
}
