//! Decides whether lines of words, and short lists, are the rows or are remarks among them.
//!
//! `left right left` and `['N', 'E']` could be either. They are rows if there are more of them than of other rows.

use rustc_hash::FxHashSet;

use super::items::{distinct, is_spelt, items};
use super::kind::LineKind;
use super::shape::Shape;
use crate::input::fields::is_cell;
use crate::input::line::Line;

const MOST_WORDS: usize = 1000;

/// The evidence, gathered from every line.
#[derive(Default)]
pub struct Lists {
    /// Rows of arrays that are surely cut into cells, bare lines that repeat a word, and other lines like rows.
    bracketed: u64,
    bare: u64,
    others: u64,
    /// What the bare lines hold, and how many cells they have.
    words: FxHashSet<String>,
    widths: FxHashSet<usize>,
}

impl Lists {
    pub fn see(&mut self, shape: &Shape) {
        let text = &shape.line.text;
        let ranges = (shape.kind == LineKind::Prose).then(|| items(text)).flatten().unwrap_or_default();
        let words: Vec<&str> = ranges.into_iter().map(|range| &text[range]).collect();
        if shape.line.is_listed {
            self.bracketed += 1;
        } else if distinct(&words) < words.len() && words.iter().all(|word| is_spelt(word)) {
            self.bare += 1;
            self.widths.insert(words.len());
            self.words.extend(words.iter().take(MOST_WORDS.saturating_sub(self.words.len())).map(|&word| word.into()));
        } else if matches!(shape.kind, LineKind::Symbols | LineKind::Mixed | LineKind::Number) {
            self.others += 1;
        }
    }

    /// `line`, listed only if it is a row.
    pub fn settle(&self, line: Line) -> Line {
        if line.is_listed || self.bare <= self.others.max(1) {
            return Line { is_listed: line.is_listed && self.bracketed >= self.others, ..line };
        }
        let ranges = items(&line.text).filter(|ranges| self.widths.contains(&ranges.len())).unwrap_or_default();
        let cells = || ranges.iter().map(|range| &line.text[range.clone()]);
        let known = cells().filter(|&cell| self.words.contains(cell)).count();
        if known == 0 || !cells().all(|cell| is_spelt(cell) || is_cell(cell)) {
            return line;
        }
        line.listed(ranges)
    }
}
