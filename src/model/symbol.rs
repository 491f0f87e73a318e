//! The text that each kind of cell was printed as, and how a user names kinds of cell by their
//! characters.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthChar;

/// The mark that asks for the character before it to be drawn as an emoji.
const EMOJI_PRESENTATION: char = '\u{fe0f}';

/// The texts of a reel's cells.
#[derive(Debug, Clone, Default)]
pub struct Alphabet {
    /// All of them, or typical ones where they are numbers without end.
    pub texts: Vec<String>,
    /// Whether the cells came as numbers, and were never characters.
    pub is_field: bool,
}

impl Alphabet {
    pub fn named(&self, characters: &str) -> Named {
        Named::new(
            characters,
            self.is_field,
            self.texts.iter().any(|text| text == characters),
        )
    }

    /// Whether it is sure that `named` holds no cell.
    pub fn lacks(&self, named: &Named) -> bool {
        !(self.is_field && matches!(named, Named::Number(_))
            || self.texts.iter().any(|text| named.holds(text)))
    }
}

/// The cells that a user names.
#[derive(Debug, Clone)]
pub enum Named {
    Number(f64),
    Texts(Vec<String>),
}

impl Named {
    /// `characters` are one number in a field or with a decimal point, one text if some cell has
    /// them as its whole text, and otherwise each a text of its own.
    pub fn new(characters: &str, is_field: bool, is_whole_text: bool) -> Self {
        match number(characters).filter(|_| is_field || characters.trim_matches('.').contains('.'))
        {
            Some(value) => Self::Number(value),
            None if is_whole_text => Self::Texts(vec![characters.into()]),
            None => Self::Texts(
                glyphs(characters)
                    .map(|glyph| without_presentation(glyph).into())
                    .collect(),
            ),
        }
    }

    pub fn holds(&self, text: &str) -> bool {
        match self {
            Self::Number(value) => number(text) == Some(*value),
            Self::Texts(texts) => texts.iter().any(|named| named == text),
        }
    }
}

/// The characters that never join those beside them into one glyph: Latin letters, boxes, blocks
/// and most emoji.
const STANDING_ALONE: [Range<char>; 4] = [
    ' '..'\u{300}',
    '\u{2100}'..'\u{2c00}',
    '\u{1f300}'..'\u{1f3fb}',
    '\u{1f400}'..'\u{1fb00}',
];

pub fn stands_alone(character: char) -> bool {
    STANDING_ALONE
        .iter()
        .any(|range| range.contains(&character))
}

/// The first four bytes of a text, as a number. UTF-8 sorts as its characters do, so this compares
/// them undecoded, which spares the branches that decoding would mispredict on a grid of mixed
/// characters.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Head(u32);

impl Head {
    #[inline]
    pub fn of(text: &[u8]) -> Self {
        let short = || std::array::from_fn(|at| text.get(at).copied().unwrap_or(0));
        Self(u32::from_be_bytes(
            text.first_chunk().copied().unwrap_or_else(short),
        ))
    }

    const fn of_character(character: char) -> Self {
        let mut bytes = [0; 4];
        character.encode_utf8(&mut bytes);
        Self(u32::from_be_bytes(bytes))
    }

    /// The bytes of the first character.
    #[inline]
    pub fn length(self) -> usize {
        self.0.leading_ones().max(1) as usize
    }

    /// Without what follows the first character.
    #[inline]
    pub fn first(self) -> Self {
        Self(self.0 & u32::MAX << (32 - 8 * self.length()))
    }

    #[inline]
    fn stands_alone(self) -> bool {
        let holds = |range: &Range<char>| {
            (self >= Self::of_character(range.start)) & (self < Self::of_character(range.end))
        };
        STANDING_ALONE
            .iter()
            .fold(false, |any, range| any | holds(range))
    }
}

/// What a reader sees as single characters: an emoji may be several code points.
pub fn glyphs(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let (glyph, after) = rest.split_at(first_glyph_bytes(rest)?);
        rest = after;
        Some(glyph)
    })
}

/// The same for a text of characters that all [stand alone](stands_alone), which is quicker still.
pub fn lone_glyphs(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let (glyph, after) = rest.split_at(rest.as_bytes().first()?.leading_ones().max(1) as usize);
        rest = after;
        Some(glyph)
    })
}

/// Segmenting is far slower than looking at the next character, which settles nearly every glyph.
#[inline(always)]
fn first_glyph_bytes(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    if bytes.is_empty() {
        return None;
    }
    let first = Head::of(bytes);
    let mut length = first.length();
    if Head::of(&bytes[length..]).first() == Head::of_character(EMOJI_PRESENTATION) {
        length += EMOJI_PRESENTATION.len_utf8();
    }
    if first.stands_alone() & (Head::of(&bytes[length..]).stands_alone() | (length == bytes.len()))
    {
        return Some(length);
    }
    text.graphemes(true).next().map(str::len)
}

pub fn glyph_count(text: &str) -> usize {
    if text.is_ascii() {
        text.len()
    } else {
        glyphs(text).count()
    }
}

/// How long a text is, by two measures that differ where it has emoji or other wide characters.
#[derive(Debug, Clone, Copy, Default)]
pub struct Length {
    pub glyphs: usize,
    /// Those of a terminal.
    pub columns: usize,
}

impl Length {
    pub fn of(text: &str) -> Self {
        if text.is_ascii() {
            return Self {
                glyphs: text.len(),
                columns: text.len(),
            };
        }
        let mut length = Self::default();
        for glyph in glyphs(text) {
            length.glyphs += 1;
            length.columns += columns_of(glyph);
        }
        length
    }
}

/// The columns that a terminal gives `glyph`, which go by its first character.
pub fn columns_of(glyph: &str) -> usize {
    glyph
        .chars()
        .next()
        .and_then(UnicodeWidthChar::width)
        .map_or(1, |width| width.max(1))
}

/// Whether `glyph` takes one column but is drawn over two, so that some programs put a space after
/// it.
pub fn overhangs(glyph: &str) -> bool {
    columns_of(glyph) == 1
        && glyph.contains(|it| matches!(it, '\u{fe0f}' | '◻' | '◼' | '\u{1f000}'..))
}

/// The value of a number or a truth value.
pub fn number(field: &str) -> Option<f64> {
    match field.as_bytes() {
        &[digit @ b'0'..=b'9'] => Some(f64::from(digit - b'0')),
        [_] => None,
        b"True" | b"true" | b"TRUE" => Some(1.0),
        b"False" | b"false" | b"FALSE" => Some(0.0),
        // A leading zero shows a row of digits, such as 0100.
        [b'0', b'0'..=b'9', ..] if field.len() > 3 && !field.contains('.') => None,
        [b'0'..=b'9', ..] | [b'-' | b'+', b'0'..=b'9', ..] => {
            field.parse().ok().filter(|value: &f64| value.is_finite())
        }
        _ => None,
    }
}

pub fn is_box_drawing(character: char) -> bool {
    ('─'..='╿').contains(&character)
}

pub fn without_presentation(glyph: &str) -> &str {
    glyph.trim_end_matches(['\u{fe0e}', '\u{fe0f}'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn glyphs_are_unicodes_graphemes() {
        let parts: Vec<char> = "a# \t·█─➡⬜🌲👩🌾🇩🇪国각é\u{301}\u{200d}\u{fe0f}\u{1f3fd}\u{20e3}\
                                \u{600}"
            .chars()
            .collect();
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let text: String = (0..random.usize(..8))
                .map(|_| random.choice(&parts).unwrap())
                .collect();
            assert!(glyphs(&text).eq(text.graphemes(true)), "{text:?}");
        }
    }
}
