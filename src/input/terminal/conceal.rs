//! Blanks the text that a program hides, as it may a password. The emulator knows no such style,
//! and would show it.

use std::borrow::Cow;

use memchr::memmem;

use crate::model::symbol::columns_of;

/// A filter of terminal output that remembers, from one piece to the next, whether the hidden style
/// (`ESC [ 8 m`) is on.
#[derive(Default)]
pub struct Concealer {
    is_hiding: bool,
}

impl Concealer {
    /// The same text, with spaces in place of its hidden characters.
    pub fn apply<'t>(&mut self, text: &'t str) -> Cow<'t, str> {
        if !self.is_hiding && !may_start_hiding(text) {
            return text.into();
        }
        let mut shown = String::with_capacity(text.len());
        for (index, piece) in text.split('\x1b').enumerate() {
            let (code, printed) = piece.split_at(if index == 0 { 0 } else { code_length(piece) });
            if index > 0 {
                shown.push('\x1b');
                shown.push_str(code);
                self.follow(code);
            }
            for character in printed.chars() {
                if self.is_hiding && !character.is_control() {
                    shown.push_str(&" ".repeat(columns_of(character.encode_utf8(&mut [0; 4]))));
                } else {
                    shown.push(character);
                }
            }
        }
        shown.into()
    }

    /// Updates `is_hiding` from `code`, which is what follows an escape character.
    fn follow(&mut self, code: &str) {
        self.is_hiding &= code != "c";
        let Some(styles) = code
            .strip_prefix('[')
            .and_then(|code| code.strip_suffix('m'))
        else {
            return;
        };
        let mut styles = styles.split(';').map(|style| style.trim_start_matches('0'));
        while let Some(style) = styles.next() {
            match style {
                "8" => self.is_hiding = true,
                "" | "28" => self.is_hiding = false,
                // A colour follows as one number after a 5, or as three.
                "38" | "48" | "58" => {
                    let numbers = if styles.next() == Some("5") { 1 } else { 3 };
                    styles.nth(numbers - 1);
                }
                _ => {}
            }
        }
    }
}

/// Whether an 8 stands by itself among the numbers of a code.
fn may_start_hiding(text: &str) -> bool {
    let bytes = text.as_bytes();
    let is_in = |start: &str| {
        memmem::find_iter(bytes, start)
            .any(|at| matches!(bytes.get(at + start.len()), Some(b'm' | b';')))
    };
    is_in("[8") || is_in(";8") || is_in("[08")
}

/// The bytes of the code that `text` starts with, after its escape.
fn code_length(text: &str) -> usize {
    let opening = usize::from(text.starts_with('['));
    let first_closer = if opening == 1 { '@' } else { '0' };
    let last = text[opening..].find(|character| (first_closer..='~').contains(&character));
    last.map_or(text.len(), |last| opening + last + 1)
}
