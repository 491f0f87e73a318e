//! Frames whose cells are numbers, from arrays, tables, lists of places and grey pictures.
//!
//! They are spooled as numbers ([`store`]). When all are in, a [`census`] gives one scale for the
//! whole run, and each frame is coloured through it as it is drawn.

mod census;
mod codebook;
mod element;
mod heights;
pub mod hints;
mod lattice;
mod mesh;
mod numbered;
mod steps;
mod store;
mod stored;
mod text;
mod using;

pub use codebook::Coded;
pub use element::Element;
pub use heights::HeightSorter;
pub use lattice::Lattice;
pub use store::Store;
pub use stored::SharedBytes;
pub use text::{NamedColumns, NumberText, Offer};
pub use using::Using;

pub use super::field::Field;

/// The most cells along a lattice that is inferred from fractions.
const LONGEST: usize = 4096;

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
