//! Writes GIFs. An opaque frame keeps the one before, and covers only the rectangle that changed.
//!
//! A transparent pixel means "leave what is there", so it cannot erase. A frame with holes, and the
//! frame before it, are therefore written whole and cleared afterwards.

mod local;
mod lzw;
mod patch;
mod runs;

use std::io::Write;

use gif::{Encoder, EncodingError, Frame, Repeat};

use self::local::Losses;
use self::patch::{Colors, Patch};
use super::Effort;
use crate::model::{Color, Error, Job, Result, words};
use crate::render::{Band, Beat, Page, Pages, Parts, Shown};
use crate::settings::BACKGROUND;

pub const LONGEST_SIDE: usize = u16::MAX as usize;

/// Every beat of `pages`.
pub fn animation(pages: &Pages, effort: Effort, out: &mut dyn Write, job: &Job) -> Result<()> {
    let shared = pages.shared_palette(job)?;
    let palette = match &shared {
        Some(shared) => Some(&shared.colors[..]),
        None => pages.table.palette.as_deref(),
    };
    let colors = Colors::new(palette, effort);
    let mut encoder = begin(out, pages.layout.width, pages.layout.height, &colors)?;
    if let Some(repeat) = repeat_of(pages.timeline.plays) {
        encoder.set_repeat(repeat).map_err(failure)?;
    }

    let parts = if pages.table.is_opaque() {
        Parts::Any
    } else {
        Parts::Never
    };
    let to_indices = |band: Band| match &shared {
        Some(shared) => shared.index(&band),
        None => band,
    };
    let mut losses = Losses {
        colors: shared.as_ref().is_some_and(|shared| shared.is_lossy),
        partial_transparency: false,
    };
    // Each frame is held back until the next has had the chance to replace it.
    let mut held: Option<(Frame, Beat)> = None;
    let write_previous = |index: usize, update: Update| {
        losses.colors |= update.patch.losses.colors;
        losses.partial_transparency |= update.patch.losses.partial_transparency;
        let next = (update.patch.frame, pages.timeline.beats[index]);
        match held.replace(next) {
            Some((frame, beat)) => {
                write_frame(&mut encoder, update.previous.unwrap_or(frame), beat)
            }
            None => Ok(()),
        }
    };
    let compress = |shown: Shown| Ok(Update::of(shown, &colors));
    pages.play(job, parts, to_indices, compress, write_previous)?;
    if let Some((frame, beat)) = held {
        write_frame(&mut encoder, frame, beat)?;
    }
    encoder.into_inner().map_err(failure)?;
    note(losses, pages.table.background(), job);
    Ok(())
}

/// A GIF counts the plays after the first, and says nothing if there are none.
fn repeat_of(plays: u32) -> Option<Repeat> {
    match plays {
        0 => Some(Repeat::Infinite),
        1 => None,
        _ => Some(Repeat::Finite((plays - 1) as u16)),
    }
}

/// What one beat adds to the file.
struct Update {
    patch: Patch,
    /// A new version of the frame before, which clears the canvas after itself.
    previous: Option<Frame<'static>>,
}

impl Update {
    fn of(shown: Shown, colors: &Colors) -> Self {
        let has_holes = colors.has_holes(shown.now);
        // A frame with holes has cleared the canvas already.
        let on_canvas = shown.before.filter(|before| !colors.has_holes(before));
        if !has_holes && let Some(before) = on_canvas {
            let mut patch = colors.change(shown.now, before);
            patch.frame.left += shown.corner.0 as u16;
            patch.frame.top += shown.corner.1 as u16;
            return Self {
                patch,
                previous: None,
            };
        }
        Self {
            previous: on_canvas.map(|before| colors.whole(before, true).frame),
            patch: colors.whole(shown.now, has_holes),
        }
    }
}

fn note(losses: Losses, background: Color, job: &Job) {
    if losses.colors {
        let cause = words!("a GIF frame holds 256 colours, so close ones were merged");
        job.note(cause.remedy("PNG and APNG keep them all"));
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
