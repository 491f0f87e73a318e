//! TIFF, with a frame for each page. `image` gives only the first page, and neither palettes nor numbers.

mod page;
mod palette;

use std::io::{Seek, SeekFrom};

use tiff::TiffError;
use tiff::decoder::{Decoder, Limits};
use tiff::tags::Tag;

use self::page::Page;
use self::palette::Disguised;
use crate::input::pictures::part::Part;
use crate::input::pictures::sink::{Sink, Stop};

/// The kinds of page that are a smaller copy or a mask of another.
const AUXILIARY: u32 = 0b101;

impl From<TiffError> for Stop {
    fn from(error: TiffError) -> Self {
        match error {
            TiffError::UnsupportedError(what) => Self::Lacking(what.to_string()),
            TiffError::IoError(error) => error.into(),
            _ => Self::damaged(error),
        }
    }
}

pub fn read(part: &mut Part, sink: &mut Sink) -> Result<(), Stop> {
    let mut limits = Limits::default();
    limits.decoding_buffer_size = sink.job.max_memory.try_into().unwrap_or(usize::MAX);
    limits.intermediate_buffer_size = limits.decoding_buffer_size;
    let mut tiff = Decoder::new(Disguised::new(part)?)?.with_limits(limits);
    for index in 0.. {
        if index > 0 && tiff.find_tag_unsigned(Tag::NewSubfileType)?.is_some_and(|kind: u32| kind & AUXILIARY != 0) {
            sink.note("the pages that are thumbnails or masks are left out");
        } else {
            let palette = palette::take(&mut tiff, index)?;
            Page::read(&mut tiff, palette, sink.job)?.give(sink)?;
        }
        if !tiff.more_images() {
            break;
        }
        tiff.next_image()?;
    }
    let end = length(part)?;
    Ok(part.seek(SeekFrom::Start(end)).map(drop)?)
}

/// A TIFF does not say how long it is, so it ends with the last thing that it points to.
fn length(part: &mut Part) -> Result<u64, Stop> {
    part.restart()?;
    let (mut tiff, mut end) = (Decoder::new(part)?, 0);
    loop {
        tiff.tag_iter().for_each(drop);
        for tag in [Tag::ExifDirectory, Tag::GpsDirectory] {
            if let Ok(directory) = tiff.get_tag(tag).and_then(|it| tiff.read_directory(it.into_ifd_pointer()?)) {
                tiff.read_directory_tags(&directory).tag_iter().for_each(drop);
            }
        }
        for tags in [[Tag::StripOffsets, Tag::StripByteCounts], [Tag::TileOffsets, Tag::TileByteCounts]] {
            let [starts, lengths] = tags.map(|tag| tiff.get_tag_u64_vec(tag).unwrap_or_default());
            end = starts.iter().zip(lengths).map(|(start, length)| start.saturating_add(length)).fold(end, u64::max);
        }
        if !tiff.more_images() {
            return Ok(end.max(tiff.inner().reached()));
        }
        tiff.next_image()?;
    }
}
