//! Lines that count the columns, such as `0123456789` or `a b c d`.

use super::characters::Characters;
use super::kind::LineKind;
use super::shape::{Context, Shape};
use crate::input::fields::DELIMITERS;
use crate::model::symbol::number;

/// Whether a line counts from 0 or 1, as `0123456789012`, `1 2 3` and `0    5    10` do, or goes
/// through the alphabet.
pub fn counts_columns(shape: &Shape) -> bool {
    let may_count = matches!(
        shape.kind,
        LineKind::Number | LineKind::Word | LineKind::Mixed | LineKind::Prose
    );
    may_count
        && !shape.line.is_unlabelled
        && (counts_by_characters(shape) || counts_by_numbers(shape))
}

fn counts_by_characters(shape: &Shape) -> bool {
    /// Delimiters, and the marks that make a digit an emoji.
    const IGNORED: &str = " \t,;|\u{fe0f}\u{20e3}";
    let marks = || {
        shape
            .line
            .text
            .chars()
            .filter(|&character| !IGNORED.contains(character))
    };
    let follows = |(mark, next): (char, char)| {
        u32::from(next)
            == if mark == '9' {
                u32::from('0')
            } else {
                u32::from(mark) + 1
            }
    };
    let starts = marks().next().is_some_and(|first| "01aA".contains(first));
    starts && marks().nth(2).is_some() && marks().zip(marks().skip(1)).all(follows)
}

fn counts_by_numbers(shape: &Shape) -> bool {
    let text = &shape.line.text;
    let mut numbers = text.split([' ', '\t', ',']).filter_map(number).peekable();
    let (LineKind::Number, Some(first), Some(&second)) =
        (shape.kind, numbers.next(), numbers.peek())
    else {
        return false;
    };
    let step = second - first;
    let mut count = 1;
    while let Some(value) = numbers.next() {
        let shortfall = first + step * f64::from(count) - value;
        // Marks that stand far apart may end with the last column's.
        let is_last_column = numbers.peek().is_none()
            && (0.0..step).contains(&shortfall)
            && text.trim().contains("    ");
        if shortfall != 0.0 && !is_last_column {
            return false;
        }
        count += 1;
    }
    count > 2 && first <= 1.0 && step > 0.0
}

/// Whether this line may count the columns of the rows under it, or over it.
pub fn may_be_ruler(context: Context) -> bool {
    let Context {
        before,
        this,
        after,
    } = context;
    if !matches!(
        this.kind,
        LineKind::Number | LineKind::Word | LineKind::Mixed
    ) || this.line.is_unlabelled
    {
        return false;
    }
    let is_edge = |side: Option<&Shape>| {
        side.is_none_or(|side| !side.may_be_row() || side.kind == LineKind::Rule)
    };
    let is_under_tens = before.is_some_and(|before| is_tens(before, this));
    let is_placed = is_under_tens || is_edge(before) != is_edge(after);
    let heads = |after: &Shape| is_tens(this, after) || is_header(this, after);
    is_placed && counts_columns(this) || is_edge(before) && after.is_some_and(heads)
}

/// Whether `upper` is digits that never fall, over a line that counts.
fn is_tens(upper: &Shape, lower: &Shape) -> bool {
    let digits = upper.line.text.bytes().filter(u8::is_ascii_digit);
    let are_numbers = upper.kind == LineKind::Number && lower.kind == LineKind::Number;
    are_numbers && upper.width() <= lower.width() && counts_columns(lower) && digits.is_sorted()
}

/// Whether `upper` has a letter over each column of numbers.
fn is_header(upper: &Shape, lower: &Shape) -> bool {
    let is_letter = |character: char| character.is_alphabetic() || DELIMITERS.contains(&character);
    let are_fields =
        upper.fielded.is_some() && lower.fielded.is_some() && upper.lines_up_with(lower);
    are_fields && lower.kind == LineKind::Number && upper.characters.iter().all(is_letter)
}

/// Whether the lines that may be rulers are. Among digits or letters a row may happen to count, so
/// they must head every frame and have marks that no row has.
pub fn are_rulers(sample: &[Shape], alphabet: &Characters, frames: usize) -> bool {
    let mut marks = Characters::default();
    let mut count = 0;
    for context in Context::all(sample).filter(|context| may_be_ruler(*context)) {
        marks.add(&context.this.characters);
        count += 1;
    }
    let is_same_sort =
        |cell: char, mark: char| cell.is_alphanumeric() && cell.is_numeric() == mark.is_numeric();
    let Some(last_mark) = marks.iter().filter(char::is_ascii_alphanumeric).max() else {
        return false;
    };
    let alike: Vec<char> = alphabet
        .iter()
        .filter(|&cell| is_same_sort(cell, last_mark))
        .collect();
    let own_marks = marks.len() - marks.shared(alphabet);
    let counts_further = count > 1 && alike.iter().all(|&cell| cell <= last_mark);
    let is_binary = alike.len() <= 2 && (count > 1 || sample.len() > 3);
    alike.is_empty() || count >= frames && own_marks > 1 && (is_binary || counts_further)
}
