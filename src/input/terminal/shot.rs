//! A snapshot of the emulated screen, with what is known of the moment when it was taken. It may or
//! may not become a frame.

use super::pace::PAUSE;
use super::pass::End;
use crate::input::line::Line;

/// The rows of the picture on a screen at one moment, which are a candidate for a frame.
#[derive(Clone)]
pub struct Shot {
    pub lines: Vec<Line>,
    /// How many cells were drawn for it.
    pub cells: usize,
    pub moment: Moment,
}

/// What is known of a moment between two changes to the screen.
#[derive(Clone, Copy, Default)]
pub struct Moment {
    /// Whether the screen shows anything that the latest shot did not.
    pub has_news: bool,
    /// Why a frame has ended here, if the order of drawing shows that one has.
    pub end: Option<End>,
    /// Whether a program that never pauses is as likely to have finished a frame here as anywhere.
    pub is_boundary: bool,
    /// Whether the screen is about to be cleared.
    pub is_clearing: bool,
    /// Whether this must be a frame, as the last of all must.
    pub is_final: bool,
    /// Whether what was drawn is one run of text over several rows, and whether the next change
    /// goes on with a run.
    pub is_sweep: bool,
    pub sweeps_on: bool,
    /// In milliseconds: when drawing began after the latest pause, when it stopped, and for how
    /// long.
    pub began: u32,
    pub time: u32,
    pub gap: u32,
}

impl Moment {
    pub fn is_pause(self) -> bool {
        self.gap >= PAUSE
    }

    pub fn starts_over(self) -> bool {
        self.end == Some(End::StartsOver)
    }

    /// When the next change comes.
    pub fn until(self) -> u32 {
        self.time.saturating_add(self.gap)
    }
}
