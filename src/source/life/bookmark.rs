//! Keeps a run of Life where it stopped, so that a call for a later step need not start again.

use std::sync::Mutex;

use super::Life;
use super::engine::{Engine, Meter, Method, engine};
use super::rule::Rule;
use super::world::World;
use crate::model::{Job, Result, locked};

/// The latest run of one start. The clones of a [`Life`] share it, whatever their settings.
#[derive(Default)]
pub struct Bookmark(Mutex<Option<Run>>);

struct Run {
    engine: Box<dyn Engine>,
    step: u128,
    conditions: Conditions,
}

/// All but the start that an engine's results depend on.
#[derive(PartialEq)]
struct Conditions {
    rule: Rule,
    dims: usize,
    method: Method,
    max_memory: u64,
}

impl Life {
    /// The cells at `step`. It goes on from the last step that was asked for, unless that is later.
    pub(super) fn world_at(&self, step: u128, job: &Job) -> Result<World> {
        job.check()?;
        let dims = self.dimensions();
        let conditions = Conditions {
            rule: self.rule.clone(),
            dims,
            method: self.method,
            max_memory: job.max_memory,
        };
        let mut meter = Meter::new(job, step, dims);
        let earlier = locked(&self.bookmark.0).take();
        let mut engine =
            match earlier.filter(|run| run.step <= step && run.conditions == conditions) {
                Some(run) => {
                    meter.resume_at(run.step);
                    run.engine
                }
                None => engine(&self.start, &self.rule, dims, self.method, &meter)?,
            };
        engine.advance(step, &mut meter)?;
        let world = engine.world();
        meter.afford(world.bytes())?;
        engine.forget_futures();
        *locked(&self.bookmark.0) = Some(Run {
            engine,
            step,
            conditions,
        });
        Ok(world)
    }
}
