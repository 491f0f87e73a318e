//! Learns from the rows how they are cut into cells, and what their spaces mean.

use super::characters::Characters;
use super::extent::Extent;
use super::figures::FigureSurvey;
use super::kind::LineKind;
use super::mosaic::Mosaic;
use super::pitch::{Pitch, PitchSurvey};
use super::shape::Shape;
use crate::input::fields::{BARS, DELIMITERS, SPACES};
use crate::input::options::{ReadOptions, Split};
use crate::model::hues::{DOTS, FAINT};
use crate::model::symbol::stands_alone;

/// How a row is cut into cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cells {
    Glyphs,
    Columns(Pitch),
    /// Between delimiters. This is an index into [`DELIMITERS`].
    Fields(usize),
    Mosaic(Mosaic),
}

/// What a space in a row is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Space {
    /// No cell, or an unlit one outside a ragged row.
    Margin,
    /// The unlit cell.
    Background,
    /// A kind of cell, besides the dots that are unlit.
    Symbol,
}

#[derive(Debug, Clone, Copy)]
pub struct Dialect {
    pub cells: Cells,
    pub space: Space,
    /// The spaces at the left that are no part of the picture.
    pub indent: usize,
    /// Whether each character is a glyph by itself.
    pub has_lone_glyphs: bool,
    /// Whether an empty field is a cell.
    pub has_holes: bool,
    /// Whether the rows of a frame differ in length.
    pub is_ragged: bool,
    /// Whether unlit cells are spaces that may have been cut from the ends of rows, so that an
    /// empty line may be a row.
    pub may_have_empty_rows: bool,
    /// Whether the rows show that they were.
    pub is_stripped: bool,
    /// Whether cells were put here and there on a screen, with no edge around them.
    pub is_scattered: bool,
    /// Whether rows of fields are indented by turns, as hexagons are.
    pub is_staggered: bool,
}

impl Dialect {
    pub fn without_margins<'a>(&self, row: &'a str) -> &'a str {
        if matches!(self.cells, Cells::Fields(_)) {
            return row;
        }
        let own_indent = row.len() - row.trim_start_matches([' ', '\t']).len();
        let row = &row[self.indent.min(own_indent)..];
        if self.space == Space::Margin {
            row.trim_end()
        } else {
            row
        }
    }
}

/// What the rows have shown so far.
#[derive(Debug, Clone, Default)]
pub struct Survey {
    pub rows: u64,
    pub characters: Characters,
    /// The characters of rows that are one stroke, which say nothing of how the others are cut.
    strokes: Characters,
    /// The rows that read as fields, by their delimiter.
    fielded: [u64; DELIMITERS.len()],
    /// Whether some row has several glyphs and no delimiters between them.
    has_packed_row: bool,
    has_symbol_field: bool,
    has_long_number: bool,
    has_holes: bool,
    has_blank_row: bool,
    /// Whether a row differs from the one before it in its width, and in its number of fields.
    is_ragged: bool,
    has_ragged_fields: bool,
    indents: Extent,
    /// The runs of spaces between cells.
    gaps: Extent,
    padded_widths: Extent,
    trailing_spaces: Extent,
    pitch: PitchSurvey,
    figures: FigureSurvey,
}

impl Survey {
    /// Takes in row `index` of a frame, and the row before it there.
    pub fn see(&mut self, row: &Shape, index: usize, before: Option<&Shape>) {
        let text = &row.line.text;
        if row.kind == LineKind::Blank && row.fielded.is_none() {
            self.has_blank_row = true;
            return;
        }
        let repeats =
            index.is_multiple_of(2) || before.is_some_and(|before| before.line.text == *text);
        self.pitch.see(row, repeats);
        self.figures.see(&row.line);
        self.indents.see(row.indent());
        self.padded_widths.see(row.padded_width());
        self.trailing_spaces.see(row.trailing_spaces);
        let before = before.filter(|before| before.kind != LineKind::Blank);
        self.is_ragged |= before.is_some_and(|before| !before.is_as_wide_as(row));
        if row.kind == LineKind::Rule && !row.characters.contains('#') {
            self.strokes.add(&row.characters);
            return;
        }
        self.rows += 1;
        self.characters.add(&row.characters);
        self.see_gaps(text.trim());
        let Some(fielded) = row.fielded else {
            self.has_ragged_fields = true;
            self.has_packed_row |= row.width() > row.indent() + 1 && !row.is_fraction();
            return;
        };
        self.fielded[fielded.delimiter] += 1;
        self.has_symbol_field |= !fielded.numeric;
        self.has_holes |= fielded.has_holes;
        self.has_ragged_fields |= before
            .and_then(|before| before.fielded)
            .is_some_and(|it| it.count != fielded.count);
        if self.has_symbol_field && !self.has_long_number && row.characters.has_digits() {
            self.has_long_number = text
                .as_bytes()
                .windows(2)
                .any(|pair| pair.iter().all(u8::is_ascii_digit));
        }
    }

    /// Whether all rows are equally wide, and wider than the punctuation that other text has on
    /// lines of its own.
    pub fn has_one_width(&self) -> bool {
        !self.padded_widths.varies() && self.padded_widths.least() > 3
    }

    fn see_gaps(&mut self, cells: &str) {
        let has_wide_gap = cells.contains("  ");
        if self.gaps.varies() || !has_wide_gap && !cells.contains(' ') {
            return;
        }
        if !has_wide_gap {
            return self.gaps.see(1);
        }
        for gap in cells
            .split(|character| character != ' ')
            .filter(|gap| !gap.is_empty())
        {
            self.gaps.see(gap.len());
        }
    }

    /// `is_addressed` says that the rows were drawn on a screen, wherever the cursor was sent.
    pub fn dialect(&self, options: &ReadOptions, is_addressed: bool, is_boxed: bool) -> Dialect {
        let cells = self.cells(options);
        let space = if matches!(cells, Cells::Fields(_)) {
            Space::Margin
        } else {
            self.space(options)
        };
        let is_indented = self.indents.most() > 0;
        let is_uneven = self.is_ragged || is_indented && self.padded_widths.varies();
        let may_have_empty_rows =
            space == Space::Background && self.trailing_spaces.most() == 0 && !self.has_blank_row;
        let is_floating = space == Space::Background && is_addressed && !is_boxed;
        let indent = match (space, cells) {
            (_, Cells::Fields(_)) => 0,
            (Space::Margin, _) => self.indents.least(),
            _ if is_addressed && !is_boxed => self.indents.least(),
            (_, Cells::Columns(pitch)) if pitch.start <= self.indents.least() => pitch.start,
            _ => 0,
        };
        Dialect {
            cells,
            space,
            indent,
            has_lone_glyphs: self.characters.iter().all(stands_alone),
            has_holes: self.has_holes,
            is_ragged: if matches!(cells, Cells::Fields(_)) {
                self.has_ragged_fields
            } else {
                self.is_ragged
            },
            may_have_empty_rows,
            is_stripped: may_have_empty_rows && is_uneven || is_floating,
            is_scattered: is_addressed && !is_boxed && self.is_ragged && space != Space::Margin,
            is_staggered: cells == Cells::Fields(SPACES)
                && self.gaps.most() == 1
                && self.indents.varies(),
        }
    }

    fn has_any(&self, characters: &str) -> bool {
        characters.chars().any(|character| {
            self.characters.contains(character) || self.strokes.contains(character)
        })
    }

    fn cells(&self, options: &ReadOptions) -> Cells {
        let hard = (0..SPACES).find(|&delimiter| 2 * self.fielded[delimiter] > self.rows);
        let present = (0..BARS).find(|&delimiter| self.characters.contains(DELIMITERS[delimiter]));
        let may_be_mosaic = options.rows.is_none() && options.colors.is_empty();
        match (options.split, hard) {
            (Some(Split::Characters), _) => Cells::Glyphs,
            (Some(Split::Pairs), _) => Cells::Columns(Pitch::PAIRS),
            (Some(Split::Fields), _) => Cells::Fields(hard.or(present).unwrap_or(SPACES)),
            _ if options.is_literal => Cells::Glyphs,
            (None, Some(delimiter)) => Cells::Fields(delimiter),
            _ => match Mosaic::of(&self.characters).filter(|_| may_be_mosaic) {
                Some(mosaic) => Cells::Mosaic(mosaic),
                None if self.has_spaces_between_cells() => Cells::Fields(SPACES),
                None => match self.pitch.verdict() {
                    Some(pitch) => Cells::Columns(pitch),
                    None if self.figures.are_cells_pairs() => Cells::Columns(Pitch::PAIRS),
                    None => Cells::Glyphs,
                },
            },
        }
    }

    fn has_spaces_between_cells(&self) -> bool {
        let has_two_states = self.characters.len() > 1 || self.has_any(DOTS) || self.has_any("0");
        let is_even = !self.gaps.varies() && (self.gaps.most() == 1 || !self.has_ragged_fields);
        // Symbols are padded to the width of any numbers among them.
        let is_table = !self.has_ragged_fields && (self.has_long_number || !self.has_symbol_field);
        // Rows of one width with few cells in some and many in others are a sparse picture.
        let is_sparse =
            self.has_ragged_fields && (self.has_blank_row || !self.padded_widths.varies());
        self.fielded[SPACES] > 0
            && !self.has_packed_row
            && !is_sparse
            && has_two_states
            && (is_even || is_table)
    }

    fn space(&self, options: &ReadOptions) -> Space {
        // In a rectangle whose rows start or end in different places, the spaces fill it.
        let is_filled = !self.padded_widths.varies()
            && (self.indents.varies()
                || self.trailing_spaces.varies() && self.trailing_spaces.most() > 1);
        let is_inside =
            self.gaps.most() > 0 || self.has_blank_row || is_filled || options.is_literal;
        let mut all = self.characters.clone();
        all.add(&self.strokes);
        let is_alone = all.len() == 1;
        match self.has_any(DOTS) {
            true if is_inside && !is_alone => Space::Symbol,
            _ if is_inside || is_alone && self.indents.varies() => Space::Background,
            false if !self.has_any(FAINT) && (is_alone || self.indents.varies()) => {
                Space::Background
            }
            _ => Space::Margin,
        }
    }
}
