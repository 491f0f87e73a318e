//! Turns each frame of numbers into a raster as it is drawn, once the run's colours are known.

use std::sync::{Arc, Mutex};

use super::codebook::Coded;
use super::stored::{PART_CELLS, Shelf, Stored};
use super::{Element, Lattice};
use crate::input::coloring::{Listed, Numbering, Scaled};
use crate::input::raster::{Cells, Raster};
use crate::input::recording::Unpacker;
use crate::model::{Job, Result, locked};

pub struct Numbered {
    pub shelf: Shelf,
    /// It is there if the frames are lists of places.
    pub lattice: Option<Arc<Lattice>>,
    pub numbering: Numbering,
    /// The threads that may work on one frame.
    pub threads: usize,
}

impl Unpacker for Numbered {
    fn raster(&self, record: &[u8]) -> Result<Raster> {
        let stored = self.shelf.get(record);
        match &self.lattice {
            None => self.raster_of(&stored),
            Some(lattice) if lattice.has_values() => {
                self.raster_of(&Stored::of(&lattice.draw(&stored)?))
            }
            Some(lattice) => self.raster_of(&Stored::in_memory(
                Element::U8,
                &lattice.lit(&stored)?,
                lattice.size(),
            )),
        }
    }

    fn numbers(&self, record: &[u8]) -> Result<Vec<f64>> {
        let stored = self.shelf.get(record);
        let field = match &self.lattice {
            None => stored.field()?,
            Some(lattice) => lattice.draw(&stored)?,
        };
        Ok(field.numbers)
    }
}

impl Numbered {
    fn raster_of(&self, grid: &Stored) -> Result<Raster> {
        let cells = match &self.numbering {
            Numbering::Listed(listed) => listed_cells(grid, listed)?,
            Numbering::Scaled(scaled) => Cells::Short(self.shades(grid, scaled)?),
        };
        Ok(Raster {
            width: grid.width,
            height: grid.height,
            cells,
        })
    }

    fn shades(&self, grid: &Stored, scaled: &Scaled) -> Result<Vec<u16>> {
        let mut values = vec![0; grid.cell_count()];
        let parts: Vec<Mutex<&mut [u16]>> = values.chunks_mut(PART_CELLS).map(Mutex::new).collect();
        let fill_part = |index: usize| {
            let mut part = locked(&parts[index]);
            let first = index * PART_CELLS;
            for stretch in Stored::stretches(first..first + part.len()) {
                let values = &mut part[stretch.start - first..stretch.end - first];
                grid.with_numbers(stretch, |numbers| scaled.convert(numbers, values))?;
            }
            Ok(())
        };
        // The job that read the frames may have ended, and one frame takes too little time to cancel.
        let job = Job::new().threads(self.threads);
        job.map_ordered(parts.len(), fill_part, Ok)?;
        Ok(values)
    }
}

fn listed_cells(grid: &Stored, listed: &Listed) -> Result<Cells> {
    let Some(coded) = Coded::of(grid, 0..grid.cell_count())? else {
        // Only text has so many kinds of cell.
        let numbers = grid.field()?.numbers;
        return Ok(Cells::Direct(
            numbers
                .into_iter()
                .map(|number| listed.value(number))
                .collect(),
        ));
    };
    // A raster lists only values that it uses, so an unused code repeats the first cell's.
    let counts = coded.counts();
    let first = usize::from(coded.codes[0]);
    let value =
        |code: usize| listed.value(coded.numbers[if counts[code] > 0 { code } else { first }]);
    let last = counts.iter().rposition(|&count| count > 0).unwrap_or(first);
    Ok(Cells::Indexed {
        values: (0..=last).map(value).collect(),
        indices: coded.codes,
    })
}
