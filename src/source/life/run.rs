//! Runs the steps, and keeps only what is asked for.

use super::engine::{Engine, Meter, engine};
use super::picture::{self, History};
use super::snapshot::Snapshot;
use super::{Life, MOST_DIMS};
use crate::model::setting::{DIMS, EVERY, FROM};
use crate::model::{Animation, Count, Error, Job, Result, Steps, Tally, grouped};

const LAST_STEP: u64 = 1_000_000_000;
const MOST_KEPT: u64 = 1_000_000;

/// The width and height are those of the live cells in x and y.
fn tally(step: u64, snapshot: &Snapshot) -> Tally {
    let (width, height) = snapshot.bounds().map_or((0, 0), |bounds| (bounds.width(), bounds.height()));
    Tally { step, width: Count(width.into()), height: Count(height.into()), lit: snapshot.count() }
}

struct Simulation<'a> {
    engine: Box<dyn Engine>,
    meter: Meter<'a>,
}

impl Simulation<'_> {
    /// The world at `step`, which is not before the one last asked for.
    fn snapshot(&mut self, step: u64) -> Result<Snapshot> {
        while self.meter.done() < step {
            let pairs = (step - self.meter.done()) / 2;
            if pairs > 0 && self.engine.is_settled() {
                self.meter.finish_steps(2 * pairs)?;
            } else {
                self.engine.step(&mut self.meter)?;
                self.meter.finish_steps(1)?;
            }
        }
        Ok(self.engine.snapshot())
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
        let mut run = self.begin(steps.last(), job)?;
        Ok(steps.iter().map(move |step| Ok(tally(step, &run.snapshot(step)?))))
    }

    /// Draws the `drawn` steps and measures the `measured` ones in a single run. Both end at the same step.
    pub(crate) fn reel(&self, drawn: Steps, measured: Option<Steps>, job: &Job) -> Result<(Animation, Vec<Tally>)> {
        self.check(drawn.last())?;
        self.options.check(self.chosen_view(), self.dimensions())?;
        let most = drawn.count().max(measured.map_or(0, |steps| steps.count()));
        if most > MOST_KEPT {
            let (most, limit) = (grouped(most), grouped(MOST_KEPT));
            return Err(Error::limit(format!(
                "{most} steps are past the limit of {limit} for a run that draws; raise {EVERY} or {FROM}"
            )));
        }
        let mut run = self.begin(drawn.last(), job)?;
        let mut measured = measured.into_iter().flat_map(Steps::iter).peekable();
        let (mut kept, mut rows) = (History::new(), Vec::new());
        for chosen in drawn.iter() {
            let unseen = kept.last().map_or(0, |(step, _)| step + 1);
            for step in unseen.max(chosen.saturating_sub(self.options.memory()))..=chosen {
                while let Some(earlier) = measured.next_if(|&earlier| earlier <= step) {
                    rows.push(tally(earlier, &run.snapshot(earlier)?));
                }
                let snapshot = run.snapshot(step)?;
                run.meter.keep(snapshot.bytes())?;
                kept.push((step, snapshot));
            }
        }
        drop(run);
        Ok((picture::animation(self, kept, drawn, job)?, rows))
    }

    fn check(&self, last_step: u64) -> Result<()> {
        let dims = self.dimensions();
        if dims < 2 {
            return Err(Error::parameter(format!("{DIMS} {dims} is too few; Life needs at least 2 dimensions")));
        } else if dims > MOST_DIMS {
            return Err(Error::limit(format!("{DIMS} {dims} is past the limit of {MOST_DIMS} dimensions")));
        } else if last_step > LAST_STEP {
            let (step, limit) = (grouped(last_step), grouped(LAST_STEP));
            return Err(Error::limit(format!(
                "step {step} is past the limit for Life, step {limit}; lower {LAST_STEP}"
            )));
        }
        self.rule.check(dims)
    }

    fn begin<'a>(&self, last_step: u64, job: &'a Job) -> Result<Simulation<'a>> {
        let meter = Meter::new(job, last_step, self.dimensions());
        Ok(Simulation { engine: engine(&self.start, &self.rule, self.dimensions(), self.method, &meter)?, meter })
    }
}
