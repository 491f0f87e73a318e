//! What one line looks like by itself, before its neighbours and the rest of the input have their say.

use super::characters::Characters;
use super::fields::{Fielded, glyph_count, number};
use super::line::Line;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Look {
    /// Nothing, or only white space.
    Blank,
    /// `-----` or `+---+`: a rule, or a row whose cells are all alike.
    Rule,
    /// No letters or digits.
    Symbols,
    /// Some letters or digits, and no word.
    Mixed,
    /// Only digits or numbers: a row, a ruler or a counter.
    Number,
    /// `Start` or `abcde`: a word, or a row of letters.
    Word,
    /// `After 2 steps:` or `t=2`.
    Prose,
    /// The line that the user named as the one between frames.
    Separator,
}

/// A line with its measurements.
#[derive(Debug)]
pub struct Shape {
    pub line: Line,
    pub look: Look,
    pub characters: Characters,
    /// In glyphs, with the white space at the end, and without.
    pub padded_width: usize,
    pub width: usize,
    pub fielded: Option<Fielded>,
    /// The number that was taken off its front.
    pub row_number: Option<i64>,
}

impl Shape {
    pub fn of(line: Line) -> Self {
        let trimmed = line.text.trim_end_matches([' ', '\t']);
        let (characters, width, fielded) = (Characters::of(trimmed), glyph_count(trimmed), Fielded::of(&line.text));
        let look = look(trimmed.trim_start(), &characters, fielded);
        let padded_width = width + line.text.len() - trimmed.len();
        Self { line, look, characters, padded_width, width, fielded, row_number: None }
    }

    /// Whether both lines could hold the same number of cells.
    pub fn lines_up_with(&self, other: &Shape) -> bool {
        self.is_as_wide_as(other) || self.fielded.zip(other.fielded).is_some_and(|(one, two)| one.count == two.count)
    }

    pub fn is_as_wide_as(&self, other: &Shape) -> bool {
        self.width == other.width || self.padded_width == other.padded_width
    }

    /// Whether it has the look of a row with something in it.
    pub fn may_be_row(&self) -> bool {
        !matches!(self.look, Look::Blank | Look::Prose | Look::Separator)
    }

    /// Whether it counts columns from 0 or 1, as `0123456789012`, `1 2 3` and `0    5    10` do, or letters them.
    pub fn is_ruler(&self) -> bool {
        if !matches!(self.look, Look::Number | Look::Word | Look::Mixed) {
            return false;
        }
        let marks = || self.line.text.bytes().filter(|byte| !b" \t,;|".contains(byte));
        let follows = |(mark, next): (u8, u8)| next == if mark == b'9' { b'0' } else { mark.wrapping_add(1) };
        let starts = marks().next().is_some_and(|first| b"01aA".contains(&first));
        if starts && marks().nth(2).is_some() && marks().zip(marks().skip(1)).all(follows) {
            return true;
        }
        let numbers = || self.line.text.split([' ', '\t', ',']).filter_map(number);
        let mut first_three = numbers();
        let (Some(first), Some(second), Some(_)) = (first_three.next(), first_three.next(), first_three.next()) else {
            return false;
        };
        let steps_evenly =
            numbers().zip(0..).all(|(value, index)| value == first + (second - first) * f64::from(index));
        self.look == Look::Number && first <= 1.0 && second > first && steps_evenly
    }
}

fn look(text: &str, characters: &Characters, fielded: Option<Fielded>) -> Look {
    let has_letters = characters.iter().any(char::is_alphabetic);
    match fielded {
        _ if characters.len() == 0 => Look::Blank,
        _ if is_rule(text, characters) => Look::Rule,
        Some(fielded) if fielded.numeric => Look::Number,
        _ if !has_letters && !characters.has_digits() => Look::Symbols,
        _ if characters.iter().all(|character| character.is_ascii_digit()) => Look::Number,
        _ if is_banner(text) => Look::Prose,
        _ if !has_letters => Look::Mixed,
        _ if is_label(text) => Look::Prose,
        _ if !has_word(text) => Look::Mixed,
        _ if text.contains([' ', '\t', ',']) || text.ends_with(':') => Look::Prose,
        _ => Look::Word,
    }
}

fn is_rule(text: &str, characters: &Characters) -> bool {
    const STROKES: &str = "-=_~*+#`^─━═—–";
    const CORNERS: &str = "+┌┐└┘╔╗╚╝╭╮╰╯┏┓┗┛";
    if characters.len() > 3 || !characters.iter().all(|it| STROKES.contains(it) || CORNERS.contains(it)) {
        return false;
    }
    let all: Vec<char> = text.chars().collect();
    let repeats = |part: &[char], period: usize| part.iter().zip(&part[period..]).all(|(one, other)| one == other);
    match all[..] {
        ['-', '-'] | ['=', '='] => true,
        [] | [_] | [_, _] => false,
        _ if repeats(&all, 1) => true,
        _ if characters.contains('#') => false,
        [first, ref inside @ .., last] if CORNERS.contains(first) && CORNERS.contains(last) => {
            inside[0] != ' ' && repeats(inside, 1)
        }
        _ => all.len() >= 5 && repeats(&all, 2),
    }
}

/// Whether something stands between two like strokes, as in `--- 2 ---`.
fn is_banner(text: &str) -> bool {
    let mut parts = text.split(' ');
    let is_stroke = |part: &&str| part.len() > 1 && part.chars().all(|it| "-=*#~─━═".contains(it));
    let (first, last) = (parts.next().filter(is_stroke), parts.next_back());
    first.is_some()
        && first == last
        && parts.all(|part| part.contains(char::is_alphanumeric))
        && text.contains(|it: char| it.is_ascii_digit())
}

/// Whether a letter names a number, as in `t=2`, `n: 2` or `G(200)`.
fn is_label(text: &str) -> bool {
    let names_number = |(at, _): (usize, &str)| {
        text[..at].trim_end().ends_with(char::is_alphabetic)
            && text[at + 1..].trim_start_matches([' ', '-']).starts_with(|it: char| it.is_ascii_digit())
    };
    text.match_indices(['=', ':', '(']).any(names_number)
}

/// Whether three different letters stand together, or any letters of a script that has no case.
fn has_word(text: &str) -> bool {
    let is_word = |run: &str| {
        let mut letters = run.chars();
        let Some(first) = letters.next() else { return false };
        let Some(second) = letters.find(|&letter| letter != first) else { return false };
        !(first.is_lowercase() || first.is_uppercase()) || letters.any(|letter| letter != first && letter != second)
    };
    text.split(|character: char| !character.is_alphabetic()).any(is_word)
}
