//! GIF. Opaque frames keep the canvas and write the rectangle that changed.
//!
//! A transparent pixel means "leave what is there", so it cannot erase. A frame with holes, and the
//! frame before it, are therefore written whole and cleared afterwards.

mod local;
mod lzw;
mod patch;
mod runs;

use std::io::Write;

use gif::{Encoder, EncodingError, Frame, Repeat};

use self::patch::{Colors, Losses};
use super::Effort;
use crate::model::setting::BACKGROUND;
use crate::model::{Color, Error, Job, Result, words};
use crate::render::{Band, Beat, Page, Pages, Parts, Shown};

pub const LONGEST_SIDE: usize = u16::MAX as usize;

/// Every beat of `pages`.
pub fn animation(pages: &Pages, effort: Effort, out: &mut dyn Write, job: &Job) -> Result<()> {
    let shared = pages.shared_palette(job)?;
    let colors = Colors::new(
        shared
            .as_ref()
            .map(|shared| &shared.colors[..])
            .or(pages.table.palette.as_deref()),
        effort,
    );
    let mut encoder = begin(out, pages.layout.width, pages.layout.height, &colors)?;
    match pages.timeline.plays {
        0 => encoder.set_repeat(Repeat::Infinite).map_err(failure)?,
        1 => {}
        plays => encoder
            .set_repeat(Repeat::Finite((plays - 1) as u16))
            .map_err(failure)?,
    }
    let compress = |Shown {
                        corner,
                        now: band,
                        before,
                    }: Shown| {
        let holes = colors.has_holes(band);
        Ok(match before.filter(|before| !colors.has_holes(before)) {
            Some(before) if !holes => {
                let mut patch = colors.change(band, before);
                patch.frame.left += corner.0 as u16;
                patch.frame.top += corner.1 as u16;
                (None, patch)
            }
            before => (
                before.map(|before| colors.whole(before, true)),
                colors.whole(band, holes),
            ),
        })
    };
    // Each frame is held back until the next has had the chance to replace it.
    let mut held: Option<(Frame, Beat)> = None;
    let mut losses = Losses {
        colors: shared.as_ref().is_some_and(|shared| shared.is_lossy),
        ..Losses::default()
    };
    let indexed = |band: Band| {
        shared
            .as_ref()
            .map(|shared| shared.index(&band))
            .unwrap_or(band)
    };
    let parts = if pages.table.is_opaque() {
        Parts::Any
    } else {
        Parts::Never
    };
    pages.play(
        job,
        parts,
        indexed,
        compress,
        |index, (replacement, patch)| {
            losses.colors |= patch.losses.colors;
            losses.partial_transparency |= patch.losses.partial_transparency;
            match held.replace((patch.frame, pages.timeline.beats[index])) {
                Some((frame, beat)) => write_frame(
                    &mut encoder,
                    replacement.map_or(frame, |patch| patch.frame),
                    beat,
                ),
                None => Ok(()),
            }
        },
    )?;
    held.map_or(Ok(()), |(frame, beat)| {
        write_frame(&mut encoder, frame, beat)
    })?;
    encoder.into_inner().map_err(failure)?;
    note(losses, pages.table.background(), job);
    Ok(())
}

fn note(losses: Losses, background: Color, job: &Job) {
    if losses.colors {
        job.note(
            "a GIF frame holds 256 colours, so close ones were merged; PNG and APNG keep them all",
        );
    }
    if losses.partial_transparency {
        note_partial_transparency(background, job);
    }
}

/// A background shows through other colours only where it takes the place of transparency.
pub fn note_partial_transparency(background: Color, job: &Job) {
    let mut note = words!("a GIF pixel is either opaque or transparent")
        .remedy("write a PNG or an APNG, which keep what lies between");
    if background == Color::TRANSPARENT {
        note = note.remedy(words!("lay it on a colour with {}", BACKGROUND));
    }
    job.note(note);
}

/// One page as a GIF that does not move.
pub fn still(page: &Page, out: &mut dyn Write, job: &Job) -> Result<()> {
    let colors = Colors::new(page.table.palette.as_deref(), Effort::Normal);
    let mut encoder = begin(out, page.layout.width, page.layout.height, &colors)?;
    let band = page.pixels(page.rect());
    let patch = colors.whole(&band, colors.has_holes(&band));
    encoder
        .write_lzw_pre_encoded_frame(&patch.frame)
        .map_err(failure)?;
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

fn write_frame(encoder: &mut Encoder<&mut dyn Write>, mut frame: Frame, beat: Beat) -> Result<()> {
    for ticks in beat.shares(u16::MAX.into()) {
        frame.delay = ticks as u16;
        encoder
            .write_lzw_pre_encoded_frame(&frame)
            .map_err(failure)?;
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
