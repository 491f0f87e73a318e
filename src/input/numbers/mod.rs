//! Frames whose cells are numbers, from arrays, tables, lists of places and grey pictures.
//!
//! They are spooled as numbers ([`store`]). When all are in, a [`census`] gives one scale for the
//! whole run, and each frame is coloured through it as it is drawn.

mod census;
mod coded;
mod element;
mod heights;
pub mod hints;
mod lattice;
mod mesh;
mod steps;
mod store;
mod stored;
mod text;
mod using;

pub use element::Element;
pub use heights::HeightSorter;
pub use lattice::Lattice;
pub use store::Store;
pub use text::{NumberText, Offer};
pub use using::Using;

use crate::model::{Job, Result, Words};

/// The bytes that a cell takes while its frame is worked on: as it came, as a number, and as a
/// value.
const CELL_BYTES: u128 = 20;
/// The most cells along a lattice that is inferred from fractions.
const LONGEST: usize = 4096;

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

/// Whether `numbers` rise by one from `first`, as the labels of rows and columns do.
fn counts_from(first: f64, numbers: impl IntoIterator<Item = f64>) -> bool {
    numbers
        .into_iter()
        .zip(0..)
        .all(|(number, place)| number == first + f64::from(place))
}

/// Whether `numbers` rise or fall in equal steps, to within a tenth of one.
fn is_even(numbers: &[f64]) -> bool {
    let [first, .., last] = *numbers else {
        return false;
    };
    let step = (last - first) / (numbers.len() - 1) as f64;
    numbers
        .iter()
        .zip(0..)
        .all(|(number, place)| ((number - first) / step - f64::from(place)).abs() < 0.1)
}
