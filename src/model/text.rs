//! Users' text files, as editors and shells really save them.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The encoding that a file's first bytes show: by a BOM, or by the zero bytes of UTF-16 without one.
pub fn sniff(start: &[u8]) -> &'static Encoding {
    if let Some((encoding, _)) = Encoding::for_bom(start) {
        return encoding;
    }
    let pairs = start.chunks_exact(2).take(64);
    let mostly_zero =
        |side: usize| 2 * pairs.clone().filter(|pair| pair[side] == 0 && pair[1 - side] != 0).count() > pairs.len();
    match (mostly_zero(0), mostly_zero(1)) {
        (true, _) => UTF_16BE,
        (_, true) => UTF_16LE,
        _ => UTF_8,
    }
}

/// A whole file as text whose lines end in line feeds. What is not Unicode is read as Windows-1252.
pub fn decode(bytes: &[u8]) -> String {
    let (text, encoding, malformed) = sniff(bytes).decode(bytes);
    let legacy = malformed && encoding == UTF_8 && Encoding::for_bom(bytes).is_none();
    tidy(&if legacy { WINDOWS_1252.decode(bytes).0 } else { text })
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
