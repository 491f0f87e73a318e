//! Printed grids as frames.
//!
//! Lines are cleaned as they arrive ([`decode`], [`terminal`], [`brackets`]) and kept in the spool. Nothing about a
//! line is certain until the whole input has been seen, so the spool is then read twice: to learn the dialect
//! ([`survey`]), and to cut it into frames ([`cutter`], checked by [`guess`]).

mod brackets;
mod characters;
mod coloring;
mod cutter;
mod decode;
mod evidence;
mod fields;
mod findings;
mod guess;
mod gutter;
mod hues;
mod items;
mod kind;
mod line;
mod lists;
mod pen;
mod respell;
mod role;
mod shape;
mod survey;
mod symbols;
mod table;
mod terminal;
mod transcript;

use std::io::Read;

use self::brackets::Brackets;
use self::cutter::Cut;
use self::decode::Chunks;
use self::gutter::{Gutter, GutterTally};
use self::line::Line;
use self::lists::Lists;
use self::shape::Shape;
use self::survey::Dialect;
use self::table::{Table, TableTally};
use self::terminal::Terminal;
use self::transcript::{Transcript, Walk};
use super::align::Align;
use super::reel::Recorded;
use crate::model::setting::{BY_CHARACTERS, COLOR_EXAMPLE, KEEP_ANSI, ROWS, SEPARATOR};
use crate::model::text::transcoded;
use crate::model::{Color, Error, Job, Palette, Result, excerpt, grouped, names};

/// How a printed row is cut into cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Split {
    /// A cell for each character.
    Characters,
    /// A cell for each two columns of a terminal.
    Pairs,
    /// Cells with spaces, commas or tabs between them.
    Fields,
}

names!(Split, "a way to split rows", Characters = "characters", Pairs = "pairs", Fields = "fields");

/// Whatever is left open is guessed.
#[derive(Debug, Clone, Default)]
pub struct TextOptions {
    /// The line between frames. An empty one means empty lines.
    pub separator: Option<String>,
    /// The rows in each frame.
    pub rows: Option<usize>,
    /// Each call of [`TextReader::read`] gives one frame.
    pub is_cut_by_caller: bool,
    pub split: Option<Split>,
    /// Whether what looks like row numbers and column rulers is cells.
    pub keeps_labels: bool,
    /// Whether terminal colours colour the cells. If it is not said, they do not, and a note says what that hides.
    pub keeps_ansi: Option<bool>,
    /// Characters and their colour. The last to name a character wins.
    pub colors: Vec<(String, Color)>,
    pub palette: Option<Palette>,
    /// The most frames to read.
    pub most: Option<usize>,
}

pub struct TextReader {
    options: TextOptions,
    terminal: Terminal,
    gutter: GutterTally,
    lists: Lists,
    table: TableTally,
    transcript: Transcript,
    /// The number of lines at which to look again for enough frames, or `None` once there are.
    next_look: Option<u64>,
    /// Whether text beside an array was left out.
    has_array_remarks: bool,
}

impl TextReader {
    pub fn new(options: TextOptions) -> Self {
        let terminal = Terminal::new(options.keeps_ansi == Some(true));
        let next_look = Some(options.most.map_or(u64::MAX, |most| most as u64));
        let (gutter, lists, table, transcript) = Default::default();
        Self { options, terminal, gutter, lists, table, transcript, next_look, has_array_remarks: false }
    }

    /// Reads a file or a pipe to its end, or until there are enough frames. A frame ends with it.
    pub fn read(&mut self, name: &str, bytes: impl Read, job: &Job) -> Result<()> {
        if self.transcript.names.last().is_none_or(|last| last != name) {
            self.transcript.names.push(name.to_owned());
        }
        self.terminal.start_file(self.transcript.names.len() as u32 - 1);
        transcoded(bytes)
            .map_err(Error::from)
            .and_then(|bytes| self.read_lines(name, Chunks::new(bytes), job))
            .map_err(|error| error.at(name))
    }

    fn read_lines(&mut self, name: &str, mut chunks: Chunks<impl Read>, job: &Job) -> Result<()> {
        let mut brackets = Brackets::new(self.options.split == Some(Split::Characters));
        let (mut shown, mut lines) = (Vec::new(), Vec::new());
        let (mut count, mut is_empty) = (0, true);
        let stage = job.stage("reading lines", None);
        while let Some(next_look) = self.next_look {
            let Some(chunk) = chunks.next()? else {
                if is_empty {
                    return Err(Error::input("this is empty; it should hold a grid"));
                }
                return match brackets.finish(count) {
                    Ok(()) => self.keep(&mut lines),
                    Err(error) if self.transcript.lines < 2 || self.options.is_cut_by_caller => Err(error),
                    Err(_) => {
                        job.note(format!("{name}: line {count}: the last array breaks off, so it was left out"));
                        Ok(())
                    }
                };
            };
            is_empty = false;
            let count_before = count;
            for text in chunk.lines() {
                count += 1;
                self.terminal.feed(text, &mut shown)?;
                shown.drain(..).try_for_each(|line| brackets.feed(line, &mut lines))?;
                self.has_array_remarks |= brackets.has_remarks;
                // A frame's lines wait for its end, so that a fault leaves no part of it behind.
                if !brackets.is_inside_frame() && !self.options.is_cut_by_caller {
                    self.keep(&mut lines)?;
                }
            }
            stage.advance(count - count_before)?;
            // An endless program must be left at some point. Looking at growing intervals keeps the work linear.
            if self.transcript.lines > next_look {
                self.next_look = (!self.has_enough(job)).then_some(self.transcript.lines + self.transcript.lines / 4);
            }
        }
        Ok(())
    }

    fn keep(&mut self, lines: &mut Vec<Line>) -> Result<()> {
        for mut line in lines.drain(..) {
            line.is_unlabelled |= self.options.keeps_labels || self.options.is_cut_by_caller;
            line.write(&mut self.transcript.spool)?;
            self.transcript.lines += 1;
            let shape = Shape::of(line);
            self.gutter.see(&shape);
            self.lists.see(&shape);
            self.table.see(&shape);
        }
        Ok(())
    }

    /// Whether the last frame that is wanted has ended. A fault that lasts this long will not go away either.
    fn has_enough(&self, job: &Job) -> bool {
        const PATIENCE: u64 = 100_000;
        /// The lines in which rows that are spaced out should show whether they are frames or parts of one.
        const TALLEST_SPACED: u64 = 400;
        let more = TextOptions { most: self.options.most.map(|most| most + 1), ..self.options.clone() };
        match self.cut(&more, &job.part(1)) {
            Ok((_, cut)) if cut.findings.has_spaced_rows() && self.transcript.lines < TALLEST_SPACED => false,
            Ok((_, cut)) => Some(cut.recording.len()) == more.most,
            Err(_) => self.transcript.lines > PATIENCE,
        }
    }

    /// What is drawn around the cells. A table sheds its own labels.
    fn surroundings(&self) -> (Option<Table>, Gutter) {
        match self.table.verdict().filter(|_| self.options.split != Some(Split::Characters)) {
            None => (None, self.gutter.verdict()),
            table => (table, Gutter::default()),
        }
    }

    fn cut(&self, options: &TextOptions, job: &Job) -> Result<(Dialect, Cut)> {
        let (table, gutter) = self.surroundings();
        let (transcript, table, separator) = (&self.transcript, table.as_ref(), options.separator.as_deref());
        let read = |is_double_spaced: bool| -> Result<(Dialect, Cut)> {
            let walk = Walk { transcript, table, gutter, lists: &self.lists, separator, is_double_spaced, job };
            let dialect = Dialect::of(walk, options)?;
            let mut cut = guess::frames(walk, &dialect, options)?;
            cut.findings.is_double_spaced = is_double_spaced;
            Ok((dialect, cut))
        };
        let (dialect, cut) = read(false)?;
        if guess::is_double_spaced(&cut, &dialect, options) { read(true) } else { Ok((dialect, cut)) }
    }

    pub fn finish(self, align: Align, job: &Job) -> Result<Recorded> {
        let (dialect, cut) = self.cut(&self.options, job)?;
        self.check_is_grid(&cut)?;
        self.explain(&dialect, &cut, job);
        let Cut { recording, symbols, findings } = cut;
        let legend = coloring::legend(&symbols.listed, &dialect, &self.options, job);
        // Rows that were cut short say nothing of a frame's size. Unless each is its own bounding box, they share a corner.
        let is_pinned =
            dialect.is_ragged && (findings.has_margins || !findings.heights.varies() && !dialect.is_stripped);
        let align = if is_pinned || self.options.rows.is_some() && dialect.is_stripped {
            align.or(Align::TopLeft)
        } else {
            align
        };
        let mut reel = Recorded::new(recording, legend, align, job)?;
        reel.plan.sizing.even_cells = align != Align::Fill;
        Ok(reel)
    }

    fn check_is_grid(&self, cut: &Cut) -> Result<()> {
        if cut.recording.len() > 0 && cut.symbols.listed.len() > 1 && !cut.findings.is_mostly_text() {
            return Ok(());
        }
        let cause = match &cut.findings.first_skipped {
            _ if self.terminal.has_painted_spaces() && self.options.keeps_ansi != Some(true) => {
                format!("its cells are spaces in terminal colours, which need {KEEP_ANSI}")
            }
            Some(((_, number), text)) if text.contains("[(") || text.contains("{(") => {
                format!("line {number} is {text}; if those are places, print the grid that they lie on")
            }
            Some(((_, number), text)) => format!(
                "line {number} is {text}; rows should look like .#..# (if its letters are cells, name them with \
                 {COLOR_EXAMPLE})"
            ),
            None => "it has only empty lines and rules; rows should look like .#..#".into(),
        };
        Err(self.transcript.error(format!("there is no grid here: {cause}")))
    }

    fn explain(&self, dialect: &Dialect, cut: &Cut, job: &Job) {
        let Cut { recording, symbols, findings } = cut;
        let ((table, gutter), options) = (self.surroundings(), &self.options);
        if table.is_some() {
            job.note(format!("skipped the lines and labels of a table; if they are cells, give {BY_CHARACTERS}"));
        }
        findings
            .left_out(gutter.numbers, gutter.sides, self.has_array_remarks)
            .into_iter()
            .for_each(|note| job.note(note));
        if findings.is_double_spaced && options.separator.is_none() && options.rows.is_none() {
            job.note(format!("the rows seem to be double-spaced; if each is a frame, give {ROWS} 1"));
        }
        if dialect.split == Split::Pairs && options.split.is_none() && dialect.alphabet.iter().any(|it| it < '\u{2b00}')
        {
            job.note(format!("each cell seems to be two characters wide; if it is not, give {BY_CHARACTERS}"));
        }
        let characters = symbols.listed.iter().filter_map(|(symbol, _)| symbol.text.chars().next());
        let hides =
            self.terminal.has_painted_spaces() || characters.into_iter().any(|it| self.terminal.has_several_colors(it));
        if hides && options.keeps_ansi.is_none() {
            job.note(format!("some cells differ only in their terminal colours, which {KEEP_ANSI} would show"));
        }
        guess::other_meaning(cut).filter(|_| options.split.is_none()).into_iter().for_each(|note| job.note(note));
        let (width, height) = recording.largest();
        match options.separator.as_deref().map(str::trim) {
            Some(separator) if !separator.is_empty() && findings.separators == 0 => {
                job.note(format!("no line is the {SEPARATOR} {}", excerpt(separator)));
            }
            None if recording.len() == 1 && height >= 12.max(2 * width + 1) && options.rows.is_none() => {
                job.note(format!(
                    "nothing ends a frame, so there is one of {} rows; {ROWS} N cuts it into frames of N",
                    grouped(height)
                ))
            }
            None if recording.len() > 1 && height == 1 && findings.has_spaced_rows() && options.rows.is_none() => {
                job.note(format!(
                    "each frame has one row; if the rows are double-spaced, give {ROWS} N for frames of N"
                ));
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests;
