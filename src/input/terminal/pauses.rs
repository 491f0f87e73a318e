//! Where a pause ends a frame, in output that only scrolls.
//!
//! A pause is a gap that is far longer than those between the lines on either side of it. So a
//! program that waits after every line never pauses. A long pause always ends a frame. A short one
//! may be only a busy machine, so it counts only where it keeps to a rhythm: two blocks of lines in
//! a row have been equally tall.

use std::collections::VecDeque;

use super::pace::{CLEARLY_LONGER, LONG_PAUSE, PAUSE};
use crate::input::line::Line;

/// Lines wait to learn the rhythm for at most this many milliseconds, and up to this many bytes.
const LONGEST_WAIT: u32 = 1000;
const MOST_HELD: usize = 1 << 20;

/// Lines are numbered from 0, and a pause has the number of the line after it.
#[derive(Default)]
pub struct Pauses {
    /// The latest lines, back to the first that may still turn out to open a frame.
    held: VecDeque<Line>,
    held_bytes: usize,
    count: usize,
    latest_time: u32,
    /// The gaps before the latest line and before the one above it.
    gap: u32,
    gap_above: u32,
    /// The two latest pauses.
    pause: usize,
    pause_above: usize,
    /// The latest pause that ended a frame, and the lines that frames have had.
    frame_start: usize,
    height: Option<usize>,
}

impl Pauses {
    /// Adds to `ready` the lines that are settled.
    pub fn push(&mut self, line: Line, ready: &mut Vec<Line>) {
        let gap = if self.count == 0 {
            0
        } else {
            line.time.saturating_sub(self.latest_time)
        };
        // One line alone, such as a greeting, is no frame.
        if self.count > 2 && is_pause(self.gap, self.gap_above.max(gap)) {
            self.see_pause(self.count - 1, self.gap >= LONG_PAUSE);
        }
        self.gap_above = std::mem::replace(&mut self.gap, gap);
        self.latest_time = line.time;
        self.count += 1;
        self.held_bytes += size_of::<Line>() + line.text.len();
        self.held.push_back(line);
        self.release(ready);
    }

    /// The end of the output closes the last block as a pause does.
    pub fn finish(&mut self, ready: &mut Vec<Line>) {
        if self.count > 0 {
            self.see_pause(self.count, false);
            ready.extend(std::mem::take(self).held);
        }
    }

    fn see_pause(&mut self, pause: usize, is_long: bool) {
        let block = pause - self.pause;
        // A frame that was held up half-way makes two equal blocks too.
        let is_rhythm = block == self.pause - self.pause_above && self.height != Some(2 * block);
        if is_rhythm {
            self.height = Some(block);
            self.open_frame(self.pause_above);
            self.open_frame(self.pause);
        }
        let keeps_rhythm = self
            .height
            .is_some_and(|height| (pause - self.frame_start).is_multiple_of(height));
        if is_long || keeps_rhythm {
            self.open_frame(pause);
        }
        self.pause_above = std::mem::replace(&mut self.pause, pause);
    }

    fn open_frame(&mut self, number: usize) {
        self.frame_start = number;
        let index = number.checked_sub(self.count - self.held.len());
        if let Some(line) = index.and_then(|index| self.held.get_mut(index)) {
            line.after_break |= number > 0;
        }
    }

    fn release(&mut self, ready: &mut Vec<Line>) {
        while let Some(line) = self.held.front() {
            let number = self.count - self.held.len();
            let follows_short_pause =
                number > self.frame_start && [self.pause, self.pause_above].contains(&number);
            let may_wait = self.latest_time.saturating_sub(line.time) < LONGEST_WAIT
                && self.held_bytes < MOST_HELD;
            let may_follow_pause = self.held.len() == 1 && is_pause(self.gap, self.gap_above);
            if follows_short_pause && may_wait || may_follow_pause {
                return;
            }
            self.held_bytes -= size_of::<Line>() + line.text.len();
            ready.extend(self.held.pop_front());
        }
    }
}

fn is_pause(gap: u32, gap_beside: u32) -> bool {
    gap >= PAUSE && gap / CLEARLY_LONGER >= gap_beside
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The lines that open frames, when each line comes after its gap.
    fn starts(gaps: &[u32]) -> Vec<usize> {
        let (mut pauses, mut lines, mut time) = (Pauses::default(), Vec::new(), 0);
        for gap in gaps {
            time += gap;
            pauses.push(
                Line {
                    time,
                    ..Line::default()
                },
                &mut lines,
            );
        }
        pauses.finish(&mut lines);
        assert_eq!(lines.len(), gaps.len());
        (0..lines.len())
            .filter(|&number| lines[number].after_break)
            .collect()
    }

    #[test]
    fn a_long_pause_ends_a_frame_of_any_height() {
        assert_eq!(starts(&[0, 0, 0, 400, 0, 400, 0, 0, 0]), [3, 5]);
        assert_eq!(starts(&[30, 30, 30, 400, 30, 30]), [3]);
    }

    #[test]
    fn a_short_pause_must_keep_the_rhythm() {
        assert_eq!(starts(&[0, 0, 0, 20, 0, 0]), [3]);
        assert_eq!(
            starts(&[
                0, 0, 0, 0, 0, 0, 20, 0, 0, 0, 20, 0, 0, 0, 20, 0, 30, 0, 20, 0, 0, 0
            ]),
            [6, 10, 14, 18]
        );
        assert_eq!(starts(&[0, 0, 0, 20, 0, 0, 0, 0, 30, 0]), [0; 0]);
    }

    #[test]
    fn a_pause_after_every_line_ends_nothing() {
        assert_eq!(starts(&[0, 0, 250, 250, 500, 0, 250, 250]), [0; 0]);
        assert_eq!(starts(&[0, 900, 0, 0, 0, 900]), [0; 0]);
    }
}
