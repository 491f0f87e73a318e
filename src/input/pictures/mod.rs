//! Picture files as frames. Files are decoded in parallel, and only the rows and columns that are wanted are kept.

mod decode;
mod file;
mod format;
mod jpeg;
mod rows;

use std::ops::ControlFlow;
use std::time::Duration;

pub use file::PictureFile;
pub use format::{PictureFormat, SIGNATURE_BYTES};
pub use rows::{Keep, raster_of_image};

use super::align::Align;
use super::legend::ColorCounts;
use super::packed::Packed;
use super::raster::Raster;
use super::recording::Recording;
use super::reel::Recorded;
use super::spool::check_pipe;
use crate::model::setting::FILL_ALIGN;
use crate::model::{Error, Job, Result, grouped};

/// The most pixels on a side of a picture that is read.
pub const LONGEST_SIDE: usize = 1_000_000;

/// One whole frame of a file.
pub struct Shot {
    /// The pixels that were kept.
    pub raster: Raster,
    /// The size in the file.
    pub size: (usize, usize),
    /// The frame's time and the total plays, if the file says.
    pub timing: Option<(Duration, u32)>,
}

/// Decodes `files` and hands on their frames in order, with the index of the file, until `consume` has had
/// enough.
///
/// `keep` chooses pixels by a file's index and size. `prepare` runs on any thread, and `consume` on this one.
pub fn decode_all<T: Send>(
    files: &[PictureFile],
    job: &Job,
    keep: impl Fn(usize, (usize, usize)) -> Result<Keep> + Sync,
    prepare: impl Fn(usize, Shot) -> Result<T> + Sync,
    mut consume: impl FnMut(usize, T) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let stage = job.stage("reading pictures", Some(files.len() as u64));
    let decode = |index: usize, each: &mut dyn FnMut(Shot) -> Result<ControlFlow<()>>| {
        let decoded =
            files[index].open().and_then(|file| decode::each_shot(file, job, &|size| keep(index, size), each));
        decoded.map_err(|error| error.at(files[index].name()))
    };
    // A file of several frames is left to the consumer, which need not hold them all.
    let single = |index| {
        let mut shots = Vec::new();
        decode(index, &mut |shot| {
            shots.push(shot);
            Ok(if shots.len() > 1 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        let only = shots.pop().filter(|_| shots.is_empty());
        Ok((index, only.map(|shot| prepare(index, shot)).transpose()?))
    };
    job.map_ordered(files.len(), single, |(index, only)| {
        match only {
            Some(frame) => _ = consume(index, frame)?,
            None => {
                let mut copied = 0;
                decode(index, &mut |shot| {
                    job.check()?;
                    check_pipe(std::mem::replace(&mut copied, files[index].copied())..copied, job)?;
                    consume(index, prepare(index, shot)?)
                })?
            }
        }
        stage.advance(1)
    })
}

/// A raster of colours, ready for [`Pictures::push`].
pub struct Prepared(Packed, ColorCounts);

impl Prepared {
    pub fn of(raster: &Raster) -> Result<Self> {
        Ok(Self(Packed::of(raster)?, ColorCounts::of(raster)))
    }
}

/// A recording whose values are colours.
#[derive(Default)]
pub struct Pictures {
    pub recording: Recording,
    pub counts: ColorCounts,
}

impl Pictures {
    pub fn push(&mut self, Prepared(frame, counts): Prepared, caption: &str) -> Result<()> {
        self.counts.add(counts);
        self.recording.push(&frame, caption)
    }

    pub fn finish(self, align: Align, job: &Job) -> Result<Recorded> {
        Recorded::new(self.recording, self.counts.legend(), align.or(Align::Center), job)
    }
}

/// The first `most` frames of `files`, with the timing of those that are animated.
pub fn read(files: &[PictureFile], most: usize, align: Align, job: &Job) -> Result<Recorded> {
    const USUAL_DELAY: Duration = Duration::from_millis(100);
    let (mut pictures, mut delays, mut plays) = (Pictures::default(), Vec::new(), None);
    let prepare = |_, shot: Shot| Ok((Prepared::of(&shot.raster)?, shot.timing));
    decode_all(
        &files[..most.min(files.len())],
        job,
        |_, _| Ok(Keep::default()),
        prepare,
        |index, (frame, timing)| {
            if pictures.recording.len() == most {
                return Ok(ControlFlow::Break(()));
            }
            // Browsers show a frame of a hundredth or less for the usual time, and so does a still GIF's delay of 0.
            if let Some((delay, total)) = timing.filter(|(delay, _)| !delay.is_zero() || files.len() == 1) {
                delays.resize(pictures.recording.len(), USUAL_DELAY);
                delays.push(if delay <= Duration::from_millis(10) { USUAL_DELAY } else { delay });
                plays = plays.or(Some(total));
            }
            let name = match &files[index] {
                PictureFile::Path(path) if files.len() > 1 => path.file_stem().unwrap_or_default().to_string_lossy(),
                _ => "".into(),
            };
            pictures.push(frame, &name).map(ControlFlow::Continue)
        },
    )?;
    let (width, height) = pictures.recording.largest();
    if pictures.recording.sizes_differ() && align == Align::Auto {
        job.note(format!(
            "the pictures differ in size, so they are centred on {width}x{height} pixels; {FILL_ALIGN} scales each up"
        ));
    }
    let mut reel = pictures.finish(align, job)?;
    if plays.is_some() {
        delays.resize(reel.plan.frames, USUAL_DELAY);
        (reel.plan.pace.delays, reel.plan.pace.plays) = (Some(delays.into()), plays);
    }
    Ok(reel)
}

/// Refuses a size that is empty or past a limit, when `bytes_a_pixel` are held for it.
pub fn check_size((width, height): (usize, usize), bytes_a_pixel: u128, job: &Job) -> Result<()> {
    if width == 0 || height == 0 {
        return Err(Error::input(format!("a picture of {width}x{height} holds no pixels")));
    }
    let what = format!("a picture of {width}x{height} pixels");
    if width.max(height) > LONGEST_SIDE {
        let limit = grouped(LONGEST_SIDE);
        return Err(Error::limit(format!("{what} is past the limit of {limit} a side; check that size")));
    }
    job.afford(width as u128 * height as u128 * bytes_a_pixel, &what, "check that size")
}
