//! Finds when a pattern repeats.
//!
//! Each step is compared with the first, and with a landmark that moves on whenever the run has
//! doubled, as in Brent's search for a cycle. An oscillator or a spaceship has the same cells
//! again, perhaps moved. A gun has all of its cells again where they were, and as many more each
//! time.

use super::Cycle;
use crate::model::setting::{LAST_STEP, PERIOD};
use crate::model::{Error, Job, Region, Result, Steps, grouped, words};
use crate::source::life::Life;
use crate::source::life::engine::Meter;
use crate::source::life::film::Film;
use crate::source::life::plane::Plane;
use crate::source::life::world::World;

/// How many times over a gun must show that it is one.
const GUN_PROOFS: u128 = 4;

/// A step's cells, a plane for each state.
#[derive(Clone)]
struct Phase {
    step: u128,
    bounds: Region,
    count: u64,
    layers: Vec<Plane>,
}

impl Phase {
    /// How far these cells have moved, if `later` has just the same.
    fn shift_to(&self, later: &Phase) -> Option<[i128; 2]> {
        let shape = |it: &Phase| {
            (
                it.count,
                it.bounds.width(),
                it.bounds.height(),
                it.layers.len(),
            )
        };
        let [dx, dy] = [
            later.bounds.x() - self.bounds.x(),
            later.bounds.y() - self.bounds.y(),
        ];
        let is_alike = |(one, other): (&Plane, &Plane)| one.moved(dx as i64, dy as i64) == *other;
        (shape(self) == shape(later) && self.layers.iter().zip(&later.layers).all(is_alike))
            .then_some([dx, dy])
    }

    /// How many cells `later` has gained, if it has all of these.
    fn growth_to(&self, later: &Phase) -> Option<u64> {
        let is_kept = |(one, other): (&Plane, &Plane)| one.split_by(other).1.is_empty();
        let may_hold = later.count > self.count
            && later.bounds.encloses(self.bounds)
            && later.layers.len() >= self.layers.len();
        (may_hold && self.layers.iter().zip(&later.layers).all(is_kept))
            .then(|| later.count - self.count)
    }
}

pub struct Search<'a> {
    film: Film,
    meter: Meter<'a>,
    origin: [i128; 2],
    is_bounded: bool,
}

impl<'a> Search<'a> {
    pub fn new(life: &Life, steps: Steps, job: &'a Job) -> Result<Self> {
        let (film, mut meter) = (
            Film::new(life, steps, &job.part(1)),
            Meter::new(job, steps.last(), 2),
        );
        let origin = film
            .metered(steps.nth(0), &mut meter)?
            .bounds()
            .map_or([0, 0], |it| [it.x(), it.y()]);
        Ok(Self {
            film,
            meter,
            origin,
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

    /// It gives up at step `last`, or once it has looked at `most_cells`.
    pub fn cycle(&mut self, from: u128, last: u128, mut most_cells: u64) -> Result<Cycle> {
        let first = self.phase(from)?;
        let mut landmark = first.clone();
        // Each possible gun, with the phase that it last reached.
        let mut guns: Vec<(Cycle, Phase)> = Vec::new();
        let mut step = from;
        while step < last && most_cells > 0 {
            step += 1;
            let now = self.phase(step)?;
            most_cells = most_cells.saturating_sub(now.count);
            let is_due = |(gun, reached): &(Cycle, Phase)| reached.step + gun.period == step;
            guns.retain(|it| !is_due(it) || it.1.growth_to(&now) == Some(it.0.growth));
            for (gun, reached) in guns.iter_mut().filter(|it| is_due(it)) {
                if step == gun.step + GUN_PROOFS * gun.period {
                    return Ok(*gun);
                }
                *reached = now.clone();
            }
            for then in [&first, &landmark] {
                let cycle = Cycle {
                    step: then.step,
                    period: step - then.step,
                    shift: [0, 0],
                    growth: 0,
                };
                if let Some(shift) = then
                    .shift_to(&now)
                    .filter(|&shift| shift == [0, 0] || !self.is_bounded)
                {
                    return Ok(Cycle { shift, ..cycle });
                }
                let growth = then
                    .growth_to(&now)
                    .filter(|_| guns.len() < 8 && !self.is_bounded);
                guns.extend(growth.map(|growth| (Cycle { growth, ..cycle }, now.clone())));
            }
            if (step - from).is_power_of_two() {
                landmark = now;
            }
        }
        let step = grouped(step);
        Err(Error::input(format!(
            "no oscillator, spaceship or gun was found by step {step}"
        ))
        .remedy(words!("a larger {} searches on", LAST_STEP)))
    }

    /// The first of a gun's rounds that adds nothing to `view`.
    pub fn filled(&mut self, gun: Cycle, view: Region, last: u128) -> Result<Option<u128>> {
        let mut before = self.phase(gun.step)?;
        for step in (1..)
            .map(|round| gun.step + round * gun.period)
            .take_while(|&step| step <= last)
        {
            let (now, [left, top]) = (self.phase(step)?, self.origin);
            let is_seen =
                |(x, y): (i64, i64)| view.contains(left + i128::from(x), top + i128::from(y));
            if !now
                .layers
                .iter()
                .zip(&before.layers)
                .any(|(now, before)| now.split_by(before).1.cells().any(is_seen))
            {
                return Ok(Some(before.step));
            }
            before = now;
        }
        Ok(None)
    }
}
