//! Changes a few bytes of a TIFF as the decoder reads them, which lets it decode pages that it
//! would otherwise refuse. The file itself is not changed.

use std::io::{self, Read, Seek, SeekFrom};

use crate::input::pictures::part::Part;

/// The colour model that a page with a palette passes for.
const GREY: u8 = 1;

/// How the pixels lie, where that is not as the decoder expects.
#[derive(Clone, Copy, Default)]
pub struct Storage {
    /// How many bytes they lie after the place that their page gives.
    pub shift: u64,
    /// Whether each byte starts with its lowest bit.
    pub has_reversed_bits: bool,
}

/// A reader between a TIFF and its decoder, which can report a palette page as grey, shift offsets,
/// and reverse the bits of each byte.
pub struct Disguised<'a, 'b> {
    part: &'a mut Part<'b>,
    pub is_big_tiff: bool,
    /// The place of a byte that reads as [`GREY`].
    pub grey_at: Option<u64>,
    /// It must be the default whenever tags are read.
    pub storage: Storage,
}

impl<'a, 'b> Disguised<'a, 'b> {
    pub fn new(part: &'a mut Part<'b>) -> io::Result<Self> {
        let is_big_tiff = matches!(part.peek()?[..], [_, _, b'+', 0, ..] | [_, _, 0, b'+', ..]);
        Ok(Self {
            part,
            is_big_tiff,
            grey_at: None,
            storage: Storage::default(),
        })
    }
}

impl Read for Disguised<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let grey_offset = self
            .grey_at
            .and_then(|place| place.checked_sub(self.part.place()));
        let count = self.part.read(buffer)?;
        if let Some(offset) = grey_offset.filter(|&offset| offset < count as u64) {
            buffer[offset as usize] = GREY;
        }
        if self.storage.has_reversed_bits {
            for byte in &mut buffer[..count] {
                *byte = byte.reverse_bits();
            }
        }
        Ok(count)
    }
}

impl Seek for Disguised<'_, '_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let shift = self.storage.shift;
        let shifted = match to {
            SeekFrom::Start(place) => SeekFrom::Start(place.saturating_add(shift)),
            relative => relative,
        };
        Ok(self.part.seek(shifted)?.saturating_sub(shift))
    }
}
