//! Turns what a program printed into frames. They are grids of cells where a grid is clearly
//! recognised, and otherwise pages of the text just as it was printed.
//!
//! 1. **Lines** come from an emulated [terminal](super::terminal), and are stored in a
//!    [`transcript`]. A plain table of [numbers](super::numbers) goes to its own reader instead.
//! 2. **The grid's width and characters** are inferred from a sample ([`rectangle`]). Each line
//!    then loses its margins ([`layout`]), and is judged to be a row or other text ([`roles`]). The
//!    sample also shows what ends a frame ([`endings`]).
//! 3. **Frames** are gathered in one pass ([`reading`], [`frames`]), which also looks for signs
//!    that the text is no grid ([`doubt`]).
//! 4. **One reading is chosen** ([`choice`]). With no such sign, the rows are cut into cells
//!    ([`survey`], [`grid`]). Otherwise the lines are drawn as text ([`pages`]).
//!
//! With `--literal`, every line that is not empty is a row, and there are no margins.

mod board;
mod brackets;
mod characters;
mod choice;
mod doubt;
mod edges;
mod endings;
mod extent;
mod figures;
mod found;
mod frames;
mod grid;
mod items;
mod kind;
mod layout;
mod lists;
mod mosaic;
mod named_cells;
mod notes;
mod pages;
mod paint;
mod period;
mod pitch;
mod progress_bars;
mod prompts;
mod reading;
mod rectangle;
mod respell;
mod roles;
mod row_numbers;
mod rulers;
mod shape;
mod sides;
mod spacing;
mod strokes;
mod survey;
mod symbols;
mod transcript;
mod words;

use std::io::Read;

use self::brackets::check_arrays;
pub(super) use self::symbols::Symbols;
use self::transcript::Transcript;
use super::align::Align;
use super::line::Line;
use super::numbers::{NumberText, Offer};
use super::options::ReadOptions;
use super::reel::Recorded;
use super::spool::check_pipe;
use super::terminal::Terminal;
use crate::model::text::Pieces;
use crate::model::{Error, Job, Result};

/// Takes in the text of files and pipes, and at the end makes frames of it all.
pub struct TextReader {
    options: ReadOptions,
    /// The reader of tables, which sees each line first. It is `None` once the text is no table.
    numbers: Option<Box<NumberText>>,
    transcript: Transcript,
    wanted: Wanted,
}

/// How much more of the text is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted {
    /// All of it, unless the reader of tables finds that it has enough.
    All,
    /// So many lines in all, after which the frames are counted to see if they are enough.
    Lines(u64),
    Nothing,
}

impl TextReader {
    pub fn new(options: ReadOptions, job: &Job) -> Self {
        Self {
            wanted: options
                .most
                .map_or(Wanted::All, |most| Wanted::Lines(most as u64)),
            numbers: NumberText::new(&options).map(Box::new),
            options,
            transcript: Transcript::new(job),
        }
    }

    /// Reads a file or a pipe to its end, or until there are enough frames. The end of the input
    /// also ends a frame.
    pub fn read(&mut self, name: &str, bytes: impl Read, is_pipe: bool, job: &Job) -> Result<()> {
        if self.transcript.names.last().is_none_or(|last| last != name) {
            self.transcript.names.push(name.to_owned());
        }
        let file = self.transcript.names.len() as u32 - 1;
        let named = |error: Error| error.at(name);
        let text = Pieces::new(bytes, self.options.encoding.unwrap_or_default());
        let mut terminal = Terminal::new(text, file, self.transcript.traits, job);
        let mut lines = Vec::new();
        let stage = job.stage("reading lines", None);
        while self.wanted != Wanted::Nothing {
            let spooled = self.spooled();
            terminal.shown.joins_lines = self
                .numbers
                .as_ref()
                .is_some_and(|numbers| !numbers.is_sampling());
            let goes_on = terminal.read(job).map_err(named)?;
            self.transcript.traits = terminal.shown.traits;
            stage.advance(terminal.shown.lines.len() as u64)?;
            lines.append(&mut terminal.shown.lines);
            // Where each call gives one frame, all its lines are gathered first, so that an error
            // stores no part of the frame.
            if self.options.is_cut_by_caller && goes_on {
                continue;
            }
            if self.options.is_cut_by_caller && !self.options.is_literal {
                check_arrays(&lines).map_err(named)?;
            }
            self.keep(&lines, job)?;
            lines.clear();
            if is_pipe {
                check_pipe(spooled..self.spooled(), job).map_err(named)?;
            }
            if !goes_on {
                break;
            }
            // Endless input is read only until there are enough frames. Counting them at growing
            // intervals keeps the work linear.
            let count = self.transcript.lines;
            if matches!(self.wanted, Wanted::Lines(lines) if count > lines) {
                self.wanted = if choice::has_enough(&self.transcript, &self.options, job) {
                    Wanted::Nothing
                } else {
                    Wanted::Lines(count + count / 4)
                };
            }
        }
        Ok(())
    }

    /// Gives `lines` to the reader of tables, or else stores them in the transcript.
    fn keep(&mut self, lines: &[Line], job: &Job) -> Result<()> {
        let Transcript { traits, names, .. } = &self.transcript;
        let is_plain = traits.screens == 0 && !traits.is_timed;
        let mut offer = Offer::Declined;
        if let Some(numbers) = &mut self.numbers {
            offer = numbers.offer(lines, is_plain, names, job)?;
            if matches!(offer, Offer::Sampled) {
                let goes_on = true;
                offer = numbers.decide(goes_on, names, job)?;
            }
        }
        match offer {
            Offer::Taken => self.wanted = Wanted::All,
            Offer::Enough => self.wanted = Wanted::Nothing,
            Offer::Declined | Offer::Undecided | Offer::Sampled => {
                self.numbers.take_if(|_| matches!(offer, Offer::Declined));
                lines
                    .iter()
                    .try_for_each(|line| self.transcript.push(line))?;
            }
        }
        Ok(())
    }

    fn spooled(&self) -> u64 {
        self.transcript.spool.len() + self.numbers.as_ref().map_or(0, |numbers| numbers.spooled())
    }

    pub fn finish(self, align: Align, job: &Job) -> Result<Recorded> {
        let names = &self.transcript.names;
        if let Some(mut numbers) = self.numbers {
            if numbers.is_sampling() {
                let goes_on = false;
                numbers.decide(goes_on, names, job)?;
            }
            if let Some(reel) = numbers.finish(align, names, job)? {
                return Ok(reel);
            }
        }
        choice::reel(&self.transcript, &self.options, align, job)
    }
}

#[cfg(test)]
mod tests;
