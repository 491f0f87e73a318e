//! Lets an engine of Life check its memory against the limit, report its progress, and notice when
//! it is cancelled.

use std::ops::Range;

use crate::model::{Job, Result, Stage, any_of, grouped, words};
use crate::settings::{DIMS, LAST_STEP};

/// A longer run is shown by the step that it has reached, since a bar would not move.
const LONGEST_BAR: u128 = 10u128.pow(9);

/// An engine's link to its job: the step that it has reached, its progress bar and its memory
/// budget.
pub struct Meter<'a> {
    job: &'a Job,
    stage: Stage<'a>,
    /// Units of progress in a step. In many dimensions a single step can take minutes.
    parts: u64,
    reported: u64,
    /// From the step that has been reached to the run's last.
    steps: Range<u128>,
    /// The bytes of the steps that are kept for drawing.
    pub kept: usize,
}

impl<'a> Meter<'a> {
    pub fn new(job: &'a Job, last_step: u128, dims: usize) -> Self {
        let parts = if dims > 2 { 100 } else { 1 };
        let stage = match last_step {
            ..=LONGEST_BAR => job.stage("running", Some(last_step as u64 * parts)),
            _ => job.stage("step", None),
        };
        Self {
            job,
            stage,
            parts,
            reported: 0,
            steps: 0..last_step,
            kept: 0,
        }
    }

    /// The step that has been reached.
    pub fn done(&self) -> u128 {
        self.steps.start
    }

    pub fn resume_at(&mut self, step: u128) {
        self.steps.start = step;
    }

    pub fn left(&self) -> u128 {
        self.steps.end.saturating_sub(self.steps.start)
    }

    pub fn finish_steps(&mut self, steps: u128) -> Result<()> {
        self.steps.start += steps;
        self.report(0.0)
    }

    /// Reports that `share` of the current step is done.
    pub fn report(&mut self, share: f64) -> Result<()> {
        let whole = u64::try_from(self.done())
            .unwrap_or(u64::MAX)
            .saturating_mul(self.parts);
        let reached = whole
            .saturating_add((share * self.parts as f64) as u64)
            .max(self.reported);
        self.stage
            .advance(reached - std::mem::replace(&mut self.reported, reached))
    }

    /// The bytes that the engine may use.
    pub fn room(&self) -> u64 {
        self.job.max_memory.saturating_sub(self.kept as u64)
    }

    /// Returns the error for an engine that needs more memory than there is.
    pub fn run_out(&self) -> Result<()> {
        self.afford(usize::MAX)
    }

    /// Fails unless the engine may use `bytes`.
    pub fn afford(&self, bytes: usize) -> Result<()> {
        self.job
            .afford_growth(bytes as u128 + self.kept as u128, |limit| {
                let settings: &[_] = if self.parts > 1 {
                    &[LAST_STEP, DIMS]
                } else {
                    &[LAST_STEP]
                };
                words!(
                    "going on from step {} would pass {limit}",
                    grouped(self.done())
                )
                .remedy(words!("lower {}", any_of(settings.iter().copied())))
            })
    }
}
