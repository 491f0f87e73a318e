//! The whole input as lines. They wait in a spool, so that memory does not grow with their number.

use std::ops::ControlFlow;

use super::brackets::Brackets;
use super::progress_bars::{ProgressBars, is_like_partial_bar};
use super::shape::Shape;
use super::words::Parts;
use crate::input::line::Line;
use crate::input::options::ReadOptions;
use crate::input::spool::Spool;
use crate::input::terminal::Traits;
use crate::model::{Error, Job, Result};

/// A sample ends once it has both so many lines and so many bytes, which is room for several frames
/// of most programs.
const SAMPLE_LINES: usize = 600;
const SAMPLE_BYTES: usize = 96 << 10;
/// A sample of very long lines ends here.
const LARGEST_SAMPLE: usize = 4 << 20;

/// The index of a file, and the number of a line in it.
pub type Place = (u32, u64);

/// What is done with brackets.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Arrays {
    /// Brackets are characters like any other.
    Ignored,
    /// Arrays are read, and progress bars are left as they are.
    Read(ProgressBars),
    /// Arrays are read, and a string in one is always a row of characters.
    ReadByCharacters,
}

impl Arrays {
    fn are_sought_in(self, line: &Line) -> bool {
        match self {
            Self::Ignored => false,
            Self::Read(bars) => !bars.is_bar(line),
            Self::ReadByCharacters => true,
        }
    }
}

/// Whether nearly all `lines` are prose, and so can tell nothing of the frames.
fn is_log(lines: &[Line]) -> bool {
    let is_prose = |line: &&Line| {
        Parts::of(&Shape::of((*line).clone())).is_none() || line.text.trim().is_empty()
    };
    lines
        .iter()
        .filter(|line| !is_prose(line))
        .nth(SAMPLE_LINES / 8)
        .is_none()
}

/// All the lines of the input files, which can be read through any number of times, with what is
/// known of how they were printed.
pub struct Transcript {
    pub spool: Spool,
    pub lines: u64,
    /// The files' names.
    pub names: Vec<String>,
    pub traits: Traits,
    /// Whether any line looks like a progress bar that is partly filled.
    may_have_bars: bool,
}

impl Transcript {
    pub fn new(job: &Job) -> Self {
        Self {
            spool: Spool::new(job),
            lines: 0,
            names: Vec::new(),
            traits: Traits::default(),
            may_have_bars: false,
        }
    }

    pub fn push(&mut self, line: &Line) -> Result<()> {
        self.lines += 1;
        self.may_have_bars |= is_like_partial_bar(line);
        line.write(&mut self.spool)
    }

    /// Whether the lines are a terminal's screens, each of which is one frame.
    pub fn is_screens(&self) -> bool {
        self.traits.screens > 1 || self.traits.is_addressed
    }

    /// Shows `visit` each line with its index. The rows of an array have the index of the line that
    /// ends them. Gives the places where a file ends in the middle of an array, which is left out.
    pub fn each(
        &self,
        arrays: Arrays,
        mut visit: impl FnMut(u64, Line) -> Result<ControlFlow<()>>,
    ) -> Result<Vec<Place>> {
        let new_brackets = || Brackets::new(arrays == Arrays::ReadByCharacters);
        let mut brackets = new_brackets();
        let mut bytes = self.spool.reader();
        let mut latest: Place = (0, 0);
        let mut broken_off = Vec::new();
        // The rows of an array wait for its end, so that no part of a broken one is shown.
        let mut waiting = Vec::new();
        for index in 0.. {
            let line = Line::read(&mut bytes)?;
            if line.as_ref().is_none_or(|line| line.place.0 != latest.0) {
                if let Err(error) = brackets.finish() {
                    // If every line so far still waits, the broken array leaves nothing to show.
                    if index == waiting.len() as u64 {
                        return Err(error.at(&self.names[latest.0 as usize]));
                    }
                    broken_off.push(latest);
                }
                waiting.clear();
                brackets = new_brackets();
            }
            let Some(line) = line else { break };
            latest = line.place;
            if arrays.are_sought_in(&line) {
                brackets
                    .feed(line, &mut waiting)
                    .map_err(|error| error.at(&self.names[latest.0 as usize]))?;
            } else {
                waiting.push(line);
            }
            if brackets.is_inside_frame() {
                continue;
            }
            for line in waiting.drain(..) {
                if visit(index, line)?.is_break() {
                    return Ok(broken_off);
                }
            }
        }
        Ok(broken_off)
    }

    /// The first lines after any long log, from which the layout of all is learnt.
    pub fn sample(&self, arrays: Arrays) -> Result<Vec<Line>> {
        let mut sample = Vec::new();
        let mut bytes = 0;
        self.each(arrays, |_, line| {
            bytes += line.text.len() + 1;
            sample.push(line);
            let is_enough = sample.len() >= SAMPLE_LINES && bytes >= SAMPLE_BYTES;
            if is_enough && is_log(&sample) {
                // The frames may have only just begun, so the latest lines stay.
                sample.drain(..sample.len() - SAMPLE_LINES / 4);
                bytes = 0;
                return Ok(ControlFlow::Continue(()));
            }
            let is_too_large = sample.len() > 2 && bytes >= LARGEST_SAMPLE;
            Ok(if is_enough || is_too_large {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            })
        })?;
        Ok(sample)
    }

    /// Judges which lines are progress bars. A sample is slow to find after a long log, so none is
    /// taken where there can be no bars.
    pub fn progress_bars(&self, options: &ReadOptions) -> Result<ProgressBars> {
        if !self.may_have_bars {
            return Ok(ProgressBars::default());
        }
        Ok(ProgressBars::of(&self.sample(Arrays::Ignored)?, options))
    }

    /// A place as a message gives it.
    pub fn name(&self, (file, number): Place) -> String {
        format!("{}: line {number}", self.names[file as usize])
    }

    /// An error about the input as a whole.
    pub fn error(&self, message: impl Into<crate::model::Message>) -> Error {
        Error::input(message).at_files(&self.names)
    }
}
