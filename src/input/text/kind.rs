//! Classes one printed line by its own look, such as blank, a rule or words. Its neighbours may
//! overrule that later.

use super::characters::Characters;
use crate::input::fields::Fielded;
use crate::model::symbol::number;
use crate::model::text::{UNDECODED, may_have_word};

const CORNERS: &str = "+┌┐└┘╔╗╚╝╭╮╰╯┏┓┗┛";

/// What a line looks like by itself, before its neighbours show whether it is a row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LineKind {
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
    /// `[==>  ]`, in an input whose sample shows that such lines are no rows.
    ProgressBar,
}

impl LineKind {
    /// Whether the line is no row whatever its neighbours are, and so has no margins either.
    pub fn is_surely_no_row(self) -> bool {
        matches!(self, Self::Separator | Self::ProgressBar)
    }
}

/// Classes `text`, which has no white space at either end.
pub fn kind(text: &str, characters: &Characters, fielded: Option<Fielded>) -> LineKind {
    let has_letters = characters.iter().any(char::is_alphabetic);
    match fielded {
        _ if characters.len() == 0 => LineKind::Blank,
        // Most rows match here, before the slower tests.
        _ if characters.contains('.') && !has_letters && !characters.has_digits() => {
            LineKind::Symbols
        }
        _ if is_rule(text, characters) => LineKind::Rule,
        // Python's tracebacks underline the fault.
        _ if text.starts_with('~')
            && text.trim_matches('~').starts_with("^^")
            && characters.len() == 2 =>
        {
            LineKind::Prose
        }
        _ if is_places(text) => LineKind::Prose,
        Some(fielded) if fielded.numeric => LineKind::Number,
        _ if !has_letters && !characters.has_digits() => LineKind::Symbols,
        _ if characters
            .iter()
            .all(|character| character.is_ascii_digit()) =>
        {
            LineKind::Number
        }
        _ if is_banner(text) || is_undecoded_caption(text) => LineKind::Prose,
        _ if !has_letters => LineKind::Mixed,
        _ if is_label(text) || is_gauge(text) => LineKind::Prose,
        _ if !has_word(text) || text.contains(' ') && repeats_its_letters(text, characters) => {
            LineKind::Mixed
        }
        _ if text.contains([' ', '\t', ',']) || text.ends_with(':') => LineKind::Prose,
        _ => LineKind::Word,
    }
}

/// Whether `text` uses a few letters over and over, as a row of `S`, `I` and `R` does and prose
/// does not.
fn repeats_its_letters(text: &str, characters: &Characters) -> bool {
    const FEW: usize = 6;
    let kinds = characters
        .iter()
        .filter(|character| character.is_alphabetic())
        .count();
    let letters = text
        .chars()
        .filter(|character| character.is_alphabetic())
        .count();
    let mut runs = text
        .split(|character: char| !character.is_alphabetic())
        .filter(|run| !run.is_empty());
    let is_spoken = runs.all(|run| run.contains(['a', 'e', 'i', 'o', 'u', 'y']));
    kinds <= FEW && letters >= 2 * kinds && !characters.has_digits() && !is_spoken
}

fn is_rule(text: &str, characters: &Characters) -> bool {
    const STROKES: &str = "-=_~*+#`^─━═—–";
    if characters.len() > 3
        || !characters
            .iter()
            .all(|it| STROKES.contains(it) || CORNERS.contains(it))
    {
        return false;
    }
    let all: Vec<char> = text.chars().collect();
    let repeats = |part: &[char], period: usize| {
        part.iter()
            .zip(&part[period..])
            .all(|(one, other)| one == other)
    };
    match all[..] {
        ['-', '-'] | ['=', '='] => true,
        [] | [_] | [_, _] => false,
        _ if repeats(&all, 1) => true,
        _ if characters.contains('#') => false,
        [first, ref inside @ .., last] if CORNERS.contains(first) && CORNERS.contains(last) => {
            inside[0] != ' ' && repeats(inside, 1)
        }
        [first, ref rest @ ..] if CORNERS.contains(first) && rest.len() > 3 && repeats(rest, 1) => {
            rest[0] != ' '
        }
        _ => all.len() >= 5 && repeats(&all, 2),
    }
}

/// Whether something stands between two like strokes, as in `--- 2 ---`.
pub fn is_banner(text: &str) -> bool {
    let mut parts = text.split(' ');
    let is_stroke = |part: &&str| part.len() > 1 && part.chars().all(|it| "-=*#~─━═".contains(it));
    let first = parts.next().filter(is_stroke);
    let last = parts.next_back();
    first
        .zip(last.filter(is_stroke))
        .is_some_and(|(first, last)| first.chars().next() == last.chars().next())
        && parts.all(|part| part.contains(char::is_alphanumeric))
        && (text.contains(|it: char| it.is_ascii_digit()) || has_word(text))
}

/// Whether `text` is like `Step 2`, in a script of which no letter could be decoded.
fn is_undecoded_caption(text: &str) -> bool {
    let Some((words, _)) = text.split_once(|it: char| it.is_ascii_digit()) else {
        return false;
    };
    words.contains(UNDECODED) && words.ends_with(' ') && may_have_word(words)
}

/// Whether `text` is a list or a set of pairs of numbers, which is how programs log the places of
/// their cells.
pub fn is_places(text: &str) -> bool {
    let is_pair = |pair: &str| {
        pair.split_once(", ")
            .is_some_and(|(x, y)| number(x).and(number(y)).is_some())
    };
    let inside = || {
        text.trim()
            .strip_prefix(['[', '{'])?
            .strip_suffix([']', '}'])?
            .strip_prefix('(')?
            .strip_suffix(')')
    };
    inside().is_some_and(|pairs| pairs.split("), (").all(is_pair))
}

/// Whether a letter names a number, as in `t=2`, `n: 2` or `G(200)`, or a quoted key names
/// anything.
fn is_label(text: &str) -> bool {
    let follows_a_letter = |at: usize| text[..at].trim_end().ends_with(char::is_alphabetic);
    text.match_indices(['=', ':', '('])
        .any(|(at, _)| follows_a_letter(at) && names_a_number(&text[at..]))
        || text.contains("\": ")
}

/// Whether `text` is a short name and its value, as in `HP 10/10`.
fn is_gauge(text: &str) -> bool {
    let Some((name, value)) = text.split_once(' ') else {
        return false;
    };
    let is_value = |character: char| character.is_ascii_digit() || "/%".contains(character);
    name.len() == 2 && name.chars().all(char::is_alphabetic) && value.chars().all(is_value)
}

/// Whether `text`, which follows some letters, makes them the name of a number.
pub fn names_a_number(text: &str) -> bool {
    let value = text.trim_start().strip_prefix(['=', ':', '(']);
    value.is_some_and(|value| {
        value
            .trim_start_matches([' ', '-'])
            .starts_with(|it: char| it.is_ascii_digit())
    })
}

/// Whether three different letters stand together, or any letters of a script that has no case.
pub fn has_word(text: &str) -> bool {
    let is_word = |run: &str| {
        let mut letters = run.chars();
        let Some(first) = letters.next() else {
            return false;
        };
        let Some(second) = letters.find(|&letter| letter != first) else {
            return false;
        };
        !(first.is_lowercase() || first.is_uppercase())
            || letters.any(|letter| letter != first && letter != second)
    };
    text.split(|character: char| !character.is_alphabetic())
        .any(is_word)
}

/// Whether `text` is the top or the bottom of a box, perhaps with a title in it.
pub fn is_lid(text: &str) -> bool {
    let inside = text
        .trim()
        .strip_prefix(|it| CORNERS.contains(it))
        .and_then(|it| it.strip_suffix(|it| CORNERS.contains(it)));
    let title = inside
        .unwrap_or(text.trim())
        .trim_matches(['-', '=', '_', '─', '━', '═']);
    let is_title = inside.is_some_and(|inside| inside.len() > title.len() + 1) && has_word(title);
    text.trim().len() > 2 && (title.is_empty() || is_title)
}

/// Whether text with no spaces still reads as a caption: `Start`, `done`, `step_3`, `#3`, `3/10` or
/// `50%`.
pub fn is_tag(text: &str) -> bool {
    const WORDS: [&str; 12] = [
        "start", "begin", "init", "end", "done", "final", "finished", "frame", "step", "next",
        "ready", "loading",
    ];
    let word = text.trim().trim_end_matches(['.', ':', '!', '%', ')']);
    let name = word.trim_end_matches(|character: char| character.is_ascii_digit());
    let is_title = name.starts_with(char::is_uppercase)
        && name.len() > 2
        && name.chars().skip(1).all(char::is_lowercase);
    let stem = name.trim_end_matches(['_', '-', '#', '/', '(']);
    let is_share = name
        .strip_suffix('/')
        .is_some_and(|count| count.parse::<u32>().is_ok());
    // Digits and then a dot are the last row of a sliding puzzle.
    let is_named = !name.is_empty() || !text.trim().ends_with('.');
    let is_numbered =
        is_named && name.len() < word.len() && (stem.chars().all(char::is_alphabetic) || is_share);
    is_title || is_numbered || WORDS.iter().any(|known| known.eq_ignore_ascii_case(word))
}
