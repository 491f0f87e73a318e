//! MP4 and WebM. Frames are drawn and converted here, in parallel, and ffmpeg only compresses them.

mod cadence;
mod ffmpeg;
mod yuv;

use std::convert::identity;
use std::io::Write;

use self::cadence::Cadence;
use self::yuv::Converter;
use super::Format;
use crate::model::{Error, Job, Message, Result, any_of, grouped, rounded, words};
use crate::render::{Pages, Parts};
use crate::settings::{CANVAS, REGION, SCALE, SIZE};

/// The limit of the x264 encoder.
const LONGEST_SIDE: usize = 16_384;
/// Most hardware decoders stop at H.264's level 5.2: this side, and so many blocks of 16x16 in a
/// frame and in a second.
const PLAYED_SIDE: usize = 4096;
const PLAYED_BLOCKS: (usize, f64) = (36_864, 2_073_600.0);

/// Gives the video's width, height and number of frames.
pub fn check(pages: &Pages, format: Format, job: &Job) -> Result<(usize, usize, usize)> {
    let (width, height) = even_size(pages);
    if width.max(height) > LONGEST_SIDE {
        return Err(Error::limit(format!(
            "{width}x{height} is past video's limit of {} pixels a side",
            grouped(LONGEST_SIDE)
        ))
        .remedy(words!("lower {}", any_of([SIZE, SCALE])))
        .remedy(words!("choose a {}", REGION)));
    }
    pages.afford_frame(job)?;
    ffmpeg::find(format)?;
    let cadence = cadence(pages);
    let rate = f64::from(cadence.rate.0) / f64::from(cadence.rate.1);
    if let Some(advice) = for_phones((width, height), rate) {
        job.note(advice);
    }
    if pages.has_canvas() && (width, height) != (pages.layout.width, pages.layout.height) {
        job.note(words!(
            "a video's sides are even, so the {} grows to {width}x{height}",
            CANVAS
        ));
    }
    if pages.table.lists_alpha {
        job.note("video has no transparency, so the picture is laid on white; APNG keeps it");
    }
    let dropped = cadence.copies.iter().filter(|&&copies| copies == 0).count();
    if dropped > 0 {
        let dropped = grouped(dropped);
        let all = grouped(cadence.copies.len());
        let most = cadence::FASTEST;
        job.note(format!(
            "dropped {dropped} of {all} frames, because a video shows at most {most} a second"
        ));
    }
    Ok((width, height, cadence.copies.iter().sum()))
}

/// What to say of a video that hardware may not keep up with, at `rate` frames a second.
fn for_phones((width, height): (usize, usize), rate: f64) -> Option<Message> {
    let plays = |width: usize, height: usize| {
        let blocks = width.div_ceil(16) * height.div_ceil(16);
        width.max(height) <= PLAYED_SIDE
            && blocks <= PLAYED_BLOCKS.0
            && blocks as f64 * rate <= PLAYED_BLOCKS.1
    };
    let safe = if plays(3840, 2160) {
        "3840x2160"
    } else {
        "2560x1440"
    };
    let rate = rounded(rate, 3);
    (!plays(width, height)).then(|| {
        words!("many phones cannot play a video of {width}x{height} at {rate} frames a second")
            .remedy(words!("{} {safe} is safe", SIZE))
    })
}

pub fn write(
    pages: &Pages,
    format: Format,
    title: Option<&str>,
    out: &mut dyn Write,
    job: &Job,
) -> Result<()> {
    let size = even_size(pages);
    let cadence = cadence(pages);
    let converter = Converter::new(&pages.table, size);
    let settings = ffmpeg::VideoOptions {
        format,
        size,
        rate: cadence.rate,
        title,
        threads: job.threads,
    };
    ffmpeg::encode(&settings, out, |pipe| {
        pages.play(
            job,
            Parts::Never,
            identity,
            |shown| Ok(converter.planes(shown.now)),
            |index, planes| {
                Ok((0..cadence.copies[index]).try_for_each(|_| pipe.write_all(&planes))?)
            },
        )
    })
}

/// Colour is stored for squares of 2x2 pixels. Padding keeps cells crisp, which scaling would not.
fn even_size(pages: &Pages) -> (usize, usize) {
    (
        pages.layout.width.next_multiple_of(2),
        pages.layout.height.next_multiple_of(2),
    )
}

fn cadence(pages: &Pages) -> Cadence {
    Cadence::new(
        &pages
            .timeline
            .beats
            .iter()
            .map(|beat| beat.seconds)
            .collect::<Vec<_>>(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_phones_play_depends_on_size_and_rate() {
        for (size, rate) in [
            ((4096, 2304), 56.0),
            ((3840, 2160), 60.0),
            ((2560, 1440), cadence::FASTEST),
        ] {
            assert_eq!(for_phones(size, rate), None, "{size:?}");
        }
        assert!(
            for_phones((4098, 16), 1.0)
                .unwrap()
                .to_string()
                .contains("3840x2160 is safe")
        );
        assert!(
            for_phones((4096, 2304), 60.0)
                .unwrap()
                .to_string()
                .contains("3840x2160 is safe")
        );
        assert!(
            for_phones((3840, 2160), 100.0)
                .unwrap()
                .to_string()
                .contains("2560x1440 is safe")
        );
    }
}
