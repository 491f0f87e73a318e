//! Reads a TIFF page that has a palette. The decoder refuses those, so it is told that the page is
//! grey, and its greys are then the indices of the colours.

use tiff::decoder::Decoder;
use tiff::tags::{ByteOrder, PhotometricInterpretation, Tag};

use super::disguise::Disguised;
use crate::input::pictures::sink::Stop;

/// The reds, greens and blues of the present page, number `index`, if it has a palette. It then
/// passes for grey.
pub fn take(tiff: &mut Decoder<Disguised>, index: usize) -> Result<Option<Vec<u16>>, Stop> {
    let tag = Tag::PhotometricInterpretation;
    let has_palette =
        tiff.find_tag_unsigned(tag)? == Some(PhotometricInterpretation::RGBPalette.to_u16());
    let Some(directory) = tiff.ifd_pointer().filter(|_| has_palette) else {
        return Ok(None);
    };
    // A directory is a count, and then entries of a tag, a type, a count and a value.
    let (first_entry, entry_bytes, value) = if tiff.inner().is_big_tiff {
        (8, 20, 12)
    } else {
        (2, 12, 8)
    };
    let mut entry = directory.0 + first_entry;
    while tiff
        .goto_offset_u64(entry)
        .and_then(|()| tiff.read_short())?
        != tag.to_u16()
    {
        entry += entry_bytes;
    }
    tiff.inner().grey_at =
        Some(entry + value + u64::from(tiff.byte_order() == ByteOrder::BigEndian));
    tiff.seek_to_image(index)?;
    Ok(Some(tiff.get_tag_u16_vec(Tag::ColorMap)?))
}
