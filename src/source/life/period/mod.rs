//! The steps and the view in which a pattern loops.

mod cycle;
mod search;

use self::cycle::Cycle;
use self::search::Search;
use super::Life;
use super::picture::Glide;
use crate::model::setting::{DIMS, EVERY, LAST_STEP, PERIOD, REGION};
use crate::model::{Error, Job, Region, Result, Steps, grouped, words};

/// Unless a last step is given, the search ends after so many steps, or live cells in all of them.
const USUAL_STEPS: u128 = 10_000;
const USUAL_CELLS: u64 = 100_000_000;
/// The least room around a gun, in which its ships are seen to leave.
const GUN_MARGIN: u128 = 12;

impl Life {
    /// This run with the view that loops, the steps of one loop, and what was found between `from`
    /// and `last`.
    pub(crate) fn looped(
        mut self,
        from: u128,
        every: u128,
        last: Option<u128>,
        job: &Job,
    ) -> Result<(Self, Steps, Cycle)> {
        let most_cells = if last.is_some() {
            u64::MAX
        } else {
            USUAL_CELLS
        };
        let last = last.unwrap_or(from + USUAL_STEPS);
        self.check(last)?;
        if self.dimensions() > 2 {
            return Err(Error::parameter(words!("{} needs 2 dimensions", PERIOD))
                .remedy(words!("give {} 2", DIMS)));
        }
        let mut search = Search::new(&self, Steps::new(from, every, last)?, job)?;
        let (cycle, by) = (search.cycle(from, last, most_cells)?, grouped(last));
        if cycle.period % every != 0 {
            return Err(Error::parameter(words!(
                "the period is {}, so {} {every} would leave a seam",
                cycle.period,
                EVERY
            )));
        }
        let mut first = cycle.step;
        if cycle.growth > 0 {
            let gun = search.bounds(from)?;
            let margin = 2 * GUN_MARGIN.max(gun.width().max(gun.height()) / 4);
            let usual = || {
                Region::around(
                    gun.center().0,
                    gun.center().1,
                    gun.width() + margin,
                    gun.height() + margin,
                )
            };
            let view = self
                .options
                .region
                .map_or_else(usual, |region| region.placed(gun.center()))?;
            first = search.filled(cycle, view, last)?.ok_or_else(|| {
                Error::input(format!("the gun is still filling its view at step {by}"))
                    .remedy(words!("raise {}", LAST_STEP))
                    .remedy(words!("give a smaller {}", REGION))
            })?;
            self.options.region = Some(view.into());
        }
        // Trails must have been laid by earlier rounds.
        first += self.options.memory().next_multiple_of(cycle.period);
        self.options.glide = Some(Glide {
            step: first,
            period: cycle.period,
            shift: cycle.shift,
        });
        Ok((
            self,
            Steps::new(first, every, first + cycle.period - every)?,
            cycle,
        ))
    }
}
