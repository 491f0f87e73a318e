//! One output, checked and ready to be written.

use std::fmt::{self, Display};
use std::io::Write;
use std::path::PathBuf;

use super::capacity::check_format;
use super::{Destination, Format, Guard, Output, atomic, pyramid, video};
use crate::encode::{Metadata, apng, gif, pdf, png, svg, text};
use crate::model::setting::REGION;
use crate::model::{Animation, Job, Result, byte_size, grouped};
use crate::render::{Pages, Purpose, Timing, frames_for_text};

/// What was written. It prints as a short summary.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Report {
    /// In pixels, or for text in characters. Where numbered files differ in size, the largest.
    pub width: u64,
    /// In pixels, or for text in lines of a panel.
    pub height: u64,
    /// The frames of an animation, the number of numbered files, or 1. A video repeats frames to keep its rate,
    /// and the repeats count.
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
        let (count, noun) = if self.files > 1 { (self.files, "file") } else { (self.frames, "frame") };
        let plural = if count == 1 { "" } else { "s" };
        write!(f, "{}x{}, {} {noun}{plural}, {} bytes", self.width, self.height, grouped(count), grouped(self.bytes))
    }
}

pub struct Export<'a> {
    output: &'a Output,
    destination: &'a Destination,
    guard: &'a Guard,
    frames: Animation,
    /// The command that makes the picture again.
    recipe: Option<String>,
    /// `None` for text, which has no layout.
    pages: Option<Pages>,
    /// Width, height and frames.
    extent: (usize, usize, usize),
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
        let purpose = destination.purpose();
        let (frames, pages, extent) = if destination.format == Format::Text {
            let frames = frames_for_text(animation, &output.appearance, &output.timing, purpose)?;
            let (width, height) = text::size(frames.plan())?;
            if width * height > 1 << 30 {
                job.note(format!(
                    "the text takes {} or more; a smaller {REGION} takes less",
                    byte_size((width * height) as u128)
                ));
            }
            (frames.clone(), None, (width, height, frames.frame_count()))
        } else {
            let timing =
                Timing { exact: matches!(destination.format, Format::Mp4 | Format::Webm), ..output.timing.clone() };
            output.check_for(animation.plan())?;
            // Shades would lose the numbers that glyphs and sprites go by.
            let is_shaded = destination.format == Format::Gif && !output.appearance.cells.reads_texts();
            let animation = if is_shaded { &animation.in_swatches() } else { animation };
            let pages = Pages::new(animation, &output.appearance, &timing, purpose, job)?;
            let extent = check_format(&pages, destination, output, job)?;
            (pages.animation().clone(), Some(pages), extent)
        };
        let recipe = animation.plan().recipe.as_ref().map(|subject| output.recipe(subject));
        let export = Self { output, destination, guard, frames, recipe, pages, extent };
        export.paths().try_for_each(|path| guard.check(&path))?;
        Ok(export)
    }

    pub fn destination(&self) -> &Destination {
        self.destination
    }

    /// The files that it names.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        let count = match self.destination.purpose() {
            _ if self.destination.is_stream() => 0,
            Purpose::Series => self.frames.frame_count(),
            _ => 1,
        };
        (0..count).map(|index| self.destination.path_for(self.frames.reel().step(index)))
    }

    pub fn save(&self, job: &Job) -> Result<Report> {
        let path = &self.destination.path;
        let (files, bytes) = match (&self.pages, self.destination.purpose()) {
            (Some(pages), _) if self.destination.format == Format::DeepZoom => {
                pyramid::save(pages, self.output, self.recipe.as_deref(), path, self.guard, job)?
            }
            (_, Purpose::Series) => {
                self.note_leftovers(job);
                (self.frames.frame_count(), self.save_series(job)?)
            }
            _ => (1, self.guard.save(path, |out| self.encode(0, out, job))?),
        };
        Ok(self.report(files, bytes))
    }

    pub fn stream(&self, out: &mut dyn Write, job: &Job) -> Result<Report> {
        Ok(self.report(1, atomic::count(out, |out| self.encode(0, out, job))?))
    }

    /// A longer or finer run may have left files that would pass for part of this one. The likeliest are looked for.
    fn note_leftovers(&self, job: &Job) {
        let (reel, last) = (self.frames.reel(), self.frames.frame_count() - 1);
        let (first, end) = (reel.step(0), reel.step(last));
        let stride = reel.step(last.min(1)).saturating_sub(first);
        let skipped = (stride > 1).then_some(first + 1);
        let beyond = [1, stride.max(1)].into_iter().filter_map(|step| end.checked_add(step));
        let mut unwritten = skipped.into_iter().chain(beyond).map(|step| self.destination.path_for(step));
        if let Some(path) = unwritten.find(|path| path.exists()) {
            job.note(format!("{} is from an earlier run, and stays among the new files", path.display()));
        }
    }

    /// Small files are written several at a time. Large ones, which come last, each get all the threads.
    fn save_series(&self, job: &Job) -> Result<u64> {
        const SMALL: usize = 3 << 20;
        let count = self.frames.frame_count();
        let is_small = |index: usize| match &self.pages {
            Some(pages) => pages.page(index).is_ok_and(|page| page.rect().area() < SMALL),
            None => self.extent.0 * self.extent.1 < SMALL,
        };
        let small = match self.frames.plan().sizing.grows {
            true => count - (0..count).rev().take_while(|&index| !is_small(index)).count(),
            false if count >= 4 * job.threads || is_small(0) => count,
            false => 0,
        };
        let save = |index: usize, job: &Job| {
            self.guard
                .save(&self.destination.path_for(self.frames.reel().step(index)), |out| self.encode(index, out, job))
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

    /// The file for frame `index`, or for an animation the whole of it.
    fn encode(&self, index: usize, out: &mut dyn Write, job: &Job) -> Result<()> {
        let Some(pages) = &self.pages else { return text::write(&self.frames, index, out, job) };
        let metadata = Metadata { title: pages.title(), recipe: self.recipe.as_deref() };
        match self.destination.format {
            Format::Gif if self.destination.purpose() == Purpose::Series => gif::still(&pages.page(index)?, out, job),
            Format::Gif => gif::animation(pages, out, job),
            Format::Apng => apng::write(pages, metadata, out, job),
            format @ (Format::Mp4 | Format::Webm) => video::write(pages, format, out, job),
            Format::Svg => svg::write(&pages.page(index)?, metadata, out, job),
            Format::Pdf => pdf::write(&pages.page(index)?, self.output.sheets, metadata, out, job),
            Format::Png => pages.page(index).and_then(|page| png::write(&page, page.rect(), metadata, out, job)),
            Format::Text | Format::DeepZoom => unreachable!("text has no pages, and a pyramid is not one stream"),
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
