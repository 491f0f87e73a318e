//! Takes the frames that the reader of a picture format decodes, and checks their sizes. [`Stop`]
//! lists the reasons for which a reader may end early.

use std::fmt::Display;
use std::io;
use std::ops::ControlFlow;
use std::time::Duration;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError};

use super::format::PictureFormat;
use super::rows::{Keep, RowReader, Shot};
use super::samples::Samples;
use crate::model::{Error, Job, Notes, Result, grouped};

/// The most pixels on a side of a picture that is read.
pub const LONGEST_SIDE: usize = 1_000_000;

/// Why the reader of a picture ended early, which may be an error or only that it has read enough.
pub enum Stop {
    /// No more frames are wanted.
    Enough,
    Damaged(String),
    /// The file is valid, but uses the named feature, which is not supported.
    Lacking(String),
    Failed(Error),
}

impl Stop {
    pub fn damaged(cause: impl Display) -> Self {
        Self::Damaged(cause.to_string())
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::damaged("it ends too soon"),
            io::ErrorKind::StorageFull => Self::Failed(error.into()),
            _ => Self::damaged(error),
        }
    }
}

impl From<ImageError> for Stop {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::Unsupported(what) => Self::Lacking(what.to_string()),
            ImageError::IoError(error) => error.into(),
            _ => Self::damaged(error),
        }
    }
}

/// Where the reader of a picture format sends its frames. `keep` says what to keep of a frame of a
/// given size, and `each` receives the result.
pub struct Sink<'a> {
    pub format: PictureFormat,
    pub job: &'a Job,
    pub keep: &'a dyn Fn((usize, usize)) -> Result<Keep>,
    pub each: &'a mut dyn FnMut(Shot) -> Result<ControlFlow<()>>,
    pub notes: &'a Notes,
}

impl Sink<'_> {
    pub fn note(&self, note: &str) {
        self.notes.add(&note.into());
    }

    /// Takes one frame, all of whose rows `fill` must push.
    pub fn frame(
        &mut self,
        size: (usize, usize),
        samples: Samples,
        timing: Option<(Duration, u32)>,
        fill: impl FnOnce(&mut RowReader) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        check_size(size, 0, self.job)?;
        let keep = (self.keep)(size)?;
        check_size(keep.size(size), if keep.greys { 8 } else { 4 }, self.job)?;
        let mut rows = RowReader::new(&keep, samples);
        fill(&mut rows)?;
        let shot = Shot {
            timing,
            ..rows.finish(size)
        };
        if let Some(note) = samples
            .caveat(shot.deep_greys)
            .filter(|_| shot.greys.is_none())
        {
            self.note(&note);
        }
        if (self.each)(shot)?.is_break() {
            Err(Stop::Enough)
        } else {
            Ok(())
        }
    }

    /// All of a picture, the right way up.
    pub fn decode(&self, mut decoder: Box<dyn ImageDecoder + '_>) -> Result<DynamicImage, Stop> {
        let (width, height) = decoder.dimensions();
        let bytes = decoder.color_type().bytes_per_pixel();
        check_size(
            (width as usize, height as usize),
            u128::from(bytes) + 4,
            self.job,
        )?;
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        let mut image = DynamicImage::from_decoder(decoder)?;
        image.apply_orientation(orientation);
        Ok(image)
    }

    /// Takes a picture of one frame. `white` is the file's greatest sample, if the decoder
    /// stretches it.
    pub fn still(
        &mut self,
        decoder: Box<dyn ImageDecoder + '_>,
        white: Option<u32>,
    ) -> Result<(), Stop> {
        let image = self.decode(decoder)?;
        let size = (image.width() as usize, image.height() as usize);
        let samples = Samples::of(&image);
        self.frame(
            size,
            white.map_or(samples, |white| samples.stretched_from(white)),
            None,
            |rows| {
                rows.push_image(&image);
                Ok(())
            },
        )
    }
}

/// Refuses a size that is empty or past a limit, when `bytes_a_pixel` are held for it.
pub fn check_size((width, height): (usize, usize), bytes_a_pixel: u128, job: &Job) -> Result<()> {
    if width == 0 || height == 0 {
        return Err(Error::input(format!(
            "a picture of {width}x{height} holds no pixels"
        )));
    }
    let what = format!("a picture of {width}x{height} pixels");
    if width.max(height) > LONGEST_SIDE {
        let limit = grouped(LONGEST_SIDE);
        return Err(
            Error::limit(format!("{what} is past the limit of {limit} a side"))
                .remedy("check that size"),
        );
    }
    job.afford(
        width as u128 * height as u128 * bytes_a_pixel,
        &what,
        ["check that size"],
    )
}
