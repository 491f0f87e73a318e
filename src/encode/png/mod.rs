//! PNG. A small picture is compressed whole, and a large one in bands that are drawn and compressed
//! in parallel.

mod bits;
pub mod scanlines;
pub mod whole;

use std::io::Write;

use png::{Encoder, EncodingError, PixelDimensions, Unit, chunk};

use self::scanlines::{SAMPLED_ROWS, Storage};
use self::whole::Whole;
use super::deflate::{Chunk, Deflater, Stream};
use super::{Effort, Metadata};
use crate::model::{Error, Job, Rect, Result};
use crate::render::{Band, ColorTable, Page};

pub const LONGEST_SIDE: usize = 1_000_000;

/// Scanline bytes in a piece: smaller pieces share out better among threads, and larger ones
/// compress better.
const PIECE_BYTES: std::ops::RangeInclusive<usize> = 160 << 10..=1 << 20;

/// Whether so many pixels are compressed whole, which takes one thread and all of their memory.
pub fn is_held_whole(rect: Rect, table: &ColorTable, effort: Effort) -> bool {
    let most = match effort {
        Effort::Fast => 0,
        Effort::Normal => 5 << 20,
        Effort::Best => 64 << 20,
    };
    Storage::of(table).line_bytes(rect.width) * rect.height <= most
}

/// `rect` of `page`. The bytes do not depend on the number of threads.
pub fn write(
    page: &Page,
    rect: Rect,
    metadata: Metadata,
    effort: Effort,
    out: &mut dyn Write,
    job: &Job,
) -> Result<()> {
    let sample = rect
        .strips(rect.height.div_ceil(SAMPLED_ROWS))
        .map(|strip| {
            let y = strip.y + strip.height / 2;
            page.pixels(Rect {
                y,
                height: 1,
                ..strip
            })
            .data
        });
    let storage = Storage::of(&page.table).suited_to(&page.table, sample);
    // Differences shrink so well that a long search for repeats adds little.
    let is_quick = storage == Storage::Gradual && effort != Effort::Best;
    if is_quick || !is_held_whole(rect, &page.table, effort) {
        return write_in_bands(page, rect, storage, metadata, out, job);
    }
    // Two colours cannot become fewer, so they are packed as they are drawn.
    let mut all = (!page.table.is_two_colors())
        .then(|| page.pixels_in_parallel(rect, job))
        .transpose()?;
    let table = all
        .as_mut()
        .map_or_else(|| (*page.table).clone(), |all| page.table.for_only(all));
    let mut whole = Whole::new(Storage::of(&table), rect.width);
    match all {
        Some(all) => whole.extend(all.runs()),
        None => page.bands(rect).for_each(|band| whole.extend(band.runs())),
    }
    let data = whole.compress(effort, job)?;
    let mut writer = encoder(out, rect, &table, page.layout.dpi, metadata)?
        .write_header()
        .map_err(failure)?;
    writer
        .write_chunk(chunk::IDAT, &data)
        .and_then(|()| writer.finish())
        .map_err(failure)
}

fn write_in_bands(
    page: &Page,
    rect: Rect,
    storage: Storage,
    metadata: Metadata,
    out: &mut dyn Write,
    job: &Job,
) -> Result<()> {
    let mut writer = encoder(out, rect, &page.table, page.layout.dpi, metadata)?
        .write_header()
        .map_err(failure)?;
    let bytes = storage.line_bytes(rect.width) * rect.height;
    let pieces = bytes.div_ceil((bytes / 16).clamp(*PIECE_BYTES.start(), *PIECE_BYTES.end()));
    let strips: Vec<Rect> = rect.strips(rect.height.div_ceil(pieces)).collect();
    let compress = |index: usize| {
        let is_last = index == strips.len() - 1;
        if storage == Storage::Gradual {
            let mut lines = Vec::new();
            storage.append(&page.pixels(strips[index]), &mut lines);
            return Ok(Chunk::by_zlib(&lines, is_last)?);
        }
        let mut deflater = Deflater::new();
        let mut above = Vec::new();
        for band in page.bands(strips[index]) {
            deflater.write_with(|lines| {
                storage.append_below(Some(&above), band.runs(), band.width, lines)
            });
            band.data[band.data.len() - band.width * band.depth..].clone_into(&mut above);
            job.check()?;
        }
        Ok(deflater.finish(is_last))
    };
    let stage = job.stage("pixels", Some(strips.len() as u64));
    let mut stream = Stream::default();
    job.map_ordered(strips.len(), compress, |piece| {
        writer
            .write_chunk(chunk::IDAT, &stream.join(piece))
            .map_err(failure)?;
        stage.advance(1)
    })?;
    writer.finish().map_err(failure)
}

/// A small picture that is already drawn, as a file with nothing else in it.
pub fn of_band(band: &Band, table: &ColorTable) -> Result<Vec<u8>> {
    let mut lines = Vec::new();
    let mut file = Vec::new();
    Storage::of(table).append(band, &mut lines);
    let rect = Rect::sized(band.width, band.height());
    let mut writer = encoder(&mut file, rect, table, None, Metadata::default())?
        .write_header()
        .map_err(failure)?;
    writer
        .write_chunk(chunk::IDAT, &Deflater::stream_of(&lines))
        .map_err(failure)?;
    writer.finish().map_err(failure)?;
    Ok(file)
}

/// An encoder with everything set that comes before the pixels.
pub fn encoder<'a>(
    out: &'a mut dyn Write,
    rect: Rect,
    table: &ColorTable,
    dpi: Option<f64>,
    metadata: Metadata,
) -> Result<Encoder<'static, &'a mut dyn Write>> {
    const INCHES_PER_METER: f64 = 1000.0 / 25.4;
    let storage = Storage::of(table);
    let mut encoder = Encoder::new(out, rect.width as u32, rect.height as u32);
    encoder.set_color(storage.header().0);
    encoder.set_depth(storage.header().1);
    if let (Storage::Indexed { .. }, Some(palette)) = (storage, &table.palette) {
        encoder.set_palette(
            palette
                .iter()
                .flat_map(|color| color.to_rgba().into_iter().take(3))
                .collect::<Vec<u8>>(),
        );
        if let Some(last) = palette.iter().rposition(|color| !color.is_opaque()) {
            encoder.set_trns(
                palette[..=last]
                    .iter()
                    .map(|color| color.alpha())
                    .collect::<Vec<u8>>(),
            );
        }
    }
    let density = dpi.map(|dpi| (dpi * INCHES_PER_METER).round() as u32);
    encoder.set_pixel_dims(density.map(|density| PixelDimensions {
        xppu: density,
        yppu: density,
        unit: Unit::Meter,
    }));
    for (keyword, text) in [("Title", metadata.title), ("Comment", metadata.recipe)] {
        // Of the control characters, PNG allows only the line feed.
        match text.map(|text| text.replace(|c: char| c.is_control() && c != '\n', " ")) {
            // More programs show the older chunk, which cannot hold Unicode.
            Some(text) if text.is_ascii() => encoder
                .add_text_chunk(keyword.into(), text)
                .map_err(failure)?,
            Some(text) => encoder
                .add_itxt_chunk(keyword.into(), text)
                .map_err(failure)?,
            None => {}
        }
    }
    Ok(encoder)
}

/// Not a `From`, which would make the `png` crate part of the public API.
pub fn failure(error: EncodingError) -> Error {
    match error {
        EncodingError::IoError(error) => error.into(),
        other => std::io::Error::other(other).into(),
    }
}
