//! A frame of numbers in memory.

use crate::model::{Job, Result, Words};

/// The bytes that a cell takes while its frame is worked on: as it came, as a number, and as a
/// value.
const CELL_BYTES: u128 = 20;

/// A block of numbers, row after row. NaN is a gap.
#[derive(Debug, Clone, Default)]
pub struct Field {
    pub width: usize,
    pub height: usize,
    pub numbers: Vec<f64>,
}

impl Field {
    /// Refuses a frame that is too large to work on.
    pub fn afford(
        (width, height): (u128, u128),
        remedies: impl IntoIterator<Item: Into<Words>>,
        job: &Job,
    ) -> Result<()> {
        let bytes = width.saturating_mul(height).saturating_mul(CELL_BYTES);
        job.afford(
            bytes,
            format_args!("a frame of {width}x{height} numbers"),
            remedies,
        )
    }

    pub fn rows(&self) -> impl Iterator<Item = &[f64]> {
        self.numbers.chunks_exact(self.width.max(1))
    }
}
