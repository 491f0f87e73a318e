//! Decides whether lines of words, and short lists, are the rows or are remarks among them.
//!
//! `left right left` and `['N', 'E']` could be either. They are rows if there are more of them than
//! of other rows.

use rustc_hash::FxHashSet;

use super::items::{distinct, is_spelt, items};
use super::kind::LineKind;
use super::shape::Shape;
use crate::input::fields::is_cell;
use crate::input::line::Line;

/// The verdict on whether an input's bracketed lists, and its bare lines of words, are rows of
/// cells.
#[derive(Default)]
pub struct Lists {
    /// Whether lists in brackets are rows.
    are_bracketed_rows: bool,
    /// Where bare lines of words are rows: the words, and how many a row has.
    words: FxHashSet<String>,
    widths: FxHashSet<usize>,
}

impl Lists {
    pub fn of(sample: &[Shape]) -> Self {
        let mut lists = Self::default();
        let mut bracketed = 0;
        let mut bare = 0;
        let mut others = 0;
        for shape in sample {
            let text = &shape.line.text;
            let ranges = matches!(shape.kind, LineKind::Prose | LineKind::Mixed)
                .then(|| items(text))
                .flatten()
                .unwrap_or_default();
            let words: Vec<&str> = ranges.into_iter().map(|range| &text[range]).collect();
            if shape.line.is_listed {
                bracketed += 1;
            } else if distinct(&words) < words.len() && words.iter().all(|word| is_spelt(word)) {
                bare += 1;
                lists.widths.insert(words.len());
                lists
                    .words
                    .extend(words.iter().map(|&word| word.to_owned()));
            } else if matches!(
                shape.kind,
                LineKind::Symbols | LineKind::Mixed | LineKind::Number
            ) {
                others += 1;
            }
        }
        if bare <= others.max(1) {
            lists.widths.clear();
        }
        Self {
            are_bracketed_rows: bracketed >= others,
            ..lists
        }
    }

    /// Returns `shape`, marked as a list of cells (`is_listed`) only if it is a row.
    pub fn settle(&self, shape: Shape) -> Shape {
        if shape.line.is_listed && !self.are_bracketed_rows {
            return Shape::of(Line {
                is_listed: false,
                ..shape.line
            });
        }
        if shape.line.is_listed || self.widths.is_empty() {
            return shape;
        }
        let text = &shape.line.text;
        let ranges = items(text)
            .filter(|ranges| self.widths.contains(&ranges.len()))
            .unwrap_or_default();
        let cells = || ranges.iter().map(|range| &text[range.clone()]);
        let is_row = cells().any(|cell| self.words.contains(cell))
            && cells().all(|cell| is_spelt(cell) || is_cell(cell));
        if is_row {
            Shape::of(shape.line.listed(ranges))
        } else {
            shape
        }
    }
}
