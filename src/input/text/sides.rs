//! Finds what encloses every row and is no cell: the sides of a box, or quotes and brackets.

use super::kind::{LineKind, is_lid};
use super::rulers::counts_columns;
use super::shape::Shape;
use crate::input::fields::BARS;

pub const SIDES: [char; 4] = ['|', '│', '║', '┃'];

/// The kind of delimiter, if any, that stands at both ends of every row and is stripped from it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Sides {
    #[default]
    None,
    /// A box with both of its lids, or bars between all the cells and around them.
    Box,
    /// Each row is a string, as source code lists it, or a list on a screen.
    Quotes,
}

impl Sides {
    pub fn of(sample: &[Shape]) -> Self {
        if encloses_all(sample, Self::Quotes) {
            return Self::Quotes;
        }
        let mut sided = sample
            .iter()
            .filter(|shape| Self::Box.inside(shape).is_some());
        if encloses_all(sample, Self::Box) && (sided.all(has_inner_bars) || has_all_lids(sample)) {
            return Self::Box;
        }
        Self::None
    }

    /// `shape` without its sides.
    pub fn strip(self, shape: Shape) -> Shape {
        let Some(inside) = self.inside(&shape) else {
            return shape;
        };
        let bytes = shape.line.range_of(inside);
        let mut shape = shape.cut_to(bytes);
        shape.margins.has_sides = true;
        shape
    }

    fn inside(self, shape: &Shape) -> Option<&str> {
        let text = shape.line.text.trim();
        match self {
            Self::None => None,
            // Spaces at both ends are the unlit cells of a board with no sides, as in ` |X| `.
            Self::Box
                if has_inner_bars(shape) && shape.indent() > 0 && shape.trailing_spaces > 0 =>
            {
                None
            }
            // The left side may have gone as the mark of a row number.
            Self::Box if shape.margins.row_number.is_some() => {
                let open = shape.line.text.trim_end().strip_suffix(SIDES)?;
                Some(open.trim_start().strip_prefix(SIDES).unwrap_or(open))
            }
            Self::Box => text.strip_prefix(SIDES)?.strip_suffix(SIDES),
            Self::Quotes => {
                let text = text.trim_end_matches([',', ';']);
                let quoted = |quote: char| {
                    text.strip_prefix(quote)?
                        .strip_suffix(quote)
                        .filter(|it| !it.contains(quote))
                };
                let listed = text.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
                let listed = listed.map(|it| it.trim_start_matches('[').trim_end_matches(']'));
                quoted('"')
                    .or_else(|| quoted('\''))
                    .or(listed.filter(|it| !it.contains(['[', ']'])))
            }
        }
    }
}

fn has_inner_bars(shape: &Shape) -> bool {
    shape
        .fielded
        .is_some_and(|fielded| fielded.delimiter == BARS)
}

/// Whether some lines have these sides, and no line that is like a row lacks them.
fn encloses_all(sample: &[Shape], sides: Sides) -> bool {
    let is_enclosed = |shape: &Shape| sides.inside(shape).is_some();
    let is_bare_row = |at: usize| {
        let shape = &sample[at];
        let adjacent = [at.checked_sub(1), Some(at + 1)]
            .into_iter()
            .flatten()
            .filter_map(|other| sample.get(other));
        let is_row = match shape.kind {
            LineKind::Symbols => true,
            LineKind::Mixed | LineKind::Word => {
                shape.fielded.is_some()
                    || adjacent
                        .filter(|it| is_enclosed(it))
                        .any(|it| it.width() == shape.width())
            }
            LineKind::Number => sides == Sides::Quotes && shape.fielded.is_some(),
            _ => false,
        };
        is_row && !is_enclosed(shape) && !is_lid(&shape.line.text) && !counts_columns(shape)
    };
    sample
        .iter()
        .any(|shape| is_enclosed(shape) && shape.kind != LineKind::Prose)
        && !(0..sample.len()).any(is_bare_row)
}

/// Whether each run of lines with sides has a lid above it and below. The sample may end inside a
/// later box.
fn has_all_lids(sample: &[Shape]) -> bool {
    let has_sides = |shape: &Shape| Sides::Box.inside(shape).is_some();
    let mut closed = 0;
    for pair in sample.windows(2) {
        let outer = match (has_sides(&pair[0]), has_sides(&pair[1])) {
            (false, true) => &pair[0],
            (true, false) => &pair[1],
            _ => continue,
        };
        if !is_lid(&outer.line.text) {
            return false;
        }
        closed += usize::from(has_sides(&pair[0]));
    }
    closed > 0 && !has_sides(&sample[0])
}
