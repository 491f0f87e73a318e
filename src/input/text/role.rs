//! Judges what each line is, by its neighbours and the input's dialect.

use super::characters::Characters;
use super::kind::LineKind;
use super::shape::Shape;
use super::survey::{Dialect, Space};
use super::transcript::{Context, Walk};
use crate::input::fields::{DELIMITERS, SPACES, fields, is_cell};
use crate::input::options::Split;
use crate::model::hues::{DOTS, FAINT};
use crate::model::symbol::glyph_count;
use crate::model::text::{UNDECODED, may_have_word};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role<'a> {
    /// The part of the line that holds its cells, which may have a remark after it.
    Row(&'a str),
    Blank,
    /// A rule or the separator.
    End,
    /// A caption or a log line.
    Text,
    Ruler,
    /// The top or the bottom of a box.
    Lid,
    /// It stands among rows and is much like them, but not enough.
    Unclear,
}

impl Dialect {
    pub fn role<'a>(&self, context: Context<'a>, walk: &Walk) -> Role<'a> {
        let (this, is_numbered) = (context.this, walk.gutter.numbers);
        let row = Role::Row(&this.line.text);
        let row_or = |is_row: bool, otherwise: Role<'a>| if is_row { row } else { otherwise };
        match this.kind {
            LineKind::Separator => Role::End,
            _ if this.row_number.is_some() || this.line.is_listed => row,
            _ if self.has_rulers && context.may_be_ruler() => Role::Ruler,
            _ if walk.is_lid(context) => Role::Lid,
            _ if walk.is_surely_row(context) && (walk.options.is_literal || self.could_hold(this)) => row,
            _ if walk.options.is_literal => Role::Blank,
            _ if this.kind == LineKind::Blank || self.is_only_delimiters(&this.characters) => {
                row_or(!is_numbered && self.is_blank_row(context), Role::Blank)
            }
            LineKind::Rule => row_or(!is_numbered && self.is_uniform_row(context), Role::End),
            _ if context.is_long_stroke() => Role::End,
            _ if is_numbered => Role::Text,
            _ => self.row_or_text(context),
        }
    }

    /// The part of a line in this `role` that is cells, or would be if all of its bytes had been decoded.
    pub fn possible_cells<'a>(&self, role: Role<'a>, line: &'a Shape) -> &'a str {
        let text = &line.line.text;
        let is_spoilt_row =
            || text.contains(UNDECODED) && !may_have_word(text) && self.known_share(text, &line.characters) > 0.5;
        match role {
            Role::Row(cells) => cells,
            Role::Unclear => text,
            Role::Text if is_spoilt_row() => text,
            _ => "",
        }
    }

    /// Whether a line of the rows' width could be cut into cells as they are. A solid rule has no fields.
    fn could_hold(&self, line: &Shape) -> bool {
        match line.kind {
            LineKind::Blank => self.split != Split::Fields && !matches!(self.space, Space::Margin(_)),
            LineKind::Rule => self.split == Split::Characters || line.fielded.is_some(),
            _ => !self.is_only_delimiters(&line.characters),
        }
    }

    pub fn without_margins<'a>(&self, row: &'a str) -> &'a str {
        if self.split == Split::Fields {
            return row;
        }
        let row = &row[self.indent.min(row.len() - row.trim_start_matches([' ', '\t']).len())..];
        if matches!(self.space, Space::Margin(_)) { row.trim_end() } else { row }
    }

    fn is_only_delimiters(&self, characters: &Characters) -> bool {
        self.split == Split::Fields && characters.len() == 1 && characters.contains(DELIMITERS[self.delimiter])
    }

    fn is_blank_row(&self, context: Context) -> bool {
        let this = context.this;
        if self.split == Split::Fields {
            return self.has_holes && self.delimiter != SPACES && this.line.text.contains(DELIMITERS[self.delimiter]);
        }
        self.space == Space::Background && this.padded_width >= self.padded_widths.least().max(1)
    }

    /// Whether a line that looks like a rule is a row whose cells are all alike.
    fn is_uniform_row(&self, context: Context) -> bool {
        let this = context.this;
        let is_long = this.width > self.padded_widths.most();
        if this.characters.contains('#') {
            return context.lines_up() || !is_long || this.width < 8 || self.is_ragged;
        }
        if self.alphabet.len() == 1 && self.alphabet.iter().all(|it| DOTS.contains(it)) && this.characters.contains('*')
        {
            return context.lines_up();
        }
        let is_faint = this.characters.iter().any(|character| FAINT.contains(character));
        let may_stand_alone = !is_faint && context.neighbors().count() == 0 || self.is_ragged;
        this.characters.shared(&self.alphabet) == this.characters.len()
            && (context.lines_up() || may_stand_alone && !is_long)
    }

    /// The share of the glyphs of `text` that are in the alphabet, leaving out white space.
    fn known_share(&self, text: &str, characters: &Characters) -> f64 {
        if characters.shared(&self.alphabet) == characters.len() {
            return 1.0;
        }
        let visible = || text.chars().filter(|character| !character.is_whitespace());
        visible().filter(|&character| self.alphabet.contains(character)).count() as f64 / visible().count() as f64
    }

    fn row_or_text<'a>(&self, context: Context<'a>) -> Role<'a> {
        let this = context.this;
        let (text, known) = (&this.line.text, self.known_share(&this.line.text, &this.characters));
        let (all, most, some) = (known == 1.0, known >= 0.5, known > 0.0);
        let company = context.neighbors().filter(|it| it.characters.shared(&self.alphabet) > 0).count();
        let (lines_up, is_inside, has_digits) = (context.lines_up(), company == 2, this.characters.has_digits());
        let is_fellow = |other: &Shape| other.lines_up_with(this) && other.characters.shared(&self.alphabet) > 0;
        let is_uneven = self.is_ragged || self.space == Space::Background;
        let is_row = match this.kind {
            // A row of dots all by itself shows progress.
            LineKind::Symbols
                if company == 0 && !lines_up && self.is_tall && this.width >= 3 && self.space != Space::Background =>
            {
                some && text.trim().chars().any(|character| !DOTS.contains(character))
            }
            LineKind::Symbols => {
                some || lines_up || self.is_stripped && company == 1 && context.neighbors().count() == 1
            }
            LineKind::Mixed | LineKind::Word if this.is_plain() && context.neighbors().any(is_fellow) => true,
            LineKind::Mixed if has_digits => all && (is_uneven || !self.is_tall) || most && lines_up,
            LineKind::Mixed => all || most && company > 0 || lines_up && is_inside,
            LineKind::Number if !self.is_tall => !(self.has_counters && this.width < self.padded_widths.most()),
            LineKind::Number if self.has_counters && this.fielded.is_none() && !context.has_twin() => false,
            LineKind::Number if lines_up => some || is_inside || this.line.is_unlabelled,
            LineKind::Number => {
                all && context.neighbors().any(|it| it.kind == LineKind::Number && 2 * this.width >= it.width)
            }
            LineKind::Word => {
                lines_up && (most || some && context.has_twin() && company > 0) || all && is_uneven && company > 0
            }
            _ if self.split == Split::Fields && all && this.fielded.is_none() => false,
            _ => {
                let has_twin = context.after.into_iter().chain(context.before).any(|it| it.is_as_wide_as(this));
                all && has_twin && (self.space != Space::Margin(0) || !self.is_tall)
                    || lines_up && is_inside && most && !has_digits
            }
        };
        if is_row {
            return Role::Row(text);
        }
        match self.before_remark(context) {
            Some(cells) => Role::Row(cells),
            None if is_inside && most && matches!(this.kind, LineKind::Word | LineKind::Mixed) && !has_digits => {
                Role::Unclear
            }
            None if self.has_one_bad_field(context) => Role::Unclear,
            None => Role::Text,
        }
    }

    /// Whether the line would be a row of a table but for one field, such as `n/a`.
    fn has_one_bad_field(&self, context: Context) -> bool {
        if self.split != Split::Fields || self.delimiter == SPACES {
            return false;
        }
        let filled = || fields(&context.this.line.text, self.delimiter).filter(|field| !field.is_empty());
        let count = filled().count();
        let fits = context.neighbors().any(|neighbor| neighbor.fielded.is_some_and(|fielded| fielded.count == count));
        fits && filled().filter(|field| !is_cell(field)).count() == 1
    }

    /// The cells of a row that has a remark after it, as in `#.G..#   G(200)`.
    fn before_remark<'a>(&self, context: Context<'a>) -> Option<&'a str> {
        let (Split::Characters, Space::Margin(indent)) = (self.split, self.space) else { return None };
        let up_to_remark = |text: &'a str| {
            let start = text.len() - text.trim_start().len();
            text[start..].find([' ', '\t']).map_or(text, |length| &text[..start + length])
        };
        let cells = up_to_remark(&context.this.line.text);
        let width = glyph_count(cells);
        let lines_up = [context.before, context.after].into_iter().flatten().any(|neighbor| {
            neighbor.kind != LineKind::Blank && glyph_count(up_to_remark(&neighbor.line.text)) == width
        });
        let is_usual = |character: char| DOTS.contains(character) || character == '#';
        let known = cells.chars().filter(|&character| is_usual(character) || self.alphabet.contains(character)).count();
        let is_row = lines_up && width >= indent + 3 && cells.len() < context.this.line.text.trim_end().len();
        (is_row && cells.contains(is_usual) && 2 * known >= width - indent).then_some(cells)
    }
}
