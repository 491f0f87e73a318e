//! Printed grids as frames. Nothing about a line is certain until the whole input has been seen, so lines wait in a
//! spool ([`transcript`]). The method, from the surest step to the least sure:
//!
//! 1. **Lines** come from the [terminal](super::terminal), and printed arrays lose their [`brackets`]. A plain
//!    table of [numbers](super::numbers) leaves here, for a reader of its own.
//! 2. **What surrounds every row** goes: a whole box, row numbers and quotes ([`gutter`]), or a [`table`]'s lines.
//! 3. **The plain reading.** If empty lines, captions or cleared screens cut the input into blocks of one size, every
//!    line of that width is a row, whatever it holds ([`plain`]). Only a ruler over every block is not.
//! 4. **The dialect** is learnt from the rows: their alphabet, and how they are cut into cells ([`survey`]).
//! 5. **Other lines** are rows if they are made of that alphabet and stand among rows ([`role`]).
//! 6. **Frames** end at whatever is not a row ([`cutter`]). If the result shows a wrong guess, the input is cut again,
//!    and if nothing can settle it, an error names the option that does ([`guess`]).
//! 7. **Places and times.** Frames lie where they were printed, unless they look like bounding boxes ([`layout`]).
//! 8. **Notes** name all that was dropped or guessed, with the option that undoes it ([`notes`]).
//!
//! Read literally, every line that is not empty is a row, and steps 2, 3 and 5 fall away.

mod brackets;
mod characters;
mod cutter;
mod evidence;
mod findings;
mod guess;
mod gutter;
mod items;
mod kind;
mod layout;
mod lists;
mod mosaic;
mod notes;
mod plain;
mod respell;
mod role;
mod shape;
mod survey;
mod symbols;
mod table;
mod transcript;

use std::io::Read;

use self::brackets::Brackets;
use self::cutter::Cut;
use self::gutter::{Gutter, GutterTally};
use self::lists::Lists;
use self::plain::PlainTally;
use self::shape::Shape;
use self::survey::{Dialect, Space};
pub(super) use self::symbols::Symbols;
use self::table::{Table, TableTally};
use self::transcript::{Transcript, Walk};
use super::align::Align;
use super::coloring::{self, Blanks};
use super::line::Line;
use super::numbers::{NumberText, Offer};
use super::options::{ReadAs, ReadOptions, Split};
use super::reel::Recorded;
use super::screens::Screens;
use super::spool::check_pipe;
use super::symbol::{BLANK, NAN};
use super::terminal::{Terminal, delays};
use crate::model::text::Pieces;
use crate::model::{Error, Job, Result};

#[derive(Default)]
pub struct TextReader {
    options: ReadOptions,
    /// It sees each line first, until it turns the input down.
    numbers: Option<Box<NumberText>>,
    transcript: Transcript,
    plain: PlainTally,
    gutter: GutterTally,
    lists: Lists,
    table: TableTally,
    /// The number of lines at which to look again for enough frames, or `None` once there are.
    next_look: Option<u64>,
    /// Whether text beside an array was left out.
    has_array_remarks: bool,
}

impl TextReader {
    pub fn new(options: ReadOptions) -> Self {
        let next_look = Some(options.most.map_or(u64::MAX, |most| most as u64));
        Self { next_look, numbers: NumberText::new(&options).map(Box::new), options, ..Self::default() }
    }

    /// Reads a file or a pipe to its end, or until there are enough frames. A frame ends with it.
    pub fn read(&mut self, name: &str, bytes: impl Read, is_pipe: bool, job: &Job) -> Result<()> {
        if self.transcript.names.last().is_none_or(|last| last != name) {
            self.transcript.names.push(name.to_owned());
        }
        let (file, keeps_colors) = (self.transcript.names.len() as u32 - 1, self.options.keeps_ansi == Some(true));
        let named = |error: Error| error.at(name);
        let text = Pieces::new(bytes, self.options.encoding.unwrap_or_default());
        let mut terminal = Terminal::new(text, file, self.transcript.traits, job);
        let (mut brackets, mut lines) = (Brackets::new(self.options.split == Some(Split::Characters)), Vec::new());
        let stage = job.stage("reading lines", None);
        while self.next_look.is_some() {
            let (goes_on, spooled) = (terminal.read(job).map_err(named)?, self.spooled());
            self.transcript.traits = terminal.shown.traits;
            stage.advance(terminal.shown.lines.len() as u64)?;
            let mut fresh = std::mem::take(&mut terminal.shown.lines);
            for line in &mut fresh {
                self.transcript.has_painted_spaces |= paint_spaces(line, keeps_colors);
            }
            let offer = self.offer_as_numbers(&fresh, job)?;
            if !matches!(offer, Offer::Taken | Offer::Enough) {
                self.unwrap(fresh, &mut brackets, &mut lines).map_err(named)?;
            }
            let offer = if matches!(offer, Offer::Sampled) { self.decide_on_numbers(true, job)? } else { offer };
            match offer {
                Offer::Undecided | Offer::Sampled => {}
                Offer::Declined => self.numbers = None,
                Offer::Taken => self.next_look = Some(u64::MAX),
                Offer::Enough => self.next_look = None,
            }
            self.has_array_remarks |= brackets.has_remarks;
            if is_pipe {
                check_pipe(spooled..self.spooled(), job).map_err(named)?;
            }
            if !goes_on {
                return match brackets.finish() {
                    Ok(()) => self.keep(&mut lines),
                    Err(error) if self.transcript.lines < 2 || self.options.is_cut_by_caller => Err(named(error)),
                    Err(_) => {
                        job.note(format!(
                            "{name}: line {}: the last array breaks off, so it was left out",
                            brackets.last_line
                        ));
                        Ok(())
                    }
                };
            }
            // An endless program must be left at some point. Looking at growing intervals keeps the work linear.
            if self.next_look.is_some_and(|next_look| self.transcript.lines > next_look) {
                self.next_look = (!self.has_enough(job)).then_some(self.transcript.lines + self.transcript.lines / 4);
            }
        }
        Ok(())
    }

    fn offer_as_numbers(&mut self, lines: &[Line], job: &Job) -> Result<Offer> {
        let Transcript { traits, names, .. } = &self.transcript;
        let is_plain = traits.screens == 0 && !traits.is_timed;
        self.numbers.as_mut().map_or(Ok(Offer::Declined), |numbers| numbers.offer(lines, is_plain, names, job))
    }

    fn decide_on_numbers(&mut self, goes_on: bool, job: &Job) -> Result<Offer> {
        match self.numbers.as_mut().filter(|numbers| numbers.is_sampling()) {
            Some(numbers) => numbers.decide(goes_on, &self.transcript.names, job),
            None => Ok(Offer::Undecided),
        }
    }

    fn spooled(&self) -> u64 {
        self.transcript.spool.len() + self.numbers.as_ref().map_or(0, |numbers| numbers.spooled())
    }

    /// Takes the brackets off `fresh` lines. A frame's lines wait for its end, so that a fault leaves no part of it.
    fn unwrap(&mut self, fresh: Vec<Line>, brackets: &mut Brackets, waiting: &mut Vec<Line>) -> Result<()> {
        for line in fresh {
            if self.options.is_literal {
                waiting.push(line)
            } else {
                brackets.feed(line, waiting)?
            }
            if brackets.is_inside_frame() {
                self.numbers = None;
            } else if !self.options.is_cut_by_caller {
                self.keep(waiting)?;
            }
        }
        Ok(())
    }

    fn keep(&mut self, lines: &mut Vec<Line>) -> Result<()> {
        for mut line in lines.drain(..) {
            line.is_unlabelled |= self.options.keeps_labels || self.options.is_cut_by_caller || self.options.is_literal;
            line.write(&mut self.transcript.spool)?;
            self.transcript.lines += 1;
            let shape = Shape::under(line, &self.options);
            self.plain.see(&shape);
            if !self.options.is_literal {
                self.gutter.see(&shape);
                self.lists.see(&shape);
                self.table.see(&shape);
            }
        }
        Ok(())
    }

    /// Whether the last frame that is wanted has ended. A fault that lasts this long will not go away either.
    fn has_enough(&self, job: &Job) -> bool {
        const PATIENCE: u64 = 100_000;
        /// The lines in which rows that are spaced out should show whether they are frames or parts of one.
        const TALLEST_SPACED: u64 = 400;
        let more = self.options.most.map_or(usize::MAX, |most| most + 1);
        match self.cut(self.table().as_ref(), more, &job.part(1)) {
            Ok((.., cut)) if cut.findings.has_spaced_rows() && self.transcript.lines < TALLEST_SPACED => false,
            Ok((.., cut)) => cut.recording.len() == more,
            Err(_) => self.transcript.lines > PATIENCE,
        }
    }

    fn table(&self) -> Option<Table> {
        self.table.verdict().filter(|_| self.options.split != Some(Split::Characters))
    }

    fn cut<'a>(&'a self, table: Option<&'a Table>, most: usize, job: &'a Job) -> Result<(Walk<'a>, Dialect, Cut)> {
        let Self { transcript, options, lists, .. } = self;
        // A table sheds its own labels.
        let plain = self.plain.verdict(options).filter(|_| table.is_none() && !options.is_literal);
        let gutter = if table.is_none() { self.gutter.verdict(plain) } else { Gutter::default() };
        let read = |is_double_spaced: bool| -> Result<(Walk, Dialect, Cut)> {
            let walk =
                Walk { transcript, table, gutter, lists, plain, gaps: self.plain.gaps, options, is_double_spaced, job };
            let dialect = Dialect::of(walk)?;
            guess::frames(walk, &dialect, most).map(|cut| (walk, dialect, cut))
        };
        let (walk, dialect, cut) = read(false)?;
        if guess::is_double_spaced(&cut, &dialect, options) { read(true) } else { Ok((walk, dialect, cut)) }
    }

    fn as_printed(&self, job: &Job) -> Result<Recorded> {
        let (mut screens, mut lines) = (Screens::new(&self.options), Vec::new());
        let mut bytes = self.transcript.spool.reader();
        while let Some(line) = Line::read(&mut bytes)? {
            if line.after_break && !lines.is_empty() {
                screens.push(&std::mem::take(&mut lines), job)?;
            }
            lines.push(line);
        }
        screens.push(&lines, job)?;
        screens.finish(self.transcript.traits.ground, job)
    }

    pub fn finish(mut self, align: Align, job: &Job) -> Result<Recorded> {
        self.decide_on_numbers(false, job)?;
        let numbers = self.numbers.take().map(|numbers| numbers.finish(align, &self.transcript.names, job));
        if let Some(reel) = numbers.transpose()?.flatten() {
            return Ok(reel);
        }
        if self.options.read_as == Some(ReadAs::Screen) {
            return self.as_printed(job);
        }
        let (table, options) = (self.table(), &self.options);
        let (walk, dialect, cut) = self.cut(table.as_ref(), options.most.unwrap_or(usize::MAX), job)?;
        notes::explain(walk, &dialect, &cut, self.has_array_remarks)?;
        let Cut { mut recording, symbols, findings, times } = cut;
        let ground = self.transcript.traits.ground.filter(|_| options.keeps_ansi == Some(true));
        let blanks = match dialect.space {
            Space::Margin(_) if dialect.has_holes || symbols.listed[BLANK as usize].0.text == NAN => Blanks::Gaps,
            Space::Margin(_) => Blanks::Margins,
            Space::Background | Space::Symbol => Blanks::Cells,
        };
        let printed = coloring::Printed { blanks, ground, is_ruled: table.is_some() };
        let legend = coloring::of_printed(&symbols.listed, &recording, printed, options, job)?;
        let align = if layout::is_pinned(walk, &dialect, &findings) { align.or(Align::TopLeft) } else { align };
        recording.is_printed = true;
        let mut reel = Recorded::new(recording, legend, align, job)?;
        reel.plan.sizing.even_cells = align != Align::Fill;
        reel.plan.pace.delays = delays(&times, &self.transcript.traits, job).map(Into::into);
        Ok(reel)
    }
}

/// Tells whether `line` has coloured spaces that are cells, and makes each a block if colours are kept.
fn paint_spaces(line: &mut Line, keeps_colors: bool) -> bool {
    let is_painted = |(at, character): (usize, char)| character == ' ' && line.colors_at(at).fill != 0;
    let paints = !line.colors.is_empty() && line.text.char_indices().any(is_painted) && !kind::has_word(&line.text);
    if paints && keeps_colors {
        let mut painted = line.part(&line.text[..0]);
        for (at, character) in line.text.char_indices() {
            let colors = line.colors_at(at);
            match character {
                ' ' if colors.fill != 0 => painted.push("█", colors.filled()),
                _ => painted.push(character.encode_utf8(&mut [0; 4]), colors),
            }
        }
        *line = painted;
    }
    paints
}

#[cfg(test)]
mod tests;
