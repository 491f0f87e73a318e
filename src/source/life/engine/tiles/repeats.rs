//! Sees when a world on a bounded grid has fallen into a cycle, so that its later rounds can be
//! skipped.
//!
//! This is Brent's method: the world is compared with an earlier one, which moves on whenever the
//! step has doubled. A comparison costs several steps, so only every [`INTERVAL`]th step has one.

use super::TileEngine;
use crate::model::Result;
use crate::source::life::engine::{Meter, Stepper};
use crate::source::life::plane::Plane;

const INTERVAL: u128 = 256;

/// An earlier step, and its cells.
#[derive(Default)]
pub struct Landmark {
    step: u128,
    cells: Option<Plane>,
}

impl Landmark {
    /// Passes as many whole cycles as fit in `most` steps, if `tiles` are where they were before.
    pub fn skip_repeats(
        &mut self,
        tiles: &TileEngine,
        most: u128,
        meter: &mut Meter,
    ) -> Result<()> {
        if most < INTERVAL || !meter.done().is_multiple_of(INTERVAL) {
            return Ok(());
        }
        let snapshot = tiles.snapshot();
        let cells = snapshot.plane(&[]);
        let has_repeated = self.cells.as_ref() == Some(cells);
        if has_repeated {
            let cycle = meter.done() - self.step;
            meter.finish_steps(most - most % cycle)?;
        }
        let has_doubled = meter.done() >= 2 * self.step;
        if has_repeated || has_doubled {
            self.step = meter.done();
            self.cells = Some(cells.clone());
        }
        Ok(())
    }
}
