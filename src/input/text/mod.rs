//! What a program printed, as frames. There are two readings: as a grid of cells where that is
//! sure, and otherwise just as it was printed, which cannot be wrong.
//!
//! 1. **Lines** come from the [terminal](super::terminal), and wait in a [`transcript`]. A plain
//!    table of [numbers](super::numbers) leaves here, for a reader of its own.
//! 2. **The [`rectangle`]** is learnt from a sample. Its [`layout`] takes the margins off each
//!    line, and what is left is a row or not ([`roles`]). The sample also shows what ends a frame
//!    ([`endings`]).
//! 3. **Frames** are gathered in one pass ([`reading`], [`frames`]), which watches for any
//!    [`doubt`].
//! 4. **The [`choice`].** With no doubt, the rows are cut into cells ([`survey`], [`grid`]).
//!    Otherwise the lines are drawn as [`pages`].
//!
//! Read literally, every line that is not empty is a row, and there are no margins.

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
mod notes;
mod pages;
mod paint;
mod period;
mod pitch;
mod prompts;
mod reading;
mod rectangle;
mod respell;
mod roles;
mod row_numbers;
mod rulers;
mod shape;
mod sides;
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

pub struct TextReader {
    options: ReadOptions,
    /// It sees each line first, until it turns the input down.
    numbers: Option<Box<NumberText>>,
    transcript: Transcript,
    /// The number of lines at which to look again for enough frames, or `None` once there are.
    next_look: Option<u64>,
}

impl TextReader {
    pub fn new(options: ReadOptions, job: &Job) -> Self {
        let next_look = Some(options.most.map_or(u64::MAX, |most| most as u64));
        Self {
            next_look,
            numbers: NumberText::new(&options).map(Box::new),
            options,
            transcript: Transcript::new(job),
        }
    }

    /// Reads a file or a pipe to its end, or until there are enough frames. A frame ends with it.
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
        while self.next_look.is_some() {
            let spooled = self.spooled();
            terminal.shown.joins_lines = self
                .numbers
                .as_ref()
                .is_some_and(|numbers| !numbers.is_sampling());
            let goes_on = terminal.read(job).map_err(named)?;
            self.transcript.traits = terminal.shown.traits;
            stage.advance(terminal.shown.lines.len() as u64)?;
            lines.append(&mut terminal.shown.lines);
            // A caller's text is kept whole or not at all, so that a fault leaves no part of it.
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
            // An endless program must be left at some point. Looking at growing intervals keeps the
            // work linear.
            let count = self.transcript.lines;
            if self.next_look.is_some_and(|next_look| count > next_look) {
                self.next_look = (!choice::has_enough(&self.transcript, &self.options, job))
                    .then_some(count + count / 4);
            }
        }
        Ok(())
    }

    fn keep(&mut self, lines: &[Line], job: &Job) -> Result<()> {
        let Transcript { traits, names, .. } = &self.transcript;
        let is_plain = traits.screens == 0 && !traits.is_timed;
        let mut offer = Offer::Declined;
        if let Some(numbers) = &mut self.numbers {
            offer = numbers.offer(lines, is_plain, names, job)?;
            if matches!(offer, Offer::Sampled) {
                offer = numbers.decide(true, names, job)?;
            }
        }
        match offer {
            Offer::Taken => self.next_look = Some(u64::MAX),
            Offer::Enough => self.next_look = None,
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
                numbers.decide(false, names, job)?;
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
