//! Gathers rows of numbers into frames, and keeps the frames.

use super::preamble::Preamble;
use crate::input::numbers::{Field, Store};
use crate::model::{Error, Job, Result, grouped};

/// Rows of one length that follow each other.
struct Band {
    width: usize,
    rows: usize,
}

/// What the preamble over a table has said.
#[derive(Default)]
struct Said {
    no_data: Option<f64>,
    width: Option<usize>,
    height: Option<usize>,
    factor: Option<f64>,
    /// Whether the matrix is printed in parts, which lie side by side.
    is_in_parts: bool,
}

/// The frame that is being built from a table's rows, and the store of those that are finished.
pub struct Frames {
    pub store: Store,
    /// The most frames that are wanted.
    most: Option<usize>,
    /// The frame that is being read, with no gaps yet after its short rows.
    numbers: Vec<f64>,
    bands: Vec<Band>,
    width: usize,
    height: usize,
    pub caption: String,
    said: Said,
    /// The parts that have been read of a matrix that is printed in parts.
    parts: Vec<Field>,
}

impl Frames {
    pub fn new(most: Option<usize>, job: &Job) -> Self {
        Self {
            store: Store::new(job),
            most,
            numbers: Vec::new(),
            bands: Vec::new(),
            width: 0,
            height: 0,
            caption: String::new(),
            said: Said::default(),
            parts: Vec::new(),
        }
    }

    pub fn has_enough(&self) -> bool {
        self.most.is_some_and(|most| self.store.len() >= most)
    }

    /// The rows so far of the frame that is being read.
    pub fn height(&self) -> usize {
        self.height
    }

    pub fn first_row(&self) -> Option<&[f64]> {
        self.bands.first().map(|band| &self.numbers[..band.width])
    }

    /// Whether a row of `width` cells differs from the first, and should not.
    pub fn is_uneven(&self, width: usize) -> bool {
        self.said.width.is_none() && self.first_row().is_some_and(|first| first.len() != width)
    }

    /// Adds rows that are each `width` of the `numbers`.
    pub fn add(&mut self, numbers: &[f64], width: usize, job: &Job) -> Result<()> {
        let rows = numbers.len() / width;
        self.width = self.width.max(width);
        self.height += rows;
        Field::afford(
            (self.width as u128, self.height as u128),
            ["end each frame with an empty line"],
            job,
        )?;
        self.numbers.extend_from_slice(numbers);
        match self.bands.last_mut() {
            Some(band) if band.width == width => band.rows += rows,
            _ => self.bands.push(Band { width, rows }),
        }
        Ok(())
    }

    pub fn obey(&mut self, preamble: Preamble) -> Result<()> {
        match preamble {
            Preamble::Columns(2..) if self.said.is_in_parts => return self.end(),
            _ => self.end_all()?,
        }
        match preamble {
            Preamble::NoData(number) => self.said.no_data = Some(number),
            Preamble::Width(width) => self.said.width = Some(width),
            Preamble::Height(height) => self.said.height = Some(height),
            Preamble::Factor(factor) => self.said.factor = Some(factor),
            Preamble::Columns(_) => self.said.is_in_parts = true,
            Preamble::Placement => {}
        }
        Ok(())
    }

    /// Ends the frame, or the part of a matrix, if it has rows.
    pub fn end(&mut self) -> Result<()> {
        if self.height == 0 {
            return Ok(());
        }
        if !self.said.is_in_parts {
            return self.push();
        }
        let part = self.take_field()?;
        self.parts.push(part);
        Ok(())
    }

    /// Ends the frame, even if it is a matrix of which more parts could have come.
    pub fn end_all(&mut self) -> Result<()> {
        self.end()?;
        let parts = std::mem::take(&mut self.parts);
        let Some(height) = parts.first().map(|part| part.height) else {
            return Ok(());
        };
        if parts.iter().any(|part| part.height != height) {
            return Err(Error::input(
                "the Columns of the matrix before this differ in height, so some rows are missing",
            ));
        }
        let row = |y: usize| {
            parts
                .iter()
                .flat_map(move |part| &part.numbers[y * part.width..][..part.width])
        };
        let numbers: Vec<f64> = (0..height).flat_map(row).copied().collect();
        self.keep(Field {
            width: numbers.len() / height,
            height,
            numbers,
        })
    }

    /// Ends the frame, even if it has no rows.
    pub fn push(&mut self) -> Result<()> {
        let field = self.take_field()?;
        self.keep(field)
    }

    fn keep(&mut self, mut field: Field) -> Result<()> {
        let said = std::mem::take(&mut self.said);
        if let Some(no_data) = said.no_data {
            // The header and the cells may be printed to different numbers of digits.
            let is_gap =
                |number: &&mut f64| **number == no_data || (**number / no_data - 1.0).abs() < 1e-7;
            field
                .numbers
                .iter_mut()
                .filter(is_gap)
                .for_each(|number| *number = f64::NAN);
        }
        if let Some(factor) = said.factor {
            field
                .numbers
                .iter_mut()
                .for_each(|number| *number *= factor);
        }
        let caption = std::mem::take(&mut self.caption);
        if self.has_enough() {
            Ok(())
        } else {
            self.store.push_field(field, &caption)
        }
    }

    /// The rows so far as a block, with gaps after those that are short.
    fn take_field(&mut self) -> Result<Field> {
        let width = std::mem::take(&mut self.width);
        let height = std::mem::take(&mut self.height);
        let numbers = std::mem::take(&mut self.numbers);
        let bands = std::mem::take(&mut self.bands);
        if let Some(width) = self.said.width {
            return declared_grid(numbers, width, self.said.height);
        }
        if bands.len() <= 1 {
            return Ok(Field {
                width,
                height,
                numbers,
            });
        }
        let mut padded = Vec::with_capacity(width * height);
        let mut rest = &numbers[..];
        for length in bands
            .iter()
            .flat_map(|band| std::iter::repeat_n(band.width, band.rows))
        {
            padded.extend_from_slice(&rest[..length]);
            padded.resize(padded.len() + width - length, f64::NAN);
            rest = &rest[length..];
        }
        Ok(Field {
            width,
            height,
            numbers: padded,
        })
    }
}

/// An ESRI grid, whose header gives its size however its lines are wrapped.
fn declared_grid(numbers: Vec<f64>, width: usize, declared_height: Option<usize>) -> Result<Field> {
    if !numbers.len().is_multiple_of(width) {
        let count = grouped(numbers.len());
        let width = grouped(width);
        return Err(Error::input(format!(
            "the grid has {count} numbers, which do not fill rows of ncols {width}"
        )));
    }
    let height = numbers.len() / width;
    if let Some(declared) = declared_height.filter(|&declared| height < declared) {
        let height = grouped(height);
        let declared = grouped(declared);
        return Err(Error::input(format!(
            "the grid is cut short: it ends at row {height} of nrows {declared}"
        )));
    }
    Ok(Field {
        width,
        height,
        numbers,
    })
}
