//! A printed line with its measurements, such as its width and its indent, by which it is compared
//! with its neighbours.

use std::borrow::Cow;

use super::characters::Characters;
use super::kind::{LineKind, is_tag, kind};
use crate::input::fields::{DELIMITERS, Fielded};
use crate::input::line::Line;
use crate::model::symbol::{Length, number};

/// One line, its class and its measurements, and what has been taken off its sides so far.
#[derive(Debug, Clone)]
pub struct Shape {
    /// What is left of the line when its margins are gone.
    pub line: Line,
    pub kind: LineKind,
    pub characters: Characters,
    /// The line's length, without the white space at the end.
    pub length: Length,
    pub trailing_spaces: usize,
    pub fielded: Option<Fielded>,
    pub margins: Margins,
}

/// What was found around the cells of a line.
#[derive(Debug, Clone, Default)]
pub struct Margins {
    /// The whole line, if anything was taken off it.
    pub printed: Option<String>,
    pub row_number: Option<i64>,
    pub remark: Option<Remark>,
    /// Whether the line ends at the right edge that most rows share.
    pub fits: bool,
    pub has_sides: bool,
    /// Whether a word was taken for a cell, though the usual row has none.
    pub has_named_cell: bool,
}

/// Text to the right of a row.
#[derive(Debug, Clone)]
pub struct Remark {
    pub text: String,
    /// The columns from the start of the row's cells to the text.
    pub column: usize,
}

impl Shape {
    pub fn of(line: Line) -> Self {
        let trimmed = line.text.trim_end_matches([' ', '\t']);
        let characters = Characters::of(trimmed);
        let has_white_space = line.text.bytes().min() <= Some(b' ');
        let has_delimiter = has_white_space
            || DELIMITERS
                .iter()
                .any(|&delimiter| characters.contains(delimiter));
        let fielded = match line.is_listed {
            true => Some(Fielded::of_list(&line.text)),
            false if has_delimiter => Fielded::of(&line.text),
            false => None,
        };
        Self {
            kind: if line.is_listed {
                LineKind::Symbols
            } else {
                kind(trimmed.trim_start(), &characters, fielded)
            },
            length: characters.length_of(trimmed),
            trailing_spaces: line.text.len() - trimmed.len(),
            characters,
            fielded,
            margins: Margins::default(),
            line,
        }
    }

    /// The same line with only these bytes of it.
    pub fn cut_to(self, bytes: std::ops::Range<usize>) -> Self {
        let part = self.line.part(&self.line.text[bytes]);
        let printed = self.margins.printed.or(Some(self.line.text));
        Self {
            margins: Margins {
                printed,
                ..self.margins
            },
            ..Self::of(part)
        }
    }

    /// The line as it was printed.
    pub fn printed(&self) -> &str {
        self.margins.printed.as_deref().unwrap_or(&self.line.text)
    }

    /// What is left of the line, with spaces in place of any number that stood before it. The
    /// numbers of a board of hexagons may be staggered with its rows.
    pub fn in_its_place(&self) -> Cow<'_, str> {
        let text = &self.line.text;
        let printed = self.printed();
        match self.margins.row_number.and_then(|_| printed.rfind(text)) {
            Some(start) => (" ".repeat(Length::of(&printed[..start]).columns) + text).into(),
            None => text.into(),
        }
    }

    /// The width in glyphs, without the white space at the end.
    pub fn width(&self) -> usize {
        self.length.glyphs
    }

    pub fn padded_width(&self) -> usize {
        self.length.glyphs + self.trailing_spaces
    }

    pub fn indent(&self) -> usize {
        self.line.text.len() - self.line.text.trim_start_matches([' ', '\t']).len()
    }

    /// Whether both lines could hold the same number of cells.
    pub fn lines_up_with(&self, other: &Shape) -> bool {
        let has_as_many_fields = self
            .fielded
            .zip(other.fielded)
            .is_some_and(|(one, two)| one.count == two.count);
        has_as_many_fields || self.is_as_wide_as(other)
    }

    pub fn is_as_wide_as(&self, other: &Shape) -> bool {
        self.margins.fits && other.margins.fits
            || self.padded_width() == other.padded_width()
            || self.length.columns + self.trailing_spaces
                == other.length.columns + other.trailing_spaces
            || self.width() == other.width()
    }

    /// Whether it is one number with a point, such as a time or the tip of a triangular table.
    pub fn is_fraction(&self) -> bool {
        self.kind == LineKind::Mixed
            && number(self.line.text.trim()).is_some()
            && self.characters.contains('.')
    }

    /// Whether it is one mark over and over, as a rule is.
    pub fn is_stroke(&self) -> bool {
        let is_one_mark =
            self.kind == LineKind::Symbols && self.characters.len() == 1 && self.fielded.is_none();
        self.kind == LineKind::Rule
            || is_one_mark && self.width() > 2 && !self.line.text.trim_end().contains(' ')
    }

    /// Whether it could be what a program prints between frames: a stroke or a counter.
    pub fn may_divide(&self) -> bool {
        self.is_stroke() || self.kind == LineKind::Number
    }

    pub fn is_like_a_caption(&self) -> bool {
        match self.kind {
            LineKind::Word | LineKind::Mixed => is_tag(&self.line.text),
            kind => kind == LineKind::Prose,
        }
    }

    /// Whether it has the look of a row with something in it.
    pub fn may_be_row(&self) -> bool {
        !matches!(
            self.kind,
            LineKind::Blank | LineKind::Prose | LineKind::Separator | LineKind::ProgressBar
        )
    }
}

/// A line, and the lines next to it unless a frame surely ends between them.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub before: Option<&'a Shape>,
    pub this: &'a Shape,
    pub after: Option<&'a Shape>,
}

impl<'a> Context<'a> {
    pub fn new(before: Option<&'a Shape>, this: &'a Shape, after: Option<&'a Shape>) -> Self {
        let before = before.filter(|_| !this.line.after_break);
        let after = after.filter(|after| !after.line.after_break);
        Self {
            before,
            this,
            after,
        }
    }

    /// Each of `shapes` in turn.
    pub fn all(shapes: &'a [Shape]) -> impl Iterator<Item = Self> + Clone {
        (0..shapes.len()).map(|at| Self::new(shapes[..at].last(), &shapes[at], shapes.get(at + 1)))
    }

    pub fn adjacent(&self) -> impl Iterator<Item = &'a Shape> + use<'a> {
        [self.before, self.after].into_iter().flatten()
    }

    /// The lines next to this one that may be rows.
    pub fn neighbors(&self) -> impl Iterator<Item = &'a Shape> + use<'a> {
        self.adjacent().filter(|shape| shape.may_be_row())
    }

    pub fn lines_up(&self) -> bool {
        self.neighbors()
            .any(|neighbor| neighbor.lines_up_with(self.this))
    }

    /// Whether a line of the same look and size is next to this one.
    pub fn has_twin(&self) -> bool {
        self.adjacent()
            .any(|other| other.kind == self.this.kind && other.lines_up_with(self.this))
    }
}
