//! When a screen is finished.
//!
//! A *pass* is the drawing of one frame. It ends just before the next begins, which shows in one of three ways: the
//! program starts over, it comes back to a cell that this pass has drawn, or it has paused. Where times are known, a
//! pause in the middle of a whole redrawing is only a delay, and a program that never pauses is sampled.

use std::collections::VecDeque;
use std::ops::Range;

/// A gap of this many milliseconds is a pause. Writes that belong together come much closer.
const PAUSE: u32 = 8;
/// A pass that has lasted as long as a GIF's shortest frame ends at a slighter sign.
const LONG_PASS: u32 = 20;

/// Why a pass has ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum End {
    /// The program has cleared the screen, or is drawing it all again.
    StartsOver,
    Overdraws,
    Paused,
}

#[derive(Default)]
pub struct Pass {
    /// For each row of the screen, the cells that were drawn, and when the last of them was.
    rows: VecDeque<(Vec<bool>, u32)>,
    /// The row and column of the first cell drawn, and of the place after the latest.
    first: Option<(usize, usize)>,
    latest: (usize, usize),
    pub cells: usize,
    /// When the first cell was drawn, and the latest.
    began: u32,
    pub time: u32,
    /// Whether the cursor has jumped since the latest cell, other than to the next line.
    pub has_jumped: bool,
    /// Whether it began by starting over, and how far down the one before reached if that did too.
    pub is_whole: bool,
    usual_bottom: Option<usize>,
    /// The cells of the latest pass that began by starting over.
    usual_cells: usize,
}

impl Pass {
    pub fn first() -> Self {
        Self { is_whole: true, ..Self::default() }
    }

    pub fn next(&self, end: End) -> Self {
        if self.first.is_none() {
            return Self { is_whole: self.is_whole || end == End::StartsOver, rows: VecDeque::new(), ..*self };
        }
        let usual_cells = if self.is_whole { self.cells } else { self.usual_cells };
        let usual_bottom = self.is_whole.then_some(self.latest.0);
        Self { is_whole: end == End::StartsOver, usual_bottom, usual_cells, time: self.time, ..Self::default() }
    }

    /// Whether changing `columns` of `row` belongs to the next frame. `time` is now, if that is known.
    pub fn ends_before(&self, row: usize, columns: Range<usize>, erases: bool, time: Option<u32>) -> Option<End> {
        let (first, place) = (self.first?, (row, columns.start));
        let drawn = self.rows.get(row).map_or(&[][..], |(drawn, _)| drawn);
        let overdraws = drawn.iter().take(columns.end).skip(columns.start).any(|&is_drawn| is_drawn);
        let is_large = self.is_whole || 2 * self.cells > self.usual_cells;
        if overdraws && is_large && (place <= first || erases && columns.start == 0) {
            return Some(End::StartsOver);
        }
        // After sprites were laid over a picture, the next picture begins above them.
        if !self.is_whole && !erases && place == (0, 0) && self.has_jumped && time.is_none() {
            return Some(End::StartsOver);
        }
        let Some(time) = time else { return overdraws.then_some(End::Overdraws) };
        let is_on_its_way = place >= self.latest && self.usual_bottom.is_some_and(|bottom| row <= bottom);
        let goes_on = self.is_whole && (!self.has_jumped || is_on_its_way);
        let (gap, is_long) = (time.saturating_sub(self.time), time.saturating_sub(self.began) >= LONG_PASS);
        let pause = if is_long { 2 - u32::from(overdraws) } else { PAUSE };
        (gap >= pause && !goes_on).then_some(End::Paused)
    }

    pub fn draw(&mut self, row: usize, columns: Range<usize>, time: u32) {
        self.rows.resize(self.rows.len().max(row + 1), Default::default());
        let (drawn, drawn_at) = &mut self.rows[row];
        drawn.resize(drawn.len().max(columns.end), false);
        drawn[columns.clone()].fill(true);
        self.began = if self.first.is_none() { time } else { self.began };
        self.first.get_or_insert((row, columns.start));
        (*drawn_at, self.time, self.latest, self.has_jumped) = (time, time, (row, columns.end), false);
        self.cells += columns.len();
    }

    /// Whether `row` was drawn last, under the rest of a whole redrawing.
    pub fn is_last_line(&self, row: usize) -> bool {
        self.is_whole && row == self.latest.0 && self.first.is_some_and(|first| first.0 < row)
    }

    pub fn forget(&mut self, row: usize) {
        self.rows.get_mut(row).into_iter().for_each(|(drawn, _)| drawn.fill(false));
    }

    pub fn is_empty(&self) -> bool {
        self.first.is_none()
    }

    /// When `row` was drawn, if this pass drew it.
    pub fn time_of(&self, row: usize) -> Option<u32> {
        self.rows.get(row).filter(|(drawn, _)| !drawn.is_empty()).map(|&(_, time)| time)
    }

    /// The screen has moved up by a row.
    pub fn scroll(&mut self) {
        self.rows.pop_front();
        self.first.iter_mut().chain([&mut self.latest]).for_each(|(row, _)| *row = row.saturating_sub(1));
    }
}
