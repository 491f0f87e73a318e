//! Cells that are painted over a frame, such as the way that a search has found. Each colour is a
//! kind of cell.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::legend::Legend;
use super::numbers::Lattice;
use super::raster::{Cells, Raster};
use super::spool::Records;
use crate::model::{Color, Job, Result, grouped, words};

/// An x and a y.
pub type Place = [f64; 2];

#[derive(Default)]
pub struct Marks {
    colors: Vec<Color>,
    numbers: FxHashMap<Color, u32>,
    /// For each frame, the x, the y and the colour's number of each mark.
    frames: Records,
    /// How many lie outside their frames, and the first of those with its frame.
    strays: u64,
    first_stray: Option<(usize, Place)>,
}

fn unpacked(record: &[u8]) -> impl Iterator<Item = (Place, usize)> {
    let marks = record.as_chunks::<8>().0.as_chunks::<3>().0.iter();
    marks
        .map(|mark| mark.map(f64::from_le_bytes))
        .map(|[x, y, color]| ([x, y], color as usize))
}

impl Marks {
    /// Adds those of the next frame, which has a `size` if it is a grid.
    pub fn push(
        &mut self,
        marks: &[(Color, Vec<Place>)],
        size: Option<(usize, usize)>,
    ) -> Result<()> {
        let is_inside = |[x, y]: Place| match size {
            Some((width, height)) => {
                (0.0..width as f64).contains(&x) && (0.0..height as f64).contains(&y)
            }
            None => x.is_finite() && y.is_finite(),
        };
        let mut record = Vec::new();
        for (color, places) in marks.iter().filter(|(_, places)| !places.is_empty()) {
            let number = *self.numbers.entry(*color).or_insert_with(|| {
                self.colors.push(*color);
                self.colors.len() as u32 - 1
            });
            for &place in places {
                if is_inside(place) {
                    record.push([place[0], place[1], number.into()].map(f64::to_le_bytes));
                } else {
                    self.strays += 1;
                    self.first_stray.get_or_insert((self.frames.len(), place));
                }
            }
        }
        self.frames.push(record.as_flattened().as_flattened())
    }

    pub fn is_empty(&self) -> bool {
        self.colors.is_empty()
    }

    pub fn each_place(&self, job: &Job, mut visit: impl FnMut(Place)) -> Result<()> {
        (0..self.frames.len()).try_for_each(|index| {
            unpacked(&self.frames.get(index)?).for_each(|(place, _)| visit(place));
            job.check()
        })
    }

    /// Gives the colours their places in `legend`. `None` if there are no marks.
    pub fn finish(
        self,
        legend: &mut Legend,
        lattice: Option<Arc<Lattice>>,
        job: &Job,
    ) -> Result<Option<Overlay>> {
        if let Some((frame, [x, y])) = self.first_stray {
            job.note(
                words!(
                    "marks outside their frames are left out: {} in all, from ({x}, {y}) in frame \
                 {frame}",
                    grouped(self.strays)
                )
                .remedy("a place is (x, y), with the column first"),
            );
        }
        let values: Vec<u32> = self
            .colors
            .iter()
            .map(|&color| legend.add(color))
            .collect::<Result<_>>()?;
        Ok((!values.is_empty()).then_some(Overlay {
            frames: self.frames,
            values,
            lattice,
        }))
    }
}

pub struct Overlay {
    frames: Records,
    /// By the colour's number.
    values: Vec<u32>,
    lattice: Option<Arc<Lattice>>,
}

impl Overlay {
    /// Paints the marks of frame `index`. A marked cell loses any of `numbers` that it had.
    pub fn paint(&self, index: usize, raster: &mut Raster, numbers: &mut [f64]) -> Result<()> {
        let record = self.frames.get(index)?;
        if record.is_empty() {
            return Ok(());
        }
        let mut values: Vec<u32> = raster.values().collect();
        for (place, color) in unpacked(&record) {
            let offset = match &self.lattice {
                Some(lattice) => lattice.offset(place),
                None => Some(place[1] as usize * raster.width + place[0] as usize),
            };
            let Some(offset) = offset else { continue };
            values[offset] = self.values[color];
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
