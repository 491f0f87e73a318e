//! Keeps frames of numbers in the bytes that they came in, until all are read. It then measures
//! them for one colour scale, and makes them a reel.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::census::{Part, Tally};
use super::lattice::{EXACT, Lattice, Places};
use super::numbered::Numbered;
use super::steps::Steps;
use super::stored::{Location, PART_CELLS, SharedBytes, Shelf, Stored};
use super::{Element, Field, HeightSorter, Using, hints};
use crate::input::align::Align;
use crate::input::coloring::{Numbering, of_numbers, options_for};
use crate::input::legend::Legend;
use crate::input::options::ReadOptions;
use crate::input::packed::Packed;
use crate::input::plain::PlainCells;
use crate::input::recording::Recording;
use crate::input::reel::{self, Recorded};
use crate::input::volume::Volume;
use crate::model::{
    Error, Frame, Job, Message, OwnSteps, Plan, ReadSeek, Region, Result, rounded, words,
};
use crate::settings::POINTS;

/// Each part of a frame looks through the frame's whole sample, so more would be slow to measure.
const MOST_PARTS: usize = 16;

/// The frames of numbers that have been read so far, with their sizes and captions, before any
/// colours are chosen.
pub struct Store {
    shelf: Shelf,
    /// A frame's record is its width, its height, its element and where its bytes start.
    recording: Recording,
    pub steps: Option<OwnSteps>,
}

impl Store {
    pub fn new(job: &Job) -> Self {
        Self {
            shelf: Shelf::new(job),
            recording: Recording::new(job),
            steps: None,
        }
    }

    /// Makes a store for numbers that are already in `file`, and are read from there without a
    /// copy.
    pub fn over(file: Box<dyn ReadSeek>, length: u64, job: &Job) -> Self {
        Self {
            shelf: Shelf::over(file, length),
            recording: Recording::new(job),
            steps: None,
        }
    }

    pub fn len(&self) -> usize {
        self.recording.len()
    }

    pub fn spooled(&self) -> u64 {
        self.shelf.spooled() + self.recording.spooled()
    }

    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    pub fn push(
        &mut self,
        element: Element,
        size: (usize, usize),
        bytes: &[u8],
        caption: &str,
    ) -> Result<()> {
        let start = self.shelf.push(bytes)?;
        self.point_to(element, size, start, caption)
    }

    /// As [`Store::push`], with no copy.
    pub fn share(
        &mut self,
        element: Element,
        size: (usize, usize),
        bytes: SharedBytes,
        caption: &str,
    ) -> Result<()> {
        let location = self.shelf.share(bytes);
        self.list(element, size, location, caption)
    }

    pub fn push_field(&mut self, field: Field, caption: &str) -> Result<()> {
        let size = (field.width, field.height);
        let (element, start) = self.shelf.push_field(field)?;
        self.point_to(element, size, start, caption)
    }

    /// Adds the frame whose bytes are already here, from `start` on.
    pub fn point_to(
        &mut self,
        element: Element,
        size: (usize, usize),
        start: u64,
        caption: &str,
    ) -> Result<()> {
        self.list(element, size, Location::Spooled(start), caption)
    }

    fn list(
        &mut self,
        element: Element,
        size: (usize, usize),
        location: Location,
        caption: &str,
    ) -> Result<()> {
        let bytes = Shelf::record(element, size, location);
        self.recording.push(&Packed { size, bytes }, caption)
    }

    fn stored(&self, index: usize) -> Result<Stored<'_>> {
        Ok(self.shelf.get(&self.recording.record(index)?))
    }

    pub fn field(&self, index: usize) -> Result<Field> {
        self.stored(index)?.field()
    }

    /// The top of a frame, up to `count` rows.
    pub fn first_rows(&self, index: usize, count: usize) -> Result<Field> {
        let stored = self.stored(index)?;
        stored.rows(0..count.min(stored.height))
    }

    /// A note if the first frame may have been meant as a list of places.
    pub fn hint_at_places(&self) -> Result<Option<Message>> {
        let first = self.stored(0)?;
        // A wider frame is no such list, and may be too large to copy.
        if first.width > 3 {
            return Ok(None);
        }
        Ok(hints::places(&first.field()?))
    }

    /// Surveys the coordinates in all frames, which must be lists of places.
    pub fn places(&self, job: &Job) -> Result<Places> {
        let mut places = Places::default();
        for index in 0..self.len() {
            job.check()?;
            let stored = self.stored(index)?;
            places.expect(stored.width, stored.height)?;
            stored.each_band(|band| places.see(band))?;
        }
        Ok(places)
    }

    /// Lists of places from the columns that `using` numbers, with a frame for each step if it has
    /// one.
    pub fn picked(&self, using: &Using, most: Option<usize>, job: &Job) -> Result<Self> {
        let mut picked = Self::new(job);
        let mut steps = Steps::new(job);
        for index in 0..self.len() {
            let field = self.field(index)?;
            let columns = using.columns(&[], field.width)?;
            let place_in = |row: &[f64]| columns.of_place().map(|at| row[at]).collect::<Vec<f64>>();
            let Some(step) = columns.step else {
                let numbers = field.rows().flat_map(place_in).collect();
                let places = Field {
                    width: columns.of_place().count(),
                    height: field.height,
                    numbers,
                };
                picked.push_field(places, &self.recording.caption(index)?)?;
                continue;
            };
            for (number, row) in field.rows().enumerate() {
                if row[step].is_nan() {
                    return Err(Error::input(format!("row {number} has no step")));
                }
                steps.add(
                    row[step],
                    &place_in(row),
                    || format!("step {}", row[step]),
                    job,
                )?;
            }
        }
        steps.pour(&mut picked, Some("step"), most, job)?;
        Ok(picked)
    }

    /// The colours of the whole run. With a `lattice`, the fields are lists of places on it.
    pub fn measure(
        &self,
        lattice: Option<&Lattice>,
        options: &ReadOptions,
        job: &Job,
    ) -> Result<(Legend, Numbering)> {
        let (counts, census) = self.tally(lattice, job)?.finish();
        // Among many numbers the rounding cannot be seen, but among a few each is a kind of cell.
        if census.is_none()
            && counts
                .iter()
                .any(|(number, _)| number.is_finite() && number.abs() >= EXACT)
        {
            self.check_integers_stay_apart(job)?;
        }
        // Lists of places may differ in length, but all fill one lattice.
        let options = if lattice.is_some() {
            options
        } else {
            &options_for(&self.recording, options)
        };
        of_numbers(&counts, census, options, job)
    }

    fn tally(&self, lattice: Option<&Lattice>, job: &Job) -> Result<Tally> {
        let frames = self.len();
        // A large frame is cut into parts, so that it can have several threads.
        let (width, height) = self.recording.largest();
        let parts = match lattice {
            Some(_) => 1,
            None => (width * height).div_ceil(PART_CELLS).clamp(1, MOST_PARTS),
        };
        let of_part = |task: usize| {
            let stored = self.stored(task / parts)?;
            let part = Part {
                frame: task / parts,
                frames,
                index: task % parts,
                count: parts,
            };
            match lattice {
                Some(lattice) if lattice.has_values() => {
                    Tally::of(&Stored::of(&lattice.numbers_on_scale(&stored)?), part)
                }
                Some(lattice) => {
                    let cells = lattice.lit_on_scale(&stored)?;
                    Tally::of(
                        &Stored::in_memory(Element::U8, &cells, (cells.len(), 1)),
                        part,
                    )
                }
                None => Tally::of(&stored, part),
            }
        };
        let mut tally = Tally::default();
        let stage = job.stage("measuring numbers", Some((frames * parts) as u64));
        job.map_ordered(frames * parts, of_part, |more| {
            tally.add(more);
            stage.advance(1)
        })?;
        Ok(tally)
    }

    /// Fails if two different integers become the same float.
    fn check_integers_stay_apart(&self, job: &Job) -> Result<()> {
        let mut integer_of: FxHashMap<u64, (Element, [u8; 8])> = FxHashMap::default();
        for index in 0..self.len() {
            job.check()?;
            let stored = self.stored(index)?;
            if !stored.element.is_wide_integer() {
                continue;
            }
            let element = stored.element;
            let bytes = stored.bytes()?;
            for (number, &integer) in element.decode(&bytes).into_iter().zip(bytes.as_chunks().0) {
                let (known_element, known) = *integer_of
                    .entry(number.to_bits())
                    .or_insert((element, integer));
                if known_element == element && known != integer {
                    return Err(Error::input(format!(
                        "different integers near {} cannot be told apart, since they are past 2^53",
                        rounded(number, 4)
                    ))
                    .remedy("subtract the least of them before you save"));
                }
            }
        }
        Ok(())
    }

    /// The frames, each of which becomes a raster as it is asked for.
    pub fn numbered(
        self,
        lattice: Option<Arc<Lattice>>,
        numbering: Numbering,
        job: &Job,
    ) -> Recording {
        let Self {
            shelf,
            mut recording,
            ..
        } = self;
        if let Some(lattice) = &lattice {
            recording.resize(lattice.size());
            recording.origin = lattice.origin;
            let lattice = Arc::clone(lattice);
            recording.locate = Some(Arc::new(move |place| lattice.locate(place)));
        }
        recording.unpacker = Some(Box::new(Numbered {
            shelf,
            lattice,
            numbering,
            // Where there are several frames, each thread takes one.
            threads: if recording.len() == 1 { job.threads } else { 1 },
        }));
        recording
    }

    /// Chooses the colours and makes the reel. The store must have at least one frame.
    pub fn finish(mut self, options: &ReadOptions, align: Align, job: &Job) -> Result<Recorded> {
        let steps = self.steps.take().map(Arc::new);
        let mut reel = if options.is_plain {
            let plan = Plan::new(self.len(), Region::new(0, 0, 1, 1)?);
            let fields = PlainFields {
                store: self,
                are_places: options.lists_places(),
            };
            Recorded::of(plan, fields)
        } else if options.has_volumes() && options.lists_places() {
            return self.finish_volumes(options, job);
        } else {
            self.finish_flat(options, align, job)?
        };
        reel.plan.steps = steps;
        Ok(reel)
    }

    /// Where each frame lists the places of a volume, this makes a reel of their layers.
    fn finish_volumes(self, options: &ReadOptions, job: &Job) -> Result<Recorded> {
        let mut sorter = HeightSorter::default();
        let mut store = Self::new(job);
        let mut volumes = Vec::new();
        for index in 0..self.len() {
            job.check()?;
            let layers = sorter.layers_of(&self.field(index)?)?;
            volumes.push(Volume {
                first_frame: store.len(),
                heights: layers.keys().copied().collect(),
                caption: self.recording.caption(index)?,
            });
            if layers.is_empty() {
                store.push_field(Field::default(), "")?;
            }
            for layer in layers.into_values() {
                store.push_field(layer, "")?;
            }
        }
        if !sorter.has_places() {
            return Err(Error::input(words!("{} found no place", POINTS))
                .remedy("give `x,y,z` or `x y z value` on each line"));
        }
        sorter.note_zeros(options, job);
        let mut reel = store.finish_flat(options, Align::TopLeft, job)?;
        reel.volumes = volumes;
        Ok(reel)
    }

    fn finish_flat(self, options: &ReadOptions, align: Align, job: &Job) -> Result<Recorded> {
        let lattice = options
            .lists_places()
            .then(|| self.places(job)?.lattice(options, job))
            .transpose()?;
        let (legend, numbering) = self.measure(lattice.as_ref(), options, job)?;
        let mut reel = Recorded::new(
            self.numbered(lattice.map(Arc::new), numbering, job),
            legend,
            align,
            job,
        )?;
        reel.plan.sizing.even_cells = align != Align::Fill;
        Ok(reel)
    }
}

/// Frames that are wanted only for their numbers, and have neither colours nor a canvas.
struct PlainFields {
    store: Store,
    are_places: bool,
}

impl reel::Stored for PlainFields {
    fn frame(&self, _index: usize, _canvas: Region) -> Result<Frame> {
        unreachable!("plain frames are never drawn")
    }

    fn lit_count(&self, _index: usize) -> Result<usize> {
        unreachable!("plain frames are never counted")
    }

    fn caption(&self, index: usize) -> Result<String> {
        self.store.recording.caption(index)
    }

    fn plain_cells(&self, index: usize) -> Result<PlainCells<'_>> {
        let field = self.store.field(index)?;
        Ok(match self.are_places {
            true => PlainCells::Places(field),
            false => PlainCells::Numbers(field),
        })
    }
}
