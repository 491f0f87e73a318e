//! Splits the inside of a printed array's innermost brackets into items, and judges whether those
//! are a row of cells.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::kind::has_word;
use crate::input::fields::is_cell;
use crate::model::symbol::{glyph_count, number};

/// What the items between a pair of brackets are: the cells of a row, whole rows, or only text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Listing {
    /// Cells such as `Dead` and `'tree'`.
    Words,
    /// Cells such as `' '` and `None`, which leave no doubt that this is a row.
    Symbols,
    /// Numbers or bare characters, which may be a row or a line of a log.
    Cells,
    /// Strings of one length, each a row.
    Rows,
    Text,
}

impl Listing {
    /// What the `items` of `text` are. The latest row of words had `words_before` of them, where
    /// words are allowed.
    pub fn of(text: &str, items: &[&str], is_nested: bool, words_before: Option<usize>) -> Self {
        let is_quoted = text.contains(['\'', '"']);
        let mut others = items
            .iter()
            .filter(|item| !item.is_empty() && !is_cell(item))
            .peekable();
        if others.peek().is_none() {
            let is_sure = is_quoted
                || items
                    .iter()
                    .any(|item| item.len() > 1 && is_word(item) && number(item).is_none());
            return if is_sure && items.len() > 1 {
                Self::Symbols
            } else {
                Self::Cells
            };
        }
        let is_even = items
            .iter()
            .all(|item| glyph_count(item) == glyph_count(items[0]).max(2));
        let repeats = distinct(items) < items.len();
        let follows_words = Some(items.len()) == words_before;
        let is_lower_case = text.contains(char::is_lowercase);
        let are_words = words_before.is_some()
            && match is_quoted && is_even {
                true => {
                    (follows_words || repeats && is_lower_case) && others.all(|item| is_spelt(item))
                }
                false => {
                    (is_nested || repeats || follows_words || text.contains(','))
                        && others.all(|item| is_word(item))
                }
            };
        match items.len() {
            ..2 => Self::Text,
            _ if are_words => Self::Words,
            _ if is_even
                && (is_quoted
                    || !items.iter().any(|item| is_cell(item)) && !text.contains("  ")) =>
            {
                Self::Rows
            }
            _ => Self::Text,
        }
    }
}

pub fn distinct(items: &[&str]) -> usize {
    items.iter().collect::<FxHashSet<_>>().len()
}

/// Whether `item` is spelt as a word is. Rows of letters, such as `oxxo` and `RRRIIC`, seldom are.
pub fn is_spelt(item: &str) -> bool {
    let has_vowel = item.contains(|letter: char| "aeiouy".contains(letter.to_ascii_lowercase()));
    let stutters = item
        .as_bytes()
        .windows(3)
        .any(|three| three[0] == three[1] && three[1] == three[2]);
    let is_short = ["on", "off", "no", "up"]
        .iter()
        .any(|short| short.eq_ignore_ascii_case(item));
    is_short || is_word(item) && has_word(item) && has_vowel && !stutters
}

/// The items of a list, without their quotes and wrappers. `None` if a quote is not closed.
pub fn items(text: &str) -> Option<Vec<Range<usize>>> {
    const GAPS: [char; 3] = [' ', '\t', ','];
    let mut items = Vec::new();
    let mut rest = text.trim_start_matches(GAPS);
    while !rest.is_empty() {
        let (inside, closer) =
            unwrapped(rest).map_or((rest, None), |(inside, closer)| (inside, Some(closer)));
        let quote = inside
            .chars()
            .next()
            .filter(|first| ['\'', '"'].contains(first));
        let inside = &inside[usize::from(quote.is_some())..];
        let length = match quote {
            Some(quote) => inside.find(quote)?,
            None => inside
                .find(|it| GAPS.contains(&it) || Some(it) == closer)
                .unwrap_or(inside.len()),
        };
        let start = text.len() - inside.len();
        // NumPy's truth values are `np.True_` and `np.False_`.
        let is_truth = matches!(&inside[..length], "np.True_" | "np.False_");
        items.push(if is_truth {
            start + 3..start + length - 1
        } else {
            start..start + length
        });
        let after = &inside[length + usize::from(quote.is_some())..];
        rest = after
            .trim_start_matches(|it| Some(it) == closer)
            .trim_start_matches(GAPS);
    }
    Some(items)
}

/// What follows the opening of `np.int64(0)`, `Some(1)` or `<Cell.DEAD: 0>`, and the character that
/// closes it.
fn unwrapped(text: &str) -> Option<(&str, char)> {
    let (named, opener, closer) = text
        .strip_prefix('<')
        .map_or((text, "(", ')'), |named| (named, ": ", '>'));
    let (name, rest) = named.split_at(named.find(|it| !is_in_name(it))?);
    let is_wrapper = name == "Some" || name.starts_with("np.") || closer == '>' && is_word(name);
    Some((rest.strip_prefix(opener).filter(|_| is_wrapper)?, closer))
}

fn is_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_' || character == '.'
}

/// Whether `item` names a kind of cell, as `Dead`, `Cell.DEAD` and `Wall(2)` do. A row such as
/// `O..O` does not.
fn is_word(item: &str) -> bool {
    let name = item
        .strip_suffix(')')
        .and_then(|it| it.split_once('('))
        .map_or(item, |(name, _)| name);
    let is_part =
        |part: &str| part.len() > 1 && part.starts_with(|it: char| it.is_ascii_alphabetic());
    name.chars().all(is_in_name) && name.split('.').all(is_part)
}
