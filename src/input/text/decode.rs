//! Cuts a stream of bytes into lines of text as they arrive, whatever their encoding and line ends.

use std::io::{ErrorKind, Read};

use encoding_rs::{Decoder, UTF_8, WINDOWS_1252};

use crate::model::text::{sniff, tidy};
use crate::model::{Error, Result, byte_size};

/// The most bytes on one line.
const LONGEST_LINE: usize = 64 << 20;

pub struct Chunks<R> {
    bytes: R,
    /// `None` for UTF-8, which is checked a line at a time so that a stray Windows-1252 line still reads.
    utf16: Option<Decoder>,
    /// What has been read and not handed on, in UTF-8.
    pending: Vec<u8>,
    started: bool,
    ended: bool,
}

impl<R: Read> Chunks<R> {
    pub fn new(bytes: R) -> Self {
        Self { bytes, utf16: None, pending: Vec::new(), started: false, ended: false }
    }

    /// Some whole lines, ended by line feeds. The very last may lack one.
    pub fn next(&mut self) -> Result<Option<String>> {
        while !self.ended {
            let searched = self.pending.len().saturating_sub(3);
            self.read_more()?;
            // A carriage return ends a line by itself only if no line feed follows.
            let fresh = &self.pending[searched..];
            let is_end = |at: &usize| match fresh[*at..] {
                [b'\r', next, ..] => next != b'\r' && next != b'\n',
                [byte, ..] => byte == b'\n',
                [] => false,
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
        let bytes = &self.pending[..length];
        let legacy_or_not = |line| str::from_utf8(line).map_or_else(|_| WINDOWS_1252.decode(line).0, Into::into);
        let text = match str::from_utf8(bytes) {
            Ok(text) if text.is_ascii() && !text.contains('\r') && !text.contains('\x1a') => text.to_owned(),
            Ok(text) => tidy(text),
            Err(_) => tidy(&bytes.split_inclusive(|&byte| byte == b'\n').map(legacy_or_not).collect::<String>()),
        };
        self.pending.drain(..length);
        text
    }

    fn read_more(&mut self) -> Result<()> {
        let mut buffer = [0; 1 << 14];
        let mut length = 0;
        // The first few bytes must come together, to show the encoding.
        while !self.ended && length < if self.started { 1 } else { 8 } {
            match self.bytes.read(&mut buffer[length..]) {
                Ok(0) => self.ended = true,
                Ok(more) => length += more,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error.into()),
            }
        }
        let bytes = &buffer[..length];
        if !std::mem::replace(&mut self.started, true) {
            self.utf16 = Some(sniff(bytes)).filter(|&encoding| encoding != UTF_8).map(|it| it.new_decoder());
        }
        let start = self.pending.len();
        match &mut self.utf16 {
            None => self.pending.extend_from_slice(bytes),
            Some(decoder) => {
                let mut text = String::with_capacity(2 * length + 16);
                let _ = decoder.decode_to_string(bytes, &mut text, self.ended);
                self.pending.extend_from_slice(text.as_bytes());
            }
        }
        if self.pending[start..].contains(&0) {
            return Err(Error::input("this is neither text nor a PNG, GIF, JPEG, BMP, PBM, PGM or PPM picture"));
        }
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
            let (mut chunks, mut all) = (Chunks::new(Trickle(&bytes)), String::new());
            while let Some(chunk) = chunks.next().unwrap() {
                all += &chunk;
            }
            assert_eq!(all, "·█·█·\n█·\n\n··\n█");
        }
    }
}
