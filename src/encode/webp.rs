//! Lossless WebP. libwebp compresses each frame's changed rectangle, on any thread, and the
//! container is written here.

use std::convert::identity;
use std::io::Write;

use super::Effort;
use super::change::{RowPair, changed_rect, row_pairs};
use crate::model::{Error, Job, Rect, Result, grouped, words};
use crate::render::{ColorTable, Page, Pages, Parts, Shown};
use crate::settings::PLAYS;

pub const LONGEST_SIDE: usize = 16_383;
/// A frame's time has 24 bits of milliseconds.
const LONGEST_TICKS: u32 = (1 << 24) / 10;
/// The RIFF header before a still's own chunk.
const HEADER: usize = 12;
/// A frame with more pixels than this to a compressed byte is very regular.
const REGULAR: usize = 100;
/// The most pixels in a frame that is compressed both ways, to see which is smaller.
const MOST_TRIED_TWICE: usize = 1 << 18;

pub fn check(pages: &Pages, job: &Job) -> Result<()> {
    if !cfg!(feature = "webp") {
        return Err(Error::parameter("this build has no WebP")
            .remedy("turn the feature `webp` on, or write an .apng"));
    }
    if pages.timeline.plays > u16::MAX.into() {
        return Err(Error::limit(words!(
            "{} is past WebP's limit of {} plays",
            PLAYS,
            grouped(u16::MAX)
        ))
        .remedy("0 is forever"));
    }
    // libwebp holds a frame several times over, in four bytes a pixel.
    job.afford(
        16 * pages.layout.width as u128 * pages.layout.height as u128,
        "a frame of WebP",
        ["write a .png or a .gif"],
    )
}

pub fn still(page: &Page, effort: Effort, out: &mut dyn Write) -> Result<()> {
    let band = page.pixels(page.rect());
    let image = compress(
        &row_pairs(&band, &band, page.rect()),
        band.width,
        &page.table,
        false,
        effort,
    )?;
    write_file(&image, out)
}

/// Every beat of `pages`. The file's length comes first, so all is held until the end.
pub fn animation(pages: &Pages, effort: Effort, out: &mut dyn Write, job: &Job) -> Result<()> {
    const ANIMATED_WITH_ALPHA: [u8; 4] = [0x12, 0, 0, 0];
    let beats = &pages.timeline.beats;
    if let [only] = beats[..] {
        return still(&pages.page(only.frame)?, effort, out);
    }
    let mut body = Vec::new();
    let size = three_bytes_each([pages.layout.width - 1, pages.layout.height - 1]);
    append_chunk(&mut body, b"VP8X", &[&ANIMATED_WITH_ALPHA, &size]);
    append_chunk(
        &mut body,
        b"ANIM",
        &[&[0; 4], &(pages.timeline.plays as u16).to_le_bytes()],
    );

    let compress_change = |shown: Shown| Patch::of(shown, &pages.table, effort);
    let append_beat = |index: usize, patch: Patch| {
        for ticks in beats[index].shares(LONGEST_TICKS) {
            patch.append_to(&mut body, ticks);
        }
        job.afford(body.len() as u128, "the WebP", ["write a .gif or a video"])
    };
    pages.play(job, Parts::Any, identity, compress_change, append_beat)?;
    write_file(&body, out)
}

/// The rectangle that one frame changes, compressed.
struct Patch {
    rect: Rect,
    image: Vec<u8>,
    /// Whether it is laid over the frame before, with the unchanged pixels transparent.
    blends: bool,
}

impl Patch {
    fn of(shown: Shown, table: &ColorTable, effort: Effort) -> Result<Self> {
        let now = shown.now;
        let rect = match shown.before {
            Some(before) => from_even(changed_rect(now, before)),
            None => Rect::sized(now.width, now.height()),
        };
        let rows = row_pairs(now, shown.before.unwrap_or(now), rect);
        let patch = |blends: bool| -> Result<Self> {
            Ok(Self {
                rect: rect.moved(shown.corner),
                image: compress(&rows, rect.width, table, blends, effort)?,
                blends,
            })
        };
        // Transparency can stand for unchanged pixels only if the frame has no use for it itself.
        if shown.before.is_none() || !table.is_opaque() {
            return patch(false);
        }
        let likelier = patch(edges(&rows, now.depth, true) < edges(&rows, now.depth, false))?;
        // Of a picture so regular, the number of edges says little.
        let is_regular =
            likelier.image.len() * REGULAR < rect.area() && rect.area() <= MOST_TRIED_TWICE;
        if effort == Effort::Best || (effort == Effort::Normal && is_regular) {
            let other = patch(!likelier.blends)?;
            return Ok(std::cmp::min_by_key(likelier, other, |patch| {
                patch.image.len()
            }));
        }
        Ok(likelier)
    }

    /// Adds a frame that lasts so many hundredths of a second.
    fn append_to(&self, body: &mut Vec<u8>, ticks: u32) {
        const REPLACES: u8 = 2;
        let rect = self.rect;
        let milliseconds = 10 * ticks as usize;
        let fields = [
            rect.x / 2,
            rect.y / 2,
            rect.width - 1,
            rect.height - 1,
            milliseconds,
        ];
        let flags = if self.blends { 0 } else { REPLACES };
        append_chunk(
            body,
            b"ANMF",
            &[&three_bytes_each(fields), &[flags], &self.image],
        );
    }
}

/// `rect`, grown to start at even coordinates, as a frame must.
fn from_even(rect: Rect) -> Rect {
    Rect {
        x: rect.x & !1,
        y: rect.y & !1,
        width: rect.width + rect.x % 2,
        height: rect.height + rect.y % 2,
    }
}

/// The changes of colour along a sample of `rows`. If the frame `blends`, the pixels that did not
/// change are all of one colour.
fn edges(rows: &[RowPair], depth: usize, blends: bool) -> usize {
    const SAMPLED_ROWS: usize = 24;
    let of_row = |row: &RowPair| {
        let pixels = row
            .now
            .chunks_exact(depth)
            .zip(row.before.chunks_exact(depth));
        let shown = pixels.map(|(now, before)| (!blends || now != before).then_some(now));
        shown
            .clone()
            .zip(shown.skip(1))
            .filter(|(one, next)| one != next)
            .count()
    };
    rows.iter()
        .step_by((rows.len() / SAMPLED_ROWS) | 1)
        .map(of_row)
        .sum()
}

/// The chunk that holds these rows. If it `blends`, the pixels that did not change are transparent.
fn compress(
    rows: &[RowPair],
    width: usize,
    table: &ColorTable,
    blends: bool,
    effort: Effort,
) -> Result<Vec<u8>> {
    let mut rgba = Vec::new();
    let depth = table.depth();
    for row in rows {
        let start = rgba.len();
        for (now, before) in row
            .now
            .chunks_exact(depth)
            .zip(row.before.chunks_exact(depth))
        {
            rgba.extend(if blends && now == before {
                [0; 4]
            } else {
                table.color_of(now).to_rgba()
            });
        }
        for _ in 1..row.repeats {
            rgba.extend_from_within(start..start + 4 * width);
        }
    }
    Ok(by_libwebp(&rgba, width, effort)?.split_off(HEADER))
}

#[cfg(feature = "webp")]
fn by_libwebp(rgba: &[u8], width: usize, effort: Effort) -> Result<Vec<u8>> {
    let failure =
        |why: String| Error::from(std::io::Error::other(format!("libwebp failed: {why}")));
    let mut config =
        webp::WebPConfig::new().map_err(|()| failure("its version is wrong".into()))?;
    (config.lossless, config.exact) = (1, 1);
    (config.method, config.quality) = match effort {
        Effort::Fast => (0, 25.0),
        Effort::Normal => (2, 75.0),
        Effort::Best => (5, 100.0),
    };
    let encoder = webp::Encoder::from_rgba(rgba, width as u32, (rgba.len() / 4 / width) as u32);
    encoder
        .encode_advanced(&config)
        .map(|file| file.to_vec())
        .map_err(|error| failure(format!("{error:?}")))
}

#[cfg(not(feature = "webp"))]
fn by_libwebp(_rgba: &[u8], _width: usize, _effort: Effort) -> Result<Vec<u8>> {
    unreachable!("`check` refuses WebP")
}

fn three_bytes_each<const COUNT: usize>(numbers: [usize; COUNT]) -> Vec<u8> {
    numbers
        .into_iter()
        .flat_map(|number| number.to_le_bytes().into_iter().take(3))
        .collect()
}

/// Every part here has an even length, so none needs padding.
fn append_chunk(body: &mut Vec<u8>, name: &[u8; 4], parts: &[&[u8]]) {
    let content = parts.concat();
    body.extend([&name[..], &(content.len() as u32).to_le_bytes(), &content].concat());
}

fn write_file(chunks: &[u8], out: &mut dyn Write) -> Result<()> {
    let length = u32::try_from(chunks.len() + 4)
        .map_err(|_| Error::limit("the WebP is past its format's limit of 4 GiB"))?;
    [b"RIFF", &length.to_le_bytes(), b"WEBP", chunks]
        .into_iter()
        .try_for_each(|part: &[u8]| out.write_all(part))?;
    Ok(())
}
