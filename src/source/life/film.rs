//! Gives the world at any step, and keeps only the latest few.
//!
//! Outputs ask for their frames nearly in order, so a run goes on as it is asked, and starts again for a step that is
//! gone. Each time that it has to go far back, as an animation that bounces does, it keeps twice as many.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Life;
use super::engine::{Engine, Meter, Switch, engine};
use super::world::World;
use crate::model::{Job, Result};

/// At first, the more of these is kept.
const FEWEST_KEPT: usize = 64;
const FEWEST_BYTES: usize = 8 << 20;

pub struct Film {
    life: Life,
    pub job: Job,
    last_step: u128,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// With the step that it has reached.
    engine: Option<(Box<dyn Engine>, u128)>,
    /// The first that was asked for, from which two dimensions start again.
    first: Option<(u128, Arc<World>)>,
    kept: BTreeMap<u128, Arc<World>>,
    bytes: usize,
    doublings: u32,
    /// The steps that are kept in passing, since a thread may ask for one a little late.
    wanted: BTreeSet<u128>,
}

impl Film {
    pub fn new(life: &Life, last_step: u128, job: &Job) -> Self {
        Self { life: life.clone(), job: job.part(1), last_step, state: Mutex::default() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Says that these steps will be asked for.
    pub fn expect(&self, steps: impl IntoIterator<Item = u128>) {
        self.state().wanted.extend(steps);
    }

    pub fn world(&self, step: u128) -> Result<Arc<World>> {
        self.metered(step, &mut Meter::new(&self.job, self.last_step, self.life.dimensions()))
    }

    pub fn metered(&self, step: u128, meter: &mut Meter) -> Result<Arc<World>> {
        let state = &mut *self.state();
        if let Some(world) = state.kept.get(&step) {
            return Ok(world.clone());
        }
        state.wanted.insert(step);
        let running = state.engine.take().filter(|&(_, reached)| reached <= step);
        let mut passing = (2 * state.kept.len()).max(FEWEST_KEPT);
        if running.is_none() {
            let is_far_back = state.wanted.range(..step).nth(state.kept.len().max(FEWEST_KEPT)).is_some();
            state.doublings = (state.doublings + u32::from(is_far_back)).min(usize::BITS / 4);
            (state.kept, state.bytes, passing) = (BTreeMap::new(), 0, passing.max(FEWEST_KEPT << state.doublings));
        }
        meter.kept = state.bytes;
        let (mut engine, reached) = running.map_or_else(|| self.begin(state.first.as_ref(), step, meter), Ok)?;
        meter.resume_at(reached);
        let mut earlier: Vec<u128> = state.wanted.range(reached..step).rev().take(passing).copied().collect();
        earlier.retain(|step| !state.kept.contains_key(step));
        let mut reach = |step: u128| {
            engine.advance(step, meter)?;
            let world = Arc::new(engine.world());
            meter.afford(world.bytes())?;
            meter.kept = state.keep(step, &world, self.job.max_memory / 4);
            Ok(world)
        };
        earlier.into_iter().rev().try_for_each(|step| reach(step).map(drop))?;
        let world: Result<Arc<World>> = reach(step);
        state.engine = world.is_ok().then_some((engine, step));
        world
    }

    /// An engine, and its step, which is not after `step`.
    fn begin(
        &self,
        first: Option<&(u128, Arc<World>)>,
        step: u128,
        meter: &mut Meter,
    ) -> Result<(Box<dyn Engine>, u128)> {
        let Life { start, rule, method, .. } = &self.life;
        let first = first.filter(|(first, _)| *first <= step && self.life.dimensions() == 2);
        meter.resume_at(first.map_or(0, |(first, _)| *first));
        let engine = match first {
            Some((_, world)) => Box::new(Switch::new(world, rule, start.grid_corner(rule), *method, meter)?),
            None => engine(start, rule, self.life.dimensions(), *method, meter)?,
        };
        Ok((engine, meter.done()))
    }
}

impl State {
    /// Lets the earliest go, and returns the bytes of the rest.
    fn keep(&mut self, step: u128, world: &Arc<World>, most_bytes: u64) -> usize {
        self.first.get_or_insert_with(|| (step, world.clone()));
        self.bytes += world.bytes();
        self.kept.insert(step, world.clone());
        while self.kept.len() > 1
            && (self.bytes as u64 > most_bytes
                || self.kept.len() > FEWEST_KEPT << self.doublings && self.bytes > FEWEST_BYTES << self.doublings)
        {
            self.bytes -= self.kept.pop_first().map_or(0, |(_, world)| world.bytes());
        }
        self.bytes
    }
}
