//! Cuts a transcoded stream into chunks of whole lines as they arrive, whatever their line ends.

use std::io::{ErrorKind, Read};

use crate::model::text::text_of;
use crate::model::{Error, Result, byte_size};

/// The most bytes on one line.
const LONGEST_LINE: usize = 64 << 20;

pub struct Chunks<R> {
    bytes: R,
    /// What has been read and not handed on.
    pending: Vec<u8>,
    has_codes: bool,
    ended: bool,
}

impl<R: Read> Chunks<R> {
    pub fn new(bytes: R) -> Self {
        Self { bytes, pending: Vec::new(), has_codes: false, ended: false }
    }

    /// Some whole lines, unless the input ends without one. With `cuts_at_codes`, a chunk may also end before an
    /// escape, since a program that moves the cursor need never end a line.
    pub fn next(&mut self, cuts_at_codes: bool) -> Result<Option<String>> {
        while !self.ended {
            let searched = self.pending.len().saturating_sub(3);
            self.read_more()?;
            let fresh = &self.pending[searched..];
            // A carriage return ends a line by itself only if no line feed follows.
            let is_end = |at: &usize| match fresh[*at..] {
                [b'\r', next, ..] => next != b'\r' && next != b'\n',
                [b'\n', ..] => true,
                [_, next, ..] => next == 0x1b && cuts_at_codes,
                _ => false,
            };
            if let Some(end) = (0..fresh.len()).rev().find(is_end) {
                return Ok(Some(self.take(searched + end + 1)));
            }
            if self.pending.len() > LONGEST_LINE {
                let limit = byte_size(LONGEST_LINE as u128);
                return Err(Error::limit(format!(
                    "a line is past the limit of {limit}; print each row on its own line"
                )));
            }
        }
        Ok((!self.pending.is_empty()).then(|| self.take(self.pending.len())))
    }

    fn take(&mut self, length: usize) -> String {
        let text = text_of(&self.pending[..length]).into_owned();
        self.pending.drain(..length);
        text
    }

    fn read_more(&mut self) -> Result<()> {
        let mut buffer = [0; 1 << 14];
        let fresh = match self.bytes.read(&mut buffer) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(()),
            length => &buffer[..length?],
        };
        // Terminals are sent zeros as padding.
        self.has_codes |= fresh.windows(2).take(64).any(|pair| pair == b"\x1b[");
        if fresh.contains(&0) && !self.has_codes {
            return Err(Error::input("this is neither text, a NumPy array, nor a picture that gridreel reads"));
        }
        self.ended = fresh.is_empty();
        self.pending.extend_from_slice(fresh);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, out: &mut [u8]) -> std::io::Result<usize> {
            self.0.read(&mut out[..1])
        }
    }

    #[test]
    fn a_byte_at_a_time_gives_the_same_lines() {
        let text = "\u{feff}·█·█·\r\n█·\r\r\n\r\n··\r█";
        for bytes in [text.as_bytes().to_vec(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
            let (mut chunks, mut all) =
                (Chunks::new(crate::model::text::transcoded(Trickle(&bytes)).unwrap()), String::new());
            while let Some(chunk) = chunks.next(true).unwrap() {
                all += &crate::model::text::tidy(&chunk);
            }
            assert_eq!(all, "·█·█·\n█·\n\n··\n█");
        }
    }
}
