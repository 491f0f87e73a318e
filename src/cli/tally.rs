//! Sizes and counts for `--count` and `--stats`.

use std::io::{BufWriter, Write, stdout};

use super::run::Run;
use crate::model::{Animation, BACKGROUND, Content, Count, Error, INK, Job, Lattice, Result, Steps, Window, grouped};

/// The most cells of a frame that are counted one by one.
const MOST_CELLS: u128 = 10u128.pow(10);
const BLOCK_SIDE: u128 = 1024;

/// A row of `--stats`.
pub struct Tally {
    pub step: u64,
    pub width: Count,
    pub height: Count,
    pub lit: Count,
}

impl Tally {
    /// Visits every cell of frame `index`. In a maze the walls are lit; elsewhere, whatever is not the background.
    pub fn of_frame(animation: &Animation, index: usize, job: &Job) -> Result<Self> {
        let lattice = animation.plan().lattice;
        let panel = animation.reel().frame(index)?.panels.swap_remove(0);
        let Content::Cells(source) = &panel.content else {
            return Err(Error::parameter("--count and --stats need cells, and these frames have over 256 colours"));
        };
        let (region, cells) = (panel.view.cells(), lattice.cells(panel.view.cells()));
        if cells.area() > MOST_CELLS {
            return Err(Error::limit(format!(
                "counting is limited to {} cells a frame; choose a smaller --region",
                grouped(MOST_CELLS)
            )));
        }
        let across = cells.width().div_ceil(BLOCK_SIDE);
        let count_block = |block: usize| {
            let (x, y) = (block as u128 % across * BLOCK_SIDE, block as u128 / across * BLOCK_SIDE);
            let (width, height) =
                (BLOCK_SIDE.min(cells.width() - x) as usize, BLOCK_SIDE.min(cells.height() - y) as usize);
            let mut values = vec![0; width * height];
            source.fill(Window { x: cells.x() + x as i128, y: cells.y() + y as i128, width, height }, &mut values);
            Ok(values
                .iter()
                .filter(|&&cell| if lattice == Lattice::Walled { cell == INK } else { cell != BACKGROUND })
                .count() as u64)
        };
        let blocks = (across * cells.height().div_ceil(BLOCK_SIDE)) as usize;
        let lit: u64 = job.collect_ordered(blocks, count_block)?.iter().sum();
        let step = animation.reel().step(index);
        Ok(Self { step, width: Count(region.width().into()), height: Count(region.height().into()), lit: lit.into() })
    }
}

impl Run {
    /// The steps that `--count` or `--stats` wants, out of `steps`.
    pub fn counted(&self, steps: Steps) -> Option<Steps> {
        let asked = &self.options.outputs;
        (asked.count || asked.stats).then(|| if asked.stats { steps } else { Steps::only(steps.last()) })
    }

    /// Prints the tallies of the [`Run::counted`] steps, as `--count` or as `--stats`.
    pub fn print_tallies(&self, tallies: impl IntoIterator<Item = Result<Tally>>) -> Result<()> {
        let mut out = BufWriter::new(stdout().lock());
        for (index, tally) in tallies.into_iter().enumerate() {
            let Tally { step, width, height, lit } = tally?;
            match (self.options.outputs.stats, index) {
                (true, 0) => writeln!(out, "step,width,height,count\n{step},{width},{height},{lit}")?,
                (true, _) => writeln!(out, "{step},{width},{height},{lit}")?,
                (false, _) => writeln!(out, "{lit}")?,
            }
        }
        Ok(out.flush()?)
    }

    /// Answers `--count` or `--stats`, if either was given, by visiting the cells of `animation`.
    pub fn count_cells(&self, animation: &Animation) -> Result<()> {
        let Some(frames) = self.counted(Steps::new(0, 1, animation.frame_count() as u64 - 1)?) else { return Ok(()) };
        self.print_tallies(frames.iter().map(|index| Tally::of_frame(animation, index as usize, &self.job)))
    }
}
