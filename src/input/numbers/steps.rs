//! Sorts the rows of a long table into frames by their steps, in whatever order they come.
//!
//! Each step's places wait in memory until all together pass a small budget, and then go to a spool
//! as one piece each.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Element, Field, Store};
use crate::input::spool::Spool;
use crate::model::{Job, OwnSteps, Result, grouped};

/// The most numbers that wait in memory.
const BUDGET: usize = 1 << 19;
/// About the bytes that a step takes apart from its places.
const STEP_BYTES: u128 = 200;

/// The places of a long table (one with a row for each cell), grouped by time step. Each step
/// becomes a frame.
pub struct Steps {
    /// The steps, by a key that sorts as their numbers do.
    steps: BTreeMap<i64, Step>,
    spool: Spool,
    /// The numbers in a place.
    width: usize,
    waiting: usize,
    /// Whether a step has come after a greater one.
    is_shuffled: bool,
}

struct Step {
    number: f64,
    caption: String,
    pieces: Vec<Range<u64>>,
    waiting: Vec<f64>,
}

impl Steps {
    pub fn new(job: &Job) -> Self {
        Self {
            steps: BTreeMap::new(),
            spool: Spool::new(job),
            width: 0,
            waiting: 0,
            is_shuffled: false,
        }
    }

    pub fn spooled(&self) -> u64 {
        self.spool.len()
    }

    /// Whether the first `count` frames are whole, if the steps go on in order as they have so far.
    pub fn has_passed(&self, count: usize) -> bool {
        !self.is_shuffled && self.steps.len() > count
    }

    /// Adds a place to the frame of `step`. A new frame gets the `caption`.
    pub fn add(
        &mut self,
        step: f64,
        place: &[f64],
        caption: impl FnOnce() -> String,
        job: &Job,
    ) -> Result<()> {
        let key = sorting_key(step);
        let known = self.steps.len();
        self.is_shuffled |= self
            .steps
            .last_key_value()
            .is_some_and(|(&last, _)| key < last);
        let new_step = || Step {
            number: step,
            caption: caption(),
            pieces: Vec::new(),
            waiting: Vec::new(),
        };
        self.steps
            .entry(key)
            .or_insert_with(new_step)
            .waiting
            .extend_from_slice(place);
        if self.steps.len() > known {
            let what = format_args!("a table of {} steps", grouped(known));
            job.afford(STEP_BYTES * known as u128, what, ["round its steps"])?;
        }
        self.width = place.len();
        self.waiting += place.len();
        // Many steps get a larger budget, so that going through them all stays a small part of the
        // work.
        if self.waiting > BUDGET.max(4 * known) {
            self.spill()
        } else {
            Ok(())
        }
    }

    fn spill(&mut self) -> Result<()> {
        for step in self
            .steps
            .values_mut()
            .filter(|step| !step.waiting.is_empty())
        {
            let start = self.spool.len();
            self.spool
                .append(&Element::F64.encode(&std::mem::take(&mut step.waiting)))?;
            step.pieces.push(start..self.spool.len());
        }
        self.waiting = 0;
        Ok(())
    }

    /// Gives `store` the first frames, up to `most`. Steps that are true numbers have a `name`.
    pub fn pour(
        self,
        store: &mut Store,
        name: Option<&str>,
        most: Option<usize>,
        job: &Job,
    ) -> Result<()> {
        let most = most.unwrap_or(usize::MAX);
        if let Some(name) = name.filter(|_| store.len() == 0 && !self.steps.is_empty()) {
            let steps = self.steps.values().take(most);
            store.steps = Some(OwnSteps {
                name: name.into(),
                numbers: steps.map(|step| step.number).collect(),
            });
        }
        for step in self.steps.into_values().take(most) {
            job.check()?;
            let spooled: u64 = step
                .pieces
                .iter()
                .map(|piece| piece.end - piece.start)
                .sum();
            let height = (spooled as usize / Element::F64.size() + step.waiting.len()) / self.width;
            Field::afford(
                (self.width as u128, height as u128),
                ["give fewer places in a step"],
                job,
            )?;
            let mut numbers = Vec::with_capacity(self.width * height);
            for piece in step.pieces {
                let mut bytes = vec![0; (piece.end - piece.start) as usize];
                self.spool.read_at(piece.start, &mut bytes)?;
                numbers.extend(Element::F64.decode(&bytes));
            }
            numbers.extend(step.waiting);
            let field = Field {
                width: self.width,
                height,
                numbers,
            };
            store.push_field(field, &step.caption)?;
        }
        Ok(())
    }
}

/// An integer that sorts as `step` does. A float's bits rise with its value, except that they fall
/// if it is negative.
fn sorting_key(step: f64) -> i64 {
    let bits = (step + 0.0).to_bits() as i64;
    if bits < 0 { bits ^ i64::MAX } else { bits }
}
