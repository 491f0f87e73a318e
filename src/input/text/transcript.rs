//! The whole input, kept in the spool, and walked through a line at a time with each line's neighbours in view.

use super::evidence::Extent;
use super::gutter::Gutter;
use super::kind::{LineKind, is_lid};
use super::lists::Lists;
use super::plain::Plain;
use super::shape::Shape;
use super::table::Table;
use crate::input::fields::DELIMITERS;
use crate::input::line::Line;
use crate::input::options::ReadOptions;
use crate::input::spool::Spool;
use crate::input::terminal::Traits;
use crate::model::{Error, Job, Result};

#[derive(Default)]
pub struct Transcript {
    pub spool: Spool,
    pub lines: u64,
    /// The files' names.
    pub names: Vec<String>,
    pub traits: Traits,
    pub has_painted_spaces: bool,
}

/// A line, and the lines next to it unless a frame surely ends between them.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub before: Option<&'a Shape>,
    pub this: &'a Shape,
    pub after: Option<&'a Shape>,
}

impl<'a> Context<'a> {
    /// The lines next to this one that may be rows.
    pub fn neighbors(&self) -> impl Iterator<Item = &'a Shape> {
        [self.before, self.after].into_iter().flatten().filter(|shape| shape.may_be_row())
    }

    pub fn lines_up(&self) -> bool {
        self.neighbors().any(|neighbor| neighbor.lines_up_with(self.this))
    }

    /// Whether a line of the same look and size is next to this one.
    pub fn has_twin(&self) -> bool {
        self.neighbors().any(|neighbor| neighbor.kind == self.this.kind && neighbor.lines_up_with(self.this))
    }

    /// Whether this line may count the columns of the rows under it, or over it.
    pub fn may_be_ruler(&self) -> bool {
        let is_edge = |side: Option<&Shape>| side.is_none_or(|side| !side.may_be_row() || side.kind == LineKind::Rule);
        let is_under_digits = self.before.is_some_and(|before| before.kind == LineKind::Number);
        let is_over_symbols = self.after.is_some_and(|after| matches!(after.kind, LineKind::Symbols | LineKind::Mixed));
        let is_placed = match self.this.kind {
            LineKind::Number if is_under_digits => is_over_symbols,
            _ => is_edge(self.before) != is_edge(self.after),
        };
        let may_be_top = is_edge(self.before) && !self.this.line.is_unlabelled;
        is_placed && self.this.is_ruler() || may_be_top && (self.may_be_tens() || self.may_be_header())
    }

    /// Whether this line has a letter over each column of numbers.
    fn may_be_header(&self) -> bool {
        let is_numbers =
            |after: &Shape| after.kind == LineKind::Number && after.fielded.is_some() && after.lines_up_with(self.this);
        let is_letters = || self.this.characters.iter().all(|it| it.is_alphabetic() || DELIMITERS.contains(&it));
        self.this.kind == LineKind::Mixed
            && self.this.fielded.is_some()
            && self.after.is_some_and(is_numbers)
            && is_letters()
    }

    /// Whether this line is one symbol, far longer than the two like rows around it.
    pub fn is_long_stroke(&self) -> bool {
        let is_stroke =
            self.this.kind == LineKind::Symbols && self.this.characters.len() == 1 && self.this.fielded.is_none();
        let is_long = |(before, after): (&Shape, &Shape)| {
            before.width == after.width && before.width > 2 && self.this.width >= 2 * before.width.max(4)
        };
        is_stroke && self.before.zip(self.after).is_some_and(is_long) && !self.this.line.text.contains(['#', '█', ' '])
    }

    /// Whether this line is digits that never fall, over a line that counts.
    fn may_be_tens(&self) -> bool {
        let digits = self.this.line.text.bytes().filter(u8::is_ascii_digit);
        let is_units =
            |after: &Shape| after.kind == LineKind::Number && after.width == self.this.width && after.is_ruler();
        self.this.kind == LineKind::Number && digits.is_sorted() && self.after.is_some_and(is_units)
    }
}

/// How to walk a transcript.
#[derive(Clone, Copy)]
pub struct Walk<'a> {
    pub transcript: &'a Transcript,
    pub table: Option<&'a Table>,
    pub gutter: Gutter,
    pub lists: &'a Lists,
    pub plain: Option<Plain>,
    /// The empty lines that stand together.
    pub gaps: Extent,
    pub options: &'a ReadOptions,
    /// Whether to pass over one empty line after each other line.
    pub is_double_spaced: bool,
    pub job: &'a Job,
}

impl Walk<'_> {
    pub fn each(&self, label: &'static str, mut visit: impl FnMut(Context) -> Result<()>) -> Result<()> {
        const BATCH: u64 = 1024;
        let stage = self.job.stage(label, Some(self.transcript.lines));
        let mut bytes = self.transcript.spool.reader();
        let mut next = |before: Option<&Shape>| -> Result<Option<Shape>> {
            let mut line = Line::read(&mut bytes)?;
            if before.zip(line.as_ref()).is_some_and(|(before, line)| self.is_spacing(before, line)) {
                line = Line::read(&mut bytes)?;
            }
            Ok(line.map(|line| self.measure(line, before.and_then(|shape| shape.row_number))))
        };
        let (mut before, mut current, mut count) = (None, next(None)?, 0);
        while let Some(this) = current {
            let after = next(Some(&this))?;
            visit(Context {
                before: before.as_ref().filter(|_| !this.line.after_break),
                this: &this,
                after: after.as_ref().filter(|after| !after.line.after_break),
            })?;
            (before, current, count) = (Some(this), after, count + 1);
            if count % BATCH == 0 {
                stage.advance(BATCH)?;
            }
        }
        Ok(())
    }

    /// Whether `line` only sets the next row off from `before`.
    fn is_spacing(&self, before: &Shape, line: &Line) -> bool {
        let is_empty = self.is_double_spaced && !before.line.text.is_empty() && line.text.is_empty();
        let is_divider = self.table.is_some_and(|table| before.line.is_listed && table.is_divider(line));
        (is_empty || is_divider) && !line.after_break && !self.options.is_separator(line)
    }

    fn measure(&self, line: Line, row_before: Option<i64>) -> Shape {
        match self.table {
            _ if self.options.is_literal || self.options.is_separator(&line) => Shape::under(line, self.options),
            Some(table) => table.measure(line),
            None => self.gutter.strip(Shape::of(self.lists.settle(line)), row_before, self.plain),
        }
    }

    /// Whether a line is a row without any guessing.
    pub fn is_surely_row(&self, context: Context) -> bool {
        let line = &context.this.line;
        match self.plain {
            _ if self.options.is_literal => !line.text.is_empty() && context.this.kind != LineKind::Separator,
            Some(plain) => {
                let has_company = || [context.before, context.after].into_iter().flatten().any(|line| plain.fits(line));
                let is_in_block = plain.fits(context.this) && (plain.height == 1 || has_company());
                is_in_block && !self.gutter.numbers && !self.is_lid(context)
            }
            None => false,
        }
    }

    pub fn is_lid(&self, context: Context) -> bool {
        let this = context.this;
        self.gutter.sides && this.printed_widths[0] == this.padded_width && is_lid(&this.line.text)
    }
}

impl Transcript {
    /// A place as a message gives it.
    pub fn name(&self, (file, number): (u32, u64)) -> String {
        format!("{}: line {number}", self.names[file as usize])
    }

    /// An error about the input as a whole.
    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::input(message).at_files(&self.names)
    }
}
