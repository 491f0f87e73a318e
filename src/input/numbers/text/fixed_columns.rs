//! Places the numbers of a short row under those of a whole one, where a gap is printed as nothing
//! but spaces.

use super::row::Row;
use super::shape::Shape;
use crate::model::text::range_in;

/// Remembers where the columns of a table aligned with spaces end, to tell which cells a short row
/// lacks.
#[derive(Default)]
pub struct FixedColumns {
    /// Where each field of the latest whole row ends.
    ends: Vec<usize>,
}

impl FixedColumns {
    /// The cells of `row`, if it is short and each of its numbers ends where a column does.
    pub fn place(&mut self, row: &Row, line: &str, shape: &Shape) -> Option<Vec<f64>> {
        if !shape.is_spaced() || !row.texts.is_empty() || shape.labels > 0 {
            return None;
        }
        let ends: Vec<usize> = line
            .split_whitespace()
            .map(|field| range_in(line, field).end)
            .collect();
        if ends.len() != row.len() {
            return None;
        }
        if row.len() >= shape.width {
            self.ends = ends;
            return None;
        }
        let mut cells = vec![f64::NAN; self.ends.len()];
        let mut last = 0;
        for (end, &number) in ends.iter().zip(&row.numbers) {
            last = self.ends.binary_search(end).ok()?;
            cells[last] = number;
        }
        // A row that only stops early may belong to a narrower frame.
        (last >= row.len()).then_some(cells)
    }
}
