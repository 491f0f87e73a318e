//! Finds when a pattern repeats.
//!
//! Each step is compared with the first, and with a landmark that moves on whenever the run has
//! doubled, as in Brent's search for a cycle. An oscillator or a spaceship has the same cells
//! again, perhaps moved. A gun has all of its cells again where they were, and as many more each
//! time.

use super::Period;
use crate::model::{Error, Job, Region, Result, Steps, grouped, words};
use crate::settings::{LAST_STEP, PERIOD};
use crate::source::life::Life;
use crate::source::life::engine::Meter;
use crate::source::life::film::Film;
use crate::source::life::plane::Plane;
use crate::source::life::world::World;

/// How many times over a gun must show that it is one.
const GUN_PROOFS: u128 = 4;
/// The most possible guns that are watched at once.
const MOST_CANDIDATES: usize = 8;

/// The cells at one step.
#[derive(Clone)]
struct Phase {
    step: u128,
    bounds: Region,
    count: u64,
    /// A plane for each state.
    layers: Vec<Plane>,
}

impl Phase {
    /// How far these cells have moved, if `later` has just the same ones.
    fn shift_to(&self, later: &Phase) -> Option<[i128; 2]> {
        let may_be_alike = self.count == later.count
            && self.bounds.width() == later.bounds.width()
            && self.bounds.height() == later.bounds.height()
            && self.layers.len() == later.layers.len();
        if !may_be_alike {
            return None;
        }
        let dx = later.bounds.x() - self.bounds.x();
        let dy = later.bounds.y() - self.bounds.y();
        let mut pairs = self.layers.iter().zip(&later.layers);
        let is_alike = pairs.all(|(own, other)| own.moved(dx as i64, dy as i64) == *other);
        is_alike.then_some([dx, dy])
    }

    /// How many cells `later` has gained, if it has all of these.
    fn growth_to(&self, later: &Phase) -> Option<u64> {
        let may_have_all = later.count > self.count
            && later.bounds.encloses(self.bounds)
            && later.layers.len() >= self.layers.len();
        if !may_have_all {
            return None;
        }
        let mut pairs = self.layers.iter().zip(&later.layers);
        let has_all = pairs.all(|(own, other)| cells_lacking(own, other).is_empty());
        has_all.then(|| later.count - self.count)
    }
}

/// The cells of `plane` that `other` lacks.
fn cells_lacking(plane: &Plane, other: &Plane) -> Plane {
    let (_, lacking) = plane.split_by(other);
    lacking
}

/// A period with which the pattern has grown as a gun would, so far.
struct GunCandidate {
    period: Period,
    /// The cells at the end of its latest period.
    latest: Phase,
}

impl GunCandidate {
    fn ends_a_period_at(&self, step: u128) -> bool {
        self.latest.step + self.period.length == step
    }
}

/// Tests each candidate whose period ends `now`, and drops those that fail. Returns the first that
/// has passed often enough.
fn test_guns(candidates: &mut Vec<GunCandidate>, now: &Phase) -> Option<Period> {
    candidates.retain(|gun| {
        !gun.ends_a_period_at(now.step) || gun.latest.growth_to(now) == Some(gun.period.growth)
    });
    for gun in candidates {
        if !gun.ends_a_period_at(now.step) {
            continue;
        }
        if now.step == gun.period.start + GUN_PROOFS * gun.period.length {
            return Some(gun.period);
        }
        gun.latest = now.clone();
    }
    None
}

/// Runs a pattern in two dimensions to find whether it is an oscillator, a spaceship or a gun, and
/// its period.
pub struct Search<'a> {
    film: Film,
    meter: Meter<'a>,
    /// The place in the world of each plane's cell (0, 0).
    origin: [i128; 2],
    /// A bounded grid has only oscillators, since whatever moves on it comes round again.
    is_bounded: bool,
}

impl<'a> Search<'a> {
    pub fn new(life: &Life, steps: Steps, job: &'a Job) -> Result<Self> {
        let film = Film::new(life, steps, &job.part(1));
        let mut meter = Meter::new(job, steps.last(), 2);
        let bounds = film.metered(steps.nth(0), &mut meter)?.bounds();
        Ok(Self {
            film,
            meter,
            origin: bounds.map_or([0, 0], |bounds| [bounds.x(), bounds.y()]),
            is_bounded: life.rule.grid.is_some(),
        })
    }

    pub fn bounds(&mut self, step: u128) -> Result<Region> {
        self.phase(step).map(|phase| phase.bounds)
    }

    fn phase(&mut self, step: u128) -> Result<Phase> {
        let world: &World = &*self.film.metered(step, &mut self.meter)?;
        let gone = || {
            Error::input(format!(
                "the pattern is gone at step {}, so it has no period",
                grouped(step)
            ))
        };
        let bounds = world.bounds().ok_or_else(gone)?;
        let layers = world.layers(bounds, self.origin, self.meter.room() / 4);
        let layers = layers.ok_or_else(|| {
            Error::limit(words!("the pattern is too large for {} to compare", PERIOD))
        })?;
        Ok(Phase {
            step,
            bounds,
            count: layers.iter().map(Plane::count).sum(),
            layers,
        })
    }

    /// Searches from step `from`. It gives up at step `last`, or once it has looked at
    /// `most_cells`.
    pub fn period(&mut self, from: u128, last: u128, most_cells: u64) -> Result<Period> {
        let first = self.phase(from)?;
        let mut landmark = first.clone();
        let mut guns = Vec::new();
        let mut cells_left = most_cells;
        let mut step = from;
        while step < last && cells_left > 0 {
            step += 1;
            let now = self.phase(step)?;
            cells_left = cells_left.saturating_sub(now.count);
            if let Some(period) = test_guns(&mut guns, &now) {
                return Ok(period);
            }
            for earlier in [&first, &landmark] {
                let period = Period {
                    start: earlier.step,
                    length: step - earlier.step,
                    shift: [0, 0],
                    growth: 0,
                };
                if let Some(shift) = earlier.shift_to(&now)
                    && (shift == [0, 0] || !self.is_bounded)
                {
                    return Ok(Period { shift, ..period });
                }
                if !self.is_bounded
                    && guns.len() < MOST_CANDIDATES
                    && let Some(growth) = earlier.growth_to(&now)
                {
                    guns.push(GunCandidate {
                        period: Period { growth, ..period },
                        latest: now.clone(),
                    });
                }
            }
            if (step - from).is_power_of_two() {
                landmark = now;
            }
        }
        let step = grouped(step);
        let cause = format!("no oscillator, spaceship or gun was found by step {step}");
        Err(Error::input(cause).remedy(words!("a larger {} searches on", LAST_STEP)))
    }

    /// The start of the first period in which `gun` adds nothing to `view`, if one ends by step
    /// `last`.
    pub fn step_that_fills(
        &mut self,
        view: Region,
        gun: Period,
        last: u128,
    ) -> Result<Option<u128>> {
        let [left, top] = self.origin;
        let is_in_view = |(x, y)| view.contains(left + i128::from(x), top + i128::from(y));
        let mut before = self.phase(gun.start)?;
        while before.step + gun.length <= last {
            let now = self.phase(before.step + gun.length)?;
            let mut pairs = now.layers.iter().zip(&before.layers);
            if !pairs.any(|(now, before)| cells_lacking(now, before).cells().any(is_in_view)) {
                return Ok(Some(before.step));
            }
            before = now;
        }
        Ok(None)
    }
}
