//! Checks the settings of a run of Life, and goes through its steps once: to count their cells, or
//! to measure what the frames must show.

use std::sync::Arc;

use super::engine::{Meter, engine};
use super::film::Film;
use super::picture::{self, Survey};
use super::world::World;
use super::{Life, MOST_DIMS};
use crate::model::{Animation, Count, Error, Job, Result, Steps, Tally, any_of, grouped, words};
use crate::settings::{DIMS, EVERY, FROM, LAST_STEP, RULE};

pub const MOST_FRAMES: u128 = 1_000_000;
/// A flight picks its frames from among so many.
const MOST_FLOWN: u128 = (usize::MAX / 2) as u128;
/// Of more steps than the first, only a few are surveyed, where the box does not have to hold them
/// all.
const MOST_ALL_SURVEYED: u128 = 1024;
const FEW_SURVEYED: u128 = 16;

/// The width and height are those of the live cells in x and y.
fn tally(step: u128, world: &World) -> Tally {
    let (width, height) = world
        .bounds()
        .map_or((0, 0), |bounds| (bounds.width(), bounds.height()));
    Tally {
        step,
        width: Count(width.into()),
        height: Count(height.into()),
        lit: world.count(),
    }
}

impl Life {
    /// Measures each of `steps`, and keeps none.
    pub(crate) fn tallies<'a>(
        &self,
        steps: Steps,
        job: &'a Job,
    ) -> Result<impl Iterator<Item = Result<Tally>> + use<'a>> {
        self.check(steps.last())?;
        let mut meter = Meter::new(job, steps.last(), self.dimensions());
        let mut engine = engine(
            &self.start,
            &self.rule,
            self.dimensions(),
            self.method,
            &meter,
        )?;
        Ok(steps.iter().map(move |step| {
            engine
                .advance(step, &mut meter)
                .map(|()| tally(step, &engine.world()))
        }))
    }

    /// Draws the `drawn` steps and measures the `measured` ones. Both end at the same step.
    pub(crate) fn reel(
        &self,
        drawn: Steps,
        measured: Option<Steps>,
        job: &Job,
    ) -> Result<(Animation, Vec<Tally>)> {
        self.check(drawn.last())?;
        self.options
            .check(self.chosen_view(), self.dimensions(), &self.rule)?;
        let is_flown = self.options.is_live && self.dimensions() == 2;
        let drawn_limit = if is_flown { MOST_FLOWN } else { MOST_FRAMES };
        for (count, limit) in [
            (drawn.count(), drawn_limit),
            (measured.map_or(0, |steps| steps.count()), MOST_FRAMES),
        ] {
            if count > limit {
                let count = grouped(count);
                let limit = grouped(limit);
                return Err(Error::limit(format!(
                    "{count} steps are past the limit of {limit} for a run that draws"
                ))
                .remedy(words!("raise {}", any_of([EVERY, FROM]))));
            }
        }
        let film = Film::new(self, drawn, job);
        let needs_one_step = drawn.count() == 1 && measured.is_none() && !self.options.trails;
        if needs_one_step {
            film.keep(drawn.last(), self.world_at(drawn.last(), job)?);
        }
        let mut survey = Survey::new(self);
        let mut meter = Meter::new(job, drawn.last(), self.dimensions());
        let mut measured = measured.into_iter().flat_map(Steps::iter).peekable();
        let mut rows = Vec::new();
        let has_own_box = self.dimensions() == 2
            && self
                .options
                .region
                .is_some_and(|region| region.corner.is_some());
        let surveyed = match drawn.count() {
            count @ MOST_ALL_SURVEYED.. if is_flown || has_own_box => {
                drawn.thinned((count / FEW_SURVEYED).next_power_of_two())
            }
            _ => drawn,
        };
        if !is_flown {
            film.expect(drawn.iter().flat_map(|step| self.options.history(step)));
        }
        for step in surveyed.iter() {
            while let Some(earlier) = measured.next_if(|&earlier| earlier <= step) {
                rows.push(tally(earlier, &*film.metered(earlier, &mut meter)?));
            }
            survey.add(step, &*film.metered(step, &mut meter)?);
        }
        drop(meter);
        Ok((picture::animation(survey, Arc::new(film), drawn)?, rows))
    }

    pub(super) fn check(&self, last_step: u128) -> Result<()> {
        let dims = self.dimensions();
        if dims < 2 {
            return Err(Error::parameter(words!("{} {dims} is too few", DIMS))
                .remedy("Life needs at least 2 dimensions"));
        } else if dims > MOST_DIMS {
            return Err(Error::limit(words!(
                "{} {dims} is past the limit of {MOST_DIMS} dimensions",
                DIMS
            )));
        }
        // Only HashLife can leap.
        let (power, world) = match self.rule.grid {
            _ if dims > 2 => (9, "Life in over 2 dimensions"),
            Some(_) => (9, "a bounded grid"),
            None => (30, "Life"),
        };
        if last_step > 10u128.pow(power) {
            let step = grouped(last_step);
            return Err(Error::limit(format!(
                "step {step} is past the limit for {world}, 10^{power}"
            ))
            .remedy(words!("lower {}", LAST_STEP)));
        }
        let highest = self
            .start
            .tree
            .as_ref()
            .map_or(1, |tree| tree.highest_state());
        if highest > self.rule.states.highest() {
            return Err(Error::parameter(words!(
                "the pattern has state {highest}, which its {} lacks",
                RULE
            )));
        }
        self.rule.check(dims)
    }
}
