//! One output, checked and ready to be written.

use std::fmt::{self, Display};
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use super::book::Binder;
use super::capacity::{check_format, is_in_panes};
use super::{Destination, Format, Guard, Output, atomic, leftovers, pyramid, video};
use crate::encode::{Metadata, apng, gif, pdf, png, svg, text, webp};
use crate::model::setting::REGION;
use crate::model::{Animation, Data, Error, Job, Notation, Result, byte_size, grouped};
use crate::render::{Page, Pages, Purpose, Timing, frames_for_text, one_line};

/// What was written. It prints as a short summary.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Report {
    /// In pixels, or for text in characters. Where numbered files differ in size, the largest. A
    /// pattern file has 0.
    pub width: u64,
    /// In pixels, or for text in lines of a panel.
    pub height: u64,
    /// The frames of an animation, the number of numbered files, or 1. A video repeats frames to
    /// keep its rate, and the repeats count.
    pub frames: u64,
    /// The files written, which is more than 1 for numbered files and pyramids.
    pub files: u64,
    /// Of all files together.
    pub bytes: u64,
    /// Anything that the program would tell its user, such as that frames were dropped.
    pub notes: Vec<String>,
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (count, noun) = if self.files > 1 {
            (self.files, "file")
        } else {
            (self.frames, "frame")
        };
        let plural = if count == 1 { "" } else { "s" };
        let size = if self.width > 0 {
            format!("{}x{}, ", self.width, self.height)
        } else {
            String::new()
        };
        write!(
            f,
            "{size}{} {noun}{plural}, {} bytes",
            grouped(count),
            grouped(self.bytes)
        )
    }
}

pub struct Export<'a> {
    output: &'a Output,
    destination: &'a Destination,
    guard: &'a Guard,
    frames: Animation,
    /// The command that makes the picture again.
    pub(super) recipe: Option<String>,
    matter: Matter<'a>,
    /// Width, height, and the frames, panes or pages.
    extent: (usize, usize, usize),
}

enum Matter<'a> {
    Text,
    Data(Arc<dyn Data>),
    Pattern(Notation),
    Pages(Box<Pages>),
    /// The panes of one page, which are numbered in place of frames.
    Panes(Box<Pages>),
    Book(Binder<'a>),
}

impl<'a> Export<'a> {
    /// Checks everything that can be checked before the work starts.
    pub fn new(
        output: &'a Output,
        animation: &Animation,
        destination: &'a Destination,
        guard: &'a Guard,
        job: &Job,
    ) -> Result<Self> {
        let (purpose, region) = (destination.purpose(), animation.region());
        let (frames, matter, extent) = if let Some(notation) = destination.format.notation() {
            let frames = if purpose == Purpose::Series {
                animation.clone()
            } else {
                animation.still()?
            };
            let count = frames.frame_count();
            pattern_of(&frames, count - 1, notation, job)?;
            (frames, Matter::Pattern(notation), (0, 0, count))
        } else if let Some(book) = Binder::new(output, animation, destination)? {
            let ((width, height), count) = (book.check(job)?, book.count);
            (
                animation.clone(),
                Matter::Book(book),
                (width, height, count),
            )
        } else if destination.format == Format::Json {
            let data = animation.plan().data.clone().ok_or_else(|| {
                Error::parameter(
                    "JSON describes a whole puzzle of a maze; for the cells of anything else, \
                     write .txt",
                )
            })?;
            (
                animation.frame(0)?.into(),
                Matter::Data(data),
                (region.width() as usize, region.height() as usize, 1),
            )
        } else if destination.format == Format::Text {
            let frames = frames_for_text(animation, &output.appearance, &output.timing, purpose)?;
            let (width, height) = text::size(frames.plan())?;
            if width * height > 1 << 30 {
                job.note(format!(
                    "the text takes {} or more; a smaller {REGION} takes less",
                    byte_size((width * height) as u128)
                ));
            }
            (
                frames.clone(),
                Matter::Text,
                (width, height, frames.frame_count()),
            )
        } else {
            let timing = Timing {
                exact: matches!(destination.format, Format::Mp4 | Format::Webm),
                ..output.timing.clone()
            };
            output.check_for(animation.plan())?;
            // Shades would lose the numbers that glyphs and sprites go by.
            let is_shaded =
                destination.format == Format::Gif && !output.appearance.cells.reads_texts();
            let animation = if is_shaded {
                &animation.in_swatches()
            } else {
                animation
            };
            let in_panes = is_in_panes(output, destination);
            let purpose = if in_panes { Purpose::Still } else { purpose };
            let mut pages = Box::new(Pages::new(
                animation,
                &output.appearance,
                &timing,
                purpose,
                job,
            )?);
            if destination.format == Format::Gif {
                pages.dither_transparency();
            }
            let (frames, extent) = (
                pages.animation().clone(),
                check_format(&pages, destination, output, job)?,
            );
            (
                frames,
                if in_panes {
                    Matter::Panes(pages)
                } else {
                    Matter::Pages(pages)
                },
                extent,
            )
        };
        let recipe = animation
            .plan()
            .recipe
            .as_ref()
            .map(|subject| output.recipe(subject));
        if destination.format == Format::DeepZoom {
            pyramid::check_place(output, &destination.path, guard)?;
        }
        let export = Self {
            output,
            destination,
            guard,
            frames,
            recipe,
            matter,
            extent,
        };
        export.paths().try_for_each(|path| guard.check(&path))?;
        Ok(export)
    }

    pub(super) fn size(&self) -> (usize, usize) {
        (self.extent.0, self.extent.1)
    }

    /// The page for a frame or a pane, in a format that is drawn.
    pub(super) fn page(&self, index: usize) -> Result<Page> {
        match &self.matter {
            Matter::Pages(pages) => pages.page(index),
            Matter::Panes(pages) => pages.page(0),
            _ => Err(Error::parameter("this output has no layout")),
        }
    }

    /// The number of each file, if they are numbered.
    fn number(&self, index: usize) -> u128 {
        if matches!(self.matter, Matter::Panes(_)) {
            index as u128 + 1
        } else {
            self.frames.reel().step(index)
        }
    }

    pub fn destination(&self) -> &Destination {
        self.destination
    }

    /// The files that it names.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        let count = match self.destination.purpose() {
            _ if self.destination.is_stream() => 0,
            Purpose::Series => self.extent.2,
            _ => 1,
        };
        (0..count).map(|index| self.destination.path_for(self.number(index)))
    }

    pub fn save(&self, job: &Job) -> Result<Report> {
        let path = &self.destination.path;
        let (files, bytes) = match (&self.matter, self.destination.purpose()) {
            (Matter::Pages(pages), _) if self.destination.format == Format::DeepZoom => {
                pyramid::save(pages, self.output, path, self.guard, job)?
            }
            (_, Purpose::Series) => {
                let bytes = self.save_series(job)?;
                leftovers::settle(self.destination, &self.paths().collect(), self.guard, job);
                (self.extent.2, bytes)
            }
            _ => (
                1,
                self.guard.save(path, job, |out| self.encode(0, out, job))?,
            ),
        };
        Ok(self.report(files, bytes))
    }

    pub fn stream(&self, out: &mut dyn Write, job: &Job) -> Result<Report> {
        Ok(self.report(1, atomic::count(out, |out| self.encode(0, out, job))?))
    }

    /// Small files are written several at a time. Large ones, which come last, each get all the
    /// threads.
    fn save_series(&self, job: &Job) -> Result<u64> {
        const SMALL: usize = 3 << 20;
        let count = self.extent.2;
        let takes_one_thread = |page: Page| match self.destination.format {
            Format::Png
                if png::is_held_whole(
                    page.rect(),
                    &page.table,
                    self.output.effort.unwrap_or_default(),
                ) =>
            {
                true
            }
            _ => page.rect().area() < SMALL,
        };
        let is_small = |index: usize| match &self.matter {
            Matter::Pages(pages) => pages.page(index).is_ok_and(takes_one_thread),
            _ => self.extent.0 * self.extent.1 < SMALL,
        };
        let small = match self.frames.plan().sizing.grows {
            true => {
                count
                    - (0..count)
                        .rev()
                        .take_while(|&index| !is_small(index))
                        .count()
            }
            false if count >= 4 * job.threads || is_small(0) => count,
            false => 0,
        };
        let save = |index: usize, job: &Job| {
            self.guard
                .save(&self.destination.path_for(self.number(index)), job, |out| {
                    self.encode(index, out, job)
                })
        };
        let mut bytes = 0;
        let (stage, alone) = (job.stage("files", Some(small as u64)), job.part(1));
        // From the end, so that the largest do not start last and leave the other threads idle.
        job.map_ordered(
            small,
            |turn| save(small - 1 - turn, &alone),
            |written| {
                bytes += written;
                stage.advance(1)
            },
        )?;
        drop(stage);
        (small..count).try_fold(bytes, |bytes, index| Ok(bytes + save(index, job)?))
    }

    /// The file for a frame, a pane or a page; or, in a format that holds them all, the whole.
    pub(super) fn encode(&self, index: usize, out: &mut dyn Write, job: &Job) -> Result<()> {
        let title = self.output.appearance.title.as_deref().map(one_line);
        let metadata = Metadata {
            title: title.as_deref(),
            recipe: self.recipe.as_deref(),
        };
        let (is_numbered, effort) = (
            self.destination.purpose() == Purpose::Series,
            self.output.effort.unwrap_or_default(),
        );
        let (pages, pane) = match &self.matter {
            Matter::Text => return text::write(&self.frames, index, out, job),
            Matter::Data(data) => return data.write(out),
            Matter::Pattern(notation) => {
                return pattern_of(&self.frames, index, *notation, job)?.write(out);
            }
            Matter::Book(book) if is_numbered => return book.write_page(index, out, job),
            Matter::Book(book) => return book.write_pdf(metadata, out, job),
            Matter::Pages(pages) => (pages, None),
            Matter::Panes(pages) => (pages, is_numbered.then(|| pages.layout.pane(index))),
        };
        match self.destination.format {
            Format::Gif if is_numbered => gif::still(&pages.page(index)?, out, job),
            Format::Gif => gif::animation(pages, effort, out, job),
            Format::Webp if is_numbered => webp::still(&pages.page(index)?, effort, out),
            Format::Webp => webp::animation(pages, effort, out, job),
            Format::Apng => apng::write(pages, metadata, effort, out, job),
            format @ (Format::Mp4 | Format::Webm) => {
                video::write(pages, format, metadata.title, out, job)
            }
            Format::Pdf => {
                let mut document = pdf::Document::begin(self.output.sheets, out)?;
                document.add(&self.page(index)?, pane, job)?;
                document.finish(metadata)
            }
            format => {
                let page = self.page(index)?;
                let pane = pane.unwrap_or_else(|| page.layout.whole());
                match format {
                    Format::Svg => svg::write(&page, pane, metadata, out, job),
                    _ => png::write(&page, pane.rect, metadata, effort, out, job),
                }
            }
        }
    }

    fn report(&self, files: usize, bytes: u64) -> Report {
        let (width, height, frames) = self.extent;
        Report {
            width: width as u64,
            height: height as u64,
            frames: frames as u64,
            files: files as u64,
            bytes,
            notes: Vec::new(),
        }
    }
}

fn pattern_of(
    frames: &Animation,
    index: usize,
    notation: Notation,
    job: &Job,
) -> Result<Arc<dyn Data>> {
    frames.reel().pattern(index, notation, job)?.ok_or_else(|| {
        Error::parameter(
            "RLE and macrocell files hold a whole step of Life; for the cells of anything else, \
             write .txt",
        )
    })
}
