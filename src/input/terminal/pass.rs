//! What the order of drawing says about where frames end.
//!
//! A *pass* is the drawing of one frame. No program draws a cell twice for one frame, unless it
//! lays a sprite over its picture. So a pass ends just before a change to a cell that it has drawn.
//! This needs no times.

use std::collections::VecDeque;
use std::ops::Range;

/// Places are in reading order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub row: usize,
    pub column: usize,
}

/// What a program is about to do to some columns of a row.
pub struct Change {
    pub row: usize,
    pub columns: Range<usize>,
    pub kind: ChangeKind,
}

/// Whether a change to the screen prints cells, erases them, or affects whole rows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ChangeKind {
    Prints,
    Erases,
    /// Moves or erases whole rows.
    Shifts,
}

impl Change {
    fn start(&self) -> Place {
        Place {
            row: self.row,
            column: self.columns.start,
        }
    }
}

/// Why a pass has ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum End {
    /// The program has cleared the screen, or is drawing it all again.
    StartsOver,
    Overdraws,
    /// It has paused, or it is known to have finished in another way.
    Finished,
}

#[derive(Default)]
struct DrawnRow {
    cells: Vec<bool>,
    /// When the last of them was drawn.
    time: u32,
}

/// Records which cells have been drawn for the current frame, and in what order, to tell when the
/// next frame begins.
#[derive(Default)]
pub struct Pass {
    rows: VecDeque<DrawnRow>,
    /// The first cell drawn, and the place after the latest.
    first: Option<Place>,
    latest: Place,
    pub cells: usize,
    /// Whether the cursor has jumped since the latest cell, other than to the next line.
    pub has_jumped: bool,
    /// Whether some cell did not follow on from the one before.
    is_scattered: bool,
    /// Whether rows have been shifted since the latest cell.
    has_shifted: bool,
    /// Whether it began by starting over.
    pub is_whole: bool,
    /// Whether it began by drawing over the pass before, as sprites are.
    is_overlay: bool,
    /// The cells of the latest pass that began by starting over.
    usual_cells: usize,
}

impl Pass {
    pub fn first() -> Self {
        Self {
            is_whole: true,
            ..Self::default()
        }
    }

    pub fn next(&self, end: End) -> Self {
        let is_whole = end == End::StartsOver || self.is_whole && self.is_empty();
        let usual_cells = if self.is_whole && !self.is_empty() {
            self.cells
        } else {
            self.usual_cells
        };
        let is_overlay = end == End::Overdraws;
        Self {
            is_whole,
            is_overlay,
            usual_cells,
            has_jumped: self.has_jumped,
            ..Self::default()
        }
    }

    /// Whether `change` belongs to the next pass.
    pub fn ends_before(&self, change: &Change) -> Option<End> {
        let first = self.first?;
        let drawn = self.rows.get(change.row).map_or(&[][..], |row| &row.cells);
        let overdraws = drawn
            .iter()
            .take(change.columns.end)
            .skip(change.columns.start)
            .any(|&is_drawn| is_drawn);
        let is_large = self.is_whole || 2 * self.cells > self.usual_cells;
        let prints = change.kind == ChangeKind::Prints;
        if overdraws
            && is_large
            && (change.start() <= first || !prints && change.columns.start == 0)
        {
            return Some(End::StartsOver);
        }
        // After sprites were laid over a picture, the next picture begins above them.
        if self.is_overlay && prints && change.start() == Place::default() && self.has_jumped {
            return Some(End::StartsOver);
        }
        overdraws.then_some(End::Overdraws)
    }

    /// Whether `change` opens an update by curses, which shifts rows first and then draws in
    /// reading order.
    pub fn opens_update(&self, change: &Change) -> bool {
        let goes_back = change.kind == ChangeKind::Shifts || change.start() < self.latest;
        goes_back && !self.is_empty() && !self.has_shifted
    }

    /// Whether all of it is one run of text, row under row, and `change` takes that further.
    pub fn sweeps_on(&self, change: &Change) -> bool {
        let Some(first) = self.first.filter(|_| !self.is_scattered) else {
            return false;
        };
        let is_next_row = change.row == self.latest.row + 1 && change.columns.start <= first.column;
        let is_further_on = change.start() >= self.latest && !self.has_jumped;
        is_further_on || is_next_row || change.start() == self.latest
    }

    /// Whether all of it is one run of text over several rows, as a picture that is printed whole
    /// is.
    pub fn is_sweep(&self) -> bool {
        !self.is_scattered && self.height() > 1
    }

    /// The rows from its first cell down to its latest.
    pub fn height(&self) -> usize {
        self.first
            .map_or(0, |first| (self.latest.row + 1).saturating_sub(first.row))
    }

    pub fn draw(&mut self, change: &Change, time: u32) {
        self.is_scattered |= !self.is_empty() && !self.sweeps_on(change);
        if self.rows.len() <= change.row {
            self.rows.resize_with(change.row + 1, DrawnRow::default);
        }
        let row = &mut self.rows[change.row];
        if row.cells.len() < change.columns.end {
            row.cells
                .resize(change.columns.end.next_power_of_two(), false);
        }
        row.cells[change.columns.clone()].fill(true);
        row.time = time;
        self.first.get_or_insert(change.start());
        self.latest = Place {
            row: change.row,
            column: change.columns.end,
        };
        self.cells += change.columns.len();
        self.has_jumped = false;
        self.has_shifted = false;
    }

    pub fn shift(&mut self) {
        self.has_shifted = true;
    }

    /// Whether `row` was drawn last, under the rest of a whole redrawing.
    pub fn is_last_line(&self, row: usize) -> bool {
        self.is_whole && row == self.latest.row && self.first.is_some_and(|first| first.row < row)
    }

    pub fn forget(&mut self, row: usize) {
        if let Some(row) = self.rows.get_mut(row) {
            row.cells.fill(false);
        }
        self.latest.column = 0;
    }

    pub fn is_empty(&self) -> bool {
        self.first.is_none()
    }

    pub fn has_drawn(&self, row: usize) -> bool {
        self.rows.get(row).is_some_and(|row| !row.cells.is_empty())
    }

    /// When `row` was drawn, if that was in this pass.
    pub fn time_of(&self, row: usize) -> Option<u32> {
        self.rows
            .get(row)
            .map(|row| row.time)
            .filter(|&time| time > 0 || self.has_drawn(row))
    }

    /// Adjusts the record after the screen has moved up by a row.
    pub fn scroll(&mut self) {
        self.rows.pop_front();
        for place in self.first.iter_mut().chain([&mut self.latest]) {
            place.row = place.row.saturating_sub(1);
        }
    }
}
