//! A request for Life.

use std::path::{Path, PathBuf};

use super::relevance::Need;
use super::{Draft, Request};
use crate::input::files::{is_file, read_or_list};
use crate::model::setting::{
    DIMS, DURATION, ENCODING, EVERY, FOLLOW, FOREGROUND, OPERAND, PALETTE, PERIOD, RULE, SLICE,
    TO_REGION, TRAILS, VIEW,
};
use crate::model::text::tidy;
use crate::model::{
    Color, Encoding, Error, ErrorKind, Given, Palette, Result, Steps, excerpt, grouped,
};
use crate::render::Appearance;
use crate::source::life::{Life, LifeView, MOST_FRAMES, Method};

const MOST_BYTES: u64 = 256 << 20;
/// A pattern that is typed is its own name in messages, up to this length.
const LONGEST_NAME: usize = 40;

/// For benchmarks only: `tiles`, `hashlife`, `push` or `prune` forces that way of stepping, where
/// it applies.
const METHOD_VARIABLE: &str = "GRIDREEL_LIFE_METHOD";

#[derive(Debug, Clone, Default)]
pub struct LifeRequest {
    /// A file, `-`, a built-in name, or the pattern itself.
    pub pattern: Option<PathBuf>,
    pub dims: Option<usize>,
    pub rule: Option<String>,
    pub view: Option<LifeView>,
    pub slice: Option<Box<[i32]>>,
    pub follow: bool,
    pub period: bool,
    pub trails: bool,
    pub palette: Option<Palette>,
    /// Of the pattern's file.
    pub encoding: Option<Encoding>,
}

impl LifeRequest {
    pub(super) fn settings(&self) -> Given {
        let listed = |slice: &[i32]| {
            slice
                .iter()
                .map(i32::to_string)
                .collect::<Vec<_>>()
                .join(",")
        };
        Given::default()
            .with(OPERAND, self.pattern.as_deref().map(Path::display))
            .with(ENCODING, self.encoding)
            .with(DIMS, self.dims)
            .with(RULE, &self.rule)
            .with(VIEW, self.view)
            .with(SLICE, self.slice.as_deref().map(listed))
            .switch(FOLLOW, self.follow)
            .switch(PERIOD, self.period)
            .switch(TRAILS, self.trails)
            .with(PALETTE, &self.palette)
    }

    pub(super) fn compose(&self, draft: &mut Draft) -> Result<()> {
        let (life, name) = self.load(draft)?;
        let life = self.styled(life, draft)?;
        let blame = |error: Error| error.blaming(&name);
        let (life, steps) = self.with_steps(life, draft).map_err(blame)?;
        let counted = draft.counted(steps);
        draft.made.tallies = if draft.has(Need::Cells) || draft.saves_a_pattern() {
            let drawn = if draft.draws_every_step() {
                steps
            } else {
                Steps::only(steps.last())
            };
            let (animation, tallies) = life.reel(drawn, counted, draft.job).map_err(blame)?;
            draft.made.frames = Some(animation);
            Box::new(tallies.into_iter().map(Ok))
        } else {
            Box::new(
                life.tallies(counted.unwrap_or(steps), draft.job)
                    .map_err(blame)?,
            )
        };
        Ok(())
    }

    /// The steps that are asked for, or those of one loop.
    fn with_steps(&self, life: Life, draft: &Draft) -> Result<(Life, Steps)> {
        let Request {
            from,
            every,
            last_step,
            ..
        } = *draft.request;
        if !self.period {
            return draft
                .steps(last_step.unwrap_or_else(|| life.usual_last_step()))
                .map(|steps| (life, fitted(steps, draft)));
        } else if self.follow || draft.request.to_region.is_some() {
            let setting = if self.follow { FOLLOW } else { TO_REGION };
            return Err(Error::parameter(format!(
                "{PERIOD} and {setting} both move the view; give one"
            )));
        }
        let (life, steps, cycle) =
            life.looped(from.unwrap_or(0), every.unwrap_or(1), last_step, draft.job)?;
        draft.job.remark(cycle.to_string());
        Ok((life, steps))
    }

    /// What is simulated, and the pattern's name for messages.
    fn load(&self, draft: &mut Draft) -> Result<(Life, String)> {
        let path = self
            .pattern
            .as_deref()
            .or(Life::builtin_names().next().map(Path::new))
            .unwrap_or(Path::new(""));
        let typed = path
            .to_str()
            .filter(|_| self.pattern.is_none() || !is_file(path, draft.job))
            .unwrap_or_default();
        let builtin = Life::builtin_text(typed);
        let text = builtin.or(Life::is_typed(typed).then_some(typed));
        if text.is_some() && self.encoding.is_some() {
            return Err(Error::parameter(format!(
                "{ENCODING} would have no effect without a file; leave it out"
            )));
        }
        let (name, pattern) = match text {
            Some(text) if typed.len() > LONGEST_NAME => (excerpt(typed), tidy(text)),
            Some(text) => (typed.into(), tidy(text)),
            None => {
                draft.made.protect([path])?;
                let (name, bytes) =
                    read_or_list(path, MOST_BYTES, Life::builtin_names(), draft.job)?;
                (name, self.encoding.unwrap_or_default().decode(&bytes))
            }
        };
        let blame = |error: Error| {
            if error.kind() == ErrorKind::Parameter {
                error
            } else {
                error.at(&name)
            }
        };
        let life = Life::read(&pattern, self.rule.as_deref(), draft.job).map_err(blame)?;
        let method = match std::env::var(METHOD_VARIABLE).unwrap_or_default().as_str() {
            "" => Method::Quickest,
            "tiles" => Method::Tiles,
            "hashlife" => Method::HashLife,
            "push" => Method::Push,
            "prune" => Method::Prune,
            _ => {
                return Err(Error::parameter(format!(
                    "{METHOD_VARIABLE} must be tiles, hashlife, push or prune"
                )));
            }
        };
        let dims = self.dims.unwrap_or(life.dimensions());
        if dims > 2 {
            self.note_surprises_of_depth(builtin.is_none() && life.is_flat(), draft);
        }
        Ok((life.dims(dims).method(method), name))
    }

    /// What someone who has the plane in mind may not expect of more dimensions.
    fn note_surprises_of_depth(&self, is_own_flat_start: bool, draft: &Draft) {
        let wants_depth = self.dims.is_some() || self.view.is_some() || self.slice.is_some();
        if is_own_flat_start
            && !wants_depth
            && (draft.has(Need::Cells) || draft.request.last_step.is_some())
        {
            draft.job.note(format!(
                "a grid of # and . runs in 3 dimensions; {DIMS} 2 keeps it in the plane"
            ));
        }
        if let Some((tens, units)) = self.rule.as_deref().and_then(maybe_one_count) {
            draft.job.note(format!(
                "in the rule, {tens}{units} means {tens} or {units}; for one count, write \
                 `{tens}{units},`"
            ));
        }
    }

    /// `life` with the settings for drawing, each of which must matter.
    fn styled(&self, mut life: Life, draft: &Draft) -> Result<Life> {
        let Appearance {
            foreground,
            background,
            invert,
            theme,
            is_live,
            ..
        } = draft.made.output.appearance;
        if let Some(view) = self.view {
            life = life.view(view);
        }
        if let Some(slice) = &self.slice {
            life = life.slice(slice);
            if slice.len() + 2 < life.dimensions() {
                draft.job.note(format!(
                    "{SLICE} gives {} of the coordinates after x and y; the rest are 0",
                    slice.len()
                ));
            }
        }
        if draft.request.to_region.is_some() && life.chosen_view() == LifeView::Voxels {
            return Err(Error::parameter(format!(
                "{TO_REGION} flies over a plane, which voxels are not; use another {VIEW}"
            )));
        }
        let (ink, paper) = if invert {
            (background, foreground)
        } else {
            (foreground, background)
        };
        let paper = paper.unwrap_or(match (theme, invert) {
            (Some(theme), true) => theme.ink(),
            (Some(theme), false) => theme.background(),
            (None, true) => Color::BLACK,
            (None, false) => Color::WHITE,
        });
        let uses_ink = life.chosen_view() == LifeView::Slices;
        let palette = match (&self.palette, ink.filter(|_| !uses_ink)) {
            (Some(_), None) if uses_ink && !self.trails && life.has_two_states() => {
                return Err(Error::parameter(format!(
                    "{PALETTE} would have no effect without {TRAILS} or another {VIEW}"
                )));
            }
            (Some(_), Some(_)) => {
                return Err(Error::parameter(format!(
                    "{PALETTE} and {FOREGROUND} both colour the live cells of this view; give one"
                )));
            }
            (None, Some(ink)) => Some(Palette::new([paper.mix(ink, 0.3), ink])?),
            (palette, None) => palette.clone().or(draft.usual_palette()),
        };
        let life = palette
            .into_iter()
            .fold(life, Life::palette)
            .follow(self.follow)
            .trails(self.trails)
            .fade_to(paper);
        Ok(life.region(
            draft.request.region,
            draft.request.to_region.is_some(),
            is_live,
        ))
    }
}

/// An animation's duration picks among more steps than could all be drawn.
fn fitted(steps: Steps, draft: &Draft) -> Steps {
    let is_free = draft.request.every.is_none()
        && draft.request.to_region.is_none()
        && steps.count() > MOST_FRAMES;
    let Some(frames) = draft
        .made
        .output
        .timing
        .frames_in_duration()
        .filter(|_| is_free)
    else {
        return steps;
    };
    let stride = (steps.count() - 1).div_ceil(frames.clamp(2, MOST_FRAMES) - 1);
    draft.job.note(format!(
        "{DURATION} has room for one step in {}; {EVERY} picks others",
        grouped(stride)
    ));
    steps.thinned(stride)
}

/// The digits of a half such as `S10` or `B14`, whose writer may have meant a count above 9.
fn maybe_one_count(rule: &str) -> Option<(char, char)> {
    rule.split(|it: char| it.is_alphabetic() || "/_ ".contains(it))
        .find_map(|half| match *half.as_bytes() {
            [tens @ b'1', units @ b'0'..=b'9'] | [tens @ b'2', units @ (b'0' | b'1')] => {
                Some((tens.into(), units.into()))
            }
            _ => None,
        })
}
