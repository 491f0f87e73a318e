//! Parts a prompt from the row that follows it on the same line.
//!
//! A terminal echoes the user's answer and its line feed. A pipe does not, so the first row of the
//! next frame runs on:
//!
//! ```text
//! Your move? . # .
//! # . .
//! ```

use rustc_hash::FxHashMap;

use super::characters::Characters;
use super::kind::{LineKind, has_word};
use super::shape::Shape;
use crate::input::line::Line;

const PROMPT_ENDS: [char; 7] = [':', '?', '>', ')', ']', '.', '!'];

/// How the lines look that open frames after a prompt.
#[derive(Debug, Default)]
pub struct Prompts {
    /// The commonest length of the lines without words, in characters, and what those lines are
    /// made of.
    length: usize,
    characters: Characters,
}

impl Prompts {
    pub fn of(sample: &[Shape]) -> Self {
        let length_of = |shape: &Shape| shape.line.text.chars().count();
        let rows = || {
            sample
                .iter()
                .filter(|shape| shape.may_be_row() && shape.width() > 2)
        };
        let mut counts: FxHashMap<usize, usize> = FxHashMap::default();
        rows().for_each(|row| *counts.entry(length_of(row)).or_default() += 1);
        let commonest = counts
            .into_iter()
            .max_by_key(|&(length, count)| (count, length));
        let Some((length, 2..)) = commonest else {
            return Self::default();
        };
        let mut characters = Characters::default();
        rows()
            .filter(|row| length_of(row) == length)
            .for_each(|row| characters.add(&row.characters));
        Self { length, characters }
    }

    /// `line`, or else its prompt and then its row.
    pub fn split(&self, mut line: Line) -> impl Iterator<Item = Line> + use<> {
        self.take(&mut line).into_iter().chain([line])
    }

    fn take(&self, line: &mut Line) -> Option<Line> {
        if self.length == 0
            || line.text.len() <= self.length
            || !line.text.starts_with(|it: char| it.is_alphabetic())
        {
            return None;
        }
        let (start, _) = line.text.char_indices().rev().nth(self.length - 1)?;
        let (prompt, row) = line.text.split_at(start);
        if !prompt.trim_end().ends_with(PROMPT_ENDS)
            || !has_word(prompt)
            || is_inside_fraction(prompt, row)
        {
            return None;
        }
        let prompt = line.part(prompt);
        let row = Shape::of(Line {
            after_break: false,
            ..line.part(row)
        });
        // The first row may have a piece that no other has yet. A row of dots is the end of a
        // sentence.
        let is_known = row.characters.len() <= row.characters.shared(&self.characters) + 1;
        let is_ellipsis = row.characters.len() == 1 && prompt.text.ends_with('.');
        let is_row = row.may_be_row() && is_known && !is_ellipsis && row.kind != LineKind::Word;
        (is_row && row.characters.shared(&self.characters) > 0).then(|| {
            *line = row.line;
            prompt
        })
    }
}

/// Whether the point that ends `before` is that of a number such as `0.25`.
fn is_inside_fraction(before: &str, after: &str) -> bool {
    let is_digit = |it: char| it.is_ascii_digit();
    let whole = before.strip_suffix('.');
    whole.is_some_and(|whole| whole.ends_with(is_digit)) && after.starts_with(is_digit)
}
