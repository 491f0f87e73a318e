//! MP4 and WebM. Frames are drawn and converted here, in parallel, and ffmpeg only compresses them.

mod cadence;
mod ffmpeg;
mod yuv;

use std::convert::identity;
use std::io::Write;

use self::cadence::Cadence;
use self::yuv::Converter;
use super::Format;
use crate::model::setting::{CANVAS, REGION, SCALE, SIZE};
use crate::model::{Error, Job, Result, grouped};
use crate::render::{Pages, Parts};

/// The limit of the x264 encoder.
const LONGEST_SIDE: usize = 16_384;
/// The largest frame of H.264's level 5.2, at which most hardware decoders stop.
const WIDELY_PLAYED: (usize, usize) = (4096, 2304);

/// Gives the video's width, height and number of frames.
pub fn check(pages: &Pages, format: Format, job: &Job) -> Result<(usize, usize, usize)> {
    let (width, height) = even_size(pages);
    if width.max(height) > LONGEST_SIDE {
        return Err(Error::limit(format!(
            "{width}x{height} is past video's limit of {} pixels a side; lower {SIZE} or {SCALE}, or choose a {REGION}",
            grouped(LONGEST_SIDE)
        )));
    }
    pages.afford_frame(job)?;
    ffmpeg::find(format)?;
    if width.max(height) > WIDELY_PLAYED.0 || width * height > WIDELY_PLAYED.0 * WIDELY_PLAYED.1 {
        job.note(format!("many phones cannot play a video of {width}x{height}; {SIZE} 3840x2160 is safe"));
    }
    if pages.has_canvas() && (width, height) != (pages.layout.width, pages.layout.height) {
        job.note(format!("a video's sides are even, so the {CANVAS} grows to {width}x{height}"));
    }
    if pages.table.colors.iter().any(|color| !color.is_opaque()) {
        job.note("video has no transparency, so the picture is laid on white; APNG keeps it");
    }
    let cadence = cadence(pages);
    let dropped = cadence.copies.iter().filter(|&&copies| copies == 0).count();
    if dropped > 0 {
        let (dropped, all, most) = (grouped(dropped), grouped(cadence.copies.len()), cadence::FASTEST);
        job.note(format!("dropped {dropped} of {all} frames, because a video shows at most {most} a second"));
    }
    Ok((width, height, cadence.copies.iter().sum()))
}

pub fn write(pages: &Pages, format: Format, out: &mut dyn Write, job: &Job) -> Result<()> {
    let (size, cadence) = (even_size(pages), cadence(pages));
    let converter = Converter::new(&pages.table, size);
    let settings =
        ffmpeg::VideoOptions { format, size, rate: cadence.rate, title: pages.title(), threads: job.threads };
    ffmpeg::encode(&settings, out, |pipe| {
        pages.play(
            job,
            Parts::Never,
            identity,
            |shown| Ok(converter.planes(shown.now)),
            |index, planes| Ok((0..cadence.copies[index]).try_for_each(|_| pipe.write_all(&planes))?),
        )
    })
}

/// Colour is stored for squares of 2x2 pixels. Padding keeps cells crisp, which scaling would not.
fn even_size(pages: &Pages) -> (usize, usize) {
    (pages.layout.width.next_multiple_of(2), pages.layout.height.next_multiple_of(2))
}

fn cadence(pages: &Pages) -> Cadence {
    Cadence::new(&pages.timeline.beats.iter().map(|beat| beat.seconds).collect::<Vec<_>>())
}
