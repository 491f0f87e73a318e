//! The emulator keeps one character in a cell, and cannot tell a printed space from an untouched one. So spaces, tabs
//! and glyphs of several characters go on its screen as stand-ins of the same width.

use rustc_hash::FxHashMap;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthChar;

use crate::model::text::tidy;

/// Tidy text has none of these.
const SPACE: char = '\u{a0}';
/// Two ranges that Unicode leaves unassigned: the first is one column wide, and the second two.
const FIRSTS: [u32; 2] = [0x4_0000, 0x3_8000];
const MOST: usize = 0x7000;

#[derive(Default)]
pub struct StandIns {
    glyphs: Vec<String>,
    known: FxHashMap<String, char>,
}

pub fn columns_of(character: char) -> usize {
    if character.width() == Some(2) { 2 } else { 1 }
}

impl StandIns {
    pub fn encode(&mut self, text: &str) -> String {
        if text.is_ascii() && !text.contains('\t') {
            return text.replace(' ', SPACE.encode_utf8(&mut [0; 4]));
        }
        tidy(text).graphemes(true).filter_map(|glyph| self.of(glyph)).collect()
    }

    fn of(&mut self, glyph: &str) -> Option<char> {
        let first = glyph.chars().next()?;
        if first.len_utf8() == glyph.len() && first != '\t' {
            return Some(if first == ' ' { SPACE } else { first });
        }
        if !self.known.contains_key(glyph) && self.glyphs.len() < MOST {
            self.known.insert(glyph.into(), char::from_u32(FIRSTS[columns_of(first) - 1] + self.glyphs.len() as u32)?);
            self.glyphs.push(glyph.into());
        }
        Some(self.known.get(glyph).copied().unwrap_or(first))
    }

    pub fn decode<'a>(&'a self, character: char, room: &'a mut [u8; 4]) -> &'a str {
        let listed = |first: u32| self.glyphs.get(u32::from(character).checked_sub(first)? as usize);
        match FIRSTS.into_iter().find_map(listed) {
            Some(glyph) => glyph,
            None if character == SPACE => " ",
            None => character.encode_utf8(room),
        }
    }
}
