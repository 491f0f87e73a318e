//! LZW where a pixel that did not change may be written as its colour or as transparent.
//!
//! Every string in the dictionary that fits the coming pixels, either way, is followed at once. The
//! one that lasts longest is written.

use super::tree::{Dictionary, Hashed, SLOTS};
use super::{Codes, Lesson};

/// The most strings that are followed.
const BREADTH: usize = 24;

/// An LZW compressor for GIF that takes each row with the same row of the frame before, and writes
/// an unchanged pixel in whichever way gives the longer match.
pub struct Choosing {
    dictionary: Hashed,
    /// The dictionary's strings that fit the pixels since the last code.
    strings: Vec<u16>,
    longer: Vec<u16>,
    transparent: u8,
    pixels: u64,
    codes: Codes,
}

impl Choosing {
    /// Makes a compressor for pixels whose indices are below `colors`.
    pub fn new(colors: usize, transparent: u8) -> Self {
        let dictionary = Box::new([0; SLOTS]);
        let codes = Codes::new(colors);
        Self {
            dictionary,
            strings: Vec::new(),
            longer: Vec::new(),
            transparent,
            pixels: 0,
            codes,
        }
    }

    pub fn extend(&mut self, row: &[u8], before: &[u8]) {
        for (&color, &before) in row.iter().zip(before) {
            let both = [self.transparent, color];
            let ways = &both[usize::from(color != before)..];
            self.longer.clear();
            for &string in &self.strings {
                self.longer.extend(ways.iter().filter_map(|&way| {
                    Some(self.dictionary.find(string.into(), way).ok()? as u16)
                }));
            }
            self.longer.truncate(BREADTH);
            if self.longer.is_empty() {
                self.start_anew(ways[0]);
            }
            std::mem::swap(&mut self.strings, &mut self.longer);
            self.pixels += 1;
        }
    }

    /// The next string's first pixel is settled now, since the dictionary learns it.
    fn start_anew(&mut self, first: u8) {
        if let Some(string) = self.strings.first().map(|&string| usize::from(string)) {
            match (
                self.codes.write(string, self.pixels),
                self.dictionary.find(string, first),
            ) {
                (Lesson::Learn(code), Err(place)) => {
                    self.dictionary.learn(place, string, first, code)
                }
                (Lesson::Clear, _) => self.dictionary.forget(),
                _ => {}
            }
        }
        self.longer.push(first.into());
    }

    pub fn finish(self) -> Vec<u8> {
        self.codes
            .finish(self.strings.first().map_or(0, |&string| string.into()))
    }
}
