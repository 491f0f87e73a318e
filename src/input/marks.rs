//! Cells that are painted over a frame, such as the way that a search has found.
//!
//! [`Marks`] collects them while frames are recorded. It then becomes an [`Overlay`], which paints
//! them as each frame is drawn. Each colour is one more kind of cell in the legend.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::legend::Legend;
use super::numbers::Lattice;
use super::raster::{Cells, Raster};
use super::recording::Overlay;
use super::spool::Records;
use crate::model::{Color, Job, Result, grouped, words};

/// An x and a y.
pub type Place = [f64; 2];

/// Places that are painted in one colour.
pub struct Mark {
    pub color: Color,
    pub places: Vec<Place>,
}

/// One painted cell, which is spooled as three floats.
struct MarkedCell {
    place: Place,
    /// An index into [`Marks::colors`].
    color_index: usize,
}

impl MarkedCell {
    const BYTES: usize = 3 * size_of::<f64>();

    fn write(&self, record: &mut Vec<u8>) {
        let [x, y] = self.place;
        for number in [x, y, self.color_index as f64] {
            record.extend_from_slice(&number.to_le_bytes());
        }
    }

    fn read_all(record: &[u8]) -> impl Iterator<Item = Self> {
        record.chunks_exact(Self::BYTES).map(|bytes| {
            let (floats, _) = bytes.as_chunks();
            let number = |index: usize| f64::from_le_bytes(floats[index]);
            Self {
                place: [number(0), number(1)],
                color_index: number(2) as usize,
            }
        })
    }
}

/// The marks that lie outside their frames.
struct Strays {
    count: u64,
    first: Place,
    first_frame: usize,
}

/// The marks of all the frames so far.
pub struct Marks {
    /// In the order of their first use.
    colors: Vec<Color>,
    index_of_color: FxHashMap<Color, usize>,
    /// A record of [`MarkedCell`]s for each frame.
    frames: Records,
    strays: Option<Strays>,
}

impl Marks {
    pub fn new(job: &Job) -> Self {
        Self {
            colors: Vec::new(),
            index_of_color: FxHashMap::default(),
            frames: Records::new(job),
            strays: None,
        }
    }

    /// Adds the marks of the next frame. A grid has a `size`, and a list of places has none.
    pub fn push(&mut self, marks: &[Mark], size: Option<(usize, usize)>) -> Result<()> {
        let mut record = Vec::new();
        for mark in marks.iter().filter(|mark| !mark.places.is_empty()) {
            let color_index = self.index_of(mark.color);
            for &place in &mark.places {
                if is_inside(place, size) {
                    MarkedCell { place, color_index }.write(&mut record);
                } else {
                    self.count_stray(place);
                }
            }
        }
        self.frames.push(&record)
    }

    fn index_of(&mut self, color: Color) -> usize {
        *self.index_of_color.entry(color).or_insert_with(|| {
            self.colors.push(color);
            self.colors.len() - 1
        })
    }

    fn count_stray(&mut self, place: Place) {
        let strays = self.strays.get_or_insert(Strays {
            count: 0,
            first: place,
            first_frame: self.frames.len(),
        });
        strays.count += 1;
    }

    pub fn is_empty(&self) -> bool {
        self.colors.is_empty()
    }

    /// Shows `visit` the place of every mark in every frame.
    pub fn each_place(&self, job: &Job, mut visit: impl FnMut(Place)) -> Result<()> {
        for index in 0..self.frames.len() {
            for cell in MarkedCell::read_all(&self.frames.get(index)?) {
                visit(cell.place);
            }
            job.check()?;
        }
        Ok(())
    }

    /// Adds the colours to `legend`. The result is `None` if there are no marks.
    pub fn finish(
        self,
        legend: &mut Legend,
        lattice: Option<Arc<Lattice>>,
        job: &Job,
    ) -> Result<Option<Box<dyn Overlay>>> {
        if let Some(strays) = &self.strays {
            let [x, y] = strays.first;
            let cause = words!(
                "marks outside their frames are left out: {} in all, from ({x}, {y}) in frame {}",
                grouped(strays.count),
                strays.first_frame
            );
            job.note(cause.remedy("a place is (x, y), with the column first"));
        }
        if self.is_empty() {
            return Ok(None);
        }
        let values = self.colors.iter().map(|&color| legend.add(color));
        Ok(Some(Box::new(FinishedMarks {
            values: values.collect::<Result<_>>()?,
            frames: self.frames,
            lattice,
        })))
    }
}

fn is_inside([x, y]: Place, size: Option<(usize, usize)>) -> bool {
    match size {
        Some((width, height)) => {
            (0.0..width as f64).contains(&x) && (0.0..height as f64).contains(&y)
        }
        None => x.is_finite() && y.is_finite(),
    }
}

/// The marks of a finished recording.
struct FinishedMarks {
    frames: Records,
    /// For each colour, the value that stands for it in a raster.
    values: Vec<u32>,
    /// Turns places into cells, if the frames are lists of places.
    lattice: Option<Arc<Lattice>>,
}

impl Overlay for FinishedMarks {
    fn paint(&self, index: usize, raster: &mut Raster, numbers: &mut [f64]) -> Result<()> {
        let record = self.frames.get(index)?;
        if record.is_empty() {
            return Ok(());
        }
        let mut values: Vec<u32> = raster.values().collect();
        for cell in MarkedCell::read_all(&record) {
            let Some(offset) = self.offset_of(cell.place, raster.width) else {
                continue;
            };
            values[offset] = self.values[cell.color_index];
            if let Some(number) = numbers.get_mut(offset) {
                *number = f64::NAN;
            }
        }
        raster.cells = match raster.cells {
            Cells::Direct(_) => Cells::Direct(values),
            Cells::Indexed { .. } => {
                Raster::from_values(raster.width, raster.height, values.into_iter()).cells
            }
        };
        Ok(())
    }
}

impl FinishedMarks {
    /// The index of a place's cell in a raster of this `width`, unless it is out of view.
    fn offset_of(&self, [x, y]: Place, width: usize) -> Option<usize> {
        match &self.lattice {
            Some(lattice) => lattice.offset([x, y]),
            None => Some(y as usize * width + x as usize),
        }
    }
}
