//! Takes a snapshot of the screen's rows for the [camera](super::camera), and knows whether one
//! would show anything that the last did not.

use std::ops::Range;

use super::canvas::Canvas;
use super::pass::Pass;
use super::shot::{Moment, Shot};
use crate::input::line::Line;

/// A line of progress that has been erased and not yet written again. Snapshots still show it, so
/// that it does not flicker.
pub struct ErasedStatus {
    pub row: usize,
    pub line: Line,
}

/// What the next snapshot holds beside the canvas, and what has happened since the latest.
#[derive(Default)]
pub struct View {
    /// The rows of the frame that have scrolled off the top of the screen.
    pub scrolled: Vec<Line>,
    pub erased_status: Option<ErasedStatus>,
    pub has_printed: bool,
    pub has_erased: bool,
    /// The row under the latest snapshot.
    pub shot_to: usize,
    /// How many rows the latest snapshot had, if there has been one.
    pub shot_rows: Option<usize>,
}

impl View {
    /// Whether a snapshot of `rows` would show anything new.
    pub fn has_news(
        &self,
        moment: Moment,
        pass: &Pass,
        mut rows: Range<usize>,
        canvas: &Canvas,
    ) -> bool {
        // As many empty lines as a frame has rows are a picture with nothing lit.
        let usual_height = self.shot_rows.unwrap_or(2).max(1);
        let is_unlit = moment.end.is_some() && pass.cells == 0 && pass.height() >= usual_height;
        // Erasing alone makes a frame only if that stays for a while, and is no more than clearing
        // if it leaves nothing.
        let is_partly_erased =
            self.has_erased && moment.is_pause() && rows.any(|row| !canvas.is_untouched(row));
        self.has_printed || is_unlit || is_partly_erased
    }

    /// Takes the snapshot. `place` is the file and the line that the input has reached.
    pub fn shoot(
        &mut self,
        moment: Moment,
        pass: &Pass,
        rows: Range<usize>,
        canvas: &Canvas,
        place: (u32, u64),
    ) -> Shot {
        let mut lines = Vec::with_capacity(self.scrolled.len() + rows.len());
        lines.extend_from_slice(&self.scrolled);
        for row in rows.clone() {
            let line = match &self.erased_status {
                Some(status) if status.row == row => status.line.clone(),
                _ => canvas.line(row),
            };
            lines.push(Line { place, ..line });
        }
        self.has_printed = false;
        self.has_erased = false;
        self.shot_to = rows.end;
        self.shot_rows = Some(rows.len());
        Shot {
            lines,
            cells: pass.cells,
            moment,
        }
    }
}
