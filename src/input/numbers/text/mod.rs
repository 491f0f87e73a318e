//! Numbers as text: tables and lists of places.
//!
//! The first lines are a sample, which shows whether this is a table and how it is laid out ([`layout`], [`labels`]).
//! From then on each line is read once ([`row`]) and goes straight into a frame ([`reader`]).

mod labels;
mod layout;
mod reader;
mod row;
mod sets;

use self::layout::Layout;
use self::reader::Reader;
use self::row::RowParser;
use crate::input::align::Align;
use crate::input::line::Line;
use crate::input::options::{ReadAs, ReadOptions, Split};
use crate::input::reel::Recorded;
use crate::model::{Job, Result};

/// The sample is full when it has both so many bytes and so many lines.
const SAMPLE: (usize, usize) = (1 << 20, 16);

pub enum Offer {
    /// The lines may be something else, whose reader should see them too.
    Undecided,
    /// The same, and after that it is time to [decide](NumberText::decide).
    Sampled,
    Declined,
    Taken,
    /// They were taken, and no more are wanted.
    Enough,
}

pub struct NumberText {
    options: ReadOptions,
    sample: Vec<Line>,
    sampled_bytes: usize,
    /// The sampled lines that are no rows, each of which may end a frame.
    others: usize,
    parser: RowParser,
    reader: Option<Reader>,
}

impl NumberText {
    /// `None` if the options leave no room for a table.
    pub fn new(options: &ReadOptions) -> Option<Self> {
        let may_be_table = !options.is_literal
            && !options.is_cut_by_caller
            && options.read_as != Some(ReadAs::Screen)
            && options.split.is_none_or(|split| split == Split::Fields);
        (options.are_points || may_be_table).then(|| Self {
            options: options.clone(),
            sample: Vec::new(),
            sampled_bytes: 0,
            others: 0,
            parser: RowParser::default(),
            reader: None,
        })
    }

    pub fn spooled(&self) -> u64 {
        self.reader.as_ref().map_or(0, Reader::spooled)
    }

    pub fn is_sampling(&self) -> bool {
        self.reader.is_none()
    }

    /// `is_plain` is false for what was drawn on a screen, or in time. `names` are those of the files.
    pub fn offer(&mut self, lines: &[Line], is_plain: bool, names: &[String], job: &Job) -> Result<Offer> {
        let Self { options, .. } = self;
        if let Some(reader) = &mut self.reader {
            return reader.read(lines, names, job).map(|goes_on| if goes_on { Offer::Taken } else { Offer::Enough });
        }
        self.sample.extend_from_slice(lines);
        self.sampled_bytes += lines.iter().map(|line| line.text.len() + 32).sum::<usize>();
        self.others += lines.iter().filter(|line| line.after_break || self.parser.row(&line.text).is_err()).count();
        let is_full = self.sampled_bytes > SAMPLE.0 && self.sample.len() > SAMPLE.1;
        if options.are_points {
            // An endless list must be left soon after the last frame that is wanted.
            let ends = self.others.max(options.rows.map_or(0, |rows| self.sample.len() / rows));
            if !is_full && options.most.is_none_or(|most| ends <= most + 2) {
                return Ok(Offer::Taken);
            }
        } else if !is_plain
            || lines.iter().any(|line| !line.colors.is_empty())
            || self.others > 1000 + self.sample.len() * 3 / 4
        {
            return Ok(Offer::Declined);
        } else {
            return Ok(if is_full { Offer::Sampled } else { Offer::Undecided });
        }
        self.decide(true, names, job)
    }

    /// The input `goes_on` after the sample, or not.
    pub fn decide(&mut self, goes_on: bool, names: &[String], job: &Job) -> Result<Offer> {
        let sample = std::mem::take(&mut self.sample);
        let Some(layout) = Layout::of(&sample, goes_on, &self.options) else { return Ok(Offer::Declined) };
        let mut reader = Reader::new(layout, self.options.clone());
        let wants_more = reader.read(&sample, names, job)?;
        self.reader = Some(reader);
        Ok(if wants_more { Offer::Taken } else { Offer::Enough })
    }

    /// `None` if the text was not taken.
    pub fn finish(self, align: Align, names: &[String], job: &Job) -> Result<Option<Recorded>> {
        self.reader.map(|reader| reader.finish(align, names, job)).transpose()
    }
}
