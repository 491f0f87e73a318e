//! Numbers as text: tables and lists of places.
//!
//! The first lines are a [`sample`]. Its usual row gives the table's [`shape`], by which it is a
//! table or is left to the reader of printed grids ([`verdict`]). That is settled once: a later
//! line that does not fit is an error. The sample also shows the [`labels`], the columns of a
//! [`long`] table, and what ends a frame ([`layout`]). Then each line is read once, most of them on
//! all threads ([`plain`]), and goes straight into a frame ([`reader`]).

mod columns;
mod doubts;
mod fixed_columns;
mod frames;
mod labels;
mod layout;
mod long;
mod number;
mod plain;
mod preamble;
mod reader;
mod row;
mod sample;
mod sets;
mod shape;
mod verdict;

pub use self::columns::NamedColumns;
use self::layout::Layout;
use self::plain::Batch;
use self::reader::Reader;
use crate::input::align::Align;
use crate::input::fields::is_gap;
use crate::input::line::Line;
use crate::input::options::{ReadAs, ReadOptions, Split};
use crate::input::reel::Recorded;
use crate::input::stagger::StaggerSurvey;
use crate::model::{Job, Result, Stagger};

/// A sample is full when it has both so many bytes and so many lines with digits.
const SAMPLE_BYTES: usize = 1 << 18;
const SAMPLE_ROWS: usize = 16;
/// Long lines fill it sooner.
const LONG_SAMPLE_BYTES: usize = 1 << 20;
const LONG_SAMPLE_ROWS: usize = 3;
/// About the bytes that a sampled line takes apart from its text.
const LINE_BYTES: usize = 64;
/// The text that is gathered before it is parsed, so that every thread has work.
const BATCH_BYTES: usize = 4 << 20;

/// The answer of `NumberText` to lines that it is offered: whether it reads them as a table.
pub enum Offer {
    /// The lines may be something else, whose reader should see them too.
    Undecided,
    /// As `Undecided`, but the sample is full, so it is time to [decide](NumberText::decide).
    Sampled,
    Declined,
    Taken,
    /// They were taken, and no more are wanted.
    Enough,
}

/// Is offered the lines of a text as they arrive, decides from the first of them whether they are a
/// table of numbers, and if so reads them into frames.
pub struct NumberText {
    options: ReadOptions,
    sample: Vec<Line>,
    sampled_bytes: usize,
    /// The sampled lines that may be rows.
    sampled_rows: usize,
    /// The times that another line has followed such a line, each of which may end a frame.
    sampled_ends: usize,
    batch: Batch,
    reader: Option<Reader>,
    /// How the sample's rows lie, if they are printed as hexagons.
    stagger: Option<Stagger>,
}

impl NumberText {
    /// Gives `None` if the options rule out reading the text as a table.
    pub fn new(options: &ReadOptions) -> Option<Self> {
        let may_be_table = !options.is_literal
            && !options.is_cut_by_caller
            && options.read_as != Some(ReadAs::Screen)
            && options.split.is_none_or(|split| split == Split::Fields);
        (options.lists_places() || may_be_table).then(|| Self {
            options: options.clone(),
            sample: Vec::new(),
            sampled_bytes: 0,
            sampled_rows: 0,
            sampled_ends: 0,
            batch: Batch::default(),
            reader: None,
            stagger: None,
        })
    }

    pub fn spooled(&self) -> u64 {
        self.reader.as_ref().map_or(0, Reader::spooled)
    }

    pub fn is_sampling(&self) -> bool {
        self.reader.is_none()
    }

    /// Adds `lines` to the sample, or reads them if the text is known to be a table. `is_plain` is
    /// false for what was drawn on a screen, or with times. `names` are those of the files. Once it
    /// is no longer sampling, the text of a line may be many lines.
    pub fn offer(
        &mut self,
        lines: &[Line],
        is_plain: bool,
        names: &[String],
        job: &Job,
    ) -> Result<Offer> {
        if !self.is_sampling() {
            lines.iter().for_each(|line| self.batch.add(line));
            // An endless input must be left soon after the last frame that is wanted.
            let is_due = self.batch.bytes >= BATCH_BYTES || self.options.most.is_some();
            return if is_due {
                self.read_batch(names)
            } else {
                Ok(Offer::Taken)
            };
        }
        lines.iter().for_each(|line| self.add_to_sample(line));
        if self.options.lists_places() {
            return if self.is_sample_full() {
                self.decide(true, names, job)
            } else {
                Ok(Offer::Taken)
            };
        }
        let is_coloured = lines.iter().any(|line| !line.colors.is_empty());
        let has_few_rows = self.sample.len() > 1000 + 4 * self.sampled_rows;
        Ok(if !is_plain || is_coloured || has_few_rows {
            Offer::Declined
        } else if self.is_sample_full() {
            Offer::Sampled
        } else {
            Offer::Undecided
        })
    }

    fn add_to_sample(&mut self, line: &Line) {
        let is_row = may_be_row(&line.text);
        let follows_row = self
            .sample
            .last()
            .is_some_and(|last| may_be_row(&last.text));
        let is_set = self.options.lists_places()
            && line.text.trim_end().ends_with([']', '}', ')'])
            && line.text.len() > 12;
        self.sampled_rows += usize::from(is_row);
        self.sampled_ends += usize::from(follows_row && (!is_row || line.after_break) || is_set);
        self.sampled_bytes += line.text.len() + LINE_BYTES;
        self.sample.push(line.clone());
    }

    fn is_sample_full(&self) -> bool {
        let bytes = self.sampled_bytes;
        let rows = self.sampled_rows;
        let frames = self
            .sampled_ends
            .max(self.options.rows.map_or(0, |height| rows / height));
        bytes > SAMPLE_BYTES && (rows > SAMPLE_ROWS || self.sample.len() > 1000)
            || bytes > LONG_SAMPLE_BYTES
                && (rows >= LONG_SAMPLE_ROWS || self.sample.len() > SAMPLE_ROWS)
            || self.options.most.is_some_and(|most| frames >= most.max(2))
    }

    /// Decides whether the sample is a table, and if so reads it. `goes_on` is whether more input
    /// follows.
    pub fn decide(&mut self, goes_on: bool, names: &[String], job: &Job) -> Result<Offer> {
        let sample = std::mem::take(&mut self.sample);
        let layout =
            Layout::of(&sample, goes_on, &self.options).map_err(|error| error.at_files(names))?;
        let Some(layout) = layout else {
            return Ok(Offer::Declined);
        };
        self.stagger = stagger_of(&sample, &self.options);
        let options = self.options.for_rows(self.stagger.as_ref());
        self.reader = Some(Reader::new(layout, options, job));
        sample.into_iter().for_each(|line| self.batch.add(&line));
        self.read_batch(names)
    }

    fn read_batch(&mut self, names: &[String]) -> Result<Offer> {
        let Some(reader) = &mut self.reader else {
            return Ok(Offer::Declined);
        };
        reader.read(&std::mem::take(&mut self.batch).blocks, names)?;
        Ok(if reader.has_enough() {
            Offer::Enough
        } else {
            Offer::Taken
        })
    }

    /// Reads the remaining lines and makes the reel, or gives `None` if the text was not taken for
    /// a table.
    pub fn finish(mut self, align: Align, names: &[String], job: &Job) -> Result<Option<Recorded>> {
        job.check()?;
        self.read_batch(names)?;
        let Some(reader) = self.reader else {
            return Ok(None);
        };
        let mut reel = reader.finish(align, names)?;
        reel.see_stagger(self.stagger);
        Ok(Some(reel))
    }
}

/// How the rows of numbers in `sample` lie, if they are printed as hexagons.
fn stagger_of(sample: &[Line], options: &ReadOptions) -> Option<Stagger> {
    if options.lists_places() {
        return None;
    }
    let is_row = |line: &Line| {
        let mut fields = line.text.split_whitespace().peekable();
        let first = fields.next();
        let is_number = |field: &str| field.parse::<f64>().is_ok() || is_gap(field);
        fields.peek().is_some() && first.into_iter().chain(fields).all(is_number)
    };
    let mut survey = StaggerSurvey::default();
    let runs = sample.split(|line| !is_row(line));
    for run in runs.flat_map(|run| run.chunk_by(|_, next| !next.after_break)) {
        for frame in run.chunks(options.rows.unwrap_or(usize::MAX)) {
            survey.see(frame.iter().map(|line| &line.text[..]));
        }
    }
    survey.verdict(options.asks_for_hexagons())
}

/// A quick and rough test, which only sizes the sample: a row has digits and columns, and is no
/// short caption.
fn may_be_row(line: &str) -> bool {
    let is_caption =
        line.trim_start().starts_with(char::is_alphabetic) && !line.contains([',', ';', '\t']);
    let has_columns = || line.trim().contains([' ', ',', ';', '\t', '|']);
    line.contains(|it: char| it.is_ascii_digit())
        && has_columns()
        && !(is_caption && line.split(' ').count() < 4)
}
