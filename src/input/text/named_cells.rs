//! Keeps a row in which a word stands for a cell, as in `4 oops 6` or `. P1 . .`.
//!
//! By itself such a line reads as text. It is a row if it has as many fields as the usual row, and
//! those that are no words are like the usual row's cells.

use rustc_hash::{FxHashMap, FxHashSet};

use super::characters::Characters;
use super::kind::{LineKind, has_word};
use super::rulers::counts_columns;
use super::shape::Shape;
use crate::input::caption::names_a_step;
use crate::input::fields::{DELIMITERS, Fielded, fields, is_cell};
use crate::input::line::Line;

/// A word and then fewer cells than this is a caption, such as `Size 3 3` or `Dice 3 4 6`.
const FEWEST_AFTER_FIRST_WORD: usize = 4;
/// If the rows have more different digits than this, any digit may be a cell. With fewer, as in a
/// grid of 0 and 1, another digit marks a caption.
const MOST_STATES: usize = 3;

/// What the usual row of a grid with delimiters is like, by which lines with words are judged.
pub struct NamedCells {
    usual: Fielded,
    usual_kind: LineKind,
    alphabet: Characters,
    /// The words that more than one line of the sample has in one column, as captions have.
    repeated: FxHashSet<PlacedWord>,
}

/// A word, and the index of the field in which a line has it.
#[derive(PartialEq, Eq, Hash)]
struct PlacedWord {
    column: usize,
    word: String,
}

impl NamedCells {
    /// Gives `None` unless most rows of `sample` have one number of fields, and no words.
    pub fn of(sample: &[Shape]) -> Option<Self> {
        let rows: Vec<&Shape> = sample
            .iter()
            .filter(|shape| shape.may_be_row() && shape.kind != LineKind::Rule)
            .collect();
        // The example comes from the middle, since the first rows may be a title or a ruler.
        let mut later_rows = rows[rows.len() / 2..].iter();
        let example = later_rows.find(|row| row.fielded.is_some())?;
        let usual = example.fielded?;
        let is_usual = |row: &Shape| {
            row.fielded
                .is_some_and(|own| own.count == usual.count && own.delimiter == usual.delimiter)
        };
        let mut alphabet = Characters::default();
        let mut usual_rows = 0;
        for row in rows.iter().filter(|row| is_usual(row)) {
            alphabet.add(&row.characters);
            usual_rows += 1;
        }
        (2 * usual_rows > rows.len()).then(|| Self {
            usual,
            usual_kind: example.kind,
            alphabet,
            repeated: repeated_words(sample, usual.delimiter),
        })
    }

    /// Whether a line that reads as text is mostly plain cells, and otherwise names.
    pub fn is_row(&self, shape: &Shape) -> bool {
        let has_letters = matches!(shape.kind, LineKind::Prose | LineKind::Mixed);
        if !has_letters || shape.fielded.is_some() {
            return false;
        }
        let line = self.with_usual_delimiter(&shape.line);
        let own: Vec<&str> = fields(&line.text, self.usual.delimiter).collect();
        if own.len() != self.usual.count {
            return false;
        }
        let plain = own.iter().filter(|field| self.is_plain(field)).count();
        let names = own.iter().filter(|field| is_name(field)).count();
        if plain + names != own.len() || plain < names.max(2) || names_a_step(&line.text) {
            return false;
        }
        let is_repeated = placed_words(&own).any(|word| self.repeated.contains(&word));
        if !is_name(own[0]) {
            // Among symbols, a word that stays in its column is a piece that stands still.
            return !(is_repeated && self.usual.numeric);
        }
        let after_word = line.part(&line.text[line.range_of(own[1]).start..]);
        plain >= FEWEST_AFTER_FIRST_WORD && !is_repeated && !counts_columns(&Shape::of(after_word))
    }

    /// `shape`, measured as a usual row, so that the rows next to it line up with it.
    pub fn as_row(&self, mut shape: Shape) -> Shape {
        shape.line = self.with_usual_delimiter(&shape.line);
        shape.kind = self.usual_kind;
        shape.fielded = Some(self.usual);
        shape.margins.fits = true;
        shape.margins.has_named_cell = true;
        shape
    }

    /// The reader of arrays puts tabs between the cells of a row that has words, whatever the other
    /// rows have.
    fn with_usual_delimiter(&self, line: &Line) -> Line {
        let delimiter = DELIMITERS[self.usual.delimiter].to_string();
        Line {
            text: line.text.replace('\t', &delimiter),
            ..line.clone()
        }
    }

    /// Whether `field` is a cell like those of the usual rows.
    fn is_plain(&self, field: &str) -> bool {
        let digits = self.alphabet.iter().filter(char::is_ascii_digit).count();
        let is_known =
            |it: char| self.alphabet.contains(it) || it.is_ascii_digit() && digits > MOST_STATES;
        is_cell(field) && field.chars().all(is_known)
    }
}

/// Whether `field` is like `oops` or `P1`. The `of` of `1 of 5` is too short.
fn is_name(field: &str) -> bool {
    let is_numbered = field.ends_with(|it: char| it.is_ascii_digit());
    field.starts_with(char::is_alphabetic)
        && field.chars().all(char::is_alphanumeric)
        && (has_word(field) || is_numbered)
}

fn placed_words<'a>(own: &'a [&str]) -> impl Iterator<Item = PlacedWord> + use<'a> {
    let names = own.iter().enumerate().filter(|(_, field)| is_name(field));
    names.map(|(column, &word)| PlacedWord {
        column,
        word: word.to_owned(),
    })
}

fn repeated_words(sample: &[Shape], delimiter: usize) -> FxHashSet<PlacedWord> {
    let mut counts: FxHashMap<PlacedWord, usize> = FxHashMap::default();
    for shape in sample.iter().filter(|shape| shape.fielded.is_none()) {
        let own: Vec<&str> = fields(&shape.line.text, delimiter).collect();
        for word in placed_words(&own) {
            *counts.entry(word).or_default() += 1;
        }
    }
    counts.retain(|_, count| *count > 1);
    counts.into_keys().collect()
}
