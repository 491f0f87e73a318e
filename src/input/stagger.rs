//! Finds out whether printed rows are staggered, as a program prints hexagons.
//!
//! They are if each row lies to the left or the right of the one above, always by the same few
//! columns, which are less than a cell. The padding of numbers also indents some rows, but it keeps
//! their cells in line, and so is never taken for a stagger.
//!
//! ```text
//! . # . .       . # .        9 10 11
//!  # # . .     # . . #      10 11 12      The last is a table of squares.
//! . . # .       . . #        9  9 10
//! ```

use crate::model::symbol::Length;
use crate::model::{ListedRow, Stagger};

/// Fewer rows could be indented so by chance.
const FEWEST_ROWS: usize = 3;
/// Where cells have no one width, a row is indented by at most so many columns.
const WIDEST_UNMEASURED_STEP: isize = 2;

/// What the frames so far have shown of their rows.
#[derive(Default)]
pub struct StaggerSurvey {
    /// The shift of each row in half cells, from the first row's. Lower frames agree as far as they
    /// go.
    shifts: Vec<isize>,
    /// The most cells that each row has had.
    lengths: Vec<usize>,
    /// Whether the rows of some frame differ in length.
    is_ragged: bool,
    /// Whether some frame is not staggered, or not as the others are.
    is_refuted: bool,
}

impl StaggerSurvey {
    /// Takes in the rows of one frame, whose cells have spaces between them or nothing.
    pub fn see(&mut self, rows: impl Iterator<Item = impl AsRef<str>>) {
        if self.is_refuted {
            return;
        }
        let mut rest = rows.map(|row| PrintedRow::of(row.as_ref()));
        let mut rows: Vec<PrintedRow> = rest.by_ref().take(2).collect();
        // Squares nearly always show in the first two rows, which spares measuring the others.
        if shifts_of(&rows).is_some() {
            rows.extend(rest);
        }
        let Some(shifts) = shifts_of(&rows) else {
            self.is_refuted = true;
            return;
        };
        self.is_refuted = shifts.iter().zip(&self.shifts).any(|(new, old)| new != old);
        if shifts.len() > self.shifts.len() {
            self.shifts = shifts;
        }
        self.lengths.resize(self.shifts.len(), 0);
        for (length, row) in self.lengths.iter_mut().zip(&rows) {
            *length = row.starts.len().max(*length);
            self.is_ragged |= row.starts.len() != rows[0].starts.len();
        }
    }

    /// `is_expected` says that the user has asked for hexagons, so that two rows are enough.
    pub fn verdict(&self, is_expected: bool) -> Option<Stagger> {
        let fewest = if is_expected { 2 } else { FEWEST_ROWS };
        if self.is_refuted || self.shifts.len() < fewest {
            return None;
        }
        let fits = |stagger: &Stagger| {
            let own = (0..).map(|row| stagger.shift(row) - stagger.shift(0));
            own.zip(&self.shifts)
                .all(|(own, &seen)| own == seen as i128)
        };
        let regular = [
            Stagger::OddRows,
            Stagger::EvenRows,
            Stagger::Rightward,
            Stagger::Leftward,
        ];
        let found = regular.into_iter().find(fits).filter(|_| !self.is_ragged);
        let least = self.shifts.iter().min()?;
        let row = |(shift, &cells): (&isize, &usize)| ListedRow {
            shift: (shift - least) as u32,
            cells,
        };
        let listed = self.shifts.iter().zip(&self.lengths).map(row);
        Some(found.unwrap_or_else(|| Stagger::Listed(listed.collect())))
    }
}

/// The columns of a terminal at which each cell of a row starts, and those at which each ends.
struct PrintedRow {
    starts: Vec<isize>,
    ends: Vec<isize>,
}

impl PrintedRow {
    fn of(text: &str) -> Self {
        let mut starts = Vec::new();
        let mut ends = Vec::new();
        let mut column = 0;
        for cell in text.trim_end().split(' ') {
            if !cell.is_empty() {
                starts.push(column);
                column += Length::of(cell).columns as isize;
                ends.push(column);
            }
            column += 1;
        }
        Self { starts, ends }
    }

    fn has_single_gaps(&self) -> bool {
        let mut gaps = self.ends.iter().zip(&self.starts[1..]);
        gaps.all(|(end, next)| next - end == 1)
    }
}

/// The shift of each of `rows` from the first, in half cells, if they are staggered.
fn shifts_of(rows: &[PrintedRow]) -> Option<Vec<isize>> {
    if rows.iter().any(|row| row.starts.is_empty()) {
        return None;
    }
    let starts: Vec<&[isize]> = rows.iter().map(|row| &row.starts[..]).collect();
    let ends: Vec<&[isize]> = rows.iter().map(|row| &row.ends[..]).collect();
    // Cells may be padded on either side, and the other side then shows where they lie.
    for edges in [&ends, &starts] {
        if let Some(pitch) = pitch_of(edges) {
            return shifts_by(edges, pitch - 1);
        }
    }
    let is_in_line = |pair: &[&[isize]]| pair[0].len() > 1 && pair[0] == pair[1];
    let is_unpadded = rows.iter().all(PrintedRow::has_single_gaps);
    if !is_unpadded || ends.windows(2).any(is_in_line) {
        return None;
    }
    shifts_by(&starts, WIDEST_UNMEASURED_STEP)
}

/// The columns from each of these edges of cells to the next, if that is the same throughout.
fn pitch_of(edges: &[&[isize]]) -> Option<isize> {
    let pairs = edges.iter().flat_map(|row| row.windows(2));
    let mut pitches = pairs.map(|pair| pair[1] - pair[0]);
    let first = pitches.next()?;
    pitches.all(|pitch| pitch == first).then_some(first)
}

/// The shifts, if the first of each row's `edges` steps to one side or the other by one number of
/// columns, up to the `widest`.
fn shifts_by(edges: &[&[isize]], widest: isize) -> Option<Vec<isize>> {
    let mut shifts = vec![0];
    let mut first_step = None;
    for pair in edges.windows(2) {
        let step = pair[1][0] - pair[0][0];
        let usual = *first_step.get_or_insert(step.abs());
        if step.abs() != usual || !(1..=widest).contains(&usual) {
            return None;
        }
        shifts.push(shifts[shifts.len() - 1] + step.signum());
    }
    Some(shifts)
}
