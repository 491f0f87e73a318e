//! Cuts text into chunks of whole lines as it arrives, whatever its line ends.

use super::limit::LineLimit;
use crate::model::text::{Pieces, encoding_remedies};
use crate::model::{Error, Result, words};

/// A reader of decoded text that holds back an unfinished line, and refuses overlong lines and
/// binary data.
pub struct Chunks<'a> {
    pieces: Pieces<'a>,
    limit: LineLimit,
    /// What has been read and not handed on.
    pending: String,
    has_codes: bool,
    /// Whether a chunk may end anywhere.
    allows_any_line: bool,
    ended: bool,
}

impl<'a> Chunks<'a> {
    pub fn new(pieces: Pieces<'a>, limit: LineLimit) -> Self {
        Self {
            pieces,
            limit,
            pending: String::new(),
            has_codes: false,
            allows_any_line: false,
            ended: false,
        }
    }

    /// Lifts the limit on a line's length, for input that is read whole under a limit of its own.
    pub fn allow_any_line(&mut self) {
        self.allows_any_line = true;
    }

    /// Some whole lines from number `line` on, unless the input ends without one. With
    /// `cuts_at_codes`, a chunk may also end before an escape, since a program that moves the
    /// cursor need never end a line.
    pub fn next(&mut self, line: u64, cuts_at_codes: bool) -> Result<Option<String>> {
        while !self.ended {
            let searched = self.pending.len().saturating_sub(3);
            self.read_more(line)?;
            if self.allows_any_line {
                break;
            }
            let fresh = &self.pending.as_bytes()[searched..];
            // A carriage return ends a line by itself only if no line feed follows.
            let is_end = |at: &usize| match fresh[*at..] {
                [b'\r', next, ..] => next != b'\r' && next != b'\n',
                [b'\n', ..] => true,
                _ => false,
            };
            let line_end = memchr::memrchr2_iter(b'\n', b'\r', fresh)
                .find(is_end)
                .map(|end| end + 1);
            let code = cuts_at_codes
                .then(|| memchr::memrchr(0x1b, fresh))
                .flatten()
                .filter(|&start| start > 0);
            if let Some(end) = line_end.max(code) {
                return Ok(Some(self.take(searched + end)));
            }
            self.limit.check(self.pending.len())?;
        }
        Ok((!self.pending.is_empty()).then(|| self.take(self.pending.len())))
    }

    fn take(&mut self, length: usize) -> String {
        let rest = self.pending.split_off(length);
        std::mem::replace(&mut self.pending, rest)
    }

    /// Appends the next piece of input to `pending`, which starts on line number `line`.
    fn read_more(&mut self, line: u64) -> Result<()> {
        let Some(fresh) = self.pieces.next()? else {
            self.ended = true;
            return Ok(());
        };
        // Terminals are sent zeros as padding.
        self.has_codes |= fresh
            .as_bytes()
            .windows(2)
            .take(64)
            .any(|pair| pair == b"\x1b[");
        if let Some((before, _)) = (!self.has_codes).then(|| fresh.split_once('\0')).flatten() {
            let line = line + before.matches('\n').count() as u64;
            let cause = words!(
                "line {line}: this has zero bytes, so it is neither text, a NumPy array, nor a \
                 picture that gridreel reads"
            );
            let [save_as_utf8, give_encoding] = encoding_remedies();
            return Err(Error::input(cause)
                .remedy(words!("if it is text after all, {}", save_as_utf8))
                .remedy(give_encoding));
        }
        self.pending.push_str(fresh);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;
    use crate::model::text::tidy;
    use crate::model::{Encoding, Job};

    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, out: &mut [u8]) -> std::io::Result<usize> {
            self.0.read(&mut out[..1])
        }
    }

    #[test]
    fn a_byte_at_a_time_gives_the_same_lines() {
        let text = "\u{feff}·█·█·\r\n█·\r\r\n\r\n··\r█";
        for bytes in [
            text.as_bytes().to_vec(),
            text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ] {
            let pieces = Pieces::new(Trickle(&bytes), Encoding::default());
            let mut chunks = Chunks::new(pieces, LineLimit::of(&Job::new()));
            let mut all = String::new();
            while let Some(chunk) = chunks.next(1, true).unwrap() {
                all += &tidy(&chunk);
            }
            assert_eq!(all, "·█·█·\n█·\n\n··\n█");
        }
    }
}
