//! Counting frames by visiting their cells, for subjects that know no quicker way.

use std::sync::Arc;

use super::Draft;
use crate::model::{
    Animation, Content, Count, Error, Grid, Job, Region, Result, Source, Steps, Tally, Window,
    grouped, words,
};
use crate::settings::{COUNT, REGION, STATS};

/// The most cells of a frame that are counted one by one.
const MOST_CELLS: u128 = 10u128.pow(10);

impl Draft<'_, '_> {
    /// Takes `frames` as the request's own, and has them counted if that is asked for.
    pub fn keep_frames(
        &mut self,
        frames: Animation,
        is_lit: impl Fn(u8) -> bool + Copy + Sync + 'static,
    ) -> Result<()> {
        let (indices, job) = (
            self.counted(Steps::new(0, 1, frames.frame_count() as u128 - 1)?),
            self.job,
        );
        self.made.frames = Some(frames.clone());
        let frames = frames.in_swatches();
        let indices = || {
            indices
                .into_iter()
                .flat_map(Steps::iter)
                .map(|index| index as usize)
        };
        // Counts come after the files, and a refusal must come before them.
        let plan = frames.plan();
        if plan.true_color
            || plan.lacks_text.is_some()
            || plan.cells(plan.canvas).area() > MOST_CELLS
        {
            indices().try_for_each(|index| countable(&frames, index).map(drop))?;
        }
        self.made.tallies =
            Box::new(indices().map(move |index| tally(&frames, index, is_lit, job)));
        Ok(())
    }
}

/// A frame's cells, and the units that it shows.
fn countable(animation: &Animation, index: usize) -> Result<(Arc<dyn Source>, Region)> {
    animation.plan().check_text()?;
    let panel = animation.reel().frame(index)?.panels.swap_remove(0);
    let Content::Cells(source) = panel.content else {
        return Err(Error::parameter(words!(
            "{} and {} need cells, and these frames have over 256 colours",
            COUNT,
            STATS
        )));
    };
    let region = animation.plan().units(panel.view);
    if animation.plan().cells(region).area() > MOST_CELLS {
        return Err(Error::limit(
            words!(
                "counting is limited to {} cells a frame",
                grouped(MOST_CELLS)
            )
            .remedy(words!("choose a smaller {}", REGION)),
        ));
    }
    Ok((source, region))
}

fn tally(
    animation: &Animation,
    index: usize,
    is_lit: impl Fn(u8) -> bool + Sync,
    job: &Job,
) -> Result<Tally> {
    let (source, region) = countable(animation, index)?;
    let (blocks, block_at) = Window::blocks_of(animation.plan().cells(region));
    let count_block = |index| {
        Ok(Grid::capture(&*source, block_at(index))
            .cells
            .iter()
            .filter(|&&cell| is_lit(cell))
            .count() as u64)
    };
    let lit: u64 = job.collect_ordered(blocks, count_block)?.iter().sum();
    let step = animation.reel().step(index);
    Ok(Tally {
        step,
        width: Count(region.width().into()),
        height: Count(region.height().into()),
        lit: lit.into(),
    })
}
