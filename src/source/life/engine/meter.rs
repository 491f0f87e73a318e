//! What an engine answers to while it works: the memory limit, progress and cancellation.

use crate::model::setting::{DIMS, EVERY, FROM, LAST_STEP};
use crate::model::{Job, Result, Stage, grouped};

pub struct Meter<'a> {
    job: &'a Job,
    stage: Stage<'a>,
    /// Units of progress in a step. In many dimensions a single step can take minutes.
    parts: u64,
    reported: u64,
    done: u64,
    /// The bytes of the steps that are kept for drawing.
    kept: usize,
}

impl<'a> Meter<'a> {
    pub fn new(job: &'a Job, steps: u64, dims: usize) -> Self {
        let parts = if dims > 2 { 100 } else { 1 };
        Self { job, stage: job.stage("running", Some(steps * parts)), parts, reported: 0, done: 0, kept: 0 }
    }

    /// The number of steps done.
    pub fn done(&self) -> u64 {
        self.done
    }

    pub fn finish_steps(&mut self, steps: u64) -> Result<()> {
        self.done += steps;
        self.report(0.0)
    }

    /// Reports that `share` of the current step is done.
    pub fn report(&mut self, share: f64) -> Result<()> {
        let reached = (self.done * self.parts + (share * self.parts as f64) as u64).max(self.reported);
        self.stage.advance(reached - std::mem::replace(&mut self.reported, reached))
    }

    /// Fails unless the engine may use `bytes`.
    pub fn afford(&self, bytes: usize) -> Result<()> {
        self.job.afford_growth(bytes as u128 + self.kept as u128, |limit| {
            let remedy = match self.kept > bytes {
                true => format!("keep fewer steps by raising {EVERY} or {FROM}"),
                false if self.parts > 1 => format!("lower {LAST_STEP} or {DIMS}"),
                false => format!("lower {LAST_STEP}"),
            };
            format!("going on from step {} would pass {limit}; {remedy}", grouped(self.done))
        })
    }

    /// Sets `bytes` aside for the rest of the run.
    pub fn keep(&mut self, bytes: usize) -> Result<()> {
        self.kept += bytes;
        self.afford(0)
    }
}
