//! Learns from the rows of a printed grid how they are cut into cells, and what their spaces mean.
//!
//! A [`Survey`] sees each row once, and keeps only measurements. They then give a [`Dialect`], by
//! which `# . #` is three cells with spaces between them, and `#  ##` is five with two unlit.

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
use crate::model::symbol::{Length, stands_alone};

/// How a row is cut into cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cells {
    /// A cell for each glyph.
    Glyphs,
    /// A cell for each few columns of the terminal.
    Columns(Pitch),
    /// Between delimiters. This is an index into [`DELIMITERS`].
    Fields(usize),
    /// Several cells in each character, as in Braille.
    Mosaic(Mosaic),
}

impl Cells {
    fn are_fields(self) -> bool {
        matches!(self, Self::Fields(_))
    }
}

/// What a space in a row is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Space {
    /// No cell, or an unlit one outside a ragged row.
    Margin,
    /// The unlit cell.
    Background,
    /// A cell with a value of its own, since it is the dots that are unlit.
    Symbol,
}

/// How one program prints its rows.
#[derive(Debug, Clone, Copy)]
pub struct Dialect {
    pub cells: Cells,
    pub space: Space,
    /// The spaces at the left that are no part of the picture.
    pub indent: usize,
    /// Whether no character combines with its neighbour, as an accent would.
    pub has_lone_glyphs: bool,
    /// Whether an empty field is a cell.
    pub has_holes: bool,
    /// Whether the rows of a frame differ in length.
    pub is_ragged: bool,
    /// Whether unlit cells are spaces that may have been cut from the ends of rows, so that an
    /// empty line may be a row.
    pub may_have_empty_rows: bool,
    /// Whether the rows show that spaces were indeed cut from their ends.
    pub is_stripped: bool,
    /// Whether cells were put here and there on a screen, with no edge around them.
    pub is_scattered: bool,
    /// Whether rows of fields have indents that differ, and that are no padding.
    pub has_uneven_indents: bool,
    /// Whether indents are no cells, and so may show that the cells are hexagons.
    pub may_be_staggered: bool,
}

impl Dialect {
    /// `row` without the spaces around it that are no cells.
    pub fn without_margins<'a>(&self, row: &'a str) -> &'a str {
        if self.cells.are_fields() {
            return row;
        }
        let own_indent = row.len() - row.trim_start_matches([' ', '\t']).len();
        if self.may_be_staggered {
            return row.trim();
        }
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
    /// The characters of rules such as `-----`, which say nothing of how other rows are cut.
    strokes: Characters,
    /// The rows that read as fields, by their delimiter.
    fielded: [u64; DELIMITERS.len()],
    /// Whether some row has several glyphs and no delimiters between them.
    has_packed_row: bool,
    /// Whether some field is no number.
    has_symbol_field: bool,
    /// Whether two digits stand together in rows that also have such fields.
    has_long_number: bool,
    has_holes: bool,
    has_blank_row: bool,
    /// Whether a row differs in its width from the one before it.
    is_ragged: bool,
    /// The same for its number of fields.
    has_ragged_fields: bool,
    indents: Extent,
    /// Whether a row has the indent of the one before it.
    has_rows_in_line: bool,
    /// The runs of spaces between cells.
    gaps: Extent,
    /// The widths of rows with their trailing spaces.
    padded_widths: Extent,
    trailing_spaces: Extent,
    pitch: PitchSurvey,
    /// The evidence for cells of two characters, such as `<>`.
    figures: FigureSurvey,
}

impl Survey {
    /// Takes in row `index` of a frame, and the row before it there.
    pub fn see(&mut self, row: &Shape, index: usize, before: Option<&Shape>) {
        if row.kind == LineKind::Blank && row.fielded.is_none() {
            self.has_blank_row = true;
            return;
        }
        // Cells that are two lines tall repeat each even row in the odd one under it.
        let is_copy = || before.is_some_and(|before| before.line.text == row.line.text);
        self.pitch.see(row, index.is_multiple_of(2) || is_copy());
        self.figures.see(&row.line);

        let before = before.filter(|before| before.kind != LineKind::Blank);
        self.see_outline(row, before);
        if row.kind == LineKind::Rule && !row.characters.contains('#') {
            self.strokes.add(&row.characters);
            return;
        }
        self.rows += 1;
        self.characters.add(&row.characters);
        self.see_gaps(row.line.text.trim());
        self.see_fields(row, before);
    }

    /// Measures where the row starts and ends.
    fn see_outline(&mut self, row: &Shape, before: Option<&Shape>) {
        self.indents.see(row.indent());
        self.has_rows_in_line |= before.is_some_and(|before| before.indent() == row.indent());
        self.padded_widths.see(row.padded_width());
        self.trailing_spaces.see(row.trailing_spaces);
        self.is_ragged |= before.is_some_and(|before| !before.is_as_wide_as(row));
    }

    /// Measures the runs of spaces in a trimmed row, until two are known to differ.
    fn see_gaps(&mut self, cells: &str) {
        if self.gaps.varies() {
            return;
        }
        if cells.contains("  ") {
            let gaps = cells.split(|character| character != ' ');
            for gap in gaps.filter(|gap| !gap.is_empty()) {
                self.gaps.see(gap.len());
            }
        } else if cells.contains(' ') {
            self.gaps.see(1);
        }
    }

    /// Notes whether the row reads as fields between delimiters, and what those are.
    fn see_fields(&mut self, row: &Shape, before: Option<&Shape>) {
        let Some(fielded) = row.fielded else {
            self.has_ragged_fields = true;
            self.has_packed_row |= row.width() > row.indent() + 1 && !row.is_fraction();
            return;
        };
        self.fielded[fielded.delimiter] += 1;
        self.has_symbol_field |= !fielded.numeric;
        self.has_holes |= fielded.has_holes;
        if let Some(fielded_before) = before.and_then(|before| before.fielded) {
            self.has_ragged_fields |= fielded_before.count != fielded.count;
        }
        if self.has_symbol_field && !self.has_long_number && row.characters.has_digits() {
            let mut pairs = row.line.text.as_bytes().windows(2);
            self.has_long_number = pairs.any(|pair| pair.iter().all(u8::is_ascii_digit));
        }
    }

    /// Whether all rows are equally wide, and wider than the punctuation that other text has on
    /// lines of its own.
    pub fn has_one_width(&self) -> bool {
        !self.padded_widths.varies() && self.padded_widths.least() > 3
    }

    /// `is_addressed` says that the rows were drawn on a screen, wherever the cursor was sent, and
    /// `is_boxed` that a box was drawn around them.
    pub fn dialect(&self, options: &ReadOptions, is_addressed: bool, is_boxed: bool) -> Dialect {
        let cells = self.cells(options);
        let has_half_cell_indents = self.has_half_cell_indents(cells, options);
        let space = if cells.are_fields() || has_half_cell_indents {
            Space::Margin
        } else {
            self.space(options)
        };
        // A picture that is drawn by moving the cursor has no known edges, unless it has a box.
        let is_floating = is_addressed && !is_boxed;

        let are_spaces_unlit = space == Space::Background;
        let has_trailing_spaces = self.trailing_spaces.most() > 0 || self.has_blank_row;
        let may_have_empty_rows = are_spaces_unlit && !has_trailing_spaces;
        let is_indented = self.indents.most() > 0;
        let is_uneven = self.is_ragged || (is_indented && self.padded_widths.varies());
        let has_single_gaps = cells == Cells::Fields(SPACES) && self.gaps.most() == 1;
        Dialect {
            cells,
            space,
            indent: match has_half_cell_indents {
                true => 0,
                false => self.indent(cells, space, is_floating),
            },
            has_lone_glyphs: self.characters.iter().all(stands_alone),
            has_holes: self.has_holes,
            is_ragged: if cells.are_fields() {
                self.has_ragged_fields
            } else {
                self.is_ragged
            },
            may_have_empty_rows,
            is_stripped: (may_have_empty_rows && is_uneven) || (are_spaces_unlit && is_floating),
            is_scattered: is_floating && self.is_ragged && space != Space::Margin,
            has_uneven_indents: has_single_gaps && self.indents.varies(),
            may_be_staggered: cells == Cells::Fields(SPACES) || has_half_cell_indents,
        }
    }

    /// Whether rows with no spaces in them are indented by turns, by what must be half a cell: the
    /// cells are two columns wide, or are known to be hexagons.
    fn has_half_cell_indents(&self, cells: Cells, options: &ReadOptions) -> bool {
        let is_wide = |character: char| Length::of(character.encode_utf8(&mut [0; 4])).columns != 1;
        let mut characters = self.characters.iter();
        let are_halves = match cells {
            Cells::Glyphs => options.asks_for_hexagons() || characters.all(is_wide),
            _ => options.split == Some(Split::Pairs),
        };
        let is_by_turns = !self.has_rows_in_line && self.indents.most() == self.indents.least() + 1;
        is_by_turns && are_halves && self.gaps.most() == 0 && !options.is_literal
    }

    /// How many spaces at the left of every row are no part of the picture.
    fn indent(&self, cells: Cells, space: Space, is_floating: bool) -> usize {
        let shared = self.indents.least();
        match cells {
            Cells::Fields(_) => 0,
            _ if space == Space::Margin || is_floating => shared,
            Cells::Columns(pitch) if pitch.start <= shared => pitch.start,
            _ => 0,
        }
    }

    /// Whether some row has one of `characters`.
    fn has_any(&self, characters: &str) -> bool {
        characters.chars().any(|character| {
            self.characters.contains(character) || self.strokes.contains(character)
        })
    }

    fn cells(&self, options: &ReadOptions) -> Cells {
        match options.split {
            Some(Split::Characters) => Cells::Glyphs,
            Some(Split::Pairs) => Cells::Columns(Pitch::PAIRS),
            Some(Split::Fields) => {
                let delimiter = self.usual_delimiter().or(self.any_delimiter());
                Cells::Fields(delimiter.unwrap_or(SPACES))
            }
            None if options.is_literal => Cells::Glyphs,
            None => self.guess_cells(options),
        }
    }

    /// Tries each way to cut rows, from the one with the plainest evidence.
    fn guess_cells(&self, options: &ReadOptions) -> Cells {
        if let Some(delimiter) = self.usual_delimiter() {
            return Cells::Fields(delimiter);
        }
        // A user who counts rows or names characters takes each character for a cell.
        let may_be_mosaic = options.rows.is_none() && options.colors.is_empty();
        if may_be_mosaic && let Some(mosaic) = Mosaic::of(&self.characters) {
            return Cells::Mosaic(mosaic);
        }
        if self.has_spaces_between_cells(options) {
            return Cells::Fields(SPACES);
        }
        if let Some(pitch) = self.pitch.verdict() {
            return Cells::Columns(pitch);
        }
        if self.figures.are_cells_pairs() {
            return Cells::Columns(Pitch::PAIRS);
        }
        Cells::Glyphs
    }

    /// The delimiter, other than a space, that cuts most of the rows into fields.
    fn usual_delimiter(&self) -> Option<usize> {
        // `SPACES` is the last index of `DELIMITERS`.
        (0..SPACES).find(|&delimiter| 2 * self.fielded[delimiter] > self.rows)
    }

    /// A tab, a comma or a semicolon that some row has.
    fn any_delimiter(&self) -> Option<usize> {
        // Those come before the bar in `DELIMITERS`.
        (0..BARS).find(|&delimiter| self.characters.contains(DELIMITERS[delimiter]))
    }

    /// Whether spaces only part the cells, and are no cells themselves.
    fn has_spaces_between_cells(&self, options: &ReadOptions) -> bool {
        if self.fielded[SPACES] == 0 || self.has_packed_row {
            return false;
        }
        // Rows of one width with few cells in some and many in others are a sparse picture.
        let is_sparse =
            self.has_ragged_fields && (self.has_blank_row || !self.padded_widths.varies());
        // With only one lit character, it must be the spaces that are unlit.
        // Among hexagons, it may instead be that all are lit.
        let is_honeycomb = options.asks_for_hexagons() && !self.has_rows_in_line;
        let shows_unlit_cells =
            is_honeycomb || self.characters.len() > 1 || self.has_any(DOTS) || self.has_any("0");
        let is_even = !self.gaps.varies() && (self.gaps.most() == 1 || !self.has_ragged_fields);
        // Symbols are padded to the width of any numbers among them.
        let is_table = !self.has_ragged_fields && (self.has_long_number || !self.has_symbol_field);
        !is_sparse && shows_unlit_cells && (is_even || is_table)
    }

    fn space(&self, options: &ReadOptions) -> Space {
        let mut all = self.characters.clone();
        all.add(&self.strokes);
        let has_one_character = all.len() == 1;

        if options.is_literal || self.has_spaces_inside() {
            let are_dots_unlit = self.has_any(DOTS) && !has_one_character;
            return if are_dots_unlit {
                Space::Symbol
            } else {
                Space::Background
            };
        }
        // Spaces lie only around the rows. They are cells if nothing else can be the unlit cell.
        let has_unlit_character = self.has_any(DOTS) || self.has_any(FAINT);
        let are_spaces_unlit = if has_unlit_character {
            has_one_character && self.indents.varies()
        } else {
            has_one_character || self.indents.varies()
        };
        if are_spaces_unlit {
            Space::Background
        } else {
            Space::Margin
        }
    }

    /// Whether spaces lie within the picture, and not only around it.
    fn has_spaces_inside(&self) -> bool {
        // In a rectangle whose rows start or end in different places, the spaces fill it.
        let ends_vary = self.trailing_spaces.varies() && self.trailing_spaces.most() > 1;
        let is_filled = !self.padded_widths.varies() && (self.indents.varies() || ends_vary);
        self.gaps.most() > 0 || self.has_blank_row || is_filled
    }
}
