//! The emulator keeps one character in a cell, and cannot tell a printed space from an untouched
//! one. So spaces, tabs and glyphs of several characters go on its screen as stand-ins of the same
//! width.

use rustc_hash::FxHashMap;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthChar;

/// Tidy text has none of these.
const SPACE: char = '\u{a0}';
/// Two ranges that Unicode leaves unassigned: the first is one column wide, and the second two.
const FIRSTS: [u32; 2] = [0x4_0000, 0x3_8000];
const MOST: usize = 0x7000;

/// The two-way table between glyphs that the emulator cannot hold and the single characters that
/// replace them.
#[derive(Default)]
pub struct StandIns {
    glyphs: Vec<String>,
    known: FxHashMap<String, char>,
}

pub fn columns_of(character: char) -> usize {
    if character.width() == Some(2) { 2 } else { 1 }
}

/// Whether `character` is one of the usual cells that never join their like: Latin letters,
/// symbols, blocks, Braille, and emoji other than flags and skin tones.
fn stands_alone(character: char) -> bool {
    matches!(
        character,
        ' '..'\u{300}'
            | '\u{2190}'..'\u{2c00}'
            | '\u{1f300}'..'\u{1f3fb}'
            | '\u{1f400}'..'\u{1fb00}'
    )
}

impl StandIns {
    /// Writes the stand-ins for `text` to `encoded`, and tells how many columns they take.
    pub fn encode(&mut self, text: &str, encoded: &mut String) -> usize {
        encoded.clear();
        if text.bytes().all(|byte| byte.is_ascii_graphic()) {
            encoded.push_str(text);
            return text.len();
        }
        if text.chars().all(stands_alone) {
            encoded.extend(
                text.chars()
                    .map(|character| if character == ' ' { SPACE } else { character }),
            );
        } else {
            encoded.extend(text.graphemes(true).filter_map(|glyph| self.of(glyph)));
        }
        if text.is_ascii() {
            text.len()
        } else {
            encoded.chars().map(columns_of).sum()
        }
    }

    fn of(&mut self, glyph: &str) -> Option<char> {
        let first = glyph.chars().next()?;
        if first.len_utf8() == glyph.len() && first != '\t' {
            return Some(if first == ' ' { SPACE } else { first });
        }
        if !self.known.contains_key(glyph) && self.glyphs.len() < MOST {
            self.known.insert(
                glyph.into(),
                char::from_u32(FIRSTS[columns_of(first) - 1] + self.glyphs.len() as u32)?,
            );
            self.glyphs.push(glyph.into());
        }
        Some(self.known.get(glyph).copied().unwrap_or(first))
    }

    /// Adds to `text` what `character` stands for.
    #[inline]
    pub fn decode(&self, character: char, text: &mut String) {
        if u32::from(character) < FIRSTS[1] {
            return text.push(if character == SPACE { ' ' } else { character });
        }
        let listed = |first: u32| {
            self.glyphs
                .get(u32::from(character).checked_sub(first)? as usize)
        };
        match FIRSTS.into_iter().find_map(listed) {
            Some(glyph) => text.push_str(glyph),
            None => text.push(character),
        }
    }
}
