//! Holds the frames that were found in printed text, as rows of characters, with what was measured
//! on the way. They wait in a spool until all their rows have shown how they are cut into cells.

use std::io::Read;
use std::ops::Range;

use super::doubt::Doubt;
use super::extent::Extent;
use super::survey::Survey;
use super::transcript::Place;
use crate::input::line::Line;
use crate::input::spool::Spool;
use crate::input::stagger::StaggerSurvey;
use crate::model::{Job, Result};

/// The result of cutting printed text into frames: the spooled frames, their statistics, and any
/// reason to doubt that they are a grid.
pub struct Found {
    spool: Spool,
    pub frames: usize,
    pub survey: Survey,
    /// The first reason to think that this is no grid.
    pub doubt: Option<Doubt>,
    pub heights: Extent,
    /// The empty lines at the tops of frames.
    pub tops: Extent,
    pub stagger: StaggerSurvey,
    /// The bytes in rows, and in text other than short captions.
    pub in_rows: u64,
    pub in_text: u64,
    pub first_text: Option<Line>,
    /// The first row with bytes that could not be decoded.
    pub undecoded: Option<Line>,
    /// The first row in which a word was taken for a cell, though the usual row has none.
    pub named_cell: Option<Place>,
    /// Text in the middle of frames, which was left out: the first line, and in how many frames
    /// there was any.
    pub interruption: Option<Line>,
    pub interrupted_frames: usize,
    pub separators: u64,
    /// Whether any frame has fewer rows than it was said to have.
    pub has_short_frame: bool,
}

/// One frame of printed text, whose rows have not yet been cut into cells.
#[derive(Default)]
pub struct Frame {
    pub caption: String,
    /// When it was finished, in milliseconds.
    pub time: u32,
    /// The indices of its rows in the transcript.
    pub lines: Range<u64>,
    pub rows: Vec<Line>,
}

impl Found {
    pub fn new(job: &Job) -> Self {
        Self {
            spool: Spool::new(job),
            frames: 0,
            survey: Survey::default(),
            doubt: None,
            heights: Extent::default(),
            tops: Extent::default(),
            stagger: StaggerSurvey::default(),
            in_rows: 0,
            in_text: 0,
            first_text: None,
            undecoded: None,
            named_cell: None,
            interruption: None,
            interrupted_frames: 0,
            separators: 0,
            has_short_frame: false,
        }
    }

    /// Keeps the first doubt.
    pub fn raise(&mut self, doubt: Option<Doubt>) {
        self.doubt = self.doubt.or(doubt);
    }

    /// A frame is spooled as a line that holds its caption and time, then three numbers, and then
    /// its rows.
    pub fn push(&mut self, frame: Frame) -> Result<()> {
        self.frames += 1;
        Line {
            text: frame.caption,
            time: frame.time,
            ..Line::default()
        }
        .write(&mut self.spool)?;
        let numbers = [frame.lines.start, frame.lines.end, frame.rows.len() as u64];
        self.spool
            .append(numbers.map(u64::to_le_bytes).as_flattened())?;
        frame
            .rows
            .iter()
            .try_for_each(|row| row.write(&mut self.spool))
    }

    pub fn each(&self, mut visit: impl FnMut(Frame) -> Result<()>) -> Result<()> {
        let mut bytes = self.spool.reader();
        while let Some(heading) = Line::read(&mut bytes)? {
            let mut numbers = [[0; 8]; 3];
            bytes.read_exact(numbers.as_flattened_mut())?;
            let [start, end, height] = numbers.map(u64::from_le_bytes);
            let mut rows = Vec::new();
            for _ in 0..height {
                rows.extend(Line::read(&mut bytes)?);
            }
            visit(Frame {
                caption: heading.text,
                time: heading.time,
                lines: start..end,
                rows,
            })?;
        }
        Ok(())
    }
}
