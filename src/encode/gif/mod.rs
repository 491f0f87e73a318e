//! GIF. Opaque frames keep the canvas and write the rectangle that changed.
//!
//! A transparent pixel means "leave what is there", so it cannot erase. A frame with holes, and the frame before it,
//! are therefore written whole and cleared afterwards.

mod lzw;
mod patch;
mod runs;

use std::io::Write;

use gif::{Encoder, EncodingError, Frame, Repeat};

use self::patch::{Colors, Losses};
use crate::model::setting::BACKGROUND;
use crate::model::{Color, Error, Job, Result};
use crate::render::{Band, Page, Pages};

pub const LONGEST_SIDE: usize = u16::MAX as usize;

/// Every beat of `pages`.
pub fn animation(pages: &Pages, out: &mut dyn Write, job: &Job) -> Result<()> {
    let shared = pages.shared_palette(job)?;
    let colors = Colors::new(shared.as_ref().map(|shared| &shared.colors[..]).or(pages.table.palette.as_deref()));
    let mut encoder = begin(out, pages.layout.width, pages.layout.height, &colors)?;
    match pages.timeline.plays {
        0 => encoder.set_repeat(Repeat::Infinite).map_err(failure)?,
        1 => {}
        plays => encoder.set_repeat(Repeat::Finite((plays - 1) as u16)).map_err(failure)?,
    }
    let compress = |_, band: &Band, before: Option<&Band>| {
        let holes = colors.has_holes(band);
        Ok(match before.filter(|before| !colors.has_holes(before)) {
            Some(before) if !holes => (None, colors.change(band, before)),
            before => (before.map(|before| colors.whole(before, true)), colors.whole(band, holes)),
        })
    };
    // Each frame is held back until the next has had the chance to replace it.
    let mut held: Option<(Frame, u32)> = None;
    let mut losses = Losses { colors: shared.as_ref().is_some_and(|shared| shared.is_lossy), ..Losses::default() };
    let indexed = |band: Band| shared.as_ref().map(|shared| shared.index(&band)).unwrap_or(band);
    pages.play(job, indexed, compress, |index, (replacement, patch)| {
        losses.colors |= patch.losses.colors;
        losses.partial_transparency |= patch.losses.partial_transparency;
        match held.replace((patch.frame, pages.timeline.beats[index].ticks)) {
            Some((frame, ticks)) => write_frame(&mut encoder, replacement.map_or(frame, |patch| patch.frame), ticks),
            None => Ok(()),
        }
    })?;
    held.map_or(Ok(()), |(frame, ticks)| write_frame(&mut encoder, frame, ticks))?;
    encoder.into_inner().map_err(failure)?;
    note(losses, pages.table.background(), job);
    Ok(())
}

fn note(losses: Losses, background: Color, job: &Job) {
    if losses.colors {
        job.note("a GIF frame holds 256 colours, so close ones were merged; PNG and APNG keep them all");
    }
    if losses.partial_transparency {
        note_partial_transparency(background, job);
    }
}

/// A background shows through other colours only where it takes the place of transparency.
pub fn note_partial_transparency(background: Color, job: &Job) {
    let remedy = if background == Color::TRANSPARENT {
        format!(", and {BACKGROUND} lays it on a colour")
    } else {
        String::new()
    };
    job.note(format!("a GIF pixel is either opaque or transparent; PNG and APNG keep what lies between{remedy}"));
}

/// One page as a GIF that does not move.
pub fn still(page: &Page, out: &mut dyn Write, job: &Job) -> Result<()> {
    let colors = Colors::new(page.table.palette.as_deref());
    let mut encoder = begin(out, page.layout.width, page.layout.height, &colors)?;
    let band = page.pixels(page.rect());
    let patch = colors.whole(&band, colors.has_holes(&band));
    write_frame(&mut encoder, patch.frame, 0)?;
    encoder.into_inner().map_err(failure)?;
    note(patch.losses, page.table.background(), job);
    Ok(())
}

fn begin<'a>(
    out: &'a mut dyn Write,
    width: usize,
    height: usize,
    colors: &Colors,
) -> Result<Encoder<&'a mut dyn Write>> {
    Encoder::new(out, width as u16, height as u16, &colors.global.concat()).map_err(failure)
}

/// A delay has 16 bits, so a longer time is shared among copies of the frame.
fn write_frame(encoder: &mut Encoder<&mut dyn Write>, mut frame: Frame, mut ticks: u32) -> Result<()> {
    for copies in (1..=ticks.div_ceil(u16::MAX.into()).max(1)).rev() {
        frame.delay = (ticks / copies) as u16;
        ticks -= u32::from(frame.delay);
        encoder.write_lzw_pre_encoded_frame(&frame).map_err(failure)?;
    }
    Ok(())
}

/// Not a `From`, which would make the `gif` crate part of the public API.
fn failure(error: EncodingError) -> Error {
    match error {
        EncodingError::Io(error) => error.into(),
        other => std::io::Error::other(other).into(),
    }
}
