//! Finds a pattern's period, and the steps and the view that draw one period as a seamless loop.

mod cycle;
mod search;

use std::ops::{Bound, RangeBounds};

pub use self::cycle::Period;
use self::search::Search;
use super::Life;
use super::picture::Glide;
use crate::model::{Animation, Error, Job, Region, Result, Steps, grouped, words};
use crate::settings::{DIMS, EVERY, FOLLOW, LAST_STEP, PERIOD, REGION};

/// Unless a last step is given, the search ends after so many steps, or live cells in all of them.
const USUAL_STEPS: u128 = 10_000;
const USUAL_CELLS: u64 = 100_000_000;
/// The least room around a gun, in which its ships are seen to leave.
const GUN_MARGIN: u128 = 12;

impl Life {
    /// Finds out whether the pattern is an oscillator, a spaceship or a gun, by running through
    /// `steps`. If those have no end, as `..` has none, it gives up after 10,000 steps, or once it
    /// has seen 10^8 live cells in all.
    ///
    /// ```
    /// let period = gridreel::Life::builtin("glider")?.period(..)?;
    /// assert_eq!((period.length, period.shift), (4, [1, 1]));
    /// # Ok::<(), gridreel::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the pattern dies out or is not seen to repeat, which is an
    /// [input error](crate::ErrorKind::Input); if there are more than 2 dimensions; or as for
    /// [`Life::steps`].
    pub fn period(&self, steps: impl RangeBounds<u64>) -> Result<Period> {
        let range = SearchRange::of(&steps)?;
        let mut search = self.start_search(range, 1, &self.job)?;
        search.period(range.first, range.last, range.most_cells)
    }

    /// One [period](Life::period), as a loop with no seam. The view glides along with a spaceship,
    /// and a gun is shown once its stream fills the view.
    ///
    /// # Errors
    /// As for [`Life::period`], or if the view is also to [follow](Life::follow) the pattern.
    pub fn period_animation(&self, steps: impl RangeBounds<u64>) -> Result<Animation> {
        let range = SearchRange::of(&steps)?;
        let (life, steps, _) = self.clone().looped_in(range, 1, &self.job)?;
        let (animation, _) = life.reel(steps, None, &self.job)?;
        Ok(animation)
    }

    /// Searches from step `from` to step `last`. Returns this run with the view that loops, the
    /// steps of one loop, and what was found.
    pub(crate) fn looped(
        self,
        from: u128,
        every: u128,
        last: Option<u128>,
        job: &Job,
    ) -> Result<(Self, Steps, Period)> {
        self.looped_in(SearchRange::new(from, last), every, job)
    }

    fn looped_in(
        mut self,
        range: SearchRange,
        every: u128,
        job: &Job,
    ) -> Result<(Self, Steps, Period)> {
        if self.options.follow {
            let cause = words!("{} and {} both move the view", PERIOD, FOLLOW);
            return Err(Error::parameter(cause).remedy("give one"));
        }
        let mut search = self.start_search(range, every, job)?;
        let period = search.period(range.first, range.last, range.most_cells)?;
        if period.length % every != 0 {
            return Err(Error::parameter(words!(
                "the period is {}, so {} {every} would leave a seam",
                period.length,
                EVERY
            )));
        }

        let mut first = period.start;
        if period.growth > 0 {
            let view = self.view_of_gun(search.bounds(range.first)?)?;
            first = search
                .step_that_fills(view, period, range.last)?
                .ok_or_else(|| still_filling(range.last))?;
            self.options.region = Some(view.into());
        }
        // The loop starts some periods later, so that its first frame already has trails.
        first += self.options.memory().next_multiple_of(period.length);
        self.options.glide = Some(Glide {
            step: first,
            period: period.length,
            shift: period.shift,
        });
        let steps = Steps::new(first, every, first + period.length - every)?;
        Ok((self, steps, period))
    }

    fn start_search<'a>(
        &self,
        range: SearchRange,
        every: u128,
        job: &'a Job,
    ) -> Result<Search<'a>> {
        self.check(range.last)?;
        if self.dimensions() > 2 {
            return Err(Error::parameter(words!("{} needs 2 dimensions", PERIOD))
                .remedy(words!("give {} 2", DIMS)));
        }
        Search::new(self, Steps::new(range.first, every, range.last)?, job)
    }

    /// The region that was asked for, or else the bounds of the `gun` with a margin.
    fn view_of_gun(&self, gun: Region) -> Result<Region> {
        if let Some(region) = self.options.region {
            return region.placed(gun.center());
        }
        let (x, y) = gun.center();
        let margin = GUN_MARGIN.max(gun.width().max(gun.height()) / 4);
        Region::around(x, y, gun.width() + 2 * margin, gun.height() + 2 * margin)
    }
}

fn still_filling(step: u128) -> Error {
    let step = grouped(step);
    Error::input(format!("the gun is still filling its view at step {step}"))
        .remedy(words!("raise {}", LAST_STEP))
        .remedy(words!("give a smaller {}", REGION))
}

/// Where a search starts, and when it gives up.
#[derive(Clone, Copy)]
struct SearchRange {
    first: u128,
    last: u128,
    /// The most live cells to look at, in all steps together.
    most_cells: u64,
}

impl SearchRange {
    fn new(first: u128, last: Option<u128>) -> Self {
        Self {
            first,
            last: last.unwrap_or(first.saturating_add(USUAL_STEPS)),
            most_cells: last.map_or(USUAL_CELLS, |_| u64::MAX),
        }
    }

    fn of(steps: &impl RangeBounds<u64>) -> Result<Self> {
        let first = match steps.start_bound() {
            Bound::Included(&step) => step.into(),
            Bound::Excluded(&step) => u128::from(step) + 1,
            Bound::Unbounded => 0,
        };
        let last = match steps.end_bound() {
            Bound::Included(&step) => Some(step.into()),
            Bound::Excluded(0) => return Err(Error::parameter("the range has no steps")),
            Bound::Excluded(&step) => Some(u128::from(step) - 1),
            Bound::Unbounded => None,
        };
        Ok(Self::new(first, last))
    }
}
