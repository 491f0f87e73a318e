//! Gives the cells of a run of Life at any step, and caches only the latest few steps.
//!
//! Outputs ask for their frames nearly in order, so a run goes on as it is asked, and starts again
//! for a step that is gone. Each time that it has to go far back, as an animation that bounces
//! does, it keeps twice as many.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard};

use super::Life;
use super::engine::{Engine, Meter, Switch, engine};
use super::world::World;
use crate::model::{Job, Result, Steps, locked};

/// Steps are let go only once there are more than both of these.
const USUAL_COUNT: usize = 64;
const USUAL_BYTES: usize = 8 << 20;

/// A run of Life that threads can ask for any step. It holds the engine and a cache of steps behind
/// a lock.
pub struct Film {
    life: Life,
    pub job: Job,
    last_step: u128,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// The running engine, with the step that it has reached.
    engine: Option<(Box<dyn Engine>, u128)>,
    /// The first step that was asked for, from which a run in two dimensions starts again.
    first: Option<(u128, Arc<World>)>,
    /// The steps that are kept in passing, since a thread may ask for one a little late.
    wanted: BTreeSet<u128>,
    kept: Kept,
}

#[derive(Default)]
struct Kept {
    worlds: BTreeMap<u128, Arc<World>>,
    bytes: usize,
    /// How many steps the frames that are being drawn may need. With fewer, each frame would start
    /// the run again.
    in_use: usize,
    /// The bytes that any others may take.
    most_bytes: u64,
    doublings: u32,
}

impl Kept {
    fn usual_count(&self) -> usize {
        USUAL_COUNT.max(self.in_use) << self.doublings
    }

    fn add(&mut self, step: u128, world: Arc<World>) {
        self.bytes += world.bytes();
        self.worlds.insert(step, world);
        while self.worlds.len() > self.in_use && self.bytes as u64 > self.most_bytes
            || self.worlds.len() > self.usual_count() && self.bytes > USUAL_BYTES << self.doublings
        {
            self.bytes -= self
                .worlds
                .pop_first()
                .map_or(0, |(_, world)| world.bytes());
        }
    }
}

impl Film {
    /// Prepares a run for the frames of `steps`, which are drawn on the job's threads.
    pub fn new(life: &Life, steps: Steps, job: &Job) -> Self {
        let history = life.options.memory() + 1;
        let in_use = history as usize
            + job.most_under_way() * (steps.nth(1) - steps.nth(0)).min(history) as usize;
        let kept = Kept {
            in_use,
            most_bytes: job.max_memory / 4,
            ..Kept::default()
        };
        let state = Mutex::new(State {
            kept,
            ..State::default()
        });
        Self {
            life: life.clone(),
            job: job.part(1),
            last_step: steps.last(),
            state,
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        locked(&self.state)
    }

    /// Says that these steps will be asked for.
    pub fn expect(&self, steps: impl IntoIterator<Item = u128>) {
        self.state().wanted.extend(steps);
    }

    /// Takes the `world` of a step that was run elsewhere.
    pub fn keep(&self, step: u128, world: World) {
        self.state().kept.add(step, Arc::new(world));
    }

    pub fn world(&self, step: u128) -> Result<Arc<World>> {
        self.metered(
            step,
            &mut Meter::new(&self.job, self.last_step, self.life.dimensions()),
        )
    }

    pub fn metered(&self, step: u128, meter: &mut Meter) -> Result<Arc<World>> {
        let state = &mut *self.state();
        if let Some(world) = state.kept.worlds.get(&step) {
            return Ok(world.clone());
        }
        let were_kept = state.kept.worlds.len();
        let (mut engine, reached) =
            match state.engine.take().filter(|&(_, reached)| reached <= step) {
                Some(running) => running,
                None => self.start_again(state, step, meter)?,
            };
        meter.resume_at(reached);
        state.wanted.insert(step);
        let passed = state
            .wanted
            .range(reached..=step)
            .rev()
            .take(state.kept.usual_count().max(2 * were_kept));
        let passed: Vec<u128> = passed
            .filter(|step| !state.kept.worlds.contains_key(step))
            .copied()
            .collect();
        for step in passed.into_iter().rev() {
            meter.kept = state.kept.bytes;
            engine.advance(step, meter)?;
            let world = Arc::new(engine.world());
            meter.afford(world.bytes())?;
            state.first.get_or_insert_with(|| (step, world.clone()));
            state.kept.add(step, world);
        }
        state.engine = Some((engine, step));
        Ok(state.kept.worlds[&step].clone())
    }

    /// A new engine, and its step, which is not after `step`.
    fn start_again(
        &self,
        state: &mut State,
        step: u128,
        meter: &mut Meter,
    ) -> Result<(Box<dyn Engine>, u128)> {
        let kept = &mut state.kept;
        let Life {
            start,
            rule,
            method,
            ..
        } = &self.life;
        let is_far_back = state
            .wanted
            .range(..step)
            .nth(kept.worlds.len().max(USUAL_COUNT))
            .is_some();
        kept.doublings = (kept.doublings + u32::from(is_far_back)).min(usize::BITS / 4);
        (kept.worlds, kept.bytes, meter.kept) = Default::default();
        let first = state
            .first
            .as_ref()
            .filter(|(first, _)| *first <= step && self.life.dimensions() == 2);
        meter.resume_at(first.map_or(0, |(first, _)| *first));
        let engine = match first {
            Some((_, world)) => Box::new(Switch::new(
                world,
                rule,
                start.grid_corner(rule),
                *method,
                meter,
            )?),
            None => engine(start, rule, self.life.dimensions(), *method, meter)?,
        };
        Ok((engine, meter.done()))
    }
}
