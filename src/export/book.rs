//! Frames that are the pages of a book. Each is laid out by itself, under its own heading.

use std::io::Write;

use super::{Destination, Export, Format, Output, Sink};
use crate::encode::{Metadata, pdf};
use crate::model::{Animation, Error, ErrorKind, Job, Leaf, Picture, Result, words};
use crate::render::{Appearance, Purpose};
use crate::settings::{ANSWERS, DPI, OUTPUT, PUZZLES};

/// The title page and its back. With both, every later page stays on its side of the spread.
const FRONT_PAGES: usize = 2;

pub struct BookPages<'a> {
    output: &'a Output,
    frames: Animation,
    recipe: Option<String>,
    /// For one page.
    single: Destination,
    /// The pages before the first frame.
    front_count: usize,
    /// Those, and the frames that the format can hold.
    pub count: usize,
}

impl<'a> BookPages<'a> {
    /// `None` if `frames` are no book.
    pub fn new(
        output: &'a Output,
        frames: &Animation,
        destination: &Destination,
    ) -> Result<Option<Self>> {
        let (format, reel) = (destination.format, frames.reel());
        if reel.leaf(0).is_none() {
            return Ok(None);
        }
        if format != Format::Pdf && destination.purpose() != Purpose::Series {
            return Err(Error::parameter(
                words!(
                    "{} makes pages, which go into one .pdf or into numbered files",
                    PUZZLES
                )
                .remedy(words!("use {} book.pdf or maze-%02d.png", OUTPUT)),
            ));
        }
        let is_held = |&index: &usize| {
            format != Format::Json
                || reel
                    .leaf(index)
                    .is_some_and(|it| it.frame.plan().data.is_some())
        };
        let recipe = frames
            .plan()
            .recipe
            .as_ref()
            .map(|subject| output.recipe(subject));
        let has_title_page = output.appearance.has_title_page && format.is_drawn();
        let front_count = if has_title_page { FRONT_PAGES } else { 0 };
        let count = front_count + (0..frames.frame_count()).take_while(is_held).count();
        Ok(Some(Self {
            output,
            frames: frames.clone(),
            recipe,
            single: Destination::stream(format)?,
            front_count,
            count,
        }))
    }

    fn leaf(&self, index: usize) -> Leaf {
        let leaf = self.frames.reel().leaf(index);
        leaf.expect("every frame of a book is a page")
    }

    /// Which of the front pages has the title. It is the one on the right, as odd numbers are.
    fn title_index(&self) -> usize {
        usize::from(self.frames.reel().step(0).is_multiple_of(2))
    }

    /// What the page at `index` shows, and how.
    fn page(&self, index: usize) -> Result<(Animation, Appearance)> {
        let appearance = &self.output.appearance;
        let reel = self.frames.reel();
        if let Some(index) = index.checked_sub(self.front_count) {
            let leaf = self.leaf(index);
            let last = reel.step(self.frames.frame_count() - 1);
            let appearance = appearance.on_leaf(&leaf, reel.step(index), last);
            return Ok((leaf.frame, appearance));
        }
        if index == self.title_index() {
            return Ok((self.leaf(0).frame, appearance.on_title_page()));
        }
        let unlit = Picture::from_rows([[false]])?;
        Ok((unlit.into(), appearance.on_blank_page()))
    }

    fn with_page<T>(
        &self,
        index: usize,
        job: &Job,
        work: impl FnOnce(&Export) -> Result<T>,
    ) -> Result<T> {
        let (frame, appearance) = self.page(index)?;
        let mut output = self.output.clone();
        output.appearance = appearance;
        let sink = Sink::default();
        let mut page = Export::new(&output, &frame, &self.single, &sink, job)?;
        page.recipe.clone_from(&self.recipe);
        work(&page)
    }

    /// Tries the first and the last numbered page, which stand for the rest, and gives the first
    /// one's size.
    pub fn check(&self, job: &Job) -> Result<(usize, usize)> {
        self.output.check()?;
        if self.front_count > 0 {
            self.check_title_page(job)?;
        }
        let size = self.with_page(self.front_count, job, |page| Ok(page.size()))?;
        // Other pages would repeat the first one's notes, or advise what suits a single copy.
        let quiet = job.part(1).on_note(drop);
        if self.single.format == Format::Text {
            // Any one page of a varied book may have no form as text.
            for index in 1..self.count {
                self.with_page(index, &quiet, |_| Ok(()))?;
            }
        }
        let last = self.count - 1;
        let is_unprintable = self.with_page(last, &quiet, |page| {
            Ok(page.page(0).is_ok_and(|page| page.layout.is_unprintable))
        });
        let (frame, _) = self.page(last)?;
        if frame.plan().copies.is_empty() {
            return is_unprintable.map(|_| size);
        }
        let is_unprintable = is_unprintable.map_err(|error| match error.kind() {
            ErrorKind::Parameter => Error::parameter(
                words!("the answers are too small to draw")
                    .remedy(words!("lower {}", ANSWERS))
                    .remedy(words!("raise {}", DPI)),
            ),
            _ => error,
        })?;
        if is_unprintable {
            let cause = words!("the answers' walls are so thin that they may not print");
            job.note(cause.remedy(words!("lower {}", ANSWERS)));
        }
        Ok(size)
    }

    /// Notes a title that loses letters. The page's other notes would be about its small copy.
    fn check_title_page(&self, job: &Job) -> Result<()> {
        self.with_page(self.title_index(), &job.part(1).on_note(drop), |page| {
            page.page(0)?.layout.advise_on_headings(job);
            Ok(())
        })
    }

    pub fn write_page(&self, index: usize, out: &mut dyn Write, job: &Job) -> Result<()> {
        self.with_page(index, &job.part(1).on_note(drop), |page| {
            page.encode(0, out, job)
        })
    }

    pub fn write_pdf(&self, metadata: Metadata, out: &mut dyn Write, job: &Job) -> Result<()> {
        let mut document = pdf::Document::begin(self.output.appearance.sheets, out)?;
        let (stage, quiet) = (
            job.stage("pages", Some(self.count as u64)),
            job.part(job.threads).on_note(drop),
        );
        for index in 0..self.count {
            self.with_page(index, &quiet, |page| {
                document.add(&page.page(0)?, None, &quiet)
            })?;
            stage.advance(1)?;
        }
        document.finish(metadata)
    }
}
