//! Reads printed text as the frames of a grid. It learns the layout from a sample, and then goes
//! once through the whole input.

use std::ops::ControlFlow;

use super::doubt::{self, Doubt};
use super::endings::{EmptyLine, Endings};
use super::found::Found;
use super::frames::Framer;
use super::layout::{Before, Layout};
use super::progress_bars::ProgressBars;
use super::roles::{Judge, Role};
use super::shape::{Context, Shape};
use super::sides::Sides;
use super::survey::{Dialect, Survey};
use super::transcript::{Arrays, Place, Transcript};
use crate::input::options::ReadOptions;
use crate::model::{Job, Result, Stagger};

/// The input, read as a grid.
pub struct Reading<'a> {
    pub layout: Layout<'a>,
    pub endings: Endings,
    pub dialect: Dialect,
    pub found: Found,
    /// Where a file ends in the middle of an array.
    pub broken_arrays: Vec<Place>,
}

impl<'a> Reading<'a> {
    /// Reads no more than `most` frames.
    pub fn of(
        transcript: &Transcript,
        arrays: Arrays,
        bars: ProgressBars,
        options: &'a ReadOptions,
        most: usize,
        job: &Job,
    ) -> Result<Self> {
        let is_screens = transcript.is_screens();
        let (layout, sample) = Layout::of(transcript.sample(arrays)?, bars, options);
        let dialect_of = |survey: &Survey| {
            survey.dialect(
                options,
                transcript.traits.is_addressed,
                layout.sides == Sides::Box,
            )
        };
        let has_pauses = transcript.traits.is_timed && !is_screens;
        let judge = Judge::of(&sample, &layout, has_pauses, options);
        let roles: Vec<Role> = Context::all(&sample)
            .map(|context| judge.role(context))
            .collect();
        let sampled = dialect_of(&survey_of(&sample, &roles));
        let endings = Endings::of(&sample, &roles, &sampled, is_screens, options);
        drop(sample);

        let keeps_top = endings.empty_line == EmptyLine::Row
            && (sampled.may_have_empty_rows || sampled.is_stripped);
        let mut framer = Framer::new(endings, is_screens, keeps_top, most, job);
        let broken_arrays = walk(transcript, arrays, &layout, &judge, &mut framer, job)?;
        let found = framer.finish(transcript.traits.is_cut_off)?;
        let dialect = dialect_of(&found.survey);
        Ok(Self {
            layout,
            endings,
            dialect,
            found,
            broken_arrays,
        })
    }

    pub fn has_cells(&self) -> bool {
        self.found.frames > 0 && self.found.in_rows > 0
    }

    /// How the rows lie, if they were printed as hexagons.
    pub fn stagger(&self, options: &ReadOptions) -> Option<Stagger> {
        let tops = &self.found.tops;
        let is_counted = matches!(self.endings.empty_line, EmptyLine::Counted { .. });
        let has_empty_top_rows = tops.varies() || (is_counted && tops.most() > 0);
        if !self.dialect.may_be_staggered || has_empty_top_rows {
            return None;
        }
        self.found.stagger.verdict(options.asks_for_hexagons())
    }

    /// Why this is no sure grid, if it is not.
    pub fn doubt(&self) -> Option<Doubt> {
        let found = &self.found;
        // Stray punctuation in a long text can look like a few rows.
        if !self.has_cells() || found.in_text > found.in_rows && !self.is_rectangle() {
            return found
                .doubt
                .filter(|_| self.has_cells())
                .or(Some(Doubt::NoGrid));
        }
        // A line of a log falls into a few frames. What is in most of them is part of the picture.
        let is_usually_interrupted =
            found.interrupted_frames > 1 && 2 * found.interrupted_frames > found.frames;
        let interruption = found
            .interruption
            .as_ref()
            .filter(|_| is_usually_interrupted && self.endings.at_text);
        let inside = interruption.map(|line| Doubt::TextInside(line.place));
        found
            .doubt
            .or(inside)
            .or_else(|| doubt::about_kinds(&found.survey, &self.dialect))
    }

    /// Whether the rows are too regular to be chance. Low frames need more to show for it.
    fn is_rectangle(&self) -> bool {
        /// Lines of more different letters than this, and nothing else, are words that happen to
        /// have one length.
        const FEW_LETTERS: usize = 5;
        let Self {
            found,
            dialect,
            layout,
            ..
        } = self;
        let characters = &found.survey.characters;
        if characters.len() > FEW_LETTERS && characters.iter().all(char::is_alphabetic) {
            return false;
        }
        let has_one_width =
            layout.edges.are_even() || layout.board.is_some() || found.survey.has_one_width();
        match found.heights.most() {
            ..=1 => has_one_width && found.frames > 2,
            2 => has_one_width || dialect.is_stripped,
            _ => !dialect.is_ragged || dialect.is_stripped,
        }
    }
}

fn survey_of(sample: &[Shape], roles: &[Role]) -> Survey {
    let mut survey = Survey::default();
    let mut index_in_frame = 0;
    for (context, role) in Context::all(sample).zip(roles) {
        if !role.is_row() || context.before.is_none() {
            index_in_frame = 0;
        }
        if role.is_row() {
            survey.see(
                context.this,
                index_in_frame,
                context.before.filter(|_| index_in_frame > 0),
            );
            index_in_frame += 1;
        }
    }
    survey
}

/// A line, and its index in the transcript.
struct Entry {
    index: u64,
    shape: Shape,
}

/// Gives `framer` each line with its role, until it has enough frames.
fn walk(
    transcript: &Transcript,
    arrays: Arrays,
    layout: &Layout,
    judge: &Judge,
    framer: &mut Framer,
    job: &Job,
) -> Result<Vec<Place>> {
    const BATCH: u64 = 1024;
    let stage = job.stage("finding frames", Some(transcript.lines));
    let mut before = Before::default();
    // A line is judged when the next has come, and handed on when the next has been judged.
    let mut judged: Option<(Entry, Role)> = None;
    let mut waiting: Option<Entry> = None;
    let mut advance = |next: Option<Entry>, framer: &mut Framer| -> Result<()> {
        let this = std::mem::replace(&mut waiting, next).map(|this| {
            let before = judged.as_ref().map(|(before, _)| &before.shape);
            let after = waiting.as_ref().map(|after| &after.shape);
            let role = judge.role(Context::new(before, &this.shape, after));
            (this, role)
        });
        let Some((Entry { index, shape }, role)) = std::mem::replace(&mut judged, this) else {
            return Ok(());
        };
        let place = shape.line.place;
        framer
            .see(index, shape, role)
            .map_err(|error| error.at(transcript.name(place)))
    };
    let broken_arrays = transcript.each(arrays, |index, line| {
        for shape in layout
            .prompts
            .split(line)
            .filter_map(|line| layout.measure(line, &mut before))
        {
            advance(Some(Entry { index, shape }), framer)?;
        }
        if index % BATCH == BATCH - 1 {
            stage.advance(BATCH)?;
        }
        Ok(if framer.is_full() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        })
    })?;
    advance(None, framer)?;
    advance(None, framer)?;
    Ok(broken_arrays)
}
