//! A kind of cell as it was printed.

use unicode_segmentation::UnicodeSegmentation;

use super::line::Colors;

/// The value of a cell where nothing was printed, which is unlit.
pub const BLANK: u32 = 0;
/// Its text, where it stands for numbers that are missing.
pub const NAN: &str = "nan";

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Symbol {
    pub text: String,
    pub colors: Colors,
}

/// Whether each character is a glyph by itself, as in Latin text, boxes and blocks. Segmenting is far slower.
fn is_simple(text: &str) -> bool {
    text.is_ascii() || text.chars().all(|character| matches!(character, ..'\u{300}' | '\u{2100}'..'\u{2c00}'))
}

/// What a reader sees as single characters: an emoji may be several code points.
pub fn glyphs(text: &str) -> impl Iterator<Item = &str> {
    let (simple, complex) = if is_simple(text) { (text, "") } else { ("", text) };
    simple.split_inclusive(|_| true).chain(complex.graphemes(true))
}

pub fn glyph_count(text: &str) -> usize {
    match text {
        _ if text.is_ascii() => text.len(),
        _ if is_simple(text) => text.chars().count(),
        _ => text.graphemes(true).count(),
    }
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

pub fn without_presentation(glyph: &str) -> &str {
    glyph.trim_end_matches(['\u{fe0e}', '\u{fe0f}'])
}
