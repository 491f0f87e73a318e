//! Cuts the input into the pages that are drawn as they were printed.
//!
//! A screen is a page, and so is what a program prints between two pauses. Text that only flows on
//! is cut where the reading as a grid found its frames, and each page keeps the text around its
//! frame.

use std::ops::ControlFlow;

use super::doubt::Doubt;
use super::reading::Reading;
use super::transcript::{Arrays, Transcript};
use crate::input::line::Line;
use crate::input::options::ReadOptions;
use crate::input::screens::Screens;
use crate::input::spool::Spool;
use crate::input::terminal::LONG_PAUSE;
use crate::model::{Job, Result};

/// The most lines on a page of text that has no frames, which is about what a terminal holds.
const PAGE: usize = 50;

/// Text that is not read as a grid, cut into screenfuls that each become a frame.
pub struct Pages {
    pub screens: Screens,
    /// When each page was finished.
    pub times: Vec<u32>,
}

impl Pages {
    /// Cuts `transcript` into pages. With no `reading`, pages end only where the input itself
    /// breaks.
    pub fn of(
        transcript: &Transcript,
        reading: Option<&Reading>,
        options: &ReadOptions,
        job: &Job,
    ) -> Result<Self> {
        let starts = match reading {
            Some(reading) => page_starts(transcript, reading, options, job)?,
            None => Spool::new(job),
        };
        let start = |count: usize| {
            (8 * (count as u64) < starts.len())
                .then(|| starts.number(count))
                .transpose()
        };
        let most = options.most.unwrap_or(usize::MAX);
        let mut pages = Self {
            screens: Screens::new(options, job),
            times: Vec::new(),
        };
        let mut page: Vec<Line> = Vec::new();
        let mut passed = 0;
        let mut next_start = start(0)?;
        let is_screens = transcript.is_screens();
        let has_frames = reading.is_some_and(|reading| reading.doubt() != Some(Doubt::NoGrid));
        let is_log = transcript.traits.is_timed && !is_screens && !has_frames;
        let stage = job.stage("reading screens", None);
        transcript.each(Arrays::Ignored, |index, mut line| {
            if is_screens && index < transcript.traits.log_lines {
                return Ok(ControlFlow::Continue(()));
            }
            let mut is_start = line.after_break && reading.is_none();
            while next_start.is_some_and(|start| start <= index) {
                passed += 1;
                next_start = start(passed)?;
                is_start = true;
            }
            if is_start {
                pages.add(&std::mem::take(&mut page), is_screens, job)?;
                stage.advance(1)?;
            } else if is_log
                && page
                    .last()
                    .is_some_and(|last| line.time >= last.time.saturating_add(LONG_PAUSE))
            {
                // The lines so far stay on the screen, and the next joins them.
                pages.add(&page, false, job)?;
                page.drain(..page.len().saturating_sub(PAGE - 1));
            }
            if options.keeps_ansi == Some(false) {
                line.colors.clear();
            }
            // A separator is no part of a page, unless it has words that tell the pages apart.
            let is_empty_separator =
                options.separator.is_some() && page.is_empty() && line.text.trim().is_empty();
            if !is_empty_separator
                && (!options.is_separator(&line) || line.text.contains(char::is_alphabetic))
            {
                page.push(line);
            }
            Ok(if pages.screens.len() >= most {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            })
        })?;
        let is_wanted = pages.screens.len() < most && !transcript.traits.is_cut_off;
        if is_wanted || pages.screens.len() == 0 {
            pages.add(&page, false, job)?;
        }
        Ok(pages)
    }

    /// Adds a page. Empty lines at its end are left out, and so is a page of nothing else, unless
    /// it is a screen (`is_screen`) after the first.
    fn add(&mut self, lines: &[Line], is_screen: bool, job: &Job) -> Result<()> {
        let shows = |line: &Line| !line.text.trim().is_empty() || !line.colors.is_empty();
        let end = lines.iter().rposition(shows).map_or(0, |last| last + 1);
        let is_blank_screen = is_screen && !lines.is_empty() && self.screens.len() > 0;
        if end == 0 && !is_blank_screen {
            return Ok(());
        }
        self.times
            .push(lines.iter().map(|line| line.time).max().unwrap_or(0));
        self.screens.push(&lines[..end], job)
    }
}

/// The index of each line that starts a page.
fn page_starts(
    transcript: &Transcript,
    reading: &Reading,
    options: &ReadOptions,
    job: &Job,
) -> Result<Spool> {
    if matches!(reading.doubt(), Some(Doubt::NoGrid | Doubt::EmptyLine(_))) {
        return starts_without_frames(transcript, options, job);
    }
    let mut starts = Spool::new(job);
    let mut push = |index: u64| starts.append(&index.to_le_bytes());
    // Each frame has as many lines above it as the first, or as the gap allows, so that the frames
    // lie in one place.
    let mut above = None;
    let mut previous_end = 0;
    reading.found.each(|frame| {
        if frame.lines.is_empty() {
            return Ok(());
        }
        let gap = frame.lines.start.saturating_sub(previous_end);
        previous_end = frame.lines.end;
        push(frame.lines.start - gap.min(*above.get_or_insert(gap)))
    })?;
    Ok(starts)
}

/// Like `page_starts`, for text in which no frames were found. It is cut as the user says, and
/// wherever it breaks.
fn starts_without_frames(
    transcript: &Transcript,
    options: &ReadOptions,
    job: &Job,
) -> Result<Spool> {
    let is_long = options.separator.is_none() && transcript.lines > 2 * PAGE as u64;
    let height = options.rows.or(is_long.then_some(PAGE));
    let at_empty_lines = options
        .separator
        .as_ref()
        .is_some_and(|separator| separator.trim().is_empty());
    let mut starts = Spool::new(job);
    let mut lines_on_page = 0;
    transcript.each(Arrays::Ignored, |index, line| {
        let is_separator =
            options.is_separator(&line) || at_empty_lines && line.text.trim().is_empty();
        if line.after_break || is_separator || Some(lines_on_page) == height {
            starts.append(&index.to_le_bytes())?;
            lines_on_page = 0;
        }
        lines_on_page += usize::from(!is_separator);
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(starts)
}
