//! TIFF, with a frame for each page. `image` gives only the first page, and neither palettes nor
//! numbers.

mod disguise;
mod page;
mod palette;
mod pixels;
mod slices;

use std::io::{Seek, SeekFrom};

use tiff::decoder::{Decoder, Limits};
use tiff::tags::Tag;
use tiff::{TiffError, TiffFormatError};

use self::disguise::Disguised;
use self::page::Page;
use self::slices::Slices;
use crate::input::pictures::part::Part;
use crate::input::pictures::sink::{Sink, Stop};
use crate::model::Error;

/// The kinds of page that are a smaller copy or a mask of another.
const AUXILIARY: u32 = 0b101;

impl From<TiffError> for Stop {
    fn from(error: TiffError) -> Self {
        match error {
            TiffError::UnsupportedError(what) => Self::Lacking(what.to_string()),
            TiffError::IoError(error) => error.into(),
            // The decoder knows nothing of depth, and so counts a volume's strips or tiles wrongly.
            TiffError::FormatError(TiffFormatError::InconsistentSizesEncountered) => Self::Failed(
                Error::input(
                    "the sizes in this TIFF disagree, so it is corrupt, or has a depth that is \
                 stored in pieces",
                )
                .remedy("save it with a page for each frame"),
            ),
            _ => Self::damaged(error),
        }
    }
}

pub fn read(part: &mut Part, sink: &mut Sink) -> Result<(), Stop> {
    let mut limits = Limits::default();
    limits.decoding_buffer_size = sink.job.max_memory.try_into().unwrap_or(usize::MAX);
    limits.intermediate_buffer_size = limits.decoding_buffer_size;
    let mut tiff = Decoder::new(Disguised::new(part)?)?.with_limits(limits);
    let mut slices_end = None;
    for index in 0.. {
        if index > 0
            && tiff
                .find_tag_unsigned(Tag::NewSubfileType)?
                .is_some_and(|kind: u32| kind & AUXILIARY != 0)
        {
            sink.note("the pages that are thumbnails or masks are left out");
        } else {
            let palette = palette::take(&mut tiff, index)?;
            let slices = Slices::of(&mut tiff, index)?;
            read_slices(&mut tiff, palette, &slices, sink)?;
            slices_end = slices.end;
        }
        if !tiff.more_images() {
            break;
        }
        tiff.next_image()?;
    }
    let end = length(part)?.max(slices_end.unwrap_or(0));
    Ok(part.seek(SeekFrom::Start(end)).map(drop)?)
}

/// Gives the frames of the present page.
fn read_slices(
    tiff: &mut Decoder<Disguised>,
    palette: Option<Vec<u16>>,
    slices: &Slices,
    sink: &mut Sink,
) -> Result<(), Stop> {
    let Slices {
        count, bytes_apart, ..
    } = *slices;
    for slice in 0..count {
        let page = match Page::read(
            tiff,
            palette.clone(),
            slice.saturating_mul(bytes_apart),
            sink.job,
        ) {
            Err(Stop::Damaged(cause)) if count > 1 => {
                return Err(Stop::Damaged(format!(
                    "{cause}, in frame {slice} of the {count} that it states"
                )));
            }
            page => page?,
        };
        page.give(sink)?;
    }
    Ok(())
}

/// A TIFF does not say how long it is, so it ends with the last thing that it points to.
fn length(part: &mut Part) -> Result<u64, Stop> {
    part.restart()?;
    let mut tiff = Decoder::new(part)?;
    let mut end = 0;
    loop {
        tiff.tag_iter().for_each(drop);
        for tag in [Tag::ExifDirectory, Tag::GpsDirectory] {
            if let Ok(directory) = tiff
                .get_tag(tag)
                .and_then(|it| tiff.read_directory(it.into_ifd_pointer()?))
            {
                tiff.read_directory_tags(&directory)
                    .tag_iter()
                    .for_each(drop);
            }
        }
        for tags in [
            [Tag::StripOffsets, Tag::StripByteCounts],
            [Tag::TileOffsets, Tag::TileByteCounts],
        ] {
            let [starts, lengths] = tags.map(|tag| tiff.get_tag_u64_vec(tag).unwrap_or_default());
            end = starts
                .iter()
                .zip(lengths)
                .map(|(start, length)| start.saturating_add(length))
                .fold(end, u64::max);
        }
        if !tiff.more_images() {
            return Ok(end.max(tiff.inner().reached()));
        }
        tiff.next_image()?;
    }
}
