//! What a sample of lines shows: whether it is a table that needs this reader, and which of its fields are no cells.

use super::labels::{Labels, Run};
use super::row::{Row, RowParser, Text};
use crate::input::line::Line;
use crate::input::numbers::census::are_few;
use crate::input::numbers::counts_from;
use crate::input::options::ReadOptions;

#[derive(Debug, Default)]
pub struct Layout {
    /// The fields of a usual row.
    pub width: usize,
    pub labels: Labels,
    /// Whether each row starts with a word.
    is_labelled: bool,
    /// Whether a delimiter stands before each row, and after.
    pub is_indented: bool,
    pub is_terminated: bool,
    /// Whether it takes two empty lines to end a frame, as in gnuplot.
    pub has_blocks: bool,
    /// Whether the table holds something that the reader of printed grids would misread.
    pub is_beyond_printed: bool,
}

impl Layout {
    /// `None` if the sample is no table, or a printed grid of a few kinds of cell. The input `goes_on` after it, or not.
    pub fn of(sample: &[Line], goes_on: bool, options: &ReadOptions) -> Option<Self> {
        let mut parser = RowParser::default();
        let parsed: Vec<_> = sample.iter().map(|line| parser.row(&line.text)).collect();
        let mut widths: Vec<usize> = parsed.iter().flatten().map(|row| row.numbers.len()).collect();
        widths.sort_unstable();
        let usual = widths.chunk_by(usize::eq).max_by_key(|run| run.len() * run[0]);
        let labelled = parsed.iter().flatten().filter(|row| row.is_labelled).count();
        let is_labelled = 2 * labelled > widths.len() && !options.keeps_labels;
        let mut layout = Self { width: usual.map_or(0, |run| run[0]), is_labelled, ..Self::default() };
        let is_faulty = parsed.iter().any(|parsed| parsed.as_ref().is_err_and(|text| layout.is_damaged_row(text)));
        let runs = layout.runs(sample, parsed, options);
        if !options.keeps_labels {
            layout.labels = Labels::of(&runs, layout.width, options.are_points);
            layout.labels.has_index |= is_labelled;
        }
        let rows: Vec<&Row> =
            runs.iter().flat_map(|run| &run.rows).filter(|row| !layout.is_header(row) && layout.is_row(row)).collect();
        layout.is_indented = rows.iter().all(|row| row.starts_empty && row.delimiter == Some(b'\t'));
        // Among other empty fields, a last one is a gap too.
        let gaps = |row: &Row| row.numbers.iter().filter(|number| number.is_nan()).count();
        let edges = 1 + usize::from(layout.is_indented || is_labelled);
        layout.is_terminated = rows.iter().all(|row| row.ends_empty && gaps(row) == edges);
        if options.are_points {
            layout.has_blocks = options.separator.is_none() && has_blocks(&runs);
            return Some(layout);
        }
        let numbers: Vec<f64> = rows.iter().flat_map(|row| &row.numbers).copied().collect();
        let is_odd = |row: &&Row| row.is_foreign || row.numbers.iter().all(|number| number.is_nan());
        let has_labels = layout.labels.header.is_some() || layout.labels.has_index && !is_labelled;
        layout.is_beyond_printed = !is_faulty && (has_labels || rows.iter().any(is_odd));
        let is_field = !are_few(&numbers) || !is_faulty && goes_on && rows.iter().any(|row| row.fractions > 0);
        let is_needed = layout.is_beyond_printed || is_field;
        let remarks = sample.iter().filter(|line| line.text.trim().is_empty() || line.text.starts_with("# ")).count();
        (is_needed && 2 * rows.len() + remarks >= sample.len() && numbers.iter().any(|number| !number.is_nan()))
            .then_some(layout)
    }

    fn runs(&self, sample: &[Line], parsed: Vec<Result<Row, Text>>, options: &ReadOptions) -> Vec<Run> {
        let (mut runs, mut run) = (Vec::new(), Run::default());
        for (line, parsed) in sample.iter().zip(parsed) {
            let may_head =
                |row: &Row| row.numbers.len() == self.width && counts_from(0.0, row.numbers[1..].iter().copied());
            let is_kept =
                parsed.as_ref().is_ok_and(|row| self.is_row(row) || may_head(row)) && !options.is_separator(line);
            if (!is_kept || line.after_break) && !run.rows.is_empty() {
                runs.push(std::mem::take(&mut run));
            }
            match parsed {
                Ok(row) if is_kept => run.rows.push(row),
                _ if line.text.trim().is_empty() => (run.empty_lines, run.over) = (run.empty_lines + 1, None),
                other => run.over = other.err(),
            }
        }
        runs.extend((!run.rows.is_empty()).then_some(run));
        runs
    }

    pub fn is_header(&self, row: &Row) -> bool {
        self.labels.is_header(row, self.width)
    }

    /// A few numbers over a wide table are its time or its size.
    pub fn is_row(&self, row: &Row) -> bool {
        (row.numbers.len() > 4 || 2 * row.numbers.len() >= self.width) && (self.is_labelled || !row.is_labelled)
    }

    /// Whether `text` is a row but for a few of its fields.
    pub fn is_damaged_row(&self, text: &Text) -> bool {
        text.fields.abs_diff(self.width) <= self.width / 4
            && 3 * text.numbers > 2 * self.width
            && !text.fault.is_empty()
    }
}

/// Whether two empty lines part some places, or each run is a line of a mesh.
fn has_blocks(runs: &[Run]) -> bool {
    let is_scan = |run: &Run, axis: usize| {
        run.rows.iter().all(|row| row.numbers.len() == 3 && row.numbers[axis] == run.rows[0].numbers[axis])
    };
    let is_mesh = |axis| {
        runs[0].rows.len() > 1
            && runs[1].rows[0].numbers[axis] != runs[0].rows[0].numbers[axis]
            && runs.iter().all(|run| is_scan(run, axis))
    };
    runs.len() > 1 && (runs[1..].iter().any(|run| run.empty_lines > 1) || is_mesh(0) || is_mesh(1))
}
