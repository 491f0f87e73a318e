//! The output of the terminal's emulation: finished lines of text, and what has been learnt of how
//! the program printed them.

use super::pauses::Pauses;
use crate::input::line::Line;
use crate::model::Color;

/// What the codes showed of a whole input.
#[derive(Debug, Clone, Copy, Default)]
pub struct Traits {
    /// The screens that were handed on.
    pub screens: u64,
    /// Whether anything was drawn after a jump of the cursor, so that rows do not begin where the
    /// picture does.
    pub is_addressed: bool,
    /// Whether lines have times.
    pub is_timed: bool,
    /// Whether it ends in the middle of a frame.
    pub is_cut_off: bool,
    /// The colour that the screen was cleared to, if that is not the terminal's own.
    pub ground: Option<Color>,
    /// The first lines of all that are a log, above a picture that was then redrawn in place. Its
    /// later screens lack them.
    pub log_lines: u64,
    /// In milliseconds: when the latest line was drawn, and when the latest recording ended.
    pub drawn_at: u32,
    pub ended_at: u32,
}

/// The lines that are ready, and what has been learnt on the way.
pub struct Shown {
    pub lines: Vec<Line>,
    pub traits: Traits,
    /// The file, and the line of it that is being read.
    pub place: (u32, u64),
    /// Whether plain lines may be handed on many in one, with line feeds between them, which is far
    /// quicker.
    pub joins_lines: bool,
    /// Milliseconds since the start, if this file has times.
    pub(super) time: Option<u32>,
    /// The time of the latest line.
    latest: u32,
    pauses: Pauses,
}

impl Shown {
    pub(super) fn new(place: (u32, u64), traits: Traits) -> Self {
        Self {
            lines: Vec::new(),
            traits,
            place,
            joins_lines: false,
            time: None,
            latest: traits.ended_at,
            pauses: Pauses::default(),
        }
    }

    /// The time that a line gets if it is drawn at this moment.
    pub(super) fn now(&self) -> u32 {
        self.time.unwrap_or(self.traits.ended_at)
    }

    /// Hands on a line of output that only scrolls, where a pause may end a frame.
    pub(super) fn push_scrolling(&mut self, mut line: Line) {
        if self.time.is_none() {
            return self.lines.push(line);
        }
        self.keep_in_order(&mut line);
        if !line.text.is_empty() {
            self.traits.drawn_at = line.time;
        }
        self.pauses.push(line, &mut self.lines);
    }

    /// Hands on a row of a screen.
    pub(super) fn push_row(&mut self, mut line: Line) {
        self.finish_scrolling();
        self.keep_in_order(&mut line);
        self.traits.drawn_at = line.time;
        self.lines.push(line);
    }

    /// A row may have been drawn before the one above it, but the times of frames must never go
    /// back.
    fn keep_in_order(&mut self, line: &mut Line) {
        self.latest = self.latest.max(line.time);
        line.time = self.latest;
    }

    pub(super) fn finish_scrolling(&mut self) {
        self.pauses.finish(&mut self.lines);
    }
}
