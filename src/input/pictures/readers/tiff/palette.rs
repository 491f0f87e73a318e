//! The decoder refuses a page with a palette, so it is told that the page is grey, and gives the indices.

use std::io::{self, Read, Seek, SeekFrom};

use tiff::decoder::Decoder;
use tiff::tags::{ByteOrder, PhotometricInterpretation, Tag};

use crate::input::pictures::part::Part;
use crate::input::pictures::sink::Stop;

const GREY: u8 = 1;

/// A TIFF in which one byte may read as [`GREY`].
pub struct Disguised<'a, 'b> {
    part: &'a mut Part<'b>,
    is_big_tiff: bool,
    changed: Option<u64>,
}

impl<'a, 'b> Disguised<'a, 'b> {
    pub fn new(part: &'a mut Part<'b>) -> io::Result<Self> {
        let is_big_tiff = matches!(part.peek()?[..], [_, _, b'+', 0, ..] | [_, _, 0, b'+', ..]);
        Ok(Self { part, is_big_tiff, changed: None })
    }
}

impl Read for Disguised<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let offset = self.changed.and_then(|changed| changed.checked_sub(self.part.place()));
        let count = self.part.read(buffer)?;
        offset.into_iter().filter(|&offset| offset < count as u64).for_each(|offset| buffer[offset as usize] = GREY);
        Ok(count)
    }
}

impl Seek for Disguised<'_, '_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.part.seek(to)
    }
}

/// The reds, greens and blues of the present page, number `index`, if it has a palette. It then passes for grey.
pub fn take(tiff: &mut Decoder<Disguised>, index: usize) -> Result<Option<Vec<u16>>, Stop> {
    let tag = Tag::PhotometricInterpretation;
    let has_palette = tiff.find_tag_unsigned(tag)? == Some(PhotometricInterpretation::RGBPalette.to_u16());
    let Some(directory) = tiff.ifd_pointer().filter(|_| has_palette) else { return Ok(None) };
    // A directory is a count, and then entries of a tag, a type, a count and a value.
    let (first_entry, entry_bytes, value) = if tiff.inner().is_big_tiff { (8, 20, 12) } else { (2, 12, 8) };
    let mut entry = directory.0 + first_entry;
    while tiff.goto_offset_u64(entry).and_then(|()| tiff.read_short())? != tag.to_u16() {
        entry += entry_bytes;
    }
    tiff.inner().changed = Some(entry + value + u64::from(tiff.byte_order() == ByteOrder::BigEndian));
    tiff.seek_to_image(index)?;
    Ok(Some(tiff.get_tag_u16_vec(Tag::ColorMap)?))
}
