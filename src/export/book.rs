//! Frames that are the pages of a book. Each is laid out by itself, under its own heading.

use std::io::Write;

use super::{Destination, Export, Format, Output, Sink};
use crate::encode::{Metadata, pdf};
use crate::model::{Animation, Error, ErrorKind, Job, Leaf, Result, words};
use crate::render::Purpose;
use crate::settings::{ANSWERS, DPI, OUTPUT, PUZZLES};

pub struct BookPages<'a> {
    output: &'a Output,
    frames: Animation,
    recipe: Option<String>,
    /// For one page.
    single: Destination,
    /// The frames that the format can hold.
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
        let count = (0..frames.frame_count()).take_while(is_held).count();
        Ok(Some(Self {
            output,
            frames: frames.clone(),
            recipe,
            single: Destination::stream(format)?,
            count,
        }))
    }

    fn with_page<T>(
        &self,
        index: usize,
        job: &Job,
        work: impl FnOnce(&Export) -> Result<T>,
    ) -> Result<T> {
        let Leaf { frame, heading } = self
            .frames
            .reel()
            .leaf(index)
            .expect("every frame of a book is a page");
        let mut output = self.output.clone();
        output.appearance =
            output
                .appearance
                .on_leaf(&heading, [index + 1, self.count], frame.plan());
        let sink = Sink::default();
        let mut page = Export::new(&output, &frame, &self.single, &sink, job)?;
        page.recipe.clone_from(&self.recipe);
        work(&page)
    }

    /// Every page is like the first or the last. Gives the first one's size.
    pub fn check(&self, job: &Job) -> Result<(usize, usize)> {
        let size = self.with_page(0, job, |page| Ok(page.size()))?;
        // A page of small copies would only advise what suits a single one.
        self.with_page(self.count - 1, &job.part(1).on_note(drop), |_| Ok(size))
            .map_err(|error| match error.kind() {
                ErrorKind::Parameter => Error::parameter(
                    words!("the answers are too small to draw")
                        .remedy(words!("lower {}", ANSWERS))
                        .remedy(words!("raise {}", DPI)),
                ),
                _ => error,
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
