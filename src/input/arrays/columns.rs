//! Reads frames from a NumPy stack in Fortran's order, where one cell's whole history comes before
//! the next cell's.
//!
//! Bands of cells are transposed in memory and spooled, so that a frame is one slice of each band.

use super::axes::Axes;
use crate::input::spool::Spool;
use crate::model::{Job, Result};

const BAND_BYTES: usize = 16 << 20;

/// A stack in Fortran's order, transposed into a spool so that it can be read a frame at a time.
pub struct Columns {
    spool: Spool,
    frames: u64,
    /// The bytes that a frame has in each band but the last.
    piece: usize,
}

impl Columns {
    /// Reads and transposes the whole array. `fill` gives its next bytes, and `item` is the size of
    /// a number in bytes.
    pub fn read(
        axes: &Axes,
        item: usize,
        mut fill: impl FnMut(&mut [u8]) -> Result<()>,
        job: &Job,
    ) -> Result<Self> {
        // Each layer of a volume is a frame here.
        let frames = axes.frames.saturating_mul(axes.layers());
        job.afford(
            2 * u128::from(frames) * item as u128,
            "a stack in Fortran's order",
            ["check its shape"],
        )?;
        let history = frames as usize * item;
        let mut spool = Spool::new(job);
        let cells = (BAND_BYTES / history).max(1);
        for first in (0..axes.numbers()).step_by(cells) {
            let mut band = vec![0; cells.min(axes.numbers() - first) * history];
            fill(&mut band)?;
            let mut turned = Vec::with_capacity(band.len());
            for start in (0..history).step_by(item) {
                band.chunks_exact(history)
                    .for_each(|cell| turned.extend_from_slice(&cell[start..][..item]));
            }
            spool.append(&turned)?;
        }
        Ok(Self {
            spool,
            frames,
            piece: cells * item,
        })
    }

    pub fn fill(&self, index: u64, frame: &mut [u8]) -> Result<()> {
        for (piece, band) in frame.chunks_mut(self.piece).zip(0..) {
            self.spool.read_at(
                band * self.frames * self.piece as u64 + index * piece.len() as u64,
                piece,
            )?;
        }
        Ok(())
    }
}
