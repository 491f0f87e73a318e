//! Finds when a pattern repeats, and the steps and the view that loop.
//!
//! Each step is compared with the first, and with a landmark that moves on whenever the run has doubled, as in Brent's
//! search for a cycle. An oscillator or a spaceship has the same cells again, perhaps moved. A gun has all of its cells
//! again where they were, and as many more each time.

use std::fmt::{self, Display};

use num_integer::Integer;

use super::Life;
use super::engine::Meter;
use super::film::Film;
use super::picture::Glide;
use super::plane::Plane;
use super::world::World;
use crate::model::setting::{DIMS, EVERY, LAST_STEP, PERIOD, REGION};
use crate::model::{Error, Job, Region, Result, Steps, grouped};

/// How many steps are searched unless a last one is given.
const USUAL_SEARCH: u128 = 10_000;
/// How many times over a gun must show that it is one.
const GUN_PROOFS: u128 = 4;
/// The least room around a gun, in which its ships are seen to leave.
const GUN_MARGIN: u128 = 12;

#[derive(Debug, Clone, Copy)]
pub struct Cycle {
    /// A step at which it has begun.
    step: u128,
    period: u128,
    shift: [i128; 2],
    /// The cells that a gun adds in each period.
    growth: u64,
}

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
        let shape = |it: &Phase| (it.count, it.bounds.width(), it.bounds.height(), it.layers.len());
        let [dx, dy] = [later.bounds.x() - self.bounds.x(), later.bounds.y() - self.bounds.y()];
        let is_alike = |(one, other): (&Plane, &Plane)| one.moved(dx as i64, dy as i64) == *other;
        (shape(self) == shape(later) && self.layers.iter().zip(&later.layers).all(is_alike)).then_some([dx, dy])
    }

    /// How many cells `later` has gained, if it has all of these.
    fn growth_to(&self, later: &Phase) -> Option<u64> {
        let is_kept = |(one, other): (&Plane, &Plane)| one.split_by(other).1.is_empty();
        let may_hold =
            later.count > self.count && later.bounds.encloses(self.bounds) && later.layers.len() >= self.layers.len();
        (may_hold && self.layers.iter().zip(&later.layers).all(is_kept)).then(|| later.count - self.count)
    }
}

struct Search<'a> {
    film: Film,
    meter: Meter<'a>,
    origin: [i128; 2],
    is_bounded: bool,
}

impl Search<'_> {
    fn phase(&mut self, step: u128) -> Result<Phase> {
        let world: &World = &*self.film.metered(step, &mut self.meter)?;
        let gone = || Error::input(format!("the pattern is gone at step {}, so it has no period", grouped(step)));
        let bounds = world.bounds().ok_or_else(gone)?;
        let layers = world.layers(bounds, self.origin, self.meter.room() / 4);
        let layers = layers.ok_or_else(|| Error::limit(format!("the pattern is too large for {PERIOD} to compare")))?;
        Ok(Phase { step, bounds, count: layers.iter().map(Plane::count).sum(), layers })
    }

    fn cycle(&mut self, from: u128, last: u128) -> Result<Option<Cycle>> {
        let first = self.phase(from)?;
        let mut landmark = first.clone();
        // Each possible gun, with the phase that it last reached.
        let mut guns: Vec<(Cycle, Phase)> = Vec::new();
        for step in from + 1..=last {
            let now = self.phase(step)?;
            let is_due = |(gun, reached): &(Cycle, Phase)| reached.step + gun.period == step;
            guns.retain(|it| !is_due(it) || it.1.growth_to(&now) == Some(it.0.growth));
            for (gun, reached) in guns.iter_mut().filter(|it| is_due(it)) {
                if step == gun.step + GUN_PROOFS * gun.period {
                    return Ok(Some(*gun));
                }
                *reached = now.clone();
            }
            for then in [&first, &landmark] {
                let cycle = Cycle { step: then.step, period: step - then.step, shift: [0, 0], growth: 0 };
                if let Some(shift) = then.shift_to(&now).filter(|&shift| shift == [0, 0] || !self.is_bounded) {
                    return Ok(Some(Cycle { shift, ..cycle }));
                }
                let growth = then.growth_to(&now).filter(|_| guns.len() < 8 && !self.is_bounded);
                guns.extend(growth.map(|growth| (Cycle { growth, ..cycle }, now.clone())));
            }
            if (step - from).is_power_of_two() {
                landmark = now;
            }
        }
        Ok(None)
    }

    /// The first of a gun's rounds that adds nothing to `view`.
    fn filled(&mut self, gun: Cycle, view: Region, last: u128) -> Result<Option<u128>> {
        let mut before = self.phase(gun.step)?;
        for step in (1..).map(|round| gun.step + round * gun.period).take_while(|&step| step <= last) {
            let (now, [left, top]) = (self.phase(step)?, self.origin);
            let is_seen = |(x, y): (i64, i64)| view.contains(left + i128::from(x), top + i128::from(y));
            if !now.layers.iter().zip(&before.layers).any(|(now, before)| now.split_by(before).1.cells().any(is_seen)) {
                return Ok(Some(before.step));
            }
            before = now;
        }
        Ok(None)
    }
}

impl Life {
    /// This run with the view that loops, the steps of one loop, and what was found between `from` and `last`.
    pub(crate) fn looped(
        mut self,
        from: u128,
        every: u128,
        last: Option<u128>,
        job: &Job,
    ) -> Result<(Self, Steps, Cycle)> {
        let last = Steps::new(from, every, last.unwrap_or(from + USUAL_SEARCH))?.last();
        self.check(last)?;
        if self.dimensions() > 2 {
            return Err(Error::parameter(format!("{PERIOD} needs 2 dimensions; give {DIMS} 2")));
        }
        let (film, mut meter) = (Film::new(&self, last, job), Meter::new(job, last, 2));
        let origin = film.metered(from, &mut meter)?.bounds().map_or([0, 0], |bounds| [bounds.x(), bounds.y()]);
        let mut search = Search { film, meter, origin, is_bounded: self.rule.grid.is_some() };
        let by = grouped(last);
        let cycle = search.cycle(from, last)?.ok_or_else(|| {
            Error::input(format!("it is no oscillator, spaceship or gun by step {by}; {LAST_STEP} searches further"))
        })?;
        if cycle.period % every != 0 {
            return Err(Error::parameter(format!(
                "the period is {}, so {EVERY} {every} would leave a seam",
                cycle.period
            )));
        }
        let mut first = cycle.step;
        if cycle.growth > 0 {
            let gun = search.phase(from)?.bounds;
            let margin = 2 * GUN_MARGIN.max(gun.width().max(gun.height()) / 4);
            let usual = || Region::around(gun.center().0, gun.center().1, gun.width() + margin, gun.height() + margin);
            let view = self.options.region.map_or_else(usual, |region| region.placed(gun.center()))?;
            first = search.filled(cycle, view, last)?.ok_or_else(|| {
                Error::input(format!(
                    "the gun is still filling its view at step {by}; raise {LAST_STEP}, or give a smaller {REGION}"
                ))
            })?;
            self.options.region = Some(view.into());
        }
        // Trails must have been laid by earlier rounds.
        first += self.options.memory().next_multiple_of(cycle.period);
        self.options.glide = Some(Glide { step: first, period: cycle.period, shift: cycle.shift });
        Ok((self, Steps::new(first, every, first + cycle.period - every)?, cycle))
    }
}

impl Display for Cycle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (&Self { step, period, shift: [dx, dy], growth }, shown) = (self, grouped(self.period));
        if growth > 0 {
            write!(f, "a gun of period {shown}, which adds {} cells each time", grouped(growth))?;
        } else if [dx, dy] != [0, 0] {
            let ways = [(dx, ["left", "right"]), (dy, ["up", "down"])].into_iter().filter(|&(cells, _)| cells != 0);
            let ways: Vec<_> =
                ways.map(|(cells, ways)| format!("{} {}", cells.abs(), ways[usize::from(cells > 0)])).collect();
            let cells = dx.unsigned_abs().max(dy.unsigned_abs());
            let [above, below] = [cells, period].map(|it| Some(it / cells.gcd(&period)).filter(|&it| it > 1));
            let speed =
                above.map_or("c".into(), |it| format!("{it}c")) + &below.map_or(String::new(), |it| format!("/{it}"));
            write!(f, "a spaceship of period {shown}, which moves {} each time, at {speed}", ways.join(" and "))?;
        } else if period == 1 {
            f.write_str("a still life")?;
        } else {
            write!(f, "an oscillator of period {shown}")?;
        }
        if step > 0 { write!(f, ", by step {}", grouped(step)) } else { Ok(()) }
    }
}
