//! Cuts what a program printed into text and control codes.
//!
//! `avt`'s parser gives each code its meaning, a character at a time. A program uses the same few
//! codes over and over, often one for every cell, so each meaning is kept in a small table under
//! the code's own bytes.

use std::borrow::Cow;

use avt::Parser;
use avt::ansi::{Function, ParserState};

use super::inks::Recoloring;
use crate::model::text::{has_odd_characters, plain_character};

/// The codes that are kept, as a power of two.
const SLOT_BITS: u32 = 10;
/// What follows `ESC [` in a code that is kept fits in this many words, as both colours in RGB do.
const WORDS: usize = 5;

/// One piece of a program's output: a run of text, a code that sets colours or styles, or another
/// control code.
pub enum Token<'text, 'codes> {
    /// Printable characters.
    Text(&'text str),
    Colors(&'codes Recoloring),
    /// Any other code.
    Code(&'codes Function<'static>),
}

#[derive(Clone)]
enum Meaning {
    Colors(Recoloring),
    Other(Function<'static>),
}

/// The bytes of a code after `ESC [`, followed by zeros.
struct Spelling {
    words: [u64; WORDS],
    hash: u64,
    length: usize,
}

#[derive(Clone)]
struct Known {
    words: [u64; WORDS],
    meaning: Meaning,
}

/// A tokeniser of terminal output that caches the meanings of recent `ESC [` codes.
pub struct Codes {
    parser: Parser,
    known: Vec<Known>,
    /// The meaning of the latest code that was not kept.
    latest: Meaning,
}

impl Codes {
    pub fn new() -> Self {
        // No code is spelt with zeros alone.
        let unused = Known {
            words: [0; WORDS],
            meaning: Meaning::Other(Function::Cr),
        };
        Self {
            parser: Parser::new(),
            known: vec![unused; 1 << SLOT_BITS],
            latest: Meaning::Other(Function::Cr),
        }
    }

    /// Takes the next token off the start of `rest`. A code that breaks off is finished by the next
    /// call.
    #[inline(always)]
    pub fn next<'text>(&mut self, rest: &mut &'text str) -> Option<Token<'text, '_>> {
        while !rest.is_empty() {
            if self.parser.state == ParserState::Ground {
                if let Some(spelling) = Spelling::at_start_of(rest.as_bytes()) {
                    let slot = (spelling.hash >> (u64::BITS - SLOT_BITS)) as usize;
                    let (code, after) = rest.split_at(2 + spelling.length);
                    if spelling.is(&self.known[slot].words)
                        || self.learn(code, spelling.words, slot)
                    {
                        *rest = after;
                        return Some(self.known[slot].meaning.token());
                    }
                } else if let length @ 1.. = printable_length(rest.as_bytes()) {
                    let (text, after) = rest.split_at(length);
                    *rest = after;
                    return Some(Token::Text(text));
                }
            }
            if self.parse(rest) {
                return Some(self.latest.token());
            }
        }
        None
    }

    /// Whether the output so far ends inside a code.
    pub fn has_broken_off(&self) -> bool {
        self.parser.state != ParserState::Ground
    }

    /// Keeps the meaning of `code`, and tells whether it has just one.
    #[cold]
    fn learn(&mut self, code: &str, words: [u64; WORDS], slot: usize) -> bool {
        // A control character in the middle of a code has a meaning of its own.
        if code.bytes().skip(1).any(|byte| byte < b' ') {
            return false;
        }
        let Some(meaning) = self.parser.feed(code).last() else {
            return false;
        };
        self.known[slot] = Known {
            words,
            meaning: Meaning::of(meaning),
        };
        true
    }

    /// Gives the parser the start of `rest`, up to the end of a code, and tells whether that has a
    /// meaning.
    fn parse(&mut self, rest: &mut &str) -> bool {
        while let Some(character) = rest.chars().next() {
            let (head, after) = rest.split_at(character.len_utf8());
            *rest = after;
            let meaning = match character {
                // A terminal takes a form feed for a line feed, but programs mean a new page by it.
                '\x0c' => Some(Function::Ris),
                // This opens a window's title for GNU Screen, which is a string to pass over, as
                // `ESC _` opens.
                'k' if self.parser.state == ParserState::Escape => self.parser.feed("_").next(),
                _ => self.parser.feed(head).next(),
            };
            if let Some(meaning) = meaning {
                self.latest = Meaning::of(meaning);
                return true;
            }
            if self.parser.state == ParserState::Ground {
                break;
            }
        }
        false
    }
}

impl Meaning {
    fn of(function: Function) -> Self {
        match function {
            Function::Sgr(changes) => Self::Colors(Recoloring::new(changes)),
            other => Self::Other(other.into_owned()),
        }
    }

    #[inline(always)]
    fn token<'text>(&self) -> Token<'text, '_> {
        match self {
            Self::Colors(recoloring) => Token::Colors(recoloring),
            Self::Other(function) => Token::Code(function),
        }
    }
}

impl Spelling {
    /// Reads the code at the start of `bytes`, or gives `None` unless they open with `ESC [` and a
    /// code that is short enough to keep.
    #[inline(always)]
    fn at_start_of(bytes: &[u8]) -> Option<Self> {
        let window = bytes
            .strip_prefix(b"\x1b[")?
            .first_chunk::<{ 8 * WORDS }>()?;
        let mut spelling = Self {
            words: [0; WORDS],
            hash: 0,
            length: 0,
        };
        for (index, eight) in window.as_chunks::<8>().0.iter().enumerate() {
            let word = u64::from_le_bytes(*eight);
            // Digits and separators are below 0x40, and the letter that ends a code is not.
            let letters = word & 0xc0c0_c0c0_c0c0_c0c0;
            let last = (letters.trailing_zeros() / 8).min(7);
            spelling.words[index] = word & u64::MAX >> (56 - 8 * last);
            spelling.hash = (spelling.hash.rotate_left(29) ^ spelling.words[index])
                .wrapping_mul(0x9e37_79b9_7f4a_7c15);
            if letters != 0 {
                spelling.length = 8 * index + last as usize + 1;
                return (window[spelling.length - 1] < 0x7f).then_some(spelling);
            }
        }
        None
    }

    #[inline(always)]
    fn is(&self, words: &[u64; WORDS]) -> bool {
        self.words
            .iter()
            .zip(words)
            .fold(0, |differences, (ours, theirs)| differences | ours ^ theirs)
            == 0
    }
}

/// How many bytes come before the first control character.
#[inline(always)]
fn printable_length(bytes: &[u8]) -> usize {
    let is_control = |at: &usize| match bytes[*at] {
        0xc2 => bytes[at + 1] < 0xa0,
        byte => byte.is_ascii_control(),
    };
    (0..bytes.len()).find(is_control).unwrap_or(bytes.len())
}

/// The same text with one kind of space, without invisible marks, and with Unicode's line ends as a
/// terminal's.
pub fn without_odd_characters(text: &str) -> Cow<'_, str> {
    if !has_odd_characters(text) {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\u{85}' | '\u{2028}' | '\u{2029}' => plain.push_str("\r\n"),
            _ if character.is_ascii() => plain.push(character),
            _ => plain.extend(plain_character(character)),
        }
    }
    plain.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each printed character stands alone, so that it does not matter where text was cut.
    fn one_by_one(function: Function) -> Vec<Function<'static>> {
        match function {
            Function::Print(text) => text
                .chars()
                .map(|it| Function::Print(it.to_string().into()))
                .collect(),
            code => vec![code.into_owned()],
        }
    }

    #[test]
    fn kept_codes_mean_what_the_parser_says() {
        let mut random = fastrand::Rng::with_seed(3);
        let parts = [
            "\x1b[",
            "\x1b[",
            "\x1b[38;2;",
            "1",
            "25",
            ";",
            ";",
            ":",
            "m",
            "m",
            "H",
            "?",
            "\n",
            "é",
            "\u{9b}",
        ];
        let wholes = [
            "\x1b[0m",
            "\x1b[38;2;200;100;100;48;2;100;200;100m",
            "\x1b]0;a\x07",
            "\x1b(0",
            "#█",
            "\x7f",
        ];
        let choices = [&parts[..], &wholes[..]].concat();
        let mut piece = || {
            (0..300)
                .map(|_| choices[random.usize(..choices.len())])
                .collect::<String>()
        };
        let (mut codes, mut parser) = (Codes::new(), Parser::new());
        for _ in 0..300 {
            let text = piece();
            let mut rest = &text[..];
            let mut found = Vec::new();
            while let Some(token) = codes.next(&mut rest) {
                found.extend(match token {
                    Token::Text(text) => one_by_one(Function::Print(text.into())),
                    Token::Colors(recoloring) => vec![Function::Sgr(recoloring.changes.clone())],
                    Token::Code(code) => one_by_one(code.clone()),
                });
            }
            assert_eq!(
                found,
                parser.feed(&text).flat_map(one_by_one).collect::<Vec<_>>(),
                "{text:?}"
            );
        }
    }
}
