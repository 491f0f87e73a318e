//! Finds the words in a printed line, so that a remark can be told from the cells beside it.

use std::ops::Range;

use super::kind::{LineKind, has_word, is_banner, names_a_number};
use super::shape::Shape;
use crate::model::symbol::is_box_drawing;
use crate::model::text::{UNDECODED, range_in};

/// A shorter number after a word is its value, and no row of digits.
const LONGEST_VALUE: usize = 8;

/// The bytes of each word, such as `points`, and of each name of a number, such as the `t` of
/// `t=2`.
pub fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let is_letter = |character: char| character.is_alphabetic() || character == UNDECODED;
    let mut from = 0;
    std::iter::from_fn(move || {
        loop {
            let start = from + text[from..].find(is_letter)?;
            let end = text[start..]
                .find(|character| !is_letter(character))
                .map_or(text.len(), |length| start + length);
            from = end;
            if has_word(&text[start..end]) || names_a_number(&text[end..]) {
                return Some(start..end);
            }
        }
    })
}

/// Whether a line has words between two walls, as in `│ Lines 0 │`.
pub fn is_walled(shape: &Shape) -> bool {
    let text = shape.line.text.trim();
    let (Some(first), Some(last)) = (text.chars().next(), text.chars().next_back()) else {
        return false;
    };
    let are_walls = first == last || is_box_drawing(first) && is_box_drawing(last);
    are_walls && !first.is_alphanumeric() && !is_banner(text)
}

/// Where the cells of a line lie, between the text on its left and the remark on its right.
///
/// ```text
/// 12:00:07 INFO ..#..#.   <- 3 points
///              ^start     ^remark
/// ```
#[derive(Debug, Clone, Copy, Default)]
pub struct Parts {
    pub start: usize,
    pub remark: Option<usize>,
}

impl Parts {
    /// `None` if the line is only text.
    pub fn of(shape: &Shape) -> Option<Self> {
        let text = &shape.line.text;
        let has_numbers = shape.kind == LineKind::Mixed
            && shape.fielded.is_none()
            && shape.characters.has_digits();
        if shape.kind != LineKind::Prose && !has_numbers {
            return Some(Self::default());
        }
        if is_banner(text.trim()) {
            return None;
        }
        let start = end_of_leading_text(text);
        let rest = &text[start..];
        let first_word = words(rest).next().filter(|_| shape.kind == LineKind::Prose);
        if shape.kind == LineKind::Prose && start == 0 && first_word.is_none() {
            return None;
        }
        let drawn = &rest[..first_word.as_ref().map_or(rest.len(), |word| word.start)];
        let mut end = numbers_start(drawn).unwrap_or(drawn.len());
        if end < rest.len() {
            end = pointer_start(&drawn[..end]).unwrap_or(end);
        }
        let cells = drawn[..end].trim();
        let is_value =
            start > 0 && cells.len() < LONGEST_VALUE && !cells.contains(' ') && has_digits(cells);
        // Short words, such as `is` and `of`, lie between the longer ones of a sentence.
        let is_spoken = start > 0
            && cells.contains(char::is_lowercase)
            && cells
                .chars()
                .all(|character| character.is_alphanumeric() || character == ' ');
        let has_cells = !cells.is_empty() && !is_value && !is_spoken;
        has_cells.then_some(Self {
            start,
            remark: (end < rest.len()).then_some(start + end),
        })
    }
}

/// The bytes of each run of characters between spaces.
fn tokens(text: &str) -> impl Iterator<Item = Range<usize>> {
    text.split_whitespace()
        .map(move |token| range_in(text, token))
}

fn has_digits(text: &str) -> bool {
    text.contains(|character: char| character.is_ascii_digit())
}

fn is_numeric(text: &str) -> bool {
    has_digits(text)
        && text
            .chars()
            .all(|character| character.is_ascii_digit() || " \t,.:/%()[]+-".contains(character))
}

/// Where `text` begins to lead up to a remark: at an arrow, or at the `# =` of a key to the cells.
fn pointer_start(text: &str) -> Option<usize> {
    let last = tokens(text).last()?;
    if is_arrow(&text[last.clone()]) {
        return Some(last.start);
    }
    let start = text.trim_end().rfind("  ")? + 2;
    let named = text[start..].trim_end().strip_suffix(['=', '-', ':'])?;
    (named.trim_end().chars().count() == 1 && text.ends_with(' ')).then_some(start)
}

fn is_arrow(token: &str) -> bool {
    let shaft = token
        .trim_start_matches(['<', '←', '◄'])
        .trim_end_matches(['>', '→']);
    shaft.len() < token.len()
        && shaft.chars().all(|character| "-=─".contains(character))
        && token.len() > 1
}

/// The end of the words, times and numbers that open a line. Numbers with no word before or after
/// them are cells.
fn end_of_leading_text(text: &str) -> usize {
    let mut end = 0;
    let mut is_after_word = false;
    for bytes in tokens(text) {
        let token = &text[bytes.clone()];
        let rest = text[bytes.end..].trim_start();
        let is_word = words(token)
            .next()
            .is_some_and(|word| word.start == 0 || token.starts_with(['[', '(']));
        let is_time = is_numeric(token) && token.trim_end_matches(':').contains(':');
        let is_last_number = !rest.is_empty()
            && (token.ends_with(':') || !rest.starts_with(|it: char| it.is_ascii_digit()));
        if !is_word && !is_numeric(token) {
            break;
        }
        if is_word || is_time || is_after_word && is_last_number {
            end = bytes.end;
        }
        is_after_word = is_word;
    }
    end
}

/// Where the numbers at the end of `text` begin, if they stand apart from packed cells that are no
/// digits.
fn numbers_start(text: &str) -> Option<usize> {
    let start = tokens(text)
        .find(|token| has_digits(&text[token.clone()]))?
        .start;
    let is_packed = text[..start]
        .split_whitespace()
        .any(|cells| cells.chars().count() > 2);
    (is_packed && is_numeric(&text[start..])).then_some(start)
}
