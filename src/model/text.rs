//! Users' text files, as editors and shells really save them.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// A file or a stream with any UTF-16 turned into UTF-8. Whole lines of it are ready for [`text_of`].
pub fn transcoded(bytes: impl Read) -> io::Result<impl Read> {
    let mut bytes = BufReader::with_capacity(128, bytes);
    // With no BOM, UTF-16 shows by the zero bytes of the first read.
    let pairs = bytes.fill_buf()?.chunks_exact(2);
    let is_mostly_zero =
        |side: usize| 2 * pairs.clone().filter(|pair| pair[side] == 0 && pair[1 - side] != 0).count() > pairs.len();
    let unmarked = (0..2).find(|&side| is_mostly_zero(side)).map(|side| [UTF_16BE, UTF_16LE][side]);
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(unmarked).bom_override(true).strip_bom(true).utf8_passthru(true);
    Ok(builder.build(bytes))
}

/// What is not UTF-8 is Windows-1252. Lines are judged alone, since programs that share a pipe may not agree.
pub fn text_of(lines: &[u8]) -> Cow<'_, str> {
    let line = |line| str::from_utf8(line).map_or_else(|_| WINDOWS_1252.decode(line).0, Cow::from);
    str::from_utf8(lines)
        .map_or_else(|_| lines.split_inclusive(|&byte| byte == b'\n').map(line).collect::<String>().into(), Cow::from)
}

/// A whole file as text whose lines end in line feeds.
pub fn decode(bytes: &[u8]) -> String {
    let mut lines = Vec::new();
    transcoded(bytes).and_then(|mut all| all.read_to_end(&mut lines)).expect("memory can be read");
    tidy(&text_of(&lines))
}

/// The same text with one kind of line end and of space, and without invisible marks.
pub fn tidy(text: &str) -> String {
    // CR CR LF is what CRLF becomes when it is written in text mode on Windows.
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n");
    let plain = |character| match character {
        '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{a0}' | '\u{202f}' => Some(' '),
        '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{1a}' => None,
        other => Some(other),
    };
    text.chars().filter_map(plain).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<u8>>();
        for bytes in [
            "#…\n.#\n".as_bytes().to_vec(),
            "\u{feff}#…\r\n.#\r\n".as_bytes().to_vec(),
            "#…\r.#\r\r\n".as_bytes().to_vec(),
            b"#\x85\r\n.#\r\n".to_vec(),
            utf16("\u{feff}#…\r\n.#\r\n", u16::to_le_bytes),
            utf16("#…\n.#\n", u16::to_le_bytes),
            utf16("#…\n.#\n", u16::to_be_bytes),
        ] {
            assert_eq!(decode(&bytes), "#…\n.#\n", "{bytes:?}");
        }
    }
}
