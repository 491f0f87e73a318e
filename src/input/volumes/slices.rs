//! Volumes as slices: each layer is a panel, just as it would be drawn alone.

use std::sync::Arc;

use super::stack::Stack;
use crate::input::numbers::Field;
use crate::input::reel::{Recorded, Stored};
use crate::model::{BACKGROUND, Frame, Grid, Job, Region, Result, Slices};

pub fn reel(stack: Stack, job: &Job) -> Result<Recorded> {
    let slices = Slices::new(vec![stack.heights.clone()]);
    let mut plan = stack.plan();
    // All the layers of a volume are in memory while it is drawn.
    let rows = plan.canvas.height() * slices.count() as u128;
    Field::afford((plan.canvas.width(), rows), ["give fewer layers"], job)?;
    plan.panels = slices.wrapped(plan.canvas);
    Ok(Recorded::of(plan, Sliced { stack, slices }))
}

struct Sliced {
    stack: Stack,
    slices: Slices,
}

impl Stored for Sliced {
    fn frame(&self, index: usize, canvas: Region) -> Result<Frame> {
        let blank = || Frame::of(Arc::new(Grid::new(1, 1, vec![BACKGROUND])), canvas);
        self.slices.frame(|coordinates| {
            let layer = self.stack.layer(index, coordinates[0])?;
            Ok(layer.unwrap_or_else(blank))
        })
    }

    fn lit_count(&self, index: usize) -> Result<usize> {
        self.stack.filled_count(index)
    }

    fn caption(&self, index: usize) -> Result<String> {
        Ok(self.stack.volumes[index].caption.clone())
    }
}
