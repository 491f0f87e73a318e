//! Takes runs of a table's plain rows, which other threads have parsed into numbers.
//!
//! Nearly all of a large table comes this way, so a run goes into its frame whole where it can.

use std::iter::repeat_n;

use super::Reader;
use crate::input::numbers::text::plain::{Column, PlainRow, Stretch};
use crate::input::numbers::using::Columns;
use crate::model::Result;

impl Reader {
    /// What nearly every row is like.
    pub(super) fn plain_row(&self) -> PlainRow {
        if let Some(long) = &self.layout.long {
            let mut columns = vec![Column::Skipped; long.width];
            for picked in long.columns.all() {
                if let Some(column) = columns.get_mut(picked) {
                    *column = Column::Number;
                }
            }
            return PlainRow {
                delimiter: long.style.delimiter,
                decimal: long.style.decimal,
                columns,
                header: None,
            };
        }
        let shape = &self.layout.shape;
        let mut columns = vec![Column::Empty; shape.margin];
        columns.extend(repeat_n(Column::Skipped, shape.labels));
        columns.extend(repeat_n(Column::Number, shape.cell_count()));
        columns.extend(repeat_n(Column::Empty, shape.spare));
        let header = self.layout.labels.header.as_ref();
        PlainRow {
            delimiter: shape.style.delimiter,
            decimal: shape.style.decimal,
            columns,
            header: header.map(|header| header.numbers[shape.cells(header)].to_vec()),
        }
    }

    /// Whether rows that were parsed as `plain` can be taken so here. Another header may have moved
    /// the columns since.
    pub(super) fn takes(&self, plain: &PlainRow) -> bool {
        let place = (self.file, self.line_number);
        match &self.layout.long {
            Some(long) => self.plain_row() == *plain && !long.is_over_header(place),
            None => !self.sets.is_open(),
        }
    }

    pub(super) fn read_plain(&mut self, stretch: &Stretch) -> Result<()> {
        let width = stretch.numbers.len() / stretch.lines;
        match self.layout.long.as_ref().map(|long| long.columns) {
            Some(columns) => self.read_plain_places(stretch, width, columns),
            None => self.read_plain_rows(stretch, width),
        }
    }

    fn read_plain_rows(&mut self, stretch: &Stretch, width: usize) -> Result<()> {
        // If no row needs a note, and none can end the frame, they all go in at once.
        if !self.frames.is_uneven(width) && self.options.rows.is_none() {
            self.frames.add(&stretch.numbers, width, &self.job)?;
            self.line_number += stretch.lines as u64;
            return Ok(());
        }
        for (row, line) in stretch.numbers.chunks(width).zip(stretch.text.split('\n')) {
            self.add_row(row, line)?;
            self.line_number += 1;
        }
        Ok(())
    }

    /// For a long table, where each row is one place.
    fn read_plain_places(
        &mut self,
        stretch: &Stretch,
        width: usize,
        columns: Columns,
    ) -> Result<()> {
        // A parsed row has only the picked columns, in the order of the file.
        let mut picked: Vec<usize> = columns.all().collect();
        picked.sort_unstable();
        picked.dedup();
        let index_in_row = |column: usize| picked.partition_point(|&other| other < column);
        let place_indices: Vec<usize> = columns.of_place().map(index_in_row).collect();
        let step_index = columns.step.map(index_in_row);

        let mut place = vec![0.0; place_indices.len()];
        for row in stretch.numbers.chunks(width) {
            for (number, &index) in place.iter_mut().zip(&place_indices) {
                *number = row[index];
            }
            match step_index {
                Some(index) => self.add_to_step(row[index], None, &place)?,
                None => self.add_row(&place, "")?,
            }
            self.line_number += 1;
        }
        Ok(())
    }
}
