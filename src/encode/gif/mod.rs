//! Writes GIFs. An opaque frame keeps the one before, and covers only the rectangle that changed.
//!
//! A transparent pixel means "leave what is there", so it cannot erase. A frame with holes, and the
//! frame before it, are therefore written whole and cleared afterwards.

mod bins;
mod file;
mod local;
mod lzw;
mod narrow;
mod patch;
mod runs;

use std::io::Write;

use gif::Frame;

use self::file::GifFile;
use self::local::Losses;
use self::patch::{Colors, Patch};
use super::Effort;
use crate::model::{Color, Job, Rect, Result, words};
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
    let page = Rect::sized(pages.layout.width, pages.layout.height);
    let mut file = GifFile::new(out, page, &colors, pages.timeline.plays);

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
            Some((frame, beat)) => file.add(update.previous.unwrap_or(frame), beat),
            None => Ok(()),
        }
    };
    let compress = |shown: Shown| Ok(Update::of(shown, &colors));
    pages.play(job, parts, to_indices, compress, write_previous)?;
    if let Some((frame, beat)) = held {
        file.add(frame, beat)?;
    }
    file.finish()?;
    note(losses, pages.table.background(), job);
    Ok(())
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
    let band = page.pixels(page.rect());
    let patch = colors.whole(&band, colors.has_holes(&band));
    let mut file = GifFile::new(out, page.rect(), &colors, 1);
    file.add_with_its_delay(&patch.frame)?;
    file.finish()?;
    note(patch.losses, page.table.background(), job);
    Ok(())
}
