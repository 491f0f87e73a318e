//! One output, checked and ready to be written.

use std::io::Write;
use std::path::PathBuf;

use super::prepared::{Payload, Prepared, pattern_of};
use super::{Destination, Format, Output, Report, Sink, atomic, leftovers, pyramid, video};
use crate::encode::{Metadata, apng, gif, pdf, png, svg, text, webp};
use crate::model::{Animation, Error, Job, Result};
use crate::render::{Page, Purpose, one_line};

/// A numbered file of fewer pixels than this is encoded by one thread.
const SMALL_FILE: usize = 3 << 20;

pub struct Export<'a> {
    output: &'a Output,
    destination: &'a Destination,
    sink: &'a Sink,
    /// The command that makes the picture again.
    pub(super) recipe: Option<String>,
    prepared: Prepared<'a>,
}

impl<'a> Export<'a> {
    /// Checks everything that can be checked before the work starts.
    pub fn new(
        output: &'a Output,
        frames: &Animation,
        destination: &'a Destination,
        sink: &'a Sink,
        job: &Job,
    ) -> Result<Self> {
        let subject = frames.plan().recipe.as_ref();
        let export = Self {
            output,
            destination,
            sink,
            recipe: subject.map(|subject| output.recipe(subject)),
            prepared: Prepared::new(output, frames, destination, job)?,
        };
        if destination.format == Format::DeepZoom {
            pyramid::check_place(output, &destination.path, sink)?;
        }
        for path in export.paths() {
            sink.check(&path)?;
        }
        Ok(export)
    }

    pub(super) fn size(&self) -> (usize, usize) {
        self.prepared.size
    }

    /// The page for a frame or a pane, in a format that is drawn.
    pub(super) fn page(&self, index: usize) -> Result<Page> {
        match &self.prepared.payload {
            Payload::Pages(pages) => pages.page(index),
            Payload::Panes(pages) => pages.page(0),
            _ => Err(Error::parameter("this output has no layout")),
        }
    }

    /// The number of each file, if they are numbered.
    fn number(&self, index: usize) -> u128 {
        if matches!(self.prepared.payload, Payload::Panes(_)) {
            index as u128 + 1
        } else {
            self.prepared.frames.reel().step(index)
        }
    }

    pub fn destination(&self) -> &Destination {
        self.destination
    }

    /// The files that it names.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        let count = match self.destination.purpose() {
            _ if self.destination.is_stream() => 0,
            Purpose::Series => self.prepared.count,
            _ => 1,
        };
        (0..count).map(|index| self.destination.path_for(self.number(index)))
    }

    pub fn save(&self, job: &Job) -> Result<Report> {
        let path = &self.destination.path;
        if let Payload::Pages(pages) = &self.prepared.payload
            && self.destination.format == Format::DeepZoom
        {
            let (files, bytes) = pyramid::save(pages, self.output, path, self.sink, job)?;
            return Ok(self.report(files, bytes));
        }
        if self.destination.purpose() != Purpose::Series {
            let bytes = self.sink.save(path, job, |out| self.encode(0, out, job))?;
            return Ok(self.report(1, bytes));
        }
        let bytes = self.save_series(job)?;
        if let Sink::Disk(guard) = self.sink {
            leftovers::settle(self.destination, &self.paths().collect(), guard, job);
        }
        Ok(self.report(self.prepared.count, bytes))
    }

    pub fn stream(&self, out: &mut dyn Write, job: &Job) -> Result<Report> {
        Ok(self.report(1, atomic::count(out, |out| self.encode(0, out, job))?))
    }

    /// Small files are written several at a time. Large ones, which come last, each get all the
    /// threads.
    fn save_series(&self, job: &Job) -> Result<u64> {
        let save = |index: usize, job: &Job| {
            let path = self.destination.path_for(self.number(index));
            self.sink
                .save(&path, job, |out| self.encode(index, out, job))
        };
        let small_count = self.small_count(job);
        let mut bytes = 0;
        let stage = job.stage("files", Some(small_count as u64));
        let one_thread = job.part(1);
        // They go from the end, so that the largest do not start last and leave threads idle.
        let save_small = |turn: usize| save(small_count - 1 - turn, &one_thread);
        job.map_ordered(small_count, save_small, |written| {
            bytes += written;
            stage.advance(1)
        })?;
        drop(stage);
        for index in small_count..self.prepared.count {
            bytes += save(index, job)?;
        }
        Ok(bytes)
    }

    /// How many of the numbered files, from the first, get one thread each.
    fn small_count(&self, job: &Job) -> usize {
        let count = self.prepared.count;
        if self.prepared.frames.plan().sizing.grows {
            let last_small = (0..count).rfind(|&index| self.is_small(index));
            return last_small.map_or(0, |index| index + 1);
        }
        let fills_the_threads = count >= 4 * job.threads;
        if fills_the_threads || self.is_small(0) {
            count
        } else {
            0
        }
    }

    /// Whether more threads would not speed up the file at `index`.
    fn is_small(&self, index: usize) -> bool {
        let Payload::Pages(pages) = &self.prepared.payload else {
            let (width, height) = self.prepared.size;
            return width * height < SMALL_FILE;
        };
        let Ok(page) = pages.page(index) else {
            return false;
        };
        let effort = self.output.writing.effort.unwrap_or_default();
        let is_packed_whole = self.destination.format == Format::Png
            && png::is_held_whole(page.rect(), &page.table, effort);
        is_packed_whole || page.rect().area() < SMALL_FILE
    }

    /// The file for a frame, a pane or a page; or, in a format that holds them all, the whole.
    pub(super) fn encode(&self, index: usize, out: &mut dyn Write, job: &Job) -> Result<()> {
        let title = self.output.appearance.title.as_deref().map(one_line);
        let metadata = Metadata {
            title: title.as_deref(),
            recipe: self.recipe.as_deref(),
        };
        let is_numbered = self.destination.purpose() == Purpose::Series;
        let effort = self.output.writing.effort.unwrap_or_default();
        let (pages, pane) = match &self.prepared.payload {
            Payload::Text => return text::write(&self.prepared.frames, index, out, job),
            Payload::Json(data) => return data.write(out),
            Payload::Pattern(notation) => {
                return pattern_of(&self.prepared.frames, index, *notation, job)?.write(out);
            }
            Payload::Book(book) if is_numbered => return book.write_page(index, out, job),
            Payload::Book(book) => return book.write_pdf(metadata, out, job),
            Payload::Film(film) => return film.write(metadata, effort, out, job),
            Payload::Pages(pages) => (pages, None),
            Payload::Panes(pages) => (pages, is_numbered.then(|| pages.layout.pane(index))),
        };
        match self.destination.format {
            Format::Gif if is_numbered => gif::still(&pages.page(index)?, out, job),
            Format::Gif => gif::animation(pages, effort, out, job),
            Format::Webp if is_numbered => webp::still(&pages.page(index)?, effort, out),
            Format::Webp => webp::animation(pages, effort, out, job),
            Format::Apng => apng::write(pages, metadata, effort, None, out, job),
            format @ (Format::Mp4 | Format::Webm) => {
                video::write(pages, format, metadata.title, out, job)
            }
            Format::Pdf => {
                let mut document = pdf::Document::begin(self.output.appearance.sheets, out)?;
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
        let (width, height) = self.prepared.size;
        Report {
            width: width as u64,
            height: height as u64,
            frames: self.prepared.count as u64,
            files: files as u64,
            bytes,
            notes: Vec::new(),
        }
    }
}
