//! Judges whether each printed line is a row of the grid, or other text such as a caption.
//!
//! A line is a row if it lies in the [rectangle](super::rectangle), or if it is made of the
//! alphabet of cells. A line that is part row and part words is never dropped: it shows that this
//! is no sure grid.

use super::kind::{LineKind, is_banner, is_lid};
use super::layout::Layout;
use super::rectangle::{Rectangle, is_marked};
use super::rulers::{are_rulers, may_be_ruler};
use super::shape::{Context, Shape};
use super::strokes::Strokes;
use super::words::{is_walled, words};
use crate::input::caption::names_a_step;
use crate::input::options::ReadOptions;
use crate::model::text::{UNDECODED, may_have_word};

/// What a printed line is to the grid, judged with the lines next to it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Row,
    /// A row of the rectangle that has words in it.
    RowWithWords,
    Blank,
    /// A rule, a lid of a box, or the separator.
    End,
    Ruler,
    /// A caption, a title or a line of a log.
    Text,
}

impl Role {
    pub fn is_row(self) -> bool {
        matches!(self, Self::Row | Self::RowWithWords)
    }
}

/// Gives each line its `Role`, from what a sample showed of the input's rows, rules and rulers.
pub struct Judge {
    rectangle: Rectangle,
    strokes: Strokes,
    has_rulers: bool,
    is_literal: bool,
}

impl Judge {
    pub fn of(sample: &[Shape], layout: &Layout, has_pauses: bool, options: &ReadOptions) -> Self {
        let rectangle = Rectangle::of(sample, layout, options);
        let strokes = Strokes::of(sample, &rectangle, has_pauses, options);
        let are_digits_cells = options.has_scale() && rectangle.alphabet.has_digits();
        let may_have_rulers = rectangle.is_tall && !are_digits_cells;
        let has_rulers = rectangle.is_numbered
            || may_have_rulers && are_rulers(sample, &rectangle.alphabet, strokes.blocks);
        Self {
            rectangle,
            strokes,
            has_rulers,
            is_literal: options.is_literal,
        }
    }

    pub fn role(&self, context: Context) -> Role {
        let this = context.this;
        match this.kind {
            LineKind::Separator => Role::End,
            LineKind::ProgressBar => Role::Text,
            _ if self.is_literal && this.line.text.is_empty() => Role::Blank,
            _ if self.is_literal || self.is_spoilt_row(this) => Role::Row,
            _ if self.rectangle.is_boxed && !this.margins.has_sides && is_lid(&this.line.text) => {
                Role::End
            }
            _ if reads_as_text(context) && !self.is_made_of_cells(this) => {
                self.role_of_words(context)
            }
            _ if is_marked(context) => Role::Row,
            _ if self.has_rulers && may_be_ruler(context) => Role::Ruler,
            _ if self.is_empty(this) && self.is_row_with_nothing_lit(this) => Role::Row,
            _ if self.is_empty(this) => Role::Blank,
            _ if self.is_row(context) => Role::Row,
            _ if this.is_stroke() && this.margins.remark.is_none() => Role::End,
            _ => Role::Text,
        }
    }

    /// Whether a line would be a row if all of its bytes had been decoded. It is kept, so that it
    /// is refused.
    fn is_spoilt_row(&self, shape: &Shape) -> bool {
        let text = &shape.line.text;
        shape.characters.contains(UNDECODED)
            && !may_have_word(text)
            && self.rectangle.known_share(text) > 0.5
    }

    /// Whether a line is made of the alphabet, and has spaces only where the rows do.
    fn is_made_of_cells(&self, shape: &Shape) -> bool {
        let is_spaced_alike = match self.rectangle.delimiter {
            Some(_) => shape.fielded.is_some(),
            None => self.rectangle.has_spaces || !shape.line.text.trim().contains(' '),
        };
        self.rectangle.knows_all(shape) && is_spaced_alike
    }

    /// Whether a line has nothing but white space or delimiters.
    fn is_empty(&self, shape: &Shape) -> bool {
        shape
            .characters
            .iter()
            .all(|character| Some(character) == self.rectangle.delimiter)
    }

    /// Whether an empty line is a row of unlit cells.
    fn is_row_with_nothing_lit(&self, shape: &Shape) -> bool {
        let rectangle = &self.rectangle;
        if rectangle.is_numbered
            || rectangle.is_boxed
            || shape.margins.remark.is_some() && !rectangle.has_spaces
        {
            return false;
        }
        match rectangle.delimiter {
            Some(delimiter) if delimiter != ' ' => {
                rectangle.has_holes && shape.line.text.contains(delimiter)
            }
            None if rectangle.is_even && shape.margins.fits => !shape.line.text.is_empty(),
            _ => {
                rectangle.has_spaces
                    && shape.padded_width() >= rectangle.padded_widths.least().max(1)
            }
        }
    }

    /// Whether a line that has no words is a row.
    fn is_row(&self, context: Context) -> bool {
        let this = context.this;
        let rectangle = &self.rectangle;
        let lines_up = rectangle.lines_up(context);
        if rectangle.is_numbered {
            // Only a wall goes without a number.
            return lines_up && rectangle.knows_all(this) && !this.characters.has_digits();
        }
        if let Some(remark) = this.margins.remark.as_ref().filter(|_| !this.margins.fits) {
            // The `#` of `# Step 1` is no row.
            let is_set_off = remark.column > this.length.columns + 1;
            return rectangle.knows_all(this) && (is_set_off || lines_up && this.width() > 2);
        }
        if self.is_in_another_drawing(context) {
            return true;
        }
        if this.is_stroke() {
            return self.strokes.is_row(context, rectangle);
        }
        let touches_rows = context
            .neighbors()
            .any(|neighbor| !rectangle.is_foreign(neighbor));
        let is_lone_mark =
            this.characters.len() == 1 && this.indent() == 0 && rectangle.is_foreign(this);
        let is_drawn_on = touches_rows && !is_lone_mark;
        if this.kind == LineKind::Symbols
            && !rectangle.is_boxed
            && (is_drawn_on || !rectangle.is_even)
        {
            // Symbols that touch the rows are part of them, however wide they are. A lone `=` only
            // parts frames.
            return true;
        }
        if rectangle.is_foreign(this) {
            return rectangle.holds(context) && self.strokes.allow_foreign_row(this, rectangle);
        }
        rectangle.holds(context) || self.is_row_of_another_width(this, lines_up, touches_rows)
    }

    /// Whether a line and the next to it are a frame of another width, whatever that is made of.
    fn is_in_another_drawing(&self, context: Context) -> bool {
        let this = context.this;
        let is_drawn = |shape: &Shape| match shape.kind {
            LineKind::Mixed
                if shape.characters.has_digits() && shape.line.text.trim().contains(' ') =>
            {
                self.rectangle.known_share(&shape.line.text) >= 0.5
            }
            LineKind::Symbols | LineKind::Mixed => {
                !shape.is_like_a_caption() && !shape.is_fraction()
            }
            LineKind::Number => shape.fielded.is_none() && shape.width() > 3,
            _ => false,
        };
        let is_like = |other: &Shape| {
            other.lines_up_with(this) && (is_drawn(other) || is_drawn(this) && other.may_be_row())
        };
        // Large letters made of punctuation, above the first frame, are a title.
        let is_title = Some(this.line.place) < self.rectangle.start && this.line.text.contains(' ');
        let is_outside =
            self.rectangle.is_even && !this.margins.fits && this.margins.remark.is_none();
        is_outside
            && !is_title
            && (is_drawn(this) || this.is_stroke())
            && context.adjacent().any(is_like)
    }

    /// Whether a line outside the rectangle, which has some of the rows' characters, is a row.
    fn is_row_of_another_width(&self, this: &Shape, lines_up: bool, touches_rows: bool) -> bool {
        let rectangle = &self.rectangle;
        let are_all_known = rectangle.knows_all(this);
        let is_mostly_known = rectangle.known_share(&this.line.text) >= 0.5;
        match this.kind {
            LineKind::Symbols => is_mostly_known,
            _ if this.characters.has_digits() && lines_up => are_all_known,
            _ if this.characters.has_digits() && rectangle.is_even => false,
            // A lone number counts the frames, unless it is the tip of a triangle or each frame is
            // one row of digits.
            LineKind::Number => {
                are_all_known && (rectangle.is_ragged || !rectangle.is_tall && this.width() > 2)
            }
            LineKind::Mixed if are_all_known => true,
            _ => is_mostly_known && touches_rows && !this.characters.has_digits(),
        }
    }

    /// The role of a line that reads as text, and has characters that are no cells.
    fn role_of_words(&self, context: Context) -> Role {
        let this = context.this;
        let rectangle = &self.rectangle;
        let text = &this.line.text;
        if rectangle.is_boxed && this.margins.has_sides {
            return Role::RowWithWords;
        }
        if is_banner(text.trim()) {
            return Role::Text;
        }
        let is_cells = |other: &&Shape| {
            !rectangle.is_foreign(other) && (other.may_be_row() || is_walled(other))
        };
        let rows = || context.adjacent().filter(is_cells);
        let drawn = text[..words(text).next().map_or(0, |word| word.start)].trim_end();
        let is_as_long_as_a_row = rows().any(|row| drawn.chars().count() >= row.width().max(3));
        if is_as_long_as_a_row && rectangle.known_share(drawn) > 0.8 {
            return Role::RowWithWords;
        }
        let lines_up =
            rows().any(|row| row.is_as_wide_as(this)) && (this.margins.fits || !rectangle.is_even);
        let is_between_walls = is_walled(this) && rectangle.known_share(drawn) > 0.0;
        let is_centred = this.indent() > 0 && rows().count() == 2 && !names_a_step(text);
        if !(lines_up && (is_between_walls || is_centred || self.has_many_symbols(text))) {
            return Role::Text;
        }
        // Letters that happen to stand together, with no space around them, are cells like any
        // others.
        if text.contains([' ', '|', '│', '║']) {
            Role::RowWithWords
        } else {
            Role::Row
        }
    }

    /// Whether more of `text` is the rows' symbols than a caption's punctuation would be.
    fn has_many_symbols(&self, text: &str) -> bool {
        let is_symbol = |character: &char| {
            !character.is_alphanumeric() && self.rectangle.alphabet.contains(*character)
        };
        let visible = text
            .chars()
            .filter(|character| !character.is_whitespace())
            .count();
        5 * text.chars().filter(is_symbol).count() > 2 * visible
    }
}

/// A lone word is text if it has spaces around it that the rows next to it have not.
fn reads_as_text(context: Context) -> bool {
    let this = context.this;
    let is_padded_alike =
        |row: &Shape| row.indent() == this.indent() && row.trailing_spaces == this.trailing_spaces;
    let is_set_in =
        this.indent() + this.trailing_spaces > 0 && !context.neighbors().any(is_padded_alike);
    this.is_like_a_caption() || this.kind == LineKind::Word && is_set_in
}
