//! Decodes users' text files, and tidies what editors and shells leave in them: byte order marks,
//! odd line ends and invisible characters.

use std::fmt::{self, Display};
use std::io::{self, ErrorKind, Read};
use std::ops::Range;
use std::str::FromStr;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Error, Message, Result, Words, excerpt, words};
use crate::settings::ENCODING;

/// What the decoder puts in place of bytes that are no character. Text that was saved with it has
/// lost them already.
pub const UNDECODED: char = char::REPLACEMENT_CHARACTER;

/// The most bytes that are decoded at a time.
const PIECE_BYTES: usize = 1 << 14;

/// How bytes stand for text, by one of the [web's
/// names](https://encoding.spec.whatwg.org/#names-and-labels) for it, such as `windows-1252`,
/// `shift_jis` or `utf-16le`. The default is UTF-8. A byte order mark overrules any.
///
/// ```
/// let encoding: gridreel::Encoding = "windows-1252".parse()?;
/// assert_eq!(encoding.decode(b"#\xb7\r\n"), "#·\n");
/// # Ok::<(), gridreel::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Default for Encoding {
    fn default() -> Self {
        Self(encoding_rs::UTF_8)
    }
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let known = encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
        known.map(Self).ok_or_else(|| {
            Error::parameter(format!("{} is not a known encoding", excerpt(name)))
                .remedy("use a name such as windows-1252, shift_jis or utf-16le")
        })
    }
}

impl Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.name())
    }
}

impl Encoding {
    /// A whole file as text whose lines end in line feeds, ready to be parsed as a
    /// [`Life`](crate::Life) or a [`Fractal`](crate::Fractal). Bytes that are no character become
    /// U+FFFD, which those take only in comments.
    pub fn decode(self, bytes: &[u8]) -> String {
        let mut text = String::with_capacity(bytes.len());
        let mut pieces = Pieces::new(bytes, self);
        while let Some(piece) = pieces.next().expect("memory can be read") {
            text.push_str(piece);
        }
        tidy(&text)
    }

    /// The same bytes as valid UTF-8. This is the one place where users' bytes become text.
    ///
    /// Each read needs room for a whole character, or the decoder may break off in the middle of
    /// the last.
    pub(crate) fn as_utf8(self, bytes: impl Read) -> impl Read {
        // The decoder reads once more after the end, which at a keyboard would take a second
        // Ctrl-D.
        let ending_once = bytes.chain(io::empty());
        DecodeReaderBytesBuilder::new()
            .encoding(Some(self.0))
            .bom_override(true)
            .strip_bom(true)
            .build_with_buffer(ending_once, vec![0; PIECE_BYTES])
            .expect("the buffer holds a character")
    }
}

/// The text of a file or a pipe, a piece at a time as it arrives.
pub struct Pieces<'a> {
    utf8: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
}

impl<'a> Pieces<'a> {
    pub fn new(bytes: impl Read + 'a, encoding: Encoding) -> Self {
        Self {
            utf8: Box::new(encoding.as_utf8(bytes)),
            buffer: vec![0; PIECE_BYTES],
        }
    }

    /// `None` at the end.
    pub fn next(&mut self) -> io::Result<Option<&str>> {
        let length = loop {
            match self.utf8.read(&mut self.buffer) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                outcome => break outcome?,
            }
        };
        // Given room, the decoder never stops in the middle of a character.
        let piece = simdutf8::basic::from_utf8(&self.buffer[..length]).map_err(io::Error::other)?;
        Ok(Some(piece).filter(|piece| !piece.is_empty()))
    }
}

/// Whether `text` shows that it was read in the wrong encoding. UTF-16 that is read as UTF-8 is
/// full of zeros.
pub fn is_misdecoded(text: &str) -> bool {
    text.contains(UNDECODED) || text.contains('\0')
}

/// Whether `text` has three letters together. Undecoded bytes count, since they are all that is
/// left of most scripts.
pub fn may_have_word(text: &str) -> bool {
    let is_letter = |character: char| character.is_alphabetic() || character == UNDECODED;
    text.split(|character| !is_letter(character))
        .any(|run| run.chars().count() >= 3)
}

/// Refuses cells or a rule that were read in the wrong encoding. The caller adds the line.
pub fn check_decoded(text: &str) -> Result<()> {
    if is_misdecoded(text) {
        let shown = excerpt(text.trim());
        let cause = format!("{shown} has bytes that could not be decoded");
        return Err(Error::input(
            Message::from(cause).remedies(encoding_remedies()),
        ));
    }
    Ok(())
}

/// What to do about text in the wrong encoding.
pub fn encoding_remedies() -> [Words; 2] {
    [
        words!("save the text as UTF-8"),
        words!("give {}, such as windows-1252 or utf-16le", ENCODING),
    ]
}

/// The same text with one kind of line end and of space, and without invisible marks.
pub fn tidy(text: &str) -> String {
    // CR CR LF is what CRLF becomes when it is written in text mode on Windows.
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n");
    if is_tidy(&text) {
        text
    } else {
        text.chars().filter_map(plain_character).collect()
    }
}

/// What [`tidy`] makes of a character.
pub fn plain_character(character: char) -> Option<char> {
    match character {
        '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{a0}' | '\u{202f}' => Some(' '),
        '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{1a}' => None,
        other => Some(other),
    }
}

/// Whether [`tidy`] would leave `text` as it is.
pub fn is_tidy(text: &str) -> bool {
    memchr::memchr2(b'\r', 0x1a, text.as_bytes()).is_none() && !has_odd_characters(text)
}

/// Whether `text` has a character beyond ASCII that [`tidy`] would change.
pub fn has_odd_characters(text: &str) -> bool {
    if text.is_ascii() {
        return false;
    }
    // The first two bytes of a character rule out the usual cells. Operators that do not stop early
    // let the compiler test many pairs at once.
    let may_be_odd = |(&first, &second): (&u8, &u8)| {
        (first == 0xc2) & ((second == 0x85) | (second == 0xa0))
            | (first == 0xe2) & (second <= 0x81)
            | (first == 0xef) & (second == 0xbb)
    };
    let pairs = text.as_bytes().iter().zip(&text.as_bytes()[1..]);
    let is_odd =
        |character: char| !character.is_ascii() && plain_character(character) != Some(character);
    pairs.fold(false, |any, pair| any | may_be_odd(pair)) && text.chars().any(is_odd)
}

/// The bytes of `text` that `part`, which is a slice of it, covers.
#[inline]
pub fn range_in(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(order).collect()
    }

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        for (name, bytes) in [
            ("utf-8", "#…\n.#\n".as_bytes().to_vec()),
            ("utf-8", "\u{feff}#…\r\n.#\r\n".as_bytes().to_vec()),
            ("utf-8", "#…\r.#\r\r\n".as_bytes().to_vec()),
            ("utf-8", utf16("\u{feff}#…\r\n.#\r\n", u16::to_le_bytes)),
            ("utf-8", utf16("\u{feff}#…\r\n.#\r\n", u16::to_be_bytes)),
            ("windows-1252", b"#\x85\r\n.#\r\n".to_vec()),
            ("windows-1252", "\u{feff}#…\n.#\n".as_bytes().to_vec()),
            ("Shift_JIS", b"#\x81\x63\n.#\n".to_vec()),
            ("utf-16le", utf16("#…\n.#\n", u16::to_le_bytes)),
            ("utf-16be", utf16("#…\n.#\n", u16::to_be_bytes)),
        ] {
            assert_eq!(
                name.parse::<Encoding>().unwrap().decode(&bytes),
                "#…\n.#\n",
                "{name}: {bytes:?}"
            );
        }
    }

    #[test]
    fn a_file_of_any_length_may_end_in_half_a_character() {
        for length in (0..70).chain(PIECE_BYTES - 5..PIECE_BYTES + 5) {
            let bytes = [&vec![0xff; length][..], b"\xe2\x96"].concat();
            assert_eq!(
                Encoding::default().decode(&bytes),
                "\u{fffd}".repeat(length + 1)
            );
        }
    }

    #[test]
    fn the_quick_test_for_tidy_text_misses_no_character() {
        for character in '\0'..='\u{ffff}' {
            assert_eq!(
                is_tidy(&character.to_string()),
                plain_character(character) == Some(character),
                "{character:?}"
            );
        }
    }

    #[test]
    fn nothing_is_guessed() {
        for bytes in [
            b"#\x85\n".to_vec(),
            b"#\xe2\x96".to_vec(),
            utf16("#.\n", u16::to_le_bytes),
        ] {
            assert!(
                is_misdecoded(&Encoding::default().decode(&bytes)),
                "{bytes:?}"
            );
        }
    }
}
