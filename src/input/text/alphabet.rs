//! The lines of a sample that are rows beyond doubt, whose characters are the alphabet of cells.
//!
//! Rows come in company: a row lines up with the line next to it, and a caption does not.

use super::characters::Characters;
use super::kind::LineKind;
use super::row_numbers::step_between;
use super::rulers::may_be_ruler;
use super::shape::{Context, Shape};
use crate::input::caption::names_a_step;
use crate::input::fields::SPACES;

/// The lines that are rows beyond doubt.
pub fn sure_rows(sample: &[Shape], is_even: bool, is_numbered: bool, is_boxed: bool) -> Vec<Context<'_>> {
    let is_candidate = |context: &Context| {
        let this = context.this;
        let is_bullet = !is_even && this.margins.remark.is_some() && this.characters.len() == 1;
        let is_in_rectangle = !is_numbered && !is_boxed && (this.margins.fits || !is_even) && !may_be_ruler(*context);
        is_marked(*context) || is_in_rectangle && !is_bullet
    };
    let candidates = Context::all(sample).filter(is_candidate);
    let is_symbols = |context: &Context| {
        let this = context.this;
        let is_akin = |other: &Shape| other.characters.shared(&this.characters) > 0 && !other.characters.has_digits();
        match this.kind {
            LineKind::Blank | LineKind::Separator | LineKind::Prose => false,
            _ if is_marked(*context) => true,
            LineKind::Rule => this.characters.contains('#') && (context.lines_up() || this.width() < 8),
            LineKind::Symbols => {
                this.characters.len() > 1 || this.width() < 3 || this.indent() > 0 || context.lines_up()
            }
            LineKind::Mixed if this.is_like_a_caption() => context.has_twin(),
            LineKind::Mixed if this.characters.has_digits() => context.lines_up() && !this.is_fraction(),
            LineKind::Mixed => {
                context.lines_up() || context.neighbors().any(is_akin) || this.indent() > 0 || this.margins.fits
            }
            _ => false,
        }
    };
    let mut rows: Vec<Context> = candidates.clone().filter(is_symbols).collect();
    // Digits and letters are cells only if a good share of the rows are made of them.
    let symbol_rows = rows.len();
    for kind in [LineKind::Number, LineKind::Word] {
        let is_alike = |context: &Context| {
            let this = context.this;
            this.kind == kind && !is_step_caption(this) && context.has_twin()
        };
        let alike: Vec<Context> = candidates.clone().filter(is_alike).collect();
        if 4 * alike.len() >= symbol_rows || is_even {
            rows.extend(alike);
        }
    }
    if rows.is_empty() {
        let is_lone_row = |context: &Context| match context.this.kind {
            LineKind::Symbols | LineKind::Number | LineKind::Mixed => !context.this.is_like_a_caption(),
            LineKind::Rule => context.has_twin() || context.this.characters.contains('#'),
            _ => false,
        };
        rows.extend(Context::all(sample).filter(is_lone_row));
    }
    rows
}

fn is_step_caption(shape: &Shape) -> bool {
    shape.is_like_a_caption() && names_a_step(&shape.line.text)
}

/// Whether something around a line shows that it is a row: brackets, sides, or a number that is in step with another.
pub fn is_marked(context: Context) -> bool {
    let Context { this, .. } = context;
    let is_in_step = |other: &Shape| {
        let numbers = other.margins.row_number.zip(this.margins.row_number);
        numbers.is_some_and(|(one, other)| step_between(one, other).is_some())
    };
    this.line.is_listed || this.margins.has_sides || context.adjacent().any(is_in_step)
}

/// Whether nearly all `rows` have delimiters between their cells. Lone cells among spaces only look so.
pub fn are_fields(rows: &[Context]) -> bool {
    let is_fielded = |row: &&Context| {
        let count_before = row.before.and_then(|before| before.fielded).map(|before| before.count);
        row.this.fielded.is_some_and(|it| it.delimiter != SPACES || count_before.is_none_or(|count| count == it.count))
    };
    10 * rows.iter().filter(is_fielded).count() >= 9 * rows.len()
}

/// Whether a line is one mark over and over, as a rule is.
pub fn is_stroke(shape: &Shape) -> bool {
    let is_one_mark = shape.kind == LineKind::Symbols && shape.characters.len() == 1 && shape.fielded.is_none();
    shape.kind == LineKind::Rule || is_one_mark && shape.width() > 2 && !shape.line.text.trim_end().contains(' ')
}

/// Whether a line could be what a program prints between frames: a stroke or a counter.
pub fn may_divide(shape: &Shape) -> bool {
    is_stroke(shape) || shape.kind == LineKind::Number
}

/// Whether two lines of cells that differ in width follow each other. The last line may only have been cut off.
pub fn has_ragged_rows(sample: &[Shape], alphabet: &Characters) -> bool {
    let is_cells = |shape: &Shape| {
        let has_look = matches!(shape.kind, LineKind::Symbols | LineKind::Mixed | LineKind::Number | LineKind::Rule);
        has_look && shape.characters.shared(alphabet) == shape.characters.len() && !shape.is_like_a_caption()
    };
    let pairs = Context::all(sample).filter(|context| context.after.is_some());
    let pairs = pairs.filter_map(|context| context.before.map(|before| (before, context.this)));
    let is_ragged =
        |(upper, lower): &(&Shape, &Shape)| is_cells(upper) && is_cells(lower) && !upper.lines_up_with(lower);
    // A rule or a counter next to rows that fit the rectangle does not make them ragged.
    let is_divided = |(upper, lower): &(&Shape, &Shape)| {
        may_divide(upper) && lower.margins.fits && upper.width() > lower.width()
            || may_divide(lower) && upper.margins.fits && lower.width() > upper.width()
            || [upper, lower].iter().any(|shape| shape.kind == LineKind::Number && shape.width() < 4)
    };
    pairs.filter(is_ragged).any(|pair| !is_divided(&pair))
}
