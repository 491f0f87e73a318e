//! Learns the width of a printed grid, and the characters of its cells, from the lines that are
//! surely rows.
//!
//! A row lines up with the line next to it, and a caption does not.

use super::characters::Characters;
use super::extent::Extent;
use super::kind::LineKind;
use super::layout::Layout;
use super::row_numbers::step_between;
use super::rulers::may_be_ruler;
use super::shape::{Context, Shape};
use super::sides::Sides;
use super::transcript::Place;
use super::words::is_walled;
use crate::input::caption::names_a_step;
use crate::input::fields::{DELIMITERS, SPACES};
use crate::input::options::{ReadOptions, Split};
use crate::model::hues::{DOTS, FAINT};

/// What the sure rows of a printed grid have in common, against which other lines are compared.
pub struct Rectangle {
    pub alphabet: Characters,
    /// Whether all rows end at one right edge.
    pub is_even: bool,
    /// Whether the rows of one frame differ in width. Frames that only grow are neither even nor
    /// ragged.
    pub is_ragged: bool,
    /// Whether rows have other rows next to them. If not, each frame has one row.
    pub is_tall: bool,
    pub is_numbered: bool,
    pub is_boxed: bool,
    /// What stands between the cells of nearly all rows.
    pub delimiter: Option<char>,
    /// Whether some field is empty.
    pub has_holes: bool,
    /// Whether spaces may be cells.
    pub has_spaces: bool,
    pub padded_widths: Extent,
    /// Where the first row was printed.
    pub start: Option<Place>,
}

impl Rectangle {
    pub fn of(sample: &[Shape], layout: &Layout, options: &ReadOptions) -> Self {
        let rows = sure_rows(sample, layout);
        let mut alphabet = Characters::default();
        for row in &rows {
            alphabet.add(&row.this.characters);
        }
        for (named, _) in &options.colors {
            alphabet.add(&Characters::of(named));
        }
        let fielded = || rows.iter().filter_map(|row| row.this.fielded);
        let is_fielded = options.split != Some(Split::Characters) && are_fields(&rows);
        let has_unlit_mark = DOTS
            .chars()
            .chain(FAINT.chars())
            .any(|mark| alphabet.contains(mark));
        let has_inner_spaces = rows
            .iter()
            .any(|row| row.this.line.text.trim().contains(' '));
        let is_ragged = has_ragged_rows(sample, &alphabet);
        Self {
            is_even: layout.edges.are_even() && !is_ragged,
            is_ragged,
            is_tall: is_ragged || rows.iter().any(Context::lines_up),
            is_numbered: layout.row_numbers.is_some(),
            is_boxed: layout.sides == Sides::Box,
            delimiter: fielded()
                .next()
                .filter(|_| is_fielded)
                .map(|fielded| DELIMITERS[fielded.delimiter]),
            has_holes: fielded().any(|fielded| fielded.has_holes),
            has_spaces: !has_unlit_mark || alphabet.len() == 1 || has_inner_spaces && !is_fielded,
            padded_widths: rows.iter().map(|row| row.this.padded_width()).collect(),
            start: rows.iter().map(|row| row.this.line.place).min(),
            alphabet,
        }
    }

    /// Whether no character of a line is in the alphabet.
    pub fn is_foreign(&self, shape: &Shape) -> bool {
        shape.characters.shared(&self.alphabet) == 0
    }

    /// Whether every character of a line is in the alphabet.
    pub fn knows_all(&self, shape: &Shape) -> bool {
        self.alphabet.holds_all(&shape.characters)
    }

    /// The share of the visible characters of `text` that are in the alphabet.
    pub fn known_share(&self, text: &str) -> f64 {
        let visible = || text.chars().filter(|character| !character.is_whitespace());
        let known = visible()
            .filter(|&character| self.alphabet.contains(character))
            .count();
        known as f64 / visible().count() as f64
    }

    /// Whether a line is as wide as a row next to it, or as the rectangle where frames have one
    /// row.
    pub fn lines_up(&self, context: Context) -> bool {
        let fits = context.this.margins.fits;
        let is_blank_row = |other: &Shape| other.kind == LineKind::Blank && other.margins.fits;
        let has_words_in_walls = |other: &Shape| {
            other.kind == LineKind::Prose && other.is_as_wide_as(context.this) && is_walled(other)
        };
        context.lines_up()
            || context.adjacent().any(has_words_in_walls)
            || fits && (!self.is_tall || context.adjacent().any(is_blank_row))
    }

    /// Whether a line lines up, and does so within any right edge.
    pub fn holds(&self, context: Context) -> bool {
        self.lines_up(context) && (context.this.margins.fits || !self.is_even)
    }
}

/// Whether something around a line shows that it is a row: brackets, sides, or a number that is in
/// step with another.
pub fn is_marked(context: Context) -> bool {
    let Context { this, .. } = context;
    let is_in_step = |other: &Shape| {
        let numbers = other.margins.row_number.zip(this.margins.row_number);
        numbers.is_some_and(|(one, other)| step_between(one, other).is_some())
    };
    this.line.is_listed || this.margins.has_sides || context.adjacent().any(is_in_step)
}

fn sure_rows<'a>(sample: &'a [Shape], layout: &Layout) -> Vec<Context<'a>> {
    let is_even = layout.edges.are_even();
    let are_all_marked = layout.row_numbers.is_some() || layout.sides == Sides::Box;
    let is_inside_edges = |context: &Context| {
        let margins = &context.this.margins;
        let is_bullet = margins.remark.is_some() && context.this.characters.len() == 1;
        let fits = if is_even { margins.fits } else { !is_bullet };
        is_marked(*context) || fits && !are_all_marked && !may_be_ruler(*context)
    };
    let candidates = Context::all(sample).filter(is_inside_edges);
    let mut rows: Vec<Context> = candidates.clone().filter(is_row_of_symbols).collect();

    // Digits and letters are cells only if a good share of the rows are made of them.
    let symbol_rows = rows.len();
    for kind in [LineKind::Number, LineKind::Word] {
        let is_step = |shape: &Shape| shape.is_like_a_caption() && names_a_step(&shape.line.text);
        let is_alike = |context: &Context| {
            context.this.kind == kind && context.has_twin() && !is_step(context.this)
        };
        let alike: Vec<Context> = candidates.clone().filter(is_alike).collect();
        if is_even || 4 * alike.len() >= symbol_rows {
            rows.extend(alike);
        }
    }
    if rows.is_empty() {
        rows.extend(Context::all(sample).filter(is_row_for_want_of_others));
    }
    rows
}

fn is_row_of_symbols(context: &Context) -> bool {
    let this = context.this;
    let is_akin = |other: &Shape| {
        other.characters.shared(&this.characters) > 0 && !other.characters.has_digits()
    };
    // Bars of one mark and several lengths are a drawing, such as a triangle.
    let is_longer_or_shorter = |other: &Shape| {
        other.characters.len() == 1
            && other.characters.holds_all(&this.characters)
            && other.width() != this.width()
    };
    match this.kind {
        LineKind::Blank | LineKind::Separator | LineKind::ProgressBar | LineKind::Prose => false,
        _ if is_marked(*context) => true,
        LineKind::Rule if context.neighbors().any(is_longer_or_shorter) => true,
        LineKind::Rule => this.characters.contains('#') && (context.lines_up() || this.width() < 8),
        LineKind::Symbols => !this.is_stroke() || this.indent() > 0 || context.lines_up(),
        LineKind::Mixed if this.is_like_a_caption() => context.has_twin(),
        LineKind::Mixed if this.characters.has_digits() => {
            context.lines_up() && !this.is_fraction()
        }
        LineKind::Mixed if this.margins.fits || this.indent() > 0 => true,
        LineKind::Mixed => context.lines_up() || context.neighbors().any(is_akin),
        LineKind::Number | LineKind::Word => false,
    }
}

fn is_row_for_want_of_others(context: &Context) -> bool {
    match context.this.kind {
        LineKind::Symbols | LineKind::Number | LineKind::Mixed => !context.this.is_like_a_caption(),
        LineKind::Rule => context.has_twin() || context.this.characters.contains('#'),
        _ => false,
    }
}

/// Whether nearly all `rows` have delimiters between their cells. Lone cells among spaces only look
/// so.
fn are_fields(rows: &[Context]) -> bool {
    let is_fielded = |row: &&Context| {
        let Some(fielded) = row.this.fielded else {
            return false;
        };
        let before = row.before.and_then(|before| before.fielded);
        fielded.delimiter != SPACES || before.is_none_or(|before| before.count == fielded.count)
    };
    10 * rows.iter().filter(is_fielded).count() >= 9 * rows.len()
}

/// Whether two lines of cells that differ in width follow each other. The last line may only have
/// been cut off.
fn has_ragged_rows(sample: &[Shape], alphabet: &Characters) -> bool {
    let is_cells = |shape: &Shape| {
        let is_counter = shape.kind == LineKind::Number && shape.width() < 4;
        let is_text = shape.kind == LineKind::Word || shape.is_like_a_caption() || is_counter;
        shape.may_be_row() && !is_text && alphabet.holds_all(&shape.characters)
    };
    let is_rule_by = |rule: &Shape, row: &Shape| {
        rule.may_divide() && row.margins.fits && rule.width() > row.width()
    };
    Context::all(sample).any(|context| {
        let (Some(upper), lower, Some(_)) = (context.before, context.this, context.after) else {
            return false;
        };
        let are_rows = is_cells(upper)
            && is_cells(lower)
            && !is_rule_by(upper, lower)
            && !is_rule_by(lower, upper);
        are_rows && !upper.lines_up_with(lower)
    })
}
