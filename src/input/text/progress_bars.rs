//! Tells the progress bars that a program prints beside its frames, such as `[==>  ]`, from rows.
//!
//! One line cannot show which it is, since `[##..]` may be a row in brackets, and `[___]` a paddle.
//! A sample can: some bar is partly filled, all have its length and its symbol, and no row is
//! drawn with brackets.

use super::kind::LineKind;
use super::shape::{Context, Shape};
use crate::input::line::Line;
use crate::input::options::{ReadOptions, Split};

/// What the part of a bar that is still to fill is made of.
const UNFILLED: [char; 9] = [' ', '.', '-', '_', '·', '░', '▒', '□', '○'];
/// What may stand at the front of the filled part.
const HEADS: [char; 8] = ['>', '▏', '▎', '▍', '▌', '▋', '▊', '▉'];
/// In characters, between the brackets.
const SHORTEST: usize = 3;

/// The verdict on which lines of an input are progress bars.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct ProgressBars {
    /// The first that is partly filled, if the input has any.
    example: Option<Fill>,
}

impl ProgressBars {
    /// `sample` is the lines as they were printed, with their brackets.
    pub fn of(sample: &[Line], options: &ReadOptions) -> Self {
        let are_brackets_cells = options.is_literal
            || options.split == Some(Split::Characters)
            || options.colors.iter().any(|(named, _)| named.contains('['));
        let mut fills = sample.iter().filter_map(|line| Fill::of(&line.text));
        let bars = Self {
            example: fills.find(Fill::is_partial),
        };
        if bars.example.is_some() && !are_brackets_cells && bars.stand_beside_rows(sample) {
            bars
        } else {
            Self::default()
        }
    }

    pub fn is_bar(self, line: &Line) -> bool {
        let Some(example) = self.example else {
            return false;
        };
        Fill::of(&line.text).is_some_and(|fill| fill.is_like(example))
    }

    /// Whether the other lines of `sample` have a row for each bar, and none of those is drawn with
    /// brackets.
    fn stand_beside_rows(self, sample: &[Line]) -> bool {
        let shapes: Vec<Shape> = sample.iter().cloned().map(Shape::of).collect();
        let mut bars = 0;
        let mut rows = 0;
        for context in Context::all(&shapes) {
            if self.is_bar(&context.this.line) {
                bars += 1;
            } else if has_drawn_brackets(&context.this.line.text) {
                return false;
            } else if is_like_a_row(context) {
                rows += 1;
            }
        }
        rows >= bars
    }
}

/// Whether `line` could be the example by which [`ProgressBars`] knows the others.
pub fn is_like_partial_bar(line: &Line) -> bool {
    Fill::of(&line.text).is_some_and(|fill| fill.is_partial())
}

/// How a line that looks like a progress bar is filled.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Fill {
    /// The symbol of the filled part, if that is more than a head.
    symbol: Option<char>,
    /// In characters, as `length` is.
    filled: usize,
    length: usize,
}

impl Fill {
    /// Reads brackets around a run of one symbol, perhaps a head, and a run of an unfilled mark.
    /// Only a remark may follow them, as in `[==>  ] 40%`.
    fn of(text: &str) -> Option<Self> {
        let (inside, after) = text.trim_start().strip_prefix('[')?.split_once(']')?;
        let unfilled_mark = inside.chars().last().filter(|it| UNFILLED.contains(it));
        let filled = inside.trim_end_matches(|it| Some(it) == unfilled_mark);
        let shaft = filled.strip_suffix(HEADS).unwrap_or(filled);
        let fill = Self {
            symbol: shaft.chars().next(),
            filled: filled.chars().count(),
            length: inside.chars().count(),
        };
        let is_last = after.trim().is_empty() || is_remark(after);
        (is_one_symbol(shaft) && is_last && fill.length >= SHORTEST).then_some(fill)
    }

    fn is_partial(&self) -> bool {
        self.symbol.is_some() && self.filled < self.length
    }

    fn is_like(self, example: Self) -> bool {
        self.length == example.length && (self.symbol.is_none() || self.symbol == example.symbol)
    }
}

/// Whether `text` is empty, or one symbol over and over.
fn is_one_symbol(text: &str) -> bool {
    let is_symbol = |it: char| !it.is_alphanumeric() && it != ' ' && it != '[';
    let first = text.chars().next();
    text.chars().all(|it| Some(it) == first && is_symbol(it))
}

/// Whether `text` is words or numbers, rather than more cells in brackets.
fn is_remark(text: &str) -> bool {
    text.contains(char::is_alphanumeric) && !text.trim_start().starts_with('[')
}

/// Whether the first brackets of `text` hold only symbols, as those of an array or a log do not.
fn has_drawn_brackets(text: &str) -> bool {
    let Some((_, rest)) = text.split_once('[') else {
        return false;
    };
    let inside = rest.split(']').next().unwrap_or(rest);
    !inside.contains(|it: char| it.is_alphanumeric() || ",'\"".contains(it))
}

/// Whether a line is no rule, caption or counter of frames.
fn is_like_a_row(context: Context) -> bool {
    let this = context.this;
    match this.kind {
        LineKind::Rule => false,
        LineKind::Number => this.fielded.is_some() || context.has_twin(),
        // The row of an array may hold words, such as `True`.
        LineKind::Prose => this.line.text.trim_end().ends_with(']'),
        _ => this.may_be_row() && !this.is_like_a_caption(),
    }
}
