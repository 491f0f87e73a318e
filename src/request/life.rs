//! The frames and counts of Life, from its options.

use std::path::Path;

use super::volumes::unlit_color;
use super::{Draft, LifeRequest};
use crate::input::files::{is_file, read_or_list};
use crate::model::options::Need;
use crate::model::text::tidy;
use crate::model::{Error, ErrorKind, Palette, Result, Steps, excerpt, grouped, words};
use crate::settings::{
    DIMS, DURATION, ENCODING, EVERY, FOLLOW, PALETTE, PERIOD, SLICE, TO_REGION, TRAILS, VIEW,
};
use crate::source::life::{Life, LifeView, MOST_FRAMES, Method};

const MOST_BYTES: u64 = 256 << 20;
/// A pattern that is typed is its own name in messages, up to this length.
const LONGEST_NAME: usize = 40;

/// For benchmarks only: `tiles`, `hashlife`, `push` or `prune` forces that way of stepping, where
/// it applies.
const METHOD_VARIABLE: &str = "GRIDREEL_LIFE_METHOD";

impl LifeRequest {
    pub(super) fn compose(&self, draft: &mut Draft) -> Result<()> {
        let (life, name) = self.load(draft)?;
        let life = self.styled(life, draft)?;
        let blame = |error: Error| error.blaming(&name);
        let (life, steps) = self.with_steps(life, draft).map_err(blame)?;
        let counted = draft.counted(steps);
        draft.made.tallies = if draft.has(Need::Cells) || draft.saves_a_pattern() {
            let drawn = if draft.draws_every_step() {
                draft.steps_to_draw(steps)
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
        let scope = &draft.request.scope;
        if !self.period {
            let steps = draft.steps(draft.last_step_of_world(life.usual_last_step()))?;
            return Ok((life, fitted(steps, draft)));
        }
        if self.drawing.follow || scope.to_region.is_some() {
            let setting = if self.drawing.follow {
                FOLLOW
            } else {
                TO_REGION
            };
            return Err(
                Error::parameter(words!("{} and {} both move the view", PERIOD, setting))
                    .remedy("give one"),
            );
        }
        let (first, stride) = (scope.from.unwrap_or(0), scope.every.unwrap_or(1));
        let (life, steps, cycle) = life.looped(first, stride, self.last_step, draft.job)?;
        draft.job.remark(cycle.to_string());
        Ok((life, steps))
    }

    /// What is simulated, and the pattern's name for messages.
    pub(super) fn load(&self, draft: &mut Draft) -> Result<(Life, String)> {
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
            return Err(Error::parameter(
                words!("{} would have no effect without a file", ENCODING).remedy("leave it out"),
            ));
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
        let dims = self.dims.unwrap_or(life.dimensions());
        if dims > 2 {
            self.note_surprises_of_depth(builtin.is_none() && life.is_flat(), draft);
        }
        Ok((life.dims(dims).method(forced_method()?), name))
    }

    /// What someone who has the plane in mind may not expect of more dimensions.
    fn note_surprises_of_depth(&self, is_own_flat_start: bool, draft: &Draft) {
        let wants_depth =
            self.dims.is_some() || self.drawing.view.is_some() || self.drawing.slice.is_some();
        if is_own_flat_start
            && !wants_depth
            && (draft.has(Need::Cells) || draft.request.last_step().is_some())
        {
            draft.job.note(
                words!("a grid of # and . runs in 3 dimensions")
                    .remedy(words!("{} 2 keeps it in the plane", DIMS)),
            );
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
        life.options = self.drawing.clone();
        if let Some(slice) = &self.drawing.slice
            && slice.len() + 2 < life.dimensions()
        {
            draft.job.note(words!(
                "{} gives {} of the coordinates after x and y; the rest are 0",
                SLICE,
                slice.len()
            ));
        }
        if life.chosen_view() == LifeView::Voxels {
            draft.refuse_flight_over_voxels(VIEW)?;
        }
        if let Some(palette) = self.palette_for(&life, draft)? {
            life = life.palette(palette);
        }
        let scope = &draft.request.scope;
        let appearance = draft.appearance();
        Ok(life.fade_to(unlit_color(appearance)).region(
            scope.region,
            scope.to_region.is_some(),
            appearance.is_live,
        ))
    }

    /// The palette that was given, or one that is made of the colour for lit cells, or the theme's.
    fn palette_for(&self, life: &Life, draft: &Draft) -> Result<Option<Palette>> {
        let is_flat = life.chosen_view() == LifeView::Slices;
        if self.drawing.palette.is_some()
            && is_flat
            && !self.drawing.trails
            && life.has_two_states()
        {
            return Err(Error::parameter(words!(
                "{} would have no effect without {} or another {}",
                PALETTE,
                TRAILS,
                VIEW
            )));
        }
        // Slices draw lit cells in their colour itself. The other views need shades of it.
        if !is_flat
            && let Some(shades) = draft.shades_of_lit_color(self.drawing.palette.is_some())?
        {
            return Ok(Some(shades));
        }
        Ok(self.drawing.palette.clone().or(draft.usual_palette()))
    }
}

fn forced_method() -> Result<Method> {
    match std::env::var(METHOD_VARIABLE).unwrap_or_default().as_str() {
        "" => Ok(Method::Quickest),
        "tiles" => Ok(Method::Tiles),
        "hashlife" => Ok(Method::HashLife),
        "push" => Ok(Method::Push),
        "prune" => Ok(Method::Prune),
        _ => Err(Error::parameter(format!(
            "{METHOD_VARIABLE} must be tiles, hashlife, push or prune"
        ))),
    }
}

/// An animation's duration picks among more steps than could all be drawn.
fn fitted(steps: Steps, draft: &Draft) -> Steps {
    let is_free = draft.request.scope.every.is_none()
        && draft.request.scope.to_region.is_none()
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
    draft.job.note(
        words!("{} has room for one step in {}", DURATION, grouped(stride))
            .remedy(words!("{} picks others", EVERY)),
    );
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
