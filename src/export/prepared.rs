//! Frames made ready for one format. All that could refuse them is checked here, before any file
//! is begun.

use std::sync::Arc;

use super::book::BookPages;
use super::capacity::{check_format, is_in_panes};
use super::{Destination, Format, Output};
use crate::encode::html::Film;
use crate::encode::text;
use crate::model::{Animation, Data, Error, Job, Notation, Result, byte_size, words};
use crate::render::{Pages, Purpose, frames_for_text};
use crate::settings::REGION;

/// Text of more bytes than this gets a note.
const LARGE_TEXT: usize = 1 << 30;

pub struct Prepared<'a> {
    /// The frames that are written.
    pub frames: Animation,
    pub payload: Payload<'a>,
    /// The width and height, in pixels or characters. A pattern file has 0.
    pub size: (usize, usize),
    /// The number of frames, panes or pages.
    pub count: usize,
}

/// What an encoder is given.
pub enum Payload<'a> {
    Text,
    Json(Arc<dyn Data>),
    Pattern(Notation),
    Pages(Box<Pages>),
    /// The panes of one page, which are numbered in place of frames.
    Panes(Box<Pages>),
    Book(BookPages<'a>),
    Film(Film),
}

impl<'a> Prepared<'a> {
    pub fn new(
        output: &'a Output,
        frames: &Animation,
        destination: &Destination,
        job: &Job,
    ) -> Result<Self> {
        if let Some(notation) = destination.format.notation() {
            return Self::patterns(frames, notation, destination.purpose(), job);
        }
        if let Some(book) = BookPages::new(output, frames, destination)? {
            return Ok(Self {
                frames: frames.clone(),
                size: book.check(job)?,
                count: book.count,
                payload: Payload::Book(book),
            });
        }
        match destination.format {
            Format::Json => Self::json(frames),
            Format::Text => Self::text(output, frames, destination.purpose(), job),
            _ => Self::pictures(output, frames, destination, job),
        }
    }

    fn patterns(
        frames: &Animation,
        notation: Notation,
        purpose: Purpose,
        job: &Job,
    ) -> Result<Self> {
        let frames = match purpose {
            Purpose::Series => frames.clone(),
            _ => frames.still()?,
        };
        let count = frames.frame_count();
        pattern_of(&frames, count - 1, notation, job)?;
        Ok(Self {
            frames,
            payload: Payload::Pattern(notation),
            size: (0, 0),
            count,
        })
    }

    fn json(frames: &Animation) -> Result<Self> {
        let Some(data) = frames.plan().data.clone() else {
            return Err(Error::parameter(
                "JSON describes a whole puzzle, or a region of an endless maze",
            )
            .remedy("for the cells of anything else, write .txt"));
        };
        let region = frames.region();
        Ok(Self {
            frames: frames.frame(0)?.into(),
            payload: Payload::Json(data),
            size: (region.width() as usize, region.height() as usize),
            count: 1,
        })
    }

    fn text(output: &Output, frames: &Animation, purpose: Purpose, job: &Job) -> Result<Self> {
        frames.plan().check_text()?;
        let frames = frames_for_text(frames, &output.appearance, &output.timing, purpose)?;
        let (width, height) = text::size(frames.plan())?;
        if width * height > LARGE_TEXT {
            let cause = words!(
                "the text takes {} or more",
                byte_size((width * height) as u128)
            );
            job.note(cause.remedy(words!("a smaller {} takes less", REGION)));
        }
        Ok(Self {
            count: frames.frame_count(),
            frames,
            payload: Payload::Text,
            size: (width, height),
        })
    }

    fn pictures(
        output: &Output,
        frames: &Animation,
        destination: &Destination,
        job: &Job,
    ) -> Result<Self> {
        output.check_for(frames.plan())?;
        let format = destination.format;
        let mut timing = output.timing.clone();
        timing.exact = matches!(format, Format::Mp4 | Format::Webm | Format::Html);

        // A GIF draws numbers in at most 256 shades, unless glyphs or sprites need the numbers.
        let takes_shades = format == Format::Gif && !output.appearance.cells.reads_texts();
        let frames = if takes_shades {
            &frames.in_swatches()
        } else {
            frames
        };
        let in_panes = is_in_panes(output, destination);
        let purpose = if in_panes {
            Purpose::Still
        } else {
            destination.purpose()
        };
        let mut pages = Box::new(Pages::new(
            frames,
            &output.appearance,
            &timing,
            purpose,
            job,
        )?);
        if format == Format::Gif {
            pages.dither_transparency();
        } else if !matches!(format, Format::Svg | Format::Pdf | Format::DeepZoom) {
            pages.use_listed_colors()?;
        }

        let (width, height, mut count) = check_format(&pages, destination, output, job)?;
        let frames = pages.animation().clone();
        let payload = if in_panes {
            Payload::Panes(pages)
        } else if format == Format::Html {
            let film = Film::new(pages);
            count = film.frame_count();
            Payload::Film(film)
        } else {
            Payload::Pages(pages)
        };
        Ok(Self {
            frames,
            payload,
            size: (width, height),
            count,
        })
    }
}

/// The content of the pattern file for one frame.
pub fn pattern_of(
    frames: &Animation,
    index: usize,
    notation: Notation,
    job: &Job,
) -> Result<Arc<dyn Data>> {
    let pattern = frames.reel().pattern(index, notation, job)?;
    pattern.ok_or_else(|| {
        Error::parameter("RLE and macrocell files hold a whole step of Life")
            .remedy("for the cells of anything else, write .txt")
    })
}
