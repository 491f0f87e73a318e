//! Cuts the rows of each frame into cells, which gives the picture of a grid.

use super::endings::EmptyLine;
use super::extent::Extent;
use super::found::Frame;
use super::reading::Reading;
use super::survey::Cells;
use super::symbols::Symbols;
use crate::input::options::ReadOptions;
use crate::input::packed::Packed;
use crate::input::raster::Raster;
use crate::input::recording::Recording;
use crate::input::symbol::BLANK;
use crate::model::{Job, Result};

/// Printed text as read into cells: a raster for each frame, and the symbols that their values
/// stand for.
pub struct Grid {
    pub recording: Recording,
    pub symbols: Symbols,
    /// When each frame was finished.
    pub times: Vec<u32>,
    /// The columns at the left of frames, and the rows at their top, that have nothing printed in
    /// them.
    left_margins: Extent,
    top_margins: Extent,
}

impl Grid {
    pub fn of(reading: &Reading, is_timed: bool, job: &Job) -> Result<Self> {
        let mut grid = Self {
            recording: Recording::new(job),
            symbols: Symbols::new(reading.dialect.space, reading.layout.ground.fill()),
            times: Vec::new(),
            left_margins: Extent::default(),
            top_margins: Extent::default(),
        };
        grid.recording.is_printed = true;
        let stage = job.stage("reading frames", Some(reading.found.frames as u64));
        reading.found.each(|frame| {
            grid.times.extend(is_timed.then_some(frame.time));
            grid.add(&frame, reading)?;
            stage.advance(1)
        })?;
        Ok(grid)
    }

    fn add(&mut self, frame: &Frame, reading: &Reading) -> Result<()> {
        let Reading {
            dialect,
            endings,
            found,
            ..
        } = reading;
        // Empty lines that top every frame are only spacing.
        let is_counted = matches!(endings.empty_line, EmptyLine::Counted { .. });
        let spacing = if is_counted {
            0
        } else {
            found.tops.least().min(frame.rows.len())
        };
        let mut cells = Vec::new();
        let mut row_ends = Vec::new();
        for row in &frame.rows[spacing..] {
            let text = dialect.without_margins(&row.text);
            if let Cells::Mosaic(mosaic) = dialect.cells {
                for y in 0..mosaic.size().1 {
                    let line = mosaic.row(row, text, y);
                    self.symbols
                        .read_row(dialect, &line, &line.text, &mut cells)?;
                    row_ends.push(cells.len());
                }
            } else {
                self.symbols.read_row(dialect, row, text, &mut cells)?;
                row_ends.push(cells.len());
            }
        }
        let least_height = endings.after_rows.filter(|_| is_counted).unwrap_or(1);
        row_ends.resize(row_ends.len().max(least_height), cells.len());
        let (width, cells) = padded(cells, &row_ends);
        self.see_margins(&cells, width);
        let raster = Raster::from_values(width, row_ends.len(), cells.into_iter());
        self.recording.push(&Packed::of(&raster)?, &frame.caption)
    }

    fn see_margins(&mut self, cells: &[u32], width: usize) {
        let is_blank = |&cell: &u32| cell == BLANK;
        let Some(top) = cells
            .chunks_exact(width)
            .position(|row| !row.iter().all(is_blank))
        else {
            return;
        };
        let left = (0..width)
            .take_while(|&x| cells[x..].iter().step_by(width).all(is_blank))
            .count();
        self.top_margins.see(top);
        self.left_margins.see(left);
    }

    /// Whether frames stay where they were printed. Only bounding boxes are laid over each other,
    /// and rows that were cut short say nothing of a frame's size.
    pub fn is_pinned(&self, reading: &Reading, options: &ReadOptions) -> bool {
        let Reading {
            dialect,
            endings,
            found,
            ..
        } = reading;
        let has_margin = self.left_margins.most() > 0 || self.top_margins.most() > 0;
        let is_one_height = !found.heights.varies() && !dialect.is_stripped;
        options.is_literal
            || self.left_margins.varies()
            || self.top_margins.varies()
            || dialect.is_ragged && (has_margin || is_one_height)
            || endings.after_rows.is_some() && dialect.is_stripped
    }
}

/// The width of the longest row, and all rows filled out to it.
fn padded(cells: Vec<u32>, row_ends: &[usize]) -> (usize, Vec<u32>) {
    let starts = || std::iter::once(&0).chain(row_ends);
    let width = starts()
        .zip(row_ends)
        .map(|(start, end)| end - start)
        .max()
        .unwrap_or(0)
        .max(1);
    if cells.len() == width * row_ends.len() {
        return (width, cells);
    }
    let mut padded = vec![BLANK; width * row_ends.len()];
    for (row, (&start, &end)) in padded.chunks_exact_mut(width).zip(starts().zip(row_ends)) {
        row[..end - start].copy_from_slice(&cells[start..end]);
    }
    (width, padded)
}
