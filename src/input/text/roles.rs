//! Judges whether each line is a row or margin.
//!
//! A line is a row if it lies in the rectangle, or if it is made of the [alphabet](super::alphabet) of cells. A line that
//! is part row and part words is never dropped: it shows that this is no sure grid.

use super::alphabet::{are_fields, has_ragged_rows, is_marked, is_stroke, may_divide, sure_rows};
use super::characters::Characters;
use super::extent::Extent;
use super::kind::{LineKind, is_banner, is_lid};
use super::layout::Layout;
use super::rulers::{are_rulers, may_be_ruler};
use super::shape::{Context, Shape};
use super::sides::Sides;
use super::words::{is_walled, words};
use crate::input::caption::names_a_step;
use crate::input::fields::{DELIMITERS, SPACES};
use crate::input::options::{ReadOptions, Split};
use crate::model::hues::{DOTS, FAINT};
use crate::model::text::{UNDECODED, may_have_word};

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

pub struct Judge {
    alphabet: Characters,
    is_literal: bool,
    /// Whether all rows end at the rectangle's right edge.
    is_even: bool,
    is_numbered: bool,
    is_boxed: bool,
    /// Whether rows come in company. If not, each frame has one row.
    is_tall: bool,
    is_ragged: bool,
    /// The delimiter between the cells of most rows.
    delimiter: Option<char>,
    has_holes: bool,
    /// Whether spaces may be cells.
    has_spaces: bool,
    padded_widths: Extent,
    has_rulers: bool,
    /// Whether a line that is as wide as the rows, but shares no character with them, ends a frame.
    has_dividers: bool,
    /// Whether such a line among ragged rows is one of them, since no row ever comes straight after it.
    has_floors: bool,
    /// The characters of rules that stand apart from all rows, as around a caption. They are rules everywhere.
    rule_marks: Characters,
}

impl Judge {
    pub fn of(sample: &[Shape], layout: &Layout, options: &ReadOptions) -> Self {
        let is_even = layout.edges.are_even();
        let is_numbered = layout.row_numbers.is_some();
        let is_boxed = layout.sides == Sides::Box;
        let rows = sure_rows(sample, is_even, is_numbered, is_boxed);
        let mut alphabet = Characters::default();
        rows.iter().for_each(|row| alphabet.add(&row.this.characters));
        options.colors.iter().for_each(|(named, _)| alphabet.add(&Characters::of(named)));

        let fielded = || rows.iter().filter_map(|row| row.this.fielded);
        let is_fielded = options.split != Some(Split::Characters) && are_fields(&rows);
        let has_unlit_mark = DOTS.chars().chain(FAINT.chars()).any(|mark| alphabet.contains(mark));
        let has_inner_spaces = rows.iter().any(|row| row.this.line.text.trim().contains(' '));
        let is_ragged = has_ragged_rows(sample, &alphabet);
        let mut judge = Self {
            is_literal: options.is_literal,
            is_even: is_even && !is_ragged,
            is_numbered,
            is_boxed,
            is_tall: is_ragged || rows.iter().any(Context::lines_up),
            is_ragged,
            delimiter: fielded().next().filter(|_| is_fielded).map(|fielded| DELIMITERS[fielded.delimiter]),
            has_holes: fielded().any(|fielded| fielded.has_holes),
            has_spaces: !has_unlit_mark || alphabet.len() == 1 || has_inner_spaces && !is_fielded,
            padded_widths: rows.iter().map(|row| row.this.padded_width()).collect(),
            has_rulers: false,
            has_dividers: false,
            has_floors: false,
            rule_marks: Characters::default(),
            alphabet,
        };
        let blocks = judge.blocks(sample);
        let are_numbers_named = options.has_scale() && judge.alphabet.has_digits();
        judge.has_rulers =
            is_numbered || judge.is_tall && !are_numbers_named && are_rulers(sample, &judge.alphabet, blocks.len());
        judge.has_dividers = !is_ragged && are_divided(&blocks, options);
        let is_over_row =
            |context: Context| context.after.is_some_and(|after| !judge.is_foreign(after) && after.may_be_row());
        let mut rules = Context::all(sample).filter(|it| it.this.kind == LineKind::Rule && judge.is_foreign(it.this));
        let is_apart = |it: &Context| {
            let is_row = |other: &Shape| other.margins.fits && !other.is_like_a_caption();
            it.this.margins.fits && !it.adjacent().any(is_row) && judge.is_tall
        };
        let mut rule_marks = Characters::default();
        rules.clone().filter(is_apart).for_each(|rule| rule_marks.add(&rule.this.characters));
        judge.has_floors = is_ragged && !rules.any(is_over_row);
        judge.rule_marks = rule_marks;
        judge
    }

    /// The runs of lines that line up. For each, the heights of the pieces between its lines of foreign characters.
    fn blocks(&self, sample: &[Shape]) -> Vec<Vec<usize>> {
        let mut blocks: Vec<Vec<usize>> = Vec::new();
        let mut is_open = false;
        for context in Context::all(sample) {
            let this = context.this;
            let is_blank_row = this.kind == LineKind::Blank && this.margins.fits;
            let is_member = is_blank_row || this.may_be_row() && !this.is_like_a_caption() && context.lines_up();
            if is_member && !(is_open && context.before.is_some()) {
                blocks.push(vec![0]);
            }
            is_open = is_member;
            match blocks.last_mut().filter(|_| is_member) {
                Some(pieces) if self.is_foreign(this) && may_divide(this) => pieces.push(0),
                Some(pieces) => *pieces.last_mut().expect("a block has a piece") += 1,
                None => {}
            }
        }
        blocks
    }

    pub fn role(&self, context: Context) -> Role {
        let this = context.this;
        match this.kind {
            LineKind::Separator => Role::End,
            _ if self.is_literal && this.line.text.is_empty() => Role::Blank,
            _ if self.is_literal => Role::Row,
            _ if self.is_spoilt_row(this) => Role::Row,
            _ if reads_as_text(this) && !self.is_made_of_cells(this) => self.role_of_words(context),
            _ if is_marked(context) => Role::Row,
            _ if self.has_rulers && may_be_ruler(context) => Role::Ruler,
            _ if self.is_boxed && is_lid(&this.line.text) => Role::End,
            _ if self.is_empty(this) && self.is_row_with_nothing_lit(this) => Role::Row,
            _ if self.is_empty(this) => Role::Blank,
            _ if self.is_row(context) => Role::Row,
            _ if this.characters.iter().any(char::is_alphanumeric) || this.margins.remark.is_some() => Role::Text,
            _ if this.characters.len() > 3 => Role::Text,
            _ => Role::End,
        }
    }

    fn is_foreign(&self, shape: &Shape) -> bool {
        shape.characters.shared(&self.alphabet) == 0
    }

    fn is_made_of_cells(&self, shape: &Shape) -> bool {
        let are_all_known = shape.characters.shared(&self.alphabet) == shape.characters.len();
        // In a grid of letters that has no spaces, a line with a space is prose.
        let has_stray_space = !self.has_spaces && self.delimiter.is_none() && shape.line.text.trim().contains(' ');
        are_all_known && !has_stray_space && (self.delimiter.is_none() || shape.fielded.is_some())
    }

    /// Whether a line would be a row if all of its bytes had been decoded. It is kept, so that it is refused.
    fn is_spoilt_row(&self, shape: &Shape) -> bool {
        let text = &shape.line.text;
        shape.characters.contains(UNDECODED) && !may_have_word(text) && self.known_share(text) > 0.5
    }

    /// The share of the visible characters of `text` that are in the alphabet.
    fn known_share(&self, text: &str) -> f64 {
        let visible = || text.chars().filter(|character| !character.is_whitespace());
        visible().filter(|&character| self.alphabet.contains(character)).count() as f64 / visible().count() as f64
    }

    /// Whether a line has nothing but white space or delimiters.
    fn is_empty(&self, shape: &Shape) -> bool {
        let is_delimiter = |character: char| Some(character) == self.delimiter;
        shape.characters.len() <= 1 && shape.characters.iter().all(is_delimiter)
    }

    fn is_row_with_nothing_lit(&self, shape: &Shape) -> bool {
        match self.delimiter {
            _ if self.is_numbered || self.is_boxed || shape.margins.remark.is_some() && !self.has_spaces => false,
            Some(delimiter) if delimiter != DELIMITERS[SPACES] => self.has_holes && shape.line.text.contains(delimiter),
            _ if self.is_even && shape.margins.fits && self.delimiter.is_none() => !shape.line.text.is_empty(),
            _ => self.has_spaces && shape.padded_width() >= self.padded_widths.least().max(1),
        }
    }

    /// For a line that has no words.
    fn is_row(&self, context: Context) -> bool {
        let this = context.this;
        let is_blank_row = |other: &Shape| other.kind == LineKind::Blank && other.margins.fits && this.margins.fits;
        let lines_up = context.lines_up() || context.adjacent().any(is_blank_row) || this.margins.fits && !self.is_tall;
        let are_all_known = this.characters.shared(&self.alphabet) == this.characters.len();
        if self.is_numbered {
            return lines_up && are_all_known && !this.characters.has_digits();
        }
        if let Some(remark) = this.margins.remark.as_ref().filter(|_| !this.margins.fits) {
            let is_set_off = remark.column > this.length.columns + 1;
            return are_all_known && (is_set_off || lines_up && this.width() > 2);
        }
        if is_stroke(this) {
            return self.is_stroke_a_row(context, lines_up);
        }
        let is_in_rectangle = lines_up && (this.margins.fits || !self.is_even);
        let has_company = context.neighbors().any(|neighbor| !self.is_foreign(neighbor));
        // A drawing that touches the rows is part of them, and one that stands apart is a title.
        if this.kind == LineKind::Symbols && has_company && this.characters.len() > 1 && !self.is_boxed {
            return true;
        }
        if self.is_foreign(this) && (this.kind != LineKind::Symbols || self.is_even) {
            return is_in_rectangle && self.may_be_foreign_row(this) && this.margins.remark.is_none();
        }
        let is_mostly_known = are_all_known || self.known_share(&this.line.text) >= 0.5;
        match this.kind {
            _ if is_in_rectangle => true,
            LineKind::Symbols => is_mostly_known || !self.is_even,
            LineKind::Number if lines_up => are_all_known,
            LineKind::Number if self.is_even => false,
            LineKind::Number => are_all_known && (self.is_ragged || !self.is_tall && this.width() > 2),
            _ if this.characters.has_digits() => are_all_known && (lines_up || !self.is_even),
            _ => are_all_known && this.kind == LineKind::Mixed || is_mostly_known && has_company,
        }
    }

    /// The one place that tells a row of like cells from a rule.
    fn is_stroke_a_row(&self, context: Context, lines_up: bool) -> bool {
        let this = context.this;
        let widest = self.padded_widths.most();
        let sticks_out = this.width() > widest + widest / 4 + 1;
        if !self.is_foreign(this) {
            // Dots by themselves show progress.
            let is_unlit = this.characters.iter().any(|it| DOTS.contains(it) || FAINT.contains(it) && !self.is_ragged);
            let has_company = context.neighbors().count() > 0;
            let is_loose = if has_company { self.is_ragged } else { !self.is_even && !is_unlit || !self.is_tall };
            return lines_up
                || is_loose
                    && (!sticks_out || self.has_spaces && (this.indent() > 0 || this.characters.contains('#')));
        }
        let is_in_rectangle = match this.kind {
            _ if !self.is_ragged => lines_up && (this.margins.fits || !self.is_even),
            LineKind::Rule => self.has_floors && !sticks_out,
            _ => true,
        };
        is_in_rectangle && self.may_be_foreign_row(this) && this.margins.remark.is_none()
    }

    /// Whether a line that is in the rectangle, but shares no character with the rows, is one of them.
    fn may_be_foreign_row(&self, shape: &Shape) -> bool {
        let can_hold_cells = self.delimiter.is_none() || self.is_ragged || shape.fielded.is_some();
        let is_rule = shape.characters.shared(&self.rule_marks) > 0;
        can_hold_cells && !is_rule && !self.is_boxed && !(self.has_dividers && may_divide(shape))
    }

    /// For a line that reads as text, and has characters that are no cells.
    fn role_of_words(&self, context: Context) -> Role {
        let this = context.this;
        let text = &this.line.text;
        if self.is_boxed && is_lid(text) && !this.margins.has_sides {
            return Role::End;
        }
        if this.margins.has_sides && self.is_boxed {
            return Role::RowWithWords;
        }
        if is_banner(text.trim()) {
            return Role::Text;
        }
        let is_cells = |other: &&Shape| !self.is_foreign(other) && (other.may_be_row() || is_walled(other));
        let rows = || context.adjacent().filter(is_cells);
        let lines_up = rows().any(|row| row.is_as_wide_as(this)) && (this.margins.fits || !self.is_even);
        let first_word = words(text).next().map_or(0, |word| word.start);
        let drawn = text[..first_word].trim_end();
        let drawn_width = drawn.chars().count();
        let starts_as_a_row = rows().any(|row| drawn_width >= row.width().max(3)) && self.known_share(drawn) > 0.8;
        let is_amid_cells = is_walled(this) && self.known_share(drawn) > 0.0 || self.share_of_symbols(text) > 0.4;
        let is_centred = this.indent() > 0 && rows().count() == 2 && !names_a_step(text);
        if !(starts_as_a_row || lines_up && (is_amid_cells || is_centred)) {
            return Role::Text;
        }
        // Letters that happen to stand together, with no space around them, are cells like any others.
        let is_packed = !text.contains(' ') && !text.contains(['|', '│', '║']);
        if is_packed && lines_up { Role::Row } else { Role::RowWithWords }
    }

    /// The share of the visible characters of `text` that are cells, and no letters or digits.
    fn share_of_symbols(&self, text: &str) -> f64 {
        let symbols = text.chars().filter(|&it| !it.is_alphanumeric() && self.alphabet.contains(it)).count();
        symbols as f64 / text.chars().filter(|character| !character.is_whitespace()).count() as f64
    }
}

/// A lone word is text if it has spaces around it, which a row of letters has not.
fn reads_as_text(shape: &Shape) -> bool {
    shape.is_like_a_caption() || shape.kind == LineKind::Word && shape.indent() + shape.trailing_spaces > 0
}

/// Whether lines of foreign characters end the frames: nothing else does, and they come at even steps.
fn are_divided(blocks: &[Vec<usize>], options: &ReadOptions) -> bool {
    let heights: Vec<usize> = blocks.iter().flatten().copied().filter(|&height| height > 0).collect();
    let Some((last, whole)) = heights.split_last() else { return false };
    let are_all = |height: usize| whole.iter().all(|&other| other == height) && *last <= height;
    match options.rows {
        _ if options.separator.is_some() || options.is_cut_by_caller => false,
        Some(rows) => are_all(rows),
        None if blocks.len() > 1 => false,
        // With no such line in the sample, the first frame may only be too tall for it.
        None if whole.is_empty() => blocks[0].len() == 1,
        None => are_all(whole[0]) && (whole.len() > 1 || *last == whole[0] && *last > 1),
    }
}
