//! Animated PNG. Each frame after the first replaces the rectangle that changed, so transparency
//! needs no special case.

use std::convert::identity;
use std::io::Write;

use png::chunk::{self, ChunkType};
use png::{ColorType, Writer};

use super::change::{changed_rect, row_pairs};
use super::deflate::{Deflater, Stream};
use super::key_frames::KeyFrames;
use super::png::scanlines::{SAMPLED_ROWS, Storage};
use super::png::whole::Whole;
use super::png::{encoder, failure, is_held_whole};
use super::{Effort, Metadata};
use crate::model::{Job, Rect, Result};
use crate::render::{Band, Pages, Parts, Shown};

const TICKS_A_SECOND: u16 = 100;
/// Far below the format's limit of 2 GiB, since readers hold a whole chunk.
const CHUNK_BYTES: usize = 1 << 20;

/// Every beat of `pages`. With `keys`, some are stored whole, for a player that seeks.
pub fn write(
    pages: &Pages,
    metadata: Metadata,
    effort: Effort,
    mut keys: Option<KeyFrames>,
    out: &mut dyn Write,
    job: &Job,
) -> Result<()> {
    let all = Rect::sized(pages.layout.width, pages.layout.height);
    let mut encoder = encoder(out, all, &pages.table, pages.layout.dpi, metadata)?;
    let mut storage = Storage::of(&pages.table);
    // ffmpeg cannot play one-bit grey.
    if storage == Storage::Bilevel {
        storage = Storage::Indexed { bits: 1 };
        encoder.set_color(ColorType::Indexed);
        encoder.set_palette(&[255, 255, 255, 0, 0, 0]);
    }
    let mut file = Chunks {
        writer: encoder.write_header().map_err(failure)?,
        sequence: 0,
    };
    let beats = &pages.timeline.beats;
    let frames: usize = beats
        .iter()
        .map(|beat| beat.shares(u16::MAX.into()).len())
        .sum();
    let control = [frames as u32, pages.timeline.plays].map(u32::to_be_bytes);
    file.write(chunk::acTL, control.as_flattened())?;

    // ffmpeg garbles packed pixels unless they start at the left edge.
    let parts = match storage {
        Storage::Indexed { bits: ..8 } => Parts::FromTheLeft,
        _ => Parts::Any,
    };
    let one_thread = job.part(1);
    let compress_change = |shown: Shown| {
        let mut rect = match shown.before {
            Some(before) => changed_rect(shown.now, before),
            None => all,
        };
        if parts == Parts::FromTheLeft {
            rect.width = rect.right();
            rect.x = 0;
        }
        let sample = shown
            .now
            .rows()
            .step_by(shown.now.height().div_ceil(SAMPLED_ROWS));
        let mut data = compress(shown.now, rect, storage.suited_to(&pages.table, sample));
        if effort == Effort::Best && is_held_whole(rect, &pages.table, effort) {
            let thorough = compress_whole(shown.now, rect, storage, &one_thread)?;
            data = std::cmp::min_by_key(data, thorough, Vec::len);
        }
        Ok((rect.moved(shown.corner), data))
    };
    let write_beat = |index: usize, (mut rect, mut data): (Rect, Vec<u8>)| {
        if let Some(keys) = &mut keys {
            if rect != all && keys.is_due() {
                rect = all;
                data = compress(&pages.page(beats[index].frame)?.pixels(all), all, storage);
            }
            keys.count(data.len(), rect == all);
        }
        for delay in beats[index].shares(u16::MAX.into()) {
            file.frame(rect, delay as u16, &data)?;
        }
        Ok(())
    };
    pages.play(job, parts, identity, compress_change, write_beat)?;
    file.writer.finish().map_err(failure)
}

/// [`compress`] at the best effort, which holds all of `rect` at once.
fn compress_whole(band: &Band, rect: Rect, storage: Storage, job: &Job) -> Result<Vec<u8>> {
    let rows = row_pairs(band, band, rect);
    let mut whole = Whole::new(storage, rect.width);
    whole.extend(rows.iter().map(|row| (row.now, row.repeats)));
    whole.compress(Effort::Best, job)
}

/// `rect` of `band`, as a zlib stream of scanlines.
fn compress(band: &Band, rect: Rect, storage: Storage) -> Vec<u8> {
    const ROWS_AT_ONCE: usize = 64;
    let mut deflater = Deflater::new();
    for rows in row_pairs(band, band, rect).chunks(ROWS_AT_ONCE) {
        let rows = rows.iter().map(|row| (row.now, row.repeats));
        deflater.write_with(|lines| storage.append_rows(rows, rect.width, lines));
    }
    Stream::default().join(deflater.finish(true))
}

/// Raw chunks, since the `png` crate takes no frame that is already compressed.
struct Chunks<'a> {
    writer: Writer<&'a mut dyn Write>,
    /// The number of the next frame control or frame data chunk.
    sequence: u32,
}

impl Chunks<'_> {
    fn frame(&mut self, rect: Rect, delay: u16, data: &[u8]) -> Result<()> {
        const KEEP_AND_REPLACE: [u8; 2] = [0, 0];
        let is_first = self.sequence == 0;
        let place =
            [rect.width, rect.height, rect.x, rect.y].map(|number| (number as u32).to_be_bytes());
        let time = [delay, TICKS_A_SECOND].map(u16::to_be_bytes);
        self.numbered(
            chunk::fcTL,
            &[place.as_flattened(), time.as_flattened(), &KEEP_AND_REPLACE].concat(),
        )?;
        data.chunks(CHUNK_BYTES).try_for_each(|data| {
            if is_first {
                self.write(chunk::IDAT, data)
            } else {
                self.numbered(chunk::fdAT, data)
            }
        })
    }

    fn numbered(&mut self, name: ChunkType, data: &[u8]) -> Result<()> {
        let number = self.sequence.to_be_bytes();
        self.sequence += 1;
        self.write(name, &[&number, data].concat())
    }

    fn write(&mut self, name: ChunkType, data: &[u8]) -> Result<()> {
        self.writer.write_chunk(name, data).map_err(failure)
    }
}
